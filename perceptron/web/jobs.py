"""Heavy work: capped in number, reporting its progress, and stopped when its visitor leaves."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

from flask import Response, current_app, jsonify, request
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.web.errors import error_body
from perceptron.web.quick_json import json_line

STREAM = "application/x-ndjson"
REPORT_SECONDS = 0.2

Work = Callable[[Progress], dict[str, Any]]


class HeavyJobs:
    """A worker's slots for heavy work, and the threads that do it.

    The allocator keeps freed memory for the thread that used it. With a few threads of their own,
    heavy jobs use the same memory again, and do not leave some behind in every request thread.
    """

    def __init__(self, most: int) -> None:
        self.slots = threading.Semaphore(most)
        self.threads = ThreadPoolExecutor(max(1, most))
        self.small_threads = ThreadPoolExecutor(max(1, most))

    def take_slot(self) -> None:
        if not self.slots.acquire(blocking=False):
            message = "The server is busy with other large jobs. Try again in a few seconds."
            raise ServiceUnavailable(message, retry_after=3)


@contextmanager
def heavy_slot(needed: bool = True) -> Iterator[None]:
    """Count the enclosed work as a heavy job, or answer 503 at once."""
    jobs: HeavyJobs = current_app.extensions["heavy_jobs"]
    if needed:
        jobs.take_slot()
    try:
        yield
    finally:
        if needed:
            jobs.slots.release()


def answer(work: Work, *, heavy: bool) -> Response:
    """The work's result as JSON.

    A client that accepts NDJSON gets heavy work as lines: `progress` a few times a second, then
    `result` or `error`. The work runs in the app's context but must not touch `request`.
    """
    if not heavy:
        return jsonify(work(unwatched))
    job = _Job(work)
    if STREAM not in request.headers.get("Accept", ""):
        return jsonify(job.future.result())
    response = Response(job.lines(), mimetype=STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(job.left.set)
    return response


def answer_in_turn(work: Work) -> Response:
    """For work that is brief but uses much memory: it is never refused, and may wait its turn."""
    jobs: HeavyJobs = current_app.extensions["heavy_jobs"]
    return jsonify(jobs.small_threads.submit(_in_app_context(work), unwatched).result())


def _in_app_context(work: Work) -> Work:
    context = current_app.app_context()

    def run(progress: Progress) -> dict[str, Any]:
        with context:
            return work(progress)

    return run


class _Job:
    def __init__(self, work: Work) -> None:
        self.left = threading.Event()
        self.latest = {"stage": "Starting", "share": 0.0}
        jobs: HeavyJobs = current_app.extensions["heavy_jobs"]
        work = _in_app_context(work)

        def run() -> dict[str, Any]:
            try:
                return work(self._report)
            finally:
                jobs.slots.release()

        jobs.take_slot()
        self.future = jobs.threads.submit(run)

    def _report(self, stage: str, share: float) -> None:
        if self.left.is_set():
            raise CancelledError
        self.latest = {"stage": stage, "share": share}

    def lines(self) -> Iterator[bytes]:
        while not wait([self.future], REPORT_SECONDS).done:
            yield json_line({"progress": self.latest})  # a failed write shows they left
        try:
            last = {"result": self.future.result()}
        except (InputError, HTTPException) as error:
            last = error_body(error)
        yield json_line(last)
