"""What may be done to rows before training: hold some out, shuffle, scale, add products."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from perceptron.learning.arithmetic import as_floats
from perceptron.learning.progress import checkpoint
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


def spare_rows(labels: Array, share: float, seed: int) -> Array:
    """For classes so small that each one's share rounds to nothing: a row of the largest few."""
    order = shuffled(len(labels), seed)
    classes, sizes = np.unique(labels, return_counts=True)
    largest = np.argsort(-sizes, kind="stable")[: max(1, round(share * len(labels)))]
    held = np.zeros(len(labels), bool)
    for label in classes[largest[sizes[largest] > 1]]:
        held[order[labels[order] == label][-1]] = True
    return held


@dataclass(frozen=True)
class Scale:
    """x becomes (x − centre) / spread, column by column."""

    centre: Array
    spread: Array

    def apply(self, inputs: Any) -> Any:
        centre, spread = self._like(inputs)
        if not isinstance(inputs, np.ndarray):
            if not centre.any():  # it can stay sparse
                scaled = inputs.copy()
                scaled.data /= spread[scaled.indices]
                return scaled
            inputs = inputs.toarray()
        scaled = inputs - centre
        scaled /= spread
        return scaled

    def apply_in_floats(self, inputs: Any) -> Any:
        """For fractions, the float nearest to each exact result, without the cost of fractions."""
        if inputs.dtype != object:
            return self.apply(inputs)
        scaled = np.empty(inputs.shape)
        for column, (centre, spread) in enumerate(zip(self.centre, self.spread, strict=True)):
            checkpoint()
            (c, per_c), (s, per_s) = centre.as_integer_ratio(), spread.as_integer_ratio()
            ratios = (value.as_integer_ratio() for value in inputs[:, column])
            scaled[:, column] = [
                (x * per_c - c * per_x) * per_s / (per_x * per_c * s) for x, per_x in ratios
            ]
        return scaled

    def undo(self, weights: Array) -> Array:
        """Rows of weights, the bias last, that give the same sums on the unscaled inputs."""
        centre, spread = self._like(weights)
        plain = weights[..., :-1] / spread
        moved = np.cumsum(plain * centre, axis=-1)[..., -1:]
        return np.concatenate([plain, weights[..., -1:] - moved], axis=-1)

    def _like(self, values: Array) -> tuple[Array, Array]:
        if values.dtype == object:  # stay exact, so that rows in a line stay in a line
            return self.centre, self.spread
        return as_floats(self.centre), as_floats(self.spread)


def fit_scale(inputs: Any, scaling: Scaling) -> Scale:
    if not isinstance(inputs, np.ndarray):  # moving a sparse matrix would fill it, so only stretch
        largest = abs(inputs).max(axis=0).toarray().ravel()
        return Scale(np.zeros(len(largest)), np.where(largest, largest, 1))
    values = as_floats(inputs)
    centre = values.min(axis=0)
    spread = values.max(axis=0) - centre
    constant = spread == 0
    if scaling == "standard":
        centre, spread = values.mean(axis=0), values.std(axis=0)
    spread[constant | (spread == 0)] = 1  # a column that never varies is only moved
    return Scale(_tidy(centre), _tidy(spread))


def _tidy(values: Array) -> Array:
    return np.array([Fraction(f"{value:.14g}") for value in values], object)


def with_products(inputs: Array, products: Sequence[Sequence[int]]) -> Array:
    """The inputs, then one more column for each group of columns multiplied together."""
    if not products:
        return inputs
    return np.column_stack([inputs, *(inputs[:, list(group)].prod(axis=1) for group in products)])
