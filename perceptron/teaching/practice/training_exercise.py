"""Fill in a training table."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, product, takewhile
from typing import Any

from perceptron.learning.numbers import write_number
from perceptron.learning.refusal import InputError
from perceptron.learning.settings import Settings
from perceptron.teaching.formulas import conventions_in_words, rule_formula
from perceptron.teaching.practice.draws import Draws
from perceptron.teaching.practice.exercise import (
    Answer,
    Exercise,
    Part,
    Review,
    first_blank,
    fractions,
)
from perceptron.teaching.practice.marking import BLANK, mark_table
from perceptron.teaching.practice.table import Line, Table, WorkedStep
from perceptron.teaching.practice.working import (
    output_reason,
    show,
    sum_terms,
    verdict,
    worked_step,
)

POINTS = [point for point in product(range(-2, 4), repeat=2) if point != (0, 0)]
FEWEST_UPDATES = 2
# What a table taken from the lab is cut to, so that it can be done by hand and fits a page.
MOST_STEPS = 12
MOST_ROWS = 16
MOST_INPUTS = 4
LONGEST_NUMBER = 8


@dataclass(frozen=True)
class TrainingExercise(Exercise):
    kind = "table"
    title = "Training table"

    @property
    def task(self) -> str:
        return "Meet the rows in order. Write each sum and output, and the weights after the step."

    @property
    def conventions(self) -> list[str]:
        settings = self.table.settings
        rule = f"The rule is {rule_formula(settings)}, and the rate is η = {show(settings.rate)}."
        places = self.table.places
        rounding = [f"You may round to {places} decimal places."] if places else []
        return ["The sum is a = w·x + b.", rule, *conventions_in_words(settings), *rounding]

    @property
    def details(self) -> dict[str, Any]:
        return {"steps": self.table.length, "learn_bias": self.table.settings.learn_bias}

    def boxes(self, index: int) -> list[str]:
        """The names of one step's boxes: the sum, the output, the weights, a learned bias."""
        weights = [f"w{place}" for place in range(1, len(self.table.start))]
        bias = ["b"] if self.table.settings.learn_bias else []
        return [f"{column}_{index + 1}" for column in ("a", "y", *weights, *bias)]

    def review(self, answer: Answer) -> Review:
        table, steps = self.table, [self.boxes(index) for index in range(self.table.length)]
        begun = max((at for at, boxes in enumerate(steps, 1) if answer.keys() & boxes), default=0)
        lines = [self._line(answer, boxes) for boxes in steps[:begun]]
        # Here the sum and the output are asked for too, which the marker lets pass.
        marks = [
            BLANK if first_blank(answer, boxes) and mark.result != "wrong" else mark
            for boxes, mark in zip(steps, mark_table(table, lines), strict=False)
        ]
        blank = first_blank(answer, chain(*steps))
        right = len(list(takewhile(lambda mark: mark.result == "right", marks)))
        step = list(table.steps())[min(right, table.length - 1)]
        return Review(marks, _hints(step), blank, step.index + 1)

    def _line(self, answer: Answer, boxes: list[str]) -> Line:
        total, output, *weights = map(answer.get, boxes)
        return Line([*weights, *self.table.start[len(weights) :]], total, output)

    def solution(self) -> list[Part]:
        return [self._part(step) for step in self.table.steps()]

    def _part(self, step: WorkedStep) -> Part:
        values = (step.total, Fraction(step.settings.coded(step.fired)), *step.after.tolist())
        answer = dict(zip(self.boxes(step.index), values, strict=False))
        return Part(" ".join(worked_step(step)), answer)


def _hints(step: WorkedStep) -> list[str]:
    source = f"the weights after step {step.index}" if step.index else "the starting weights"
    then = " Add that, times each input, to its weight." if step.difference else ""
    return [
        f"Step {step.index + 1} begins with the sum w·x + b. Use {source}.",
        f"The sum is {sum_terms(step)}.",
        f"That makes {show(step.total)}, and {output_reason(step)}. Is that the target?",
        verdict(step) + then,
    ]


def update_count(table: Table) -> int:
    return sum(bool(step.difference) for step in table.steps())


def make_training(draws: Draws, settings: Settings) -> TrainingExercise:
    """Five rows, of which three call for an update and one has a sum of exactly 0."""
    settings = replace(settings, epochs=1)
    while True:
        start = fractions(draws.some((-3, -2, -1, 1, 2, 3), 3), settings.rate)
        updates = draws.shuffled([True, True, True, False, False])
        tie = draws.one(
            [at for at, update in enumerate(updates) if update or settings.tie != "wrong"]
        )
        if table := _build(draws, Table((), (), start, settings), updates, tie):
            return TrainingExercise(table)


def _build(draws: Draws, table: Table, updates: list[bool], tie: int) -> Table | None:
    """Choose each row and its target to suit the weights that it will meet."""
    weights, points = table.numbers(table.start), list(POINTS)
    for index, update in enumerate(updates):
        w1, w2, bias = (int(weight / table.settings.rate) for weight in weights)
        # Small enough for mental arithmetic, counted in units of the rate.
        sizes = (0,) if index == tie else range(1, 13)
        suitable = [(x1, x2) for x1, x2 in points if abs(w1 * x1 + w2 * x2 + bias) in sizes]
        if not suitable:
            return None
        point = draws.one(suitable)
        points.remove(point)
        inputs = (*table.inputs, fractions(point))
        for target in draws.shuffled((0, 1)):
            step = WorkedStep(
                replace(table, inputs=inputs, targets=(*table.targets, target)), index, weights
            )
            if bool(step.difference) == update:
                break
        table, weights = step.table, step.after
    return table if len(set(table.targets)) == 2 else None


def by_hand(table: Table) -> Table:
    """An experiment from the lab, cut to what a person can work on paper."""
    rows, inputs = len(table.inputs), len(table.start) - 1
    if rows > MOST_ROWS or inputs > MOST_INPUTS:
        raise InputError(
            f"A table to work by hand has at most {MOST_ROWS} rows and {MOST_INPUTS} inputs; "
            f"this has {rows:,} and {inputs:,}.",
            "experiment",
        )
    numbers = [table.settings.rate, *table.start, *(value for row in table.inputs for value in row)]
    if any(len(write_number(number)) > LONGEST_NUMBER for number in numbers):
        problem = f"A number to work with by hand has at most {LONGEST_NUMBER} characters."
        raise InputError(f"{problem} Round the longer ones, or turn scaling off.", "experiment")
    epochs = 1 if table.allows_rounding else max(1, MOST_STEPS // rows)
    arithmetic = "exact" if table.settings.learning_rule.exact else "float64"
    table = table.under(
        epochs=min(epochs, table.settings.epochs), update="online", arithmetic=arithmetic
    )
    if update_count(table) < FEWEST_UPDATES:
        raise InputError(
            f"This experiment makes fewer than {FEWEST_UPDATES} updates in its first steps, so "
            "there is little to practise. Give it other starting weights.",
            "experiment",
        )
    return table


def vary(draws: Draws, table: Table) -> TrainingExercise:
    """The same rows in another order, from other weights, with as many updates if it can be."""
    wanted, near = update_count(table), []
    for _ in range(12):
        order = draws.shuffled(range(len(table.inputs)))
        nudges = [table.settings.rate * draws.one(range(-3, 4)) for _ in table.start]
        nudges[-1] *= table.settings.learn_bias
        variant = replace(
            table,
            inputs=tuple(table.inputs[row] for row in order),
            targets=tuple(table.targets[row] for row in order),
            start=tuple(weight + nudge for weight, nudge in zip(table.start, nudges, strict=True)),
        )
        count = update_count(variant)
        if count == wanted:
            return TrainingExercise(variant)
        if count >= FEWEST_UPDATES:
            near.append((abs(count - wanted), variant))
    return TrainingExercise(min(near, key=lambda pair: pair[0], default=(0, table))[1])
