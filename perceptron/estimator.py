"""The perceptron for Python programs, as a scikit-learn classifier."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptron.charts.notebook import Figures
from perceptron.lab.arrays import NO_LIMITS, classes_among, naming_bad_cells, read_labels, read_rows
from perceptron.lab.dataset import Data, named, prepare
from perceptron.lab.experiment import Experiment
from perceptron.lab.grids import read_targets, read_values
from perceptron.lab.running import train_dataset
from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.epochs import epochs_of
from perceptron.learning.numbers import Number
from perceptron.learning.prediction import classes_of, fired_of, scaled_sums, targets_of
from perceptron.learning.preparation import Scale, Scaling
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rules import RuleName
from perceptron.learning.settings import Arithmetic, Coding, Keep, Multiclass, Tie, Update
from perceptron.learning.trace import steps
from perceptron.schema import validate

ROWS_FOR_A_SCALE = 3


@dataclass(frozen=True)
class _Learned:
    """What a model keeps when it is pickled. None of it is a row of the training data."""

    experiment: Experiment  # with nothing left open
    scale: Scale | None
    kept: Array  # for the scaled inputs, one row an output, the bias last
    last: Array  # where `partial_fit` goes on from
    step_count: int
    errors: list[float]
    mistakes: list[int]
    classes: Array | None  # None unless the targets were one label a row
    real_values: bool


class Perceptron(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A single layer of threshold units, trained as on the blackboard.

    The keywords are the settings in docs/conventions.md. One that is None takes its value from
    the preset, which is `practical` for measurements. Bad input raises ValueError.

    >>> model = Perceptron().fit([[1, 1], [1, 0], [0, 1], [0, 0]], [1, 0, 0, 0])
    >>> model.weights, model.bias
    ([[Fraction(1, 100), Fraction(1, 100)]], [Fraction(-1, 100)])
    >>> model.predict([[1, 1], [0, 1]]).tolist()
    [1, 0]
    """

    def __init__(
        self,
        *,
        preset: str | None = None,
        rule: RuleName | None = None,
        coding: Coding | None = None,
        tie: Tie | None = None,
        update: Update | None = None,
        rate: Number | str | None = None,
        epochs: int | None = None,
        margin: Number | str | None = None,
        multiclass: Multiclass | None = None,
        start: str | None = None,
        weights: Any = None,
        bias: Any = None,
        learn_bias: bool | None = None,
        arithmetic: Arithmetic | None = None,
        stop_when_learned: bool | None = None,
        keep: Keep | None = None,
        shuffle: bool | None = None,
        seed: int | None = None,
        scaling: Scaling | None = None,
    ) -> None:
        self.preset, self.rule, self.coding, self.tie = preset, rule, coding, tie
        self.update, self.rate, self.epochs, self.margin = update, rate, epochs, margin
        self.multiclass, self.start, self.weights, self.bias = multiclass, start, weights, bias
        self.learn_bias, self.arithmetic, self.keep = learn_bias, arithmetic, keep
        self.stop_when_learned, self.shuffle = stop_when_learned, shuffle
        self.seed, self.scaling = seed, scaling

    # Training

    def fit(self, X: Any, y: Any = None, *, values: Any = None) -> Self:
        """Train from the start on the rows of inputs `X`.

        `y` is one label a row, or rows of 1 and 0 with one entry an output. Of two labels the later
        in sorted order fires. In place of `y`, `values` are real numbers for LMS to learn.
        """
        return self._train(X, y, values, None, self._experiment(), None)

    def partial_fit(
        self, X: Any, y: Any = None, classes: Any = None, *, values: Any = None
    ) -> Self:
        """One more epoch, on these rows. The first call fixes the `classes` and any scaling."""
        experiment = self._experiment().model_copy(update={"epochs": 1})
        before: _Learned | None = getattr(self, "_learned", None)
        if before:
            if classes is not None and not np.array_equal(np.unique(classes), before.classes):  # type: ignore[arg-type]
                raise InputError("The classes must be those of the first call.", "classes")
            decided = before.experiment.model_dump(include={"preset", "multiclass", "scaling"})
            if before.last.dtype != object:
                decided["arithmetic"] = "float64"
            experiment, classes = experiment.model_copy(update=decided), before.classes
        self._train(X, y, values, classes, experiment, before)
        if not before and self._learned.scale and len(self._run.order) < ROWS_FOR_A_SCALE:
            del self._learned
            raise InputError(
                f"The first call fixes the scaling, so give it at least {ROWS_FOR_A_SCALE} rows. "
                "Or scale the inputs yourself, and set scaling='none'.",
                "inputs",
            )
        return self

    def _experiment(self) -> Experiment:
        given = {key: value for key, value in self.get_params().items() if value is not None}
        return validate(Experiment, given, NO_LIMITS)

    def _train(
        self, X: Any, y: Any, values: Any, classes: Any, asked: Experiment, before: _Learned | None
    ) -> Self:
        if not before:
            self.__dict__.pop("_learned", None)  # a fit that is refused leaves no half-old model
        inputs = self._read(X, first=before is None)
        targets, classes = _targets(y, values, classes, inputs.shape[0], asked)
        if before and (len(targets), values is not None) != (len(before.last), before.real_values):
            raise InputError("The targets must have the form of the first call’s.", "targets")
        labels = [] if classes is None else list(map(str, classes))
        input_names = named(list(getattr(self, "feature_names_in_", ())), "x", inputs.shape[1])
        output_names = labels if 1 < len(targets) == len(labels) else named([], "y", len(targets))
        data = Data(inputs, targets, input_names, output_names, labels)
        with naming_bad_cells(inputs):
            dataset = prepare(asked, data, before.scale if before else None)
            view = train_dataset(dataset, NO_LIMITS, start=before.last if before else None)

        run, kept, steps_before = view.run, view.run.weights, before.step_count if before else 0
        if before and run.settings.keep == "averaged":
            earlier = before.kept if run.problem.exact else as_floats(before.kept)
            kept = (earlier * steps_before + kept * run.step_count) / (
                steps_before + run.step_count
            )
        self._learned = _Learned(
            experiment=dataset.experiment.model_copy(
                update={"arithmetic": run.settings.arithmetic}
            ),
            scale=dataset.scale,
            kept=kept,
            last=run.problem.true_weights(run.epochs[-1].after),
            step_count=steps_before + run.step_count,
            errors=(before.errors if before else []) + run.errors,
            mistakes=(before.mistakes if before else []) + run.mistakes,
            classes=classes,
            real_values=values is not None,
        )
        self._view: View | None = view
        self.classes_ = np.arange(max(2, len(targets))) if classes is None else classes
        self.preset_ = dataset.experiment.preset
        return self

    def _read(self, X: Any, *, first: bool = False) -> Any:
        names, columns = getattr(self, "feature_names_in_", []), getattr(X, "columns", None)
        if not first and columns is not None and len(names) and set(columns) == set(names):
            X = X[list(names)]  # a data frame's columns go by name
        inputs = read_rows(X)
        # Plain rows are taken in the order of the training columns, with no warning about it.
        if first or (columns is not None and len(names)):
            validate_data(
                self, inputs if columns is None else X, reset=first, skip_check_array=True
            )
        if inputs.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {inputs.shape[1]} features, but Perceptron is expecting "
                f"{self.n_features_in_} features as input.",
                "inputs",
            )
        return inputs

    # Using the weights

    def sums(self, inputs: Any) -> Array:
        """w·x + b: one line a row of inputs, one column an output. Exact after an exact run."""
        learned, rows = self._fitted, self._read(inputs)
        with naming_bad_cells(rows):
            return scaled_sums(rows, learned.scale, learned.kept)

    def decision_function(self, X: Any) -> Array:
        """The sums as floats. For two classes there is one a row, above 0 for the later class."""
        sums = as_floats(self.sums(X))
        if self.classes is not None and len(self.classes) == sums.shape[1] == 2:
            return np.asarray(sums[:, 1] - sums[:, 0])
        return sums[:, 0] if sums.shape[1] == 1 else sums

    def predict(self, X: Any) -> Array:
        """In the form that the targets had. Of classes that tie for the largest sum, the first."""
        sums, learned = self.sums(X), self._fitted
        if learned.real_values:
            return self.decision_function(X)
        if learned.classes is None:
            return fired_of(sums, learned.experiment.settings())
        return np.asarray(learned.classes[classes_of(sums, learned.experiment.tie)])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that come out wholly right. For real values, R²."""
        found = self.predict(X)
        if self._fitted.real_values:
            return float(r2_score(y, found, sample_weight=sample_weight))
        wanted = read_targets(y, len(found), NO_LIMITS).T if self.classes is None else np.ravel(y)
        if len(wanted) != len(found):
            raise InputError(f"Give {len(found):,} labels, not {len(wanted):,}.", "targets")
        right = wanted == found
        return float(np.average(right.reshape(len(found), -1).all(axis=1), weights=sample_weight))

    # What was learned. Three of these names are keywords too, and give those until `fit`.

    @property
    def _fitted(self) -> _Learned:
        check_is_fitted(self, "_learned", msg="Call fit first.")
        return self._learned

    @property
    def _own_weights(self) -> Array:
        """For the inputs in their own units, however training scaled them."""
        scale, kept = self._fitted.scale, self._fitted.kept
        return scale.undo(kept) if scale else kept

    @property
    def coef_(self) -> Array:
        return as_floats(self._own_weights[:, :-1])

    @property
    def intercept_(self) -> Array:
        return as_floats(self._own_weights[:, -1])

    @property
    def weights(self) -> Any:
        """One row an output: fractions after an exact run, else floats."""
        fitted = hasattr(self, "_learned")
        return self._own_weights[:, :-1].tolist() if fitted else self.__dict__["weights"]

    @weights.setter
    def weights(self, starting_weights: Any) -> None:
        self.__dict__["weights"] = starting_weights

    @property
    def bias(self) -> Any:
        fitted = hasattr(self, "_learned")
        return self._own_weights[:, -1].tolist() if fitted else self.__dict__["bias"]

    @bias.setter
    def bias(self, starting_bias: Any) -> None:
        self.__dict__["bias"] = starting_bias

    @property
    def arithmetic(self) -> Any:
        fitted = hasattr(self, "_learned")
        return self._learned.experiment.arithmetic if fitted else self.__dict__["arithmetic"]

    @arithmetic.setter
    def arithmetic(self, wanted: Arithmetic | None) -> None:
        self.__dict__["arithmetic"] = wanted

    @property
    def errors(self) -> list[float]:
        return self._fitted.errors

    @property
    def mistakes(self) -> list[int]:
        return self._fitted.mistakes

    @property
    def classes(self) -> Array | None:
        return self._fitted.classes

    # Looking back on the last `fit` or `partial_fit`. These need its rows, which are not copied.

    @property
    def _run(self) -> View:
        self._fitted  # noqa: B018 - it refuses a model that has not been trained
        if self._view is None:
            raise NotKeptError("A pickled or copied model holds no training rows. Call fit again.")
        run = self._view.run
        if not np.array_equal(next(epochs_of(run.problem)).after, run.epochs[0].after):
            raise NotKeptError("The training rows have been changed since. Call fit again.")
        return self._view

    @property
    def verdicts(self) -> list[dict[str, Any]]:
        """For each output, its `kind`, a `sentence`, and the `rows` behind an impossible one."""
        return self._run.known_verdicts

    @property
    def alpha(self) -> list[list[int]]:
        """For each output, how many mistakes it made on each row."""
        return list(self._run.alpha().tolist())

    def steps(self) -> Iterator[dict[str, Any]]:
        """Each step's number, epoch and row (None in batch), and the weights and bias after it."""
        view = self._run
        for step in steps(view.run, most_rows=0):
            after = view.in_own_units(view.run.problem.true_weights(step.after))
            yield {
                "step": step.number,
                "epoch": step.epoch,
                "row": None if step.row is None else view.order[step.row],
                "weights": after[:, :-1].tolist(),
                "bias": after[:, -1].tolist(),
            }

    def plot(self) -> Figures:
        """The Plotly figures `errors`, `weights` and `boundary`. A notebook shows all three."""
        return Figures.of(self._run.figures())

    # What scikit-learn asks of an estimator

    def get_params(self, deep: bool = True) -> dict[str, Any]:  # noqa: ARG002
        return {name: self.__dict__[name] for name in self._get_param_names()}

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = super().__getstate__()
        return {**state, "_view": None} if "_view" in state else state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.multi_output = True
        tags.classifier_tags.multi_label = self.multiclass != "joint"
        return tags


class NotKeptError(ValueError, AttributeError):
    """Also an AttributeError, so that tools which list a model's attributes pass over it."""


def _targets(
    y: Any, values: Any, classes: Any, count: int, asked: Experiment
) -> tuple[Array, Array | None]:
    """One row an output, and the classes if there was one label a row."""
    if values is not None:
        if y is not None:
            raise InputError("Give y or values, not both.", "values")
        return read_values(values, count, NO_LIMITS), None
    labels = read_labels(y, count)
    if labels.ndim == 2:
        return labels, None
    classes = classes_among(labels if classes is None else np.asarray(classes))
    targets = targets_of(labels, classes, joint=asked.multiclass == "joint")
    known = targets.any(axis=0) | (labels == classes[0])
    for stranger in labels[~known][:1].tolist():
        raise InputError(f"The label {stranger!r} is not among the classes.", "targets")
    return targets, classes
