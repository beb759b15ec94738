"""One way past XOR: products of inputs as extra inputs."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, combinations_with_replacement, count, islice
from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset, load_dataset, prepare
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import most_epochs, train_dataset
from perceptron.learning.arithmetic import HAND_SIZED_CELLS, are_classes, as_fractions
from perceptron.learning.progress import Progress
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.separability import SECONDS, SHORT_PROOF, Conflict, Search, UndecidedError
from perceptron.limits import Limits

MOST_PRODUCTS = 12
CANDIDATES = 2_000
EPOCHS = 2_000


def add_products(experiment: Experiment, limits: Limits, progress: Progress) -> dict[str, Any]:
    """The products that make an experiment's rows separable, and epochs enough to learn them."""
    dataset = load_dataset(experiment, limits)
    if not are_classes(dataset.targets):
        raise InputError(
            "Real values have no boundary to mend. Choose the products yourself.", "values"
        )
    experiment, products = dataset.experiment, list(experiment.products)
    deadline = time.monotonic() + SECONDS
    for added in count():
        progress("Trying products", added / MOST_PRODUCTS)
        dataset = prepare(experiment.model_copy(update={"products": products}), dataset.data)
        found = _first_conflict(dataset, progress, deadline)
        if found is None:
            break
        group = _product_that_breaks(*found, dataset)
        if group is None or added == MOST_PRODUCTS:
            raise InputError(
                "Some rows have the same inputs and different targets, or need more than "
                f"{MOST_PRODUCTS} products. Pocket or averaged weights make the best of such data.",
                "products",
            )
        products = [*products, group]
    epochs = min(max(EPOCHS, experiment.epochs), most_epochs(dataset, limits))
    until_learned = {"epochs": epochs, "stop_when_learned": True, "keep": "last"}
    longer = replace(dataset, experiment=dataset.experiment.model_copy(update=until_learned))
    needed = len(train_dataset(longer, limits, progress).run.epochs)
    enough = needed if needed < epochs else 0  # some rules never get there
    return {"products": products, "epochs": max(experiment.epochs, enough)}


def _first_conflict(
    dataset: Dataset, progress: Progress, deadline: float
) -> tuple[Conflict, Array] | None:
    """A conflict, and the class of each row in it."""
    too_large = InputError("This table is too large to search for products.", "products")
    if dataset.inputs.size > HAND_SIZED_CELLS * 2 or dataset.inputs.shape[1] > SHORT_PROOF - 2:
        raise too_large
    search = Search(dataset.features[dataset.order], progress, deadline - time.monotonic())
    joint = dataset.experiment.multiclass == "joint"
    for targets in [dataset.targets] if joint else dataset.targets[:, None]:
        try:
            if conflict := search.conflict(targets, "wrong"):
                return conflict, targets.argmax(axis=0) if joint else targets[0]
        except UndecidedError:
            raise too_large from None
    return None


def _product_that_breaks(conflict: Conflict, classes: Array, dataset: Dataset) -> list[int] | None:
    """The simplest product that does not cancel in the proof, so that the proof no longer holds."""
    rows = [reason.row for reason in conflict.proof]
    inputs = as_fractions(dataset.data.inputs[dataset.order[rows]])
    times = np.zeros((len(dataset.targets) + 1, len(rows)), object)  # of each line, for each class
    for line, reason in enumerate(conflict.proof):
        times[classes[reason.row], line] = reason.times or 1
        times[reason.rival, line] = -(reason.times or 1)
    for group in islice(_groups(inputs.shape[1]), CANDIDATES):
        if (times @ inputs[:, group].prod(axis=1)).any():
            return group
    return None


def _groups(inputs: int) -> Iterator[list[int]]:
    for size in range(2, 11):
        powers = combinations_with_replacement(range(inputs), size) if size <= 3 else ()
        yield from map(list, chain(combinations(range(inputs), size), powers))
