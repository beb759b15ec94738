"""Is a table that was marked wrong right by another book?"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from perceptron.learning.refusal import InputError
from perceptron.teaching.formulas import listed
from perceptron.teaching.practice.table import Line, Table

# For each convention, its values in words that finish "Your table is right if …".
WORDS: dict[str, dict[Any, str]] = {
    "tie": {
        "off": "a sum of exactly 0 gives off",
        "on": "a sum of exactly 0 gives on",
        "wrong": "a sum of exactly 0 always counts as a mistake",
    },
    "coding": {"0/1": "t and y are 0 or 1", "-1/+1": "t and y are −1 or +1"},
    "rule": {
        "perceptron": "the rule is η·(t − y)·x",
        "mistake": "the rule is η·t·x on a mistake, with t = ±1",
        "lms": "the rule is LMS, η·(t − a)·x",
    },
    "learn_bias": {True: "the bias is learned", False: "the bias is fixed"},
    "arithmetic": {"exact": "the arithmetic is exact", "float64": "the arithmetic is in floats"},
}


@dataclass(frozen=True)
class OtherConventions:
    changes: dict[str, Any]  # the settings that differ
    explanation: str


def other_conventions(table: Table, lines: Sequence[Line]) -> list[OtherConventions]:
    """The smallest changes of convention that make every line right."""
    choices = [
        [(name, value) for value in values if value != getattr(table.settings, name)] + [None]
        for name, values in WORDS.items()
    ]
    changes = sorted((dict(filter(None, picked)) for picked in product(*choices)), key=len)
    found: list[dict[str, Any]] = []
    for change in changes:
        needless = any(smaller.items() <= change.items() for smaller in found)
        if not needless and _all_right(table.under(**change), lines):
            found.append(change)
    return [OtherConventions(change, _sentence(change)) for change in found if change]


def _all_right(table: Table, lines: Sequence[Line]) -> bool:
    try:
        steps = zip(lines, table.steps(), strict=False)
        return all(table.agree(line, step.line) for line, step in steps)
    except InputError:  # the numbers run away under these conventions
        return False


def _sentence(change: dict[str, Any]) -> str:
    return f"Your table is right if {listed([WORDS[name][to] for name, to in change.items()])}."
