"""Could any weights get every row right? Linear programming decides.

Each row asks for an inequality in the weights. Either some weights meet them all, or positive
multiples of a few add up to 0 > 0 (Motzkin's theorem), and those few rows are the proof.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron.learning.arithmetic import (
    HAND_SIZED_CELLS,
    as_floats,
    as_fractions,
    common_denominator,
    whole_numbers,
    with_bias_input,
)
from perceptron.learning.numbers import TooManyDigitsError
from perceptron.learning.rows import Array
from perceptron.learning.settings import Tie
from perceptron.learning.simplex import UndecidedError, nonnegative_solution

EXACT_COLUMNS = 32
EXACT_BITS = 8_000  # columns × the length of the numbers: how long a determinant can get
TOLERANCE = 1e-9


@dataclass(frozen=True)
class Conflict:
    """Rows that no weights can all get right, though some can once any one is left out."""

    rows: tuple[int, ...]
    multipliers: tuple[int, ...] | None  # the proof; None if only floats have checked it


# From one output's targets and its fixed bias, if it has one.
Finder = Callable[[Array, Fraction | None], Conflict | None]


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
    return conflict_finder(inputs, tie, deadline)(targets, fixed_bias)


def conflict_finder(inputs: Array, tie: Tie, deadline: float = math.inf) -> Finder:
    """`find_conflict` for several outputs, with the inputs made ready once."""
    whole = _whole_columns(inputs) if inputs.size <= HAND_SIZED_CELLS else None
    if whole is not None:
        return lambda targets, fixed_bias: _exact_conflict(
            whole, targets, tie, fixed_bias, deadline
        )
    floats = as_floats(inputs)

    def find(targets: Array, fixed_bias: Fraction | None) -> Conflict | None:
        rows = _float_conflict(floats, targets, tie, fixed_bias, deadline)
        if rows is None:
            return None
        few = _whole_columns(inputs[rows])
        if few is None:
            return Conflict(tuple(rows.tolist()), None)
        proof = _exact_conflict(few, targets[rows], tie, fixed_bias, deadline)
        if proof is None:
            raise UndecidedError
        return Conflict(tuple(rows[list(proof.rows)].tolist()), proof.multipliers)

    return find


def _whole_columns(inputs: Array) -> Array | None:
    """Each column scaled to whole numbers, or None if those are too long to work exactly."""
    if min(inputs.shape) > EXACT_COLUMNS:
        return None
    try:
        columns = [whole_numbers(each, common_denominator(each)) for each in as_fractions(inputs).T]
    except TooManyDigitsError:
        return None
    whole = np.column_stack(columns)
    if len(columns) > EXACT_COLUMNS:
        # Weights may as well be a mix of the rows, so a few long rows act as their dot products do.
        whole = whole @ whole.T
    bits = sum(largest.bit_length() for largest in np.abs(whole).max(axis=0))
    return whole if bits <= EXACT_BITS else None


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
    inputs: Array, targets: Array, tie: Tie, fixed_bias: Fraction | None, deadline: float
) -> Conflict | None:
    demands, strict = _demands(inputs, targets, tie, fixed_bias)
    matrix = np.vstack([demands.T, strict.astype(int).astype(object)])
    always = list(range(len(inputs), len(demands)))

    def proof_among(rows: list[int]) -> dict[int, int] | None:
        found = nonnegative_solution(matrix[:, rows + always], deadline)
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
