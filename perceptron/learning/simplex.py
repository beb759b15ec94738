"""The simplex method in whole numbers, for answers that rounding cannot touch.

SciPy's solvers work in floats. They cannot tell 1 from 1.000000000001, and what they find is
not a proof.
"""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from perceptron.learning.rows import Array

LONGEST_BITS = 400


def nonnegative_solution(matrix: Array, check: Callable[[], None]) -> dict[int, int] | None:
    """Some λ ≥ 0 with matrix·λ = (0, …, 0, c) and c > 0, as {column: λ}, or None if none exists.

    The λ is a vertex, so no other solution uses only some of its columns. `check` is called at
    each pivot, and may raise to stop the work.
    """
    size = len(matrix)
    inverse = np.identity(size, int).astype(object)  # of the basis, times its determinant
    determinant = 1
    basis: list[int | None] = [None] * size  # None is an artificial variable
    while True:
        check()
        prices = inverse[[column is None for column in basis]].sum(axis=0)
        if prices[-1] == 0:  # the artificial variables have all reached zero
            found = {
                c: v for c, v in zip(basis, inverse[:, -1], strict=True) if v and c is not None
            }
            common = math.gcd(*found.values())
            return {column: found[column] // common for column in sorted(found)}
        gains = prices @ matrix
        entering = int(gains.argmax())
        if gains[entering] <= 0:
            return None
        column = inverse @ matrix[:, entering]
        leaving = _leaving_row(inverse, column)
        pivot_row = inverse[leaving].copy()
        inverse = (inverse * column[leaving] - np.outer(column, pivot_row)) // determinant
        inverse[leaving], determinant, basis[leaving] = pivot_row, column[leaving], entering


def _leaving_row(inverse: Array, column: Array) -> int:
    """The ratio test. Breaking its ties lexicographically rules out cycling."""
    rows = [row for row, entry in enumerate(column) if entry > 0]
    for place in (-1, *range(len(column))):
        if len(rows) == 1:
            break
        ratios = [Fraction(inverse[row, place], column[row]) for row in rows]
        least = min(ratios)
        rows = [row for row, ratio in zip(rows, ratios, strict=True) if ratio == least]
    return rows[0]


def has_positive_solution(matrix: Array) -> bool:
    """True only if some λ > 0 has matrix·λ = (0, …, 0, 1). It is far quicker than finding that λ.

    Floats supply a rough inverse R. Whole numbers then show that R·matrix is so near the identity
    that λ, which is near R's last column, cannot reach 0.
    """
    matrix = np.vstack([*(line for line in matrix[:-1] if line.any()), matrix[-1]])
    bits = int(np.abs(matrix).max()).bit_length()
    if len(matrix) != matrix.shape[1] or bits > LONGEST_BITS:
        return False
    unit = 2 ** (bits + 60)
    try:
        rough = np.linalg.inv(matrix.astype(float))
        inverse = np.array([[int(entry * unit) for entry in row] for row in rough.tolist()], object)
    except (np.linalg.LinAlgError, OverflowError, ValueError):
        return False
    identity = np.identity(len(matrix), int).astype(object) * unit
    slack, guess = np.abs(identity - inverse @ matrix).sum(axis=1).max(), inverse[:, -1]
    return bool(slack < unit and guess.min() * (unit - slack) > slack * np.abs(guess).max())
