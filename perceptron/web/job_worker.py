"""The inside of a job process: it runs the same app, on one request at a time."""

import gc
import io
import os
import pickle
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache
from typing import IO, Any

NICENESS = 10
REPORT_SECONDS = 0.05


class CancelledError(BaseException):
    """Not an Exception, so that nothing on the way out takes it for a fault."""


class Watch:
    """Passes a job's progress on to the server, and stops the job when the server says so."""

    def __init__(self, reports: IO[bytes]) -> None:
        self.reports, self.cancelled, self.reported = reports, False, ("", 0.0)

    def send(self, message: object) -> None:
        pickle.dump(message, self.reports)
        self.reports.flush()

    def check(self, _slow_ahead: bool = False) -> None:
        if self.cancelled:
            raise CancelledError

    def report(self, stage: str, share: float) -> None:
        self.check()
        if stage != self.reported[0] or time.monotonic() > self.reported[1] + REPORT_SECONDS:
            self.reported = stage, time.monotonic()
            self.send({"stage": stage, "share": float(share)})


def listen(reports: IO[bytes], orders: "queue.Queue[Any]") -> None:
    watch = Watch(reports)
    try:
        while True:
            if order := pickle.load(sys.stdin.buffer):
                settings, environ, size = order
                watch = Watch(reports)
                orders.put((settings, environ, io.BytesIO(sys.stdin.buffer.read(size)), watch))
            else:
                watch.cancelled = True
    finally:
        os._exit(0)  # the server has gone


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends us
    with suppress(AttributeError, OSError):
        os.nice(NICENESS)
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not garble a message
    orders: queue.Queue[Any] = queue.Queue()
    threading.Thread(target=listen, args=(reports, orders), daemon=True).start()

    from perceptron.learning.warming import compile_usual_loops
    from perceptron.web.factory import create_app, load_libraries
    from perceptron.web.jobs import answer_here

    load_libraries()
    if "spare" in sys.argv:
        compile_usual_loops()
    from perceptron.readers.arrays import give_back_memory

    gc.freeze()
    app_for = lru_cache(maxsize=4)(create_app)
    Watch(reports).send(True)
    while True:
        settings, environ, body, watch = orders.get()
        try:
            watch.send(answer_here(app_for(settings), environ, body, watch))
        except CancelledError:
            watch.send(None)
        body.close()
        give_back_memory()


if __name__ == "__main__":
    main()
