"""How long work reports on itself, and where it can be stopped."""

from collections.abc import Callable
from contextvars import ContextVar

# Called with what is being done and the share of that stage finished, from 0 to 1.
# The caller cancels the work by raising from it.
Progress = Callable[[str, float], None]

# Whoever runs the present work may watch its checkpoints too, and stop it in the same way.
watcher: ContextVar[Callable[[bool], None] | None] = ContextVar("watcher", default=None)


def unwatched(_stage: str, _share: float) -> None:
    """The progress callback for work that nobody watches."""


def checkpoint(*, slow_ahead: bool = False) -> None:
    """A place to stop. `slow_ahead` says that what comes next is long, and cannot be stopped."""
    if watch := watcher.get():
        watch(slow_ahead)
