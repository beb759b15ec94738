"""The widest margin that any weights could have, which Novikoff's bound needs."""

import numpy as np

from perceptron.learning.rows import Array


def best_margin(rows: Array, targets: Array) -> float | None:
    """The widest margin γ of any plane through the origin, if one clears every row."""
    from scipy.optimize import nnls

    size = np.abs(rows).max()
    if not size:
        return None
    constraints = rows / size * (2.0 * targets - 1)[:, None]
    # The shortest w with z·w ≥ 1 is a least-distance problem (Lawson and Hanson, chapter 23).
    matrix = np.vstack([constraints.T, np.ones(len(constraints))])
    try:
        weights = constraints.T @ nnls(matrix, np.identity(len(matrix))[-1])[0]
    except RuntimeError:  # out of iterations
        return None
    least = (constraints @ weights).min()
    return float(size * least / np.linalg.norm(weights)) if least > 0 else None
