"""Watch a perceptron learn. The rule itself is in `perceptron/learning/rule.py`."""

from perceptron.estimator import Perceptron

__all__ = ["Perceptron"]
