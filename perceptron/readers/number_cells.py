"""Cells to numbers and to classes."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.learning.numbers import parse_number, write_number
from perceptron.limits import Limits
from perceptron.readers.arrays import distinct, to_numpy
from perceptron.readers.labels import flag, word_label
from perceptron.readers.report import shorten

_COMMA_NUMBER = r"^([-+−–]?\d*),(\d+(?:[eE][-+]?\d+)?)$"
_THOUSANDS = r"^[-+−–]?[1-9]\d{0,2}%s\d{3}$"
_NEGATIVE_WORDS = {"negative", "neg", "-", "−", "off", "fail"}


class CellError(ValueError):
    """What is wrong with the cell at `place` in its column."""

    def __init__(self, problem: str, place: int) -> None:
        super().__init__(problem)
        self.place = place


def has_decimal_commas(columns: Sequence[pa.ChunkedArray]) -> bool:
    """Whether some cell such as 0,5 shows that 1,234 is a little more than one."""
    for column in columns:
        if _has_comma(column):
            commas = to_numpy(pc.match_substring_regex(column, _COMMA_NUMBER))
            if (commas & ~to_numpy(pc.match_substring_regex(column, _THOUSANDS % ","))).any():
                return True
    return False


def _has_comma(column: pa.ChunkedArray) -> bool:
    """A quick look through all the text at once."""
    return any(b"," in chunk.buffers()[2].to_pybytes() for chunk in column.chunks if len(chunk))


def with_decimal_points(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The cells of a table that has decimal commas, written with points."""
    return pc.replace_substring_regex(column, _COMMA_NUMBER, r"\1.\2")


def check_points(column: pa.ChunkedArray) -> None:
    """Beside decimal commas, refuse 1.234, unless a cell such as 0.5 shows what a point means."""
    points = to_numpy(pc.match_substring(column, "."))
    if (
        points.any()
        and (to_numpy(pc.match_substring_regex(column, _THOUSANDS % r"\.")) == points).all()
    ):
        place = int(points.argmax())
        cell = column[place].as_py()
        readings = f"{cell.replace('.', '')} or {cell.replace('.', ',')}"
        raise CellError(f"“{cell}” could mean {readings}. Write the one you mean.", place)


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
        if problem := _objection(cell, list(spelling), limits):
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
        return " ".join(cell.casefold().split())


def _objection(cell: str, keys: list[Fraction | str], limits: Limits) -> str | None:
    """Why the classes found so far, the last of them in `cell`, cannot be a table's labels."""
    if not cell:
        return "The label is missing."
    numbers = [key for key in keys if isinstance(key, Fraction)]
    if len(numbers) > 2 and any(number.denominator > 1 for number in numbers):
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
