"""Slows the guessing of room codes, and shuts nobody out.

Once an address has tried many codes that are no room's, each of its tries waits, right or wrong:
a quick right one would tell a guesser not to wait for the others. A request that has a token, a
key or the QR code's invitation is no try, so a school behind that address carries on.
"""

import threading
import time
from collections import OrderedDict

from werkzeug.exceptions import TooManyRequests

from perceptron.web.turns import turns

FREE_MISSES = 20  # different codes, in one worker
MEMORY_SECONDS = 60
WAIT_SECONDS = 1.0
MOST_WAITING = 50
MOST_ADDRESSES = 10_000


class Guesses:
    def __init__(self) -> None:
        self._missed: OrderedDict[str, dict[str, float]] = OrderedDict()
        self._lock, self._places = threading.Lock(), threading.Semaphore(MOST_WAITING)

    def _recent(self, address: str) -> dict[str, float]:
        since = time.monotonic() - MEMORY_SECONDS
        return {code: at for code, at in self._missed.get(address, {}).items() if at > since}

    def suspects(self, address: str) -> bool:
        return len(self._recent(address)) >= FREE_MISSES

    def tried(self, address: str, code: str, *, found: bool) -> None:
        """Call this before the answer to a try is sent."""
        # When a room closes, all its phones miss the same code, and that tells nobody anything.
        if self.suspects(address) and (found or code not in self._recent(address)):
            self._wait()
        if not found:  # only after the wait, or asking twice would be a way round it
            self._note(address, code)

    def _note(self, address: str, code: str) -> None:
        with self._lock:
            latest = [*self._recent(address).items(), (code, time.monotonic())]
            self._missed[address] = dict(latest[-2 * FREE_MISSES :])
            self._missed.move_to_end(address)
            if len(self._missed) > MOST_ADDRESSES:
                self._missed.popitem(last=False)

    def _wait(self) -> None:
        if not self._places.acquire(blocking=False):
            message = "Many wrong codes are coming from your network. Scan the QR code, or wait."
            raise TooManyRequests(message, retry_after=2)
        try:
            turns.pass_on()
            time.sleep(WAIT_SECONDS)
        finally:
            self._places.release()
