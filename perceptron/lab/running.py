"""Training an experiment, within the limits."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset
from perceptron.lab.experiment import Experiment
from perceptron.lab.view import View
from perceptron.learning.arithmetic import EXACT_LMS_UPDATES
from perceptron.learning.pocket import pocket_work
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rules import RULES
from perceptron.learning.training import keep_weights, train
from perceptron.limits import Limits

# An epoch has a cost of its own, and so has a row, so work counts at least these many.
LEAST_ROWS = 100
LEAST_COLUMNS = 10
# A run is heavy past this share of any limit, or this many epochs over all its outputs.
HEAVY_SHARE = 0.05
HEAVY_EPOCHS = 5_000
# Deciding separability costs about rows × columns² for each output.
HEAVY_VERDICT = 110_000


def _costs_of_an_epoch(dataset: Dataset) -> dict[str, int]:
    """How much of each limit one epoch uses."""
    (rows, columns), outputs = dataset.inputs.shape, len(dataset.targets)
    settings = dataset.experiment.settings()
    costs = {"epochs": 1, "work": max(rows, LEAST_ROWS) * max(columns, LEAST_COLUMNS) * outputs}
    if settings.update == "online":
        costs["online_steps"] = rows * outputs
    if settings.arithmetic == "exact":
        costs["exact_lms_work" if settings.learning_rule.smooth else "exact_work"] = (
            rows * columns * outputs
        )
    return costs


def most_epochs(dataset: Dataset, limits: Limits) -> int:
    costs = _costs_of_an_epoch(dataset)
    return min(int(getattr(limits, name)) // cost for name, cost in costs.items())


def is_heavy(dataset: Dataset, limits: Limits) -> bool:
    """Whether the run may take long enough to hold up other visitors."""
    experiment, costs = dataset.experiment, _costs_of_an_epoch(dataset)
    del costs["epochs"]
    rows, columns = dataset.inputs.shape
    updates = experiment.epochs * (rows if experiment.update == "online" else 1)
    if "exact_lms_work" in costs and updates > EXACT_LMS_UPDATES:
        return True
    if rows * columns**2 * len(dataset.targets) > HEAVY_VERDICT:
        return True
    if experiment.keep == "pocket" and updates * rows * columns > HEAVY_VERDICT:
        return True
    return experiment.epochs * len(dataset.targets) > HEAVY_EPOCHS or any(
        cost * experiment.epochs > HEAVY_SHARE * getattr(limits, name)
        for name, cost in costs.items()
    )


def until_learned(experiment: Experiment) -> dict[str, Any]:
    """Settings that are sure to reach a boundary where there is one, with no row left on it."""
    rule = experiment.rule if RULES[experiment.rule].only_mistakes else "perceptron"
    return {
        "preset": experiment.preset,
        "rule": rule,
        "learn_bias": True,
        "stop_when_learned": True,
        "keep": "last",
        "tie": "wrong",
    }


def check_size(dataset: Dataset, limits: Limits) -> None:
    if dataset.experiment.arithmetic == "exact":
        limits.check("exact_cells", dataset.inputs.size, "arithmetic")
    for name, cost in _costs_of_an_epoch(dataset).items():
        try:
            limits.check(name, cost * dataset.experiment.epochs, "epochs")
        except InputError as error:
            most = most_epochs(dataset, limits)
            advice = f"Use at most {most:,} epochs" if most else "Use less data"
            advice += ", or float64." if name.startswith("exact") else "."
            raise InputError(f"{error.message} {advice}", "epochs") from None


def train_dataset(
    dataset: Dataset, limits: Limits, progress: Progress = unwatched, start: Array | None = None
) -> View:
    check_size(dataset, limits)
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
        limits.check("pocket_work", pocket_work(run.problem, run.epochs), "keep")
    return View(dataset, keep_weights(run, progress))
