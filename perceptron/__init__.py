"""Watch a perceptron learn. The rule itself is in `perceptron/learning/rule.py`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from perceptron.estimator import Perceptron

__all__ = ["Perceptron"]


def __getattr__(name: str) -> object:
    # The estimator brings scikit-learn, which would more than double the server’s start-up.
    if name != "Perceptron":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from perceptron.estimator import Perceptron

    return Perceptron
