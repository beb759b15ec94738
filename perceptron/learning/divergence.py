"""Where two runs go separate ways: exact against float64, or one experiment against another."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import merge
from itertools import groupby

import numpy as np

from perceptron.learning.arithmetic import pick_arithmetic
from perceptron.learning.epochs import Epoch
from perceptron.learning.numbers import Number, to_float
from perceptron.learning.pocket import pocket_work
from perceptron.learning.problem import CALL_WORK
from perceptron.learning.progress import Progress
from perceptron.learning.refusal import InputError
from perceptron.learning.trace import row_results, visited_weights
from perceptron.learning.training import Run, keep_weights, train


@dataclass(frozen=True)
class Divergence:
    """The first output that rounding changes."""

    step: int | None  # None: the runs agree in training, and their final weights do not
    row: int
    output: int
    exact_sum: Number
    float_sum: Number


def rounding_divergence(run: Run, progress: Progress) -> Divergence | None:
    """Train again in the other arithmetic, if the run is of a size to be worked exactly."""
    exact, settings = run.problem.exact, run.settings
    if not exact and pick_arithmetic(run.inputs.shape, len(run.targets), settings) != "exact":
        return None
    other = replace(settings, arithmetic="float64" if exact else "exact", epochs=len(run.epochs))

    def differs(epochs: list[Epoch]) -> bool:
        return epochs[-1].wrong.tobytes() != run.epochs[len(epochs) - 1].wrong.tobytes()

    def report(_stage: str, share: float) -> None:
        progress("Checking the arithmetic", share)

    with suppress(InputError):  # the twin outgrew its numbers, so there is nothing to compare
        twin = train(run.inputs, run.targets, run.start, other, report, differs)
        if differs(twin.epochs):
            return _in_training(*((run, twin) if exact else (twin, run)), len(twin.epochs))
        if settings.keep != "pocket" or pocket_work(twin.problem, twin.epochs) <= 10 * CALL_WORK:
            twin = keep_weights(twin, report)
            return _at_the_end(*((run, twin) if exact else (twin, run)))
    return None


def _in_training(exact: Run, rounded: Run, epoch: int) -> Divergence:
    differing = exact.epochs[epoch - 1].wrong != rounded.epochs[epoch - 1].wrong
    row, output = np.argwhere(differing)[0].tolist()
    online = exact.settings.update == "online"
    step = (epoch - 1) * exact.steps_per_epoch + (row if online else 0) + 1
    sums = []
    for run in (exact, rounded):
        weights = run.epochs[epoch - 1].before.copy()
        working = run.problem.learn(weights, weights if online else weights.copy(), 0, row + 1)
        sums.append(run.problem.total(working.sums.item(row, output)))
    return Divergence(step, row, output, *sums)


def _at_the_end(exact: Run, rounded: Run) -> Divergence | None:
    for output, row in np.argwhere((exact.final.fired != rounded.final.fired).T)[:1].tolist():
        sums = (row_results(each, each.final, 0, output)[row].sum for each in (exact, rounded))
        return Divergence(None, row, output, *sums)
    return None


def first_other_weights(one: Run, other: Run, progress: Progress) -> int | None:
    """The first step, of those that both runs take, after which their outputs' weights differ."""
    runs, shared = (one, other), min(one.step_count, other.step_count)
    outputs = min(len(one.targets), len(other.targets))

    def same(left: Number, right: Number) -> bool:
        if one.problem.exact == other.problem.exact:
            return left == right
        tiny = 1e-9 * float(one.settings.rate)  # mere rounding is no difference
        return math.isclose(to_float(left), to_float(right), abs_tol=tiny)

    if _take_the_same_steps(one, other):
        return None
    visits = merge(
        ((step, 0, weights) for step, weights in visited_weights(one)),
        ((step, 1, weights) for step, weights in visited_weights(other)),
    )
    now: list[list[Number]] = [[], []]
    for step, moved in groupby(visits, key=lambda visit: visit[0]):
        if step > shared:
            break
        progress("Comparing", step / shared)
        for _, side, weights in moved:
            now[side] = runs[side].problem.weights(weights[:outputs].ravel())
        if not all(map(same, *now)):
            return int(step)
    return None


def _take_the_same_steps(one: Run, other: Run) -> bool:
    """Whether two runs differ only in when they stop and what they keep."""
    ending = {key: vars(one.settings)[key] for key in ("epochs", "stop_when_learned", "keep")}
    return replace(other.settings, **ending) == one.settings and all(
        np.array_equal(getattr(one, part), getattr(other, part))
        for part in ("inputs", "targets", "start")
    )
