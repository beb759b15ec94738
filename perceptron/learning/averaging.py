"""The averaged perceptron: the mean of the weights after every step.

Adding up all the weights at every step would cost more than the training. So a weight is added
only when it is about to change, times the number of steps that it has lasted.
"""

from fractions import Fraction

import numpy as np

from perceptron.learning.epochs import Epoch
from perceptron.learning.problem import Problem
from perceptron.learning.rows import Array, Rows
from perceptron.learning.rule import Conventions, Formula, Working, learn


class Average:
    """It is given a run's epochs in order, and can tell the mean after any of them."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.last, self.steps = problem, problem.start, 0
        self.totals = np.zeros_like(problem.start)
        self.since = np.ones_like(problem.start)  # the step that gave each weight its value

    def add(self, epoch: Epoch) -> None:
        problem, self.last = self.problem, epoch.after
        if epoch.added is not None:
            self.steps += 1
            self.totals += (self.steps - self.since) * epoch.before
            self.since[:] = self.steps
            return
        for outputs, part in problem.groups:
            part.run(
                add_up,
                epoch.before[outputs].copy(),
                part.rows,
                part.targets,
                part.conventions,
                part.blank_working(1),
                epoch.updated_rows(problem, outputs),
                self.steps,
                self.totals[outputs],
                self.since[outputs],
            )
        self.steps += len(problem.targets)

    def weights(self) -> Array:
        totals = self.totals + (self.steps + 1 - self.since) * self.last
        exact = self.problem.exact
        mean: Array = (
            totals.astype(object) * Fraction(1, self.steps) if exact else totals / self.steps
        )
        if not self.problem.settings.learn_bias:
            mean[:, -1] = self.last[:, -1].tolist()  # untouched by rounding
        return mean


def add_up(
    difference: Formula,
    error: Formula,
    weights: Array,
    rows: Rows,
    targets: Array,
    conventions: Conventions,
    working: Working,
    updated_rows: Array,
    steps_before: int,
    totals: Array,
    since: Array,
) -> None:
    """Make an epoch's updates again, and before each add up the weights that it will change."""
    for place in range(len(updated_rows)):
        row = int(updated_rows[place])
        step, x = steps_before + row + 1, rows.row(row)
        for j in range(len(weights)):
            for i in range(len(x.values)):
                _settle(weights[j], x.column(i), step, totals[j], since[j])
            _settle(weights[j], -1, step, totals[j], since[j])
        one_row, target = rows.between(row, row + 1), targets[row : row + 1]
        learn(difference, error, weights, one_row, target, conventions, working, weights)


def _settle(w: Array, column: int, step: int, totals: Array, since: Array) -> None:
    totals[column] += (step - since[column]) * w[column]
    since[column] = step
