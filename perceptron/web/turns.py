"""Quick requests take turns.

Python runs one thread at a time anyway. Left to themselves, a hall's threads interrupt each other
so often that each request costs twice as much, and the server never catches up.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.01  # seconds; after that the next request starts, whatever this one is doing


class Turns:
    def __init__(self) -> None:
        self._line, self._previous = threading.Lock(), threading.Event()
        self._previous.set()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._line:
            self._previous.wait(LONGEST_TURN)
            self._previous = mine = threading.Event()
        try:
            yield
        finally:
            mine.set()

    def pass_on(self) -> None:
        """For a request that is about to wait for something else."""
        self._previous.set()


turns = Turns()
