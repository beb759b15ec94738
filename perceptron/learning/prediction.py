"""Using trained weights on rows that have no target."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.learning.arithmetic import as_floats, as_fractions
from perceptron.learning.preparation import Scale
from perceptron.learning.problem import float_problem, is_small
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array, float_rows
from perceptron.learning.settings import Settings, Tie


def sums_of(inputs: Any, weights: Array) -> Array:
    """One line a row of inputs, one column an output. Exact weights give exact sums."""
    if weights.dtype == object:  # exact numbers add up alike in any order
        inputs = inputs if isinstance(inputs, np.ndarray) else inputs.toarray()
        return np.asarray(as_fractions(inputs) @ weights[:, :-1].T + weights[:, -1])
    # By the training loop itself, so that a row's sum has the same last digit in both.
    no_targets, weights = np.zeros((len(weights), inputs.shape[0])), np.array(weights, order="C")
    problem = float_problem(float_rows(as_floats(inputs)), no_targets, weights, Settings())
    return replace(problem, large=not is_small(problem.cost, inputs)).judge(weights).sums


def scaled_sums(inputs: Any, scale: Scale | None, weights: Array) -> Array:
    """For weights that were trained on scaled inputs. Sums that no float can hold are refused."""
    with np.errstate(all="ignore"):
        sums = sums_of(scale.apply(inputs) if scale else inputs, weights)
    if sums.dtype != object and not np.isfinite(sums).all():
        raise InputError("These inputs give a sum past what a float can hold.", "rows")
    return sums


def outputs_of(sums: Array, tie: Tie) -> Array:
    """With no target to be the opposite of, a tie under `wrong` is off."""
    return np.asarray(sums >= 0 if tie == "on" else sums > 0, int)


def classes_of(sums: Array, tie: Tie) -> Array:
    """Each row's class: one output's 0 or 1, or else the first of the largest sums."""
    return outputs_of(sums[:, 0], tie) if sums.shape[1] == 1 else np.asarray(sums.argmax(axis=1))


def ties_of(sums: Array) -> Array:
    """The rows whose class the sums leave open."""
    if sums.shape[1] == 1:
        return np.asarray(sums[:, 0] == 0)
    return np.asarray((sums == sums.max(axis=1, keepdims=True)).sum(axis=1) > 1)


def fired_of(sums: Array, settings: Settings) -> Array:
    """Each output's 1 or 0."""
    if settings.joint:
        return np.asarray(classes_of(sums, settings.tie)[:, None] == np.arange(sums.shape[1]), int)
    return outputs_of(sums, settings.tie)


def targets_of(labels: Array, classes: Array, *, joint: bool = False) -> Array:
    """One row an output. Two classes need a single output, unless they are to compete."""
    firing = classes if joint or len(classes) > 2 else classes[1:]
    return np.asarray(labels == firing[:, None], np.int8)
