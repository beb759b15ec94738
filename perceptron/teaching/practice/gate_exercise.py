"""Find weights for a gate. Any that work are right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron.learning.settings import Settings
from perceptron.teaching.formulas import show_coded
from perceptron.teaching.practice.draws import Draws
from perceptron.teaching.practice.exercise import (
    Answer,
    Exercise,
    Part,
    Review,
    first_blank,
    fractions,
)
from perceptron.teaching.practice.marking import Mark
from perceptron.teaching.practice.table import Table, WorkedStep
from perceptron.teaching.practice.working import output_reason, show, shown, sum_terms

CORNERS = tuple(map(fractions, ((0, 0), (0, 1), (1, 0), (1, 1))))
BOXES = ("w1", "w2", "b")
# Each gate's targets, and one answer in halves. No answer puts a corner on the line.
GATES = {
    "x₁ AND x₂": ((0, 0, 0, 1), (2, 2, -3)),
    "x₁ OR x₂": ((0, 1, 1, 1), (2, 2, -1)),
    "x₁ NAND x₂": ((1, 1, 1, 0), (-2, -2, 3)),
    "x₁ NOR x₂": ((1, 0, 0, 0), (-2, -2, 1)),
    "x₁ AND NOT x₂": ((0, 0, 1, 0), (2, -2, -1)),
    "x₂ AND NOT x₁": ((0, 1, 0, 0), (-2, 2, -1)),
    "x₁ IMPLIES x₂": ((1, 1, 0, 1), (-2, 2, 1)),
    "x₂ IMPLIES x₁": ((1, 0, 1, 1), (2, -2, 1)),
}


@dataclass(frozen=True)
class GateExercise(Exercise):
    kind = "gate"
    title = "Build a gate"

    gate: str

    @property
    def task(self) -> str:
        return (
            f"The weights (w₁, w₂, b) = {shown(self.table.start)} get two rows of {self.gate} "
            "wrong. Find weights that get all four right."
        )

    @property
    def solved_table(self) -> Table:
        return replace(self.table, start=fractions(GATES[self.gate][1], Fraction(1, 2)))

    def review(self, answer: Answer) -> Review:
        blank = first_blank(answer, BOXES)
        marks = [] if blank else [self._mark(tuple(answer[box] for box in BOXES))]
        w1, w2, bias = self.solved_table.start
        hints = [
            f"On row (0, 0) the sum is just b. Its target is "
            f"{show_coded(self.table.targets[0], self.table.settings)}, so try a bias "
            f"{'above' if bias > 0 else 'below'} 0.",
            f"Does turning an input on help the gate to fire? Here w₁ should be {_sign(w1)} and "
            f"w₂ {_sign(w2)}.",
            f"Try w₁ = {show(w1)} and w₂ = {show(w2)}. Work out the four sums without b, and "
            "choose b to part them.",
        ]
        return Review(marks, hints, blank)

    def _mark(self, weights: tuple[Fraction, ...]) -> Mark:
        table = replace(self.table, start=weights)
        wrong = wrong_steps(table)
        if not wrong:
            return Mark("right", f"Right. {shown(weights)} gets all four rows right.")
        step = wrong[0]
        fault = (
            f"On row {shown(step.x[:-1])} the sum is {sum_terms(step)} = {show(step.total)}, and "
            f"{output_reason(step)}. The target is {show_coded(step.target, table.settings)}."
        )
        if any(weights) and any(not wrong_steps(table.under(tie=tie)) for tie in ("off", "on")):
            return Mark("wrong", f"These would work under another tie rule. {fault}", "tie_rule")
        if not wrong_steps(replace(table, start=tuple(-weight for weight in weights))):
            flip = "The line is right, but the wrong side fires: flip every sign."
            return Mark("wrong", f"{flip} {fault}", "sign_flipped")
        if not wrong_steps(replace(table, start=(*weights[:-1], -weights[-1]))):
            threshold = f"{show(weights[-1])} would work as a threshold θ, but the bias is −θ."
            return Mark("wrong", f"{threshold} {fault}", "bias_sign_flipped")
        return Mark("wrong", f"These get {4 - len(wrong)} of the 4 rows right. {fault}")

    def solution(self) -> list[Part]:
        solved = self.solved_table
        sums = shown(step.total for step in solved.steps())
        working = f"One of many answers is (w₁, w₂, b) = {shown(solved.start)}, with sums {sums}."
        return [Part(working, dict(zip(BOXES, solved.start, strict=True)))]


def _sign(weight: Fraction) -> str:
    return "positive" if weight > 0 else "negative"


def wrong_steps(table: Table) -> list[WorkedStep]:
    """The rows that the starting weights get wrong, with no learning in between."""
    weights = table.numbers(table.start)
    steps = (WorkedStep(table, row, weights) for row in range(len(table.inputs)))
    return [step for step in steps if step.fired != step.target]


def gates_left(earlier: Iterable[Draws]) -> list[str]:
    """The gates that the questions with these draws did not take. After all eight, all again."""
    left = list(GATES)
    for draws in earlier:
        left.remove(draws.one(left))
        left = left or list(GATES)
    return left


def make_gate(draws: Draws, settings: Settings, gates: Sequence[str] = (*GATES,)) -> GateExercise:
    """A gate, and a line across the square that gets two of its rows wrong."""
    gate = draws.one(gates)  # first, for `gates_left` to repeat
    settings = replace(settings, epochs=1, learn_bias=True)
    while True:
        w1, w2 = draws.some((-8, -6, -4, -2, 2, 4, 6, 8), 2)
        bias = draws.one(range(-max(0, w1) - max(0, w2) + 1, -min(0, w1) - min(0, w2), 2))
        table = Table(CORNERS, GATES[gate][0], fractions((w1, w2, bias), Fraction(1, 2)), settings)
        if len(wrong_steps(table)) == 2:
            return GateExercise(table, gate)
