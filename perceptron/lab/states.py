"""The weights that a run passes through, each described once however many steps it lasts."""

from collections.abc import Sequence
from typing import Any

from perceptron.lab.picture import in_the_picture
from perceptron.lab.view import View
from perceptron.learning.numbers import Number, show_number, write_number
from perceptron.learning.rows import Array
from perceptron.learning.trace import row_results
from perceptron.teaching.formulas import SHOWN_INPUTS, show_all, show_coded

WIRE_DIGITS = 4
BOARD_ROWS = 16  # up to this many, the table's sums follow every step

State = list[dict[str, Any]]  # one entry an output


class States:
    def __init__(self, view: View) -> None:
        self.view = view
        self.all: list[State] = []
        self._places: dict[bytes | tuple[Any, ...], int] = {}

    def place(self, working: Array) -> int:
        """Where these weights are described in `all`."""
        key = tuple(working.flat) if working.dtype == object else working.tobytes()
        if key not in self._places:
            self._places[key] = len(self.all)
            self.all.append(describe_weights(self.view, working))
        return self._places[key]


def describe_weights(view: View, working: Array) -> State:
    """Every output's weights as the page shows them, and what they make of the rows."""
    run, judged = view.run, None
    if len(view.order) <= BOARD_ROWS and len(view.drawn) == len(view.dataset.features):
        judged = run.final if working is run.kept else run.problem.judge(working)
    state = in_the_picture(view, working, judged)
    for j, own in enumerate(state):
        weights = run.problem.weights(working[j])
        own |= _for_reading(view, weights)
        if judged:
            own["rows"] = [
                {
                    "row": view.order[result.row],
                    "sum": show_number(view.notation.sum(result.sum, weights[-1])),
                    "output": show_coded(result.output, run.settings) if run.has_classes else None,
                    "right": not run.has_classes or result.output == result.target,
                }
                for result in row_results(run, judged, 0, j)
            ]
    return state


def _for_reading(view: View, weights: list[Number]) -> dict[str, Any]:
    signed = view.notation.signed(weights)
    shown = show_all(signed)
    fits_a_wire = max(map(len, shown)) <= WIRE_DIGITS + 1
    return {
        "shown": shown,
        "labels": shown if fits_a_wire else show_all(signed, WIRE_DIGITS),
        "widths": _wire_widths(signed),
        # In full, for a run that is to go on from here.
        **({"written": list(map(write_number, weights))} if view.few_inputs else {}),
    }


def _wire_widths(weights: Sequence[Number]) -> list[float]:
    """For the wires that `show_all` keeps: each weight as a signed share of the largest."""
    if len(weights) > SHOWN_INPUTS + 2:
        weights = [*weights[:SHOWN_INPUTS], 0, weights[-1]]
    largest = max(max(weights), -min(weights)) or 1
    return [round(float(weight / largest), 2) for weight in weights]
