"""The one description of an experiment. Forms, links, the API, exports and Python all use it."""

from fractions import Fraction
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationInfo, WithJsonSchema, field_validator

from perceptron.lab.grids import is_row
from perceptron.learning.preparation import Scaling
from perceptron.learning.presets import PRESETS
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rules import RuleName
from perceptron.learning.settings import Arithmetic, Coding, Keep, Multiclass, Settings, Tie, Update
from perceptron.learning.training import random_start
from perceptron.readers.report import Delimiter
from perceptron.schema import NUMBER_SCHEMA, Column, ExactNumber, Items, Schema, Seed, limits_of

# Rows may run to millions of cells, so `lab.grids` reads them in bulk.
Grid = Annotated[
    list[Any], WithJsonSchema({"type": "array", "items": {"type": "array", "items": NUMBER_SCHEMA}})
]
Names = Items[Annotated[str, Field(max_length=80)]]

DEFAULTS = Settings()


class ShapeError(InputError):
    """Starting weights that do not fit the data. It says what would."""

    def __init__(self, message: str, field: str, outputs: int, inputs: int) -> None:
        super().__init__(message, field)
        self.outputs, self.inputs = outputs, inputs


class Options(Schema):
    """How to train, whatever the data."""

    preset: str | None = None
    """A book's or course's conventions. Other settings override it."""
    rule: RuleName = DEFAULTS.rule
    """`perceptron`: η(t − y)x. `mistake`: η·t·x on a mistake, with t = ±1. `lms`: η(t − a)x.
    `hebb`: η·t·x on every row. `logistic`: η(t − σ(a))x."""
    coding: Coding = DEFAULTS.coding
    """What t and y stand for in the rule."""
    tie: Tie = DEFAULTS.tie
    """What a sum of exactly 0 gives."""
    update: Update = DEFAULTS.update
    """Change the weights once an epoch, or after each row."""
    rate: ExactNumber = DEFAULTS.rate
    epochs: Annotated[int, Field(ge=1)] = DEFAULTS.epochs
    margin: ExactNumber = DEFAULTS.margin
    """In training, a row that is right by less than this counts as a mistake."""
    multiclass: Multiclass | None = None
    """`independent`: one perceptron an output. `joint`: the largest sum fires. Left open, the
    preset decides."""
    start: Literal["zeros", "random"] = "zeros"
    """Where `weights` or `bias` is not given: zeros, or drawn from −0.5 to 0.5 with the seed."""
    weights: Items[Items[ExactNumber]] | None = None
    """Starting weights, one row an output."""
    bias: Items[ExactNumber] | None = None
    """Starting bias, one entry an output."""
    learn_bias: bool = DEFAULTS.learn_bias
    arithmetic: Arithmetic | None = None
    """Left open, it is exact for hand-sized runs."""
    stop_when_learned: bool = DEFAULTS.stop_when_learned
    """Stop after the first epoch with no mistake."""
    keep: Keep = DEFAULTS.keep
    """Hand over the last weights, the best met (`pocket`) or their mean over the steps."""
    shuffle: bool = False
    """Shuffle the rows once, with the seed."""
    seed: Seed = 0
    scaling: Scaling = "none"
    """`range` maps each input to 0..1, `standard` to mean 0 and standard deviation 1."""

    @field_validator("preset", mode="before")
    @classmethod
    def _known_preset(cls, name: Any) -> Any:
        if name is not None and (not isinstance(name, str) or name not in PRESETS):
            raise InputError(f"The presets are {', '.join(PRESETS)}.", "preset")
        return name

    @field_validator("weights", "bias", mode="before")
    @classmethod
    def _allow_one_output_bare(cls, value: Any, info: ValidationInfo) -> Any:
        value = value.tolist() if isinstance(value, np.ndarray) else value
        if value is None:
            return None
        if info.field_name == "weights" and not isinstance(value, list | tuple):
            raise ValueError(
                "Give one list an output, like [[0.5, -1]], or set “start” to “random”."
            )
        nested = isinstance(value, list | tuple) and (
            info.field_name == "bias" or any(map(is_row, value))
        )
        return value if nested else [value]

    @field_validator("rate")
    @classmethod
    def _positive_rate(cls, rate: Fraction) -> Fraction:
        if rate <= 0:
            raise ValueError("The rate must be more than 0.")
        return rate

    @field_validator("margin")
    @classmethod
    def _no_negative_margin(cls, margin: Fraction) -> Fraction:
        if margin < 0:
            raise ValueError("The margin must be 0 or more.")
        return margin

    @field_validator("epochs")
    @classmethod
    def _few_enough_epochs(cls, epochs: int, info: ValidationInfo) -> int:
        limits_of(info).check("epochs", epochs, "epochs")
        return epochs

    def names(self, key: str) -> bool:
        """Whether the request gave this setting itself."""
        return key in self.model_fields_set and getattr(self, key) is not None

    def with_defaults(self, defaults: dict[str, Any]) -> Self:
        """These options, with the given values for those that the request left out."""
        left_out = {key: value for key, value in defaults.items() if not self.names(key)}
        return self.model_copy(update=left_out)

    def settings(self) -> Settings:
        chosen = {name: getattr(self, name) for name in vars(DEFAULTS)}
        return Settings(**{name: value for name, value in chosen.items() if value is not None})

    def starting_weights(self, outputs: int, inputs: int, products: int = 0) -> Array:
        """One row an output, the bias last. Products' weights may be left out."""
        if self.start == "zeros" and self.weights is None and self.bias is None:
            return np.zeros((outputs, inputs + 1))  # for many inputs, far quicker than fractions
        start = np.full((outputs, inputs + 1), Fraction(0))
        if self.start == "random":
            drawn = slice(None) if self.learn_bias else slice(-1)
            start[:, drawn] = random_start(outputs, inputs, self.seed)[:, drawn]
        if self.weights is not None:
            widths = {len(row) for row in self.weights}
            if (
                len(self.weights) != outputs
                or len(widths) > 1
                or not inputs - products <= min(widths) <= inputs
            ):
                wanted = f"one row an output and one weight an input: {outputs} × {inputs}"
                raise ShapeError(f"Give {wanted} in all.", "weights", outputs, inputs)
            start[:, : min(widths)] = self.weights
        if self.bias is not None:
            if len(self.bias) != outputs:
                raise ShapeError(
                    f"Give one bias an output: {outputs} in all.", "bias", outputs, inputs
                )
            start[:, -1] = self.bias
        return start


class Blobs(Schema):
    """Two seeded clouds of points."""

    points: Annotated[int, Field(ge=2, le=2000)] = 60
    margin: Annotated[float, Field(ge=-2, le=2, allow_inf_nan=False)] = 0.5
    """The gap on each side of the line between the clouds. Below 0 they overlap."""


class Format(Schema):
    """How a table is written. What is left out is guessed."""

    delimiter: Delimiter | None = None
    """A space stands for any run of spaces and tabs."""
    skip: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """The number of rows above the table."""
    header: bool | None = None
    decimal: Literal[".", ","] | None = None


class Experiment(Options):
    """Data and settings. The data is `inputs` and `targets`, or `logic`, `table` or `sample`."""

    inputs: Grid | None = None
    targets: Grid | None = None
    """One row a row of inputs, one entry an output: 1 or 0 under either coding."""
    values: Grid | None = None
    """In place of `targets`, for LMS: any real numbers, one entry an output."""
    input_names: Names | None = None
    output_names: Names | None = None
    logic: str | None = None
    """Boolean expressions, one line an output, such as `A and not B`."""
    table: str | None = None
    """Rows of inputs and labels, as the text of a CSV, TSV, ARFF or LIBSVM file."""
    table_format: Format = Format()
    sample: Literal["iris", "wine", "breast-cancer", "blobs"] | None = None
    blobs: Blobs = Blobs()
    input_columns: Items[Column] | None = None
    """Of `table` or `sample`, counted from 0."""
    word_columns: Items[Column] | None = None
    """The input columns in which each value becomes a 0/1 input. Left open, those of words."""
    label_column: Column | None = None
    label_kind: Literal["classes", "values"] | None = None
    """Whether the label names a class, or is a number for LMS to predict."""
    classes: Items[str] = Field(default=[])
    """The order of a table's classes. Of two, the second fires. Any others follow these.
    Beside `targets`, two names for 0 and 1."""
    products: Annotated[
        Items[Annotated[Items[Column], Field(min_length=2, max_length=10)]], Field(max_length=64)
    ] = Field(default=[])
    """Extra inputs: `[[0, 1]]` adds x₁·x₂."""
    first_rows: Annotated[Items[Column], Field(max_length=1000)] = Field(default=[])
    """Online, each epoch begins with these rows, counted from 0. One may come more than once."""
    notation: Literal["bias", "threshold"] = "bias"
    """Whether formulas, charts and traces write the bias b, or the threshold θ = −b."""
    held_out: Annotated[float, Field(ge=0, le=0.9, allow_inf_nan=False)] = 0
    """The share of each class that is kept from training, chosen with the seed. Left out, it is
    0.2 for a `table` of ten rows or more under the preset `practical`."""
