"""Could any weights get every row right? Linear programming decides.

Each row puts constraints on the weights. Either some weights meet them all, or positive multiples
of a few add up to 0 > 0 (Motzkin's theorem), and those few rows are the proof. Floats may point to
such rows, but a conflict is only ever reported once whole numbers have confirmed it.
"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

import numpy as np

from perceptron.learning.arithmetic import (
    HAND_SIZED_CELLS,
    as_floats,
    as_fractions,
    common_denominator,
    whole_numbers,
)
from perceptron.learning.constraints import Classes, classes_of_targets, constraints_of
from perceptron.learning.numbers import TooManyDigitsError
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array
from perceptron.learning.settings import Tie
from perceptron.learning.simplex import has_positive_solution, nonnegative_solution

SECONDS = 8
# Up to this many unknowns the exact method goes first. Past that many, a proof is not written out.
FEW_UNKNOWNS = 16
SHORT_PROOF = 34
# The simplex method takes about a second for this many unknowns³ × bits in a determinant.
SIMPLEX_WORK = 200_000_000
LONGEST_DETERMINANT = 8_000
EXACT_CELLS = 100_000
# Floats give up on a programme with more constraints × unknowns than this, or more of both.
FLOAT_CELLS = 20_000_000
FLOAT_SIDE = 300
TOLERANCE = 1e-9


class UndecidedError(Exception):
    """The table is too large to decide in the time given."""


@dataclass(frozen=True)
class Reason:
    """One line of a proof: this row's class must beat that rival, taken so many times."""

    row: int
    rival: int
    times: int | None  # None in a proof whose numbers were bounded, not worked out


@dataclass(frozen=True)
class Conflict:
    """Rows that no weights can all get right, though some can once any one is left out."""

    proof: tuple[Reason, ...]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({reason.row for reason in self.proof}))

    def among(self, rows: Array) -> "Conflict":
        """The same conflict, for the table of which these rows were a part."""
        return Conflict(tuple(replace(each, row=int(rows[each.row])) for each in self.proof))


class Search:
    """The search for conflicts among one table's inputs, whatever their targets."""

    def __init__(self, inputs: Array, progress: Progress = unwatched, seconds: float = SECONDS):
        self.inputs, self.progress = inputs, progress
        self.deadline = time.monotonic() + seconds

    def conflict(
        self, targets: Array, tie: Tie, fixed_bias: Sequence[Fraction] | None = None
    ) -> Conflict | None:
        """For one output, or for several that compete: one row of `targets` for each."""
        classes = classes_of_targets(targets, tie, fixed_bias)
        return (classes.count > 2 and self._between_two(classes)) or self._find(classes)

    def _between_two(self, classes: Classes) -> Conflict | None:
        """Two classes that overlap are the usual trouble, and by far the quickest to find."""
        for pair in map(list, combinations(range(classes.count), 2)):
            rows = np.flatnonzero(np.isin(classes.labels, pair))
            biases = None if classes.fixed_bias is None else classes.fixed_bias[pair]
            two = Classes((classes.labels[rows] == pair[1]) * 1, 2, classes.tie, biases)
            if len(rows) and (found := self._part(rows)._find(two)):
                named = (replace(reason, rival=pair[reason.rival]) for reason in found.proof)
                return Conflict(tuple(named)).among(rows)
        return None

    def _part(self, rows: Array) -> "Search":
        return Search(self.inputs[rows], self.progress, self.deadline - time.monotonic())

    def _check(self) -> None:
        self.progress("Looking for a separating boundary", 0)
        if time.monotonic() >= self.deadline:
            raise UndecidedError

    def _find(self, classes: Classes) -> Conflict | None:
        (count, width), rivals = self.inputs.shape, classes.count - 1
        few = min(count, width + 1) * rivals <= FEW_UNKNOWNS
        if few and self.inputs.size <= HAND_SIZED_CELLS:
            with suppress(UndecidedError):  # its numbers are too long, but a few rows' may not be
                return self._exactly(classes)
        rows = self._suspects(classes)
        if rows is None:
            return None
        theirs = replace(classes, labels=classes.labels[rows])
        if len(rows) and (found := self._part(rows)._exactly(theirs)):
            return found.among(rows)
        return self._exactly(classes)  # it was too close for floats to call

    @remembered
    def _whole(self) -> Array:
        """Each column scaled to whole numbers."""
        if self.inputs.size > EXACT_CELLS:
            raise UndecidedError
        try:
            exact = as_fractions(self.inputs).T
            whole = np.column_stack([whole_numbers(x, common_denominator(x)) for x in exact])
        except TooManyDigitsError:
            raise UndecidedError from None
        if whole.shape[1] > 2 * len(whole):
            # Weights may as well be a mix of the rows, so long rows act as their dot products do.
            whole = whole @ whole.T
        return whole

    def _exactly(self, classes: Classes) -> Conflict | None:
        whole = self._whole
        if whole.size * classes.count**2 > FLOAT_CELLS:
            raise UndecidedError
        constraints = constraints_of(whole, classes)
        matrix = np.vstack([constraints.matrix.T, constraints.strict.astype(int).astype(object)])
        if len(whole) > SHORT_PROOF and has_positive_solution(matrix):
            lines = zip(constraints.rows.tolist(), constraints.rivals.tolist(), strict=True)
            return Conflict(tuple(Reason(row, rival, None) for row, rival in lines if row >= 0))
        bits = sum(largest.bit_length() for largest in np.abs(matrix).max(axis=1))
        if bits > LONGEST_DETERMINANT or len(matrix) ** 2 * min(matrix.shape) * bits > SIMPLEX_WORK:
            raise UndecidedError

        def proof_among(rows: Sequence[int]) -> Conflict | None:
            lines = np.flatnonzero(np.isin(constraints.rows, [*rows, -1]))
            found = nonnegative_solution(matrix[:, lines], self._check) or {}
            used = {lines[at]: n for at, n in found.items() if constraints.rows[lines[at]] >= 0}
            common = math.gcd(*used.values())
            proof = tuple(
                Reason(constraints.rows.item(line), constraints.rivals.item(line), times // common)
                for line, times in used.items()
            )
            return Conflict(proof) if proof else None

        conflict = proof_among(range(len(whole)))
        # No constraint of a proof can be spared. A row still might, where it has several, or where
        # a shorter proof leans on the fixed bias.
        if conflict and (classes.count > 2 or classes.fixed_bias is not None):
            for row in conflict.rows:
                conflict = proof_among([each for each in conflict.rows if each != row]) or conflict
        return conflict

    def _suspects(self, classes: Classes) -> Array | None:
        """Rows that seem to conflict in floats, or None once weights are found that part them.

        It solves for a few constraints, adds those that the answer misses most, and goes round.
        """
        from scipy.optimize import linprog

        count, width = (side * (classes.count - 1) for side in self.inputs.shape)
        if count * width > FLOAT_CELLS or min(count, width) > FLOAT_SIDE:
            raise UndecidedError
        free = classes.fixed_bias is None  # a free bias absorbs a shift, and can move off any tie
        constraints = constraints_of(
            _evened_out(as_floats(self.inputs), shift=free),
            replace(classes, tie="wrong") if free else classes,
        )
        sizes = np.abs(constraints.matrix).max(axis=1, keepdims=True)
        matrix, strict = constraints.matrix / np.where(sizes, sizes, 1), constraints.strict
        batch = 4 * matrix.shape[1]
        chosen = np.unique(np.linspace(0, len(matrix) - 1, batch).astype(int))
        while True:
            self._check()
            # The largest room r with z·w ≥ r on the strict lines, for weights between −1 and 1.
            seconds = min(max(self.deadline - time.monotonic(), 0.01), SECONDS)
            answer = linprog(
                [0] * matrix.shape[1] + [-1],
                A_ub=np.column_stack([-matrix[chosen], strict[chosen]]),
                b_ub=np.zeros(len(chosen)),
                bounds=(-1, 1),
                method="highs-ds",
                options={"time_limit": seconds, "presolve": False},
            )
            if answer.x is None or not answer.success:
                return np.zeros(0, int)
            if answer.x[-1] <= TOLERANCE:
                rows = constraints.rows[chosen[answer.ineqlin.marginals < -(TOLERANCE**2)]]
                return np.unique(rows[rows >= 0])
            room = matrix @ answer.x[:-1] - np.where(strict, answer.x[-1] / 2, -TOLERANCE)
            missed = np.setdiff1d(np.flatnonzero(room < 0), chosen)
            if not len(missed):
                return None
            chosen = np.union1d(chosen, missed[np.argsort(room[missed], kind="stable")[:batch]])


def _evened_out(inputs: Array, *, shift: bool) -> Array:
    """Columns of like size. Medians, because one far-off value must not squeeze the rest to 0."""
    sample = slice(None, None, len(inputs) // 1_000 + 1)
    if shift:
        inputs = inputs - np.median(inputs[sample], axis=0)
    usual = np.median(np.abs(inputs[sample]), axis=0)
    usual = np.where(usual, usual, np.abs(inputs).max(axis=0))
    with np.errstate(over="ignore"):
        return np.asarray(np.clip(inputs / np.where(usual, usual, 1), -1e300, 1e300))
