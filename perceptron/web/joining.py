"""A page's modules as one script.

Over HTTP/1.1 a browser fetches six files at a time, so on a slow link seventy small modules take
two seconds longer than their bytes do. Each module is wrapped in a function, after those that it
imports. The linter keeps them to the forms that are understood here.
"""

import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)
# Comments are a fifth of the bytes, and each module can still be read at its own address.
_COMMENT = re.compile(r"^ *(?://.*|/\*\*[\s\S]*?\*/)\n", re.MULTILINE)


def joined_modules(entries: list[str], read: Callable[[str], str]) -> str:
    """`entries` are paths, and `read` gives the source at a path."""

    def path_of(imported: re.Match[str], importer: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(importer), imported[3]))

    def wrapped(path: str) -> str:
        def taken(imported: re.Match[str]) -> str:
            names = imported[1] or imported[2].replace(" as ", ": ")
            return f'const {names} = $modules["{path_of(imported, path)}"];'

        body = _EXPORT.sub("", _IMPORT.sub(taken, _COMMENT.sub("", read(path))))
        exports = ", ".join(_EXPORT.findall(read(path)))
        return f'$modules["{path}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    imports, waiting = {}, list(entries)
    for path in waiting:
        if path not in imports:
            imports[path] = [path_of(found, path) for found in _IMPORT.finditer(read(path))]
            waiting += imports[path]
    return "\n".join(
        ["const $modules = {};", *map(wrapped, TopologicalSorter(imports).static_order())]
    )
