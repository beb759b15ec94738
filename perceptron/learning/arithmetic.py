"""The numbers that a run works in.

Under the step rules an exact run never needs a new denominator, so it counts in whole multiples
of one small unit, and is nearly as quick as a run in floats. Only LMS needs true fractions.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.learning.numbers import Number, TooManyDigitsError, write_number
from perceptron.learning.rows import Array, DenseRows, Rows
from perceptron.learning.settings import Arithmetic, Settings

# A run that leaves the choice open is exact up to these sizes. Ten logical inputs fit.
HAND_SIZED_CELLS = 12_000
EXACT_WORK = 20_000_000
EXACT_LMS_WORK = 50_000
EXACT_LMS_UPDATES = 100
UNIT_DIGITS = 300


@dataclass(frozen=True)
class Numbers:
    """Rows, starting weights and rate as the rule sees them, and the way back to true values."""

    rows: Rows
    start: Array  # one row an output, the bias last
    rate: Any
    exact: bool = False
    per_weight: int = 1  # how many working units make a weight of 1
    per_input: int = 1

    def weights(self, working: Array) -> list[Number]:
        if not self.exact:
            return list(working.tolist())
        return [Fraction(weight, self.per_weight) for weight in working.tolist()]

    def total(self, working: Any) -> Number:
        return Fraction(working, self.per_weight * self.per_input) if self.exact else working

    def floats(self, working: Array) -> Array:
        """Weights of any shape as floats, for drawing."""
        if working.dtype != object and self.per_weight < 2**53:
            return working / self.per_weight
        limit = 10**300 * self.per_weight
        return np.array(np.clip(working.astype(object), -limit, limit) / self.per_weight, float)


def pick_arithmetic(shape: tuple[int, ...], outputs: int, settings: Settings) -> Arithmetic:
    """Exact where a person might check the run by hand, else floats."""
    rows, columns = shape
    work = rows * columns * outputs * settings.epochs
    if settings.rule == "lms":
        updates = settings.epochs * (rows if settings.update == "online" else 1)
        small = updates <= EXACT_LMS_UPDATES and work <= EXACT_LMS_WORK // 10
    else:
        small = work <= EXACT_WORK
    return "exact" if small and rows * columns <= HAND_SIZED_CELLS else "float64"


def as_fractions(values: Array) -> Array:
    """Exact values, where the float 0.1 stands for the one tenth that was typed."""
    if values.dtype == object:
        return values
    distinct, places = np.unique(values, return_inverse=True)
    exact = np.array([Fraction(write_number(float(value))) for value in distinct], object)
    return exact[places].reshape(values.shape)


def as_floats(values: Array) -> Array:
    if values.dtype != object:
        return values
    return np.reshape([v.numerator / v.denominator for v in values.flat], values.shape)


def common_denominator(values: Iterable[Fraction]) -> int:
    common = 1
    for denominator in {value.denominator for value in values}:
        common = math.lcm(common, denominator)
        if common > 10**UNIT_DIGITS:
            raise TooManyDigitsError(UNIT_DIGITS)
    return common


def whole_numbers(values: Array, per_unit: int) -> Array:
    """Fractions counted in units of 1/per_unit, as Python integers."""
    counts = [value.numerator * (per_unit // value.denominator) for value in values.flat]
    return np.array(counts, object).reshape(values.shape)


def with_bias_input(inputs: Array, one: Any = 1) -> Array:
    values = np.empty((len(inputs), inputs.shape[1] + 1), inputs.dtype)
    values[:, :-1], values[:, -1] = inputs, one
    return values


def working_numbers(inputs: Array, start: Array, settings: Settings) -> Numbers:
    """Put inputs (fractions or floats) and starting weights (fractions) into working form."""
    learn_bias = settings.learn_bias
    if settings.arithmetic == "float64":
        rows = DenseRows(with_bias_input(as_floats(inputs)), learn_bias=learn_bias)
        return Numbers(rows, as_floats(start), float(settings.rate))
    inputs = as_fractions(inputs)
    per_input = common_denominator(inputs.flat)
    if settings.rule == "lms":
        rows = DenseRows(with_bias_input(inputs), learn_bias=learn_bias)
        return Numbers(rows, start, settings.rate, exact=True)
    per_weight = math.lcm(common_denominator(start.flat), settings.rate.denominator * per_input)
    values = with_bias_input(whole_numbers(inputs, per_input), per_input)
    weights = whole_numbers(start, per_weight)
    rate = int(settings.rate * per_weight / per_input)
    largest = np.abs(values).max()
    heaviest = np.abs(weights).max() + 2 * rate * largest * len(values) * settings.epochs
    if heaviest * largest * values.shape[1] < 2**63:  # no sum can overflow
        values, weights = values.astype(np.int64), weights.astype(np.int64)
    rows = DenseRows(values, learn_bias=learn_bias)
    return Numbers(rows, weights, rate, True, per_weight, per_input)
