"""Weights to keep when the last ones never settle: the pocket's, or the average."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import nlargest
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from perceptron.learning.rows import Array
from perceptron.learning.rule import learn_row, wrong_rows

if TYPE_CHECKING:
    from perceptron.learning.training import Run

# The pocket tries as many candidates on all the rows as this many multiplications allow.
POCKET_WORK = 200_000_000
SLOW_NUMBERS = 100  # Python's own numbers against the machine's


def visited_weights(run: "Run", which: int) -> Iterator[tuple[int, Array]]:
    """The working weights of one output at the start and after each change, with the step."""
    numbers, targets = run.numbers, run.targets[which]
    weights = numbers.start[which]
    yield 0, weights
    for index, epoch in enumerate(run.epochs):
        if run.settings.update == "batch":
            yield index + 1, epoch[which].weights
            continue
        for row in epoch[which].updated.tolist():
            weights = weights.copy()
            total = numbers.rows.sum(weights, row)
            learn_row(
                numbers.rows, row, total, targets.item(row), weights, numbers.rate, run.settings
            )
            yield index * len(targets) + row + 1, weights


def _lifetimes(run: "Run", which: int) -> Iterator[tuple[int, int, Array]]:
    """How many steps ended on each set of weights, the step that made it, and the weights."""

    def visits() -> Iterator[tuple[int, Array]]:
        yield from visited_weights(run, which)
        yield run.step_count + 1, run.numbers.start[which]

    for (step, weights), (next_step, _) in pairwise(visits()):
        yield next_step - max(step, 1), step, weights


def averaged_weights(run: "Run", which: int) -> Array:
    """The mean of the weights after every step."""
    kind = object if run.numbers.exact else np.float64
    total = np.zeros(run.start.shape[1], kind)
    for lifetime, _, weights in _lifetimes(run, which):
        total += lifetime * weights.astype(kind)
    mean: Array = total * Fraction(1, run.step_count) if kind is object else total / run.step_count
    if not run.settings.learn_bias:
        mean[-1] = run.numbers.start[which].item(-1)  # untouched by rounding
    return mean


def pocket_weights(run: "Run", which: int) -> Array:
    """The first weights of the run that get the fewest rows wrong.

    A run too long for all of them to be tried offers the last and those that lasted longest.
    """
    rows, targets, last = run.numbers.rows, run.targets[which], run.epochs[-1][which].weights
    cost = (run.inputs.size + 10_000) * (SLOW_NUMBERS if last.dtype == object else 1)
    room = max(10, POCKET_WORK // (cost * len(run.targets)))
    lasting = nlargest(room, _lifetimes(run, which), key=lambda visit: visit[0])
    candidates = [weights for _, _, weights in sorted(lasting, key=lambda visit: visit[1])]

    return min(
        [*candidates, last],
        key=lambda weights: len(wrong_rows(rows, targets, weights, run.settings)),
    )
