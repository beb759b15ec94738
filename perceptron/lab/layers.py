"""The other way past XOR: a second layer."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.charts.boundary import boundary_figure, boundary_mark
from perceptron.charts.style import output_colour
from perceptron.lab.dataset import Dataset, load_dataset
from perceptron.lab.defaults import complete
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import train_dataset, until_learned
from perceptron.lab.view import View
from perceptron.lab.window import States
from perceptron.learning.arithmetic import as_floats
from perceptron.limits import Limits
from perceptron.teaching.examples import CORNERS

HIDDEN = ["OR", "NAND"]


def is_xor(dataset: Dataset) -> bool:
    if dataset.inputs.shape != (4, 2):
        return False
    rows = as_floats(dataset.inputs).tolist()
    return (
        sorted(rows, reverse=True) == CORNERS
        and [int(a != b) for a, b in rows] in dataset.targets.tolist()
    )


def two_layers(experiment: Experiment, limits: Limits) -> dict[str, Any]:
    """XOR as AND(OR, NAND), each gate trained alone by the experiment's rule."""
    experiment = complete(experiment, np.array(CORNERS), np.zeros((1, 4), np.int8))
    conventions = {key: getattr(experiment, key) for key in ("coding", "update", "rate")}

    def trained(**data: Any) -> View:
        settings = {
            **conventions,
            **until_learned(experiment),
            "epochs": 100,
            "arithmetic": "exact",
        }
        layer = Experiment(**data).model_copy(update=settings | {"preset": "default"})
        return train_dataset(load_dataset(layer, limits), limits)

    def outputs(layer: View) -> list[list[int]]:
        return list(layer.run.final.fired.astype(int).tolist())

    first = trained(inputs=CORNERS, targets=[[a | b, 1 - (a & b)] for a, b in CORNERS])
    hidden, xor = outputs(first), [a ^ b for a, b in CORNERS]
    second = trained(inputs=hidden, targets=xor, input_names=HIDDEN)
    gates, (last,) = (States(layer).of(layer.run.kept) for layer in (first, second))
    last_mark = boundary_mark(second.space, second.unscaled(second.run.kept[0]), 2)
    marks = [gate["mark"] for gate in gates]
    lines = {
        "shade": [shape for mark in marks for shape in mark["shade"]],  # darker where both fire
        "shapes": [
            {**shape, "label": {"text": name, "yanchor": "bottom"}}
            for name, mark in zip(HIDDEN, marks, strict=True)
            for shape in mark["shapes"]
        ],
        "traces": [],
    }
    return {
        "hidden": gates,
        "output": last,
        "colours": [output_colour(j) for j in range(3)],
        "rows": [[*x, *h, *y] for x, h, y in zip(CORNERS, hidden, outputs(second), strict=True)],
        "figures": {
            "layer-inputs": boundary_figure(replace(first.space, targets=np.array([xor])), lines),
            "layer-hidden": boundary_figure(second.space, last_mark),
        },
    }
