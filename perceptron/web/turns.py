"""Quick requests take turns.

Python runs one thread at a time anyway. Left to themselves, a hall's threads interrupt each other
so often that each request costs twice as much, and the server never catches up.
"""

import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_TURN = 0.01  # seconds; after that the next request starts, whatever this one is doing


def taking_turns(app: WSGIApplication) -> WSGIApplication:
    line, previous = threading.Lock(), threading.Event()
    previous.set()

    def in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        nonlocal previous
        with line:
            previous.wait(LONGEST_TURN)
            previous = mine = threading.Event()
        try:
            return app(environ, start_response)
        finally:
            mine.set()

    return in_turn
