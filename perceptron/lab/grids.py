"""Rows of inputs and targets, from JSON or from Python, as checked arrays."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from perceptron.learning.arithmetic import EXACT_CELLS
from perceptron.learning.numbers import LARGEST_EXPONENT
from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import Limits
from perceptron.schema import read_number


def read_inputs(
    rows: Any, limits: Limits, field: str = "inputs", exact_cells: float = EXACT_CELLS
) -> Array:
    """Fractions, or floats where the table is large or came as an array of floats."""
    rows = _rectangle(rows, field)
    count, width = len(rows), len(rows[0])
    limits.check("rows", count, field)
    limits.check("columns", width, field)
    limits.check("cells", count * width, field)
    if count * width > exact_cells or getattr(rows, "dtype", None) == np.float64:
        with suppress(ValueError, TypeError, OverflowError):  # cell by cell names the culprit
            floats = np.asarray(rows, np.float64)
            most = 10.0 ** (LARGEST_EXPONENT + 1)  # NaN fails this test too
            if floats.ndim == 2 and -most < floats.min() <= floats.max() < most:
                return floats
    exact = np.empty((count, width), object)
    for row, cells in enumerate(rows):
        checkpoint()
        for column, cell in enumerate(cells):
            try:
                exact[row, column] = read_number(cell)
            except ValueError as error:
                raise InputError(f"Row {row + 1}, column {column + 1}: {error}", field) from None
    return exact if exact.size <= exact_cells else exact.astype(np.float64)


def read_values(rows: Any, count: int, limits: Limits, field: str = "values") -> Array:
    """One row an output, of real numbers. A flat list is one output."""
    rows = as_rows(rows)
    if len(rows) != count:
        raise InputError(f"There are {count:,} rows of inputs but {len(rows):,} of {field}.", field)
    if getattr(rows, "ndim", 0) == 1 and rows.dtype != object:
        rows = rows[:, None]
    elif not any(map(is_row, rows)):
        rows = [[target] for target in rows]
    limits.check("outputs", len(_rectangle(rows, field)[0]), field)
    return read_inputs(rows, limits, field).T


def read_targets(rows: Any, count: int, limits: Limits) -> Array:
    """One row an output, of 1 and 0. −1 may stand for 0."""
    values = read_values(rows, count, limits, "targets").T
    fires = values == 1
    strange = ~fires & (values != (0 if (values == 0).any() else -1))
    if strange.any():
        row, column = np.argwhere(strange)[0] + 1
        raise InputError(f"Row {row}, output {column}: a target must be 1 or 0.", "targets")
    return np.ascontiguousarray(fires.T, np.int8)


def as_rows(rows: Any) -> Any:
    """Something to index by place. A data frame would give its columns' names."""
    return rows if isinstance(rows, list | tuple) else np.atleast_1d(np.asarray(rows))


def is_row(value: object) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def _rectangle(rows: Any, field: str) -> Sequence[Any] | Array:
    rows = as_rows(rows)
    if not len(rows):
        raise InputError(f"There are no rows of {field}.", field)
    table: Sequence[Any] | Array = rows
    for number, row in enumerate(rows[:1] if getattr(rows, "ndim", 0) == 2 else rows, 1):
        if not is_row(row) or not len(row):
            raise InputError(f"Row {number} must be a list of numbers, such as [1, 0].", field)
        if len(row) != len(rows[0]):
            sizes = f"has {len(row)} where row 1 has {len(rows[0])}"
            raise InputError(f"Rows must have equally many numbers: row {number} {sizes}.", field)
    return table
