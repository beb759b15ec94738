"""The perceptron as a spam filter: words to inputs, recipes, training and evaluation."""

from importlib import import_module
from typing import TYPE_CHECKING

from perceptron.spam.recipe import Recipe

if TYPE_CHECKING:
    from perceptron.spam.filter import SpamFilter
    from perceptron.spam.training import Training, labelled, train_filter

__all__ = ["Recipe", "SpamFilter", "Training", "labelled", "train_filter"]


def __getattr__(name: str) -> object:
    # The server reads the recipes as it starts, and Arrow and SciPy would slow that down.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.training"), name)
