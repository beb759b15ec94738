"""A run together with its data, and how it looks: in the diagram, the table and the charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.charts.boundary import Mark, Space, boundary_figure, boundary_mark
from perceptron.charts.curves import error_figure, weights_figure
from perceptron.charts.fit import fit_figure, fit_mark
from perceptron.charts.style import Figure
from perceptron.lab.dataset import Dataset
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.divergence import rounding_divergence
from perceptron.learning.epochs import check_growth
from perceptron.learning.numbers import LARGEST_FLOAT, Number, show_number, write_number
from perceptron.learning.prediction import scaled_sums
from perceptron.learning.preparation import shuffled
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array
from perceptron.learning.trace import RowResult, row_results
from perceptron.learning.training import Run
from perceptron.learning.verdict import judge
from perceptron.teaching.formulas import SHOWN_INPUTS, show_all, show_coded, threshold_reading
from perceptron.teaching.verdicts import describe, describe_divergence

WIRE_DIGITS = 4
DRAWN_ROWS = 1_500
# Up to this many rows, the table's sums follow every step; up to that many, the distances do.
BOARD_ROWS = 16
MOVING_DISTANCES = 200


@dataclass(frozen=True)
class View:
    dataset: Dataset
    run: Run

    @remembered
    def order(self) -> list[int]:
        return list(self.dataset.order.tolist())

    @remembered
    def space(self) -> Space:
        dataset, total = self.dataset, self.dataset.features.shape[0]
        rows = np.arange(total) if total <= DRAWN_ROWS else np.sort(shuffled(total, 0)[:DRAWN_ROWS])
        classes = dataset.output_names if dataset.by_class else dataset.data.classes
        if len(classes) < 2:
            classes = [f"t = {show_coded(fires, self.run.settings)}" for fires in (0, 1)]
        held = np.zeros(total, bool)
        held[dataset.held] = True
        points = as_floats(dataset.features[rows])
        return Space(
            points if isinstance(points, np.ndarray) else points.toarray(),
            rows,
            dataset.data.targets[:, rows],
            held[rows],
            dataset.input_names,
            classes,
            total,
            dataset.by_class,
        )

    def in_own_units(self, weights: Array) -> Array:
        """True weights for the inputs as they were given, however training scaled them."""
        if not self.dataset.scale:
            return weights
        with np.errstate(all="ignore"):
            own = np.array([self.dataset.scale.undo(row) for row in weights])
        check_growth(own, len(self.run.epochs))
        return own

    def sums(self, features: Any) -> Array:
        """Any rows under the kept weights: one line a row, one column an output."""
        return scaled_sums(features, self.dataset.scale, self.run.weights)

    def unscaled(self, working: Array) -> list[float]:
        """One output's weights for drawing: their boundary, on the inputs as they were given."""
        weights = self.run.problem.floats(working)
        if self.dataset.scale:
            weights = self.dataset.scale.undo(weights / (np.abs(weights).max() or 1))
        return list(np.clip(weights, -LARGEST_FLOAT, LARGEST_FLOAT).tolist())

    def mark(self, working: Array, j: int) -> Mark:
        if self.run.has_classes:
            return boundary_mark(self.space, self.unscaled(working), j)
        weights = self.run.problem.floats(working)
        with np.errstate(all="ignore"):
            sums = self.dataset.scaled(self.space.points) @ weights[:-1] + weights[-1]
        return fit_mark(self.space, np.nan_to_num(sums), j)

    def inputs(self, row: int) -> list[str]:
        """A training row's inputs for reading, then the bias input."""
        return show_all([*self.run.inputs[row].tolist(), Fraction(1)])

    def outcome(self, result: RowResult) -> dict[str, Any]:
        told = {"row": self.order[result.row], "sum": show_number(result.sum)}
        if not self.run.has_classes:
            return {**told, "output": told["sum"], "right": True}
        output = show_coded(result.output, self.run.settings)
        return {**told, "output": output, "right": result.output == result.target}

    def state(self, working: Array, j: int) -> dict[str, Any]:
        """Output j's weights as the page shows them. `working` has every output's."""
        run, weights = self.run, self.run.problem.weights(working[j])
        written = list(map(write_number, weights))
        shown = show_all(weights)
        fits_a_wire = max(map(len, shown)) <= WIRE_DIGITS + 1
        state: dict[str, Any] = {
            "weights": written[:-1],
            "bias": written[-1],
            "shown": shown,
            "labels": shown if fits_a_wire else show_all(weights, WIRE_DIGITS),
            "widths": wire_widths(working[j].tolist()),
            "threshold": threshold_reading(weights[-1], run.settings),
        }
        rows = len(run.inputs)
        if rows <= BOARD_ROWS:
            results = row_results(
                run, run.final if working is run.kept else run.problem.judge(working), 0, j
            )
            state["rows"] = [self.outcome(each) for each in results]
        if self.space.dimensions <= 3 or rows <= MOVING_DISTANCES:
            state["mark"] = self.mark(working[j], j)
        return state

    def figures(self) -> dict[str, Figure]:
        draw = boundary_figure if self.run.has_classes else fit_figure
        return {
            "errors": error_figure(self.run),
            "weights": weights_figure(self.run, self.dataset.input_names),
            "boundary": draw(self.space, self.mark(self.run.kept[0], 0)),
        }

    def verdicts(self, progress: Progress = unwatched) -> list[dict[str, Any]]:
        """One for each output. Outputs that compete share theirs."""
        dataset, run = self.dataset, self.run
        # Scaling rounds the inputs. A free bias can undo any scaling, so ask the rows as given.
        unscaled = dataset.scale and run.settings.learn_bias
        inputs = dataset.features[dataset.order] if unscaled else run.inputs
        described = []
        for verdict in judge(run, inputs, progress):
            told = describe(verdict, run, inputs, self.order, dataset.output_names)
            described += [told] * len(run.targets[verdict.outputs])
        return described

    @remembered
    def known_verdicts(self) -> list[dict[str, Any]]:
        return self.verdicts()

    def divergence(self, progress: Progress) -> dict[str, Any] | None:
        """Where exact and float64 arithmetic first give different outputs, if they do."""
        # Nobody works scaled rows by hand, and real values have no outputs to differ.
        if self.dataset.scale or not self.run.has_classes:
            return None
        found = rounding_divergence(self.run, progress)
        names = self.dataset.output_names
        return describe_divergence(found, self.run, names, self.order) if found else None

    def alpha(self) -> Array:
        """Each output's mistakes on each row, in the order that the rows were given."""
        counts = np.zeros(self.dataset.data.targets.shape, int)
        counts[:, self.dataset.order] = self.run.alpha
        return counts


def wire_widths(weights: Sequence[Number]) -> list[float]:
    """For the wires that `show_all` keeps: each weight as a signed share of the largest."""
    if len(weights) > SHOWN_INPUTS + 2:
        weights = [*weights[:SHOWN_INPUTS], 0, weights[-1]]
    largest = max(max(weights), -min(weights)) or 1
    return [round(float(weight / largest), 2) for weight in weights]
