"""How long work reports on itself."""

from collections.abc import Callable

# Called with what is being done and the share of that stage finished, from 0 to 1.
# The caller cancels the work by raising from it.
Progress = Callable[[str, float], None]


def unwatched(_stage: str, _share: float) -> None:
    """The progress callback for work that nobody watches."""
