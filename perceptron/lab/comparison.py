"""A pinned run beside the present one."""

from typing import Any

import numpy as np

from perceptron.charts.curves import error_trace
from perceptron.charts.style import NEUTRAL
from perceptron.lab.experiment import Options
from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.divergence import first_other_weights
from perceptron.learning.progress import Progress


def compare(present: View, pinned: View, progress: Progress) -> dict[str, Any]:
    """Where they first differ, and the pinned run's curve and boundaries on the present axes."""
    one, other = present.run, pinned.run
    alike = _columns(present) == _columns(pinned)
    step = first_other_weights(one, other, progress) if alike else 0
    shared = min(one.step_count, other.step_count)
    if not alike:
        sentence = "The pinned run has other inputs, so the two differ from the start."
    elif step is None:
        sentence = f"The pinned run has the same weights up to step {shared:,}, where one run ends."
    elif step == 0:
        sentence = "The pinned run starts from other weights."
    else:
        sentence = f"The weights first differ from the pinned run’s at step {step:,}."
    mine, theirs = _settings(present), _settings(pinned)
    unlike = ", ".join(f"{key} = {theirs[key]}" for key in mine if mine[key] != theirs[key])
    drawable = alike and present.few_inputs and one.has_classes and other.has_classes
    return {
        "step": step,
        "sentence": f"{sentence} Its own settings: {unlike}." if unlike else sentence,
        "errors": error_trace(other, "pinned", NEUTRAL, "dash"),
        "weights": [_as_scaled_by(present, pinned.unscaled(row)) for row in other.kept]
        if drawable
        else None,
    }


def _columns(view: View) -> tuple[object, ...]:
    """Names are only labels, except in a table, whose inputs are chosen among its columns."""
    dataset = view.dataset
    names = dataset.data.table and dataset.input_names
    return dataset.features.shape[1], dataset.experiment.products, names


def _as_scaled_by(view: View, weights: list[float]) -> list[float]:
    """Weights that give, on this run's scaled inputs, the sums that they gave on the inputs."""
    scale = view.dataset.scale
    if not scale:
        return weights
    slopes = np.array(weights[:-1])
    with np.errstate(all="ignore"):
        bias = weights[-1] + slopes @ as_floats(scale.centre)
        return list(np.nan_to_num(np.append(slopes * as_floats(scale.spread), bias)).tolist())


def _settings(view: View) -> dict[str, Any]:
    """By their names in the manual. The preset and the start show in what they lead to."""
    names = {*Options.model_fields, "held_out", "first_rows"} - {"preset", "weights", "bias"}
    settings = view.dataset.experiment.model_dump(mode="json", include=names)
    return settings | {"arithmetic": view.run.settings.arithmetic}
