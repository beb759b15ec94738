"""One way past XOR: products of inputs as extra inputs."""

import time
from collections.abc import Iterator
from itertools import chain, combinations, combinations_with_replacement, islice
from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset, load_dataset
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import most_epochs, run_experiment, until_learned
from perceptron.learning.arithmetic import HAND_SIZED_CELLS, as_fractions
from perceptron.learning.progress import Progress
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.separability import EXACT_COLUMNS, Conflict, conflict_finder
from perceptron.learning.simplex import UndecidedError
from perceptron.learning.verdict import SECONDS
from perceptron.limits import Limits

MOST_PRODUCTS = 12
CANDIDATES = 2_000
EPOCHS = 2_000


def add_products(experiment: Experiment, limits: Limits, progress: Progress) -> dict[str, Any]:
    """The changes that make an experiment's rows separable, and train until they are learned."""
    changed, added = experiment.model_copy(update=until_learned(experiment)), 0
    deadline = time.monotonic() + SECONDS
    while True:
        progress("Trying products", added / MOST_PRODUCTS)
        dataset = load_dataset(changed, limits)
        found = _first_conflict(dataset, deadline)
        if found is None:
            break
        group = _product_that_breaks(*found, dataset)
        if group is None or added == MOST_PRODUCTS:
            raise InputError(
                "Some rows have the same inputs and different targets, or need more than "
                f"{MOST_PRODUCTS} products. Pocket or averaged weights make the best of such data.",
                "products",
            )
        changed, added = (
            changed.model_copy(update={"products": [*changed.products, group]}),
            added + 1,
        )
    epochs = min(max(EPOCHS, experiment.epochs), most_epochs(changed, dataset, limits))
    run = run_experiment(changed.model_copy(update={"epochs": epochs}), dataset, limits, progress)
    needed = min(epochs, max(experiment.epochs, len(run.epochs)))
    return {**until_learned(experiment), "products": changed.products, "epochs": needed}


def _first_conflict(dataset: Dataset, deadline: float) -> tuple[Conflict, Array] | None:
    too_large = InputError("This table is too large to search for products.", "products")
    if dataset.inputs.size > HAND_SIZED_CELLS * 2 or dataset.inputs.shape[1] > EXACT_COLUMNS:
        raise too_large
    find = conflict_finder(dataset.inputs, "wrong", deadline)
    for targets in dataset.targets:
        try:
            if conflict := find(targets, None):
                return conflict, targets
        except UndecidedError:
            raise too_large from None
    return None


def _product_that_breaks(conflict: Conflict, targets: Array, dataset: Dataset) -> list[int] | None:
    """The simplest product that does not cancel in the proof, so that the proof no longer holds."""
    rows = list(conflict.rows)
    inputs = as_fractions(dataset.source.inputs[dataset.order[rows]])
    signed = np.array(conflict.multipliers or 0, object) * (2 * targets[rows].astype(object) - 1)
    for group in islice(_groups(inputs.shape[1]), CANDIDATES):
        if (signed * inputs[:, group].prod(axis=1)).sum():
            return group
    return None


def _groups(inputs: int) -> Iterator[list[int]]:
    for size in range(2, 11):
        powers = combinations_with_replacement(range(inputs), size) if size <= 3 else ()
        yield from map(list, chain(combinations(range(inputs), size), powers))
