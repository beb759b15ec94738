"""Marks for a training table, with credit for a right step that follows from an earlier slip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

import numpy as np

from perceptron.learning.numbers import Number
from perceptron.teaching.formulas import listed
from perceptron.teaching.practice.mistakes import explain, fitting
from perceptron.teaching.practice.table import Line, Step, Table, side_by_side
from perceptron.teaching.practice.working import show, shown, sum_terms

Result = Literal["right", "follows", "wrong"]
ROUNDED_UNITS = [10**places for places in range(2, 13)]


@dataclass(frozen=True)
class Mark:
    result: Result
    explanation: str
    diagnosis: str | None = None
    also: tuple[str, ...] = ()  # other known mistakes that give the very same numbers


ROUNDED = Mark("right", "Right. It is rounded to the places that you gave.")


def mark_table(table: Table, lines: Sequence[Line]) -> list[Mark]:
    """One mark for each line. There may be fewer lines than the table has steps."""
    marks, weights, slipped = [], table.numbers(table.start), False
    for line, true in zip(lines, table.steps(), strict=False):
        # The step as it should go from the student's own line before.
        own = true if np.array_equal(weights, true.before) else Step(table, true.index, weights)
        marks.append(_mark(true, own, line, slipped=slipped))
        slipped = slipped or marks[-1].result == "wrong"
        # In floats, go on from the unseen last digits rather than from what was written.
        kept = next((s for s in (true, own) if table.agree(Line(line.weights), s.line)), None)
        weights = kept.after if kept else table.numbers(line.weights or ())
    return marks


def _mark(true: Step, own: Step, line: Line, *, slipped: bool) -> Mark:
    table = true.table
    if table.agree(line, true.line):
        return Mark("right", "Right.")
    # Only rounding takes a student off the true run with no slip.
    carried_on = _follows(own) if slipped else ROUNDED
    if table.agree(line, own.line):
        return carried_on
    mark = diagnose(own, line)
    if mark.diagnosis:
        return mark
    if table.settings.rule == "lms":  # its digits multiply, so everyone rounds
        if _rounds(line, true.line):
            return ROUNDED
        if _rounds(line, own.line) or _rounds_midway(line, own):
            return carried_on
    elif _rounds(line, own.line):
        advice = "Keep every digit, or write a fraction such as 1/3."
        return Mark("wrong", f"You rounded a number. {advice}", "rounded")
    return mark


def _rounds_midway(written: Line, step: Step) -> bool:
    """Whether the sum was rounded, and the update then worked from that."""
    rounded = written.total is not None and _rounds(Line(total=written.total), step.line)
    return rounded and _rounds(written, step.with_sum(written.total).line)


def _follows(own: Step) -> Mark:
    return Mark("follows", f"A right step from your own {shown(own.before)}.")


def _rounds(written: Line, true: Line) -> bool:
    return all(
        mine == exact or _rounded(mine, exact) for mine, exact in side_by_side(written, true)
    )


def _rounded(mine: Fraction, exact: Number) -> bool:
    # Not round(), which sends halves to the even digit where people send them up.
    fewest = next((units for units in ROUNDED_UNITS if units % mine.denominator == 0), None)
    return fewest is not None and abs(mine - Fraction(exact)) <= Fraction(1, 2 * fewest)


def diagnose(step: Step, line: Line) -> Mark:
    """Why a line is not this step. The first wrong part is the cause; the rest may follow."""
    parts = (Line(total=line.total), replace(line, weights=None), line)
    part = next(part for part in parts if not step.table.agree(part, step.line))
    with np.errstate(all="ignore"):  # a mistake that overflows a float fits nothing
        found = fitting(step, part)
    if not found:
        return Mark("wrong", _unexplained(step, part))
    best, *others = found
    explanation = explain(best, step, part)
    if others and best.name != "tie_rule":  # a tie explains the step better than any slip
        explanation += f" You would get the same by {others[0].summary}."
    return Mark("wrong", explanation, best.name, tuple(other.name for other in others))


def _unexplained(step: Step, part: Line) -> str:
    """Say where the line is wrong, and make no guess at why."""
    if part.weights is not None:
        values = zip(step.table.weight_names, part.weights, step.after, strict=True)
        wrong = [
            f"{n} = {show(mine)}" for n, mine, true in values if not step.table.same(mine, true)
        ]
        return (
            f"No mistake that we know gives {listed(wrong)}. "
            f"Work the step again from {shown(step.before)}."
        )
    if part.output is not None:
        return f"The output is {show(step.settings.off)} or 1 here; you wrote {show(part.output)}."
    return f"The sum is not {show(part.total)}. Work out {sum_terms(step)} again."
