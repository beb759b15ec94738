"""Where a table of numbers keeps its header, its labels and its inputs."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron.limits import Limits
from perceptron.readers.arrays import filled, to_numpy
from perceptron.readers.delimited import first_rows, read_delimited, usual_width
from perceptron.readers.labels import words_of
from perceptron.readers.sheet import Sheet

FIELD = "table"
SAMPLE_ROWS = 200

# Looser than `parse_number`, so that a mistyped number is refused and not taken for a name.
_NUMERIC = re.compile(r"[-+−–(]? ?[$£€]? ?[.,]?\d[\d.,/' \u00a0\u202f]*(?:[eE][-+]?\d+)?[%)]?")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d{4}|\d{4}[-/.]\d+[-/.]\d+")
_SPACES = re.compile(r"[ \t\u00a0]+")
_BRACKETS = re.compile(r"^[ \t]*[\[(]+|[\])]+[ \t]*,?[ \t]*(?=\r?$)", re.MULTILINE)
_LABEL_NAMES = {"label", "class", "target", "species", "category", "output", "outcome", "diagnosis"}
_ID_NAMES = {"id", "index", "idx", "row", "no", "nr", "unnamed"}


def is_numeric(cell: str) -> bool:
    """Whether a cell was meant as a number."""
    return len(cell) < 200 and bool(_NUMERIC.fullmatch(cell)) and not _DATE.fullmatch(cell)


def number_sheet(text: str, limits: Limits) -> Sheet:
    """Split the text at whichever of tabs, semicolons, commas and spaces gives most numbers."""
    text = text.removeprefix("\ufeff").rstrip() + "\n"
    if text.lstrip().startswith(("[", "(")):
        text = _BRACKETS.sub("", text)
    data, start = text.encode(errors="replace"), text[:100_000]
    samples = {mark: first_rows(data, mark) for mark in "\t;|, " if mark in start} or {",": []}
    samples |= {" ": [line.split() for line in start.splitlines() if line.strip()][:30]}
    delimiter = max(samples, key=lambda mark: _merit(samples[mark]))
    if delimiter == " ":
        lines = (_SPACES.sub("\t", line.strip()) for line in text.splitlines())
        data, delimiter = "\n".join(lines).encode(errors="replace") + b"\n", "\t"
    rows = first_rows(data, delimiter)
    rows = [row for row in rows if sum(is_numeric(cell.strip()) for cell in row)] or rows
    width = usual_width(rows)[0]
    return read_delimited(data, delimiter, width, lambda cells: cells[:width], limits, FIELD)


def _merit(rows: list[list[str]]) -> tuple[bool, int]:
    """Whether most rows split into several cells, and how few of those are still run together."""
    cells = [[cell.strip() for cell in row] for row in rows]
    numeric = [row for row in cells if any(map(_has_digit, row))]
    split = [row for row in numeric if len(row) > 1 and any(map(is_numeric, row))]
    unsplit = sum(any(_has_digit(cell) and _runs_together(cell) for cell in row) for row in split)
    return 2 * len(split) >= len(numeric) > 0, len(split) - unsplit


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell[:200]))


def _runs_together(cell: str) -> bool:
    return bool(re.search(r"[\t;|]|\d,? +[-−+.]?\d|,$", cell))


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
    numeric = [column for column, cells in enumerate(zip(*below, strict=True)) if _numbers(cells)]
    named = [c for c in numeric or range(len(first)) if first[c] and not is_numeric(first[c])]
    numbered = [c for c in numeric or range(len(first)) if is_numeric(first[c])]
    # One word among numbers is a slip in a row of data, unless it names the labels.
    counts_up = len(numbered) > 2 and [first[c] for c in numbered] == list(
        map(str, range(len(numbered)))
    )
    names_labels = bool(below) and any(map(_names_labels, first))
    if (named and not numbered) or names_labels or (counts_up and _lone(first, below)):
        return rows[0], rows[1] if below else None
    return None, rows[0]


def _lone(first: list[str], below: list[list[str]]) -> bool:
    """Whether the last cell of `first` is found nowhere below it, as in pandas' header 0, 1, 2."""
    return len(below) > 3 and all(row[-1] != first[-1] for row in below)


def _is_title(cells: list[str], following: list[str], usual: int) -> bool:
    written = [cell for cell in cells if cell]
    if is_numeric(written[0]):
        return False
    above_names = not any(map(is_numeric, following)) and sum(map(bool, following)) >= usual
    return (
        len(written) == 1 < usual
        or above_names
        or (written[0].startswith("#") and len(written) != usual)
    )


def _numbers(cells: Sequence[str]) -> bool:
    """Whether a column is one of numbers, perhaps with slips in it."""
    count = sum(map(is_numeric, cells))
    return count > 0 and 3 * count >= sum(map(bool, cells))


def _names_labels(name: str) -> bool:
    words = words_of(name)
    return 0 < len(words) <= 2 and words[-1] in _LABEL_NAMES


def default_label(columns: Sequence[pa.ChunkedArray], names: Sequence[str], most: int) -> int:
    """The column that is named as the label, or else the last, unless it cannot be one."""
    present = [place for place, column in enumerate(columns) if filled(column).any()]
    kinds = {place: len(pc.unique(columns[place][:2000])) for place in present}
    named = [place for place in present if _names_labels(names[place])]
    if named:
        return next((place for place in reversed(named) if kinds[place] <= most), named[-1])
    samples = {place: columns[place][:SAMPLE_ROWS].to_pylist() for place in present}
    few = [place for place in present if kinds[place] <= most]
    repeating = [place for place in few if 2 * kinds[place] <= len(columns[place])]
    last = present[-1]
    words = [place for place in repeating if not _numbers(samples[place])]
    whole = not any(re.search(r"[.,]\d*[1-9]", cell) for cell in samples[last])
    if last in few and (whole if _numbers(samples[last]) else last in repeating or not repeating):
        return last
    return words[-1] if words else last


def reason_to_leave_out(column: pa.ChunkedArray, name: str, first: bool) -> str | None:
    """Why a column is no input by default, if it is not."""
    if not filled(column).any():
        return "empty column"
    if not _numbers(column[:SAMPLE_ROWS].to_pylist()):
        return "column of text, not taken as an input"
    words = words_of(name)
    if words[-1:] == ["id"] or (set(words) <= _ID_NAMES and first and _counts_rows(column)):
        return "column of row numbers or ids, not taken as an input"
    return None


def _counts_rows(column: pa.ChunkedArray) -> bool:
    """Whether the cells are different whole numbers, as an index is even after shuffling."""
    digits = to_numpy(pc.ascii_is_decimal(column)).all()
    return bool(digits) and len(pc.unique(column)) == len(column)
