"""What the kept weights make of the data's rows, and of inputs that a visitor tries."""

import math
from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset
from perceptron.lab.grids import read_inputs
from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import show_number, to_float
from perceptron.learning.prediction import classes_of, fired_of, ties_of
from perceptron.learning.preparation import with_products
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import Limits
from perceptron.teaching.formulas import listed, show_all, show_coded

LISTED_ROWS = 1_024
MISJUDGED_SHOWN = 50
MISJUDGED_CELLS = 8


def _class_names(view: View, sums: Array) -> list[str] | None:
    dataset, settings = view.dataset, view.run.settings
    names = dataset.output_names if dataset.by_class else dataset.data.classes
    if len(names) < 2:
        return None
    # Independent outputs have no rule for a tie between classes, so theirs is shown as one.
    open_ties = ties_of(sums) & (dataset.by_class and not settings.joint)
    return [
        f"tie: {listed([names[at] for at in np.flatnonzero(row == row.max()).tolist()])}"
        if tied
        else names[found]
        for found, tied, row in zip(classes_of(sums, settings.tie), open_ties, sums, strict=True)
    ]


def row_results(view: View) -> dict[str, Any]:
    """The first rows as given, and for each output their sums, outputs and rightness."""
    dataset, run = view.dataset, view.run
    features, targets = dataset.features[:LISTED_ROWS], dataset.data.targets[:, :LISTED_ROWS]
    held, is_listed = dataset.held[dataset.held < LISTED_ROWS], dataset.order < LISTED_ROWS
    sums, fired = np.empty(targets.T.shape, object), np.empty(targets.T.shape, int)
    true_value = np.frompyfunc(run.problem.total, 1, 1)
    sums[dataset.order[is_listed]] = true_value(run.final.sums[is_listed].astype(object))
    fired[dataset.order[is_listed]] = run.final.fired[is_listed]
    if len(held):
        sums[held] = view.sums(features[held])
        fired[held] = fired_of(sums[held], run.settings)
    return {
        "count": len(dataset.features),
        "inputs": [show_all([*row, 1])[:-1] for row in features.tolist()],
        "targets": targets.tolist() if run.has_classes else _shown(targets),
        "sums": _shown(view.notation.sum(sums, run.weights[:, -1]).T),
        "outputs": fired.T.tolist(),
        "classes": _class_names(view, sums),
        "right": (~view.wrong(sums, fired, targets.T)).T.tolist() if run.has_classes else None,
        "held": held.tolist(),
    }


def _shown(numbers: Array) -> list[list[str]]:
    return [list(map(show_number, line)) for line in numbers.tolist()]


def scores(view: View) -> dict[str, Any]:
    """For the training rows and the held-out ones: how many come out right, or the error."""
    dataset, run = view.dataset, view.run
    repeats = dataset.experiment.first_rows
    once = np.sort(np.unique(dataset.order, return_index=True)[1]) if repeats else slice(None)
    found = {
        "training": _score(view, dataset.order[once], run.final.sums[once], run.final.fired[once])
    }
    if len(dataset.held):
        sums = view.sums(dataset.features[dataset.held])
        found["held_out"] = _score(view, dataset.held, sums, fired_of(sums, run.settings))
    elif dataset.experiment.held_out:  # no class has a row to spare
        found["held_out"] = {"rows": 0, "right": 0, "ties": 0}
    return found


def _score(view: View, rows: Array, sums: Array, fired: Array) -> dict[str, Any]:
    dataset, settings = view.dataset, view.run.settings
    targets = dataset.data.targets[:, rows].T
    if not view.run.has_classes:
        mean = as_floats(dataset.targets).mean(axis=1)
        baseline = {"rms_error": _root_mean_square(mean - as_floats(targets))}
        return {
            "rows": len(rows),
            "rms_error": _root_mean_square(sums - targets),
            "baseline": baseline,
        }
    ties = ties_of(sums) if dataset.by_class else (sums == 0).any(axis=1)
    right = ~view.wrong(sums, fired, targets).any(axis=1)
    score: dict[str, Any] = {"rows": len(rows), "right": int(right.sum()), "ties": int(ties.sum())}
    if dataset.data.table and len(dataset.data.classes) > 1:
        said = classes_of(sums, settings.tie) if dataset.by_class else fired[:, 0].astype(int)
        labels = dataset.data.table.labels[rows]
        # A row that names its own class and is still not right was a tie.
        said = np.where(right, labels, np.where(said == labels, -1, said))
        score |= _class_by_class(dataset, rows, said)
    return score


def _root_mean_square(misses: Array) -> float:
    return to_float(math.hypot(*map(to_float, misses.flat)) / misses.size**0.5)


def _class_by_class(dataset: Dataset, rows: Array, said: Array) -> dict[str, Any]:
    """The baseline, the confusion matrix and the first misjudged rows. −1 is said for a tie."""
    table = dataset.data.table
    assert table
    names, labels = table.classes, table.labels[rows]
    commonest = np.bincount(table.labels[dataset.order]).argmax()
    confusion = np.zeros((len(names), len(names)), int)
    np.add.at(confusion, (labels[said >= 0], said[said >= 0]), 1)
    wrong = np.flatnonzero(said != labels)
    places = np.flatnonzero(table.used)[rows]
    columns = [table.sheet.columns[at] for at in table.input_columns[:MISJUDGED_CELLS]]
    return {
        "baseline": {"class": names[commonest], "right": int((labels == commonest).sum())},
        "confusion": confusion.tolist(),
        "misjudged": [
            {
                "row": int(rows[at]),
                "file_row": int(table.sheet.row_numbers[places[at]]),
                "label": names[labels[at]],
                "said": names[said[at]] if said[at] >= 0 else None,
                "cells": [cells[int(places[at])].as_py()[:80] for cells in columns],
            }
            for at in wrong[np.argsort(rows[wrong])][:MISJUDGED_SHOWN]
        ],
    }


def predictions(view: View, rows: Any, limits: Limits) -> list[dict[str, Any]]:
    dataset, run = view.dataset, view.run
    inputs, width = read_inputs(rows, limits, "rows"), dataset.data.inputs.shape[1]
    if inputs.shape[1] != width:
        raise InputError(f"Give {width} inputs; this has {inputs.shape[1]}.", "rows")
    try:
        features = with_products(inputs, dataset.experiment.products)
        sums = view.sums(features)
    except OverflowError:
        raise InputError("These inputs are too large to multiply together.", "rows") from None
    classes = _class_names(view, sums) or [""] * len(sums)
    inputs = dataset.scaled(features)
    fired = fired_of(sums, run.settings).tolist()
    return [
        {
            "class": name,
            "outputs": [
                {
                    "formula": view.notation.sum_formula(weights, show_all([*row, 1]), total),
                    "output": show_coded(fires, run.settings)
                    if run.has_classes
                    else show_number(total),
                    "tie": total == 0 and run.has_classes and not run.settings.joint,
                }
                for weights, total, fires in zip(run.weights.tolist(), totals, outputs, strict=True)
            ],
        }
        for row, totals, outputs, name in zip(
            (inputs if run.problem.exact or not dataset.scale else as_floats(inputs)).tolist(),
            sums.tolist(),
            fired,
            classes,
            strict=True,
        )
    ]
