"""The perceptron for Python programs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from perceptron.lab.experiment import Training
from perceptron.lab.grids import as_rows, read_inputs, read_targets
from perceptron.learning.numbers import Number
from perceptron.learning.prediction import TIED, classes_of, outputs_of, targets_of
from perceptron.learning.preparation import shuffled
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.trace import steps
from perceptron.learning.training import Run, train
from perceptron.learning.verdict import judge
from perceptron.limits import DEFAULT_LIMITS
from perceptron.schema import validate
from perceptron.teaching.verdicts import describe

# The limits on size protect a shared server. A program may use all that its machine has.
_LIMITS = replace(
    DEFAULT_LIMITS, **dict.fromkeys(("rows", "columns", "cells", "outputs", "epochs"), 2**62)
)
_EXACT_LIMITS = replace(_LIMITS, exact_cells=2**62)


class Perceptron:
    """A single layer of threshold units, trained as on the blackboard.

    The keywords are the settings in docs/conventions.md, such as `rate`, `epochs`, `rule`, `tie`,
    `update`, `weights`, `bias` and `preset`. Bad input raises ValueError.

    >>> model = Perceptron().fit([[1, 1], [1, 0], [0, 1], [0, 0]], [1, 0, 0, 0])
    >>> model.weights, model.bias
    ([[Fraction(1, 100), Fraction(1, 100)]], [Fraction(-1, 100)])
    >>> model.predict([[1, 1], [0, 1]]).tolist()
    [1, 0]
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = validate(Training, settings, _LIMITS)
        self.classes: Array | None = None
        self._run: Run | None = None

    def fit(self, inputs: Any, targets: Any) -> Self:
        """Train from the start. `targets` is one label a row, or rows of 1 and 0, one an output.

        Of two labels the later in sorted order fires. More than two get one output each.
        """
        exact = self.settings.arithmetic == "exact"
        rows = read_inputs(inputs, _EXACT_LIMITS if exact else _LIMITS)
        classes, wanted = _read_labels(targets, len(rows))
        order = np.arange(len(rows))
        if self.settings.shuffle:
            order = shuffled(len(rows), self.settings.seed)
            rows, wanted = rows[order], wanted[:, order]
        start = self.settings.starting_weights(len(wanted), rows.shape[1])
        self._run = train(rows, wanted, start, self.settings.settings())
        self.classes, self._order = classes, order
        self._columns = list(getattr(inputs, "columns", ()))
        vars(self).pop("verdicts", None)
        return self

    @property
    def run(self) -> Run:
        if self._run is None:
            raise ValueError("Call fit first.")
        return self._run

    @property
    def weights(self) -> list[list[Number]]:
        """One row an output: fractions after an exact run, else floats."""
        return [weights[:-1] for weights in self.run.weights]

    @property
    def bias(self) -> list[Number]:
        return [weights[-1] for weights in self.run.weights]

    @property
    def errors(self) -> list[float]:
        return self.run.errors

    @property
    def mistakes(self) -> list[int]:
        return self.run.mistakes

    @property
    def arithmetic(self) -> str | None:
        return self.run.settings.arithmetic

    @cached_property
    def verdicts(self) -> list[dict[str, Any]]:
        """For each output, its `kind`, a `sentence`, and the `rows` behind an impossible one."""
        run, order = self.run, self._order.tolist()
        return [describe(each, run, which, order) for which, each in enumerate(judge(run))]

    def steps(self) -> Iterator[dict[str, Any]]:
        """Each step's number, epoch and row (None in batch), and the weights and bias after it."""
        for step in steps(self.run, most_rows=0):
            after = [self.run.numbers.weights(change.after) for change in step.changes]
            yield {
                "step": step.number,
                "epoch": step.epoch,
                "row": None if step.row is None else int(self._order[step.row]),
                "weights": [weights[:-1] for weights in after],
                "bias": [weights[-1] for weights in after],
            }

    def sums(self, inputs: Any) -> Array:
        """w·x + b: one row a row of inputs, one column an output."""
        width, columns = self.run.inputs.shape[1], list(getattr(inputs, "columns", ()))
        if columns != self._columns and set(columns) == set(self._columns):
            inputs = inputs[self._columns]  # a data frame's columns go by name
        rows = read_inputs(inputs, _EXACT_LIMITS if self.run.numbers.exact else _LIMITS)
        if rows.shape[1] != width:
            raise InputError(f"Rows must have {width} inputs, not {rows.shape[1]}.", "inputs")
        return self.run.sums(rows)

    def predict(self, inputs: Any) -> Array:
        """In the form that `targets` had. Where classes tie for the largest sum, None."""
        sums = self.sums(inputs)
        if self.classes is None:
            return outputs_of(sums, self.settings.tie)
        found = classes_of(sums, self.settings.tie)
        labels: Array = self.classes[found]
        return np.where(found == TIED, np.array(None), labels) if (found == TIED).any() else labels

    def score(self, inputs: Any, targets: Any) -> float:
        """The share of rows that come out wholly right."""
        found = self.predict(inputs)
        if self.classes is None:
            return float((found == read_targets(targets, len(found), _LIMITS).T).all(axis=1).mean())
        labels = np.ravel(targets)
        if len(labels) != len(found):
            raise InputError(f"Give {len(found):,} labels, not {len(labels):,}.", "targets")
        if strange := set(labels.tolist()) - set(self.classes.tolist()):
            raise InputError(f"The label {strange.pop()!r} was not met in training.", "targets")
        return float((found == labels).mean())


def _read_labels(targets: Any, count: int) -> tuple[Array | None, Array]:
    """The classes, if `targets` is one label a row, and one row of 1 and 0 for each output."""
    targets = as_rows(targets)
    if len(targets) != count or np.ndim(targets[0]):
        return None, read_targets(targets, count, _LIMITS)
    if (row := _first_missing(targets)) is not None:
        raise InputError(f"Row {row + 1}: the label is missing.", "targets")
    labels = np.asarray(targets)
    if labels.dtype.kind == "f" and (labels != labels.round()).any():
        raise InputError("The targets look like measurements. Give each row a class.", "targets")
    try:
        classes = np.unique(labels)
    except TypeError:
        raise InputError("A label is missing, or words mix with numbers.", "targets") from None
    if len(classes) == 1 and labels.dtype.kind in "biuf":  # its other class is still 1, or 0
        classes = np.union1d(classes, np.array([classes[0] <= 0], labels.dtype))
    elif len(classes) == 1:
        classes = np.repeat(classes, 2)
    return classes, targets_of(classes.searchsorted(labels), len(classes))


def _first_missing(labels: Any) -> int | None:
    """The place of the first None or NaN. Among words, NumPy would make a class of "nan"."""
    if isinstance(labels, np.ndarray) and labels.dtype != object:
        return next(iter(np.flatnonzero(labels != labels).tolist()), None)
    missing = (each is None or (isinstance(each, float) and each != each) for each in labels)
    return next((row for row, is_missing in enumerate(missing) if is_missing), None)
