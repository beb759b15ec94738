"""The usual ways to get weights and a verdict for a table of numbers."""

import io
from fractions import Fraction

import numpy as np
import pandas as pd
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron

from perceptron.learning.rows import Array


def fit(inputs: Array, labels: Array, epochs: int = 10, *, shuffle: bool = False) -> Perceptron:
    """Our `scikit-learn` preset, to the digit. Left to itself, scikit-learn shuffles."""
    return Perceptron(shuffle=shuffle, tol=None, max_iter=epochs).fit(inputs, labels)


def fit_and_decide(text: str, outputs: int, epochs: int) -> list[bool]:
    """Read a table and train each output. For one that is not learned, ask if it could be."""
    table = pd.read_csv(io.StringIO(text), header=None).to_numpy(float)
    inputs = table[:, :-outputs]
    return [
        fit(inputs, labels, epochs).score(inputs, labels) == 1 or _separable(inputs, labels)
        for labels in table[:, -outputs:].T
    ]


def _separable(inputs: Array, labels: Array) -> bool:
    rows = np.column_stack([inputs, np.ones(len(inputs))]) * (1 - 2 * labels)[:, None]
    answer = linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(rows)), bounds=(None, None))
    return bool(answer.success)


def exact_lms(text: str, rate: str, epochs: int) -> list[Fraction]:
    """Batch LMS as a plain loop in fractions."""
    rows = [[*map(Fraction, line.split(","))] for line in text.splitlines()]
    weights = [Fraction(0)] * len(rows[0])
    for _ in range(epochs):
        total = [Fraction(0)] * len(weights)
        for *inputs, target in rows:
            x = [*inputs, Fraction(1)]
            missed_by = target - sum(w * value for w, value in zip(weights, x, strict=True))
            total = [t + missed_by * value for t, value in zip(total, x, strict=True)]
        weights = [w + Fraction(rate) * t for w, t in zip(weights, total, strict=True)]
    return weights
