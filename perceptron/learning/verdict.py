"""What became of each output: learned, separable but not learned, or impossible."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron.learning.arithmetic import (
    HAND_SIZED_CELLS,
    as_floats,
    as_fractions,
    with_bias_input,
)
from perceptron.learning.margin import best_margin
from perceptron.learning.numbers import LARGEST_FLOAT, to_float
from perceptron.learning.prediction import ties_of
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.rows import Array
from perceptron.learning.separability import FLOAT_CELLS, Conflict, Search, UndecidedError
from perceptron.learning.training import Run

MARGIN_COLUMNS = 100


@dataclass(frozen=True)
class Novikoff:
    """Online training from zero weights makes at most (R/γ)² mistakes."""

    radius: float
    best_margin: float
    bound: int


@dataclass(frozen=True)
class Verdict:
    kind: Literal["learned", "separable", "impossible", "undecided"]
    outputs: slice  # one, or all of those that compete
    wrong: int  # rows that the kept weights get wrong
    mistakes: int  # made in the whole run
    epochs: int  # up to and including the last one with a mistake
    on_the_line: tuple[int, ...] = ()
    margin: float | None = None  # from the boundary to the nearest row
    novikoff: Novikoff | None = None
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
    wrong = int(run.problem.wrong(run.final.fired)[:, outputs].sum())
    facts = (outputs, wrong, sum(counts), last)
    if not wrong:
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


def _novikoff(run: Run, outputs: slice) -> Novikoff | None:
    settings, (count, width) = run.settings, run.inputs.shape
    plain_rule = settings.learning_rule.only_mistakes and not settings.margin and not settings.joint
    if not plain_rule or settings.update != "online" or run.start[outputs].any():
        return None
    if count * width > HAND_SIZED_CELLS or width > MARGIN_COLUMNS:
        return None
    rows = with_bias_input(as_floats(run.inputs), settings.learn_bias)
    margin = best_margin(rows, run.targets[outputs][0])
    radius = max(math.hypot(*row) for row in rows.tolist())
    if margin is None or radius > 1e8 * margin:
        return None
    return Novikoff(radius, margin, math.floor((radius / margin) ** 2 * (1 + 1e-9)))
