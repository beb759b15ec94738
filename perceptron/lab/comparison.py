"""A pinned run beside the present one."""

from fractions import Fraction
from typing import Any

from perceptron.charts.boundary import boundary_mark
from perceptron.charts.curves import error_trace
from perceptron.charts.style import NEUTRAL
from perceptron.lab.view import View
from perceptron.learning.divergence import first_other_weights
from perceptron.learning.numbers import show_number
from perceptron.learning.progress import Progress
from perceptron.teaching.formulas import listed


def compare(present: View, pinned: View, progress: Progress) -> dict[str, Any]:
    """Where they first differ, and the pinned run's curve and boundaries on the present axes."""
    one, other = present.run, pinned.run
    outputs = range(min(len(one.targets), len(other.targets)))
    alike = one.inputs.shape[1] == other.inputs.shape[1]
    step = first_other_weights(one, other, progress) if alike else 0
    shared = min(one.step_count, other.step_count)
    if not alike:
        sentence = "The pinned run has other inputs, so the two differ from the start."
    elif step is None:
        sentence = f"The pinned run has the same weights at all {shared:,} steps that both take."
    elif step == 0:
        sentence = "The pinned run starts from other weights."
    else:
        sentence = f"The weights first differ from the pinned run’s at step {step:,}."
    mine, theirs = vars(one.settings), vars(other.settings)
    unlike = [
        f"{key.replace('_', ' ')} = {_show(theirs[key])}"
        for key in mine
        if mine[key] != theirs[key]
    ]
    sentence += f" It is drawn dashed{', and has ' + listed(unlike) if unlike else ''}."
    drawable = alike and one.has_classes and other.has_classes and present.space.dimensions <= 3
    return {
        "step": step,
        "sentence": sentence,
        "errors": error_trace(other, "pinned", NEUTRAL, "dash"),
        "marks": [
            boundary_mark(present.space, pinned.unscaled(other.kept[j]), j, pinned=True)
            for j in (outputs if drawable else ())
        ],
    }


def _show(setting: object) -> str:
    if isinstance(setting, bool):
        return "on" if setting else "off"
    return show_number(setting) if isinstance(setting, Fraction) else str(setting)
