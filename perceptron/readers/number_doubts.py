"""Files of numbers that could mean two things.

These are asked of a file as it is uploaded. A table's text is stored in links, which must always
read as they first did, so the reader itself cannot grow stricter.
"""

import re

from perceptron.learning.numbers import two_readings
from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers import number_layout as layout
from perceptron.readers.labels import is_label

_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}\.\d{3}")
_HUNDREDS = re.compile(r"[-+−]?\d{3}")
_POINT = re.compile(r"\.\d")


def check_plain(text: str, limits: Limits) -> None:
    """Refuse a table whose first lines leave its header or its numbers in doubt."""
    sheet = layout.number_sheet("\n".join(text.split("\n", 200)[:200]), limits)
    header, start = layout.find_header(sheet)
    rows = {at: row for at, row in sheet.head(200).items() if start is not None and at >= start}
    if header is None and len(rows) > 2:
        _check_first_row(rows)
    if sheet.delimiter == ";":
        _check_points(rows)


def _check_first_row(rows: dict[int, list[str]]) -> None:
    """`2023, 2024, passed` above yes and no could be names, or a third class's only row."""
    (at, first), *below = rows.items()
    labels = {row[-1] for _, row in below}
    if first[-1] and not is_label(first[-1]) and len(labels) > 1 and all(map(is_label, labels)):
        problem = f"Row {at + 1} could be the header, or data: no other row ends in “{first[-1]}”."
        advice = "Give the table a header whose names all start with a letter."
        raise InputError(f"{problem} {advice}", layout.FIELD)


def _check_points(rows: dict[int, list[str]]) -> None:
    """Between semicolons, 1.200 above 900 may be thousands, unless some 0.5 shows otherwise."""
    cells = [(at, column, cell) for at, row in rows.items() for column, cell in enumerate(row)]
    if any(_POINT.search(cell) and not _THOUSANDS.fullmatch(cell) for *_, cell in cells):
        return
    large = {column for _, column, cell in cells if _HUNDREDS.fullmatch(cell)}
    for at, column, cell in cells:
        if column in large and _THOUSANDS.fullmatch(cell):
            problem = two_readings(cell)
            raise InputError(f"Row {at + 1}, column {column + 1}: {problem}", layout.FIELD)
