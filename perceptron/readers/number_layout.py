"""Where a table of numbers keeps its header, its labels and its inputs."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron.limits import Limits
from perceptron.readers.arrays import filled
from perceptron.readers.delimited import first_rows, read_delimited, usual_width
from perceptron.readers.labels import is_label, words_of
from perceptron.readers.sheet import Sheet

FIELD = "table"
SAMPLE_ROWS = 200
# A shorter count may well be an input that someone typed.
LONG_COUNT = 30

# Looser than `parse_number`, so that a mistyped number is refused and not taken for a name.
_NUMERIC = re.compile(r"[-+−–(]? ?[$£€]? ?[.,]?\d[\d.,/' \u00a0\u202f]*(?:[eE][-+]?\d+)?[%)]?")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d{4}|\d{4}[-/.]\d+[-/.]\d+")
_RUN_TOGETHER = re.compile(r"[\t;|]|\d,? +[-−+.]?\d|,$")
_OPENS_BRACKET = re.compile(r"^\s?[ \t]*+[\[(]{1,2} *+[-−+.]?\d", re.MULTILINE)
# "(1, 2) → yes": the closing bracket and the arrow stand for the mark between the numbers.
_POINT_THEN_LABEL = re.compile(
    r"^([ \t]*+[\[(]{1,2} *+[^\s,;\])]++)([,; ] *+)([^\n\])]*+)"
    r"[\])][ \t]*+(?:->|=>|[→:=,;])?+[ \t]*+(?=[^\s\])])",
    re.MULTILINE,
)
_BRACKETS = re.compile(r"^[ \t]*+[\[(]{1,2}|[\])]{1,2}[ \t,]*+(?=\r?$)", re.MULTILINE)
_LABEL_NAMES = {"label", "class", "target", "species", "category", "output", "outcome", "diagnosis"}
_ID_NAMES = {"id", "index", "idx", "row", "no", "nr", "unnamed"}


def is_numeric(cell: str) -> bool:
    """Whether a cell was meant as a number."""
    return len(cell) < 200 and bool(_NUMERIC.fullmatch(cell)) and not _DATE.fullmatch(cell)


def number_sheet(text: str, limits: Limits) -> Sheet:
    """Split the text at the first of tabs, semicolons, commas and spaces that parts its numbers."""
    text = text.removeprefix("\ufeff").rstrip(" \r\n") + "\n"
    if (count := text.count("\n")) > 20 * limits.rows:  # not worth reading to find out
        limits.check("rows", count, FIELD)
    if _OPENS_BRACKET.search(text, 0, 10_000):
        text = _BRACKETS.sub("", _POINT_THEN_LABEL.sub(r"\1\2\3\2", text))
    data, start = text.encode(errors="replace"), text[:100_000]
    samples = {mark: first_rows(data, mark) for mark in "\t;|, " if mark in start} or {",": []}
    samples |= {" ": [line.split() for line in start.splitlines() if line.strip()][:30]}
    delimiter = max(samples, key=lambda mark: _merit(samples[mark]))
    if delimiter == " ":
        lines = ("\t".join(line.split()) for line in text.splitlines())
        data, delimiter = "\n".join(lines).encode(errors="replace") + b"\n", "\t"
    rows = first_rows(data, delimiter)
    numeric = [any(is_numeric(cell.strip()) for cell in row) for row in rows]
    header = max(numeric.index(True) - 1, 0) if any(numeric) else 0
    width = usual_width(rows[header:])[0]
    return read_delimited(data, delimiter, width, lambda cells: cells[:width], limits, FIELD)


def _merit(rows: list[list[str]]) -> tuple[bool, bool]:
    """Whether most rows split into several cells, and whether few leave numbers run together."""
    numeric = [[cell.strip() for cell in row] for row in rows if any(map(_has_digit, row))]
    split = [row for row in numeric if len(row) > 1 and any(map(is_numeric, row))]
    unsplit = sum(any(map(_RUN_TOGETHER.search, filter(_has_digit, row))) for row in split)
    return 2 * len(split) >= len(numeric) > 0, 2 * unsplit < len(split)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell[:200]))


def find_header(sheet: Sheet) -> tuple[int | None, int | None]:
    """The index of the header, if there is one, and of the first row of data, if there is one."""
    head = sheet.head(40)
    sizes = [sum(map(bool, cells)) for cells in head.values()]
    usual = int(np.median(sizes[len(sizes) // 2 :])) if sizes else 0
    # A title fills few cells. So may a broken first row, but that has only numbers in it.
    rows = list(head)
    while len(rows) > 1 and _is_title(head[rows[0]], head[rows[1]], usual):
        rows.pop(0)
    if not rows:
        return None, None
    first, below = head[rows[0]], [head[row] for row in rows[1:]]
    if not _is_header(first, below):
        return None, rows[0]
    return rows[0], rows[1] if below else None


def _is_header(first: list[str], below: list[list[str]]) -> bool:
    columns = list(zip(*below, strict=True))
    numeric = [place for place, cells in enumerate(columns) if _numbers(cells)]
    above_numbers = [first[place] for place in numeric or range(len(first)) if first[place]]
    recurring = [cell for cell, cells in zip(first, columns, strict=False) if cell in cells]
    if not any(map(is_numeric, above_numbers)):
        # One word above numbers may be a slip in a row of data, whose label then comes again.
        return len(above_numbers) > 1 or not any(recurring)
    if not below or first[-1] in recurring:
        return False
    # pandas numbers the columns that have no names.
    counted = [cell for cell in first if cell] == [str(n) for n in range(sum(map(bool, first)))]
    measured = len(below) > 3 and any("." in cell for row in below for cell in row)
    return any(map(_names_labels, first)) or (counted and measured and len(first) > 2)


def _is_title(cells: list[str], following: list[str], usual: int) -> bool:
    written = [cell for cell in cells if cell]
    if is_numeric(written[0]):
        return False
    above_names = not any(map(is_numeric, following)) and sum(map(bool, following)) >= usual
    comment = written[0].startswith("#") and len(written) != usual
    return len(written) == 1 < usual or above_names or comment


def _numbers(cells: Sequence[str]) -> bool:
    """Whether a column is one of numbers, perhaps with slips in it."""
    count = sum(map(is_numeric, cells))
    return count > 0 and 3 * count >= sum(map(bool, cells))


def _names_labels(name: str) -> bool:
    words = words_of(name)
    return 0 < len(words) <= 2 and words[-1] in _LABEL_NAMES and not _has_digit(name)


def default_label(columns: Sequence[pa.ChunkedArray], names: Sequence[str], most: int) -> int:
    """The column that is named as the label, or else the last, unless one of words fits better."""
    present = [place for place, column in enumerate(columns) if filled(column).any()]
    kinds = {place: len(pc.unique(columns[place][:2000])) for place in present}
    if named := [place for place in present if _names_labels(names[place])]:
        return next((place for place in reversed(named) if kinds[place] <= most), named[-1])
    samples = {place: columns[place][:SAMPLE_ROWS].to_pylist() for place in present}
    words = [
        place
        for place in present
        if not _numbers(samples[place])
        and kinds[place] <= most
        and (kinds[place] < len(columns[place]) or all(map(is_label, samples[place])))
    ]
    # A remark that is the same in every row is no label, if another column could be one.
    remarks = [place for place in words if kinds[place] == 1 and not is_label(samples[place][0])]
    others = [place for place in present if place not in remarks]
    if len(others) > 1 and any(p in words or all(map(is_label, samples[p])) for p in others):
        present, words = others, [place for place in words if place not in remarks]
    last = present[-1]
    if not words or last in words or all(map(is_label, samples[last])):
        return last
    whole = all(cell.isdigit() for cell in samples[last])
    return last if whole and kinds[last] <= most and words[0] != present[0] else words[-1]


def reason_to_leave_out(column: pa.ChunkedArray, name: str, leading: bool) -> str | None:
    """Why a column is no input by default. A `leading` one is the first of several."""
    if not filled(column).any():
        return "empty column"
    if len(column) > 1 and not _numbers(column[:SAMPLE_ROWS].to_pylist()):
        return "column of text"
    words = words_of(name)
    if words[-1:] == ["id"] or (leading and _counts_rows(column, set(words) <= _ID_NAMES)):
        return "column of row numbers or ids"
    return None


def _counts_rows(column: pa.ChunkedArray, named_so: bool) -> bool:
    """Whether a column is an index: named so and all different, or else a long count by ones."""
    digits = pc.all(pc.ascii_is_decimal(column)).as_py()
    if not digits or len(pc.unique(column)) < len(column):
        return False
    start = column[:LONG_COUNT].to_pylist()
    counts = ([str(number) for number in range(first, first + LONG_COUNT)] for first in (0, 1))
    return named_so or start in counts
