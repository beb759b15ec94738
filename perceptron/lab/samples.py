"""Tables to try without typing, as the text that a person could have pasted."""

import gzip
import math
from functools import cache
from importlib.resources import files

import numpy as np

from perceptron.lab.experiment import Blobs, Experiment

CREDITS = {
    "iris": "Measured by Edgar Anderson, published by R. A. Fisher.",
    "wine": "Wines analysed by M. Forina and others, from the UCI Machine Learning Repository.",
    "breast-cancer": (
        "Collected by W. H. Wolberg, W. N. Street and O. L. Mangasarian, "
        "from the UCI Machine Learning Repository."
    ),
}


def text_of(experiment: Experiment) -> str:
    if experiment.sample == "blobs":
        return blobs(experiment.blobs, experiment.seed)
    return iris() if experiment.sample == "iris" else _from_scikit_learn(experiment.sample)


@cache
def _from_scikit_learn(sample: str) -> str:
    from sklearn import datasets

    if sample == "wine":
        data, label = datasets.load_wine(), "class"
        classes = [f"cultivar {number}" for number in (1, 2, 3)]
    else:
        data, label = datasets.load_breast_cancer(), "diagnosis"
        classes = list(data.target_names)
    lines = [[*(name.replace("_", " ") for name in data.feature_names), label]]
    for row, target in zip(data.data.tolist(), data.target, strict=True):
        lines.append([*(f"{value:.10g}" for value in row), classes[target]])
    return "\n".join(map(",".join, lines))


@cache
def iris() -> str:
    """Anderson's irises, as Fisher published them and Plotly ships them."""
    packed = (files("plotly") / "package_data/datasets/iris.csv.gz").read_bytes()
    lines = gzip.decompress(packed).decode().splitlines()
    # The last column repeats the species as a number.
    return "\n".join(line.rpartition(",")[0].replace("_", " ") for line in lines)


def blobs(shape: Blobs, seed: int) -> str:
    """The same seed keeps each point's place in its cloud, whatever the margin."""
    random = np.random.RandomState(seed)
    angle = random.uniform(0, math.pi)
    lines = ["x₁, x₂, label"]
    for index, (along, *across) in enumerate(random.normal(size=(shape.points, 3)).tolist()):
        side = 1 if index % 2 else -1
        away = side * (shape.margin + 0.8 * math.hypot(*across))
        x = 1 + away * math.cos(angle) - along * math.sin(angle)
        y = 1 + away * math.sin(angle) + along * math.cos(angle)
        lines.append(f"{x:.2f}, {y:.2f}, {index % 2}")
    return "\n".join(lines)
