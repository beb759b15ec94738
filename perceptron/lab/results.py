"""What the kept weights make of the data's rows, and of inputs that a visitor tries."""

from functools import cache
from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset
from perceptron.lab.grids import read_inputs
from perceptron.lab.scenery import Scenery
from perceptron.learning.numbers import show_number
from perceptron.learning.prediction import TIED, classes_of, outputs_of
from perceptron.learning.preparation import with_products
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rule import output
from perceptron.learning.training import Run
from perceptron.limits import Limits
from perceptron.teaching.formulas import listed, show_all, show_coded, sum_formula

LISTED_ROWS = 1_024


def _sums(dataset: Dataset, run: Run, features: Array) -> Array:
    with np.errstate(all="ignore"):
        sums = run.sums(dataset.scaled(features))
    if sums.dtype != object and not np.isfinite(sums).all():
        raise InputError("These inputs give a sum past what a float can hold.", "rows")
    return sums


def _class_names(dataset: Dataset, sums: Array, run: Run) -> list[str] | None:
    table = dataset.source.table
    if not table or len(table.classes) < 2:
        return None
    return [
        f"tie: {listed([table.classes[at] for at in np.flatnonzero(row == row.max())])}"
        if found == TIED
        else table.classes[found]
        for found, row in zip(classes_of(sums, run.settings.tie).tolist(), sums, strict=True)
    ]


def row_results(scenery: Scenery) -> dict[str, Any]:
    """The first rows as given, and for each output their sums, outputs and rightness."""
    dataset, run = scenery.dataset, scenery.run
    features, targets = dataset.features[:LISTED_ROWS], dataset.source.targets[:, :LISTED_ROWS]
    if run.numbers.exact and not len(dataset.held):  # whole numbers are far quicker than fractions
        rows = np.argsort(dataset.order)[:LISTED_ROWS]
        sums = np.column_stack([run.numbers.rows.sums(weights)[rows] for weights in run.kept])
        show = cache(lambda total: show_number(run.numbers.total(total)))
    else:
        sums, show = _sums(dataset, run, features), cache(lambda total: show_number(total))
    held = dataset.held[dataset.held < LISTED_ROWS]
    fired = output(sums.T, targets, run.settings.tie).astype(int)
    fired[:, held] = outputs_of(sums.T[:, held], run.settings.tie)  # these are predictions
    return {
        "count": len(dataset.features),
        "inputs": [show_all([*row, 1])[:-1] for row in features.tolist()],
        "targets": targets.tolist(),
        "sums": [list(map(show, column)) for column in sums.T.tolist()],
        "outputs": fired.tolist(),
        "classes": _class_names(dataset, sums, run),
        "held": held.tolist(),
    }


def scores(scenery: Scenery) -> dict[str, Any]:
    """How many training and held-out rows come out right. A tie between classes is not right."""
    dataset, run = scenery.dataset, scenery.run
    table = dataset.source.table
    found = {}
    for name, rows in (("training", dataset.order), ("held_out", dataset.held)):
        if not len(rows):
            continue
        if name == "training":
            sums = np.column_stack([run.numbers.rows.sums(weights) for weights in run.kept])
        else:
            sums = _sums(dataset, run, dataset.features[rows])
        if table and len(table.classes) > 2:
            classes = classes_of(sums, run.settings.tie)
            right, ties = classes == table.labels[rows], classes == TIED
        else:
            targets = dataset.source.targets[:, rows].T
            tie = run.settings.tie
            fired = output(sums, targets, tie) if name == "training" else outputs_of(sums, tie)
            right, ties = (fired == targets).all(1), (sums == 0).any(1)
        found[name] = {"rows": len(rows), "right": int(right.sum()), "ties": int(ties.sum())}
    return found


def predictions(
    scenery: Scenery, rows: Any, products: list[list[int]], limits: Limits
) -> list[dict[str, Any]]:
    dataset, run = scenery.dataset, scenery.run
    inputs, width = read_inputs(rows, limits, "rows"), dataset.source.inputs.shape[1]
    if inputs.shape[1] != width:
        raise InputError(f"Give {width} inputs; this has {inputs.shape[1]}.", "rows")
    try:
        features = with_products(inputs, products)
        sums = _sums(dataset, run, features)
    except OverflowError:
        raise InputError("These inputs are too large to multiply together.", "rows") from None
    classes = _class_names(dataset, sums, run) or [""] * len(sums)
    shown = [show_all(weights) for weights in run.weights]
    fired = outputs_of(sums, run.settings.tie).tolist()
    return [
        {
            "class": name,
            "outputs": [
                {
                    "formula": sum_formula(weights, show_all([*row, 1]), total),
                    "output": show_coded(fires, run.settings),
                    "tie": total == 0,
                }
                for weights, total, fires in zip(shown, totals, outputs, strict=True)
            ],
        }
        for row, totals, outputs, name in zip(
            dataset.scaled(features).tolist(), sums.tolist(), fired, classes, strict=True
        )
    ]
