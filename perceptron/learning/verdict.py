"""What became of each output: learned, separable but not learned, or impossible."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron.learning.arithmetic import as_fractions
from perceptron.learning.convergence import Bounds, bounds_of
from perceptron.learning.numbers import LARGEST_FLOAT, to_float
from perceptron.learning.prediction import ties_of
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.rows import Array
from perceptron.learning.separability import FLOAT_CELLS, Conflict, Search, UndecidedError
from perceptron.learning.training import Run


@dataclass(frozen=True)
class Verdict:
    kind: Literal["learned", "separable", "impossible", "undecided"]
    outputs: slice  # one, or all of those that compete
    wrong: Array  # the training rows that the kept weights get wrong
    mistakes: int  # made in the whole run
    epochs: int  # up to and including the last one with a mistake
    on_the_line: tuple[int, ...] = ()
    margin: float | None = None  # from the boundary to the nearest row
    novikoff: Bounds | None = None
    conflict: Conflict | None = None


def judge(run: Run, inputs: Array, progress: Progress = unwatched) -> list[Verdict]:
    """A verdict for each group of outputs that learn together. Real values have none.

    `inputs` are the run's own, or any that the same weights could part: unscaled ones, say.
    """
    if not run.has_classes:
        return []
    if not isinstance(inputs, np.ndarray) and math.prod(inputs.shape) <= FLOAT_CELLS:
        inputs = inputs.toarray()
    search = Search(inputs, progress)
    return [_judge(run, outputs, search) for outputs, _ in run.problem.groups]


def _judge(run: Run, outputs: slice, search: Search) -> Verdict:
    counts = run.mistakes
    if len(run.problem.groups) > 1:
        counts = [int(np.count_nonzero(epoch.wrong[:, outputs])) for epoch in run.epochs]
    last = max((number for number, count in enumerate(counts, 1) if count), default=0)
    wrong = np.flatnonzero(run.problem.wrong(run.final.fired)[:, outputs].any(axis=1))
    facts = (outputs, wrong, sum(counts), last)
    if not len(wrong):
        ties = tuple(np.flatnonzero(ties_of(run.final.sums[:, outputs])).tolist())
        return Verdict("learned", *facts, ties, _margin(run, outputs), _novikoff(run, outputs))
    if run.settings.keep == "averaged":  # the last weights may show that there is a way
        last_fired = run.problem.judge(run.epochs[-1].after).fired
        if not run.problem.wrong(last_fired)[:, outputs].any():
            return Verdict("separable", *facts, novikoff=_novikoff(run, outputs))
    if not isinstance(search.inputs, np.ndarray):
        return Verdict("undecided", *facts)
    fixed_bias = None if run.settings.learn_bias else as_fractions(run.start[outputs, -1]).tolist()
    try:
        conflict = search.conflict(run.targets[outputs], run.settings.tie, fixed_bias)
    except UndecidedError:
        return Verdict("undecided", *facts)
    if conflict:
        return Verdict("impossible", *facts, conflict=conflict)
    return Verdict("separable", *facts, novikoff=_novikoff(run, outputs))


def _margin(run: Run, outputs: slice) -> float | None:
    length = math.hypot(*run.problem.floats(run.kept[outputs])[0, :-1])
    if run.settings.joint or not length:
        return None
    nearest = run.problem.total(np.abs(run.final.sums[:, outputs]).min(keepdims=True).item())
    return min(to_float(nearest) / length, LARGEST_FLOAT)


def _novikoff(run: Run, outputs: slice) -> Bounds | None:
    """Only where the bound has its famous form, (R/γ)²."""
    plain = not run.settings.margin and not run.start[outputs].any()
    return bounds_of(run, outputs.start or 0) if plain else None
