"""What the spam routes take, and the main keys of what they answer."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, Json, PlainValidator, ValidationInfo, WithJsonSchema

from perceptron.learning.numbers import to_float
from perceptron.learning.refusal import InputError
from perceptron.readers.report import Delimiter, Encoding, FolderLabel, Label, shorten
from perceptron.schema import (
    NUMBER_SCHEMA,
    Column,
    ExactNumber,
    Schema,
    Seed,
    limits_of,
    read_number,
)
from perceptron.spam.recipe import Plan, Recipe, recipe_named, word_list

ZONES = ("data", "spam", "ham", "test")


class Columns(Schema):
    """How to read one file. What is left out is guessed. Columns count from 0."""

    label_column: Column | None = None
    text_columns: Annotated[tuple[Column, ...], Field(min_length=1, fail_fast=True)] | None = None
    delimiter: Delimiter | None = None
    skip: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """The number of rows above the table."""
    header: bool | None = None
    encoding: Encoding | None = None


class TrainForm(Schema):
    recipe: str = "textbook"
    """`textbook` or `strong`."""
    switches: str | None = None
    """In place of a recipe: the switches that are on, with commas between."""
    words: str | None = None
    """Learn weights for these words only, with spaces between."""
    epochs: int = Plan.epochs
    held_out: ExactNumber = Fraction(str(Plan.held_out))
    """The share to hold out when there are no `test` files."""
    seed: Seed = Plan.seed
    threshold: ExactNumber = Fraction(0)
    """One to score among the `thresholds`. It changes neither the weights nor `test`."""
    corpus: str | None = None
    """In place of `data`: `inbox` (built in), or `sms` or `spamassassin` (downloaded)."""
    columns: Json[dict[str, Columns]] | None = None
    """JSON that gives, by the name of a file or dropped folder, how to read it."""
    folders: Json[dict[str, FolderLabel]] | None = None
    """JSON that says, by name, what a folder or Gmail label holds: `spam`, `ham` or `skip`."""

    def plan(self) -> Plan:
        recipe = recipe_named(self.recipe)
        if self.switches is not None:
            recipe = Recipe.of(word_list(self.switches))
        words = None if self.words is None else word_list(self.words)
        return Plan(
            recipe=recipe,
            words=words,
            epochs=self.epochs,
            held_out=float(self.held_out),
            seed=self.seed,
            threshold=to_float(self.threshold),
        )


class StepsForm(TrainForm):
    step: Annotated[int, Field(ge=0)] | None = None
    """The answer has the window that holds this step. With none, it has the last window."""


def _weights(given: Any, info: ValidationInfo) -> tuple[tuple[str, Fraction], ...]:
    pairs = [list(pair) for pair in given.items()] if isinstance(given, dict) else given
    if not isinstance(pairs, list) or not all(map(_is_pair, pairs)):
        raise InputError('Give each word a weight, like {"free": 4}.', "weights")
    limits = limits_of(info)
    limits.check("chosen_words", len(pairs), "weights")
    weights = []
    for word, weight in pairs:
        try:
            weights.append((word, read_number(weight)))
        except ValueError as error:
            raise InputError(f"The weight of “{shorten(word)}”: {error}", "weights") from None
    return tuple(weights)


def _is_pair(pair: object) -> bool:
    return isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], str)


Weights = Annotated[
    tuple[tuple[str, Fraction], ...],
    PlainValidator(_weights),
    WithJsonSchema({"type": ["object", "array"], "additionalProperties": NUMBER_SCHEMA}),
]


class WhichFilter(Schema):
    """A trained `model`, or `weights` and `bias`. With neither it is the “free money” example."""

    model: str | None = None
    """The id that training gave."""
    weights: Weights | None = None
    """Word → number, or a list of [word, number]."""
    bias: ExactNumber | None = None


class Lookup(WhichFilter):
    text: str


class WithThreshold(WhichFilter):
    threshold: ExactNumber | None = None
    """A sum above this is spam. It is 0, unless the filter was saved with another."""


class Email(Lookup, WithThreshold):
    original: str | None = None
    """An earlier form of the email. The answer then has the `edits` and `original_label`."""


class Correction(Email):
    label: Label
    """What the email really is."""


class NoFields(Schema):
    pass


class Trained(BaseModel):
    model: str
    read: dict[Label, int]
    test: dict[Literal["spam_caught", "spam_missed", "ham_passed", "ham_blocked"], int]


class Judged(BaseModel):
    label: Label
    sum: str
    terms: list[dict[Literal["word", "count", "value", "weight", "product"], str | int]]
