"""How one set of weights looks on the page: in the diagram, in the table and on the chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from perceptron.charts.boundary import Mark, Space, boundary_mark
from perceptron.lab.dataset import Dataset
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import LARGEST_FLOAT, Number, show_number, write_number
from perceptron.learning.preparation import shuffled
from perceptron.learning.rows import Array
from perceptron.learning.trace import Meeting, meet_rows
from perceptron.learning.training import Run
from perceptron.teaching.formulas import SHOWN_INPUTS, show_all, show_coded, threshold_reading

WIRE_DIGITS = 4
DRAWN_ROWS = 1_500
# Up to this many rows, the table's sums follow every step; up to that many, the distances do.
BOARD_ROWS = 16
MOVING_DISTANCES = 200


@dataclass(frozen=True)
class Scenery:
    dataset: Dataset
    run: Run

    @cached_property
    def order(self) -> list[int]:
        return list(self.dataset.order.tolist())

    @cached_property
    def space(self) -> Space:
        source, total = self.dataset.source, len(self.dataset.features)
        rows = np.arange(total) if total <= DRAWN_ROWS else np.sort(shuffled(total, 0)[:DRAWN_ROWS])
        classes = source.table.classes if source.table else ()
        if len(classes) < 2:
            classes = tuple(f"t = {show_coded(fires, self.run.settings)}" for fires in (0, 1))
        held = np.zeros(total, bool)
        held[self.dataset.held] = True
        points = as_floats(self.dataset.features[rows])
        return Space(
            points,
            rows,
            source.targets[:, rows],
            held[rows],
            self.dataset.input_names,
            classes,
            total,
        )

    def unscaled(self, working: Array) -> list[float]:
        """Float weights for the inputs as they were given, which is how they are drawn."""
        weights = self.run.numbers.floats(working)
        if self.dataset.scale:
            weights = self.dataset.scale.undo(weights / (np.abs(weights).max() or 1))
        return list(np.clip(weights, -LARGEST_FLOAT, LARGEST_FLOAT).tolist())

    def mark(self, working: Array, which: int) -> Mark:
        return boundary_mark(self.space, self.unscaled(working), which)

    def inputs(self, row: int) -> list[str]:
        """A training row's inputs for reading, then the bias input."""
        return show_all([*self.run.inputs[row].tolist(), Fraction(1)])

    def outcome(self, meeting: Meeting) -> dict[str, Any]:
        return {
            "row": self.order[meeting.row],
            "sum": show_number(meeting.sum),
            "output": show_coded(meeting.output, self.run.settings),
            "right": meeting.output == meeting.target,
        }

    def state(self, working: Array, which: int, *, final: bool = False) -> dict[str, Any]:
        """One output's weights as the page shows them."""
        weights = self.run.numbers.weights(working)
        state: dict[str, Any] = {
            "weights": [write_number(weight) for weight in weights[:-1]],
            "bias": write_number(weights[-1]),
            "shown": show_all(weights),
            "labels": show_all(weights, WIRE_DIGITS),
            "widths": wire_widths(weights),
            "threshold": threshold_reading(weights[-1], self.run.settings),
        }
        rows = len(self.run.inputs)
        if rows <= BOARD_ROWS:
            state["rows"] = [self.outcome(each) for each in meet_rows(self.run, which, working)]
        if final or self.space.dimensions <= 3 or rows <= MOVING_DISTANCES:
            state["mark"] = self.mark(working, which)
        return state


def wire_widths(weights: Sequence[Number]) -> list[float]:
    """For the wires that `show_all` keeps: each weight as a signed share of the largest."""
    if len(weights) > SHOWN_INPUTS + 2:
        weights = [*weights[:SHOWN_INPUTS], 0, weights[-1]]
    largest = max(max(weights), -min(weights)) or 1
    return [round(float(weight / largest), 2) for weight in weights]
