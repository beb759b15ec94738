"""The family of rules. Each is Δw = η·difference·x, and they differ only in the difference.

t and y are in the chosen coding, so a target that should not fire is 0 or −1.
"""

from dataclasses import dataclass
from math import exp
from typing import Any, Literal

from perceptron.learning.rule import Formula

RuleName = Literal["perceptron", "mistake", "lms", "hebb", "logistic"]


@dataclass(frozen=True, kw_only=True)
class Rule:
    difference: Formula
    formula: str  # the difference as it is written, with blanks for t, y and a
    error: Formula  # one row's share of an epoch's error, before it is halved
    error_formula: str = "Σ(t − y)²/2"
    target_off: int | None = None  # where the formula has a coding of its own for t
    only_mistakes: bool = False  # it leaves a row that is right alone
    smooth: bool = False  # it learns from the sum itself, so its numbers grow ever longer
    exact: bool = True  # it can be worked in fractions


def target_minus_output(t: Any, y: Any, a: Any) -> Any:
    return t - y


def sign_on_a_mistake(t: Any, y: Any, a: Any) -> Any:
    return 0 if y == t else 1 if t > 0 else -1


def target_minus_sum(t: Any, y: Any, a: Any) -> Any:
    return t - a


def target_itself(t: Any, y: Any, a: Any) -> Any:
    return t


def target_minus_sigmoid(t: Any, y: Any, a: Any) -> Any:
    sigmoid = 1 / (1 + exp(-max(a, -700.0)))  # a float cannot hold much more than e⁷⁰⁰
    return (1 if t > 0 else 0) - sigmoid


def output_error(t: Any, y: Any, a: Any) -> Any:
    return (t - y) * (t - y)


def sum_error(t: Any, y: Any, a: Any) -> Any:
    return (t - a) * (t - a)


def sigmoid_error(t: Any, y: Any, a: Any) -> Any:
    return target_minus_sigmoid(t, y, a) ** 2


RULES: dict[RuleName, Rule] = {
    "perceptron": Rule(
        difference=target_minus_output,
        formula="({t} − {y})",
        error=output_error,
        only_mistakes=True,
    ),
    "mistake": Rule(
        difference=sign_on_a_mistake,
        formula="{t}",
        error=output_error,
        target_off=-1,
        only_mistakes=True,
    ),
    "lms": Rule(
        difference=target_minus_sum,
        formula="({t} − {a})",
        error=sum_error,
        error_formula="Σ(t − a)²/2",
        smooth=True,
    ),
    "hebb": Rule(difference=target_itself, formula="{t}", error=output_error),
    "logistic": Rule(
        difference=target_minus_sigmoid,
        formula="({t} − σ({a}))",
        error=sigmoid_error,
        error_formula="Σ(t − σ(a))²/2",
        target_off=0,
        smooth=True,
        exact=False,
    ),
}
