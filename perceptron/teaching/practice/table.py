"""A training table as it is worked on paper: one line for each row met."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import starmap
from typing import Any

import numpy as np

from perceptron.learning.numbers import Number, is_writable
from perceptron.learning.problem import conventions_of
from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array, DenseRow
from perceptron.learning.rule import Conventions, step, update, weighted_sum
from perceptron.learning.settings import Settings
from perceptron.learning.trace import RowResult
from perceptron.teaching.formulas import numbered

# A float run's 0.30000000000000004 is rightly written down as 0.3.
FLOAT_TOLERANCE = 1e-9
ROUNDED_UNITS = [10**places for places in range(2, 13)]


@dataclass(frozen=True)
class Line:
    """What is written down for one step. A student may leave out any part."""

    weights: Sequence[Number | None] | None = None  # after the step, the bias last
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
    _rows: dict[int, Array] = field(default_factory=dict, init=False, compare=False)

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

    def row(self, row: int) -> Array:
        """One row's inputs, then the bias input."""
        if row not in self._rows:
            self._rows[row] = self.numbers((*self.inputs[row], 1))
        return self._rows[row]

    @remembered
    def conventions(self) -> Conventions:
        rate, margin = self.numbers([self.settings.rate, self.settings.margin]).tolist()
        return conventions_of(self.settings, rate, margin, self.settings.off)

    @property
    def allows_rounding(self) -> bool:
        """Where a rule learns from the sum itself the digits multiply, so everyone rounds."""
        return self.settings.learning_rule.smooth

    @property
    def places(self) -> int | None:
        """The decimal places that show an update in three figures, if rounding is allowed."""
        zeros = sum(self.settings.rate <= Fraction(1, 10**zeros) for zeros in range(1, 8))
        return 3 + zeros if self.allows_rounding else None

    def steps(self) -> Iterator["WorkedStep"]:
        """The true steps, from the first to the last."""
        weights = self.numbers(self.start)
        for index in range(self.length):
            worked = WorkedStep(self, index, weights)
            yield worked
            weights = worked.after

    def same(self, written: Number | int, true: Number | int) -> bool:
        if self.settings.arithmetic != "float64":
            return written == true
        residue = FLOAT_TOLERANCE * min(1.0, float(self.settings.rate))
        return math.isclose(written, true, rel_tol=FLOAT_TOLERANCE, abs_tol=residue)

    def agree(self, written: Line, true: Line) -> bool:
        """Whether all that was written is as in the true line."""
        return all(starmap(self.same, side_by_side(written, true)))

    def nearly(self, written: Number | int, true: Number | int) -> bool:
        """Whether a number is the true one, or that rounded to two places or more."""
        if self.same(written, true):
            return True
        # Not round(), which sends halves to the even digit where people send them up.
        written = Fraction(written)
        unit = next((unit for unit in ROUNDED_UNITS if unit % written.denominator == 0), None)
        return unit is not None and abs(written - Fraction(true)) <= Fraction(1, 2 * unit)

    def rounds(self, written: Line, true: Line) -> bool:
        return all(starmap(self.nearly, side_by_side(written, true)))

    def accepts(self, written: Line, true: Line) -> bool:
        return self.rounds(written, true) if self.allows_rounding else self.agree(written, true)


def _whole_if_it_is(value: Number) -> Number:
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def side_by_side(written: Line, true: Line) -> Iterator[tuple[Any, Any]]:
    """The numbers that both lines have, in pairs."""
    weights = zip(written.weights or (), true.weights or (), strict=False)
    for pair in (*weights, (written.total, true.total), (written.output, true.output)):
        if pair[0] is not None and pair[1] is not None:
            yield pair


class WorkedStep:
    """One row met by the rule, from any weights. A given `total` stands in for the true sum."""

    def __init__(self, table: Table, index: int, before: Array, total: Any = None) -> None:
        checkpoint()
        self.table, self.index, self.before = table, index, before
        self.settings = table.settings
        self.row = index % len(table.inputs)
        self.x, self.target = table.row(self.row), table.targets[self.row]
        conventions, x = table.conventions, DenseRow(self.x[:-1], self.x.item(-1))
        self.rate, self.after, t = conventions.rate, before.copy(), self.settings.coded(self.target)
        with np.errstate(all="ignore"):  # an overflow is refused below, in plain words
            self.total = np.array(weighted_sum(before, x)).item() if total is None else total
            self.fired = int(step(self.total, t, conventions))
            y = self.settings.coded(self.fired)
            self.difference = self.settings.learning_rule.difference(t, y, self.total)
            if self.difference:
                update(self.after, self.rate * self.difference, x, conventions.learn_bias)
        if not all(map(is_writable, (self.total, *self.after))):
            raise InputError(
                f"The numbers in step {index + 1} grow too long to write down. "
                "Use a lower rate, smaller numbers or fewer steps.",
                "answers",
            )

    @property
    def result(self) -> RowResult:
        return RowResult(self.row, self.total, self.fired, self.target, self.difference)

    @remembered
    def change(self) -> Array:
        return np.array(self.after - self.before)

    @remembered
    def line(self) -> Line:
        return self.ending(self.after)

    def ending(self, weights: Array) -> Line:
        """This step's sum and output, with other weights after it."""
        return Line(weights.tolist(), self.total, self.settings.coded(self.fired))

    def under(self, **conventions: Any) -> "WorkedStep":
        if conventions.items() <= vars(self.settings).items():
            return self
        return WorkedStep(self.table.under(**conventions), self.index, self.before, self.total)

    def with_sum(self, total: Any) -> "WorkedStep":
        total = self.table.numbers([total]).item()
        return (
            self if total == self.total else WorkedStep(self.table, self.index, self.before, total)
        )
