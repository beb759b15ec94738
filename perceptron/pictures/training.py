"""Pictures through the lab's own trainer: each pixel is an input from 0 to 1."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from perceptron.lab.dataset import Data, prepare
from perceptron.lab.defaults import HELD_OUT
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import train_dataset
from perceptron.lab.view import View
from perceptron.learning.prediction import classes_of, sums_of, targets_of
from perceptron.learning.progress import Progress, checkpoint
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import LARGE_TABLE, Array, SparseRows, float_rows
from perceptron.limits import Limits
from perceptron.pictures import sources
from perceptron.pictures.experiment import PictureExperiment
from perceptron.pictures.framing import Framing, framing_of
from perceptron.readers.picture_files import Pictures

QUICK_PIXELS = 2_000_000
# A few drawings are met in turn until all are right, so that each step can be followed.
FOR_DRAWINGS = {"shuffle": False, "keep": "last", "epochs": 50, "stop_when_learned": True}


@dataclass(frozen=True)
class Judged:
    """Pictures, and the class that the kept weights give each."""

    pixels: Array
    labels: Array
    said: Array


@dataclass(frozen=True)
class PictureRun:
    view: View
    classes: tuple[str, ...]
    full: int  # the byte that stands for full ink
    all_classes: tuple[str, ...]
    training: Judged
    held_out: Judged | None
    framing: Framing | None  # where a drawing must be sized and centred to look like the data
    credit: str | None

    @property
    def side(self) -> int:
        return math.isqrt(self.training.pixels.shape[1])

    @property
    def scored(self) -> Judged:
        return self.held_out or self.training

    def __getstate__(self) -> dict[str, Any]:
        """Sparse inputs are most of a kept run's bytes, and are made sooner than written."""
        sparse = isinstance(self.view.run.problem.rows, SparseRows)
        return {**vars(self), "view": _with_rows(self.view, None) if sparse else self.view}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["view"].run.problem.rows is None:
            rows = float_rows(inputs_of(self.training.pixels, self.full))
            vars(self)["view"] = _with_rows(self.view, rows)


def _with_rows(view: View, rows: Any) -> View:
    return replace(view, run=replace(view.run, problem=replace(view.run.problem, rows=rows)))


def inputs_of(pixels: Array, full: int) -> Any:
    """Many pictures make a sparse matrix, since most of a picture is paper."""
    if pixels.size < LARGE_TABLE:
        return pixels / full
    from scipy.sparse import csr_array

    count, width = pixels.shape
    places = np.flatnonzero(pixels != 0).astype(np.int32)
    starts = places.searchsorted(np.arange(count + 1, dtype=np.int32) * width).astype(np.int32)
    return csr_array((pixels.take(places) / full, places % width, starts), shape=pixels.shape)


def _for_the_lab(asked: PictureExperiment, full: int) -> Experiment:
    named = {key: value for key, value in asked if asked.names(key)}
    named = {key: value for key, value in named.items() if key in Experiment.model_fields}
    defaults: dict[str, Any] = {"preset": "practical", "scaling": "none"}
    if not asked.drawings:
        defaults["held_out"] = HELD_OUT
    elif asked.preset in (None, "practical"):
        defaults |= FOR_DRAWINGS
    if 16 % full:  # 255ths are no blackboard numbers
        defaults["arithmetic"] = "float64"
    return Experiment().model_copy(update=defaults | named)


def train_pictures(
    asked: PictureExperiment, given: Pictures, limits: Limits, progress: Progress
) -> PictureRun:
    pictures = sources.only(given, asked.only)
    pixels, labels, classes = pictures.pixels, pictures.labels, pictures.classes
    if not len(pixels):
        raise InputError("These classes have no pictures.", "only")
    limits.check("cells", pixels.size, "drawings")
    checkpoint(slow_ahead=pixels.size > QUICK_PIXELS)
    targets = targets_of(labels, np.arange(len(classes)), joint=asked.multiclass == "joint")
    inputs = inputs_of(pixels, pictures.full)
    data = Data(inputs, targets, [], list(classes[-len(targets) :]), classes)
    dataset = prepare(_for_the_lab(asked, pictures.full), data)
    run = train_dataset(dataset, limits, progress).run
    tie, order, held = run.settings.tie, dataset.order, dataset.held

    unseen, unseen_labels = pixels[held], labels[held]
    if asked.drawings:
        tests = sources.only(sources.drawn(asked.drawings, tests=True), asked.only)
        unseen = np.concatenate([unseen, tests.pixels])
        unseen_labels = np.concatenate([unseen_labels, tests.labels])
    held_out = None
    if len(unseen):
        said = classes_of(sums_of(inputs_of(unseen, pictures.full), run.weights), tie)
        held_out = Judged(unseen, unseen_labels, said)
    training = Judged(pixels[order], labels[order], classes_of(run.final.sums, tie))

    # The run is kept for stepping. Its problem has the inputs, so the rest holds only their bytes.
    data = replace(data, inputs=None)
    dataset = replace(dataset, data=data, features=None, inputs=training.pixels)
    return PictureRun(
        View(dataset, replace(run, inputs=training.pixels)),
        classes,
        pictures.full,
        given.classes,
        training,
        held_out,
        None if asked.drawings else framing_of(given),
        sources.CREDITS.get(asked.digits or ""),
    )
