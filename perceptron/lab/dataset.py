"""An experiment's data, from whichever source, made ready to train on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from perceptron.lab import samples
from perceptron.lab.experiment import Experiment
from perceptron.lab.grids import read_inputs, read_targets
from perceptron.learning.arithmetic import HAND_SIZED_CELLS, as_floats, as_fractions
from perceptron.learning.prediction import targets_of
from perceptron.learning.preparation import Scale, fit_scale, held_out_rows, shuffled, with_products
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import Limits
from perceptron.teaching.formulas import numbered

if TYPE_CHECKING:
    from perceptron.readers.number_table import NumberTable


@dataclass(frozen=True)
class Source:
    """Every row, as given and in the order given."""

    inputs: Array
    targets: Array  # one row an output
    input_names: list[str]
    output_names: list[str]
    table: "NumberTable | None" = None
    sample_text: str | None = None


@dataclass(frozen=True)
class Dataset:
    source: Source
    features: Array  # the source's inputs and their products
    input_names: list[str]
    scale: Scale | None
    order: Array  # the source's row for each training row
    held: Array  # the source's rows that training never sees
    inputs: Array  # the training rows: in order, with products, scaled
    targets: Array

    @property
    def output_names(self) -> list[str]:
        return self.source.output_names

    def scaled(self, features: Array) -> Array:
        return self.scale.apply(features) if self.scale else features


def load_dataset(experiment: Experiment, limits: Limits) -> Dataset:
    source = _read_source(experiment, limits)
    count, width = source.inputs.shape
    if any(column >= width for group in experiment.products for column in group):
        raise InputError(f"Products may use inputs 0 to {width - 1} only.", "products")
    limits.check("cells", count * (width + len(experiment.products)), "products")
    features = _features(source.inputs, experiment.products)
    names = source.input_names
    names = names + ["·".join(names[column] for column in group) for group in experiment.products]

    held = np.zeros(count, bool)
    if experiment.held_out:
        classes = np.unique(source.targets, axis=1, return_inverse=True)[1]
        held = held_out_rows(classes, experiment.held_out, experiment.seed)
    order = shuffled(count, experiment.seed) if experiment.shuffle else np.arange(count)
    order = order[~held[order]]
    inputs, scale = features[order], None
    if experiment.scaling != "none":
        scale = fit_scale(inputs, experiment.scaling)
        inputs = scale.apply(inputs)
    targets = source.targets[:, order]
    return Dataset(source, features, names, scale, order, np.flatnonzero(held), inputs, targets)


def _features(inputs: Array, products: list[list[int]]) -> Array:
    if not products:
        return inputs
    with np.errstate(all="ignore"):
        sizes = np.abs(with_products(as_floats(inputs), products)[:, inputs.shape[1] :])
    if not ((sizes < 1e100) & ((sizes > 1e-100) | (sizes == 0))).all():
        raise InputError("These products are too large or too small to train on.", "products")
    small = len(inputs) * len(products) <= HAND_SIZED_CELLS
    return with_products(inputs if small else as_floats(inputs), products)


def _read_source(experiment: Experiment, limits: Limits) -> Source:
    given = [
        key
        for key in ("inputs", "logic", "table", "sample")
        if getattr(experiment, key) is not None
    ]
    if len(given) > 1:
        raise InputError(f"Give “{given[0]}” or “{given[1]}”, not both.", given[1])
    if experiment.targets is not None and given and given != ["inputs"]:
        raise InputError(f"“{given[0]}” has its own targets. Leave “targets” out.", "targets")
    if experiment.logic is not None:
        from perceptron.readers.logic import read_logic

        truth = read_logic(experiment.logic, limits)
        outputs = _named(truth.output_names, "y", len(truth.targets))
        return Source(as_fractions(truth.inputs), truth.targets, truth.input_names, outputs)
    if experiment.table is not None:
        return _from_table(experiment.table, experiment, limits)
    if experiment.sample:
        iris = experiment.sample == "iris"
        text = samples.iris() if iris else samples.blobs(experiment.blobs, experiment.seed)
        return _from_table(text, experiment, limits)
    if experiment.inputs is None:
        raise InputError("“inputs” is missing: give rows such as [[1, 1], [1, 0]].", "inputs")
    if experiment.targets is None:
        raise InputError("“targets” is missing: give rows such as [[1], [0]].", "targets")
    inputs = read_inputs(experiment.inputs, limits)
    targets = read_targets(experiment.targets, len(inputs), limits)
    input_names = _named(experiment.input_names, "x", inputs.shape[1])
    return Source(inputs, targets, input_names, _named(experiment.output_names, "y", len(targets)))


def _from_table(text: str, experiment: Experiment, limits: Limits) -> Source:
    from perceptron.readers.number_table import read_number_table

    table = read_number_table(text, experiment.input_columns, experiment.label_column, limits)
    names = [table.columns[column] for column in table.input_columns] if table.has_header else []
    classes = len(table.classes)
    labels = table.labels
    if classes == 1 and table.classes[0].casefold() in ("1", "+1", "yes", "true", "spam"):
        labels = labels + 1
    return Source(
        np.asarray(table.inputs),
        targets_of(labels, classes),
        _named(names, "x", len(table.input_columns)),
        list(table.classes) if classes > 2 else ["y"],
        table,
        text if experiment.sample else None,
    )


def _named(names: Sequence[str] | None, letter: str, count: int) -> list[str]:
    """The names given, with x₁, x₂… or y₁, y₂… for those that are not."""
    padded = [*(names or [])[:count], *[""] * count][:count]
    return [
        name or (letter if count == 1 else numbered(letter, number))
        for number, name in enumerate(padded, 1)
    ]
