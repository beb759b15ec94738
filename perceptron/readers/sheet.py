"""A table of text cells, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.readers.arrays import filled, keep, strings, to_numpy
from perceptron.readers.layout import SAMPLE_ROWS, Row, guess_start, is_numeric
from perceptron.readers.report import EXAMPLES, SHOWN_ROWS, Skipped, TableFormat, shorten


@dataclass(frozen=True)
class Sheet:
    """The rows of data, as columns of trimmed text."""

    format: TableFormat
    header: list[str]  # empty where a column has no name
    columns: list[pa.ChunkedArray]
    row_numbers: NDArray[np.intp]  # as the user knows them
    skipped: list[Skipped]
    # By row number, how many cells a row came with if it did not fit the columns.
    ragged: Mapping[int, int] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name or f"Column {number}" for number, name in enumerate(self.header, 1))

    def head(self, count: int, longest: int = 200) -> list[list[str]]:
        """The first rows, with long cells cut."""
        cut = (pc.utf8_slice_codeunits(cells[:count], 0, longest) for cells in self.columns)
        return [list(row) for row in zip(*(cells.to_pylist() for cells in cut), strict=True)]

    def preview(self) -> dict[str, Any]:
        """What the import step shows."""
        rows = self.head(SHOWN_ROWS, longest=80)
        return {"format": asdict(self.format), "columns": self.names, "rows": rows}


def skip_rows(reason: str, numbers: NDArray[np.intp]) -> Skipped:
    return Skipped(reason, len(numbers), tuple(f"row {number}" for number in numbers[:EXAMPLES]))


def settle_start(given: TableFormat, sample: Sequence[Row]) -> TableFormat:
    """The format, with guesses for where the table starts and whether it has a header."""
    titles, header = guess_start(sample[given.skip or 0 :])
    if given.skip is not None:
        titles, header = given.skip, header and not any(map(any, sample[given.skip :][:titles]))
    return replace(given, skip=titles, header=header if given.header is None else given.header)


def sheet_from_rows(rows: Sequence[Row], given: TableFormat, first_number: int = 1) -> Sheet:
    sample = [[cell[:200].strip() for cell in row] for row in rows[: 2 * SAMPLE_ROWS]]
    return sheet_of(columns_of(rows), settle_start(given, sample), first_number)


def sheet_of(columns: list[pa.ChunkedArray], form: TableFormat, first_number: int = 1) -> Sheet:
    """Take the header from the columns, and set aside the rows that hold no data."""
    used = np.zeros(len(columns[0]) if columns else 0, dtype=bool)
    for column in columns:
        used |= filled(column)
    numbers = np.arange(len(used)) + first_number
    wanted = used & (np.arange(len(used)) >= (form.skip or 0))
    skipped = [
        skip_rows("title above the table", numbers[used & ~wanted]),
        skip_rows("empty row", numbers[~used & (numbers < numbers[used].max(initial=0))]),
    ]
    header = [""] * len(columns)
    if form.header and wanted.any():
        top = int(wanted.argmax())
        header, wanted[top] = [shorten(column[top].as_py(), 80) for column in columns], False
        again = wanted & (not any(map(is_numeric, header)))
        for column in columns:
            if again.any():
                again &= to_numpy(pc.equal(column, column[top]))
        skipped.append(skip_rows("header repeated", numbers[again]))
        wanted &= ~again
    return Sheet(form, header, [keep(cells, wanted) for cells in columns], numbers[wanted], skipped)


def columns_of(rows: Sequence[Row]) -> list[pa.ChunkedArray]:
    """Turn rows into trimmed columns, padding the short ones."""
    return [
        pa.chunked_array([pc.utf8_trim_whitespace(strings(cells))])
        for cells in zip_longest(*rows, fillvalue="")
    ]
