"""Compute a sum and an output."""

from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron.learning.settings import Settings
from perceptron.teaching.practice.draws import Draws
from perceptron.teaching.practice.exercise import (
    Answer,
    Exercise,
    Part,
    Review,
    first_blank,
    fractions,
)
from perceptron.teaching.practice.marking import BLANK, Mark, diagnose
from perceptron.teaching.practice.table import Line, Table, WorkedStep
from perceptron.teaching.practice.working import show, sum_terms, worked_reading


@dataclass(frozen=True)
class SumExercise(Exercise):
    kind = "sum"
    title = "Sum and output"

    @property
    def task(self) -> str:
        return "Work out the sum and the output for these inputs."

    @property
    def step(self) -> WorkedStep:
        return next(self.table.steps())

    def review(self, answer: Answer) -> Review:
        step, marks = self.step, []
        if "a" in answer:
            marks.append(self._mark(step, Line(total=answer["a"])))
        elif "y" in answer:
            marks += [BLANK, self._mark(step, Line(output=answer["y"]))]
        if "a" in answer and "y" in answer:
            # The sum has had its mark, so the output is judged from it, right or wrong.
            mark = self._mark(
                step.with_sum(answer["a"]), Line(total=answer["a"], output=answer["y"])
            )
            if self.table.agree(Line(output=answer["y"]), step.line):
                mark = Mark("right", "Right.")
            elif mark.result == "right":
                mark = Mark("follows", f"The right output for your sum of {show(answer['a'])}.")
            marks.append(mark)
        hints = [
            "Multiply each input by its weight. Add the products, then add the bias.",
            f"The sum is {sum_terms(step)}.",
            f"That makes {show(step.total)}. Now compare it with 0.",
        ]
        return Review(marks, hints, first_blank(answer, "ay"), step=1)

    def _mark(self, step: WorkedStep, line: Line) -> Mark:
        return (
            Mark("right", "Right.") if self.table.agree(line, step.line) else diagnose(step, line)
        )

    def solution(self) -> list[Part]:
        step = self.step
        answer = {"a": step.total, "y": Fraction(step.settings.coded(step.fired))}
        return [Part(" ".join(worked_reading(step)), answer)]


def make_sum(draws: Draws, settings: Settings) -> SumExercise:
    """Three inputs with a minus sign to mind. One sum in four is a tie."""
    # With no target there is no mistake to count, so the tie rule "wrong" means off.
    settings = replace(settings, epochs=1, tie="on" if settings.tie == "on" else "off")
    tied = draws.below(4) == 0
    while True:
        x = draws.shuffled([draws.one((-3, -2, -1)), draws.one((2, 3, 4)), draws.one((1, 2))])
        start = fractions(draws.some((-6, -4, -3, -2, -1, 1, 2, 3, 4, 6), 4), Fraction(1, 2))
        step = next(Table((fractions(x),), (1,), start, settings).steps())
        bias = start[-1] - step.total if tied else start[-1]
        if 0 < abs(bias) <= 5 and (tied or step.total):
            table = replace(step.table, start=(*start[:-1], bias))
            # The lab needs a target. The true output leaves the weights as they are.
            return SumExercise(replace(table, targets=(next(table.steps()).fired,)))
