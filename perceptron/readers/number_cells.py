"""Cells to numbers."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.learning.numbers import LARGEST_EXPONENT, LONGEST_NUMBER, parse_number, two_readings
from perceptron.learning.progress import checkpoint
from perceptron.readers.arrays import to_numpy

_SIGN = "^[-+−–]?"
_THOUSANDS = _SIGN + r"[1-9]\d{0,2}[%s]\d{3}$"
# Numbers such as 1,200.5 and 1.200,5, in which the first mark can only part the thousands.
_GROUPED = _SIGN + r"[1-9]\d{0,2}[%s]\d{3}(?:(?:[%s]\d{3})+|(?:[%s]\d{3})*[%s]\d+)$"
_DECIMAL = _SIGN + r"\d*[%s]\d+(?:[eE][-+]?\d+)?$"
_SPACES = "'’\u00a0\u202f "  # and apostrophes: neither is ever a decimal mark
_UNITS = ("^[$£€] ?", " ?[%€]$")
_PLAIN_BYTES = b"0123456789.+-eE"


class CellError(ValueError):
    """What is wrong with the cell at `place` in a column."""

    def __init__(self, problem: str, place: int, column: int | None = None) -> None:
        super().__init__(problem)
        self.place, self.column = place, column


def guess_decimal(columns: Mapping[int, pa.ChunkedArray], delimiter: str | None) -> str:
    """The decimal mark. A cell such as 0,5 shows it, and 1,234 or 1.234 may leave it in doubt."""
    marked = {at: cells for at, cells in columns.items() if _has_marks(cells)}
    commas = any(_shows_decimals(cells, ",") for cells in marked.values())
    if not commas and not marked and delimiter != ";":
        return "."
    if not commas and any(_shows_decimals(cells, ".") for cells in columns.values()):
        return "."
    for at, cells in columns.items():
        doubtful = _matches(cells, _THOUSANDS % ".") & (not _shows_decimals(cells, "."))
        if not commas:  # between semicolons, 1.200 above 900 may be thousands
            doubtful &= delimiter == ";" and _matches(cells, _SIGN + r"\d{3}$").any()
            doubtful |= _matches(cells, _THOUSANDS % ",") & (delimiter != ",")
        if doubtful.any():
            place = int(doubtful.argmax())
            problem = two_readings(cells[place].as_py())
            raise CellError(f"{problem[:-1]}, or choose the decimal mark.", place, at)
    return "," if commas else "."


def plain_numbers(cells: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """The column with decimal points, no thousands marks, and no unit that all its cells share."""
    if decimal == "." and not _has_marks(cells):
        return cells
    for unit in _UNITS:
        if _matches(cells, unit)[_matches(cells, r"\d")].all():
            cells = pc.replace_substring_regex(cells, unit, "")
    other = "." if decimal == "," else ","
    marks = _SPACES if _shows_decimals(cells, other) else _SPACES + other
    cells = _rewrite(cells, _THOUSANDS % marks, marks, "")
    for marks, point in (",", "."), (".", ","), (_SPACES, ".,"):
        cells = _rewrite(cells, _GROUPED % (marks, marks, marks, point), marks, "")
    return _rewrite(cells, _DECIMAL % ",", ",", ".")


def _has_marks(cells: pa.ChunkedArray) -> bool:
    """Whether there is more to the cells than plain numbers: a quick look at all their text."""
    text = pa.concat_arrays(cells.chunks).buffers()[2]
    return bool(text.to_pybytes().translate(None, _PLAIN_BYTES))


def _matches(cells: pa.ChunkedArray, pattern: str) -> NDArray[np.bool_]:
    return to_numpy(pc.match_substring_regex(cells, pattern))


def _rewrite(cells: pa.ChunkedArray, pattern: str, marks: str, new: str) -> pa.ChunkedArray:
    """The column with the `marks` replaced in the cells that match `pattern`."""
    which = pc.match_substring_regex(cells, pattern)
    if not pc.any(which).as_py():
        return cells
    return pc.if_else(which, pc.replace_substring_regex(cells, f"[{marks}]", new), cells)


def _shows_decimals(cells: pa.ChunkedArray, mark: str) -> bool:
    other = "." if mark == "," else ","
    decimal = _matches(cells, rf"{_DECIMAL % mark}|\d[{other}{_SPACES}]\d{{3}}[{mark}]\d+$")
    return bool(decimal.any() and (decimal & ~_matches(cells, _THOUSANDS % mark)).any())


def fractions(cells: pa.ChunkedArray) -> list[Fraction]:
    """Each cell as an exact number."""
    numbers = []
    for place, cell in enumerate(cells.to_pylist()):
        if not place % 256:
            checkpoint()
        try:
            numbers.append(parse_number(cell))
        except ValueError as error:
            raise CellError(str(error), place) from None
    return numbers


def floats(cells: pa.ChunkedArray) -> NDArray[np.float64]:
    """Each cell as a float. Arrow reads plain numbers; `parse_number` rules on all others."""
    try:
        values = to_numpy(cells.cast(pa.float64()))
    except pa.ArrowInvalid:
        if pc.any(pc.starts_with(cells, "−")).as_py():
            return floats(pc.replace_substring(cells, "−", "-"))
    else:
        size = np.abs(values[values != 0])
        bound = 10.0 ** (LARGEST_EXPONENT - LONGEST_NUMBER)
        short = pc.max(pc.binary_length(cells)).as_py() <= LONGEST_NUMBER
        if short and ((size < bound) & (size > 1 / bound)).all():
            return values
    return np.array([float(number) for number in fractions(cells)])
