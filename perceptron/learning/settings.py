"""The conventions in which books differ, as one frozen value."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from perceptron.learning.rules import RULES, Rule, RuleName

Coding = Literal["0/1", "-1/+1"]
Tie = Literal["off", "on", "wrong"]
Update = Literal["batch", "online"]
Arithmetic = Literal["exact", "float64"]
Keep = Literal["last", "pocket", "averaged"]
Multiclass = Literal["independent", "joint"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to train. docs/conventions.md explains each setting."""

    rule: RuleName = "perceptron"
    coding: Coding = "0/1"
    tie: Tie = "off"
    update: Update = "batch"
    rate: Fraction = Fraction(1, 100)
    epochs: int = 10
    learn_bias: bool = True
    stop_when_learned: bool = False
    arithmetic: Arithmetic | None = None  # None picks by size
    keep: Keep = "last"
    margin: Fraction = Fraction(0)
    multiclass: Multiclass = "independent"

    @property
    def joint(self) -> bool:
        return self.multiclass == "joint"

    @property
    def learning_rule(self) -> Rule:
        """Competing outputs add η·x to one class and take it from another, in either coding."""
        return RULES["mistake" if self.joint else self.rule]

    @property
    def off(self) -> int:
        """The number that stands for "does not fire"."""
        return 0 if self.coding == "0/1" else -1

    def coded(self, fires: int) -> int:
        """A target or an output, 1 or 0, in the chosen coding."""
        return 1 if fires else self.off
