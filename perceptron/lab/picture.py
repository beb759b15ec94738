"""What the page needs to draw a run's rows. It draws the boundary itself, from the weights."""

from typing import Any

import numpy as np

from perceptron.charts.curves import weights_over_time, wrong_rows_trace
from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import LARGEST_FLOAT
from perceptron.learning.prediction import fired_of, ties_of
from perceptron.learning.rows import Array
from perceptron.learning.rule import Working

# Worked in floats, an exact sum of 0 may miss it by this share of its terms.
RESIDUE = 1e-13
COUNTED_TIMES = 60


def picture(view: View) -> dict[str, Any]:
    """The rows that are drawn. `points` are their inputs as given, if there are three or fewer."""
    dataset, rows = view.dataset, view.drawn
    targets, width = dataset.data.targets[:, rows], dataset.features.shape[1]
    scale = dataset.scale
    return {
        "kind": view.picture_kind,
        "rows": rows.tolist(),
        "points": as_floats(dataset.data.inputs[rows]).tolist() if view.few_inputs else None,
        "targets": as_floats(targets).tolist(),
        "held": view.drawn_held.tolist() if len(dataset.held) else None,
        "classes": view.class_names,
        "by_class": dataset.by_class,
        "rate": float(view.run.settings.rate),
        "margin": float(view.run.settings.margin),
        "products": dataset.experiment.products,
        "centre": as_floats(scale.centre).tolist() if scale else [0] * width,
        "spread": as_floats(scale.spread).tolist() if scale else [1] * width,
    }


def numbers_a_state(view: View) -> int:
    """About how many numbers `in_the_picture` gives for one output."""
    return len(view.drawn) // (1 if view.picture_kind in ("sums", "fit") else 4)


def in_the_picture(view: View, working: Array, judged: Working | None) -> list[dict[str, Any]]:
    """For each output under these weights: the training rows that are `wrong` among those drawn,
    and its weights as `floats` or those rows' `sums`. `judged` is the loop's own verdict, if any.
    """
    weights = view.run.problem.floats(working)
    told = [{"floats": row} if view.few_inputs else {} for row in weights.tolist()]
    sums = _drawn_sums(view, weights)
    if view.picture_kind in ("sums", "fit"):
        for own, column in zip(told, sums.T, strict=True):
            own["sums"] = [float(f"{total:.4g}") for total in column.tolist()]
    if view.run.has_classes:
        rows, wrong = _wrong_rows(view, sums, judged)
        for j, own in enumerate(told):
            own["wrong"] = np.unique(rows[wrong[:, j % wrong.shape[1]]]).tolist()
    return told


def wrong_over_time(view: View) -> dict[str, Any] | None:
    """How many rows the weights miss. Unlike an epoch's error, this moves at every update."""
    if not view.run.has_classes or len(view.drawn) < len(view.dataset.features):
        return None
    epochs, visited = weights_over_time(view.run, COUNTED_TIMES, slice(None))
    wrong = (_wrong_rows(view, _drawn_sums(view, weights), None)[1] for weights in visited)
    return wrong_rows_trace(epochs, [int(each.any(axis=1).sum()) for each in wrong])


def _drawn_sums(view: View, weights: Array) -> Array:
    inputs, slopes, biases = view.drawn_inputs, weights[:, :-1].T, weights[:, -1]
    with np.errstate(all="ignore"):
        sums = np.nan_to_num(inputs @ slopes + biases).clip(-LARGEST_FLOAT, LARGEST_FLOAT)
        if view.run.problem.exact:
            sums[abs(sums) <= RESIDUE * (abs(inputs) @ abs(slopes) + abs(biases))] = 0
    return np.asarray(sums)


def _wrong_rows(view: View, sums: Array, judged: Working | None) -> tuple[Array, Array]:
    """Rows of the data, and for each a line that says which outputs miss it."""
    dataset, settings = view.dataset, view.run.settings
    if judged:
        return dataset.order, view.wrong(judged.sums, judged.fired, view.run.targets.T)
    wrong = view.wrong(sums, fired_of(sums, settings), dataset.data.targets[:, view.drawn].T)
    if settings.tie == "wrong":
        wrong |= ties_of(sums)[:, None] if dataset.by_class else sums == 0
    return view.drawn, wrong & ~view.drawn_held[:, None]
