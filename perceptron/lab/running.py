"""Training an experiment, within the limits."""

from dataclasses import replace

import numpy as np

from perceptron.lab.dataset import Dataset
from perceptron.lab.view import View
from perceptron.learning.arithmetic import EXACT_CELLS
from perceptron.learning.pocket import pocket_work
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.training import Run, keep_weights, train
from perceptron.limits import UNLIMITED, Limits, check_limit

# An epoch has a cost of its own, and so has a row, so work counts at least these many.
LEAST_ROWS = 100
LEAST_COLUMNS = 10
# What one multiplication counts for in exact numbers, and in LMS's ever longer fractions.
EXACT_COST = 100
EXACT_LMS_COST = 40_000
POCKET_SHARE = 10  # the pocket only reads the weights, and stops at a hopeless candidate


def work_of_an_epoch(dataset: Dataset) -> int:
    (rows, columns), outputs = dataset.inputs.shape, len(dataset.targets)
    settings, exact_cost = dataset.experiment.settings(), 0
    if settings.arithmetic == "exact":
        exact_cost = EXACT_LMS_COST if settings.learning_rule.smooth else EXACT_COST
    usual = max(rows, LEAST_ROWS) * max(columns, LEAST_COLUMNS)
    return int(outputs * max(usual, rows * columns * exact_cost))


def most_epochs(dataset: Dataset, limits: Limits) -> int:
    return min(limits.epochs, limits.work // work_of_an_epoch(dataset))


def _check_size(dataset: Dataset, limits: Limits) -> None:
    experiment = dataset.experiment
    exact = experiment.arithmetic == "exact"
    if exact and limits.cells < UNLIMITED:
        check_limit(EXACT_CELLS, "cells in exact arithmetic", dataset.features.size, "arithmetic")
    try:
        limits.check("epochs", experiment.epochs, "epochs")
        limits.check("work", work_of_an_epoch(dataset) * experiment.epochs, "epochs")
    except InputError as error:
        most = most_epochs(dataset, limits)
        advice = f"Use at most {most:,} epochs" if most else "Use less data"
        advice += ", or float64: exact numbers count for more." if exact else "."
        raise InputError(f"{error.message} {advice}", "epochs") from None


def _check_pocket(run: Run, limits: Limits) -> None:
    """How many weights the pocket must try is known only once the run has made its updates."""
    try:
        limits.check("work", pocket_work(run.problem, run.epochs) // POCKET_SHARE, "keep")
    except InputError as error:
        advice = "The pocket tries every update on every row: use fewer epochs, or the average."
        raise InputError(f"{error.message} {advice}", "keep") from None


def train_dataset(
    dataset: Dataset, limits: Limits, progress: Progress = unwatched, start: Array | None = None
) -> View:
    _check_size(dataset, limits)
    experiment, settings = dataset.experiment, dataset.experiment.settings()
    (_, width), outputs = dataset.inputs.shape, len(dataset.targets)
    sparse = not isinstance(dataset.inputs, np.ndarray)
    if sparse and settings.arithmetic == "exact":
        raise InputError("A large sparse matrix trains in float64 only.", "arithmetic")
    if settings.arithmetic is None and (dataset.scale or sparse):
        # Scaled inputs are not blackboard numbers, and would show as long fractions.
        settings = replace(settings, arithmetic="float64")
    if start is None:
        start = experiment.starting_weights(outputs, width, len(experiment.products))
    run = train(dataset.inputs, dataset.targets, start, settings, progress)
    if settings.keep == "pocket":
        _check_pocket(run, limits)
    return View(dataset, keep_weights(run, progress))
