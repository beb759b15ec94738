"""What the page needs to draw a run's rows. It draws the boundary itself, from the weights."""

from typing import Any

import numpy as np

from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import LARGEST_FLOAT
from perceptron.learning.rows import Array

JUDGED_ROWS = 1_500  # up to this many, every step marks the rows that are wrong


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
        "held": np.isin(rows, dataset.held).tolist() if len(dataset.held) else None,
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


def in_the_picture(view: View, working: Array, wrong: Array | None) -> list[dict[str, Any]]:
    """For each output under these weights: the drawn rows' `sums`, or the rows that are `wrong`."""
    weights = view.run.problem.floats(working)
    told: list[dict[str, Any]] = [{} for _ in weights]
    if view.few_inputs:
        told = [{"floats": row} for row in weights.tolist()]
    if view.picture_kind in ("sums", "fit"):
        with np.errstate(all="ignore"):
            sums = np.nan_to_num(view.drawn_inputs @ weights[:, :-1].T + weights[:, -1])
        for own, column in zip(told, np.clip(sums, -LARGEST_FLOAT, LARGEST_FLOAT).T, strict=True):
            own["sums"] = [float(f"{total:.4g}") for total in column.tolist()]
    elif wrong is not None:
        for own, rows in zip(told, np.broadcast_to(wrong.T, (len(told), len(wrong))), strict=True):
            own["wrong"] = np.unique(view.dataset.order[rows]).tolist()
    return told
