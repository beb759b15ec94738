"""What a request leaves open, filled in from a preset and from its data."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.lab.experiment import Experiment
from perceptron.learning.arithmetic import are_classes, as_floats, is_truth_table
from perceptron.learning.presets import PRESETS
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.learning.rules import RULES

# Whoever names one of these is following a book, and must get its numbers.
BY_THE_BOOK = ("preset", "rule", "update", "weights", "bias")
# LMS settles best on centred inputs, and an average would hold on to its first guesses.
PRACTICAL_LMS = {"scaling": "standard", "keep": "last"}
# Only rows that it has not seen show what it has learned from somebody's own table.
HELD_OUT, FEWEST_TO_HOLD_OUT = 0.2, 10


def complete(
    experiment: Experiment, inputs: Any, targets: Array, from_words: bool = False
) -> Experiment:
    """The experiment with its preset named and applied, and `multiclass` decided.

    Inputs made `from_words` are all 0 or 1, and still no truth table.
    """
    by_the_book = any(map(experiment.names, BY_THE_BOOK)) or (
        is_truth_table(inputs) and not from_words
    )
    name = experiment.preset or ("default" if by_the_book else "practical")
    preset, real_values = PRESETS[name], not are_classes(targets)
    defaults = {**preset.settings, "preset": name}
    if real_values:
        defaults["rule"] = "lms"
    experiment_rule = experiment.rule if experiment.names("rule") else defaults.get("rule")
    if name == "practical" and experiment_rule == "lms":
        defaults |= PRACTICAL_LMS
        del defaults["rate"]  # it depends on the scaled rows: see `steady_rate`
    experiment = experiment.with_defaults(defaults)
    own_table = experiment.table is not None and targets.shape[1] >= FEWEST_TO_HOLD_OUT
    if name == "practical" and own_table and not experiment.names("held_out"):
        experiment = experiment.model_copy(update={"held_out": HELD_OUT})
    rule = RULES[experiment.rule]
    if real_values and experiment.rule != "lms":
        raise InputError("Only the rule “lms” learns real values.", "rule")
    if real_values and experiment.keep == "pocket":
        problem = "The pocket counts wrong rows, and real values have none."
        raise InputError(f"{problem} Keep the last or the averaged weights.", "keep")
    if experiment.arithmetic == "exact" and not rule.exact:
        raise InputError("σ(a) is no fraction, so this rule needs float64.", "arithmetic")
    if experiment.multiclass == "joint":
        _check_joint(experiment, targets)
    elif experiment.multiclass is None:
        competes = preset.joint and rule.only_mistakes and len(targets) > 2
        joint = competes and bool((targets.sum(axis=0) == 1).all())
        experiment = experiment.with_defaults({"multiclass": "joint" if joint else "independent"})
    return experiment


def _check_joint(experiment: Experiment, targets: Array) -> None:
    if not RULES[experiment.rule].only_mistakes:
        problem = "Joint outputs learn from mistakes, by the rule “perceptron” or “mistake”."
        raise InputError(f"{problem} For “{experiment.rule}”, make them independent.", "multiclass")
    if len(targets) == 1:
        problem = "Joint outputs compete, and this has only one."
        raise InputError(
            f"{problem} Give each class an output, or choose independent.", "multiclass"
        )
    for row in np.flatnonzero(targets.sum(axis=0) != 1)[:1]:
        found = f"row {row + 1} has {targets[:, row].sum()}"
        raise InputError(f"Joint outputs need one target of 1 in each row; {found}.", "targets")


def steady_rate(inputs: Any, *, online: bool) -> Fraction:
    """A round rate at which LMS cannot overshoot a row, nor be thrown about by the last few."""
    floats = as_floats(inputs)
    lengths = (floats * floats).sum(axis=1) + 1
    most = min(1 / lengths.max(), 3 / len(lengths)) if online else 1 / lengths.sum()
    unit = Fraction(10) ** math.floor(math.log10(most))
    return unit * max(1, math.floor(most / unit))
