"""Pictures and weights as the page gets them. In base64 they are a fraction of JSON's size."""

from base64 import b64encode
from typing import Any

import numpy as np

from perceptron.lab.view import View
from perceptron.learning.numbers import show_number
from perceptron.learning.rows import Array

WRITTEN_PIXELS = 64  # up to this many, every weight also comes written out exactly


def picture(pixels: Array) -> str:
    """One byte a pixel."""
    return b64encode(pixels.astype(np.uint8).tobytes()).decode()


def weight_image(view: View, working: Array) -> dict[str, Any]:
    """One output's weights, as 32-bit floats that are `shares` of the `largest`."""
    problem = view.run.problem
    weights = problem.floats(working)[:-1]
    largest = float(np.abs(weights).max())
    shares = (weights / (largest or 1)).round(12)  # or rounding's residue would pass for a weight
    written = len(weights) <= WRITTEN_PIXELS
    true = view.notation.signed(problem.weights(working if written else working[-1:]))
    return {
        "shares": b64encode(shares.astype("<f4").tobytes()).decode(),
        "largest": largest,
        "bias": show_number(true[-1]),
        "shown": list(map(show_number, true[:-1])) or None,
    }


class WeightImages:
    """The images that a window of steps needs. A step changes few, so each is sent once."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.all: list[dict[str, Any]] = []
        self._places: dict[bytes | tuple[Any, ...], int] = {}

    def places(self, working: Array) -> list[int]:
        """Where each output's image is in `all`."""
        return [self._place(weights) for weights in working]

    def _place(self, working: Array) -> int:
        key = tuple(working) if working.dtype == object else working.tobytes()
        if key not in self._places:
            self._places[key] = len(self.all)
            self.all.append(weight_image(self.view, working))
        return self._places[key]
