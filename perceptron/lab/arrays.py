"""Inputs and labels as Python programs hold them: lists, arrays, data frames, sparse matrices."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.utils.validation import check_array

from perceptron.lab.grids import as_rows, read_inputs, read_targets
from perceptron.learning.arithmetic import HAND_SIZED_CELLS
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import COUNTS, UNLIMITED, Limits

# The limits on size protect a shared server. A program may use all that its machine has.
NO_LIMITS = Limits(**dict.fromkeys(COUNTS, UNLIMITED))


def read_rows(given: Any) -> Any:
    """Floats, a sparse matrix of floats, or fractions where a float might not be what was meant."""
    if issparse(given):
        matrix = csr_array(check_array(given, accept_sparse="csr", dtype=float))
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
        return matrix if math.prod(matrix.shape) > HAND_SIZED_CELLS else matrix.toarray()
    try:
        rows = np.asarray(given)
    except ValueError:  # rows of unequal length, which `read_inputs` will name
        return read_inputs(given, NO_LIMITS)
    if rows.ndim != 2 or not rows.size or rows.dtype.kind == "c":
        check_array(rows, dtype=None)  # for the words that scikit-learn's users know
    if rows.dtype == object and any(isinstance(cell, dict | list | set) for cell in rows.flat):
        check_array(rows)
    whole = rows.dtype.kind in "biu" and (rows.itemsize < 8 or np.abs(rows).max() < 2**53)
    if whole or (rows.dtype.kind == "f" and rows.size > HAND_SIZED_CELLS):
        rows = rows.astype(float, copy=False)
    if rows.dtype == np.float64 and rows.size > HAND_SIZED_CELLS:
        return rows  # see `naming_bad_cells`
    return read_inputs(rows, NO_LIMITS, exact_cells=math.inf)


@contextmanager
def naming_bad_cells(rows: Any) -> Iterator[None]:
    """A NaN spoils the first sum that meets it, so a large array is searched only after that."""
    try:
        with np.errstate(all="ignore"):
            yield
    except ValueError:
        if isinstance(rows, np.ndarray):
            read_inputs(rows, NO_LIMITS)
        raise


def read_labels(given: Any, count: int) -> Array:
    """One label a row; or, for rows of 1 and 0, one row of those for each output."""
    if given is None:
        raise InputError("Training requires y to be passed, but the target y is None.", "targets")
    given = as_rows(given.toarray() if hasattr(given, "toarray") else given)
    if len(given) != count:
        return read_targets(given, count, NO_LIMITS)  # which refuses them
    if np.ndim(given[0]):
        if len(given[0]) != 1 or set(np.ravel(given).tolist()) <= {0, 1, -1, "0", "1", "-1"}:
            return read_targets(given, count, NO_LIMITS)
        given = np.ravel(given)
    if (row := _first_missing(given)) is not None:
        raise InputError(f"Row {row + 1}: the label is missing (None or NaN).", "targets")
    labels = np.asarray(given)
    if labels.dtype.kind == "f" and ((labels != labels.round()) | np.isinf(labels)).any():
        raise InputError(
            "The targets look like measurements, which are continuous. Give each row a class, "
            "or pass them as values=… to learn them by LMS.",
            "targets",
        )
    return labels


def classes_among(labels: Array) -> Array:
    """In sorted order. One class alone still needs another, for the side where it does not fire."""
    try:
        # Most tables have two classes, and two comparisons show that far sooner than sorting.
        two = labels[[0, (labels != labels[0]).argmax()]]
        classes = np.unique(two if ((labels == two[0]) | (labels == two[1])).all() else labels)
    except TypeError:
        raise InputError("A label is missing, or words mix with numbers.", "targets") from None
    if len(classes) == 1 and labels.dtype.kind in "biuf":  # the other class is 1, or 0
        return np.union1d(classes, np.array([classes[0] <= 0], labels.dtype))
    return np.repeat(classes, 2) if len(classes) == 1 else classes


def _first_missing(labels: Any) -> int | None:
    """The place of the first None or NaN. Among words, NumPy would make a class of "nan"."""
    if isinstance(labels, np.ndarray) and labels.dtype != object:
        return next(iter(np.flatnonzero(labels != labels).tolist()), None)
    missing = (each is None or (isinstance(each, float) and each != each) for each in labels)
    return next((row for row, is_missing in enumerate(missing) if is_missing), None)
