"""Could any weights get every row right? Linear programming decides.

Each row asks for an inequality in the weights. Either some weights meet them all, or positive
multiples of a few add up to 0 > 0 (Motzkin's theorem), and those few rows are the proof.
"""

import math
import time
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron.learning.arithmetic import (
    HAND_SIZED_CELLS,
    as_floats,
    as_fractions,
    whole_numbers,
    with_bias_input,
)
from perceptron.learning.rows import Array
from perceptron.learning.settings import Tie
from perceptron.learning.simplex import nonnegative_solution

EXACT_COLUMNS = 32
EXACT_BITS = 8_000  # columns × the length of the numbers: how long a determinant can get
TOLERANCE = 1e-9


@dataclass(frozen=True)
class Conflict:
    """Rows that no weights can all get right, though some can once any one is left out."""

    rows: tuple[int, ...]
    multipliers: tuple[int, ...] | None  # the proof; None if only floats have checked it


class UndecidedError(Exception):
    """The table is too large to decide in the time given, or too close to call in floats."""


def strict_rows(targets: Array, tie: Tie) -> Array:
    """Which rows a sum of exactly 0 gets wrong."""
    return np.asarray((tie == "wrong") | (targets == (tie == "off")))


def find_conflict(
    inputs: Array,
    targets: Array,
    tie: Tie,
    fixed_bias: Fraction | None = None,
    deadline: float = math.inf,
) -> Conflict | None:
    """The rows that contradict one another, or None if the rows can be separated."""
    if inputs.size <= HAND_SIZED_CELLS and _fits_exactly(inputs):
        return _exact_conflict(inputs, targets, tie, fixed_bias)
    rows = _float_conflict(as_floats(inputs), targets, tie, fixed_bias, deadline)
    if rows is None:
        return None
    if not _fits_exactly(inputs[rows]):
        return Conflict(tuple(rows.tolist()), None)
    proof = _exact_conflict(inputs[rows], targets[rows], tie, fixed_bias)
    if proof is None:
        raise UndecidedError
    return Conflict(tuple(rows[list(proof.rows)].tolist()), proof.multipliers)


def _fits_exactly(inputs: Array) -> bool:
    if inputs.shape[1] > EXACT_COLUMNS:
        return False
    bits = 0
    for column in as_fractions(inputs).T:
        common = 1
        for denominator in {value.denominator for value in column}:
            common = math.lcm(common, denominator)
            if common.bit_length() > EXACT_BITS:
                return False
        bits += (common * max(abs(value.numerator) for value in column)).bit_length()
    return bits <= EXACT_BITS


def _demands(
    inputs: Array, targets: Array, tie: Tie, fixed_bias: Fraction | None
) -> tuple[Array, Array]:
    """Rows z that ask for z·w > 0 where strict, and for z·w ≥ 0 elsewhere."""
    sides = 2 * targets.astype(int) - 1
    strict = strict_rows(targets, tie)
    if fixed_bias is None:
        return with_bias_input(inputs) * sides[:, None], strict
    # Only the sign of a fixed bias matters, since the weights can be scaled to suit it.
    # It becomes an input whose weight must be positive, and that demand is the last row.
    demands = with_bias_input(inputs, (fixed_bias > 0) - (fixed_bias < 0)) * sides[:, None]
    positive = np.zeros_like(demands[:1])
    positive[0, -1] = 1
    return np.vstack([demands, positive]), np.append(strict, True)


def _exact_conflict(
    inputs: Array, targets: Array, tie: Tie, fixed_bias: Fraction | None
) -> Conflict | None:
    columns = [
        whole_numbers(column, math.lcm(*{value.denominator for value in column}))
        for column in as_fractions(inputs).T
    ]
    demands, strict = _demands(np.column_stack(columns), targets, tie, fixed_bias)
    matrix = np.vstack([demands.T, strict.astype(int).astype(object)])
    always = list(range(len(inputs), len(demands)))

    def proof_among(rows: list[int]) -> dict[int, int] | None:
        found = nonnegative_solution(matrix[:, rows + always])
        return found and {rows[at]: times for at, times in found.items() if at < len(rows)}

    proof = proof_among(list(range(len(inputs))))
    if not proof:
        return None
    if always:  # a proof that does not lean on the fixed bias may have a shorter one that does
        for row in list(proof):
            proof = proof_among([other for other in proof if other != row]) or proof
    common = math.gcd(*proof.values())
    return Conflict(tuple(proof), tuple(times // common for times in proof.values()))


def _float_conflict(
    inputs: Array, targets: Array, tie: Tie, fixed_bias: Fraction | None, deadline: float
) -> Array | None:
    """Solve for a few rows, add those that the answer gets most wrong, and go round again."""
    from scipy.optimize import linprog

    if fixed_bias is None:  # a free bias absorbs any shift, and can move off any tie
        inputs, tie = inputs - inputs.mean(axis=0), "wrong"
    spread = np.abs(inputs).max(axis=0)
    demands, strict = _demands(inputs / np.where(spread, spread, 1), targets, tie, fixed_bias)
    count, width = demands.shape
    batch = 4 * width
    chosen = np.unique(np.linspace(0, count - 1, batch).astype(int))
    while (seconds := deadline - time.monotonic()) > 0:
        # The largest room r with z·w ≥ r on the strict rows, for weights between −1 and 1.
        answer = linprog(
            [0] * width + [-1],
            A_ub=np.column_stack([-demands[chosen], strict[chosen]]),
            b_ub=np.zeros(len(chosen)),
            bounds=(-1, 1),
            method="highs-ds",
            options={"time_limit": min(seconds, 1e6), "presolve": False},
        )
        if answer.x is None or not answer.success:
            break
        if answer.x[-1] <= TOLERANCE:
            rows: Array = chosen[answer.ineqlin.marginals < -TOLERANCE]
            return np.asarray(rows[rows < len(inputs)])
        room = demands @ answer.x[:-1] - np.where(strict, answer.x[-1] / 2, -TOLERANCE)
        missed = np.setdiff1d(np.flatnonzero(room < 0), chosen)
        if not len(missed):
            return None
        chosen = np.union1d(chosen, missed[np.argsort(room[missed], kind="stable")[:batch]])
    raise UndecidedError


def best_margin(rows: Array, targets: Array) -> float | None:
    """The widest margin γ of any plane through the origin, if one clears every row."""
    from scipy.optimize import nnls

    size = np.abs(rows).max()
    if not size:
        return None
    demands = rows / size * (2.0 * targets - 1)[:, None]
    # The shortest w with z·w ≥ 1 is a least-distance problem (Lawson and Hanson, chapter 23).
    matrix = np.vstack([demands.T, np.ones(len(demands))])
    try:
        weights = demands.T @ nnls(matrix, np.identity(len(matrix))[-1])[0]
    except RuntimeError:  # out of iterations
        return None
    least = (demands @ weights).min()
    return float(size * least / np.linalg.norm(weights)) if least > 0 else None
