"""The steps of a run, replayed from the weights that each epoch began with."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.learning.numbers import Number
from perceptron.learning.rows import Array
from perceptron.learning.rule import difference, learn_row, output
from perceptron.learning.training import Run


@dataclass(frozen=True)
class Meeting:
    """One output meeting one row. `output` and `target` are 1 or 0."""

    row: int
    sum: Number
    output: int
    target: int
    difference: Any  # the rule's t − y


@dataclass(frozen=True)
class Change:
    """What one step did to one output."""

    before: Array  # working weights
    after: Array
    added: Array | None  # Δw; None if no row called for a change
    mistakes: int
    meetings: tuple[Meeting, ...]


@dataclass(frozen=True)
class Step:
    """A row presented when online, an epoch in batch. Steps and epochs count from 1."""

    number: int
    epoch: int
    row: int | None
    changes: tuple[Change, ...]  # one an output


def steps(run: Run, first: int = 1, most_rows: int | None = None) -> Iterator[Step]:
    """Every step from `first` on. A batch step lists its rows unless they are over `most_rows`."""
    online = run.settings.update == "online"
    listed = most_rows is None or len(run.inputs) <= most_rows
    changes = [
        _online_changes(run, which, first - 1)
        if online
        else _batch_changes(run, which, first - 1, listed)
        for which in range(len(run.targets))
    ]
    for number, each in enumerate(zip(*changes, strict=True), first):
        epoch, row = divmod(number - 1, run.steps_per_epoch)
        yield Step(number, epoch + 1, row if online else None, each)


def _online_changes(run: Run, which: int, done: int) -> Iterator[Change]:
    if done >= run.step_count:
        return
    rows, rate, targets = run.numbers.rows, run.numbers.rate, run.targets[which]
    epoch, next_row = divmod(done, rows.count)
    weights = run.before(epoch, which).copy()
    updated = run.epochs[epoch][which].updated
    for row in updated[updated < next_row].tolist():
        learn_row(rows, row, rows.sum(weights, row), targets.item(row), weights, rate, run.settings)
    for index in range(done, run.step_count):
        row = index % rows.count
        total, target, after = rows.sum(weights, row), targets.item(row), weights.copy()
        fired, missed_by = learn_row(rows, row, total, target, after, rate, run.settings)
        added = None
        if missed_by:  # after − before would show the rounding of floats, not the rule
            added = np.zeros_like(weights)
            rows.add(added, rate * missed_by, row)
        meeting = Meeting(row, run.numbers.total(total), fired, target, missed_by)
        yield Change(weights, after, added, int(fired != target), (meeting,))
        weights = after


def _batch_changes(run: Run, which: int, done: int, listed: bool) -> Iterator[Change]:
    last, change = None, None
    for index in range(done, len(run.epochs)):
        epoch, before = run.epochs[index][which], run.before(index, which)
        if change is None or epoch is not last:  # a run at rest repeats one epoch
            met = meet_rows(run, which, before) if listed else ()
            added = epoch.added if len(epoch.updated) else None
            last, change = epoch, Change(before, epoch.weights, added, len(epoch.wrong), met)
        yield change


def meet_rows(run: Run, which: int, weights: Array) -> tuple[Meeting, ...]:
    """Every row under one set of working weights, with nothing learned."""
    totals, targets = run.numbers.rows.sums(weights).tolist(), run.targets[which].tolist()
    met = []
    for row, (total, target) in enumerate(zip(totals, targets, strict=True)):
        fired = int(output(total, target, run.settings.tie))
        missed_by = difference(run.settings, target, fired, total)
        met.append(Meeting(row, run.numbers.total(total), fired, target, missed_by))
    return tuple(met)
