"""A teacher's plan, and the set of exercises that it gives each student.

A link holds the plan and must give the same questions for good. So no maker may change what it
draws, or in what order: a change is a new version, kept beside this one.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from perceptron.learning.settings import Settings
from perceptron.teaching.practice.draws import Draws
from perceptron.teaching.practice.email_exercise import make_email
from perceptron.teaching.practice.exercise import Exercise
from perceptron.teaching.practice.gate_exercise import gates_left, make_gate
from perceptron.teaching.practice.separation_exercise import make_separation
from perceptron.teaching.practice.sum_exercise import make_sum
from perceptron.teaching.practice.table import Table
from perceptron.teaching.practice.training_exercise import TrainingExercise, make_training, vary

# Version 2 differs from 1 only in that a student's gates do not repeat.
Version = Literal[1, 2]
NEWEST: Version = 2
Kind = Literal["sum", "table", "gate", "separable", "email"]
MAKERS: dict[Kind, Callable[[Draws, Settings], Exercise]] = {
    "sum": make_sum,
    "table": make_training,
    "gate": make_gate,
    "separable": make_separation,
    "email": make_email,
}
ON_PAPER = Settings(update="online", arithmetic="exact", rate=Fraction(1))


@dataclass(frozen=True, kw_only=True)
class PracticePlan:
    version: Version = 1
    seed: int = 1
    kinds: tuple[Kind, ...] = tuple(MAKERS)  # taken in turn
    count: int = len(MAKERS)
    settings: Settings = ON_PAPER
    experiment: Table | None = None  # if given, every question is a variant of it


def plain_name(name: str) -> str:
    """One spelling for a name, whatever its case, its spacing or the keyboard that typed it."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def exercise(plan: PracticePlan, student: str, index: int) -> Exercise:
    name = plain_name(student)

    def draws(question: int) -> Draws:
        # Every version draws as the first did, so that it changes no more questions than it must.
        return Draws(1, plan.seed, name, question)

    if table := plan.experiment:
        return vary(draws(index), table) if name or index else TrainingExercise(table)
    turn = index % len(plan.kinds)
    if plan.kinds[turn] == "gate" and plan.version >= 2:
        earlier = map(draws, range(turn, index, len(plan.kinds)))
        return make_gate(draws(index), plan.settings, gates_left(earlier))
    return MAKERS[plan.kinds[turn]](draws(index), plan.settings)


def exercises(plan: PracticePlan, student: str) -> list[Exercise]:
    return [exercise(plan, student, index) for index in range(plan.count)]
