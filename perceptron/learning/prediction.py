"""Using trained weights on rows that have no target."""

import numpy as np

from perceptron.learning.arithmetic import as_floats, as_fractions, with_bias_input
from perceptron.learning.rows import Array, ordered_sums
from perceptron.learning.rule import output
from perceptron.learning.settings import Tie

TIED = -1


def sums_of(inputs: Array, weights: Array) -> Array:
    """One row a row of inputs, one column an output. Exact weights give exact sums."""
    rows = with_bias_input(as_fractions(inputs) if weights.dtype == object else as_floats(inputs))
    return np.column_stack([ordered_sums(rows, each) for each in weights])


def outputs_of(sums: Array, tie: Tie) -> Array:
    """With no target to be the opposite of, a tie under `wrong` is off."""
    fired: Array = output(sums, None, "on" if tie == "on" else "off")
    return fired.astype(int)


def classes_of(sums: Array, tie: Tie) -> Array:
    """Each row's class: one output's 0 or 1, or the largest of several sums, or TIED."""
    if sums.shape[1] == 1:
        return outputs_of(sums[:, 0], tie)
    best = sums == sums.max(axis=1, keepdims=True)
    return np.where(best.sum(axis=1) > 1, TIED, best.argmax(axis=1))


def targets_of(labels: Array, classes: int) -> Array:
    """One row an output: a single output for two classes, else one for each class."""
    firing = np.arange(classes) if classes > 2 else np.array([1])
    return np.asarray(labels == firing[:, None], np.int8)
