"""A verdict on one email with all its working, in exact numbers."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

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
class Judgement:
    """The terms, the bias first, add up to `sum`. Words with no weight add nothing."""

    label: Label
    sum: Fraction
    terms: tuple[Term, ...]
    unknown: tuple[str, ...]
    pieces: tuple[tuple[str, int | None], ...]  # the text cut up, with each part's term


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


def cut_up(text: str, spans: list[tuple[int, int, int]]) -> tuple[tuple[str, int | None], ...]:
    """The text in parts, from each counted word's start, end and term. Words may overlap."""
    pieces: list[tuple[str, int | None]] = []
    done = 0
    for start, end, term in spans:
        if start > done:
            pieces.append((text[done:start], None))
        pieces.append((text[max(start, done) : end], term))
        done = end
    if done < len(text):
        pieces.append((text[done:], None))
    return tuple(pieces)
