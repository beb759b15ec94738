"""A typed or uploaded table of numbers, read into inputs and classes.

>>> table = read_number_table("x;y;label\\n0,5;1;yes\\n2;3;no")
>>> table.inputs[0], table.classes, table.labels.tolist()
([Fraction(1, 2), Fraction(1, 1)], ('no', 'yes'), [1, 0])
"""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers import number_cells as cells
from perceptron.readers import number_layout as layout
from perceptron.readers.arrays import filled, keep
from perceptron.readers.kinds import UNREAD, kind_of
from perceptron.readers.number_doubts import check_plain
from perceptron.readers.number_layout import FIELD
from perceptron.readers.report import ColumnsError, Skipped, check_legible, merge, shorten, skip
from perceptron.readers.sheet import Sheet
from perceptron.readers.text import decode
from perceptron.readers.workbook import read_workbook

__all__ = ["ColumnsError", "NumberTable", "Skipped", "read_number_table", "table_text"]

GRID_ROWS = 2_000
LEGIBLE_SAMPLE = 10_000  # characters
# Markdown's line under a header, and its fence around a block.
_MARKDOWN = re.compile(r"^(?:\| *:?-[-:| ]*+|```\w*)$", re.MULTILINE)

Result = TypeVar("Result")


@dataclass(frozen=True)
class NumberTable:
    """Rows of inputs, each with its place in `classes`. `grid` is every cell of a small table."""

    columns: tuple[str, ...]
    has_header: bool
    input_columns: tuple[int, ...]
    label_column: int
    inputs: list[list[Fraction]] | NDArray[np.float64]
    classes: tuple[str, ...]
    labels: NDArray[np.intp]
    grid: list[list[str]] | None
    skipped: tuple[Skipped, ...]


def table_text(name: str, data: bytes, limits: Limits = DEFAULT_LIMITS) -> str:
    """An uploaded CSV, TSV or xlsx file as text for `read_number_table`."""
    limits.check("upload_bytes", len(data), FIELD)
    kind = kind_of(name, data)
    if kind not in ("text", "xlsx"):
        problem = UNREAD.get(kind, "This is an archive. Unpack it and add the table inside.")
        raise InputError(f"“{shorten(name, 80)}”: {problem}", FIELD)
    text = _plain_text(data) if kind == "text" else _sheet_text(name, data, limits)
    check_plain(text, limits)
    return text


def _plain_text(data: bytes) -> str:
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    check_legible([text[:LEGIBLE_SAMPLE]], FIELD)
    return _MARKDOWN.sub("", text) if text.startswith(("|", "```")) else text


def _sheet_text(name: str, data: bytes, limits: Limits) -> str:
    tables = {
        sheet: rows
        for sheet, rows in read_workbook(data, limits, FIELD).visible.items()
        if any(sum(map(bool, row)) > 1 and any(map(layout.is_numeric, row)) for row in rows)
    }
    if not tables:
        raise InputError(f"No sheet of “{shorten(name, 80)}” holds rows of numbers.", FIELD)
    largest, *others = sorted(tables, key=lambda sheet: -len(tables[sheet]))
    # A note of a line or two is no rival, unless it could be more rows of the table.
    shapes = {sheet: [*map(layout.is_numeric, rows[-1])] for sheet, rows in tables.items()}
    if rivals := [s for s in others if len(tables[s]) > 2 or shapes[s] == shapes[largest]]:
        problem = f"The sheets “{shorten(largest)}” and “{shorten(rivals[0])}” both hold numbers."
        raise InputError(f"{problem} Save the one you want by itself, or paste its rows.", FIELD)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(tables[largest])
    return text.getvalue()


def read_number_table(
    text: str,
    input_columns: Sequence[int] | None = None,
    label_column: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> NumberTable:
    """Read the table, choosing the columns (counted from 0) that are not given."""
    body = _read_body(text, limits)
    if label_column is None:
        label_column = layout.default_label(body.columns, body.names, limits.outputs)
    notes: list[Skipped] = []
    if input_columns is None:
        input_columns, notes = _default_inputs(body, label_column)
    _check_choice(body, input_columns, label_column)

    inputs: list[list[Fraction]] | NDArray[np.float64]
    for column in input_columns:
        if column in body.doubts:
            raise body.cell_refusal(column, body.doubts[column])
    if len(body.row_numbers) * len(input_columns) <= limits.exact_cells:
        exact = [
            body.read(column, partial(cells.fractions, limits=limits)) for column in input_columns
        ]
        inputs = [list(row) for row in zip(*exact, strict=True)]
    else:
        inputs = np.column_stack(
            [body.read(column, partial(cells.floats, limits=limits)) for column in input_columns]
        )
    classes, labels = body.read(label_column, partial(cells.classes_of, limits=limits))
    return NumberTable(
        columns=body.names,
        has_header=body.has_header,
        input_columns=tuple(input_columns),
        label_column=label_column,
        inputs=inputs,
        classes=classes,
        labels=labels,
        grid=_grid(body.columns) if len(labels) <= GRID_ROWS else None,
        skipped=merge(body.skipped + notes),
    )


@dataclass(frozen=True)
class _Body:
    """The rows of data, with numbers written plainly, but for the cells in `doubts`."""

    names: tuple[str, ...]
    has_header: bool
    columns: list[pa.ChunkedArray]
    doubts: dict[int, cells.CellError]
    row_numbers: NDArray[np.intp]
    skipped: list[Skipped]

    def refusal(self, message: str) -> ColumnsError:
        return ColumnsError(message, FIELD, "", self.names)

    def cell_refusal(self, column: int, error: cells.CellError) -> ColumnsError:
        name = f" (“{self.names[column]}”)" if self.has_header else ""
        where = f"Row {self.row_numbers[error.place]}, column {column + 1}{name}"
        return self.refusal(f"{where}: {error}")

    def read(self, column: int, reader: Callable[[pa.ChunkedArray], Result]) -> Result:
        try:
            return reader(self.columns[column])
        except cells.CellError as error:
            raise self.cell_refusal(column, error) from None


def _read_body(text: str, limits: Limits) -> _Body:
    sheet = layout.number_sheet(text, limits)
    header, start = layout.find_header(sheet)
    if start is None:
        raise InputError("There are no rows of numbers. Write one a line, like 0.5, 2, yes.", FIELD)
    wanted, skipped = sheet.body(header, start)
    count = int(wanted.sum())
    limits.check("rows", count, FIELD)
    width = 1 + max(place for place, column in enumerate(sheet.columns) if filled(column).any())
    _check_widths(sheet, wanted, header, width)
    # The limit is on numbers to learn from, so the labels come free.
    limits.check("cells", count * (width - 1), FIELD)
    columns, doubts = cells.plain_numbers([keep(cut, wanted) for cut in sheet.columns[:width]])
    names = sheet.names(header)[:width]
    return _Body(names, header is not None, columns, doubts, np.flatnonzero(wanted) + 1, skipped)


def _check_widths(sheet: Sheet, wanted: NDArray[np.bool_], header: int | None, needed: int) -> None:
    width = len(sheet.columns)
    if needed == 1:
        advice = "Put commas, semicolons, tabs or spaces between them, like 0.5, 2, yes."
        raise InputError(f"Each row needs at least one input and a label. {advice}", FIELD)
    for row, count in sheet.ragged.items():
        if (wanted[row] or row == header) and not needed <= count <= width:
            size = "1 cell" if count == 1 else f"{count} cells"
            fault = f"{count + 1} is missing" if count < width else f"{width + 1} is one too many"
            problem = f"Row {row + 1} has {size} where others have {width}: column {fault}."
            if sheet.delimiter == "," and (count > width or row == header):
                problem += " With decimal commas, put semicolons between cells."
            raise InputError(problem, FIELD)


def _default_inputs(body: _Body, label_column: int) -> tuple[list[int], list[Skipped]]:
    inputs, notes = [], []
    present = [place for place, column in enumerate(body.columns) if filled(column).any()]
    for place, (column, name) in enumerate(zip(body.columns, body.names, strict=True)):
        if place == label_column:
            continue
        unnamed = body.has_header and name == f"Column {place + 1}"
        leading = place == present[0] and len(present) > 2
        if reason := layout.reason_to_leave_out(column, "" if unnamed else name, leading):
            notes.append(skip(reason, name))
        else:
            inputs.append(place)
    return inputs, notes


def _check_choice(body: _Body, input_columns: Sequence[int], label_column: int) -> None:
    for column in (label_column, *input_columns):
        if not 0 <= column < len(body.names):
            raise body.refusal(f"There is no column {column + 1}: there are {len(body.names)}.")
    if not input_columns:
        raise body.refusal("No column of numbers is left as an input. Choose or add one.")
    if label_column in input_columns:
        raise body.refusal("The label column cannot also be an input.")
    if len(set(input_columns)) < len(input_columns):
        raise body.refusal("An input column is chosen twice.")


def _grid(columns: list[pa.ChunkedArray]) -> list[list[str]]:
    """Each row's cells, with no tab or line break inside them, so that tabs can join them."""
    rows = zip(*(column.to_pylist() for column in columns), strict=True)
    return [[" ".join(cell.split()) for cell in row] for row in rows]
