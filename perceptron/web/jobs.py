"""Heavy work: capped in number, reporting its progress, and stopped when its visitor leaves."""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any

from flask import Flask, Response, current_app, jsonify, request
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.web.errors import error_body

STREAM = "application/x-ndjson"
REPORT_SECONDS = 0.2

Work = Callable[[Progress], dict[str, Any]]


class _CancelledError(Exception):
    pass


def _take_slot() -> threading.Semaphore:
    slots: threading.Semaphore = current_app.extensions["heavy_jobs"]
    if not slots.acquire(blocking=False):
        message = "The server is busy with other large jobs. Try again in a few seconds."
        raise ServiceUnavailable(message, retry_after=3)
    return slots


@contextmanager
def heavy_slot(needed: bool = True) -> Iterator[None]:
    """Count the enclosed work as a heavy job, or answer 503 at once."""
    slots = _take_slot() if needed else None
    try:
        yield
    finally:
        if slots:
            slots.release()


def answer(work: Work, *, heavy: bool) -> Response:
    """The work's result as JSON.

    A client that accepts NDJSON gets heavy work as lines: `progress` a few times a second, then
    `result` or `error`. The work runs in the app's context but must not touch `request`.
    """
    if not (heavy and STREAM in request.headers.get("Accept", "")):
        with heavy_slot(heavy):
            return jsonify(work(unwatched))
    job = _Job(work, current_app._get_current_object(), _take_slot())  # type: ignore[attr-defined]
    response = Response(job.lines(), mimetype=STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(job.left.set)
    return response


class _Job:
    def __init__(self, work: Work, app: Flask, slots: threading.Semaphore) -> None:
        self.left = threading.Event()
        self.latest = {"stage": "Starting", "share": 0.0}
        self.last_line: Future[dict[str, Any]] = Future()
        threading.Thread(target=self._run, args=(work, app, slots), daemon=True).start()

    def _report(self, stage: str, share: float) -> None:
        if self.left.is_set():
            raise _CancelledError
        self.latest = {"stage": stage, "share": share}

    def _run(self, work: Work, app: Flask, slots: threading.Semaphore) -> None:
        line = error_body(InternalServerError())
        try:
            with app.app_context():
                line = {"result": work(self._report)}
        except (InputError, HTTPException) as error:
            line = error_body(error)
        except _CancelledError:
            pass
        finally:
            slots.release()
            self.last_line.set_result(line)

    def lines(self) -> Iterator[str]:
        while not wait([self.last_line], REPORT_SECONDS).done:
            yield json.dumps({"progress": self.latest}) + "\n"  # a failed write shows they left
        yield json.dumps(self.last_line.result()) + "\n"
