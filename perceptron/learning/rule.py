"""The perceptron: sum, output, update.

Truth tables, tables and mail all learn in the loop below. It runs as it stands on exact numbers,
and `compiling.py` hands the very same source to Numba for large data.

`weights` has one row an output, and each row ends with the bias. In the formulas x is a row of
inputs, a its sum, y its output, t its target and η the rate.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron.learning.rows import Array, Row, Rows

Formula = Callable[[Any, Any, Any], Any]  # of t, y and a


class Conventions(NamedTuple):
    """What books differ on, in the numbers that the run works in."""

    rate: Any
    margin: Any
    off: Any  # what stands for "does not fire": 0 or −1
    tie_fires: bool
    tie_is_wrong: bool
    only_mistakes: bool  # the rule leaves a row that is right alone
    joint: bool  # the outputs compete, and only the largest sum fires
    learn_bias: bool


class Working(NamedTuple):
    """The table on the blackboard: one line a row, one column an output."""

    sums: Array
    fired: Array
    differences: Array  # they start at 0


def learn(
    difference: Formula,
    error: Formula,
    weights: Array,
    rows: Rows,
    targets: Array,
    conventions: Conventions,
    working: Working,
    updated: Array,
) -> Any:
    """Meet each row in turn, fill in the working, and give the total error.

    `difference` and `error` come from one of the rules in `rules.py`. Online, `updated` is
    `weights` itself. In batch it collects the changes, to be added when the epoch ends.
    """
    sums, fired, differences = working
    joint = conventions.joint and len(weights) > 1
    total_error = 0
    for row in range(len(targets)):
        x = rows.row(row)

        # Sum: a = w·x + b
        for j in range(len(weights)):
            sums[row, j] = weighted_sum(weights[j], x)

        winner = largest(sums[row], targets[row], conventions) if joint else -1
        for j in range(len(weights)):
            a, t = sums[row, j], targets[row, j]

            # Output: y = step(a)
            fires = fired[row, j] = j == winner if joint else step(a, t, conventions)
            if fires == (t > 0) and conventions.only_mistakes:
                continue
            y = conventions.off + int(fires) * (1 - conventions.off)  # 1, or else off
            total_error += error(t, y, a)

            # Update: w ← w + η·(t − y)·x
            differences[row, j] = t_minus_y = difference(t, y, a)
            if conventions.rate != 0 and t_minus_y != 0:
                update(updated[j], conventions.rate * t_minus_y, x, conventions.learn_bias)
    return total_error


def weighted_sum(w: Array, x: Row) -> Any:
    """Added left to right with the bias last, as on paper, so every machine gives these digits."""
    total = 0
    for i in range(len(x.values)):
        total += w[x.column(i)] * x.values[i]
    return total + w[-1] * x.bias_input


def step(a: Any, t: Any, conventions: Conventions) -> Any:
    """Whether a sum fires. A row that is right by less than the margin counts as wrong."""
    threshold = conventions.margin * (2 * int(t > 0) - 1)
    if a == threshold:
        return t <= 0 if conventions.tie_is_wrong else conventions.tie_fires
    return a > threshold


def largest(sums: Array, targets: Array, conventions: Conventions) -> int:
    """The output with the largest sum, the first among equals."""
    winner, best = -1, sums[0]
    for j in range(len(sums)):
        a = sums[j] - conventions.margin if targets[j] > 0 else sums[j]
        true_class_gives_way = a == best and conventions.tie_is_wrong and targets[winner] > 0
        if winner < 0 or a > best or true_class_gives_way:
            winner, best = j, a
    return winner


def update(w: Array, change: Any, x: Row, learn_bias: bool) -> None:
    """Add a multiple of x to the weights. The bias is the weight of one more input."""
    for i in range(len(x.values)):
        w[x.column(i)] += change * x.values[i]
    if learn_bias:
        w[-1] += change * x.bias_input
