"""The learning rule: Δw = η·(t − y)·x.

`weights` ends with the bias, and every row ends with the input 1 that the bias multiplies.
Truth tables, points and mailboxes all learn here, in exact numbers or in floats.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.learning.rows import Array, Rows
from perceptron.learning.settings import Settings, Tie


def output(total: Any, target: Any, tie: Tie) -> Any:
    """The step function, for one sum or an array of them. Books differ on a sum of exactly 0."""
    if tie == "off":
        return total > 0
    if tie == "on":
        return total >= 0
    return (total > 0) | ((total == 0) & (target == 0))  # "wrong": the opposite of the target


def difference(settings: Settings, target: Any, fired: Any, total: Any) -> Any:
    """The (t − y) of the rule. `target` and `fired` are 1 or 0."""
    if settings.rule == "lms":  # the raw sum stands in for the output
        return target * (1 - settings.off) + settings.off - total
    if settings.rule == "perceptron" and settings.coding == "-1/+1":
        return 2 * (target - fired)
    return target - fired  # on a mistake this is t = ±1, so it is the "mistake" rule too


def learn_row(
    rows: Rows, row: int, total: Any, target: int, weights: Array, rate: Any, settings: Settings
) -> tuple[int, Any]:
    """One step on a row whose sum is `total`. It changes `weights`, and gives y and t − y."""
    fired = 1 if output(total, target, settings.tie) else 0
    missed_by = difference(settings, target, fired, total)
    if missed_by:
        rows.add(weights, rate * missed_by, row)  # w ← w + η·(t − y)·x
    return fired, missed_by


@dataclass(frozen=True)
class Epoch:
    """One pass over the rows, for one output."""

    weights: Array  # after the pass
    updated: Array  # the rows that called for a change
    wrong: Array  # the rows whose output missed the target
    squares: Any  # Σ (t − a)², which is twice the error of LMS
    added: Array | None = None  # a batch epoch's one Δw


def learn_online(
    rows: Rows, targets: Array, weights: Array, rate: Any, settings: Settings, margin: float = 0
) -> Epoch:
    """Meet the rows in order, and change the weights after each one.

    A row that is right by less than the `margin` counts as wrong.
    """
    weights = weights.copy()
    wrong, updated, squares = [], [], 0
    lms = settings.rule == "lms"
    # The step rules leave a row that is right alone, so those need not be met one by one.
    met = rows.each(weights, targets) if lms else rows.in_doubt(weights, targets, rate, margin)
    for row, total, target in met:
        fired, missed_by = learn_row(rows, row, total, target, weights, rate, settings)
        if fired != target:
            wrong.append(row)
        if missed_by:
            updated.append(row)
            squares += missed_by * missed_by
    return Epoch(weights, np.array(updated, np.intp), np.array(wrong, np.intp), squares)


def learn_batch(rows: Rows, targets: Array, weights: Array, rate: Any, settings: Settings) -> Epoch:
    """Meet every row with the same weights, then change them once."""
    totals = rows.sums(weights, signs_only=settings.rule != "lms")
    fired = output(totals, targets, settings.tie).astype(targets.dtype)
    missed_by = difference(settings, targets, fired, totals)
    updated = missed_by.nonzero()[0]
    missed_by = missed_by[updated]
    added = rate * rows.combine(missed_by, updated)  # Δw = η·Σ (t − y)·x
    wrong = (fired != targets).nonzero()[0] if settings.rule == "lms" else updated
    return Epoch(weights + added, updated, wrong, (missed_by**2).sum(), added)


def wrong_rows(rows: Rows, targets: Array, weights: Array, settings: Settings) -> Array:
    """The rows that these weights get wrong."""
    fired = output(rows.sums(weights, signs_only=True), targets, settings.tie)
    wrong: Array = (fired != targets).nonzero()[0]
    return wrong
