"""The same loops, compiled by Numba for machine numbers.

Numba takes half a second to load, and a little more the first time that it compiles. So it is
imported late, and small work runs uncompiled unless the compiled loop is ready anyway.
"""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from perceptron.learning.progress import checkpoint
from perceptron.learning.rows import Array, Rows
from perceptron.learning.rules import Rule

Loop = Callable[..., Any]

# The modules whose functions the learning loops are made of.
MODULES = tuple(
    f"{__package__}.{name}" for name in ("rows", "rule", "rules", "averaging", "pocket")
)
INLINE: dict[str, Any] = {"forceinline": True}

_ready: dict[tuple[object, ...], Loop] = {}


def run_loop(loop: Loop, rule: Rule, weights: Array, rows: Rows, *rest: Any, large: bool) -> Any:
    """Call a loop with the rule's formulas. Only large work waits for the compiler."""
    kind = (loop, rule.difference, weights.dtype.type, type(rows))
    checkpoint()
    if compiled := _ready.get(kind):
        return compiled(weights, rows, *rest)
    if not large or weights.dtype == object:
        with np.errstate(all="ignore"):  # compiled code lets floats overflow quietly too
            return loop(rule.difference, rule.error, weights, rows, *rest)
    checkpoint(slow_ahead=True)
    name = "_".join(each.__name__ for each in kind)
    compiled = _compiled(_with_rule(loop, rule, name), name, MODULES)
    result = compiled(weights, rows, *rest)
    _ready[kind] = compiled
    return result


def run_compiled(loop: Loop, *arguments: Any) -> Any:
    """Call a loop that needs no rule, and that is always worth compiling."""
    checkpoint(slow_ahead=(loop,) not in _ready)
    compiled = _compiled(loop, loop.__name__, (loop.__module__,))
    result = compiled(*arguments)
    _ready[(loop,)] = compiled
    return result


@cache
def _with_rule(loop: Loop, rule: Rule, _name: str) -> Loop:
    difference, error = rule.difference, rule.error

    def with_rule(weights: Array, *rest: Any) -> Any:
        # The two calls are alike, but in the first the compiler can drop the loops over outputs.
        if len(weights) == 1:
            return loop(difference, error, weights, *rest)
        return loop(difference, error, weights, *rest)

    return with_rule


@cache
def _compiled(loop: Loop, name: str, modules: tuple[str, ...]) -> Any:
    import numba

    # Numba files its work under this name, and would not notice a change in another module.
    loop.__qualname__ = f"{name}_{_register(modules)}"
    compiled: Any = numba.njit(nogil=True)(loop)
    with suppress(RuntimeError):  # no folder can be written, so each process compiles for itself
        compiled.enable_caching()
    return compiled


@cache
def _register(modules: tuple[str, ...]) -> str:
    """Let compiled code call the modules' functions, and give a hash of their source."""
    from numba.core.types import BaseNamedTuple
    from numba.extending import overload_method, register_jitable

    if modules == MODULES:  # Numba knows a named tuple's fields, and must be shown its methods
        overload: Any = overload_method
        method = partial(overload, BaseNamedTuple, strict=False, jit_options=INLINE)
        method("row")(lambda self, row: self.instance_class.row)
        method("between")(lambda self, first, last: self.instance_class.between)
        method("column")(lambda self, place: self.instance_class.column)

    source = hashlib.sha256()
    for module in map(import_module, modules):
        source.update(Path(inspect.getfile(module)).read_bytes())
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(**INLINE)(function)
    return source.hexdigest()[:12]
