"""A process that answers slow requests, one at a time, as its server sees it.

A process of its own can be given a low priority, be stopped in the middle of any library's work,
and run out of memory, all without harm to anyone else. `job_worker.py` is the other end.
"""

import atexit
import os
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from perceptron.web.settings import HostSettings

PATIENCE_SECONDS = 0.25  # for a job to stop by itself before its process is killed
IDLE_SECONDS = 60  # after which all but one of the idle processes end
CHUNK_BYTES = 1 << 18  # what the pipe holds, so that one end can read while the other writes
# Threads of BLAS would spin on a class's cores, and each heap keeps what was freed in it.
ONE_OF_EACH = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


@dataclass(frozen=True)
class Order:
    """A request, for another process to answer."""

    settings: HostSettings
    environ: dict[str, str]
    body: IO[bytes]


@dataclass(frozen=True)
class Answer:
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class StoppedError(Exception):
    """The job was stopped before it had an answer."""


class JobProcess:
    """Messages are pickled onto its standard input and output. A body follows its order."""

    def __init__(self, *, spare: bool = False) -> None:
        """A spare has time to compile the usual loops before it is needed."""
        package_home = str(Path(__file__).parents[2])
        path = os.pathsep.join(filter(None, [package_home, os.environ.get("PYTHONPATH")]))
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "perceptron.web.job_worker", *["spare"] * spare],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=CHUNK_BYTES,
            env={**ONE_OF_EACH, **os.environ, "PYTHONPATH": path},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        assert self._child.stdin
        assert self._child.stdout
        self._orders, self._reports = self._child.stdin, self._child.stdout
        self._writing = threading.Lock()
        self._stopping: threading.Timer | None = None
        self._ready = False

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def run(self, order: Order, report: Callable[[dict[str, Any]], None]) -> Answer | None:
        """The answer, or None if the process died."""
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            self.wait_until_ready()
            if not self._stopping:
                self._send(order)
                while isinstance(message := pickle.load(self._reports), dict):
                    report(message)
                if isinstance(message, Answer):
                    return message
            raise StoppedError
        self.end()
        if self._stopping:
            raise StoppedError
        return None

    def wait_until_ready(self) -> None:
        """Until it has loaded its libraries."""
        with self._writing:
            self._ready = self._ready or pickle.load(self._reports)

    def _send(self, order: Order) -> None:
        with self._writing:
            size = order.body.seek(0, os.SEEK_END)
            order.body.seek(0)
            pickle.dump((order.settings, order.environ, size), self._orders)
            shutil.copyfileobj(order.body, self._orders, CHUNK_BYTES)
            self._orders.flush()

    def stop(self) -> None:
        """Ask the job to stop at its next checkpoint, and see that it does."""
        if self._stopping:
            return
        self._stopping = threading.Timer(PATIENCE_SECONDS, self._kill_if_working)
        self._stopping.daemon = True
        self._stopping.start()
        if self._writing.acquire(blocking=False):
            with suppress(OSError, ValueError):
                pickle.dump(None, self._orders)
                self._orders.flush()
            self._writing.release()

    def _kill_if_working(self) -> None:
        if self._ready:  # else it has not been given the job, and never will be
            self._child.kill()
            self._child.wait()

    def reset(self) -> None:
        if self._stopping:
            self._stopping.cancel()
            self._stopping.join()
            self._stopping = None

    def end(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._orders, self._reports):
            with suppress(OSError):
                pipe.close()


class IdleProcesses:
    """One is always kept ready, since starting one takes a second or two."""

    def __init__(self) -> None:
        self._idle: list[JobProcess] = []
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        atexit.register(self._end_all_but, 0)

    def warm_one(self) -> None:
        with suppress(EOFError, OSError):
            process = JobProcess(spare=True)
            process.wait_until_ready()
            self.give_back(process)

    def take(self) -> JobProcess:
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).alive:
                    return process
                process.end()
        return JobProcess()

    def give_back(self, process: JobProcess) -> None:
        process.reset()
        with self._lock:
            if process.alive:
                self._idle.append(process)
            else:
                process.end()
                with suppress(OSError):
                    self._idle = self._idle or [JobProcess(spare=True)]
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(IDLE_SECONDS, self._end_all_but, [1])
            self._timer.daemon = True
            self._timer.start()

    def _end_all_but(self, count: int) -> None:
        with self._lock:
            while len(self._idle) > count:
                self._idle.pop(0).end()


idle_processes = IdleProcesses()
