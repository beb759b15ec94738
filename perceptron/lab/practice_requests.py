"""What the practice routes take, and the way from it to tables, plans and answers."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from perceptron.lab.dataset import Dataset, load_dataset
from perceptron.lab.experiment import Experiment, Format
from perceptron.learning.arithmetic import as_fractions, pick_arithmetic
from perceptron.learning.presets import PRESETS
from perceptron.learning.refusal import InputError
from perceptron.learning.settings import Coding, Tie
from perceptron.limits import Limits, check_limit
from perceptron.schema import NUMBER_SCHEMA, Items, Schema, Seed, read_number
from perceptron.teaching.formulas import counted
from perceptron.teaching.practice.sets import (
    MAKERS,
    ON_PAPER,
    Kind,
    PracticePlan,
    Version,
    plain_name,
)
from perceptron.teaching.practice.table import Line, Table
from perceptron.teaching.practice.training_exercise import by_hand

# Read by `read_box`, so that a refusal can say which box it means.
Typed = Annotated[Any, WithJsonSchema(NUMBER_SCHEMA)]
Rate = Literal["1", "2", "0.5", "0.2", "0.1", "0.01"]
MaybeTyped = Annotated[Any, WithJsonSchema({**NUMBER_SCHEMA, "type": ["number", "string", "null"]})]
LONGEST_NAME = 80
MOST_INPUTS = 20


class BoxError(InputError):
    """What was typed in one box of an answer cannot be used."""

    def __init__(self, message: str, box: str) -> None:
        super().__init__(message, "answers")
        self.box = box


def read_box(value: object, box: str, where: str = "") -> Fraction:
    try:
        return read_number("" if value is None else value)
    except ValueError as error:
        raise BoxError(f"{where}{error}", box[:LONGEST_NAME]) from None


def read_name(name: str, field: str) -> str:
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        problem = f"A name has at most {LONGEST_NAME} characters; one has {len(name):,}."
        raise InputError(problem, field)
    return name


def _dataset(experiment: Experiment, limits: Limits) -> Dataset:
    """A table on paper is worked row by row, one output at a time, and never as `practical`."""
    if experiment.multiclass == "joint":
        raise InputError("A table has one output, so choose independent outputs.", "multiclass")
    if experiment.values is not None:
        raise InputError("A table has an output column, so give “targets”.", "values")
    on_paper = experiment.model_copy(update={"update": "online", "multiclass": "independent"})
    dataset = load_dataset(on_paper, replace(limits, rows=min(limits.rows, limits.marked_steps)))
    check_limit(MOST_INPUTS, "inputs in a table to mark", dataset.inputs.shape[1], "inputs")
    if dataset.data.table and not dataset.data.classes:
        raise InputError("Practice needs a label of classes, not of measurements.", "table")
    return dataset


def _as_first_planned(experiment: Experiment) -> Experiment:
    """What a plan's table leaves open is read as it was when plans were first stored."""
    first: dict[str, Any] = {"label_kind": "classes", "word_columns": []}
    if not re.search(r"\d,\d", experiment.table or ""):
        first["table_format"] = Format(decimal=".")
    return experiment.model_copy(update={k: v for k, v in first.items() if not experiment.names(k)})


def _table(dataset: Dataset, output: int) -> Table:
    experiment = dataset.experiment
    start = experiment.starting_weights(
        len(dataset.targets), dataset.inputs.shape[1], len(experiment.products)
    )
    return Table(
        tuple(map(tuple, as_fractions(dataset.scaled(dataset.features[dataset.order])))),
        tuple(dataset.targets[output].tolist()),
        tuple(as_fractions(start[output])),
        experiment.settings(),
    )


class StepAnswer(Schema):
    """A student's values after one step."""

    weights: Items[Typed]
    """An empty string, here or as the bias, is a box left blank. The rest is still marked."""
    bias: MaybeTyped = None
    """May be left out where the bias is fixed."""
    sum: MaybeTyped = None
    """If given, it is marked too, and makes the diagnosis surer. So does `output`."""
    output: MaybeTyped = None

    def line(self, table: Table, step: int) -> Line:
        def read(value: object, column: str) -> Fraction | None:
            return None if value == "" else read_box(value, f"{column}_{step}", f"Step {step}: ")

        weights, width = _bare(self.weights, list), len(table.start) - 1
        if len(weights) != width:
            sizes = f"has {counted(len(weights), 'weight')} where there should be {width}"
            raise BoxError(f"Step {step} {sizes}.", f"w1_{step}")
        fixed = self.bias is None and not table.settings.learn_bias
        return Line(
            [
                *(read(weight, f"w{place}") for place, weight in enumerate(weights, 1)),
                table.start[-1] if fixed else read(_bare(self.bias, object), "b"),
            ],
            None if self.sum is None else read(self.sum, "a"),
            None if self.output is None else read(self.output, "y"),
        )


def _bare(value: Any, inner: type) -> Any:
    """/api/train gives one entry an output. With one output, take it wrapped or bare."""
    wrapped = isinstance(value, list) and len(value) == 1 and isinstance(value[0], inner)
    return value[0] if wrapped else value


class MarkRequest(Schema):
    experiment: Experiment
    """Online, with one output."""
    answers: Items[StepAnswer]
    """From the first step on. They may stop early."""

    def table(self, limits: Limits) -> Table:
        limits.check("marked_steps", len(self.answers), "answers")
        preset = PRESETS[self.experiment.preset].settings if self.experiment.preset else {}
        asked = self.experiment.with_defaults(preset)
        if asked.update != "online" and asked.names("update"):
            raise InputError("A table is marked row by row. Set “update” to “online”.", "update")
        dataset = _dataset(self.experiment, limits)
        if (outputs := len(dataset.targets)) != 1:
            raise InputError(f"Mark one output at a time; this has {outputs}.", "targets")
        table = _table(dataset, 0)
        if len(self.answers) > table.length:
            sizes = f"{counted(len(self.answers), 'answer')} for {counted(table.length, 'step')}"
            raise InputError(f"There are {sizes}. Add epochs, or take answers away.", "answers")
        picked = pick_arithmetic(dataset.inputs.shape, 1, table.settings)
        return table.under(arithmetic=table.settings.arithmetic or picked)


def _or_say(message: str) -> WrapValidator:
    """Refuse a value in the words of the teacher's form, which does not show the key's name."""

    def check(value: object, read: ValidatorFunctionWrapHandler) -> Any:
        try:
            return read(value)
        except ValidationError:
            raise ValueError(message) from None

    return WrapValidator(check)


class PlanRequest(Schema):
    """A practice set. The same plan and name give the same questions in every release."""

    version: Version = 1
    """From version 2, no gate comes twice until all eight have come."""
    seed: Annotated[
        Seed, _or_say("The set number must be a whole number from 0 to 4,294,967,295.")
    ] = 1
    kinds: Items[Kind] = Field(default=list(MAKERS))
    """Taken in turn."""
    count: Annotated[
        int, Field(ge=1), _or_say("The number of questions must be a whole number, 1 or more.")
    ] = len(MAKERS)
    rule: Literal["perceptron", "mistake"] = "perceptron"
    coding: Coding = "0/1"
    tie: Tie = "off"
    rate: Rate = "1"
    learn_bias: bool = True
    experiment: Experiment | None = None
    """If given, each question is a variant of it, under its own conventions."""
    output: Annotated[int, Field(ge=0)] = 0
    """Which of the experiment's outputs, counted from 0."""

    def plan(self, limits: Limits) -> PracticePlan:
        limits.check("questions", self.count, "count")
        if self.experiment is not None:
            dataset = _dataset(_as_first_planned(self.experiment), limits)
            if self.output >= len(dataset.targets):
                outputs = counted(len(dataset.targets), "output")
                raise InputError(f"The experiment has only {outputs}.", "output")
            table = by_hand(_table(dataset, self.output))
            return PracticePlan(seed=self.seed, count=self.count, experiment=table)
        if not self.kinds:
            raise InputError("Choose at least one kind of question.", "kinds")
        conventions = self.model_dump(include={"rule", "coding", "tie", "learn_bias"})
        settings = replace(ON_PAPER, rate=Fraction(self.rate), **conventions)
        kinds = tuple(dict.fromkeys(self.kinds))
        return PracticePlan(
            version=self.version, seed=self.seed, kinds=kinds, count=self.count, settings=settings
        )


class SetRequest(Schema):
    plan: PlanRequest = PlanRequest()
    student: str = ""
    """A name or a number. Its case and spacing do not matter."""


class ReviewRequest(SetRequest):
    question: Annotated[int, Field(ge=0)]
    """Counted from 0."""
    answer: dict[str, Typed] = Field(default_factory=dict, max_length=500)
    """By the name of the box, as in the set's solutions."""


class WorksheetsRequest(Schema):
    plan: PlanRequest = PlanRequest()
    students: Items[str]
    key: bool = False
    """Add the solutions, for an answer key."""

    def names(self, limits: Limits) -> list[str]:
        typed = [name for name in self.students if name.strip()]
        limits.check("students", len(typed), "students")
        names: dict[str, str] = {}
        for name in (read_name(each, "students") for each in typed):
            if plain_name(name) in names:
                problem = f"“{name}” comes twice, so two students would get the same sheet."
                raise InputError(f"{problem} Add an initial or a number.", "students")
            names[plain_name(name)] = name
        if not names:
            raise InputError("Give at least one name or number.", "students")
        return list(names.values())
