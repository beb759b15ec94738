"""The one way to answer a request for work.

It is begun at once, on the thread that received it. If it proves slow it is dropped, and begun
again in a job process when its turn comes. So no route has to guess what will be slow.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from tempfile import SpooledTemporaryFile
from typing import IO, Protocol

from flask import Flask, Response, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.test import create_environ

from perceptron.learning.progress import watcher
from perceptron.web.errors import OutOfMemoryError, error_body
from perceptron.web.job_process import CHUNK_BYTES, Answer, Order
from perceptron.web.job_queue import LONGEST_WAIT, BusyError, Job, JobQueue
from perceptron.web.quick_json import json_line
from perceptron.web.settings import host
from perceptron.web.turns import turns

STREAM = "application/x-ndjson"
QUICK_SECONDS = 0.1  # of the processor's time, and a sixth of that while others are arriving
QUICK_BYTES = 120_000  # merely to read more could take longer than that
REPORT_SECONDS = 0.1
HELD_IN_MEMORY = 32 * CHUNK_BYTES  # a larger body waits on disk
OVERSIZE_READ = 5  # times the limit


class Watch(Protocol):
    """Either method may raise to stop the work."""

    def report(self, stage: str, share: float) -> None: ...
    def check(self, slow_ahead: bool, /) -> None: ...


_watch: ContextVar[Watch | None] = ContextVar("watch", default=None)


def progress(stage: str, share: float) -> None:
    """The progress callback for whatever request is being answered."""
    if watch := _watch.get():
        watch.report(stage, share)


class TooSlowError(BaseException):
    """Not an Exception, so that nothing on the way out takes it for a fault."""


class _Hurry:
    """Stops work that has had its share of a thread which others are waiting to use."""

    begun = 0  # requests, by this process

    def __init__(self) -> None:
        _Hurry.begun = self.number = _Hurry.begun + 1
        self.began, self.began_at = time.thread_time(), time.monotonic()

    def report(self, _stage: str, _share: float) -> None:
        self.check(False)

    def check(self, slow_ahead: bool) -> None:
        in_a_crowd = _Hurry.begun > self.number + 1
        seconds = QUICK_SECONDS / 6 if in_a_crowd else QUICK_SECONDS
        # The wall clock is far cheaper to read, so it is asked first.
        overdue = time.monotonic() - self.began_at > seconds
        if slow_ahead or (overdue and time.thread_time() - self.began > seconds):
            raise TooSlowError


def _watched(watch: Watch, work: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    tokens = _watch.set(watch), watcher.set(watch.check)
    try:
        return work()
    finally:
        _watch.reset(tokens[0])
        watcher.reset(tokens[1])


def answer(work: Callable[[], ResponseReturnValue], *, asked: bool = True) -> ResponseReturnValue:
    """The work's answer, from here or from a job process. The work reads the request itself."""
    if _watch.get():  # this is the job process
        return work()
    size = request.content_length
    if size is not None and size <= min(QUICK_BYTES, host().limits.upload_bytes):
        start = request.get_data()
        if _is_text(start):  # an archive or a workbook may hold far more than its size suggests
            with suppress(TooSlowError), turns.take():
                return _watched(_Hurry(), work)
        return _queued(iter([start]), asked)
    return _queued(iter(lambda: request.stream.read(CHUNK_BYTES), b""), asked)


def let_go_of_the_body() -> None:
    """Once a job's request is parsed, its bytes would only take up memory."""
    if not isinstance(_watch.get(), _Hurry):
        request.environ["wsgi.input"].close()


def _is_text(body: bytes) -> bool:
    try:
        body.decode()
    except UnicodeDecodeError:
        return False
    return b"\0" not in body


def _queued(chunks: Iterator[bytes], asked: bool) -> Response:
    """A client that accepts NDJSON gets lines: `progress`, and then `result` or `error`."""
    queue: JobQueue = current_app.extensions["jobs"]
    body = _received(chunks, lambda: queue.check_room(asked=asked))
    keys = ("REQUEST_METHOD", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING", "CONTENT_TYPE")
    job = Job(Order(host(), {key: request.environ.get(key, "") for key in keys}, body), asked)
    queue.join(job)
    updates = _updates(queue, job)
    if STREAM not in request.headers.get("Accept", "") or job.done.wait(REPORT_SECONDS):
        for _ in updates:
            pass
        assert job.answer
        return Response(job.answer.body, job.answer.status, job.answer.headers)
    response = Response(_lines(updates, job), mimetype=STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(lambda: queue.leave(job))
    return response


def _received(chunks: Iterator[bytes], check_room: Callable[[], None]) -> IO[bytes]:
    """The body, in a file that has no name and so cannot outlive the server."""
    most, size = host().limits.upload_bytes, request.content_length or 0
    body = SpooledTemporaryFile(max_size=HELD_IN_MEMORY)  # noqa: SIM115 - the queue closes it
    request.max_content_length = OVERSIZE_READ * most
    try:
        if size <= most:
            check_room()
            while size <= most and (chunk := next(chunks, None)):
                body.write(chunk)
                size = body.tell()
        if size > most:
            raise RequestEntityTooLarge
        body.flush()
    except BaseException:
        for _ in chunks:  # a sender that is cut off would never see the refusal
            pass
        with suppress(OSError):
            body.close()
        raise
    return body


def _updates(queue: JobQueue, job: Job) -> Iterator[dict[str, object]]:
    """How the job is getting on, until it has an answer."""
    while not job.done.is_set():
        place = queue.place(job)
        if place and job.asked and time.monotonic() > job.since + 2 * LONGEST_WAIT:
            queue.leave(job)
            raise BusyError
        yield {"stage": "Waiting", "share": 0, "place": place} if place else dict(job.progress)
        job.done.wait(REPORT_SECONDS)
    if job.answer is None:
        raise OutOfMemoryError


def _lines(updates: Iterator[dict[str, object]], job: Job) -> Iterator[bytes]:
    try:
        for update in updates:
            yield json_line({"progress": update})  # a failed write shows that the visitor left
    except HTTPException as error:
        yield json_line(error_body(error))
        return
    assert job.answer
    headers, body = dict(job.answer.headers), job.answer.body
    if job.answer.status >= 400:
        yield body
    elif "Content-Disposition" in headers:
        yield json_line({"result": {"file": body.decode(), "type": headers["Content-Type"]}})
    else:
        yield b'{"result":' + body.rstrip() + b"}\n"


def answer_here(app: Flask, environ: dict[str, str], body: IO[bytes], watch: Watch) -> Answer:
    """In a job process: the answer to a request that the server has passed on."""
    whole = {**create_environ(), **environ, "wsgi.input": body, "wsgi.input_terminated": True}
    whole.pop("CONTENT_LENGTH", None)
    response = _watched(watch, lambda: Response.from_app(app, whole, buffered=True))
    assert isinstance(response, Response)
    return Answer(response.status_code, response.headers.to_wsgi_list(), response.get_data())
