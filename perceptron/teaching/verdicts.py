"""A verdict in words, and the proof behind an impossible one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from perceptron.learning.arithmetic import as_fractions
from perceptron.learning.numbers import MINUS, show_number, to_float
from perceptron.learning.parting import Parting
from perceptron.learning.separability import Conflict, strict_rows
from perceptron.learning.training import Run
from perceptron.learning.verdict import Verdict
from perceptron.teaching.formulas import bracketed, counted, numbered, row_names, show_all, vector

LONGEST_POINT = 12  # a row is called by its inputs if they are this short
_KEPT = {
    "last": "these weights",
    "pocket": "the pocket weights",
    "averaged": "the averaged weights",
}


def _boundary(run: Run) -> str:
    return {1: "point", 2: "line", 3: "plane"}.get(run.inputs.shape[1], "hyperplane")


def _given_rows(rows: Sequence[int], order: Sequence[int]) -> list[int]:
    return sorted(order[row] for row in rows)


def describe(verdict: Verdict, run: Run, which: int, order: Sequence[int]) -> dict[str, Any]:
    """`order` gives the row in the data for each row in the run."""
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
        told["notes"] = [_prospects(run, which)]
    elif verdict.conflict:
        told["rows"] = _given_rows(verdict.conflict.rows, order)
        fixed = "" if run.settings.learn_bias else " with this fixed bias"
        together = "all " if len(told["rows"]) > 2 else "both " if len(told["rows"]) > 1 else ""
        told["sentence"] = (
            f"Impossible{fixed}: no {boundary} gets {row_names(told['rows'])} {together}right."
        )
        if verdict.conflict.multipliers:
            told["proof"] = _proof(verdict.conflict, run, which, order)
        else:
            told["notes"] = [
                "The table is too wide for an exact proof, so this was checked in floats."
            ]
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


def _prospects(run: Run, which: int) -> str:
    if run.settings.rule == "lms":
        return (
            "LMS shrinks the squared error, not the mistakes, so it may never get there; "
            "too high a rate makes it swing ever wider."
        )
    if run.settings.keep == "averaged":
        return "The average takes in every early mistake, so it may never get there: keep the last."
    last = run.epochs[-1][which].weights.tolist()
    if run.epochs[-1][which].wrong.size and any(
        run.before(epoch, which).tolist() == last for epoch in range(len(run.epochs))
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


def _proof(conflict: Conflict, run: Run, which: int, order: Sequence[int]) -> dict[str, Any]:
    """Each row's demand, turned so that all face one way, and what their multiples add up to."""
    rows, fixed = list(conflict.rows), not run.settings.learn_bias
    targets = run.targets[which, rows]
    strict = strict_rows(targets, run.settings.tie)
    symbols = [numbered("w", column + 1) for column in range(run.inputs.shape[1])] + [
        "" if fixed else "b"
    ]
    constant = run.start[which, -1] if fixed else Fraction(1)
    lines, left_over = [], Fraction(0)
    for row, inputs, target, is_strict, times in zip(
        rows,
        as_fractions(run.inputs[rows]),
        targets,
        strict,
        conflict.multipliers or (),
        strict=True,
    ):
        side = 1 if target else -1
        factors = [side * value for value in (*inputs, constant)]
        left_over += times * factors[-1]
        point = vector(show_all(inputs))
        name = point if len(point) <= LONGEST_POINT else f"Row {order[row] + 1}"
        lines.append(
            {
                "row": order[row],
                "reason": f"{name} must {'fire' if target else 'not fire'}",
                "times": "" if times == 1 else f"{show_number(Fraction(times))} ×",
                "inequality": f"{_combination(factors, symbols)} {'>' if is_strict else '≥'} 0",
            }
        )
    total = f"{show_number(left_over)} {'>' if strict.any() else '≥'} 0"
    return {"lines": sorted(lines, key=lambda line: line["row"]), "total": total}


def _combination(factors: Sequence[Fraction], symbols: Sequence[str]) -> str:
    text = ""
    for factor, symbol in zip(factors, symbols, strict=True):
        if factor:
            size = "" if abs(factor) == 1 and symbol else bracketed(show_number(abs(factor)))
            sign = MINUS if factor < 0 else "+"
            text += (f" {sign} " if text else sign.strip("+")) + size + symbol
    return text or "0"


def describe_parting(
    parting: Parting, output_names: Sequence[str], order: Sequence[int], *, online: bool
) -> dict[str, Any]:
    when = (
        f"{'at step' if online else 'in epoch'} {parting.step:,}" if parting.step else "at the end"
    )
    whose = f" for {output_names[parting.output]}" if len(output_names) > 1 else ""
    residue = Fraction(parting.float_sum) - Fraction(parting.exact_sum)
    sentence = (
        f"Exact and float64 arithmetic differ {when}: row {order[parting.row] + 1} sums to "
        f"{show_number(parting.exact_sum)}{whose} on paper, "
        f"but to {show_number(parting.float_sum)} in floats."
    )
    return {
        "step": parting.step,
        "row": order[parting.row],
        "residue": to_float(residue),
        "sentence": sentence,
    }
