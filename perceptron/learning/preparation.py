"""What may be done to rows before training: hold some out, shuffle, scale, add products."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from perceptron.learning.arithmetic import as_floats
from perceptron.learning.rows import Array

Scaling = Literal["none", "range", "standard"]


def shuffled(count: int, seed: int) -> Array:
    # RandomState, unlike default_rng, promises the same numbers in every NumPy release.
    return np.random.RandomState(seed).permutation(count)


def held_out_rows(labels: Array, share: float, seed: int) -> Array:
    """A mask of a seeded share of each class. Every class keeps a row to train on."""
    order = shuffled(len(labels), seed)
    held = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        members = order[labels[order] == label]
        # From the end, so that the same seed's shuffle of what is left stays even.
        held[members[max(1, len(members) - round(share * len(members))) :]] = True
    return held


@dataclass(frozen=True)
class Scale:
    """x becomes (x − centre) / spread, column by column."""

    centre: Array
    spread: Array

    def apply(self, inputs: Array) -> Array:
        if inputs.dtype == object:  # stay exact, so that rows in a line stay in a line
            return np.array((inputs - self.centre) / self.spread)
        return np.array((inputs - as_floats(self.centre)) / as_floats(self.spread))

    def undo(self, weights: Array) -> Array:
        """Float weights, the bias last, that give the same sums on the unscaled inputs."""
        plain = weights[:-1] / as_floats(self.spread)
        return np.append(plain, weights[-1] - plain @ as_floats(self.centre))


def fit_scale(inputs: Array, scaling: Scaling) -> Scale:
    values = as_floats(inputs)
    centre, spread = np.zeros(values.shape[1]), np.ones(values.shape[1])
    if scaling == "range":
        centre, spread = values.min(axis=0), np.ptp(values, axis=0)
    elif scaling == "standard":
        centre, spread = values.mean(axis=0), values.std(axis=0)
    spread[np.ptp(values, axis=0) == 0] = 1  # a column that never varies is only moved
    return Scale(_tidy(centre), _tidy(spread))


def _tidy(values: Array) -> Array:
    return np.array([Fraction(f"{value:.14g}") for value in values], object)


def with_products(inputs: Array, products: Sequence[Sequence[int]]) -> Array:
    """The inputs, then one more column for each group of columns multiplied together."""
    if not products:
        return inputs
    return np.column_stack([inputs, *(inputs[:, list(group)].prod(axis=1) for group in products)])
