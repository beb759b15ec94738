"""What the weights of any step make of a new drawing, and of the same drawing shifted."""

from typing import Any

import numpy as np

from perceptron.learning.prediction import classes_of, scaled_sums, ties_of
from perceptron.learning.rows import Array
from perceptron.learning.trace import steps
from perceptron.learning.training import Run
from perceptron.pictures.experiment import FULL_INK, pixels_of
from perceptron.pictures.framing import PAD_SIDE, framed, shifted
from perceptron.pictures.images import picture
from perceptron.pictures.narration import shown_sums
from perceptron.pictures.training import PictureRun

Json = dict[str, Any]

DIRECTIONS = {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}


def judge(trained: PictureRun, drawing: str | None, step: int | None, *, shift: bool) -> Json:
    """With no drawing it takes a picture that the run got right, and with no step its result."""
    working = _weights_after(trained.view.run, step)
    weights = trained.view.run.problem.true_weights(working)

    def verdict(square: Array) -> Json:
        pixels = square.reshape(1, -1)
        sums = scaled_sums(pixels / trained.full, None, weights)
        return {
            "picture": picture(pixels),
            "said": int(classes_of(sums, trained.view.run.settings.tie)[0]),
            "tie": bool(ties_of(sums)[0]),
            "sums": shown_sums(trained.view, sums[0].tolist(), working),
        }

    seen = _as_the_data(trained, drawing)
    answer = verdict(seen)
    if shift:  # the smallest one that changes the answer, or else the largest tried
        tries = (
            verdict(shifted(seen, by * down, by * across)) | {"by": by, "direction": direction}
            for by in range(1, len(seen) // 2 + 1)
            for direction, (down, across) in DIRECTIONS.items()
        )
        for answer["shifted"] in tries:
            if answer["shifted"]["said"] != answer["said"]:
                break
    return answer


def _weights_after(run: Run, step: int | None) -> Array:
    if step is None:
        return run.kept
    return next(steps(run, min(step, run.step_count), 0)).after if step else run.problem.start


def _as_the_data(trained: PictureRun, drawing: str | None) -> Array:
    side, training = trained.side, trained.training
    if drawing is None:
        right = np.argmax(training.labels == training.said)
        return np.asarray(training.pixels[right]).reshape(side, side)
    pad = PAD_SIDE if trained.framing else side
    ink = pixels_of(drawing, pad, "picture").reshape(pad, pad) / FULL_INK
    ink = framed(ink, trained.framing) if trained.framing else ink
    return np.asarray(ink * trained.full).round()
