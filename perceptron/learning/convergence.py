"""Why the perceptron must stop making mistakes: Novikoff's two bounds.

Say some weights u of length 1 clear every row by a margin γ, and no row is longer than R. Each
mistake then adds at least ηγ to w·u, but at most η²R² to ‖w‖². Since w·u cannot pass ‖w‖, the
mistakes must end. From zero weights there are at most (R/γ)² of them.
"""

import math
from dataclasses import dataclass

import numpy as np

from perceptron.learning.arithmetic import HAND_SIZED_CELLS, as_floats, with_bias_input
from perceptron.learning.rows import Array
from perceptron.learning.training import Run

MOST_COLUMNS = 100


@dataclass(frozen=True)
class Bounds:
    radius: float  # R
    best_margin: float  # γ
    direction: Array  # u, the bias last
    gain: float  # what a mistake adds to w·u at least
    growth: float  # and to ‖w‖² at most
    start: Array

    @property
    def most_mistakes(self) -> float:
        """The k at which w₀·u + k·gain meets √(‖w₀‖² + k·growth)."""
        along, length = float(self.start @ self.direction), math.hypot(*self.start)
        along, length = along / self.gain, length / self.gain
        half = self.growth / self.gain / self.gain / 2 - along
        meeting = half + math.sqrt(max(0, half * half + length * length - along * along))
        return meeting * (1 + 1e-9)  # rounding must not take a whole number down


def proof_applies(run: Run) -> bool:
    """It is about one output at a time, which learns from each mistake as it is made."""
    settings = run.settings
    learns_from_mistakes = settings.learning_rule.only_mistakes and settings.update == "online"
    no_fixed_bias = settings.learn_bias or not run.start[:, -1].any()
    return learns_from_mistakes and no_fixed_bias and not settings.joint


def is_too_large(run: Run) -> bool:
    count, width = run.inputs.shape
    return bool(count * width > HAND_SIZED_CELLS or width > MOST_COLUMNS)


def bounds_of(run: Run, j: int) -> Bounds | None:
    """Output j's bounds, if the proof applies and some weights clear every row."""
    if not proof_applies(run) or is_too_large(run):
        return None
    settings = run.settings
    rows = with_bias_input(as_floats(run.inputs), settings.learn_bias)
    radius = max(math.hypot(*row) for row in rows.tolist())
    widest = _widest_margin(rows, run.targets[j])
    if widest is None or radius > 1e8 * widest[0]:
        return None
    margin, direction = widest
    step = float(settings.rate * settings.learning_rule.difference(1, settings.off, 0))
    growth = step * radius * step * radius + 2 * step * float(settings.margin)
    if not 1e-300 < growth < 1e300:
        return None
    return Bounds(radius, margin, direction, step * margin, growth, as_floats(run.start[j]))


def _widest_margin(rows: Array, targets: Array) -> tuple[float, Array] | None:
    """γ and u of the best plane through the origin, if one clears every row."""
    from scipy.optimize import nnls

    size = np.abs(rows).max()
    if not size:
        return None
    constraints = rows / size * (2.0 * targets - 1)[:, None]
    # The shortest w with z·w ≥ 1 is a least-distance problem (Lawson and Hanson, chapter 23).
    matrix = np.vstack([constraints.T, np.ones(len(constraints))])
    try:
        weights = constraints.T @ nnls(matrix, np.identity(len(matrix))[-1])[0]
    except RuntimeError:  # out of iterations
        return None
    least, length = (constraints @ weights).min(), np.linalg.norm(weights)
    return (float(size * least / length), weights / length) if least > 0 else None
