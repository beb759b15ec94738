"""CSV and its relatives. Arrow reads the rows that fit the table; the others are fitted to it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from perceptron.learning.refusal import InputError
from perceptron.limits import SPREAD, Limits
from perceptron.readers.arrays import strings_between, to_arrow
from perceptron.readers.labels import is_label
from perceptron.readers.layout import Row, first_rows, guess_delimiter
from perceptron.readers.report import TableFormat
from perceptron.readers.sheet import Sheet, columns_of, settle_start, sheet_of

BLOCK_BYTES = 1 << 21
# The start of a row of mail, inside what looked like one quoted cell.
_SWALLOWED = re.compile(rb"\n(?:spam|ham)\t", re.IGNORECASE)
_WORD = re.compile(rb'"[^"]*"(?!\S)|\S+')


def read_delimited(
    data: bytes, given: TableFormat, limits: Limits, field: str, *, prose: bool
) -> Sheet:
    """Read UTF-8 text. In `prose`, a row with too many cells has delimiters in its text."""
    try:  # Arrow takes the bytes on trust
        strings_between(data, np.array([0, len(data)])).validate(full=True)
    except pa.ArrowInvalid:
        data = data.decode(errors="replace").encode()
    form = replace(given, delimiter=given.delimiter or guess_delimiter(data, prose))
    mark = {" ": "\t", "\n": "\x1f"}.get(str(form.delimiter), str(form.delimiter))
    if form.delimiter == " ":
        split = _WORD.findall if b'"' in data else bytes.split
        data = b"".join(b"\t".join(split(line)) + b"\n" for line in data.splitlines())
    data, quoted = _settle_quotes(data, mark)
    sample = first_rows(data, mark, quoted)
    form = settle_start(form, sample)
    rows = [row for row in sample[form.skip :] if any(row)] or [[""]]
    width = len(rows[0]) if form.header else _usual_width(rows, prose)
    # R writes no name above its row names.
    row_names = not prose and mark == "\t" and {*map(len, rows[1:])} == {width + 1}
    row_names = row_names and bool(form.header) and all(row[-1] for row in rows)
    width += row_names
    limits.check("columns", width, field)
    if len(data) * width > SPREAD * limits.cells:  # Arrow pads each empty line to the full width
        limits.check_spread(max(data.count(b"\n"), data.count(b"\r")) * width, field)

    columns, misfits = _parse(data, mark, quoted, width, limits, field)
    text = _text_column(rows, width) if prose and misfits else width - 1
    fitted, ragged = [], {}
    for row, line in misfits.items():
        limits.check("cells", line.count(mark), field)
        cells = next(csv.reader([line], delimiter=mark)) if quoted else line.split(mark)
        if row_names and row == form.skip:
            cells.insert(0, "")
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if len(cells) != width:
            ragged[row + 1] = len(cells)
        if len(cells) > width:
            end = text + len(cells) - width + 1
            cells[text:end] = [mark.join(cells[text:end])]
        fitted.append(cells + [""] * (width - len(cells)))
    if fitted:
        columns = _insert(columns, columns_of(fitted), list(misfits))
    return replace(sheet_of(columns, form), ragged=ragged)


def _usual_width(rows: Sequence[Row], prose: bool) -> int:
    """The commonest width; in prose, the least that is common, as unquoted commas add cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1) or Counter([1])
    commonest, count = widths.most_common(1)[0]
    return min(width for width in widths if 5 * widths[width] >= count) if prose else commonest


def _text_column(rows: Sequence[Row], width: int) -> int:
    whole = [row for row in rows if len(row) == width]
    if len(whole) < 2:  # only a header fits: go by the labels
        return 0 if is_label(rows[-1][-1]) else width - 1
    return max(range(width), key=lambda at: sum(len(r[at]) for r in whole if not is_label(r[at])))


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
    columns: list[pa.ChunkedArray], extra: list[pa.ChunkedArray], rows: list[int]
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
