"""Finished runs, kept for a few minutes so that stepping and trying inputs need not train again.

A run is filed under a hash of its whole experiment, so only someone who has that can find it.
The files are this server's own pickles, in a folder that nobody else may write to.
"""

import hashlib
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from perceptron.lab.dataset import Dataset, load_dataset
from perceptron.lab.experiment import Experiment, Options
from perceptron.lab.report import report
from perceptron.lab.running import train_dataset
from perceptron.lab.view import View
from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.limits import MEGABYTE
from perceptron.web.cache import FolderCache, keep_swept
from perceptron.web.jobs import progress
from perceptron.web.quick_json import json_line
from perceptron.web.settings import HostSettings, host

KEPT_SECONDS = 300
WORTH_KEEPING_SECONDS = 0.01  # a gate trains again in less time than a file takes to write
OPEN_RUNS = 4
REMEMBERED_ANSWERS = 64
LONGEST_REMEMBERED = MEGABYTE // 2
QUICK_TO_OPEN = 20 * MEGABYTE

Kept = TypeVar("Kept")


class ExpiredRunError(InputError):
    status = 404


class Runs(FolderCache):
    def __init__(self, settings: HostSettings) -> None:
        room = settings.cache_megabytes * MEGABYTE
        super().__init__(settings.cache_dir / "runs", KEPT_SECONDS, room)
        self.answers: dict[tuple[str, int, bool], bytes] = {}
        self._opened = lru_cache(OPEN_RUNS)(self._open)
        keep_swept(self)

    def find(self, key: str, kind: type[Kept]) -> Kept | None:
        with suppress(ServiceUnavailable):  # with no folder to keep runs in, they train again
            if self.has(key) and isinstance(run := self._opened(key), kind):
                return run
        return None

    def _open(self, key: str) -> object:
        data = self.get(key)
        checkpoint(slow_ahead=len(data or b"") > QUICK_TO_OPEN)
        return pickle.loads(data) if data else None

    def sweep(self) -> None:
        self._opened.cache_clear()  # our copies must not outlast the files
        self.answers = {}
        super().sweep()

    def keep(self, key: str, run: object) -> bool:
        """Whether there was room. A run can always be trained again."""
        try:
            self.put(pickle.dumps(run, protocol=5), key)
        except (InputError, ServiceUnavailable):
            return False
        return True


@cache
def _release() -> float:
    """Another release's pickles might not fit this one's classes."""
    return max(path.stat().st_mtime for path in Path(__file__).parents[1].rglob("*.py"))


def key_of(experiment: Options) -> str:
    named = [(key, getattr(experiment, key)) for key in sorted(experiment.model_fields_set)]
    asked = repr((_release(), host().limits, type(experiment), named))
    return hashlib.sha256(asked.encode(errors="replace")).hexdigest()[:32]


def training_answer(experiment: Experiment, step: int, narrate: bool) -> bytes:
    """A class asks for the same few examples all at once, so the latest answers are remembered."""
    runs: Runs = current_app.extensions["runs"]
    key, answers = key_of(experiment), runs.answers
    if answer := answers.get((key, step, narrate)):
        return answer
    view, kept = _trained(experiment, key)
    answer = json_line({**vars(report(view, step, narrate, host().limits, progress)), "run": kept})
    if len(answer) <= LONGEST_REMEMBERED:
        if len(answers) >= REMEMBERED_ANSWERS:
            answers = runs.answers = {}
        answers[key, step, narrate] = answer
    return answer


def trained(experiment: Experiment, check: Callable[[Dataset], None] = lambda _: None) -> View:
    """The experiment's run. `check` may refuse it before any training."""
    return _trained(experiment, key_of(experiment), check)[0]


def _trained(
    experiment: Experiment, key: str, check: Callable[[Dataset], None] = lambda _: None
) -> tuple[View, str | None]:
    """The run, and its id if it is kept."""
    runs: Runs = current_app.extensions["runs"]
    if view := runs.find(key, View):
        check(view.dataset)
        return view, key
    began = time.thread_time()
    progress("Reading", 0)
    dataset = load_dataset(experiment, host().limits)
    check(dataset)
    view = train_dataset(dataset, host().limits, progress)
    worth_keeping = time.thread_time() - began > WORTH_KEEPING_SECONDS
    return view, key if worth_keeping and runs.keep(key, _without_rows(view)) else None


def _without_rows(view: View) -> View:
    rows = dict.fromkeys(("inputs", "targets", "values", "table"))  # the dataset has them
    experiment = view.dataset.experiment.model_copy(update=rows)
    return View(replace(view.dataset, experiment=experiment), view.run)


def kept_run(key: str, kind: type[Kept]) -> Kept:
    runs: Runs = current_app.extensions["runs"]
    if run := runs.find(key, kind):
        return run
    raise ExpiredRunError("This run is no longer kept. Send its experiment again.", "run")
