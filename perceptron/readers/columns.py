"""What each column of a table holds, and so which is the label and which are inputs."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.learning.numbers import parse_number
from perceptron.learning.remembering import remembered
from perceptron.readers.arrays import distinct, keep, strings, to_arrow, to_numpy
from perceptron.readers.labels import LABEL_NAMES, is_label, label_name, words_of
from perceptron.readers.layout import MISSING, is_numeric

Key = Fraction | str

SAMPLE_CELLS = 200
MOST_WORDS = 30  # in a column that becomes one input for each
FEW_CLASSES = 10
TYPED_ROWS = 10  # in fewer, a value need not repeat to be a class
LONG_COUNT = 30  # a shorter count may well be an input that someone typed
SURE_COPY = 100  # in fewer rows, an input may match the label by design

_ID_NAMES = {"id", "index", "idx", "row", "no", "nr", "unnamed", "rownames"}
_CLASS_NAMES = {"class", "classid", "label", "category", "species"}
_SERIAL_NAMES = {"code", "number", "key", "serial"}
_MISSING = strings(
    {form for word in MISSING for form in (word, word.upper(), word.title())} | {"NaN"}
)
_DASHES = strings(["-", "–", "—", "."])


def key_of(cell: str) -> Key:
    """What a cell means as a class: 1.0 is 1, and `Yes.` is `yes`."""
    try:
        return parse_number(cell)
    except ValueError:
        words = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
        return words.strip("\"'").removesuffix(".") or words


@dataclass(eq=False)
class Column:
    place: int
    header: str | None  # None in a table with no header
    cells: pa.ChunkedArray

    @remembered
    def _sample(self) -> list[str]:
        spread = np.arange(0, len(self.cells), 1 + len(self.cells) // SAMPLE_CELLS)
        return [
            c for c in self.cells.take(to_arrow(spread)).to_pylist() if c.lower() not in MISSING
        ]

    @remembered
    def numeric(self) -> bool:
        """Whether it is a column of numbers, perhaps with a slip or two in it."""
        odd = {cell for cell in set(self._sample) if not is_numeric(cell)}
        slips = [cell for cell in self._sample if cell in odd and cell.strip("-–—.")]
        numbers = sum(cell not in odd for cell in self._sample)
        # A word that comes again, such as `5more`, is no slip.
        one_offs = len(set(slips)) == len(slips) <= 2
        return numbers > 0 and (one_offs or 20 * len(slips) <= numbers)

    @remembered
    def missing(self) -> NDArray[np.bool_]:
        marks = pa.concat_arrays([_MISSING, _DASHES]) if self.numeric else _MISSING
        return to_numpy(pc.is_in(self.cells, value_set=marks))

    @remembered
    def present(self) -> pa.ChunkedArray:
        return keep(self.cells, ~self.missing)

    @remembered
    def keys(self) -> set[Key]:
        """Its different values, or some of them if there are hundreds."""
        cells = set(self._sample)
        if len(cells) <= SAMPLE_CELLS / 2:
            cells = set(pc.unique(self.present)[:SAMPLE_CELLS].to_pylist())
        return set(map(key_of, cells))

    @property
    def repeats(self) -> bool:
        count, kinds = len(self.present), len(self.keys)
        return kinds <= SAMPLE_CELLS / 2 and (2 * kinds <= count or kinds < count < TYPED_ROWS)

    @property
    def is_codes(self) -> bool:
        """Whether it holds whole numbers that count classes off: 0, 1, 2 or 1, 2, 3 or ±1."""
        runs = [range(first, first + len(self.keys)) for first in (-1, 0, 1)]
        return any(self.keys == {*map(Fraction, run)} for run in [(-1, 1), *runs])

    @property
    def is_whole(self) -> bool:
        return all(isinstance(key, str) or key.denominator == 1 for key in self.keys)

    @property
    def says_yes_or_no(self) -> bool:
        return not self.numeric and all(is_label(str(key)) for key in self.keys)

    @property
    def is_named_class(self) -> bool:
        """As in `class`, `label` or `class_id`."""
        return bool({*words_of(self.header or "")} & _CLASS_NAMES)

    def holds_classes(self, most: int) -> bool:
        """Whether, as the label, it gives classes and not measurements."""
        kinds = len(self.keys)
        counted_off = self.is_codes and kinds <= min(most, max(FEW_CLASSES, len(self.present) // 2))
        if not self.numeric or kinds <= 2 or counted_off:
            return True
        if self.is_named_class and self.is_whole and self.repeats and kinds <= most:
            return True
        few = kinds <= (FEW_CLASSES if len(self.present) >= TYPED_ROWS else 4)
        return self.is_whole and few and self.repeats

    def is_id(self, leading: bool) -> bool:
        """A `leading` column is the first of several, where row numbers stand."""
        words = words_of(self.header or "")
        if words[-1:] == ["id"]:
            return not self.is_named_class
        if not leading or not pc.all(pc.ascii_is_decimal(self.cells)).as_py():
            return False
        count, different = len(self.cells), len(pc.unique(self.cells))
        start = self.cells[:LONG_COUNT].to_pylist()
        counts = ([str(number) for number in range(first, first + LONG_COUNT)] for first in (0, 1))
        named_so = self.header in ("", "#") or set() < {*words} <= _ID_NAMES
        if different == count and (named_so or start in counts):
            return True
        # Serial numbers are long, and unlike prices they are not round.
        serials = sum(len(cell) >= 6 and not cell.endswith("00") for cell in self._sample)
        named_so = not self.header or bool({*words} & (_ID_NAMES | _SERIAL_NAMES))
        return named_so and different >= 0.9 * count >= 5 and serials >= 0.7 * len(self._sample)

    def reason_to_leave_out(self, label: "Column", leading: bool) -> str | None:
        """Why it is no input by default."""
        if not len(self.present):
            return "empty column"
        if self.is_id(leading):
            return "column of row numbers or ids"
        if 2 * len(self.present) < len(self.cells):
            return "column that is mostly missing"
        if not self.numeric and len(self.keys) == 1:
            return "column that never changes"
        if not (
            self.numeric or self.says_yes_or_no or (self.repeats and len(self.keys) <= MOST_WORDS)
        ):
            return "column of text"
        could_copy = len(self.cells) >= SURE_COPY and not (self.numeric and label.numeric)
        if could_copy and label.repeats and len(set(self._sample)) == len(set(label._sample)) > 1:
            same = np.array_equal(distinct(self.cells)[1], distinct(label.cells)[1])
            return "column that repeats the label" if same else None
        return None


def guess_label(
    columns: Sequence[Column], most: int, classes_only: bool
) -> tuple[Column | None, list[Column]]:
    """The label column if it can be told, and the columns that could be it.

    It is one that is named so, or else the last if it can be one, or else the first.
    """
    usable = [c for c in columns if not c.is_id(c is columns[0] and len(columns) > 2)] or [*columns]
    fitness = {column: _fitness(column, most) for column in usable}
    while len(usable) > 2 and _is_remark(usable[-1]) and any(fitness.values()):
        usable.pop()
    first, last = usable[0], usable[-1]
    if named := _named_as_label(usable, fitness, most):
        return named[0], named

    # Someone who types a few rows puts the label last, and may not have reached a second class.
    typed = len(last.cells) < TYPED_ROWS
    at_end, at_start = fitness[last], fitness[first] if first is not last else 0
    alone = not any(fitness[c] for c in usable if not c.numeric)
    classes = last.holds_classes(most) or (classes_only and last.is_whole)
    if typed and classes and (last.is_whole or alone) and (len(last.keys) > 1 or at_start < 3):
        at_end = max(at_end, 3 if last.is_codes else 2)
    if at_end and at_end >= min(at_start, 2 if first.numeric else 3):
        gate = first.numeric and (typed or all(len(c.keys) <= 2 for c in usable[:-1]))
        verdict = last.says_yes_or_no and len(first.keys) > 2
        return last, [last] if at_start < 2 or gate or verdict else [last, first]

    words = [c for c in usable[:-1] if fitness[c] >= 2 and not c.numeric]
    # Without names, a column of a few numbers in mid-table is no likelier than its neighbours.
    codes = [c for c in usable[:-1] if fitness[c] >= 2 and c.numeric and c.header is not None]
    measured = [last] if last.numeric and len(last.keys) > 1 else []
    # Without names, measurements at the end are most often inputs.
    named_measure = measured if last.header is not None and not classes_only else []
    if classes_only and words:  # measurements are ruled out, so this is the last that can be one
        return words[-1], words[::-1]
    if at_start == 3 or (at_start and first.is_codes) or (at_start == 2 and not named_measure):
        counts = measured if not first.numeric and last.is_whole and last.repeats else []
        others = [*words, *(named_measure or counts), *codes]
        return first, [first, *(c for c in others if c is not first)]
    could = [*named_measure, *words, *codes] if named_measure else [*words, *measured, *codes]
    could = could or [c for c in usable if fitness[c] >= 2]
    told = named_measure or len(words) == 1 or (measured and not words) or len(could) == 1
    if not told and could and first.numeric and not last.numeric:
        could.insert(0, first)
    return could[0] if told else None, could


def _named_as_label(columns: list[Column], fitness: dict[Column, int], most: int) -> list[Column]:
    """The columns whose names say so, the surest first."""
    names = {c: label_name(c.header or "") for c in reversed(columns) if len(c.keys) > 1}
    named = [c for word in LABEL_NAMES for c in names if names[c] == word]
    headers = {(c.header or "").lower(): c for c in columns}
    y = headers.get("y") if "x" not in headers else None  # beside x it is a coordinate
    if not named and y in names and (fitness[y] or not fitness[columns[-1]]):
        return [y]
    return [c for c in named if c.numeric or len(c.keys) <= most] or named


def _is_remark(column: Column) -> bool:
    constant = len(column.keys) == 1 < len(column.cells)
    return constant and not column.numeric and not column.says_yes_or_no


def _fitness(column: Column, most: int) -> int:
    """How much a column looks like classes: 3 for words and codes, down to 0."""
    kinds = len(column.keys)
    if len(column.cells) == 1:
        return 0 if column.numeric else 3
    if not 1 < kinds <= most or 2 * len(column.present) < len(column.cells):
        return 0
    if not column.numeric:
        return 3 * (column.repeats or column.says_yes_or_no)
    if not column.repeats or not column.holds_classes(most):
        return 0
    return 1 if kinds > FEW_CLASSES else 3 if column.is_codes and kinds <= FEW_CLASSES / 2 else 2
