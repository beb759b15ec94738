"""Moving values between Python, NumPy and Arrow.

`pyarrow.array`, `to_numpy` and Python scalars in compute calls all import pandas where it is
installed, which takes longer than reading most files. These go through the buffers instead.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def strings(texts: Iterable[str]) -> pa.Array:
    """An Arrow array of the texts."""
    encoded = [text.encode(errors="replace") for text in texts]
    return strings_between(b"".join(encoded), np.cumsum([0, *map(len, encoded)]))


def strings_between(data: bytes | NDArray[np.uint8], bounds: NDArray[Any]) -> pa.Array:
    """An Arrow array of the UTF-8 texts that lie end to end in `data`."""
    buffers = [None, pa.py_buffer(bounds.astype(np.int32, copy=False)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(bounds) - 1, buffers)


def bytes_of(texts: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """The texts' bytes end to end, and the bounds between which each lies."""
    if not len(texts):
        return np.zeros(0, np.uint8), np.zeros(1, np.int32)
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int32)[texts.offset :][: len(texts) + 1]
    return np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]


def to_arrow(values: NDArray[Any]) -> pa.Array:
    """An Arrow array of NumPy's numbers or truth values."""
    stored = np.packbits(values, bitorder="little") if values.dtype == bool else values
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(stored)])


def to_numpy(column: pa.ChunkedArray) -> NDArray[Any]:
    """A NumPy array of Arrow's numbers or truth values, none of them null."""
    if column.type == pa.bool_():
        return to_numpy(column.cast(pa.uint8())).view(bool)
    return np.from_dlpack(pa.concat_arrays(column.chunks or [pa.nulls(0, column.type)]))


def filled(column: pa.ChunkedArray) -> NDArray[np.bool_]:
    """Which cells hold any text."""
    return to_numpy(pc.binary_length(column)).astype(bool)


def keep(column: pa.ChunkedArray, wanted: NDArray[np.bool_]) -> pa.ChunkedArray:
    """The wanted cells, without a copy when they lie in one run."""
    rows = np.flatnonzero(wanted)
    if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
        return column.slice(rows[0], len(rows))
    return column.filter(to_arrow(wanted))


def distinct(column: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """The different cells in order of first appearance, and each cell's place among them."""
    values = pc.unique(column)
    return values.to_pylist(), to_numpy(pc.index_in(column, value_set=values))


def give_back_memory() -> None:
    """Allocators keep what each thread has freed for that thread, so it adds up in a server."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()
