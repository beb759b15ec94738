"""Training an experiment, within the limits."""

from typing import Any

from perceptron.lab.dataset import Dataset
from perceptron.lab.experiment import Experiment
from perceptron.learning.arithmetic import EXACT_LMS_UPDATES
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.learning.training import Run, train
from perceptron.limits import Limits

# An epoch has a cost of its own, and so has a row, so work counts at least these many.
LEAST_ROWS = 100
LEAST_COLUMNS = 10
# A run is heavy past this share of any limit, or this many epochs over all its outputs.
HEAVY_SHARE = 0.05
HEAVY_EPOCHS = 5_000
# Deciding separability costs about rows × columns² for each output.
HEAVY_VERDICT = 110_000


def _costs_of_an_epoch(experiment: Experiment, dataset: Dataset) -> dict[str, int]:
    """How much of each limit one epoch uses."""
    (rows, columns), outputs = dataset.inputs.shape, len(dataset.targets)
    costs = {"epochs": 1, "work": max(rows, LEAST_ROWS) * max(columns, LEAST_COLUMNS) * outputs}
    if experiment.update == "online":
        costs["online_steps"] = rows * outputs
    if experiment.arithmetic == "exact":
        costs["exact_lms_work" if experiment.rule == "lms" else "exact_work"] = (
            rows * columns * outputs
        )
    return costs


def most_epochs(experiment: Experiment, dataset: Dataset, limits: Limits) -> int:
    costs = _costs_of_an_epoch(experiment, dataset)
    return min(int(getattr(limits, name)) // cost for name, cost in costs.items())


def is_heavy(experiment: Experiment, dataset: Dataset, limits: Limits) -> bool:
    """Whether the run may take long enough to hold up other visitors."""
    costs = _costs_of_an_epoch(experiment, dataset)
    del costs["epochs"]
    rows, columns = dataset.inputs.shape
    updates = experiment.epochs * (rows if experiment.update == "online" else 1)
    if "exact_lms_work" in costs and updates > EXACT_LMS_UPDATES:
        return True
    if rows * columns**2 * len(dataset.targets) > HEAVY_VERDICT:
        return True
    return experiment.epochs * len(dataset.targets) > HEAVY_EPOCHS or any(
        cost * experiment.epochs > HEAVY_SHARE * getattr(limits, name)
        for name, cost in costs.items()
    )


def until_learned(experiment: Experiment) -> dict[str, Any]:
    """Settings that are sure to reach a boundary where there is one, with no row left on it."""
    rule = "perceptron" if experiment.rule == "lms" else experiment.rule
    return {
        "rule": rule,
        "learn_bias": True,
        "stop_when_learned": True,
        "keep": "last",
        "tie": "wrong",
    }


def check_size(experiment: Experiment, dataset: Dataset, limits: Limits) -> None:
    if experiment.arithmetic == "exact":
        limits.check("exact_cells", dataset.inputs.size, "arithmetic")
    for name, cost in _costs_of_an_epoch(experiment, dataset).items():
        try:
            limits.check(name, cost * experiment.epochs, "epochs")
        except InputError as error:
            most = most_epochs(experiment, dataset, limits)
            advice = f"Use at most {most:,} epochs" if most else "Use less data"
            advice += ", or float64." if name.startswith("exact") else "."
            raise InputError(f"{error.message} {advice}", "epochs") from None


def run_experiment(
    experiment: Experiment, dataset: Dataset, limits: Limits, progress: Progress = unwatched
) -> Run:
    check_size(experiment, dataset, limits)
    if experiment.arithmetic is None and dataset.scale:
        # Scaled inputs are not blackboard numbers, and would show as long fractions.
        experiment = experiment.model_copy(update={"arithmetic": "float64"})
    start = experiment.starting_weights(
        len(dataset.targets), dataset.inputs.shape[1], len(experiment.products)
    )
    return train(dataset.inputs, dataset.targets, start, experiment.settings(), progress)
