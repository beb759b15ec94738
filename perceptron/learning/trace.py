"""The steps of a run, replayed from the weights that each epoch began with."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.learning.numbers import Number
from perceptron.learning.rows import Array
from perceptron.learning.rule import Working
from perceptron.learning.training import Run


@dataclass(frozen=True)
class RowResult:
    """What one output made of one row."""

    row: int
    sum: Number
    output: int  # 1 or 0
    target: Any  # 1 or 0, or a real value
    difference: Any  # the rule's t − y


@dataclass(frozen=True)
class Step:
    """A row presented when online, an epoch in batch. Steps and epochs count from 1.

    The arrays hold working weights, one row an output.
    """

    number: int
    epoch: int
    row: int | None
    before: Array
    after: Array
    added: Array  # Δw itself: after − before would show the rounding of floats, not the rule
    mistakes: list[int]  # one count an output
    results: list[list[RowResult]]  # one list an output


def steps(run: Run, first: int = 1, most_rows: int | None = None) -> Iterator[Step]:
    """Every step from `first` on. A batch step lists its rows unless they are over `most_rows`."""
    if run.settings.update == "online":
        return _online_steps(run, first)
    return _batch_steps(run, first, most_rows is None or run.inputs.shape[0] <= most_rows)


def _online_steps(run: Run, first: int) -> Iterator[Step]:
    if first > run.step_count:
        return
    problem = run.problem
    epoch, row = divmod(first - 1, run.steps_per_epoch)
    weights = run.epochs[epoch].before.copy()
    problem.learn(weights, weights, 0, row)
    for number in range(first, run.step_count + 1):
        epoch, row = divmod(number - 1, run.steps_per_epoch)
        added = np.zeros_like(weights)
        working = problem.learn(weights, added, row, row + 1)
        before, weights = weights, weights + added
        mistakes = (run.epochs[epoch].wrong[row] * int(run.has_classes)).tolist()
        results = _results(run, working, row)
        yield Step(number, epoch + 1, row, before, weights, added, mistakes, results)


def _batch_steps(run: Run, first: int, listed: bool) -> Iterator[Step]:
    problem, last = run.problem, None
    results: list[list[RowResult]] = [[] for _ in run.targets]
    for number, epoch in enumerate(run.epochs[first - 1 :], first):
        assert epoch.added is not None
        if epoch is not last:  # a run at rest repeats one epoch
            last, mistakes = epoch, (epoch.wrong.sum(axis=0) * run.has_classes).tolist()
            if listed:
                unused = np.zeros_like(epoch.before)
                working = problem.learn(epoch.before, unused, 0, len(epoch.wrong))
                results = _results(run, working, 0)
        yield Step(number, number, None, epoch.before, epoch.after, epoch.added, mistakes, results)


def _results(run: Run, working: Working, first: int) -> list[list[RowResult]]:
    return [row_results(run, working, first, j) for j in range(len(run.targets))]


def row_results(run: Run, working: Working, first: int, j: int) -> list[RowResult]:
    """Output j's part of the loop's working, which begins at row `first`, in true values."""
    targets = run.targets[j, first : first + len(working.sums)].tolist()
    lines = zip(*(column[:, j].tolist() for column in working), targets, strict=True)
    return [
        RowResult(row, run.problem.total(total), int(fired), target, difference)
        for row, (total, fired, difference, target) in enumerate(lines, first)
    ]


def visited_weights(run: Run) -> Iterator[tuple[int, Array]]:
    """The working weights at the start and after each update, with the step's number."""
    weights = run.problem.start
    yield 0, weights
    for done, epoch in enumerate(run.epochs):
        if epoch.added is not None:
            yield done + 1, epoch.after
            continue
        for row in epoch.updated_rows(run.problem).tolist():
            weights = weights.copy()
            run.problem.learn(weights, weights, row, row + 1)
            yield done * run.steps_per_epoch + row + 1, weights
