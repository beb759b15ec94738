"""What it takes to get every row right, as inequalities in the weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron.learning.arithmetic import common_denominator, whole_numbers, with_bias_input
from perceptron.learning.rows import Array
from perceptron.learning.settings import Tie


@dataclass(frozen=True)
class Constraints:
    """Each line z of the matrix asks for z·w > 0 where it is strict, and for z·w ≥ 0 elsewhere."""

    matrix: Array
    strict: Array
    rows: Array  # the row of data that each comes from, or −1
    rivals: Array  # the class that the row's own must beat


@dataclass(frozen=True)
class Classes:
    """Rows' classes, of which the one with the largest sum wins, the first among equals.

    A single output is the case of two classes, in which the sum of the first is always 0.
    """

    labels: Array
    count: int
    tie: Tie
    fixed_bias: Array | None = None  # whole numbers in the biases' proportions, one a class

    def must_beat(self, own: Array, rival: Array) -> Array:
        """Where a sum equal to the rival's is not enough."""
        if self.tie == "wrong":
            return np.ones(len(own), bool)
        return np.asarray(rival > own if self.tie == "on" else rival < own)


def classes_of_targets(
    targets: Array, tie: Tie, fixed_bias: Sequence[Fraction] | None = None
) -> Classes:
    """From one output, or several that compete: a row of `targets` and a fixed bias for each."""
    if len(targets) == 1:
        biases = None if fixed_bias is None else [Fraction(0), *fixed_bias]
        return Classes(targets[0].astype(int), 2, tie, _proportions(biases))
    tie = "wrong" if tie == "wrong" else "off"  # else the first among equals wins
    return Classes(targets.argmax(axis=0), len(targets), tie, _proportions(fixed_bias))


def _proportions(biases: Sequence[Fraction] | None) -> Array | None:
    if biases is None:
        return None
    whole = whole_numbers(np.array(biases, object), common_denominator(biases, digits=10_000))
    return np.asarray(whole // (math.gcd(*whole) or 1))


def constraints_of(inputs: Array, classes: Classes) -> Constraints:
    """Kesler's construction: for each row and each rival class, (w_own − w_rival)·x > 0."""
    rows, rivals = np.nonzero(classes.labels[:, None] != np.arange(classes.count))
    own, lines = classes.labels[rows], np.arange(len(rows))
    x = (with_bias_input(inputs) if classes.fixed_bias is None else inputs)[rows]
    blocks = np.zeros((len(rows), classes.count, x.shape[1]), x.dtype)
    blocks[lines, own], blocks[lines, rivals] = x, -x
    # Only the differences between classes matter, so the first one's weights may as well be 0.
    matrix, strict = blocks[:, 1:].reshape(len(rows), -1), classes.must_beat(own, rivals)
    if classes.fixed_bias is None:
        return Constraints(matrix, strict, rows, rivals)
    # The weights can be scaled to suit fixed biases. So those become one more input, whose weight
    # must be positive.
    lead = classes.fixed_bias[own] - classes.fixed_bias[rivals]
    if x.dtype != object:
        lead = lead / (np.abs(lead).max() or 1)
    matrix = np.column_stack([matrix, lead.astype(x.dtype)])
    positive = np.zeros_like(matrix[:1])
    positive[0, -1] = 1
    ends = np.append(strict, True), np.append(rows, -1), np.append(rivals, -1)
    return Constraints(np.vstack([matrix, positive]), *ends)
