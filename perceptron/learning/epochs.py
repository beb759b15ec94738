"""The loop, epoch after epoch. This is the one trainer, for truth tables, tables and mail."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, repeat

import numpy as np

from perceptron.learning.numbers import LARGEST_FLOAT, TooManyDigitsError, is_writable, to_float
from perceptron.learning.problem import Problem, working_between
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rule import Working

SAFE_WEIGHT = 1e150  # times any input, this still fits a float


@dataclass(frozen=True)
class Epoch:
    """One pass over the rows. Its weights have one row an output, in the run's working units."""

    before: Array
    after: Array
    wrong: Array  # one line a row, one column an output: whether it was a mistake
    error: float
    added: Array | None  # a batch epoch's one Δw

    def updated_rows(self, problem: Problem, outputs: slice = slice(None)) -> Array:
        """The rows that may have changed these outputs' weights."""
        if not problem.settings.learning_rule.only_mistakes:
            return np.arange(len(self.wrong))
        return np.flatnonzero(self.wrong[:, outputs].any(axis=1))


class FloatOverflowError(InputError):
    def __init__(self, epoch: int) -> None:
        super().__init__(
            f"The numbers grow past what a float can hold in epoch {epoch}. "
            "Lower the rate, or scale the inputs.",
            "rate",
        )


def epochs_of(
    problem: Problem, report: Callable[[float], None] = lambda _: None
) -> Iterator[Epoch]:
    """Epochs without end. `report` is told how many are done, and may raise to stop the work."""
    weights, scratch = problem.start, problem.blank_working(problem.rows_a_call)
    for done in count():
        epoch = _epoch(problem, weights, scratch, done, report)
        if not np.count_nonzero(epoch.after != weights):  # the same start gives the same epoch
            yield from repeat(epoch)
        yield epoch
        weights = epoch.after


def _epoch(
    problem: Problem, before: Array, scratch: Working, done: int, report: Callable[[float], None]
) -> Epoch:
    weights, added = before.copy(), None
    online = problem.settings.update == "online"
    updated = weights if online else np.zeros(weights.shape, weights.dtype)
    conventions = problem.conventions if online else problem.adding_up
    wrong, total_error = np.empty(problem.targets.shape, bool), 0
    for first in range(0, len(wrong), len(scratch.sums)):
        report(done + first / len(wrong))
        working = working_between(scratch, 0, len(wrong) - first)
        error = problem.fill_in(working, weights, updated, first, conventions)
        if not done or weights.dtype == object:
            check_growth(working.sums, done + 1)
        wrong[first : first + len(working.fired)] = problem.wrong(working.fired, first)
        total_error += error
    if not online:
        with np.errstate(all="ignore"):
            added = problem.conventions.rate * updated
            weights += added
    if weights.dtype == object:
        check_growth(weights, done + 1)
    elif not problem.exact and np.count_nonzero(np.abs(weights) < SAFE_WEIGHT) < weights.size:
        check_growth(weights, done + 1)
        check_growth(problem.judge(weights).sums, done + 1)
    return Epoch(before, weights, wrong, to_float(total_error / 2), added)


def check_growth(numbers: Array, epoch: int) -> None:
    if numbers.dtype == object:
        if not all(map(is_writable, numbers.flat)):
            raise TooManyDigitsError
    elif (
        numbers.dtype == np.float64 and not max(-numbers.min(), numbers.max()) < LARGEST_FLOAT
    ):  # NaN fails this test too
        raise FloatOverflowError(epoch)
