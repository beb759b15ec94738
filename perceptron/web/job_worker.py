"""The inside of a job process: it runs the same app, on one request at a time."""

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
IDLE_SECONDS = 2
LARGE_BYTES = 16_000_000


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


def listen(server: IO[bytes], reports: IO[bytes], orders: "queue.Queue[Any]") -> None:
    watch = Watch(reports)
    try:
        while True:
            if order := pickle.load(server):
                settings, environ, size = order
                watch = Watch(reports)
                orders.put((settings, environ, io.BytesIO(server.read(size)), watch))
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
    # On Windows, loading a library can hang while a thread waits on the standard input itself.
    server = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    orders: queue.Queue[Any] = queue.Queue()
    threading.Thread(target=listen, args=(server, reports, orders), daemon=True).start()

    from perceptron.web.factory import create_app
    from perceptron.web.jobs import answer_here
    from perceptron.web.warming import compile_loops, load_libraries

    load_libraries()
    if "spare" in sys.argv:
        compile_loops()
    from perceptron.readers.arrays import give_back_memory

    app_for = lru_cache(maxsize=4)(create_app)
    Watch(reports).send(True)
    while True:
        try:
            settings, environ, body, watch = orders.get(timeout=IDLE_SECONDS)
        except queue.Empty:  # until now, the next job could have used the same memory
            give_back_memory()
            settings, environ, body, watch = orders.get()
        large = body.seek(0, os.SEEK_END) > LARGE_BYTES
        body.seek(0)
        try:
            watch.send(answer_here(app_for(settings), environ, body, watch))
        except CancelledError:
            watch.send(None)
        body.close()
        if large:
            give_back_memory()


if __name__ == "__main__":
    main()
