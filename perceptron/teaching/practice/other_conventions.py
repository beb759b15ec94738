"""Is a table that was marked wrong right by another book?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from perceptron.learning.epochs import epochs_of
from perceptron.learning.problem import problem_of
from perceptron.learning.refusal import InputError
from perceptron.teaching.formulas import TIES, listed
from perceptron.teaching.practice.table import Line, Table

Change = dict[str, Any]

# For each convention, its values in words that finish "Your table is right if …".
WORDS: dict[str, dict[Any, str]] = {
    "tie": TIES,
    "coding": {"0/1": "t and y are 0 or 1", "-1/+1": "t and y are −1 or +1"},
    "rule": {
        "perceptron": "the rule is η·(t − y)·x",
        "mistake": "the rule is η·t·x on a mistake (t = ±1)",
        "lms": "the rule is LMS (η·(t − a)·x)",
    },
    "learn_bias": {True: "the bias is learned", False: "the bias is fixed"},
    "arithmetic": {"exact": "the arithmetic is exact", "float64": "the arithmetic is in floats"},
    "update": {"batch": "the weights change only once an epoch"},
    "threshold": {True: "its last column is a threshold θ = −b"},
}
FREELY_MIXED = ("tie", "coding", "rule", "learn_bias")


@dataclass(frozen=True)
class OtherConventions:
    changes: Change  # the settings that differ, and `threshold`, which is a way of writing
    explanation: str


def other_conventions(table: Table, lines: Sequence[Line]) -> list[OtherConventions]:
    """The smallest changes of convention that make every line right."""
    found: list[Change] = []
    for change in sorted(_changes(table), key=len):
        needless = any(smaller.items() <= change.items() for smaller in found)
        if not needless and _all_right(table, lines, change):
            found.append(change)
    return [OtherConventions(change, _sentence(change)) for change in found if change]


def _changes(table: Table) -> Iterator[Change]:
    """Every mix of the common conventions. Each rarer one comes with at most one of those."""
    now = {**vars(table.settings), "threshold": False}
    for values in product(*(WORDS[name] for name in FREELY_MIXED)):
        mix = {name: to for name, to in zip(FREELY_MIXED, values, strict=True) if to != now[name]}
        yield mix
        for name in WORDS:
            if len(mix) <= 1 and name not in FREELY_MIXED:
                yield from ({**mix, name: to} for to in WORDS[name] if to != now[name])


def _all_right(table: Table, lines: Sequence[Line], change: Change) -> bool:
    table = table.under(**{name: to for name, to in change.items() if name != "threshold"})
    written: Iterable[Line] = lines
    if table.settings.arithmetic == "exact" and not table.settings.learning_rule.exact:
        return False
    if "threshold" in change:
        table = replace(table, start=(*table.start[:-1], -table.start[-1]))
        written = map(_as_bias, lines)
    try:
        if "update" in change:
            return _right_in_batch(table, lines)
        steps = zip(written, table.steps(), strict=False)
        return all(table.agree(line, step.line) for line, step in steps)
    except InputError:  # the numbers run away under these conventions
        return False


def _as_bias(line: Line) -> Line:
    # Books with a threshold differ on whether the sum takes it in, so the sum is let pass.
    *weights, threshold = line.weights or [None]
    return Line([*weights, None if threshold is None else -threshold], output=line.output)


def _right_in_batch(table: Table, lines: Sequence[Line]) -> bool:
    """With one line an epoch, or with one line a row and the change on each epoch's last."""
    count, settings = len(table.inputs), replace(table.settings, update="batch", epochs=len(lines))
    inputs, start = np.array(table.inputs, object), np.array([table.start], object)
    problem = problem_of(inputs, np.array([table.targets], np.int8), start, settings)
    problem = replace(problem, large=False)  # it stops at the first line that differs

    def right_with(lines_an_epoch: int) -> bool:
        weights, epochs = problem.start, epochs_of(problem)
        for number, line in enumerate(lines, 1):
            if number % lines_an_epoch == 0:
                weights = next(epochs).after
            if not table.agree(line, Line(problem.weights(weights[0]))):
                return False
        return len(lines) >= lines_an_epoch

    return right_with(1) or right_with(count)


def _sentence(change: Change) -> str:
    return f"Your table is right if {listed([WORDS[name][to] for name, to in change.items()])}."
