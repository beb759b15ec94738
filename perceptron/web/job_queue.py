"""The line in which slow requests wait for a job process."""

import threading
import time
from dataclasses import dataclass, field
from typing import Any

from werkzeug.exceptions import ServiceUnavailable

from perceptron.web.job_process import Answer, JobProcess, Order, StoppedError, idle_processes

LONGEST_WAIT = 30  # seconds that a request may be expected to wait
LONGEST_LINE = 100
RETRY_SECONDS = 3


class BusyError(ServiceUnavailable):
    def __init__(self) -> None:
        message = "The server is busy with other large jobs. Try again in a few seconds."
        super().__init__(message, retry_after=RETRY_SECONDS)


@dataclass(eq=False)
class Job:
    order: Order
    asked: bool  # by the visitor; the page's own extras give way to such jobs
    progress: dict[str, Any] = field(default_factory=dict)
    done: threading.Event = field(default_factory=threading.Event)
    answer: Answer | None = None  # None once done: its process died
    process: JobProcess | None = None
    since: float = field(default_factory=time.monotonic)
    wanted: bool = True


class JobQueue:
    """First come, first served, with `slots` jobs running at once."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self.waiting: list[Job] = []
        self.running: list[Job] = []
        self.usual_seconds = 0.5  # of a job, lately
        self._lock = threading.Lock()

    def check_room(self, *, asked: bool) -> None:
        """Refuse a job that would wait long."""
        with self._lock:
            ahead = [job for job in self.running + self.waiting if job.asked or not asked]
        turns = (len(ahead) + 1 - self.slots) / (self.slots or 1)
        if (
            not self.slots
            or len(ahead) >= LONGEST_LINE
            or turns * self.usual_seconds > LONGEST_WAIT
        ):
            raise BusyError

    def join(self, job: Job) -> None:
        with self._lock:
            self.waiting.append(job)
            self._move_on()

    def place(self, job: Job) -> int:
        """From 1 for the next to start; 0 once it has."""
        with self._lock:
            return self.waiting.index(job) + 1 if job in self.waiting else 0

    def leave(self, job: Job) -> None:
        """Its visitor has gone, or has waited long enough."""
        with self._lock:
            job.wanted = False
            if job in self.waiting:
                self.waiting.remove(job)
                job.order.body.close()
            elif job.process:
                job.process.stop()

    def _move_on(self) -> None:
        self.waiting.sort(key=lambda job: (not job.asked, job.since))
        while self.waiting and len(self.running) < self.slots:
            job = self.waiting.pop(0)
            try:
                job.process, job.progress = idle_processes.take(), {"stage": "Starting", "share": 0}
            except OSError:  # there is no room for another process
                job.order.body.close()
                job.done.set()
                continue
            self.running.append(job)
            threading.Thread(target=self._run, args=(job, job.process), daemon=True).start()
        extras = [job for job in self.running if not job.asked]
        for extra, _ in zip(extras, (job for job in self.waiting if job.asked), strict=False):
            if extra.process:
                extra.process.stop()

    def _run(self, job: Job, process: JobProcess) -> None:
        began, stopped = time.monotonic(), False
        try:
            job.answer = process.run(job.order, job.progress.update)
        except StoppedError:
            stopped = True
        finally:
            with self._lock:
                job.process = None
                self.running.remove(job)
                idle_processes.give_back(process)
                if stopped and job.wanted:  # it gave way, and starts again when there is room
                    self.waiting.append(job)
                else:
                    job.order.body.close()
                    job.done.set()
                if not stopped:
                    self.usual_seconds += (time.monotonic() - began - self.usual_seconds) / 8
                self._move_on()
