"""Rows, targets and conventions in the numbers that a run works in.

Under the step rules an exact run never needs a new denominator, so it counts in whole multiples
of one small unit, and is as quick as a run in floats. Only LMS needs true fractions.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron.learning.arithmetic import (
    are_classes,
    as_floats,
    as_fractions,
    common_denominator,
    is_truth_table,
    whole_numbers,
)
from perceptron.learning.compiling import Loop, run_loop
from perceptron.learning.numbers import Number
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array, Rows, dense_rows, float_rows, read_only
from perceptron.learning.rule import Conventions, Working, learn
from perceptron.learning.settings import Settings

# Up to this many multiplications a run does not wait for the compiler. Uncompiled, they take
# about a hundredth of a second, and for a truth table up to half a second.
SMALL_WORK = 10_000
TRUTH_TABLE_WORK = 500_000
# One call of a loop does about this many, so that long work can report and be cancelled.
CALL_WORK = 5_000_000
SLOW_NUMBERS = 200  # Python's own numbers against the machine's

_fraction = lru_cache(maxsize=1024)(Fraction)  # a trace meets the same few numbers again and again


@dataclass(frozen=True)
class Problem:
    """All that the loop is given, and the way back from its units to true values."""

    rows: Rows
    targets: Array  # one line a row, one column an output, in the chosen coding
    start: Array  # one row an output, the bias last
    settings: Settings
    conventions: Conventions
    large: bool = True
    per_weight: int = 1  # how many working units make a weight of 1
    per_input: int = 1

    @remembered
    def exact(self) -> bool:
        return bool(self.start.dtype != np.float64)

    @remembered
    def cost(self) -> int:
        """Of one epoch, in the time of a compiled multiplication."""
        slowness = SLOW_NUMBERS if self.start.dtype == object else 1
        return (self.rows.size + len(self.targets)) * len(self.start) * slowness

    @remembered
    def wanted(self) -> Array:
        """Where an output should fire."""
        return np.asarray(self.targets > 0, bool)

    @remembered
    def judging(self) -> Conventions:
        """The conventions for using weights: no margin, and nothing learned."""
        nothing = 0 * self.conventions.rate
        return self.conventions._replace(rate=nothing, margin=nothing)

    @remembered
    def adding_up(self) -> Conventions:
        """The conventions in batch, which multiplies by the rate once the rows are added up."""
        return self.conventions._replace(rate=0 * self.conventions.rate + 1)

    @property
    def groups(self) -> list[tuple[slice, "Problem"]]:
        """The outputs that learn together: each by itself, or all of them if they compete."""
        # Not remembered: a problem that held itself would keep its rows until the next collection.
        together = self.settings.joint or len(self.start) == 1
        return [(slice(None), self)] if together else self._each_alone

    @remembered
    def _each_alone(self) -> list[tuple[slice, "Problem"]]:
        return [
            (one, replace(self, start=self.start[one], targets=self._read(self.targets[:, one])))
            for one in (slice(j, j + 1) for j in range(len(self.start)))
        ]

    def _read(self, values: Array) -> Array:
        return read_only(values, self.start.dtype)

    def blank_working(self, rows: int) -> Working:
        shape, kind = (rows, len(self.start)), self.start.dtype
        return Working(np.empty(shape, kind), np.empty(shape, bool), np.zeros(shape, kind))

    def run(self, loop: Loop, weights: Array, rows: Rows, *rest: Any) -> Any:
        return run_loop(loop, self.settings.learning_rule, weights, rows, *rest, large=self.large)

    def learn(self, weights: Array, updated: Array, first: int, last: int) -> Working:
        """The loop on the rows from `first` up to `last`."""
        working = self.blank_working(last - first)
        self.fill_in(working, weights, updated, first, self.conventions)
        return working

    def fill_in(
        self, working: Working, weights: Array, updated: Array, first: int, conventions: Conventions
    ) -> Any:
        """The loop on as many rows as the working has lines. It gives their total error."""
        rows, targets, last = self.rows, self.targets, first + len(working.sums)
        if last - first < len(targets):
            rows, targets = rows.between(first, last), targets[first:last]
        return self.run(learn, weights, rows, targets, conventions, working, updated)

    def judge(self, weights: Array) -> Working:
        """Every row under these weights."""
        problem = self if weights.dtype == self.start.dtype else self._in_python_numbers
        working, size = problem.blank_working(len(self.targets)), problem.rows_a_call
        for first in range(0, len(self.targets), size):
            lines = working_between(working, first, first + size)
            problem.fill_in(lines, weights, weights, first, self.judging)
        return working

    @remembered
    def _in_python_numbers(self) -> "Problem":
        """The mean of whole numbers is a fraction, which the machine's integers cannot hold."""
        rows = dense_rows(self.rows.values.astype(object), int(self.rows.bias_input))
        targets, start = self.targets.astype(object), self.start.astype(object)
        return replace(self, rows=rows, targets=targets, start=start)

    def wrong(self, fired: Array, first: int = 0) -> Array:
        """Which outputs are mistakes. Where they compete, a row's mistake is its true class's."""
        wanted = self.wanted[first : first + len(fired)]
        return np.asarray(wanted & ~fired if self.settings.joint else fired != wanted)

    @remembered
    def rows_a_call(self) -> int:
        if self.exact and self.settings.learning_rule.smooth:
            return 1  # each row lengthens the fractions, so they are looked at after each
        count = len(self.targets)
        uncompiled = not self.large and self.start.dtype != object
        return max(
            1, min(count, count * CALL_WORK // (self.cost * (SLOW_NUMBERS if uncompiled else 1)))
        )

    def weights(self, working: Array) -> list[Number]:
        if not self.exact:
            return list(working.tolist())
        return [_fraction(weight, self.per_weight) for weight in working.tolist()]

    def true_weights(self, working: Array) -> Array:
        """Every output's weights as fractions or floats."""
        return np.array([self.weights(row) for row in working], object) if self.exact else working

    def total(self, working: Any) -> Number:
        return _fraction(working, self.per_weight * self.per_input) if self.exact else working

    def floats(self, working: Array) -> Array:
        """Weights of any shape as floats, for drawing."""
        if working.dtype != object and self.per_weight < 2**53:
            return working / self.per_weight
        limit = 10**300 * self.per_weight
        return np.array(np.clip(working.astype(object), -limit, limit) / self.per_weight, float)


def working_between(working: Working, first: int, last: int) -> Working:
    sums, fired, differences = working
    if last - first >= len(sums):
        return working
    return Working(sums[first:last], fired[first:last], differences[first:last])


def conventions_of(settings: Settings, rate: Any, margin: Any, off: Any) -> Conventions:
    return Conventions(
        rate=rate,
        margin=margin,
        off=off,
        tie_fires=settings.tie == "on",
        tie_is_wrong=settings.tie == "wrong",
        only_mistakes=settings.learning_rule.only_mistakes,
        joint=settings.joint,
        learn_bias=settings.learn_bias,
    )


def float_problem(rows: Rows, targets: Array, start: Array, settings: Settings) -> Problem:
    """`targets` and `start` have one row an output. Targets are 1 or 0, or else real values."""
    numbers = map(float, (settings.rate, settings.margin, settings.off))
    coded = read_only(as_floats(_coded(targets, settings)), float)
    return Problem(rows, coded, as_floats(start), settings, conventions_of(settings, *numbers))


def problem_of(inputs: Any, targets: Array, start: Array, settings: Settings) -> Problem:
    """The inputs and starting weights are fractions or floats. The inputs may be sparse."""
    if settings.arithmetic == "float64":
        problem = float_problem(float_rows(as_floats(inputs)), targets, start, settings)
    else:
        problem = _exact_problem(as_fractions(inputs), targets, as_fractions(start), settings)
    return replace(problem, large=not is_small(problem.cost * settings.epochs, inputs))


def is_small(work: int, inputs: Any) -> bool:
    return work <= SMALL_WORK or (work <= TRUTH_TABLE_WORK and is_truth_table(inputs))


def _coded(targets: Array, settings: Settings) -> Array:
    if not are_classes(targets):
        return targets.T
    return np.asarray(targets.T * (1 - settings.off) + settings.off)


def _exact_problem(inputs: Array, targets: Array, start: Array, settings: Settings) -> Problem:
    coded, per_input = _coded(targets, settings), common_denominator(inputs.flat)
    if settings.learning_rule.smooth:
        conventions = conventions_of(settings, settings.rate, settings.margin, settings.off)
        exact_targets = read_only(as_fractions(coded), object)
        return Problem(dense_rows(inputs), exact_targets, start, settings, conventions)
    per_weight = math.lcm(
        common_denominator([*start.flat, settings.margin]), settings.rate.denominator * per_input
    )
    values, weights = whole_numbers(inputs, per_input), whole_numbers(start, per_weight)
    rate = int(settings.rate * per_weight / per_input)
    margin = int(settings.margin * per_weight * per_input)

    largest, steps = max(np.abs(values).max(), per_input), len(values) * settings.epochs
    heaviest = np.abs(weights).max() + 2 * rate * largest * steps
    terms = max(largest * weights.shape[1], steps if settings.keep == "averaged" else 0)
    kind = np.int64 if heaviest * terms + margin < 2**63 else object  # no sum can overflow
    return Problem(
        dense_rows(values.astype(kind), per_input),
        read_only(coded, kind),
        weights.astype(kind),
        settings,
        conventions_of(settings, rate, margin, settings.off),
        per_weight=per_weight,
        per_input=per_input,
    )
