"""CSV and its relatives. Arrow reads the rows that fit the table; the others are fitted to it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.arrays import to_arrow
from perceptron.readers.sheet import Sheet, columns_of

SAMPLE_ROWS = 30
SAMPLE_BYTES = 1 << 20
BLOCK_BYTES = 1 << 21
# The start of a row of mail, inside what looked like one quoted cell.
_SWALLOWED = re.compile(rb"\n(?:spam|ham)\t", re.IGNORECASE)

# The default of 128 kB is less than one long email. Uploads have a limit of their own.
csv.field_size_limit(2**31 - 1)


def first_rows(data: bytes, delimiter: str) -> list[list[str]]:
    """A sample of the rows that hold anything, for judging a delimiter."""
    lines = io.TextIOWrapper(io.BytesIO(data[:SAMPLE_BYTES]), "utf-8", "ignore", newline="")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return list(islice(filter(any, rows), SAMPLE_ROWS))


def usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells in a row that has several, and the share of such rows."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 1, 0.0
    width, count = widths.most_common(1)[0]
    return width, count / len(rows)


def read_delimited(
    data: bytes,
    delimiter: str,
    width: int,
    fit: Callable[[list[str]], list[str]],
    limits: Limits,
    field: str,
) -> Sheet:
    """Read UTF-8 text as `width` columns. `fit` shortens a row that has too many cells."""
    limits.check("columns", width, field)
    if len(data) * width > limits.sheet_cells:  # Arrow pads each empty line to the full width
        limits.check("sheet_cells", _count_lines(data) * width, field)
    data, quoted = _settle_quotes(data, delimiter)
    columns, misfits = _parse(data, delimiter, quoted, width, limits, field)
    rows, ragged = [], {}
    for row, line in misfits.items():
        limits.check("cells", line.count(delimiter), field)
        cells = next(csv.reader([line], delimiter=delimiter)) if quoted else line.split(delimiter)
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if len(cells) != width:
            ragged[row] = len(cells)
        rows.append(fit(cells) if len(cells) > width else cells + [""] * (width - len(cells)))
    if rows:
        columns = _insert(columns, columns_of(rows), list(misfits))
    return Sheet(tuple(columns), delimiter, ragged)


def _count_lines(data: bytes) -> int:
    return max(data.count(b"\n"), data.count(b"\r"))


def _parse(
    data: bytes, delimiter: str, quoted: bool, width: int, limits: Limits, field: str
) -> tuple[list[pa.ChunkedArray], dict[int, str]]:
    """The trimmed columns of the rows that have `width` cells, and the other rows by index."""
    misfits: dict[int, str] = {}
    most = max(limits.rows, limits.messages)

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        misfits[row.number - 1] = row.text
        return "skip" if len(misfits) <= most else "error"

    names = [str(column) for column in range(width)]
    parsing = pyarrow.csv.ParseOptions(
        delimiter=delimiter,
        quote_char=quoted and '"',
        newlines_in_values=quoted,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    converting = pyarrow.csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()), check_utf8=False
    )
    # Small blocks keep memory low, but no row may be longer than a block.
    for block in (BLOCK_BYTES, len(data) + 1):
        reading = pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=block)
        misfits.clear()
        try:
            blocks = pyarrow.csv.read_csv(
                pa.py_buffer(data), reading, parsing, converting
            ).to_batches()
        except pa.ArrowInvalid:
            if len(misfits) > most:
                raise InputError(f"The limit is {most:,} rows; this has more.", field) from None
        else:
            return _trim(blocks, width), misfits
    raise InputError("This cannot be read as a table. Save it again as CSV.", field)


def _trim(blocks: list[pa.RecordBatch], width: int) -> list[pa.ChunkedArray]:
    """Trim the cells, emptying `blocks` on the way so that the text is never held twice."""
    columns: list[list[pa.Array]] = [[] for _ in range(width)]
    while blocks:
        for chunks, cells in zip(columns, blocks.pop(0).columns, strict=True):
            chunks.append(pc.utf8_trim_whitespace(cells))
    return [pa.chunked_array(chunks, pa.string()) for chunks in columns]


def _insert(
    columns: list[pa.ChunkedArray], extra: tuple[pa.ChunkedArray, ...], rows: list[int]
) -> list[pa.ChunkedArray]:
    """The columns with the `extra` cells put back at their `rows`."""
    misfit = np.zeros(len(columns[0]) + len(rows), dtype=bool)
    misfit[rows] = True
    order = to_arrow(np.argsort(np.argsort(misfit, kind="stable"), kind="stable"))
    return [
        pa.chunked_array(column.chunks + more.chunks).take(order)
        for column, more in zip(columns, extra, strict=True)
    ]


def _settle_quotes(data: bytes, delimiter: str) -> tuple[bytes, bool]:
    """The text with no quote mark left open to swallow the rows below, and whether it quotes."""
    cells = _quoted_cells(data, delimiter)
    if delimiter == "\t":  # most programs write tabs with no quoting, and one stray shows it
        return data, not any(cell.lastindex or _SWALLOWED.search(cell[0]) for cell in cells)
    mended, done = bytearray(), 0
    for stray in (cell for cell in cells if cell.lastindex):
        mended += data[done : stray.start()] + b'"%b"' % stray[0].replace(b'"', b'""')
        done = stray.end()
    return bytes(mended) + data[done:] if done else data, True


def _quoted_cells(data: bytes, delimiter: str) -> Iterator[re.Match[bytes]]:
    """The cells that open with a quote mark. Group 1 is set in those that do not close with one."""
    edge = re.escape(delimiter.encode()) + rb"\r\n"
    cell = rb'"(?<![^%b]")(?:[^"]*+(?:""[^"]*+)*+" *+(?![^%b])|([^%b]*+))' % (edge, edge, edge)
    return re.finditer(cell, data)
