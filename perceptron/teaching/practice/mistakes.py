"""The mistakes that people make in a step, each as a way to work the step wrongly.

To diagnose a line is to make every mistake and see which gives exactly that line. Several may,
so the list is in order: the first that fits is the one that the student is told.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from perceptron.learning.rows import Array, ordered_sums
from perceptron.learning.settings import Tie
from perceptron.teaching.practice.table import Line, Step
from perceptron.teaching.practice.working import multiplier, output_reason, show, shown, sum_terms


@dataclass(frozen=True)
class Mistake:
    name: str
    summary: str  # finishes "You would get the same by …"
    lines: Callable[[Step], Iterable[Line]]  # what a person who makes it writes
    sentence: str  # filled in from `_facts`


def _moved(step: Step, by: Any, x: Array | None = None) -> list[Line]:
    """The step with `by`·x added to the weights, and a fixed bias left alone."""
    weights = step.before + by * (step.x if x is None else x) if by else step.before.copy()
    if not step.settings.learn_bias:
        weights[-1] = step.before[-1]
    return [step.ending(weights)]


def _scaled(step: Step, weights: Any, bias: Any) -> list[Line]:
    """The step with the weights' true change multiplied by one number, the bias's by another."""

    def end(place: int, times: Any) -> Any:
        if times in (0, 1):
            return (step.after if times else step.before)[place]
        return step.before[place] + times * step.change[place]

    ends = [end(place, weights) for place in range(len(step.x) - 1)]
    return [step.ending(step.table.numbers([*ends, end(-1, bias)]))]


def _summed(step: Step, weights: Array, x: Array) -> list[Line]:
    return [step.with_sum(np.asarray(ordered_sums(x, weights)).item()).line]


def _other_tie(step: Step) -> list[Line]:
    return (
        [step.under(tie=tie).line for tie in get_args(Tie)]
        if step.table.same(step.total, 0)
        else []
    )


def _updated_when_right(step: Step) -> list[Line]:
    if step.missed_by:
        return []
    sizes = (1, -1, 2, -2) if step.settings.off else (1, -1)
    return [line for size in sizes for line in _moved(step, size * step.rate)]


def _other_coding(step: Step) -> list[Line]:
    other = step.under(coding="0/1" if step.settings.off else "-1/+1")
    return [other.line, step.ending(other.after)]


def _other_rule(step: Step) -> list[Line]:
    if step.settings.rule == "lms":
        return []
    doubled = step.under(rule="perceptron", coding="-1/+1")
    return [step.ending(doubled.after), step.under(rule="mistake").line]


def _other_rows(step: Step) -> list[Line]:
    near = step.table.rows([step.row - 1, (step.row + 1) % len(step.table.inputs)]).values
    return [line for x in near for line in _moved(step, step.rate * step.missed_by, x)]


def _change_only(step: Step) -> list[Line]:
    return [step.ending(step.change)]


def _swapped(step: Step) -> list[Line]:
    return [step.ending(np.append(step.after[-2::-1], step.after[-1]))]


def _bias_times(step: Step, times: int) -> list[Line]:
    return [step.with_sum(step.total + (times - 1) * step.before.item(-1)).line]


def _signs_lost(step: Step) -> list[Line]:
    # A minus times a minus, taken as a minus.
    both = (step.before < 0) & (step.x < 0)
    return _summed(step, np.where(both, -step.before, step.before), step.x) if both.any() else []


def _start_again(step: Step) -> list[Line]:
    return [Step(step.table, step.index, step.table.numbers(step.table.start)).line]


def _reversed(step: Step) -> list[Line]:
    return [Line(total=step.total, output=step.settings.coded(not step.fired))]


# fmt: off
MISTAKES = (
    Mistake("tie_rule", "using another rule for a sum of 0", _other_tie,
            "You used another tie rule. The sum is {terms} = {sum}, and {reason}."),
    Mistake("no_update", "making no update", lambda s: _scaled(s, 0, 0),
            "You kept {old}, but this row calls for an update: the sum is {sum}, y = {y} and "
            "the target is {t}."),
    Mistake("bias_not_updated", "leaving the bias as it was", lambda s: _scaled(s, 1, 0),
            "You left the bias at {old_bias}. It learns like any weight, with an input of 1: "
            "{multiplier}, so it becomes {bias}."),
    Mistake("updated_when_right", "updating on a row that was right", _updated_when_right,
            "You changed {old} to {yours}, but this row was right: the sum is {sum} and "
            "y = t = {t}, so nothing changes."),
    Mistake("sign_flipped", "flipping the sign of the update", lambda s: _scaled(s, -1, -1),
            "You moved the wrong way, from {old} to {yours}. Here {multiplier}, and that many "
            "times x is added."),
    Mistake("rate_omitted", "leaving out the rate", lambda s: _moved(s, s.missed_by),
            "You left out the rate to get {yours}. With it, {multiplier}."),
    Mistake("other_coding", "using the other coding", _other_coding,
            "You worked with {other_coding} to get {yours}. Here t and y are {coding}."),
    Mistake("other_rule", "mixing up η·t·x and η·(t − y)·x", _other_rule,
            "You got {yours} by mixing up η·t·x and η·(t − y)·x. Here {multiplier}."),
    Mistake("bias_sign_flipped", "moving the bias the wrong way", lambda s: _scaled(s, 1, -1),
            "You moved the bias from {old_bias} to {your_bias}, as a threshold would move. "
            "A bias moves as the weights do: {multiplier}."),
    Mistake("fixed_bias_updated", "updating a fixed bias",
            lambda s: [s.under(learn_bias=True).line],
            "You moved the bias to {your_bias}, but here it is fixed at {old_bias}."),
    Mistake("bias_rate_omitted", "leaving the rate out of the bias's update",
            lambda s: _moved(s, s.missed_by, np.append(s.rate * s.x[:-1], s.x[-1])),
            "You left the rate out of the bias's update to get {your_bias}. With it, "
            "{multiplier}."),
    Mistake("weights_not_updated", "updating only the bias", lambda s: _scaled(s, 0, 1),
            "You moved only the bias, to {your_bias}. Each weight moves too: {multiplier}, "
            "times its own input in {x}."),
    Mistake("inputs_ignored", "not multiplying the update by the inputs",
            lambda s: _moved(s, s.rate * s.missed_by, np.ones_like(s.x)),
            "You moved every weight by the same amount to get {yours}. Here {multiplier}, and "
            "each weight moves by that times its own input in {x}."),
    Mistake("bias_per_input", "updating the bias once for each input",
            lambda s: _scaled(s, 1, len(s.x) - 1),
            "You moved the bias once for each input, to {your_bias}. It moves once: "
            "{multiplier}."),
    Mistake("change_only", "writing down the change, not the new weights", _change_only,
            "Your {yours} is the change. Add it to the old values, {old}."),
    Mistake("rate_twice", "multiplying by the rate twice", lambda s: _scaled(s, s.rate, s.rate),
            "You multiplied by the rate twice to get {yours}. Once is enough: {multiplier}."),
    Mistake("sum_for_output", "using the sum in place of y", lambda s: [s.under(rule="lms").line],
            "You used the sum, {sum}, in place of y = {y} to get {yours}. That is the LMS rule."),
    Mistake("output_for_sum", "using y in place of the sum",
            lambda s: [s.under(rule="perceptron").line] if s.settings.rule == "lms" else [],
            "You used y = {y} to get {yours}, but LMS uses the sum: {multiplier}."),
    Mistake("bias_not_in_sum", "leaving the bias out of the sum", lambda s: _bias_times(s, 0),
            "You left the bias, {old_bias}, out of the sum to get {yours}. The sum is {terms}."),
    Mistake("bias_subtracted", "subtracting the bias in the sum", lambda s: _bias_times(s, -1),
            "You took the bias, {old_bias}, away to get {yours}. A bias is added: {terms}."),
    Mistake("minus_times_minus", "taking minus times minus as minus", _signs_lost,
            "You took a minus times a minus as a minus to get {yours}. Look again at {terms}."),
    Mistake("inputs_as_ones", "counting every input that is not 0 as 1",
            lambda s: _summed(s, s.before, np.where(s.x == 0, s.x, 1)),
            "You counted each input that is not 0 as 1 to get {yours}. The inputs are {x}."),
    Mistake("weights_swapped", "writing the weights in reverse", _swapped,
            "Your {yours} has the right weights in reverse order."),
    Mistake("wrong_row", "updating with another row's inputs", _other_rows,
            "You got {yours} with the inputs of a neighbouring row. This row is {x}."),
    Mistake("old_weights", "going back to the starting weights", _start_again,
            "You went back to the starting weights to get {yours}. Each step goes on from the "
            "one before, so this one starts at {old}."),
    Mistake("output_reversed", "reading the step function backwards", _reversed,
            "You wrote y = {your_output}, but {reason}."),
)
# fmt: on


def fitting(step: Step, written: Line) -> list[Mistake]:
    """Every mistake that gives exactly what was written, where that is not the true line."""
    return [
        mistake
        for mistake in MISTAKES
        if any(
            step.table.agree(written, line)
            for line in mistake.lines(step)
            if line.weights is not None or written.weights is None
        )
    ]


def explain(mistake: Mistake, step: Step, written: Line) -> str:
    return mistake.sentence.format_map(_facts(step, written))


def _facts(step: Step, written: Line) -> dict[str, str]:
    settings = step.settings
    codings = ("0 and 1", "−1 and +1")
    facts = {
        "terms": sum_terms(step),
        "sum": show(step.total),
        "reason": output_reason(step),
        "multiplier": multiplier(step),
        "x": shown(step.x[:-1]),
        "y": show(settings.coded(step.fired)),
        "t": show(settings.coded(step.target)),
        "old": shown(step.before),
        "old_bias": show(step.before[-1]),
        "bias": show(step.after[-1]),
        "coding": codings[-settings.off],
        "other_coding": codings[1 + settings.off],
    }
    if written.total is not None:
        facts["yours"] = show(written.total)
    if written.output is not None:
        facts["your_output"] = show(written.output)
        facts["yours"] = f"y = {show(written.output)}"
    if written.weights is not None:
        facts |= {"yours": shown(written.weights), "your_bias": show(written.weights[-1])}
    return facts
