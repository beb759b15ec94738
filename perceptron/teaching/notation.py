"""Writing the last weight as a bias b, or as a threshold θ = −b. The learning is the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from perceptron.learning.numbers import MINUS, Number, show_number
from perceptron.teaching.formulas import bracketed, show_all, sum_terms


@dataclass(frozen=True)
class Notation:
    threshold: bool = False
    # A step holds the sum against θ. Where the sum itself is used, θ is taken off it.
    compares: bool = False

    @property
    def name(self) -> str:
        return "threshold" if self.threshold else "bias"

    @property
    def symbol(self) -> str:
        return "θ" if self.threshold else "b"

    def signed(self, values: Sequence[Any]) -> list[Any]:
        """Weights or inputs that end with the bias's. θ is the weight of an input of −1."""
        return [*values[:-1], 0 - values[-1]] if self.threshold else list(values)

    def shown(self, values: Sequence[Number]) -> list[str]:
        return show_all(self.signed(values))

    def sum(self, total: Any, bias: Any) -> Any:
        """The sum as it is written, from w·x + b."""
        return total - bias if self.compares else total

    def bar(self, bias: Number) -> str:
        """What the written sum must pass."""
        return f"θ = {show_number(0 - bias)}" if self.compares else "0"

    def sum_formula(self, weights: Sequence[Number], inputs: Sequence[str], total: Number) -> str:
        shown = self.shown(weights)
        terms, _, last = sum_terms(shown, inputs).rpartition(" + ")
        if not self.compares:
            terms += f" {MINUS} {bracketed(shown[-1])}" if self.threshold else f" + {last}"
        return f"{terms} = {show_number(self.sum(total, weights[-1]))}"
