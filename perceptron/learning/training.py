"""A whole run: the rule, epoch after epoch, for each output."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import repeat

import numpy as np

from perceptron.learning.arithmetic import (
    Numbers,
    pick_arithmetic,
    working_numbers,
)
from perceptron.learning.keeping import averaged_weights, pocket_weights
from perceptron.learning.numbers import Number, TooManyDigitsError, is_writable, to_float
from perceptron.learning.prediction import sums_of
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rule import Epoch, learn_batch, learn_online, wrong_rows
from perceptron.learning.settings import Settings


@dataclass(frozen=True)
class Run:
    """Everything that training did. Any step of it can be replayed: see `trace`."""

    inputs: Array  # as given: fractions or floats
    targets: Array  # one row an output, 1 or 0
    start: Array  # fractions: one row an output, the bias last
    settings: Settings
    numbers: Numbers
    epochs: list[tuple[Epoch, ...]]  # each has one entry an output

    @property
    def steps_per_epoch(self) -> int:
        return len(self.inputs) if self.settings.update == "online" else 1

    @property
    def step_count(self) -> int:
        return len(self.epochs) * self.steps_per_epoch

    @cached_property
    def mistakes(self) -> list[int]:
        return [sum(len(each.wrong) for each in epoch) for epoch in self.epochs]

    @cached_property
    def errors(self) -> list[float]:
        """Σ (t − y)² / 2 for each epoch, over all the outputs."""
        if self.settings.rule == "lms":
            return [to_float(sum(each.squares for each in epoch) / 2) for epoch in self.epochs]
        return [count * (1 - self.settings.off) ** 2 / 2 for count in self.mistakes]

    @cached_property
    def mistake_steps(self) -> Array:
        """The numbers of the steps at which any output makes a mistake, in order."""
        if self.settings.update == "batch":
            return np.flatnonzero(self.mistakes) + 1
        wrong = [each.wrong for epoch in self.epochs for each in epoch]
        epochs = np.arange(len(wrong)).repeat(list(map(len, wrong))) // len(self.targets)
        missed = np.zeros((len(self.epochs), len(self.inputs)), bool)
        missed[epochs, np.concatenate(wrong)] = True
        return np.flatnonzero(missed) + 1

    def before(self, epoch: int, which: int) -> Array:
        """One output's working weights as the epoch with this index begins."""
        return self.epochs[epoch - 1][which].weights if epoch else self.numbers.start[which]

    @cached_property
    def kept(self) -> list[Array]:
        """The working weights that the run hands over: the last, the pocket's or the average."""
        if self.settings.keep == "last":
            return [each.weights for each in self.epochs[-1]]
        keep = pocket_weights if self.settings.keep == "pocket" else averaged_weights
        return [keep(self, which) for which in range(len(self.targets))]

    @cached_property
    def weights(self) -> list[list[Number]]:
        """The kept weights of each output as true values, the bias last."""
        return [self.numbers.weights(weights) for weights in self.kept]

    def sums(self, inputs: Array) -> Array:
        """Any rows under the kept weights: one row a row of inputs, one column an output."""
        return sums_of(inputs, np.array(self.weights, object if self.numbers.exact else float))

    def wrong_rows(self, which: int) -> Array:
        """The rows that one output's kept weights get wrong."""
        return wrong_rows(self.numbers.rows, self.targets[which], self.kept[which], self.settings)


def epochs_of(
    numbers: Numbers, targets: Array, start: Array, settings: Settings
) -> Iterator[Epoch]:
    """One output's epochs, without end."""
    learn = learn_online if settings.update == "online" else learn_batch
    weights = start
    while True:
        epoch = learn(numbers.rows, targets, weights, numbers.rate, settings)
        if settings.rule == "lms":
            _check_growth(epoch.weights)
        if np.array_equal(epoch.weights, weights):  # the same start gives the same epoch
            yield from repeat(epoch)
        yield epoch
        weights = epoch.weights


def _check_growth(weights: Array) -> None:
    if not all(map(is_writable, weights.tolist())):
        raise TooManyDigitsError if weights.dtype == object else FloatingPointError


def train(
    inputs: Array,
    targets: Array,
    start: Array,
    settings: Settings,
    progress: Progress = unwatched,
    enough: Callable[[list[tuple[Epoch, ...]]], bool] = lambda _: False,
) -> Run:
    """Train one perceptron for each row of `targets`. They share nothing but the inputs.

    `enough` sees the epochs so far, and may end the run early.
    """
    if settings.arithmetic is None:
        picked = replace(settings, arithmetic=pick_arithmetic(inputs.shape, len(targets), settings))
        with suppress(TooManyDigitsError):
            return train(inputs, targets, start, picked, progress, enough)
        settings = replace(settings, arithmetic="float64")
    numbers = working_numbers(inputs, start, settings)
    outputs = [
        epochs_of(numbers, t, w, settings) for t, w in zip(targets, numbers.start, strict=True)
    ]
    epochs: list[tuple[Epoch, ...]] = []
    try:
        with np.errstate(over="raise", invalid="raise"):
            for done in range(settings.epochs):
                progress("Training", done / settings.epochs)
                epochs.append(tuple(map(next, outputs)))
                if settings.stop_when_learned and _learned(numbers, targets, epochs[-1], settings):
                    break
                if enough(epochs):
                    break
            for each in epochs[-1]:
                numbers.rows.sums(each.weights, signs_only=True)  # these must not overflow either
    except FloatingPointError:
        raise InputError(
            f"The numbers grow past what a float can hold in epoch {done + 1}. "
            "Lower the rate, or scale the inputs.",
            "rate",
        ) from None
    return Run(inputs, targets, start, settings, numbers, epochs)


def _learned(
    numbers: Numbers, targets: Array, epoch: tuple[Epoch, ...], settings: Settings
) -> bool:
    # LMS moves the weights even in an epoch with no mistake, so look at where they ended too.
    return not any(len(each.wrong) for each in epoch) and not any(
        len(wrong_rows(numbers.rows, wanted, each.weights, settings))
        for wanted, each in zip(targets, epoch, strict=True)
    )


def random_start(outputs: int, inputs: int, seed: int) -> Array:
    """Weights and biases drawn evenly from −0.5 to 0.5, in hundredths so that they fit a board."""
    # RandomState, unlike default_rng, promises the same numbers in every NumPy release.
    hundredths = np.random.RandomState(seed).randint(-50, 51, (outputs, inputs + 1), np.int64)
    return np.asarray(hundredths.astype(object) * Fraction(1, 100))
