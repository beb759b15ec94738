"""The convergence proof for the page to draw: its two bounds, and the run between them."""

import math
from itertools import islice
from typing import Any

from perceptron.learning.convergence import bounds_of, is_too_large, proof_applies
from perceptron.learning.refusal import InputError
from perceptron.learning.trace import visited_weights
from perceptron.learning.training import Run

MOST_UPDATES = 1_000


def convergence_proof(run: Run, j: int) -> dict[str, Any]:
    """For output j, ‖w‖ and w·u after each mistake. Or a `reason` why there is no proof."""
    if j >= len(run.targets):
        raise InputError(f"The outputs are numbered from 0 to {len(run.targets) - 1}.", "output")
    bounds = bounds_of(run, j) if run.has_classes else None
    if bounds is None or not math.isfinite(bounds.most_mistakes):
        return {"reason": _why_not(run)}
    visits: list[dict[str, float]] = []
    last = None
    for step, working in islice(visited_weights(run), MOST_UPDATES):
        if last is None or (working[j] != last).any():
            last, weights = working[j], run.problem.floats(working[j])
            along = float(weights @ bounds.direction)
            visits.append({"step": step, "length": math.hypot(*weights), "along": along})
    return {
        "radius": bounds.radius,
        "margin": bounds.best_margin,
        "gain": bounds.gain,
        "growth": bounds.growth,
        "most_mistakes": bounds.most_mistakes,
        "visits": visits,
    }


def _why_not(run: Run) -> str:
    if not proof_applies(run):
        return (
            "The proof is about one output that learns from each mistake at once. Under Settings, "
            "choose a perceptron rule, an update after each row, independent outputs and a bias "
            "that learns."
        )
    if is_too_large(run):
        return "This table is too large to find the best margin of."
    return (
        "The proof begins with weights that get every row right, with room to spare. "
        "None were found for these rows, so nothing says that the mistakes will end."
    )
