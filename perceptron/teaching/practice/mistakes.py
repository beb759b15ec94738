"""The mistakes that people make in a step, each as a way to work the step wrongly.

To diagnose a line is to make every mistake and see which gives exactly that line. Several may,
so the list is in order: the first that fits is the one that the student is told.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from perceptron.learning.rows import Array
from perceptron.learning.settings import Tie
from perceptron.teaching.practice.table import Line, WorkedStep
from perceptron.teaching.practice.working import multiplier, output_reason, show, shown, sum_terms


@dataclass(frozen=True)
class Mistake:
    name: str
    summary: str  # finishes "You would get the same by …"
    lines: Callable[[WorkedStep], Iterable[Line]]  # what a person who makes it writes
    sentence: str  # filled in from `_facts`


def _moved(step: WorkedStep, by: Any, x: Array | None = None) -> list[Line]:
    """The step with `by`·x added to the weights, and a fixed bias left alone."""
    weights = step.before + by * (step.x if x is None else x) if by else step.before.copy()
    if not step.settings.learn_bias:
        weights[-1] = step.before[-1]
    return [step.ending(weights)]


def _scaled(step: WorkedStep, weights: Any, bias: Any) -> list[Line]:
    """The step with the weights' true change multiplied by one number, the bias's by another."""

    def end(place: int, times: Any) -> Any:
        if times in (0, 1):
            return (step.after if times else step.before)[place]
        return step.before[place] + times * step.change[place]

    ends = [end(place, weights) for place in range(len(step.x) - 1)]
    return [step.ending(step.table.numbers([*ends, end(-1, bias)]))]


def _summed(step: WorkedStep, weights: Array, x: Array) -> list[Line]:
    return [step.with_sum(sum(weights * x)).line]


def _other_tie(step: WorkedStep) -> list[Line]:
    at_the_bar = step.table.same(step.total, step.settings.margin * (2 * step.target - 1))
    return [step.under(tie=tie).line for tie in get_args(Tie) if at_the_bar]


def _updated_when_right(step: WorkedStep) -> list[Line]:
    if step.difference:
        return []
    sizes = (1, -1, 2, -2) if step.settings.off else (1, -1)
    return [line for size in sizes for line in _moved(step, size * step.rate)]


def _other_coding(step: WorkedStep) -> list[Line]:
    other = step.under(coding="0/1" if step.settings.off else "-1/+1")
    return [other.line, step.ending(other.after)]


def _other_rule(step: WorkedStep) -> list[Line]:
    if not step.settings.learning_rule.only_mistakes:
        return []
    doubled = step.under(rule="perceptron", coding="-1/+1")
    return [step.ending(doubled.after), step.under(rule="mistake").line]


def _other_rows(step: WorkedStep) -> list[Line]:
    near = map(step.table.row, [step.row - 1, (step.row + 1) % len(step.table.inputs)])
    return [line for x in near for line in _moved(step, step.rate * step.difference, x)]


def _repeats_ignored(step: WorkedStep) -> list[Line]:
    """A word that comes twice, counted once in the update, and perhaps in the sum as well."""
    if not all(count >= 0 and count % 1 == 0 for count in step.x) or max(step.x) < 2:
        return []
    once = np.minimum(step.x, 1)
    steps = (step, step.with_sum(sum(step.before * once)))
    return [line for each in steps for line in _moved(each, each.rate * each.difference, once)]


def _change_only(step: WorkedStep) -> list[Line]:
    return [step.ending(step.change)]


def _swapped(step: WorkedStep) -> list[Line]:
    return [step.ending(np.append(step.after[-2::-1], step.after[-1]))]


def _bias_times(step: WorkedStep, times: int) -> list[Line]:
    return [step.with_sum(step.total + (times - 1) * step.before.item(-1)).line]


def _signs_lost(step: WorkedStep) -> list[Line]:
    # A minus times a minus, taken as a minus.
    both = (step.before < 0) & (step.x < 0)
    return _summed(step, np.where(both, -step.before, step.before), step.x) if both.any() else []


def _start_again(step: WorkedStep) -> list[Line]:
    return [WorkedStep(step.table, step.index, step.table.numbers(step.table.start)).line]


def _reversed(step: WorkedStep) -> list[Line]:
    return [Line(total=step.total, output=step.settings.coded(not step.fired))]


# fmt: off
MISTAKES = (
    Mistake("tie_rule", "using another rule for a sum of 0", _other_tie,
            "You used another tie rule. The sum is {terms} = {sum}, and {reason}."),
    Mistake("no_update", "making no update", lambda s: _scaled(s, 0, 0),
            "You kept {old}, but this row calls for an update: the sum is {sum}, y = {y}, "
            "the target is {t}, and {multiplier}."),
    Mistake("bias_not_updated", "leaving the bias as it was", lambda s: _scaled(s, 1, 0),
            "You left the bias at {old_bias}. It learns like any weight, with an input of 1: "
            "{multiplier}, so it becomes {bias}."),
    Mistake("updated_when_right", "updating on a row that was right", _updated_when_right,
            "You changed {old} to {yours}, but this row was right: the sum is {sum} and "
            "y = t = {t}, so nothing changes."),
    Mistake("sign_flipped", "flipping the sign of the update", lambda s: _scaled(s, -1, -1),
            "You moved the wrong way, from {old} to {yours}. Here {multiplier}, and that many "
            "times x is added."),
    Mistake("rate_omitted", "leaving out the rate", lambda s: _moved(s, s.difference),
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
            lambda s: _moved(s, s.difference, np.append(s.rate * s.x[:-1], s.x[-1])),
            "You left the rate out of the bias's update to get {your_bias}. With it, "
            "{multiplier}."),
    Mistake("weights_not_updated", "updating only the bias", lambda s: _scaled(s, 0, 1),
            "You moved only the bias, to {your_bias}. Each weight moves too: {multiplier}, "
            "times its own input in {x}."),
    Mistake("inputs_ignored", "not multiplying the update by the inputs",
            lambda s: _moved(s, s.rate * s.difference, np.ones_like(s.x)),
            "You moved every weight by the same amount to get {yours}. Here {multiplier}, and "
            "each weight moves by that times its own input in {x}."),
    Mistake("repeats_ignored", "counting a repeated word, or an input above 1, just once",
            _repeats_ignored,
            "You counted an input above 1 just once to get {yours}. The inputs are {x}, and each "
            "counts in full: a word that comes twice moves its weight twice as far."),
    Mistake("bias_per_input", "updating the bias once for each input",
            lambda s: _scaled(s, 1, len(s.x) - 1),
            "You moved the bias once for each input, to {your_bias}. It moves once: "
            "{multiplier}."),
    Mistake("change_only", "writing down the change, not the new weights", _change_only,
            "Your {yours} is the change. Add it to the old values, {old}."),
    Mistake("rate_twice", "multiplying by the rate twice", lambda s: _scaled(s, s.rate, s.rate),
            "You multiplied by the rate twice to get {yours}. Once is enough: {multiplier}."),
    Mistake("sum_for_output", "using the sum in place of y",
            lambda s: [s.under(rule="lms").line] if s.settings.learning_rule.only_mistakes else [],
            "You used the sum, {sum}, in place of y = {y} to get {yours}. That is the LMS rule."),
    Mistake("output_for_sum", "using y in place of the sum",
            lambda s: [s.under(rule="perceptron").line] if s.settings.learning_rule.smooth else [],
            "You used y = {y} to get {yours}, but this rule uses the sum: {multiplier}."),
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


def fitting(step: WorkedStep, written: Line) -> list[Mistake]:
    """Every mistake that gives what was written, where that is not the true line."""
    made = [
        (mistake, line)
        for mistake in MISTAKES
        for line in mistake.lines(step)
        if line.weights is not None or written.weights is None
    ]
    fits = [mistake for mistake, line in made if step.table.agree(written, line)]
    if not fits and step.table.allows_rounding:
        fits = [mistake for mistake, line in made if step.table.rounds(written, line)]
    return list(dict.fromkeys(fits))


def explain(mistake: Mistake, step: WorkedStep, written: Line) -> str:
    return mistake.sentence.format_map(_facts(step, written))


def _facts(step: WorkedStep, written: Line) -> dict[str, str]:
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
