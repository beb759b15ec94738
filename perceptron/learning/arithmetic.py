"""Exact numbers and floats: which a run gets, and the ways between them."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.learning.numbers import TooManyDigitsError, write_number
from perceptron.learning.rows import Array
from perceptron.learning.settings import Arithmetic, Settings

# A run that leaves the choice open is exact up to these sizes. Ten logical inputs fit.
HAND_SIZED_CELLS = 12_000
EXACT_WORK = 20_000_000
EXACT_LMS_WORK = 5_000
EXACT_LMS_UPDATES = 100
EXACT_CELLS = 50_000  # a larger table is read in floats
UNIT_DIGITS = 300
LOGIC_INPUTS = 10


def pick_arithmetic(shape: tuple[int, ...], outputs: int, settings: Settings) -> Arithmetic:
    """Exact where a person might check the run by hand, else floats."""
    (rows, columns), rule = shape, settings.learning_rule
    work = rows * columns * outputs * settings.epochs
    if rule.smooth:
        updates = settings.epochs * (rows if settings.update == "online" else 1)
        small = updates <= EXACT_LMS_UPDATES and work <= EXACT_LMS_WORK
    else:
        small = work <= EXACT_WORK
    return "exact" if rule.exact and small and rows * columns <= HAND_SIZED_CELLS else "float64"


def is_truth_table(inputs: Any) -> bool:
    """Whether there are at most ten inputs, and all of them are 0, 1 or −1."""
    if inputs.shape[1] > LOGIC_INPUTS or not isinstance(inputs, np.ndarray):
        return False
    # Measurements show in the first row, so a large table is seldom read to the end.
    parts = (np.abs(as_floats(part)) for part in (inputs[:1], inputs))
    return all(((sizes == 0) | (sizes == 1)).all() for sizes in parts)


def are_classes(targets: Array) -> bool:
    """Targets of 1 and 0 are held as integers, and real values as fractions or floats."""
    return targets.dtype.kind == "i"


def as_fractions(values: Array) -> Array:
    """Exact values, where the float 0.1 stands for the one tenth that was typed."""
    if values.dtype == object:
        return values
    if not values.any():
        return np.full(values.shape, Fraction(0))
    distinct, places = np.unique(values, return_inverse=True)
    exact = np.array([Fraction(write_number(float(value))) for value in distinct], object)
    return exact[places].reshape(values.shape)


def as_floats(values: Array) -> Array:
    if values.dtype != object:
        return values
    return np.array([v.numerator / v.denominator for v in values.flat]).reshape(values.shape)


def common_denominator(values: Iterable[Fraction], digits: int = UNIT_DIGITS) -> int:
    common = 1
    for denominator in {value.denominator for value in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() > 3 * digits and common > 10**digits:
            raise TooManyDigitsError(digits)
    return common


def whole_numbers(values: Array, per_unit: int) -> Array:
    """Fractions counted in units of 1/per_unit, as Python integers."""
    counts = [value.numerator * (per_unit // value.denominator) for value in values.flat]
    return np.array(counts, object).reshape(values.shape)


def with_bias_input(inputs: Array, one: Any = 1) -> Array:
    values = np.empty((len(inputs), inputs.shape[1] + 1), inputs.dtype)
    values[:, :-1], values[:, -1] = inputs, one
    return values
