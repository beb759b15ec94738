"""A training table as it is worked on paper: one line for each row met."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import starmap
from typing import Any

import numpy as np

from perceptron.learning.numbers import Number, is_writable
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array, DenseRows
from perceptron.learning.rule import learn_row
from perceptron.learning.settings import Settings
from perceptron.teaching.formulas import numbered

# A float run's 0.30000000000000004 is rightly written down as 0.3.
FLOAT_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Line:
    """What is written down for one step. A student may leave out any part."""

    weights: Sequence[Number] | None = None  # after the step, the bias last
    total: Number | None = None
    output: Number | int | None = None  # in the table's coding


@dataclass(frozen=True)
class Table:
    """Rows to meet in order, with one output."""

    inputs: tuple[tuple[Fraction, ...], ...]
    targets: tuple[int, ...]  # 1 or 0
    start: tuple[Fraction, ...]  # the bias last
    settings: Settings
    names: tuple[str, ...] = ()  # of the inputs, where they have any
    _variants: dict[object, "Table"] = field(default_factory=dict, init=False, compare=False)
    _rows: dict[int, DenseRows] = field(default_factory=dict, init=False, compare=False)

    @property
    def length(self) -> int:
        return len(self.inputs) * self.settings.epochs

    @property
    def weight_names(self) -> list[str]:
        named = [f"w({name})" for name in self.names]
        return [*(named or self._lettered("w")), "b"]

    @property
    def input_names(self) -> list[str]:
        return list(self.names) or self._lettered("x")

    def _lettered(self, letter: str) -> list[str]:
        return [numbered(letter, place) for place in range(1, len(self.start))]

    def under(self, **conventions: Any) -> "Table":
        """The table by another book. Marking asks for the same few at every wrong step."""
        key = tuple(conventions.items())
        if key not in self._variants:
            self._variants[key] = replace(self, settings=replace(self.settings, **conventions))
        return self._variants[key]

    def numbers(self, values: Iterable[Number]) -> Array:
        """Values in this table's arithmetic. Integers are far quicker than whole fractions."""
        if self.settings.arithmetic == "float64":
            return np.array(list(values), float)
        return np.array([_whole_if_it_is(value) for value in values], object)

    def rows(self, which: Iterable[int]) -> DenseRows:
        """Some of the rows, each ending with the bias input."""
        values = np.array([self.numbers((*self.inputs[row], 1)) for row in which])
        return DenseRows(values, learn_bias=self.settings.learn_bias)

    def row(self, which: int) -> DenseRows:
        if which not in self._rows:
            self._rows[which] = self.rows([which])
        return self._rows[which]

    @cached_property
    def rate(self) -> Any:
        return self.numbers([self.settings.rate]).item()

    def steps(self) -> Iterator["Step"]:
        """The true steps, from the first to the last."""
        weights = self.numbers(self.start)
        for index in range(self.length):
            step = Step(self, index, weights)
            yield step
            weights = step.after

    def same(self, written: Number | int, true: Number | int) -> bool:
        if self.settings.arithmetic != "float64":
            return written == true
        residue = FLOAT_TOLERANCE * min(1.0, float(self.settings.rate))
        return math.isclose(written, true, rel_tol=FLOAT_TOLERANCE, abs_tol=residue)

    def agree(self, written: Line, true: Line) -> bool:
        """Whether all that was written is as in the true line."""
        return all(starmap(self.same, side_by_side(written, true)))


def _whole_if_it_is(value: Number) -> Number:
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def side_by_side(written: Line, true: Line) -> Iterator[tuple[Any, Any]]:
    """The numbers that both lines have, in pairs."""
    if written.weights is not None and true.weights is not None:
        yield from zip(written.weights, true.weights, strict=True)
    for pair in ((written.total, true.total), (written.output, true.output)):
        if pair[0] is not None and pair[1] is not None:
            yield pair


class Step:
    """One row met by the rule, from any weights. A given `total` stands in for the true sum."""

    def __init__(self, table: Table, index: int, before: Array, total: Any = None) -> None:
        self.table, self.index, self.before = table, index, before
        self.settings = table.settings
        self.row = index % len(table.inputs)
        rows = table.row(self.row)
        self.x: Array = rows.values[0]
        self.target = table.targets[self.row]
        self.rate = table.rate
        self.after = before.copy()
        with np.errstate(all="ignore"):  # an overflow is refused below, in plain words
            self.total = rows.sum(before, 0) if total is None else total
            self.fired, self.missed_by = learn_row(
                rows, 0, self.total, self.target, self.after, self.rate, self.settings
            )
        if not all(map(is_writable, (self.total, *self.after))):
            raise InputError(
                f"The numbers in step {index + 1} grow too long to write down. "
                "Use a lower rate, smaller numbers or fewer steps.",
                "answers",
            )

    @cached_property
    def change(self) -> Array:
        return np.array(self.after - self.before)

    @cached_property
    def line(self) -> Line:
        return self.ending(self.after)

    def ending(self, weights: Array) -> Line:
        """This step's sum and output, with other weights after it."""
        return Line(weights.tolist(), self.total, self.settings.coded(self.fired))

    def under(self, **conventions: Any) -> "Step":
        if conventions.items() <= vars(self.settings).items():
            return self
        return Step(self.table.under(**conventions), self.index, self.before, self.total)

    def with_sum(self, total: Any) -> "Step":
        return self if total == self.total else Step(self.table, self.index, self.before, total)
