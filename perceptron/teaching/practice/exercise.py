"""What every kind of exercise offers to a page and to a worksheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from perceptron.teaching.formulas import conventions_in_words
from perceptron.teaching.practice.marking import Mark
from perceptron.teaching.practice.table import Table

# What a student has filled in, by the name of the box. A choice is 1 or 0.
Answer = Mapping[str, Fraction]


@dataclass(frozen=True)
class Review:
    """The response to an answer, however little of it there is yet."""

    marks: Sequence[Mark]  # one for each part, up to the last that was begun
    hints: Sequence[str]  # for the first part that is not right, the gentlest first
    blank: str | None = None  # the first box left to fill in
    step: int = 0  # where the lab should open

    @property
    def solved(self) -> bool:
        return self.blank is None and all(mark.result == "right" for mark in self.marks)


@dataclass(frozen=True)
class Part:
    """One part of a worked solution."""

    working: str
    answer: Answer  # what it puts in the boxes


@dataclass(frozen=True)
class Exercise(ABC):
    kind: ClassVar[str]
    title: ClassVar[str]

    table: Table  # the numbers of the question, and the experiment that the lab opens

    @property
    @abstractmethod
    def task(self) -> str:
        """What to do."""

    @property
    def conventions(self) -> list[str]:
        coding, firing, *_training = conventions_in_words(self.table.settings)
        return ["The sum is a = w·x + b.", coding, firing]

    @property
    def details(self) -> dict[str, Any]:
        """What this kind shows besides the numbers of its table."""
        return {}

    @abstractmethod
    def review(self, answer: Answer) -> Review: ...

    @abstractmethod
    def solution(self) -> list[Part]:
        """The worked solution, one part at a time."""

    @property
    def solved_table(self) -> Table:
        """The experiment that shows the solution in the lab."""
        return self.table


def first_blank(answer: Answer, boxes: Iterable[str]) -> str | None:
    return next((box for box in boxes if box not in answer), None)


def fractions(values: Iterable[int], unit: Fraction = Fraction(1)) -> tuple[Fraction, ...]:
    return tuple(unit * value for value in values)
