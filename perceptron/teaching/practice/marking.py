"""Marks for a training table, with credit for a right step that follows from an earlier slip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from perceptron.teaching.formulas import listed
from perceptron.teaching.practice.mistakes import explain, fitting
from perceptron.teaching.practice.table import Line, Table, WorkedStep
from perceptron.teaching.practice.working import show, shown, sum_terms

Result = Literal["right", "follows", "wrong", "blank"]


@dataclass(frozen=True)
class Mark:
    result: Result
    explanation: str
    diagnosis: str | None = None
    also: tuple[str, ...] = ()  # other known mistakes that give the very same numbers


ROUNDED = Mark("right", "Right. It is rounded to the places that you gave.")
BLANK = Mark("blank", "A box is still empty.")


def mark_table(table: Table, lines: Sequence[Line]) -> list[Mark]:
    """One mark for each line. There may be fewer lines than the table has steps.

    A weight left blank is taken to be what the step should give, so that marking can go on.
    """
    marks, weights, slipped = [], table.numbers(table.start), False
    for line, true in zip(lines, table.steps(), strict=False):
        # The step as it should go from the student's own line before.
        own = (
            true if np.array_equal(weights, true.before) else WorkedStep(table, true.index, weights)
        )
        mark, written = _mark(true, own, line, slipped=slipped), line.weights or ()
        marks.append(BLANK if None in written and mark.result != "wrong" else mark)
        slipped = slipped or mark.result == "wrong"
        filled = [own.after.item(at) if mine is None else mine for at, mine in enumerate(written)]
        # In floats, go on from the unseen last digits rather than from what was written.
        kept = next((s for s in (true, own) if table.agree(Line(filled), s.line)), None)
        weights = kept.after if kept else table.numbers(filled)
    return marks


def _mark(true: WorkedStep, own: WorkedStep, line: Line, *, slipped: bool) -> Mark:
    table = true.table
    if table.agree(line, true.line):
        return Mark("right", "Right.")
    # A sum may be rounded before the rest of the step is worked from it.
    fair = [own, true]
    if table.allows_rounding and line.total is not None:
        fair += [each.with_sum(line.total) for each in fair if table.nearly(line.total, each.total)]
    if table.accepts(line, true.line):
        return ROUNDED
    if any(table.accepts(line, each.line) for each in fair):
        # Only rounding takes a student off the true run with no slip.
        return _follows(own) if slipped else ROUNDED
    # Judge by the reading under which most of the line is right, so that no right part is blamed.
    step = max(fair, key=lambda each: _parts(line).index(_first_wrong_part(each, line)))
    mark = diagnose(step, line)
    if not mark.diagnosis and table.rounds(line, step.line):
        advice = "Keep every digit, or write a fraction such as 1/3."
        return Mark("wrong", f"You rounded a number. {advice}", "rounded")
    return mark


def _follows(own: WorkedStep) -> Mark:
    return Mark("follows", f"A right step from your own {shown(own.before)}.")


def _parts(line: Line) -> list[Line]:
    """The line as far as its sum, as far as its output, and whole."""
    return [Line(total=line.total), replace(line, weights=None), line]


def _first_wrong_part(step: WorkedStep, line: Line) -> Line:
    return next(part for part in _parts(line) if not step.table.accepts(part, step.line))


def diagnose(step: WorkedStep, line: Line) -> Mark:
    """Why a line is not this step. The first wrong part is the cause; the rest may follow."""
    part = _first_wrong_part(step, line)
    with np.errstate(all="ignore"):  # a mistake that overflows a float fits nothing
        found = fitting(step, part)
    if not found:
        return Mark("wrong", _unexplained(step, part))
    best, *others = found
    explanation = explain(best, step, part)
    if others and best.name != "tie_rule":  # a tie explains the step better than any slip
        explanation += f" You would get the same by {others[0].summary}."
    return Mark("wrong", explanation, best.name, tuple(other.name for other in others))


def _unexplained(step: WorkedStep, part: Line) -> str:
    """Say where the line is wrong, and make no guess at why."""
    if part.weights is not None:
        values = zip(step.table.weight_names, part.weights, step.after, strict=True)
        fine = step.table.nearly if step.table.allows_rounding else step.table.same
        wrong = [
            f"{name} = {show(mine)}"
            for name, mine, true in values
            if mine is not None and not fine(mine, true)
        ]
        return (
            f"No mistake that we know gives {listed(wrong)}. "
            f"Work the step again from {shown(step.before)}."
        )
    if part.output is not None:
        return f"The output is {show(step.settings.off)} or 1 here; you wrote {show(part.output)}."
    return f"The sum is not {show(part.total)}. Work out {sum_terms(step)} again."
