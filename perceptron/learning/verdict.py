"""What became of each output: learned, separable but not learned, or impossible."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

import numpy as np

from perceptron.learning.arithmetic import HAND_SIZED_CELLS, as_floats, with_bias_input
from perceptron.learning.numbers import LARGEST_FLOAT, to_float
from perceptron.learning.rows import Array
from perceptron.learning.separability import (
    Conflict,
    Finder,
    best_margin,
    conflict_finder,
)
from perceptron.learning.simplex import UndecidedError
from perceptron.learning.training import Run

SECONDS = 8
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
    wrong: int  # rows that the kept weights get wrong
    mistakes: int  # made in the whole run
    epochs: int  # up to and including the last one with a mistake
    on_the_line: tuple[int, ...] = ()
    margin: float | None = None  # from the boundary to the nearest row
    novikoff: Novikoff | None = None
    conflict: Conflict | None = None


def judge(run: Run) -> list[Verdict]:
    # Made only if some output needs it.
    finder = cache(
        partial(conflict_finder, run.inputs, run.settings.tie, time.monotonic() + SECONDS)
    )
    return [_judge(run, which, finder) for which in range(len(run.targets))]


def _judge(run: Run, which: int, finder: Callable[[], Finder]) -> Verdict:
    counts = [len(epoch[which].wrong) for epoch in run.epochs]
    last = max((number for number, count in enumerate(counts, 1) if count), default=0)
    wrong = len(run.wrong_rows(which))
    facts = (wrong, sum(counts), last)
    if not wrong:
        sums = run.numbers.rows.sums(run.kept[which], signs_only=True)
        ties = tuple(np.flatnonzero(sums == 0).tolist())
        return Verdict("learned", *facts, ties, _margin(run, which, sums), _novikoff(run, which))
    fixed_bias = None if run.settings.learn_bias else run.start[which, -1]
    try:
        conflict = finder()(run.targets[which], fixed_bias)
    except UndecidedError:
        return Verdict("undecided", *facts)
    if conflict:
        return Verdict("impossible", *facts, conflict=conflict)
    return Verdict("separable", *facts, novikoff=_novikoff(run, which))


def _margin(run: Run, which: int, sums: Array) -> float | None:
    weights = run.numbers.floats(run.kept[which])
    length = math.hypot(*weights[:-1])
    if not length:
        return None
    nearest = run.numbers.total(np.abs(sums).min(keepdims=True).item())
    return min(to_float(nearest) / length, LARGEST_FLOAT)


def _novikoff(run: Run, which: int) -> Novikoff | None:
    settings = run.settings
    applies = settings.update == "online" and settings.rule != "lms" and not run.start[which].any()
    if not applies or run.inputs.size > HAND_SIZED_CELLS or run.inputs.shape[1] > MARGIN_COLUMNS:
        return None
    rows = with_bias_input(as_floats(run.inputs), settings.learn_bias)
    margin = best_margin(rows, run.targets[which])
    radius = max(math.hypot(*row) for row in rows.tolist())
    if margin is None or radius > 1e8 * margin:
        return None
    return Novikoff(radius, margin, math.floor((radius / margin) ** 2 * (1 + 1e-9)))
