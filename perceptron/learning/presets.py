"""The conventions of well-known books, courses and libraries."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Preset:
    title: str
    settings: dict[str, Any]


def _preset(
    title: str, rule: str, coding: str, tie: str, update: str, rate: str, learn_bias: bool = True
) -> Preset:
    settings = {"rule": rule, "coding": coding, "tie": tie, "update": update, "rate": rate}
    return Preset(title, {**settings, "learn_bias": learn_bias, "shuffle": False, "keep": "last"})


# A source is named only where one of its own worked examples is among our test cases.
PRESETS = {
    "default": _preset("Course notebook (default)", "perceptron", "0/1", "off", "batch", "0.01"),
    "hagan": _preset("Hagan, Neural Network Design", "perceptron", "0/1", "on", "online", "1"),
    "li-hang": _preset(
        "Li Hang, Statistical Learning Methods", "mistake", "-1/+1", "wrong", "online", "1"
    ),
    "raschka": _preset(
        "Raschka, Python Machine Learning", "perceptron", "-1/+1", "on", "online", "0.1"
    ),
    "zurada": _preset(
        "Zurada, Artificial Neural Systems", "perceptron", "-1/+1", "on", "online", "0.1", False
    ),
    "trask": _preset("Trask, Grokking Deep Learning", "lms", "0/1", "off", "online", "0.01", False),
    "cs188": _preset("Berkeley CS188", "mistake", "-1/+1", "on", "online", "1"),
    "mit": _preset("MIT 6.036", "mistake", "-1/+1", "wrong", "online", "1"),
    "scikit-learn": _preset("scikit-learn", "mistake", "-1/+1", "wrong", "online", "1"),
    "threshold": _preset("A fixed threshold", "perceptron", "0/1", "on", "online", "0.1", False),
    "adaline": _preset("Adaline in batch (LMS)", "lms", "-1/+1", "on", "batch", "0.01"),
}
