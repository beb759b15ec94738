"""Where two runs go separate ways: exact against float64, or one experiment against another."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import merge
from itertools import groupby

import numpy as np

from perceptron.learning.arithmetic import pick_arithmetic
from perceptron.learning.keeping import visited_weights
from perceptron.learning.numbers import Number, to_float
from perceptron.learning.refusal import InputError
from perceptron.learning.rule import Epoch
from perceptron.learning.trace import meet_rows, steps
from perceptron.learning.training import Run, train


@dataclass(frozen=True)
class Parting:
    """The first output that rounding changes."""

    step: int | None  # None: the runs agree in training, and their final weights do not
    row: int
    output: int
    exact_sum: Number
    float_sum: Number


def rounding_parting(run: Run) -> Parting | None:
    """Train again in the other arithmetic, if the run is of a size to be worked exactly."""
    settings = run.settings
    if run.numbers.exact:
        twin_settings = replace(settings, arithmetic="float64")
    elif pick_arithmetic(run.inputs.shape, len(run.targets), settings) == "exact":
        twin_settings = replace(settings, arithmetic="exact")
    else:
        return None

    def parted(epochs: list[tuple[Epoch, ...]]) -> bool:
        same_epoch = run.epochs[len(epochs) - 1 : len(epochs)]
        return any(_differences(epoch, epochs[-1]) for epoch in same_epoch)

    with suppress(InputError):  # the twin outgrew its numbers, so there is nothing to compare
        twin = train(run.inputs, run.targets, run.start, twin_settings, enough=parted)
        return _first_other_output(*((run, twin) if run.numbers.exact else (twin, run)))
    return None


def _differences(ones: tuple[Epoch, ...], others: tuple[Epoch, ...]) -> list[tuple[int, int]]:
    """For each output whose mistakes differ in an epoch: the first such row, and the output."""
    return [
        (int(np.setxor1d(one.wrong, other.wrong)[0]), which)
        for which, (one, other) in enumerate(zip(ones, others, strict=True))
        if one.wrong.tobytes() != other.wrong.tobytes()
    ]


def _first_other_output(exact: Run, rounded: Run) -> Parting | None:
    for index, epochs in enumerate(zip(exact.epochs, rounded.epochs, strict=False)):
        if differing := _differences(*epochs):
            row, which = min(differing)
            online = exact.settings.update == "online"
            step = index * exact.steps_per_epoch + (row if online else 0) + 1
            sums = (
                next(steps(each, step)).changes[which].meetings[0 if online else row].sum
                for each in (exact, rounded)
            )
            return Parting(step, row, which, *sums)
    for which in range(len(exact.targets)):
        wrong, other_wrong = exact.wrong_rows(which), rounded.wrong_rows(which)
        if not np.array_equal(wrong, other_wrong):
            row = int(np.setxor1d(wrong, other_wrong)[0])
            sums = (meet_rows(each, which, each.kept[which])[row].sum for each in (exact, rounded))
            return Parting(None, row, which, *sums)
    return None


def first_other_weights(one: Run, other: Run, which: int) -> int | None:
    """The first step, of those that both runs take, after which an output's weights differ."""

    def same(left: Number, right: Number) -> bool:
        if one.numbers.exact == other.numbers.exact:
            return left == right
        tiny = 1e-9 * float(one.settings.rate)  # mere rounding is no difference
        return math.isclose(to_float(left), to_float(right), abs_tol=tiny)

    runs = (one, other)
    visits = merge(
        ((step, 0, weights) for step, weights in visited_weights(one, which)),
        ((step, 1, weights) for step, weights in visited_weights(other, which)),
    )
    now: list[list[Number]] = [[], []]
    for step, moved in groupby(visits, key=lambda visit: visit[0]):
        if step > min(one.step_count, other.step_count):
            break
        for _, side, weights in moved:
            now[side] = runs[side].numbers.weights(weights)
        if not all(map(same, *now)):
            return int(step)
    return None
