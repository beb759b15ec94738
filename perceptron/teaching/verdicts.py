"""A verdict in words, and the proof behind an impossible one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.learning.arithmetic import as_fractions
from perceptron.learning.constraints import classes_of_targets
from perceptron.learning.divergence import Divergence
from perceptron.learning.numbers import MINUS, show_number, to_float
from perceptron.learning.rows import Array
from perceptron.learning.separability import Conflict
from perceptron.learning.training import Run
from perceptron.learning.verdict import Verdict
from perceptron.teaching.formulas import bracketed, counted, numbered, row_names, show_all, vector

LONGEST_POINT = 12  # a row is called by its inputs if they are this short
_KEPT = {
    "last": "these weights",
    "pocket": "the pocket weights",
    "averaged": "the averaged weights",
}


# Why a rule that does not learn from mistakes alone may never get every row right.
_NO_PROMISE = {
    "lms": "LMS shrinks the squared error, not the mistakes, so it may never get there; "
    "too high a rate makes it swing ever wider.",
    "hebb": "Hebb’s rule adds every row, right or wrong, so more epochs only repeat the same "
    "change. It may never get there.",
    "logistic": "The logistic rule shrinks a smooth error, not the mistakes. It may need many more "
    "epochs, or a lower rate.",
}


def _boundary(run: Run) -> str:
    if run.settings.joint:
        return "set of weights"
    return {1: "point", 2: "line", 3: "plane"}.get(run.inputs.shape[1], "hyperplane")


def _given_rows(rows: Sequence[int], order: Sequence[int]) -> list[int]:
    return sorted(order[row] for row in rows)


def describe(
    verdict: Verdict, run: Run, inputs: Array, order: Sequence[int], names: Sequence[str]
) -> dict[str, Any]:
    """`inputs` are those that were judged, and `order` gives each one's row in the data."""
    told: dict[str, Any] = {"kind": verdict.kind, "wrong": verdict.wrong, "notes": []}
    boundary, wrong = (
        _boundary(run),
        f"{_KEPT[run.settings.keep]} get {counted(verdict.wrong, 'row')} wrong",
    )
    if verdict.kind == "learned":
        effort = f"{counted(verdict.epochs, 'epoch')} and {counted(verdict.mistakes, 'mistake')}"
        told["sentence"] = (
            f"Learned after {effort}."
            if verdict.mistakes
            else "Learned: every row was right from the start."
        )
        told["notes"] = _closeness(verdict, run, order)
        told["margin"] = verdict.margin
    elif verdict.kind == "separable":
        told["sentence"] = f"Not there yet: a separating {boundary} exists, but {wrong}."
        told["notes"] = [_prospects(run, verdict.outputs)]
    elif verdict.conflict:
        told["rows"] = _given_rows(verdict.conflict.rows, order)
        fixed = "" if run.settings.learn_bias else " with this fixed bias"
        together = "all " if len(told["rows"]) > 2 else "both " if len(told["rows"]) > 1 else ""
        told["sentence"] = (
            f"Impossible{fixed}: no {boundary} gets {row_names(told['rows'])} {together}right."
        )
        if not verdict.conflict.proof[0].times:
            told["notes"] = ["This was checked exactly, but the proof is too long to write out."]
        else:
            told["proof"] = _proof(verdict.conflict, verdict.outputs, run, inputs, order, names)
    else:
        told["sentence"] = f"Not learned: {wrong}."
        told["notes"] = [
            "The table is too large or too finely balanced to tell "
            f"whether a separating {boundary} exists."
        ]
    if bound := verdict.novikoff:
        told["bound"] = bound.bound
        told["notes"].append(
            f"Novikoff’s bound is (R/γ)² = ({bound.radius:.4g}/{bound.best_margin:.4g})², "
            f"so at most {counted(bound.bound, 'mistake')}."
        )
    return told


def _closeness(verdict: Verdict, run: Run, order: Sequence[int]) -> list[str]:
    if run.settings.joint:
        if not verdict.on_the_line:
            return ["On every row, the true class has the largest sum."]
        rows = row_names(_given_rows(verdict.on_the_line, order))
        return [f"On {rows} the largest sums are equal, and the first among equals is right."]
    if verdict.margin is None:
        return ["The weights are all 0, so there is no boundary: every row gets the same output."]
    if not verdict.on_the_line:
        margin = show_number(float(f"{verdict.margin:.3g}"))
        return [f"The margin, from the {_boundary(run)} to the nearest row, is {margin}."]
    rows = row_names(_given_rows(verdict.on_the_line, order)).capitalize()
    verb = "sits" if len(verdict.on_the_line) == 1 else "sit"
    place = "threshold" if run.inputs.shape[1] == 1 else _boundary(run)
    return [
        f"{rows} {verb} on the {place}, where a sum of 0 counts as {run.settings.tie}: "
        "right, with a margin of 0."
    ]


def _prospects(run: Run, outputs: slice) -> str:
    if run.settings.rule in _NO_PROMISE:
        return _NO_PROMISE[run.settings.rule]
    if run.settings.keep == "averaged":
        return "The average takes in every early mistake, so it may never get there: keep the last."
    last = run.epochs[-1]
    if last.wrong[:, outputs].any() and any(
        (epoch.before[outputs] == last.after[outputs]).all() for epoch in run.epochs
    ):
        advice = (
            "Rounding swallows the changes: use exact arithmetic."
            if run.settings.learn_bias
            else "Change the rate, or let the bias learn."
        )
        return (
            f"The weights have come back to where they were, so it will never get there. {advice}"
        )
    if not run.settings.learn_bias:
        return "With a fixed bias, steps of this size may never get there: a lower rate can help."
    return "With enough epochs this rule is sure to get there."


def _proof(
    conflict: Conflict,
    outputs: slice,
    run: Run,
    inputs: Array,
    order: Sequence[int],
    names: Sequence[str],
) -> dict[str, Any]:
    """Each row's constraint, turned so that all face one way, and the total of their multiples."""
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
            must, left = f"be {names[own]}", f"a({names[own]}) − a({names[reason.rival]})"
        else:
            must, side = ("fire", 1) if own else ("not fire", -1)
            factors = [*(side * x), lead if fixed else Fraction(side)]
            left = _combination(factors, [*symbols, "" if fixed else "b"])
        lines.append(
            {
                "row": order[reason.row],
                "reason": f"{name} must {must}",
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
    online = run.settings.update == "online"
    when = (
        f"{'at step' if online else 'in epoch'} {divergence.step:,}"
        if divergence.step
        else "at the end"
    )
    whose = f" for {output_names[divergence.output]}" if len(output_names) > 1 else ""
    residue = Fraction(divergence.float_sum) - Fraction(divergence.exact_sum)
    sentence = (
        f"Exact and float64 arithmetic differ {when}: row {order[divergence.row] + 1} sums to "
        f"{show_number(divergence.exact_sum)}{whose} on paper, "
        f"but to {show_number(divergence.float_sum)} in floats."
    )
    return {
        "step": divergence.step,
        "row": order[divergence.row],
        "residue": to_float(residue),
        "sentence": sentence,
    }
