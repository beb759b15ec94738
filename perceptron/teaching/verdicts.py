"""A verdict in words, and the proof behind an impossible one."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.learning.arithmetic import as_fractions
from perceptron.learning.constraints import classes_of_targets
from perceptron.learning.divergence import Divergence
from perceptron.learning.numbers import MINUS, show_number, to_float
from perceptron.learning.rows import Array
from perceptron.learning.training import Run
from perceptron.learning.verdict import Verdict
from perceptron.teaching.formulas import bracketed, listed, numbered, show_all, vector
from perceptron.teaching.notation import Notation

LONGEST_POINT = 12  # a row is called by its inputs if they are this short
LISTED_ROWS = 8

# Why a rule that does not learn from mistakes alone may never get every row right.
_NO_PROMISE = {
    "lms": "LMS shrinks the squared error, not the mistakes, so it may never get there; "
    "too high a rate makes it swing ever wider.",
    "hebb": "Hebb’s rule adds every row, right or wrong, so more epochs only repeat the same "
    "change. It may never get there.",
    "logistic": "The logistic rule shrinks a smooth error, not the mistakes. It may need many more "
    "epochs, or a lower rate.",
}


def _given_rows(rows: Iterable[int], order: Sequence[int]) -> list[int]:
    return sorted({order[row] for row in rows})


def _named(rows: Sequence[int]) -> str:
    return listed([row + 1 for row in rows], LISTED_ROWS)


def describe(
    verdict: Verdict,
    run: Run,
    inputs: Array,
    order: Sequence[int],
    names: Sequence[str],
    notation: Notation,
) -> dict[str, Any]:
    """`inputs` are those that were judged, and `order` gives each one's row in the data."""
    wrong = len(_given_rows(verdict.wrong.tolist(), order))
    told: dict[str, Any] = {"kind": verdict.kind, "wrong": wrong, "notes": []}
    if verdict.kind == "learned":
        told["sentence"] = _learned(verdict.epochs, verdict.mistakes)
        told["notes"] = [_closeness(verdict, run, order)]
        told["margin"] = verdict.margin
    elif verdict.kind == "separable":
        told["sentence"] = f"Not there yet, but it can be done. Rows still wrong: {wrong:,}."
        told["notes"] = [_prospects(run, verdict.outputs)]
    elif verdict.conflict:
        told["rows"] = _given_rows(verdict.conflict.rows, order)
        told["sentence"] = _impossible(told["rows"], run)
        if not verdict.conflict.proof[0].times:
            told["notes"] = ["This was checked exactly, but the proof is too long to write out."]
        else:
            told["proof"] = _proof(verdict, run, inputs, order, names, notation)
    else:
        told["sentence"] = f"Not learned. Rows still wrong: {wrong:,}."
        told["notes"] = ["The table is too large or too finely balanced to tell if it can be done."]
    if bounds := verdict.novikoff:
        told["bound"] = most = math.floor(bounds.most_mistakes)
        formula = f"(R/γ)² = ({bounds.radius:.4g}/{bounds.best_margin:.4g})²"
        told["notes"].append(f"Novikoff’s bound on the mistakes is {formula}, so at most {most:,}.")
    return told


def _learned(epochs: int, mistakes: int) -> str:
    if not mistakes:
        return "Learned: every row was right from the start."
    if mistakes == 1:
        return "Learned after 1 epoch and 1 mistake." if epochs == 1 else "Learned after 1 mistake."
    if epochs == 1:
        return f"Learned after 1 epoch and {mistakes:,} mistakes."
    return f"Learned after {epochs:,} epochs and {mistakes:,} mistakes."


def _impossible(conflict: Sequence[int], run: Run) -> str:
    rows = _named(conflict)
    if len(conflict) == 1:
        return f"Impossible with this fixed bias: no weights get row {rows} right."
    if not run.settings.learn_bias:
        return f"Impossible with this fixed bias: no weights get rows {rows} all right."
    if len(conflict) == 2:
        return f"Impossible: no weights get rows {rows} both right."
    if run.inputs.shape[1] == 2 and not run.settings.joint:
        return f"Impossible: no line gets rows {rows} all right."
    return f"Impossible: no weights get rows {rows} all right."


def _closeness(verdict: Verdict, run: Run, order: Sequence[int]) -> str:
    tied = _given_rows(verdict.on_the_line, order)
    if run.settings.joint:
        if not tied:
            return "On every row, the true class has the largest sum."
        return f"Rows that are right only as the first among equal sums: {_named(tied)}."
    if verdict.margin is None:
        return "The weights are all 0, so there is no boundary: every row gets the same output."
    if not tied:
        margin = show_number(float(f"{verdict.margin:.3g}"))
        return f"The margin, from the boundary to the nearest row, is {margin}."
    if len(tied) == 1:
        return f"Row {_named(tied)} sits on the boundary. It is right, with a margin of 0."
    return f"Rows {_named(tied)} sit on the boundary. They are right, with a margin of 0."


def _prospects(run: Run, outputs: slice) -> str:
    if run.settings.rule in _NO_PROMISE:
        return _NO_PROMISE[run.settings.rule]
    if run.settings.keep == "averaged":
        return "The average takes in every early mistake, so it may never get there: keep the last."
    last = run.epochs[-1]
    if last.wrong[:, outputs].any() and any(
        (epoch.before[outputs] == last.after[outputs]).all() for epoch in run.epochs
    ):
        stuck = "The weights have come back to where they were, so it will never get there."
        if run.settings.learn_bias:
            return f"{stuck} Rounding swallows the changes: use exact arithmetic."
        return f"{stuck} Change the rate, or let the bias learn."
    if not run.settings.learn_bias:
        return "With a fixed bias, steps of this size may never get there: a lower rate can help."
    return "With enough epochs this rule is sure to get there."


def _proof(
    verdict: Verdict,
    run: Run,
    inputs: Array,
    order: Sequence[int],
    names: Sequence[str],
    notation: Notation,
) -> dict[str, Any]:
    """Each row's constraint, turned so that all face one way, and the total of their multiples."""
    conflict, outputs = verdict.conflict, verdict.outputs
    assert conflict
    joint, fixed, targets = run.settings.joint, not run.settings.learn_bias, run.targets[outputs]
    classes = classes_of_targets(targets, run.settings.tie)
    biases = as_fractions(run.start[outputs, -1]).tolist()
    biases = biases if joint else [Fraction(0), *biases]
    symbols = [numbered("w", column + 1) for column in range(inputs.shape[1])]
    lines, left_over, any_strict = [], Fraction(0), False
    for reason in conflict.proof:
        own, x = classes.labels[reason.row], as_fractions(inputs[reason.row])
        strict = classes.must_beat(np.array([own]), np.array([reason.rival])).item()
        lead, times = biases[own] - biases[reason.rival], Fraction(reason.times or 0)
        left_over += times * lead * fixed
        any_strict |= strict
        point = vector(show_all(x.tolist()))
        name = point if len(point) <= LONGEST_POINT else f"Row {order[reason.row] + 1}"
        if joint:
            must, left = (
                f"{name} must be {names[own]}",
                f"a({names[own]}) − a({names[reason.rival]})",
            )
        else:
            must, side = (f"{name} must fire", 1) if own else (f"{name} must not fire", -1)
            factors = (
                [*(side * x), lead] if fixed else notation.signed([*(side * x), Fraction(side)])
            )
            left = _combination(factors, [*symbols, "" if fixed else notation.symbol])
        lines.append(
            {
                "row": order[reason.row],
                "reason": must,
                "times": "" if times == 1 else f"{show_number(times)} ×",
                "inequality": f"{left} {'>' if strict else '≥'} 0",
            }
        )
    total = f"{show_number(left_over)} {'>' if any_strict else '≥'} 0"
    return {"lines": sorted(lines, key=lambda line: line["row"]), "total": total}


def _combination(factors: Sequence[Fraction], symbols: Sequence[str]) -> str:
    text = ""
    for factor, symbol in zip(factors, symbols, strict=True):
        if factor:
            size = "" if abs(factor) == 1 and symbol else bracketed(show_number(abs(factor)))
            sign = MINUS if factor < 0 else "+"
            text += (f" {sign} " if text else sign.strip("+")) + size + symbol
    return text or "0"


def describe_divergence(
    divergence: Divergence, run: Run, output_names: Sequence[str], order: Sequence[int]
) -> dict[str, Any]:
    if not divergence.step:
        when = "Exact and float64 arithmetic differ at the end."
    elif run.settings.update == "online":
        when = f"Exact and float64 arithmetic differ at step {divergence.step:,}."
    else:
        when = f"Exact and float64 arithmetic differ in epoch {divergence.step:,}."
    residue = Fraction(divergence.float_sum) - Fraction(divergence.exact_sum)
    row, output = order[divergence.row] + 1, output_names[divergence.output]
    exact, rounded = show_number(divergence.exact_sum), show_number(divergence.float_sum)
    sentence = (
        f"{when} For {output}, row {row} sums to {exact} on paper, but to {rounded} in floats."
    )
    return {
        "step": divergence.step,
        "row": order[divergence.row],
        "residue": to_float(residue),
        "sentence": sentence,
    }
