"""A table of text cells, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.readers.arrays import filled, strings, to_arrow
from perceptron.readers.report import EXAMPLES, Skipped, shorten


@dataclass(frozen=True)
class Sheet:
    """Columns of trimmed text, with titles and empty rows in place so that row numbers hold."""

    columns: tuple[pa.ChunkedArray, ...]
    delimiter: str = ","
    # How many cells each row came with, for the rows that did not fit the columns.
    ragged: Mapping[int, int] = field(default_factory=dict)
    # The first row holds the keys of JSON objects, and is no row of the file.
    keyed: bool = False

    @cached_property
    def used(self) -> NDArray[np.bool_]:
        """Which rows hold anything."""
        used = np.zeros(len(self.columns[0]) if self.columns else 0, dtype=bool)
        for column in self.columns:
            used |= filled(column)
        return used

    def head(self, count: int, longest: int = 200) -> dict[int, list[str]]:
        """The first rows that hold anything, by index, with long cells cut."""
        rows = np.flatnonzero(self.used)[:count]
        if not len(rows):
            return {}
        cut = (pc.utf8_slice_codeunits(cells[: rows[-1] + 1], 0, longest) for cells in self.columns)
        columns = (cells.take(to_arrow(rows)).to_pylist() for cells in cut)
        return dict(zip(rows.tolist(), map(list, zip(*columns, strict=True)), strict=True))

    def names(self, header: int | None) -> tuple[str, ...]:
        """What to call each column."""
        return tuple(
            ("" if header is None else shorten(column[header].as_py(), 80)) or f"Column {number}"
            for number, column in enumerate(self.columns, 1)
        )

    def row_number(self, row: int) -> int:
        """The number by which the user knows a row."""
        return int(row) + (not self.keyed)

    def skip(self, reason: str, which: NDArray[np.bool_]) -> Skipped:
        """Note that these rows were left out."""
        rows = np.flatnonzero(which)
        examples = tuple(f"row {self.row_number(row)}" for row in rows[:EXAMPLES])
        return Skipped(reason, len(rows), examples)

    def body(self, header: int | None, start: int) -> tuple[NDArray[np.bool_], list[Skipped]]:
        """Which rows hold data, when it begins at `start`, and why the others do not."""
        rows = np.arange(len(self.used))
        titles = self.used & (rows < start) & (rows != header)
        gaps = ~self.used & (rows < rows[self.used][-1])
        notes = [self.skip("title above the table", titles), self.skip("empty row", gaps)]
        return self.used & (rows >= start), notes


def columns_of(rows: Sequence[Sequence[str]]) -> tuple[pa.ChunkedArray, ...]:
    """Turn rows into trimmed columns, padding the short ones."""
    return tuple(
        pa.chunked_array([pc.utf8_trim_whitespace(strings(cells))])
        for cells in zip_longest(*rows, fillvalue="")
    )
