"""A verdict on one email with all its working, in exact numbers."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from operator import mul

import numpy as np

from perceptron.learning.arithmetic import common_denominator, whole_numbers
from perceptron.learning.numbers import MOST_DIGITS, write_ratio
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array
from perceptron.readers.report import Label

BIAS = "BIAS"  # words are in lower case, so this is none of them


@dataclass(frozen=True)
class Term:
    """One w·x of the sum. `count` is how often the email has the word, and `value` is x."""

    word: str
    count: int
    value: Fraction
    weight: Fraction
    product: Fraction


@dataclass(frozen=True)
class Column:
    """Exact numbers as whole multiples of 1/unit, which are far quicker than fractions."""

    multiples: tuple[int, ...]
    unit: int

    @classmethod
    def of(cls, numbers: Array) -> "Column":
        given = numbers.tolist()
        values = {number: exact(number) for number in set(given)}
        unit = common_denominator(values.values(), MOST_DIGITS)
        whole = dict(zip(values, whole_numbers(np.array([*values.values()]), unit), strict=True))
        return cls(tuple(map(whole.__getitem__, given)), unit)

    def times(self, other: "Column") -> "Column":
        return Column(tuple(map(mul, self.multiples, other.multiples)), self.unit * other.unit)

    def total(self) -> Fraction:
        return Fraction(sum(self.multiples), self.unit)

    def fractions(self) -> list[Fraction]:
        return [Fraction(multiple, self.unit) for multiple in self.multiples]

    def written(self) -> list[str]:
        texts = {multiple: write_ratio(multiple, self.unit) for multiple in set(self.multiples)}
        return list(map(texts.__getitem__, self.multiples))


@dataclass(frozen=True)
class Prediction:
    """The terms, the bias first, add up to `sum`. Words with no weight add nothing."""

    label: Label
    sum: Fraction
    words: tuple[str, ...]
    counts: tuple[int, ...]
    values: Column
    weights: Column
    products: Column
    unknown: tuple[str, ...]
    pieces: tuple[tuple[str, int | None], ...]  # the text cut up, with each part's term

    @remembered
    def terms(self) -> tuple[Term, ...]:
        numbers = (each.fractions() for each in (self.values, self.weights, self.products))
        return tuple(map(Term, self.words, self.counts, *numbers))


@dataclass(frozen=True)
class Move:
    """What one update did to one weight."""

    word: str
    before: Fraction
    after: Fraction


@lru_cache(maxsize=8192, typed=True)
def exact(number: float | Fraction) -> Fraction:
    """The decimal that a float stands for: 0.1 is one tenth."""
    return Fraction(Decimal(repr(number))) if isinstance(number, float) else Fraction(number)


def cut_up(text: str, spans: Array) -> tuple[tuple[str, int | None], ...]:
    """The text in parts, from each counted word's start, end and term. Words may overlap."""
    bounds = np.maximum.accumulate(np.concatenate([[0], spans[:, :2].ravel(), [len(text)]]))
    terms = np.full(len(bounds) - 1, None)
    terms[1::2] = spans[:, 2]
    filled = bounds[:-1] < bounds[1:]
    parts = [text[start:end] for start, end in pairwise([0, *bounds[1:][filled].tolist()])]
    return tuple(zip(parts, terms[filled].tolist(), strict=True))
