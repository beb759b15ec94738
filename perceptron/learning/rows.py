"""Rows of inputs, dense or sparse, in the one form that the rule reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LARGE_TABLE = 200_000
SPARSE_SHARE = 0.3


class DenseRow(NamedTuple):
    values: Array
    bias_input: Any  # the input that the bias multiplies: 1, in the run's own units

    def column(self, place: int) -> int:
        return place


class SparseRow(NamedTuple):
    """Just the inputs that are not 0, such as the words that an email holds."""

    values: Array
    columns: Array  # none comes twice
    bias_input: Any

    def column(self, place: int) -> Any:
        return self.columns[place]


class DenseRows(NamedTuple):
    values: Array
    bias_input: Any

    @property
    def size(self) -> int:
        return self.values.size

    def row(self, row: int) -> DenseRow:
        return DenseRow(self.values[row], self.bias_input)

    def between(self, first: int, last: int) -> "DenseRows":
        return DenseRows(self.values[first:last], self.bias_input)


class SparseRows(NamedTuple):
    """Rows laid end to end, as in SciPy's compressed sparse row matrices."""

    values: Array
    columns: Array
    starts: Array
    bias_input: Any

    @property
    def size(self) -> int:
        return int(self.starts[-1] - self.starts[0])

    def row(self, row: int) -> SparseRow:
        first, last = self.starts[row], self.starts[row + 1]
        return SparseRow(self.values[first:last], self.columns[first:last], self.bias_input)

    def between(self, first: int, last: int) -> "SparseRows":
        return SparseRows(self.values, self.columns, self.starts[first : last + 1], self.bias_input)


Row = DenseRow | SparseRow
Rows = DenseRows | SparseRows


def dense_rows(table: Array, bias_input: Any = 1) -> Rows:
    return DenseRows(read_only(table, table.dtype), table.dtype.type(bias_input))


def sparse_rows(values: Array, columns: Array, starts: Array, bias_input: float = 1) -> Rows:
    # Unsigned columns spare the compiled loop a test for places counted from the end.
    unsigned = read_only(columns, np.int32).view(np.uint32)
    return SparseRows(
        read_only(values, float), unsigned, read_only(starts, np.int64), float(bias_input)
    )


def float_rows(inputs: Any) -> Rows:
    """From an array or a SciPy CSR matrix. Leaving out zeros changes no sum, and is far quicker."""
    if not isinstance(inputs, np.ndarray):
        return sparse_rows(inputs.data, inputs.indices, inputs.indptr)
    count, width = inputs.shape
    if inputs.size < LARGE_TABLE or (inputs[:: count // 100 + 1] != 0).mean() > SPARSE_SHARE:
        return dense_rows(inputs)
    places = np.flatnonzero(inputs != 0)
    starts = places.searchsorted(np.arange(count + 1) * width)
    return sparse_rows(inputs.take(places), places % width, starts)


def read_only(values: Array, kind: Any) -> Array:
    """Numba compiles once for each kind of array, so all that it only reads are made alike."""
    view: Array = np.ascontiguousarray(values, kind).view()
    view.flags.writeable = False
    return view
