"""An experiment's data, from whichever source, made ready to train on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron.lab import samples
from perceptron.lab.defaults import complete, steady_rate
from perceptron.lab.experiment import Experiment
from perceptron.lab.grids import read_inputs, read_targets, read_values
from perceptron.learning.arithmetic import HAND_SIZED_CELLS, are_classes, as_floats, as_fractions
from perceptron.learning.prediction import targets_of
from perceptron.learning.preparation import (
    Scale,
    fit_scale,
    held_out_rows,
    shuffled,
    spare_rows,
    with_products,
)
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import Limits
from perceptron.teaching.formulas import numbered

if TYPE_CHECKING:
    from perceptron.readers.number_table import NumberTable


@dataclass(frozen=True)
class Data:
    """Every row, as given and in the order given."""

    inputs: Any  # fractions or floats; from Python, perhaps a sparse matrix
    targets: Array  # one row an output: 1 or 0 in int8, or else real values
    input_names: list[str]
    output_names: list[str]
    classes: Sequence[str] = ()  # where the rows came with labels
    table: "NumberTable | None" = None
    sample_text: str | None = None


@dataclass(frozen=True)
class Dataset:
    experiment: Experiment  # with nothing left to a preset
    data: Data
    features: Any  # the data's inputs and their products
    input_names: list[str]
    scale: Scale | None
    scaling_was_asked_for: bool  # by the request itself, and not by its preset
    order: Array  # the data's row for each training row; only `first_rows` can repeat one
    held: Array  # the data's rows that training never sees
    inputs: Any  # the training rows: in order, with products, scaled
    targets: Array

    @property
    def output_names(self) -> list[str]:
        return self.data.output_names

    @property
    def by_class(self) -> bool:
        """Whether each output stands for a class, so that the largest sum wins."""
        return len(self.data.classes) > 2 or self.experiment.multiclass == "joint"

    def scaled(self, features: Any) -> Any:
        return self.scale.apply(features) if self.scale else features


def load_dataset(experiment: Experiment, limits: Limits) -> Dataset:
    data = _read_data(experiment, limits)
    count, width = data.inputs.shape
    if any(column >= width for group in experiment.products for column in group):
        raise InputError(f"Products may use inputs 0 to {width - 1} only.", "products")
    limits.check("cells", count * (width + len(experiment.products)), "products")
    return prepare(experiment, data)


def prepare(experiment: Experiment, data: Data, scale: Scale | None = None) -> Dataset:
    """Fill in the settings, then add products, hold out, shuffle and scale, in that order."""
    asked = experiment.names("scaling")
    count, width = data.inputs.shape
    from_words = bool(data.table and width > len(data.table.input_columns))
    experiment = complete(experiment, data.inputs, data.targets, from_words=from_words)
    features = _features(data.inputs, experiment.products)
    names = data.input_names
    names = names + ["·".join(names[column] for column in group) for group in experiment.products]

    held = _held_out(data.targets, experiment)
    order, inputs, targets = np.arange(count), features, data.targets
    if experiment.shuffle or held.any():  # else a large table need not be copied
        order = shuffled(count, experiment.seed) if experiment.shuffle else order
        order = order[~held[order]]
        inputs, targets = features[order], targets[:, order]
    if experiment.scaling != "none":
        scale = scale or fit_scale(inputs, experiment.scaling)
        inputs = (scale.apply if experiment.arithmetic == "exact" else scale.apply_in_floats)(
            inputs
        )
    if not experiment.names("rate"):
        rate = steady_rate(inputs, online=experiment.update == "online")
        experiment = experiment.model_copy(update={"rate": rate})
    if experiment.first_rows and experiment.update == "online":
        places = _places_with_first_rows(experiment.first_rows, order, count)
        order, inputs, targets = order[places], inputs[places], targets[:, places]
    held = np.flatnonzero(held)
    return Dataset(experiment, data, features, names, scale, asked, order, held, inputs, targets)


def _places_with_first_rows(first_rows: list[int], order: Array, count: int) -> Array:
    """Places in `order`: those of the first rows, then the others. A held-out row has none."""
    if max(first_rows) >= count:
        raise InputError(f"The rows are numbered from 0 to {count - 1:,}.", "first_rows")
    place_of = np.full(count, -1)
    place_of[order] = np.arange(len(order))
    first = place_of[first_rows]
    return np.append(first[first >= 0], np.flatnonzero(~np.isin(order, first_rows)))


def _held_out(targets: Array, experiment: Experiment) -> Array:
    share, count = experiment.held_out, targets.shape[1]
    if not share:
        return np.zeros(count, bool)
    classes = np.zeros(count, int)
    if are_classes(targets):
        classes = np.unique(np.packbits(targets, axis=0), axis=1, return_inverse=True)[1].ravel()
    held = held_out_rows(classes, share, experiment.seed)
    return held if held.any() else spare_rows(classes, share, experiment.seed)


def _features(inputs: Array, products: list[list[int]]) -> Array:
    if not products:
        return inputs
    with np.errstate(all="ignore"):
        sizes = np.abs(with_products(as_floats(inputs), products)[:, inputs.shape[1] :])
    if not ((sizes < 1e100) & ((sizes > 1e-100) | (sizes == 0))).all():
        raise InputError("These products are too large or too small to train on.", "products")
    small = len(inputs) * len(products) <= HAND_SIZED_CELLS
    return with_products(inputs if small else as_floats(inputs), products)


def _read_data(experiment: Experiment, limits: Limits) -> Data:
    given = [
        key
        for key in ("inputs", "logic", "table", "sample")
        if getattr(experiment, key) is not None
    ]
    if len(given) > 1:
        raise InputError(f"Give “{given[0]}” or “{given[1]}”, not both.", given[1])
    wanted = [key for key in ("targets", "values") if getattr(experiment, key) is not None]
    if len(wanted) > 1:
        raise InputError("Give “targets” or “values”, not both.", "values")
    if wanted and given and given != ["inputs"]:
        raise InputError(f"“{given[0]}” has its own targets. Leave “{wanted[0]}” out.", wanted[0])
    if experiment.logic is not None:
        from perceptron.readers.logic import read_logic

        truth = read_logic(experiment.logic, limits)
        outputs = named(truth.output_names, "y", len(truth.targets))
        return Data(as_fractions(truth.inputs), truth.targets, truth.input_names, outputs)
    if experiment.table is not None:
        return _from_table(experiment.table, experiment, limits)
    if experiment.sample:
        return _from_table(samples.text_of(experiment), experiment, limits)
    if experiment.inputs is None:
        raise InputError("“inputs” is missing: give rows such as [[1, 1], [1, 0]].", "inputs")
    if not wanted:
        raise InputError("“targets” is missing: give rows such as [[1], [0]].", "targets")
    inputs = read_inputs(experiment.inputs, limits)
    read = read_targets if experiment.values is None else read_values
    targets = read(getattr(experiment, wanted[0]), len(inputs), limits)
    input_names = named(experiment.input_names, "x", inputs.shape[1])
    output_names = named(experiment.output_names, "y", len(targets))
    two_names = len(experiment.classes) == 2 and len(targets) == 1 and are_classes(targets)
    return Data(inputs, targets, input_names, output_names, experiment.classes if two_names else ())


def _from_table(text: str, experiment: Experiment, limits: Limits) -> Data:
    from perceptron.readers.number_table import TableFormat, read_number_table

    table = read_number_table(
        text,
        experiment.input_columns,
        experiment.label_column,
        limits,
        table_format=TableFormat(**dict(experiment.table_format)),
        word_columns=experiment.word_columns,
        label_kind=experiment.label_kind,
        classes=experiment.classes,
    )
    classes, labels = table.classes, table.labels
    if len(classes) == 1 and classes[0].casefold() in ("1", "+1", "yes", "true", "spam"):
        labels = labels + 1
    if table.values is None:
        joint = experiment.multiclass == "joint" and len(classes) > 1
        targets = targets_of(labels, np.arange(max(2, len(classes))), joint=joint)
    else:
        targets = np.asarray([table.values])
    return Data(
        np.asarray(table.inputs),
        targets,
        named(table.input_names, "x", len(table.input_names)),
        list(classes) if len(classes) == len(targets) > 1 else named(None, "y", len(targets)),
        classes,
        table,
        text if experiment.sample else None,
    )


def named(names: Sequence[str] | None, letter: str, count: int) -> list[str]:
    """The names given, with x₁, x₂… or y₁, y₂… for those that are not."""
    padded = [*(names or [])[:count], *[""] * count][:count]
    return [
        name or (letter if count == 1 else numbered(letter, number))
        for number, name in enumerate(padded, 1)
    ]
