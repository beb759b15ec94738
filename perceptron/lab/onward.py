"""Two ways past XOR: a product as an extra input, and a second layer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, combinations_with_replacement, islice
from typing import Any

import numpy as np

from perceptron.charts.boundary import boundary_figure, boundary_mark
from perceptron.charts.style import output_colour
from perceptron.lab.dataset import Dataset, load_dataset
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import most_epochs, run_experiment
from perceptron.lab.scenery import Scenery
from perceptron.learning.arithmetic import HAND_SIZED_CELLS, as_fractions
from perceptron.learning.prediction import outputs_of, sums_of
from perceptron.learning.progress import Progress
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.separability import EXACT_COLUMNS, Conflict, UndecidedError, find_conflict
from perceptron.limits import Limits

MOST_PRODUCTS = 12
CANDIDATES = 2_000
EPOCHS = 2_000
CORNERS = [[1, 1], [1, 0], [0, 1], [0, 0]]
# A rule that is sure to reach a boundary where there is one, and then stops.
UNTIL_LEARNED = {"learn_bias": True, "stop_when_learned": True, "keep": "last"}


def is_xor(dataset: Dataset) -> bool:
    if dataset.inputs.shape != (4, 2):
        return False
    rows = dataset.inputs.tolist()
    return (
        sorted(rows, reverse=True) == CORNERS
        and [int(a != b) for a, b in rows] in dataset.targets.tolist()
    )


def _sure_to_learn(experiment: Experiment) -> Experiment:
    rule = "perceptron" if experiment.rule == "lms" else experiment.rule
    return experiment.model_copy(update={**UNTIL_LEARNED, "rule": rule})


def add_products(experiment: Experiment, limits: Limits, progress: Progress) -> dict[str, Any]:
    """The changes to the experiment that make its rows separable, and train until they are learned."""
    changed, added = _sure_to_learn(experiment), 0
    while True:
        progress("Trying products", added / MOST_PRODUCTS)
        dataset = load_dataset(changed, limits)
        found = _first_conflict(dataset)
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
    update: dict[str, Any] = {"epochs": epochs}
    if changed.weights:
        update["weights"] = [[*row, *[0] * added] for row in changed.weights]
    keys = {*UNTIL_LEARNED, "rule", "products", *update}
    return changed.model_copy(update=update).model_dump(mode="json", include=keys)


def _first_conflict(dataset: Dataset) -> tuple[Conflict, Array] | None:
    too_large = InputError("This table is too large to search for products.", "products")
    if dataset.inputs.size > HAND_SIZED_CELLS * 2 or dataset.inputs.shape[1] > EXACT_COLUMNS:
        raise too_large
    for targets in dataset.targets:
        try:
            if conflict := find_conflict(dataset.inputs, targets, "wrong"):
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


def two_layers(experiment: Experiment, limits: Limits) -> dict[str, Any]:
    """XOR as AND(OR, NAND), each gate trained alone under the experiment's conventions."""
    conventions = _sure_to_learn(experiment).model_dump(
        include={*UNTIL_LEARNED, "rule", "coding", "tie", "update", "rate"}
    )

    def trained(**data: Any) -> Scenery:
        layer = Experiment(**conventions, **data, epochs=100, arithmetic="exact")
        dataset = load_dataset(layer, limits)
        return Scenery(dataset, run_experiment(layer, dataset, limits))

    def outputs(layer: Scenery) -> list[list[int]]:
        sums = sums_of(layer.run.inputs, np.array(layer.run.weights, object))
        return list(outputs_of(sums, layer.run.settings.tie).tolist())

    first = trained(inputs=CORNERS, targets=[[a | b, 1 - (a & b)] for a, b in CORNERS])
    hidden, xor = outputs(first), [a ^ b for a, b in CORNERS]
    second = trained(inputs=hidden, targets=xor, input_names=["OR", "NAND"])
    gates = [first.state(weights, which) for which, weights in enumerate(first.run.kept)]
    last = second.state(second.run.kept[0], 0)
    last_mark = boundary_mark(second.space, second.unscaled(second.run.kept[0]), 2)
    lines = {
        "shade": [],
        "traces": [],
        "shapes": [s for gate in gates for s in gate["mark"]["shapes"]],
    }
    return {
        "hidden": gates,
        "output": last,
        "colours": [output_colour(which) for which in range(3)],
        "rows": [[*x, *h, *y] for x, h, y in zip(CORNERS, hidden, outputs(second), strict=True)],
        "figures": {
            "layer-inputs": boundary_figure(replace(first.space, targets=np.array([xor])), lines),
            "layer-hidden": boundary_figure(second.space, last_mark),
        },
    }
