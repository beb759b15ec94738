"""The other way past XOR: a second layer."""

from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset, load_dataset
from perceptron.lab.defaults import complete
from perceptron.lab.experiment import Experiment
from perceptron.lab.running import train_dataset
from perceptron.lab.states import describe_weights
from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.rules import RULES
from perceptron.limits import Limits
from perceptron.teaching.examples import CORNERS


def is_xor(dataset: Dataset) -> bool:
    if dataset.features.shape != (4, 2):
        return False
    rows = as_floats(dataset.features).tolist()
    return (
        sorted(rows, reverse=True) == CORNERS
        and [int(a != b) for a, b in rows] in dataset.data.targets.tolist()
    )


def two_layers(experiment: Experiment, limits: Limits) -> dict[str, Any]:
    """XOR as AND(OR, NAND). Each gate is trained alone, until no row is left on its line."""
    experiment = complete(experiment, np.array(CORNERS), np.zeros((1, 4), np.int8))
    settings = {
        **{key: getattr(experiment, key) for key in ("coding", "update", "rate", "notation")},
        "rule": experiment.rule if RULES[experiment.rule].only_mistakes else "perceptron",
        "preset": "default",
        "tie": "wrong",
        "epochs": 100,
        "stop_when_learned": True,
        "arithmetic": "exact",
    }

    def trained(**data: Any) -> View:
        layer = Experiment(**data).model_copy(update=settings)
        return train_dataset(load_dataset(layer, limits), limits)

    def outputs(layer: View) -> list[list[int]]:
        return list(layer.run.final.fired.astype(int).tolist())

    first = trained(inputs=CORNERS, targets=[[a | b, 1 - (a & b)] for a, b in CORNERS])
    second = trained(inputs=outputs(first), targets=[a ^ b for a, b in CORNERS])
    rows = zip(CORNERS, outputs(first), outputs(second), strict=True)
    return {
        "gates": [
            gate for each in (first, second) for gate in describe_weights(each, each.run.kept)
        ],
        "rows": [[*x, *hidden, *y] for x, hidden, y in rows],
    }
