"""Static files and plotly.js: compressed once, and cached for good under a versioned address."""

import gzip
import hashlib
import mimetypes
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, request, url_for

from perceptron.web.joining import joined_modules

_PACKAGE = Path(__file__).parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
PLOTLY = "plotly.min.js"
YEAR = 365 * 24 * 3600

blueprint = Blueprint("assets", __name__)
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows's registry may call scripts plain text


@cache
def _own_files() -> dict[str, bytes]:
    folder = ROOT / "static"
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def _stamp(for_plotly: bool) -> str:
    """One stamp serves all our files, so that modules can import each other by relative path."""
    if for_plotly:
        return version("plotly")
    return hashlib.sha256(b"".join(_own_files().values())).hexdigest()[:12]


def _content(name: str) -> bytes:
    if name == PLOTLY:
        return (files("plotly") / "package_data" / PLOTLY).read_bytes()
    if not name.startswith("joined/"):
        return _own_files().get(name) or abort(404)
    names, _, kind = name.removeprefix("joined/").rpartition(".")
    paths = list(
        dict.fromkeys(f"{kind}/{each}.{kind}" for each in names.replace(":", "/").split("+"))
    )
    if kind == "js":
        return joined_modules(paths, lambda path: _content(path).decode()).encode()
    return b"\n".join(map(_content, paths)) if kind == "css" else abort(404)


@lru_cache(maxsize=64)
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name), 7, mtime=0)


@blueprint.app_template_global()
def asset(name: str) -> str:
    return url_for("assets.serve", stamp=_stamp(name == PLOTLY), name=name)


@blueprint.app_template_global()
def joined(kind: str, names: list[str]) -> str:
    """The address of these scripts or style sheets as one file."""
    return asset(f"joined/{'+'.join(names).replace('/', ':')}.{kind}")


@blueprint.get("/static/<stamp>/<path:name>")
def serve(stamp: str, name: str) -> Response:
    squeezed = bool(request.accept_encodings["gzip"])
    body = _compressed(name) if squeezed else _content(name)
    response = Response(
        body, mimetype=_TYPES.guess_type(name)[0], headers={"Vary": "Accept-Encoding"}
    )
    if squeezed:
        response.content_encoding = "gzip"
    if stamp == _stamp(name == PLOTLY):
        response.headers["Cache-Control"] = f"public, max-age={YEAR}, immutable"
    return response
