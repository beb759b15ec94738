"""Cells to numbers and to classes."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.learning.numbers import parse_number, two_readings, write_number
from perceptron.limits import Limits
from perceptron.readers.arrays import distinct, to_numpy
from perceptron.readers.labels import flag, word_label
from perceptron.readers.report import shorten

_SIGN = "^[-+−–]?"
_COMMA_DECIMAL = _SIGN + r"\d*,\d+(?:[eE][-+]?\d+)?$"
_THOUSANDS = _SIGN + r"[1-9]\d{0,2}%s\d{3}$"
# Numbers such as 1,200.5 and 1.200,5, in which the first mark can only part the thousands.
_GROUPED = (
    _SIGN + r"[1-9]\d{0,2}%(mark)s\d{3}(?:(?:%(mark)s\d{3})+|(?:%(mark)s\d{3})*%(point)s\d+)$"
)
_SPACES = "['’\u00a0\u202f]"  # and apostrophes: neither is ever a decimal mark
_GROUPINGS = {",": r"\.", r"\.": ",", "['’\u00a0\u202f ]": "[.,]"}
_TWO_MARKS = r"\D\d{3}\D+\d"
_PLAIN_BYTES = b"0123456789.+-eE"
_MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a"}
_NEGATIVE_WORDS = {"negative", "neg", "-", "−", "off", "fail"}


class CellError(ValueError):
    """What is wrong with the cell at `place` in its column."""

    def __init__(self, problem: str, place: int) -> None:
        super().__init__(problem)
        self.place = place


def plain_numbers(
    columns: Sequence[pa.ChunkedArray],
) -> tuple[list[pa.ChunkedArray], dict[int, CellError]]:
    """The columns with decimal points and no thousands marks, and any doubts that this leaves.

    A cell such as 0,5 shows that 1,234 is a little over one, and puts 1.234 in doubt.
    """
    columns = list(columns)
    marked = [place for place, column in enumerate(columns) if _has_marks(column)]
    for place in marked:
        columns[place] = _rewrite(columns[place], _THOUSANDS % _SPACES, _SPACES, "")
        if not _matches(columns[place], _TWO_MARKS).any():
            continue
        for mark, point in _GROUPINGS.items():
            grouped = _GROUPED % {"mark": mark, "point": point}
            columns[place] = _rewrite(columns[place], grouped, mark, "")
    if not any(_shows_decimals(columns[place], _COMMA_DECIMAL, ",") for place in marked):
        return columns, {}
    doubts = {place: doubt for place, cells in enumerate(columns) if (doubt := _doubt(cells))}
    for place in marked:
        columns[place] = _rewrite(columns[place], _COMMA_DECIMAL, ",", ".")
    return columns, doubts


def _has_marks(column: pa.ChunkedArray) -> bool:
    """Whether there is more to the cells than plain numbers: a quick look at all their text."""
    text = pa.concat_arrays(column.chunks).buffers()[2]
    return bool(text.to_pybytes().translate(None, _PLAIN_BYTES))


def _matches(column: pa.ChunkedArray, pattern: str) -> NDArray[np.bool_]:
    return to_numpy(pc.match_substring_regex(column, pattern))


def _rewrite(column: pa.ChunkedArray, pattern: str, old: str, new: str) -> pa.ChunkedArray:
    """The column with `old` replaced in the cells that match `pattern`."""
    which = pc.match_substring_regex(column, pattern)
    if not pc.any(which).as_py():
        return column
    replace = pc.replace_substring if len(old) == 1 else pc.replace_substring_regex
    return pc.if_else(which, replace(column, old, new), column)


def _shows_decimals(column: pa.ChunkedArray, decimal: str, mark: str) -> bool:
    return bool((_matches(column, decimal) & ~_matches(column, _THOUSANDS % mark)).any())


def _doubt(column: pa.ChunkedArray) -> CellError | None:
    """The first cell like 1.234, unless one like 0.5 shows what a point means in this column."""
    doubtful = _matches(column, _THOUSANDS % r"\.")
    if not doubtful.any() or _shows_decimals(column, r"\.", r"\."):
        return None
    place = int(doubtful.argmax())
    return CellError(two_readings(column[place].as_py()), place)


def fractions(column: pa.ChunkedArray, limits: Limits) -> list[Fraction]:
    """Each cell as an exact number."""
    numbers = []
    for place, cell in enumerate(column.to_pylist()):
        try:
            numbers.append(parse_number(cell, limits.number_length, limits.exponent))
        except ValueError as error:
            raise CellError(str(error), place) from None
    return numbers


def floats(column: pa.ChunkedArray, limits: Limits) -> NDArray[np.float64]:
    """Each cell as a float. Arrow reads plain numbers; `parse_number` rules on all others."""
    try:
        values = to_numpy(column.cast(pa.float64()))
    except pa.ArrowInvalid:
        return _floats_one_by_one(column, limits)
    size = np.abs(values[values != 0])
    bound = 10.0 ** min(limits.exponent - limits.number_length, 300)
    short = pc.max(pc.binary_length(column)).as_py() <= limits.number_length
    if short and ((size < bound) & (size > 1 / bound)).all():
        return values
    return _floats_one_by_one(column, limits)


def _floats_one_by_one(column: pa.ChunkedArray, limits: Limits) -> NDArray[np.float64]:
    if pc.any(pc.starts_with(column, "−")).as_py():
        return floats(pc.replace_substring(column, "−", "-"), limits)
    return np.array([float(number) for number in fractions(column, limits)])


def classes_of(column: pa.ChunkedArray, limits: Limits) -> tuple[tuple[str, ...], NDArray[np.intp]]:
    """The classes in order, the negative one first, and each row's place among them."""
    cells, places = distinct(column)
    spelling: dict[Fraction | str, str] = {}
    keys = []
    for place, cell in enumerate(cells):
        key = _class_key(cell, limits)
        keys.append(key)
        spelling.setdefault(key, shorten(cell, 80) if isinstance(key, str) else write_number(key))
        if problem := _objection(cell, list(spelling), len(cells) == len(column), limits):
            raise CellError(problem, int(np.argmax(places == place)))
    order = list(spelling)
    if all(isinstance(key, Fraction) for key in order):
        order.sort()
    elif len(order) == 2:
        order.sort(key=lambda key: _positiveness(spelling[key]))
    labels = np.array([order.index(key) for key in keys], dtype=np.intp)[places]
    return tuple(spelling[key] for key in order), labels


def _class_key(cell: str, limits: Limits) -> Fraction | str:
    try:
        return parse_number(cell, limits.number_length, limits.exponent)
    except ValueError:
        return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def _objection(
    cell: str, keys: list[Fraction | str], all_differ: bool, limits: Limits
) -> str | None:
    """Why the classes found so far, the last of them in `cell`, cannot be a table's labels."""
    if cell.lower() in _MISSING:
        return "The label is missing."
    numbers = [key for key in keys if isinstance(key, Fraction)]
    if len(keys) > 2 and 0 < len(numbers) < len(keys):
        return f"With “{shorten(cell)}”, the labels mix numbers and words. Use one or the other."
    scattered = all_differ and len(numbers) > 4 and max(numbers) - min(numbers) > limits.outputs
    if scattered or (len(numbers) > 2 and any(number.denominator > 1 for number in numbers)):
        return (
            f"With “{shorten(cell)}”, this column looks like measurements, not labels. "
            "Choose a column of classes, such as 0 and 1."
        )
    if len(keys) > limits.outputs:
        return (
            f"“{shorten(cell)}” is one class more than the limit of {limits.outputs}. "
            "Choose a column of classes, not of measurements or names."
        )
    return None


def _positiveness(name: str) -> int:
    """−1 for a word that means no, 1 for one that means yes, and 0 for any other."""
    name = name.lower()
    if name in _NEGATIVE_WORDS or name.startswith(("not ", "non-", "non ", "no ")):
        return -1
    if label := word_label(name):
        return 1 if label == "spam" else -1
    return {True: 1, False: -1, None: 0}[flag(name)]
