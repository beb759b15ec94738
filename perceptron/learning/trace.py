"""The steps of a run, replayed from the weights that each epoch began with."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from perceptron.learning.epochs import Epoch
from perceptron.learning.numbers import Number
from perceptron.learning.rows import Array
from perceptron.learning.rule import Working
from perceptron.learning.training import Run

ROWS_AT_A_TIME = 32
TIMELINE_PARTS = 120


class RowResult(NamedTuple):
    """What one output made of one row."""

    row: int
    sum: Number
    output: int  # 1 or 0
    target: Any  # 1 or 0, or a real value
    difference: Any  # the rule's t − y


class Step(NamedTuple):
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
    done, row = divmod(first - 1, run.steps_per_epoch)
    last: Epoch | None = None
    met: list[Step] = []
    for number, epoch in enumerate(run.epochs[done:], done + 1):
        if epoch is last:  # a run at rest repeats one epoch
            later = (number - met[0].epoch) * len(met)
            yield from (each._replace(number=each.number + later, epoch=number) for each in met)
        elif row == 0 and run.steps_per_epoch <= ROWS_AT_A_TIME:
            last, met = epoch, list(_steps_of(run, number, 0))
            yield from met
        else:
            yield from _steps_of(run, number, row)
        row = 0


def _steps_of(run: Run, number: int, start: int) -> Iterator[Step]:
    """One online epoch's steps, from a row on."""
    problem, epoch, count = run.problem, run.epochs[number - 1], run.steps_per_epoch
    weights, nothing = epoch.before.copy(), np.zeros_like(epoch.before)
    if start:
        problem.learn(weights, weights, 0, start)
    for first in range(start, count, ROWS_AT_A_TIME):
        ahead, last = weights.copy(), min(count, first + ROWS_AT_A_TIME)
        results = _results(run, problem.learn(ahead, ahead, first, last), first)
        mistakes = epoch.wrong[first:last].astype(int).tolist()
        for row, outputs in enumerate(zip(*results, strict=True), first):
            before, added = weights, nothing
            if any(result.difference for result in outputs):
                added = np.zeros_like(weights)
                problem.learn(weights, added, row, row + 1)
                weights = weights + added
            step, each = (number - 1) * count + row + 1, [[result] for result in outputs]
            yield Step(step, number, row, before, weights, added, mistakes[row - first], each)


def _batch_steps(run: Run, first: int, listed: bool) -> Iterator[Step]:
    problem, last = run.problem, None
    results: list[list[RowResult]] = [[] for _ in run.targets]
    for number, epoch in enumerate(run.epochs[first - 1 :], first):
        assert epoch.added is not None
        if epoch is not last:  # a run at rest repeats one epoch
            last, mistakes = epoch, [int(np.count_nonzero(each)) for each in epoch.wrong.T]
            if listed:
                unused = epoch.before.copy()
                working = problem.learn(epoch.before, unused, 0, len(epoch.wrong))
                results = _results(run, working, 0)
        yield Step(number, number, None, epoch.before, epoch.after, epoch.added, mistakes, results)


def _results(run: Run, working: Working, first: int) -> list[list[RowResult]]:
    return [row_results(run, working, first, j) for j in range(len(run.targets))]


def row_results(run: Run, working: Working, first: int, j: int) -> list[RowResult]:
    """Output j's part of the loop's working, which begins at row `first`, in true values."""
    sums, fired, differences = (column[:, j].tolist() for column in working)
    rows, targets = range(first, first + len(sums)), run.targets[j, first:][: len(sums)].tolist()
    return [
        *map(RowResult, rows, map(run.problem.total, sums), map(int, fired), targets, differences)
    ]


def next_mistake(mistake_steps: Array, step: int) -> int | None:
    place = mistake_steps.searchsorted(step, "right")
    return int(mistake_steps[place]) if place < len(mistake_steps) else None


def mistakes_to_mark(mistake_steps: Array, step_count: int) -> list[int]:
    """For a timeline: the first mistake in each of its equal parts."""
    parts = mistake_steps * TIMELINE_PARTS // step_count
    return list(mistake_steps[np.unique(parts, return_index=True)[1]].tolist())


def visited_weights(run: Run) -> Iterator[tuple[int, Array]]:
    """The working weights at the start and after each update, with the step's number."""
    weights, last = run.problem.start, None
    yield 0, weights
    for done, epoch in enumerate(run.epochs):
        if epoch.added is not None:
            yield done + 1, epoch.after
            continue
        if epoch is not last:
            last, updated = epoch, epoch.updated_rows(run.problem).tolist()
        for row in updated:
            weights = weights.copy()
            run.problem.learn(weights, weights, row, row + 1)
            yield done * run.steps_per_epoch + row + 1, weights
