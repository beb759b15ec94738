"""A step in words, with its own numbers put in."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from perceptron.learning.numbers import show_number
from perceptron.teaching import formulas
from perceptron.teaching.formulas import bracketed, listed, vector
from perceptron.teaching.practice.table import WorkedStep


def show(value: Any) -> str:
    if value is None:  # a box left blank
        return "?"
    return show_number(Fraction(value) if isinstance(value, int) else value)


def factor(value: Any) -> str:
    return bracketed(show(value))


def shown(values: Iterable[Any]) -> str:
    return vector([show(value) for value in values])


def sum_terms(step: WorkedStep) -> str:
    return formulas.sum_terms([*map(show, step.before)], [*map(show, step.x)])


def output_reason(step: WorkedStep) -> str:
    return formulas.output_reason(step.result, step.settings)


def multiplier(step: WorkedStep) -> str:
    """What multiplies x in the update, from the formula down to one number."""
    formula = f"η·{formulas.difference_formula(step.settings)}"
    terms = formulas.multiplier_terms(step.result, step.settings)
    return f"{formula} = {terms} = {show(step.rate * step.difference)}"


def update_terms(step: WorkedStep, place: int) -> str:
    """One weight's update, without its result."""
    name, old = step.table.weight_names[place], show(step.before[place])
    return f"{name} = {old} + {factor(step.rate * step.difference)}·{factor(step.x[place])}"


def verdict(step: WorkedStep) -> str:
    if not step.difference and step.fired == step.target:
        return "That is the target, so nothing changes."
    target = show(step.settings.coded(step.target))
    return f"The target is {target}, and {multiplier(step)}."


def worked_reading(step: WorkedStep) -> list[str]:
    return [f"The sum is {sum_terms(step)} = {show(step.total)}.", f"Then {output_reason(step)}."]


def worked_step(step: WorkedStep) -> list[str]:
    lines = [*worked_reading(step), verdict(step)]
    if step.difference:
        learned = range(len(step.before) - (not step.settings.learn_bias))
        updates = [f"{update_terms(step, at)} = {show(step.after[at])}" for at in learned]
        lines.append(f"So {listed(updates)}.")
    return lines
