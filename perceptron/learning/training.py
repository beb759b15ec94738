"""A whole run: its epochs, and the weights that it hands over."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.learning.arithmetic import are_classes, pick_arithmetic
from perceptron.learning.averaging import Average
from perceptron.learning.epochs import Epoch, check_growth, epochs_of
from perceptron.learning.numbers import TooManyDigitsError
from perceptron.learning.pocket import pocket_weights
from perceptron.learning.problem import Problem, problem_of
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array
from perceptron.learning.rule import Working
from perceptron.learning.settings import Settings


@dataclass(frozen=True)
class Run:
    """Everything that training did. Any step of it can be replayed: see `trace`."""

    inputs: Any  # as given: fractions, floats or a sparse matrix
    targets: Array  # one row an output: 1 or 0, or else real values
    start: Array  # fractions or floats: one row an output, the bias last
    problem: Problem
    epochs: list[Epoch]
    kept: Array = field(repr=False)  # the last working weights, the pocket's or the average

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @remembered
    def has_classes(self) -> bool:
        """Real values can be missed by more or less, but no row of them is right or wrong."""
        return are_classes(self.targets)

    @property
    def steps_per_epoch(self) -> int:
        return self.inputs.shape[0] if self.settings.update == "online" else 1

    @property
    def step_count(self) -> int:
        return len(self.epochs) * self.steps_per_epoch

    @remembered
    def mistakes(self) -> list[int]:
        return [int(np.count_nonzero(epoch.wrong)) for epoch in self.epochs if self.has_classes]

    @property
    def errors(self) -> list[float]:
        return [epoch.error for epoch in self.epochs]

    @remembered
    def alpha(self) -> Array:
        """How many mistakes each output made on each row."""
        counts = np.zeros(self.targets.shape, int)
        for epoch, mistakes in zip(self.epochs, self.mistakes, strict=False):
            if mistakes:
                counts += epoch.wrong.T
        return counts

    @remembered
    def mistake_steps(self) -> Array:
        """The numbers of the steps at which any output makes a mistake, in order."""
        if self.settings.update == "batch" or not self.has_classes:
            return np.flatnonzero(self.mistakes) + 1
        return np.flatnonzero(np.array([epoch.wrong for epoch in self.epochs]).any(axis=2)) + 1

    @remembered
    def weights(self) -> Array:
        """The kept weights as true values: fractions or floats, one row an output."""
        return self.problem.true_weights(self.kept)

    @remembered
    def final(self) -> Working:
        """The training rows under the kept weights."""
        return self.problem.judge(self.kept)


def train(
    inputs: Any,
    targets: Array,
    start: Array,
    settings: Settings,
    progress: Progress = unwatched,
    enough: Callable[[list[Epoch]], bool] = lambda _: False,
) -> Run:
    """Train the outputs, one for each row of `targets`, and keep the last weights.

    `enough` sees the epochs so far, and may end the run early.
    """
    if settings.arithmetic is None:
        picked = replace(settings, arithmetic=pick_arithmetic(inputs.shape, len(targets), settings))
        with suppress(TooManyDigitsError):
            return train(inputs, targets, start, picked, progress, enough)
        settings = replace(settings, arithmetic="float64")
    problem, epochs = problem_of(inputs, targets, start, settings), []
    stops = settings.stop_when_learned and are_classes(targets)
    for epoch in epochs_of(problem, lambda done: progress("Training", done / settings.epochs)):
        epochs.append(epoch)
        if len(epochs) == settings.epochs or enough(epochs) or (stops and _learned(problem, epoch)):
            break
    return Run(inputs, targets, start, problem, epochs, epoch.after)


def _learned(problem: Problem, epoch: Epoch) -> bool:
    # Some rules move the weights even in an epoch with no mistake, so look at where they ended too.
    return not epoch.wrong.any() and not problem.wrong(problem.judge(epoch.after).fired).any()


def keep_weights(run: Run, progress: Progress = unwatched) -> Run:
    """The run with the pocket's weights or the average, if its settings ask for one of them."""
    if run.settings.keep == "pocket":
        return replace(run, kept=pocket_weights(run.problem, run.epochs, progress))
    if run.settings.keep == "last":
        return run
    average = Average(run.problem)
    with np.errstate(all="ignore"):
        for done, epoch in enumerate(run.epochs):
            progress("Averaging", done / len(run.epochs))
            average.add(epoch)
        mean = average.weights()
    check_growth(mean, len(run.epochs))
    return replace(run, kept=mean)


def random_start(outputs: int, inputs: int, seed: int) -> Array:
    """Weights and biases drawn evenly from −0.5 to 0.5, in hundredths so that they fit a board."""
    # RandomState, unlike default_rng, promises the same numbers in every NumPy release.
    hundredths = np.random.RandomState(seed).randint(-50, 51, (outputs, inputs + 1), np.int64)
    return np.asarray(hundredths.astype(object) * Fraction(1, 100))
