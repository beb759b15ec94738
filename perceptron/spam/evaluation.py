"""How well a filter does on emails that it has not seen."""

from dataclasses import dataclass

import numpy as np

from perceptron.learning.rows import Array

THRESHOLDS_A_SIDE = 20


@dataclass(frozen=True)
class Confusion:
    """The four ways that a verdict can go."""

    spam_caught: int
    spam_missed: int
    ham_passed: int
    ham_blocked: int

    @property
    def spam(self) -> int:
        """Also the errors of a filter that always says ham."""
        return self.spam_caught + self.spam_missed

    @property
    def ham(self) -> int:
        return self.ham_passed + self.ham_blocked

    @property
    def emails(self) -> int:
        return self.spam + self.ham

    @property
    def errors(self) -> int:
        return self.spam_missed + self.ham_blocked


def confusion(sums: Array, spam: Array, threshold: float = 0) -> Confusion:
    """Count the verdicts when a sum above the threshold means spam."""
    blocked = sums > threshold
    ways = (spam & blocked, spam & ~blocked, ~spam & ~blocked, ~spam & blocked)
    return Confusion(*(int(np.count_nonzero(way)) for way in ways))


def trade_off(sums: Array, spam: Array, chosen: float = 0) -> dict[float, Confusion]:
    """The chosen threshold and round ones on both sides of 0, rising, and the verdicts at each.

    They reach from below the lowest spam to the highest ham, and lie closest together near 0.
    """
    usual = float(np.median(np.abs(sums))) if len(sums) else 0
    steps = np.linspace(0, 1, THRESHOLDS_A_SIDE + 1) ** 2
    lowest = 1.1 * sums[spam].min(initial=-usual)
    highest = 1.1 * sums[~spam].max(initial=usual)
    rounded = {float(f"{at:.2g}") + 0.0 for at in (*(lowest * steps), *(highest * steps))}
    return {at: confusion(sums, spam, at) for at in sorted(rounded | {chosen})}


def misjudged(sums: Array, spam: Array) -> Array:
    """The rows judged wrongly, those with the sum furthest from 0 first."""
    wrong = np.flatnonzero((sums > 0) != spam)
    return wrong[np.argsort(-np.abs(sums[wrong]), kind="stable")]
