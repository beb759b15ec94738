"""A run together with its data: how to name, judge and draw its rows."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from perceptron.charts.boundary import Space, boundary_figure
from perceptron.charts.curves import error_figure, weights_figure
from perceptron.charts.fit import fit_figure
from perceptron.charts.style import Figure
from perceptron.lab.dataset import Dataset
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.divergence import rounding_divergence
from perceptron.learning.epochs import check_growth
from perceptron.learning.numbers import LARGEST_FLOAT
from perceptron.learning.prediction import classes_of, scaled_sums, ties_of
from perceptron.learning.preparation import shuffled
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array
from perceptron.learning.training import Run
from perceptron.learning.verdict import judge
from perceptron.teaching.formulas import show_coded
from perceptron.teaching.notation import Notation
from perceptron.teaching.verdicts import describe, describe_divergence

DRAWN_ROWS = 1_500
DRAWN_SUMS = 200  # where every step sends each drawn row's sum


@dataclass(frozen=True)
class View:
    dataset: Dataset
    run: Run

    @remembered
    def order(self) -> list[int]:
        return list(self.dataset.order.tolist())

    @remembered
    def notation(self) -> Notation:
        threshold = self.dataset.experiment.notation == "threshold"
        uses_the_sum = self.run.settings.learning_rule.smooth or self.dataset.by_class
        return Notation(threshold, compares=threshold and not uses_the_sum)

    @remembered
    def class_names(self) -> list[str]:
        """One for each output, or else the names of an output's 0 and 1."""
        dataset = self.dataset
        names = dataset.output_names if dataset.by_class else dataset.data.classes
        codes = [show_coded(fires, self.run.settings) for fires in (0, 1)]
        return list(names) if len(names) > 1 else codes

    @remembered
    def quoted_names(self) -> list[str]:
        named = self.dataset.by_class or len(self.dataset.data.classes) > 1
        return [f"“{name}”" if named else name for name in self.class_names]

    def answers(self, j: int) -> list[str]:
        """What output j says with its 0 and its 1."""
        names = self.quoted_names
        return [f"not {names[j]}", names[j]] if self.dataset.by_class else names

    @property
    def few_inputs(self) -> bool:
        return bool(self.dataset.data.inputs.shape[1] <= 3)

    @remembered
    def picture_kind(self) -> Literal["plane", "solid", "sums", "fit"]:
        """Two inputs lie on a plane whatever their products. Of many, only the sums can be seen."""
        if not self.run.has_classes:
            return "fit"
        if self.dataset.data.inputs.shape[1] <= 2:
            return "plane"
        return "solid" if self.run.inputs.shape[1] == 3 and not self.dataset.by_class else "sums"

    def _sample(self, most: int) -> Array:
        total = self.dataset.features.shape[0]
        return np.arange(total) if total <= most else np.sort(shuffled(total, 0)[:most])

    @remembered
    def drawn(self) -> Array:
        """The rows in the page's picture."""
        return self._sample(DRAWN_ROWS if self.picture_kind in ("plane", "solid") else DRAWN_SUMS)

    @remembered
    def drawn_held(self) -> Array:
        return np.isin(self.drawn, self.dataset.held)

    @remembered
    def drawn_inputs(self) -> Array:
        return np.asarray(self.dataset.scaled(as_floats(self.dataset.features[self.drawn])))

    def wrong(self, sums: Array, fired: Array, targets: Array) -> Array:
        """One line a row, one column an output. Outputs that stand for classes share a column."""
        if not self.dataset.by_class:
            return np.asarray(fired != targets)
        if self.run.settings.joint:
            return np.asarray((fired != targets).any(axis=1, keepdims=True))
        said = classes_of(sums, self.run.settings.tie)
        return np.asarray((said != targets.argmax(axis=1)) | ties_of(sums))[:, None]

    def in_own_units(self, weights: Array) -> Array:
        """True weights for the inputs as they were given, however training scaled them."""
        if not self.dataset.scale:
            return weights
        with np.errstate(all="ignore"):
            own = self.dataset.scale.undo(weights)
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

    def inputs(self, row: int) -> list[str]:
        """A training row's inputs for reading, then the bias input."""
        return self.notation.shown([*self.run.inputs[row].tolist(), Fraction(1)])

    def curves(self) -> dict[str, Figure]:
        weights = weights_figure(self.run, self.dataset.input_names, self.notation)
        return {"errors": error_figure(self.run), "weights": weights}

    def figures(self) -> dict[str, Figure]:
        """The curves, and the first output's final boundary."""
        dataset, rows = self.dataset, self._sample(DRAWN_ROWS)
        points = as_floats(dataset.features[rows])
        space = Space(
            points if isinstance(points, np.ndarray) else points.toarray(),
            rows,
            dataset.data.targets[:, rows],
            np.isin(rows, dataset.held) if len(dataset.held) else np.zeros(len(rows), bool),
            dataset.input_names,
            self.class_names,
            dataset.features.shape[0],
            dataset.by_class,
        )
        if self.run.has_classes:
            boundary = boundary_figure(space, self.unscaled(self.run.kept[0]))
        else:
            weights = self.run.problem.floats(self.run.kept[0])
            with np.errstate(all="ignore"):
                sums = dataset.scaled(space.points) @ weights[:-1] + weights[-1]
            boundary = fit_figure(space, np.nan_to_num(sums))
        return {**self.curves(), "boundary": boundary}

    def verdicts(self, progress: Progress = unwatched) -> list[dict[str, Any]]:
        """One for each output. Outputs that compete share theirs."""
        dataset, run = self.dataset, self.run
        # Scaling rounds the inputs. A free bias can undo any scaling, so ask the rows as given.
        unscaled = dataset.scale and run.settings.learn_bias
        inputs = dataset.features[dataset.order] if unscaled else run.inputs
        described = []
        for verdict in judge(run, inputs, progress):
            told = describe(verdict, run, inputs, self.order, dataset.output_names, self.notation)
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
        for own, made in zip(counts, self.run.alpha, strict=True):
            np.add.at(own, self.dataset.order, made)
        return counts
