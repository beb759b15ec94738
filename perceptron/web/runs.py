"""Getting a request's run: at once if it is light, else as a heavy job that is remembered."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass

from flask import current_app

from perceptron.lab.dataset import load_dataset
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import check_size, is_heavy, train_dataset
from perceptron.lab.view import View
from perceptron.learning.progress import Progress
from perceptron.web.endpoints import is_large_request
from perceptron.web.settings import host

REMEMBERED_RUNS = 2
REMEMBERED_SECONDS = 300


class RecentRuns:
    """A worker's last heavy runs, by a hash of the whole experiment, so that stepping on through
    one does not train it again. Only somebody who has the experiment can find its run.
    """

    def __init__(self) -> None:
        self._runs: dict[bytes, View] = {}
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def get(self, key: bytes) -> View | None:
        return self._runs.get(key)

    def put(self, key: bytes, run: View) -> None:
        with self._lock:
            self._runs = dict([*self._runs.items(), (key, run)][-REMEMBERED_RUNS:])
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(REMEMBERED_SECONDS, self._runs.clear)
            self._timer.daemon = True
            self._timer.start()


@dataclass(frozen=True)
class PlannedRun:
    obtain: Callable[[Progress], View]
    heavy: bool


def plan_run(experiment: Experiment) -> PlannedRun:
    limits, dataset = host().limits, None
    if not is_large_request():
        dataset = load_dataset(experiment, limits)
        check_size(dataset, limits)
        if not is_heavy(dataset, limits):
            light = train_dataset(dataset, limits)
            return PlannedRun(lambda _: light, heavy=False)
    recent: RecentRuns = current_app.extensions["recent_runs"]
    key = hashlib.sha256(repr((experiment, sorted(experiment.model_fields_set))).encode()).digest()

    def obtain(progress: Progress) -> View:
        if known := recent.get(key):
            return known
        progress("Reading", 0)
        data = dataset or load_dataset(experiment, limits)
        view = train_dataset(data, limits, progress)
        recent.put(key, view)
        if dataset is None:  # a large request leaves much behind
            from perceptron.readers.arrays import give_back_memory

            give_back_memory()
        return view

    return PlannedRun(obtain, heavy=True)
