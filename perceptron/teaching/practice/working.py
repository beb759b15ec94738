"""A step in words, with its own numbers put in."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from perceptron.learning.numbers import show_number
from perceptron.teaching.formulas import bracketed, listed, vector
from perceptron.teaching.practice.table import Step


def show(value: Any) -> str:
    return show_number(Fraction(value) if isinstance(value, int) else value)


def factor(value: Any) -> str:
    return bracketed(show(value))


def shown(values: Iterable[Any]) -> str:
    return vector([show(value) for value in values])


def sum_terms(step: Step) -> str:
    pairs = zip(step.before[:-1], step.x[:-1], strict=True)
    return " + ".join([*(f"{factor(w)}·{factor(x)}" for w, x in pairs), factor(step.before[-1])])


def output_reason(step: Step) -> str:
    """Why the step function gives what it gives."""
    y = show(step.settings.coded(step.fired))
    if step.total:
        return f"{show(step.total)} is {'above' if step.total > 0 else 'below'} 0, so y = {y}"
    if step.settings.tie == "wrong":
        return f"a sum of exactly 0 counts as wrong here, so y = {y}"
    return f"a sum of exactly 0 gives y = {y} here"


def multiplier(step: Step) -> str:
    """What multiplies x in the update, from the formula down to one number."""
    rate, t = factor(step.rate), show(step.settings.coded(step.target))
    if step.settings.rule == "mistake":
        formula = f"η·t = {rate}·{factor(step.missed_by)}"
    elif step.settings.rule == "lms":
        formula = f"η·(t − a) = {rate}·({t} − {factor(step.total)})"
    else:
        formula = f"η·(t − y) = {rate}·({t} − {factor(step.settings.coded(step.fired))})"
    return f"{formula} = {show(step.rate * step.missed_by)}"


def update_terms(step: Step, place: int) -> str:
    """One weight's update, without its result."""
    name, old = step.table.weight_names[place], show(step.before[place])
    return f"{name} = {old} + {factor(step.rate * step.missed_by)}·{factor(step.x[place])}"


def verdict(step: Step) -> str:
    if not step.missed_by:
        return "That is the target, so nothing changes."
    target = show(step.settings.coded(step.target))
    return f"The target is {target}, and {multiplier(step)}."


def worked_reading(step: Step) -> list[str]:
    return [f"The sum is {sum_terms(step)} = {show(step.total)}.", f"Then {output_reason(step)}."]


def worked_step(step: Step) -> list[str]:
    lines = [*worked_reading(step), verdict(step)]
    if step.missed_by:
        learned = range(len(step.before) - (not step.settings.learn_bias))
        updates = [f"{update_terms(step, at)} = {show(step.after[at])}" for at in learned]
        lines.append(f"So {listed(updates)}.")
    return lines
