"""A typed or uploaded table, read into inputs and classes or values.

>>> table = read_number_table("x;y;label\\n0,5;1;yes\\n2;3;no")
>>> table.inputs[0], table.classes, table.labels.tolist()
([Fraction(1, 2), Fraction(1, 1)], ('no', 'yes'), [1, 0])
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from perceptron.learning.arithmetic import EXACT_CELLS
from perceptron.learning.numbers import write_number
from perceptron.learning.progress import checkpoint
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers import number_cells
from perceptron.readers.arrays import distinct, filled, keep
from perceptron.readers.columns import Column, Key, guess_label, key_of
from perceptron.readers.delimited import read_delimited
from perceptron.readers.labels import flag, word_label
from perceptron.readers.layout import is_numeric
from perceptron.readers.number_cells import CellError
from perceptron.readers.report import ColumnsError, Skipped, TableFormat, merge, shorten, skip
from perceptron.readers.sheet import Sheet, skip_rows
from perceptron.readers.table_text import FIELD, as_delimited, table_text

__all__ = ["ColumnsError", "NumberTable", "TableFormat", "read_number_table", "table_text"]

LabelKind = Literal["classes", "values"]

MOST_RIVALS = 8
_NO_LABEL = "No column looks like a label: it needs two values or more, and not one for each row."
_NEGATIVE_WORDS = {"negative", "neg", "-", "−", "off", "fail"}


@dataclass(frozen=True)
class NumberTable:
    """Rows of inputs, each with its place in `classes`, or with a value if there are no classes."""

    sheet: Sheet  # every row of data, with its numbers written plainly
    used: NDArray[np.bool_]  # the sheet's rows that have no value missing
    input_columns: tuple[int, ...]
    word_columns: tuple[int, ...]  # the input columns whose words became 0 and 1
    label_column: int
    rivals: tuple[int, ...]  # the columns that could be the label, where it was a guess
    input_names: list[str]
    inputs: list[list[Fraction]] | NDArray[np.float64]
    classes: tuple[str, ...]
    labels: NDArray[np.intp]
    values: list[Fraction] | NDArray[np.float64] | None
    skipped: tuple[Skipped, ...]
    gaps: tuple[int, int] | None  # an input column, and the many rows that it alone costs

    @property
    def columns(self) -> tuple[str, ...]:
        return self.sheet.names

    @property
    def has_header(self) -> bool:
        return bool(self.sheet.format.header)

    @property
    def has_doubtful_header(self) -> bool:
        """Whether the header could be a row of data: all its inputs' names are numbers."""
        return all(is_numeric(self.sheet.header[at]) for at in self.input_columns)


def read_number_table(
    text: str,
    input_columns: Sequence[int] | None = None,
    label_column: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    *,
    table_format: TableFormat = TableFormat(),  # noqa: B008
    word_columns: Sequence[int] | None = None,
    label_kind: LabelKind | None = None,
    classes: Sequence[str] = (),
) -> NumberTable:
    """Read the table, guessing whatever is not given. Columns count from 0."""
    data = as_delimited(text, limits).encode(errors="replace")
    sheet = _without_notes(read_delimited(data, table_format, limits, FIELD, prose=False))
    reader = _Reader(sheet, limits)
    reader.check_shape()
    reader.write_numbers_plainly(input_columns and [*input_columns, label_column])
    label, rivals = reader.choose_label(label_column, input_columns or (), label_kind)
    chosen, words = reader.choose_inputs(label, input_columns, word_columns)
    used, gaps = reader.set_aside_missing(chosen, label)
    width = sum(len(column.keys) if column in words else 1 for column in chosen)
    exact = used.sum() * width <= EXACT_CELLS
    names, inputs = reader.inputs(chosen, words, used, exact)
    found: tuple[str, ...] = ()
    labels, values = np.zeros(used.sum(), np.intp), None
    if label_kind == "values" or not (label_kind or classes or label.holds_classes(limits.outputs)):
        values = reader.numbers(label, used, exact)
    else:
        found, labels = reader.classes(label, used, classes)
    return NumberTable(
        sheet=reader.sheet,
        used=used,
        input_columns=tuple(column.place for column in chosen),
        word_columns=tuple(column.place for column in words),
        label_column=label.place,
        rivals=tuple(rivals),
        input_names=names,
        inputs=inputs,
        classes=found,
        labels=labels,
        values=values,
        skipped=merge(reader.notes),
        gaps=gaps,
    )


def _without_notes(sheet: Sheet) -> Sheet:
    """Set aside comments and footnotes: lines that hold one cell, and that is no number."""
    notes = np.isin(sheet.row_numbers, [row for row, cells in sheet.ragged.items() if cells == 1])
    for place in np.flatnonzero(notes):
        notes[place] = not is_numeric(sheet.columns[0][place].as_py().split()[0])
    if not notes.any():
        return sheet
    return replace(
        sheet,
        columns=[keep(cells, ~notes) for cells in sheet.columns],
        row_numbers=sheet.row_numbers[~notes],
        skipped=[*sheet.skipped, skip_rows("note", sheet.row_numbers[notes])],
    )


class _Reader:
    """The steps from a sheet to a table. A refusal shows what had been understood by then."""

    def __init__(self, sheet: Sheet, limits: Limits) -> None:
        self.sheet, self.limits, self.notes = sheet, limits, list(sheet.skipped)
        self.columns: list[Column] = []
        self.chosen: dict[str, Any] = {}

    def refusal(self, message: str, field: str = FIELD) -> ColumnsError:
        return ColumnsError(message, field, **self.sheet.preview(), **self.chosen)

    def cell_refusal(self, problem: object, row: int, column: int) -> ColumnsError:
        name = f" (“{self.sheet.names[column]}”)" if self.sheet.format.header else ""
        return self.refusal(f"Row {row}, column {column + 1}{name}: {problem}")

    def check_shape(self) -> None:
        sheet, width = self.sheet, len(self.sheet.columns)
        rows = sheet.head(2)
        if len(rows) < 2 and not any(is_numeric(cell) for row in rows for cell in row):
            raise self.refusal("There are no rows of data. Write one a line, like 0.5, 2, yes.")
        self.limits.check("rows", len(sheet.row_numbers), FIELD)
        needed = 1 + max(at for at in range(width) if filled(sheet.columns[at]).any())
        if needed == 1 and not sheet.ragged:
            advice = "Put commas, semicolons, tabs or spaces between them, like 0.5, 2, yes."
            raise self.refusal(f"Each row needs at least one input and a label. {advice}")
        for row in sheet.row_numbers[np.isin(sheet.row_numbers, list(sheet.ragged))].tolist():
            if not needed <= (count := sheet.ragged[row]) <= width:
                size = "1 cell" if count == 1 else f"{count} cells"
                fault = (
                    f"{count + 1} is missing" if count < width else f"{width + 1} is one too many"
                )
                problem = f"Row {row} has {size} where the table has {width}: column {fault}."
                if sheet.format.delimiter == "," and count > width:
                    problem += " With decimal commas, put semicolons between cells."
                raise self.refusal(problem)
        # The limit is on numbers to learn from, so the labels come free.
        self.limits.check("cells", len(sheet.row_numbers) * (needed - 1), FIELD)
        width = max([needed, *(at + 1 for at, name in enumerate(sheet.header) if name)])
        self.sheet = replace(sheet, header=sheet.header[:width], columns=sheet.columns[:width])

    def write_numbers_plainly(self, only: Sequence[int | None] | None) -> None:
        sheet = self.sheet
        headers = [name if sheet.format.header else None for name in sheet.header]
        columns = [Column(at, headers[at], cells) for at, cells in enumerate(sheet.columns)]
        numeric = {c.place: c.cells for c in columns if c.numeric}
        judged = {at: cells for at, cells in numeric.items() if only is None or at in only}
        try:
            decimal: Any = sheet.format.decimal or number_cells.guess_decimal(
                judged, sheet.format.delimiter
            )
        except CellError as error:
            raise self.cell_refusal(
                error, sheet.row_numbers[error.place], error.column or 0
            ) from None
        for at, cells in numeric.items():
            if (plain := number_cells.plain_numbers(cells, decimal)) is not cells:
                columns[at] = Column(at, headers[at], plain)
        self.columns = columns
        form = replace(sheet.format, decimal=decimal)
        self.sheet = replace(sheet, format=form, columns=[column.cells for column in columns])

    def column(self, place: int) -> Column:
        if not 0 <= place < len(self.columns):
            raise self.refusal(f"There is no column {place + 1}: there are {len(self.columns)}.")
        return self.columns[place]

    def choose_label(
        self, given: int | None, inputs: Sequence[int], kind: LabelKind | None
    ) -> tuple[Column, list[int]]:
        """The label column, and all that could be it if there are several."""
        present = [column for column in self.columns if len(column.present)] or self.columns
        free = [column for column in present if column.place not in inputs] or present
        if given is None and len(free) == 1:
            given = free[0].place
        label, could = (
            guess_label(free, self.limits.outputs, kind == "classes")
            if given is None
            else (self.column(given), [])
        )
        rivals = [column.place for column in could[:MOST_RIVALS]]
        if not label:
            self.chosen["rivals"] = rivals
            names = " or ".join(f"“{self.sheet.names[at]}”" for at in rivals)
            problem = f"The label could be {names}." if rivals else _NO_LABEL
            raise self.refusal(f"{problem} Choose the column to predict.", "label_column")
        self.chosen["label_column"] = label.place
        return label, rivals if len(rivals) > 1 else []

    def choose_inputs(
        self, label: Column, given: Sequence[int] | None, words: Sequence[int] | None
    ) -> tuple[list[Column], list[Column]]:
        """The input columns, and those of them to read as words."""
        present = [column for column in self.columns if len(column.present)]
        inputs = [] if given is None else [self.column(place) for place in given]
        for column in self.columns:
            if column is label or column.place in (given or ()):
                continue
            reason = column.reason_to_leave_out(label, len(present) > 2 and column is present[0])
            if (
                not reason
                and not column.numeric
                and words is not None
                and column.place not in words
            ):
                reason = "column of text"
            if reason or given is not None:
                self.notes.append(
                    skip(reason or "column not chosen", self.sheet.names[column.place])
                )
            else:
                inputs.append(column)
        worded = [c for c in inputs if (not c.numeric if words is None else c.place in words)]
        self.chosen["input_columns"] = [column.place for column in inputs]
        self.chosen["word_columns"] = [column.place for column in worded]
        if not inputs:
            raise self.refusal("No column is left as an input. Choose or add one.")
        if label in inputs:
            raise self.refusal("The label column cannot also be an input.")
        if len({column.place for column in inputs}) < len(inputs):
            raise self.refusal("An input column is chosen twice.")
        return inputs, worded

    def set_aside_missing(
        self, inputs: list[Column], label: Column
    ) -> tuple[NDArray[np.bool_], tuple[int, int] | None]:
        """Which rows are whole, and the input that alone spoils most of the others."""
        holes = np.sum([column.missing for column in (*inputs, label)], axis=0)
        costs = {column.place: int((column.missing & (holes == 1)).sum()) for column in inputs}
        if holes.all():
            emptiest = min((*inputs, label), key=lambda column: len(column.present))
            name = self.sheet.names[emptiest.place]
            raise self.refusal(f"Every row has a value missing, most often in “{name}”.")
        self.notes.append(skip_rows("missing value", self.sheet.row_numbers[holes > 0]))
        worst = max(costs, key=costs.__getitem__)
        most = len(inputs) > 1 and 2 * costs[worst] > np.count_nonzero(holes)
        return holes == 0, (worst, costs[worst]) if most else None

    def inputs(
        self, chosen: list[Column], words: list[Column], used: NDArray[np.bool_], exact: bool
    ) -> tuple[list[str], Any]:
        """Each input's name, which is empty if the table gives none, and the rows of inputs."""
        names, columns = [], list[Any]()
        for column in chosen:
            checkpoint()
            name = self.sheet.names[column.place]
            if column in words:
                each = _one_input_each(keep(column.cells, used), self.limits)
                columns += [[*map(Fraction, x.tolist())] if exact else x for x in each.values()]
                names += [f"{name} = {word}" if word else name for word in each]
                self.limits.check("cells", len(columns[0]) * len(names), FIELD)
            else:
                columns.append(self.numbers(column, used, exact))
                names.append("" if column.header is None else name)
        self.limits.check("columns", len(names), FIELD)
        checkpoint(slow_ahead=len(names) * len(columns[0]) > 10 * EXACT_CELLS)
        if exact:
            return names, [list(row) for row in zip(*columns, strict=True)]
        return names, np.column_stack(columns).astype(float, copy=False)

    def numbers(self, column: Column, used: NDArray[np.bool_], exact: bool) -> Any:
        read = number_cells.fractions if exact else number_cells.floats
        try:
            return read(keep(column.cells, used))
        except CellError as error:
            row = self.sheet.row_numbers[used][error.place]
            raise self.cell_refusal(error, row, column.place) from None

    def classes(
        self, label: Column, used: NDArray[np.bool_], given: Sequence[str]
    ) -> tuple[tuple[str, ...], NDArray[np.intp]]:
        """The classes, those given first, and each row's place among them."""
        cells, places = distinct(keep(label.cells, used))
        names = {key_of(name): name for name in given}
        self.limits.check("outputs", len(names), "classes")
        for place, cell in enumerate(cells):
            names.setdefault(key_of(cell), _spelling(cell))
            problem = None
            if len(names) > self.limits.outputs:
                problem = f"is one class more than the limit of {self.limits.outputs}."
            elif label.numeric and len(label.keys) > 2 and isinstance(key_of(cell), str):
                problem = "makes the labels mix numbers and words. Use one or the other."
            if problem:
                row = self.sheet.row_numbers[used][np.argmax(places == place)]
                raise self.cell_refusal(f"“{shorten(cell)}” {problem}", row, label.place)
        order = list(names)
        if not given and all(isinstance(key, Fraction) for key in order):
            order.sort()
        elif not given and len(order) == 2:
            order.sort(key=lambda key: _positiveness(names[key]))
        labels = np.array([order.index(key_of(cell)) for cell in cells], dtype=np.intp)[places]
        return tuple(names[key] for key in order), labels


def _spelling(cell: str) -> str:
    key = key_of(cell)
    return (
        " ".join(cell.split()).strip("\"'") or cell if isinstance(key, str) else write_number(key)
    )


def _one_input_each(column: pa.ChunkedArray, limits: Limits) -> dict[str, NDArray[np.int8]]:
    """For each word, 1 in the rows that hold it. Yes and no need only one input, with no name."""
    cells, places = distinct(column)
    limits.check("columns", len(cells), FIELD)
    limits.check("cells", len(cells) * len(places), FIELD)
    keys = [key_of(cell) for cell in cells]
    flags = {flag(str(key)) for key in keys}
    if None not in flags and len(flags) == len(set(keys)):
        return {"": np.array([flag(str(key)) for key in keys], np.int8)[places]}
    names: dict[Key, str] = {}
    for key, cell in zip(keys, cells, strict=True):
        names.setdefault(key, _spelling(cell))
    order = sorted(names, key=lambda key: (isinstance(key, str), key))
    return {names[key]: np.array([k == key for k in keys], np.int8)[places] for key in order}


def _positiveness(name: str) -> int:
    """−1 for a word that means no, 1 for one that means yes, and 0 for any other."""
    name = name.lower()
    if name in _NEGATIVE_WORDS or name.startswith(("not ", "non-", "non ", "no ")):
        return -1
    if label := word_label(name):
        return 1 if label == "spam" else -1
    return {True: 1, False: -1, None: 0}[flag(name)]
