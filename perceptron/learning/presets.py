"""The conventions of well-known books, courses and libraries, and defaults for measurements."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from perceptron.learning.numbers import write_number


@dataclass(frozen=True)
class Preset:
    title: str
    settings: dict[str, Any]
    joint: bool = False  # whether three classes or more compete, unless the request says

    @property
    def written(self) -> dict[str, Any]:
        """The settings as a request or a form would hold them."""
        return {
            key: write_number(value) if isinstance(value, Fraction) else value
            for key, value in self.settings.items()
        }


def _book(
    title: str, rule: str, coding: str, tie: str, update: str, rate: str, **more: Any
) -> Preset:
    joint = more.pop("joint", False)
    settings = {
        "rule": rule,
        "coding": coding,
        "tie": tie,
        "update": update,
        "rate": Fraction(rate),
    }
    usual = {"learn_bias": True, "margin": Fraction(0), "shuffle": False, "keep": "last"}
    return Preset(title, settings | usual | more, joint)


# A source is named only where one of its own worked examples is among our test cases.
PRESETS = {
    "default": _book("Course notebook (default)", "perceptron", "0/1", "off", "batch", "0.01"),
    "hagan": _book("Hagan, Neural Network Design", "perceptron", "0/1", "on", "online", "1"),
    "li-hang": _book(
        "Li Hang, Statistical Learning Methods", "mistake", "-1/+1", "wrong", "online", "1"
    ),
    "raschka": _book(
        "Raschka, Python Machine Learning", "perceptron", "-1/+1", "on", "online", "0.1"
    ),
    "zurada": _book(
        "Zurada, Artificial Neural Systems",
        "perceptron",
        "-1/+1",
        "on",
        "online",
        "0.1",
        learn_bias=False,
    ),
    "trask": _book(
        "Trask, Grokking Deep Learning", "lms", "0/1", "off", "online", "0.01", learn_bias=False
    ),
    "cs188": _book("Berkeley CS188", "mistake", "-1/+1", "on", "online", "1", joint=True),
    "mit": _book("MIT 6.036", "mistake", "-1/+1", "wrong", "online", "1"),
    "scikit-learn": _book("scikit-learn", "mistake", "-1/+1", "wrong", "online", "1"),
    "threshold": _book(
        "A fixed threshold", "perceptron", "0/1", "on", "online", "0.1", learn_bias=False
    ),
    "adaline": _book("Adaline in batch (LMS)", "lms", "-1/+1", "on", "batch", "0.01"),
    "fausett": _book(
        "A dead zone of ±0.2", "mistake", "-1/+1", "wrong", "online", "1", margin=Fraction("0.2")
    ),
    "hebb": _book("Hebb’s rule, one pass", "hebb", "-1/+1", "off", "online", "1", epochs=1),
    "practical": Preset(
        "Practical, for measurements",
        {
            "update": "online",
            "rate": Fraction(1),
            "shuffle": True,
            "scaling": "range",
            "keep": "averaged",
        },
        joint=True,
    ),
}
