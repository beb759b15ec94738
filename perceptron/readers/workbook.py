"""Excel workbooks, as rows of text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.archive import Allowance, zip_members

_TAG = re.compile(rb"<(?:\w+:)?(c|row)[\s/>]")
_ADDRESS = re.compile(rb"""<(?:\w+:)?(?:c|row)(?=\s)[^<]*?\sr\s*=\s*["']([A-Za-z]*)(\d+)""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s>/]")
_SHARED_USE = re.compile(
    rb"""<(?:\w+:)?c(?=\s)(?>[^<]*?\st\s*=\s*["']s["'])[^<]*+(?:<(?!(?:\w+:)?[cv]\b)[^<]*+)*+"""
    rb"<(?:\w+:)?v\b[^<>]*+>\s*+0*(\d{1,9})"
)
# A cell with a style and nothing in it, as formatting a whole column leaves behind.
_EMPTY = re.compile(rb"<(?:c|row) [^<>]*/>")


@dataclass(frozen=True)
class Workbook:
    """The rows of each visible sheet that holds anything, from row 1 and column A."""

    visible: dict[str, list[list[str]]]
    hidden: list[str]


def read_workbook(data: bytes, limits: Limits, field: str) -> Workbook:
    _check_size(data, limits, field)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = dict(_sheets(workbook))
            hidden = [name for name in workbook.sheet_names if name not in sheets]
            return Workbook({name: rows for name, rows in sheets.items() if rows}, hidden)
    except BaseException as error:
        # A panic in the library's Rust code arrives as a BaseException that cannot be imported.
        if not isinstance(error, CalamineError | OSError | ValueError | OverflowError) and (
            type(error).__name__ != "PanicException"
        ):
            raise
        raise InputError("This workbook is damaged. Save it again, or as CSV.", field) from None


def _sheets(workbook: CalamineWorkbook) -> Iterator[tuple[str, list[list[str]]]]:
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            yield about.name, [[_write(cell) for cell in row] for row in rows]


def _write(cell: object) -> str:
    if isinstance(cell, float):  # Excel shows 15 digits, so 0.1 + 0.2 is 0.3 here as it is there
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell)


def _check_size(data: bytes, limits: Limits, field: str) -> None:
    """Refuse a small file that would fill the memory when opened.

    The library lays out every cell up to the furthest one, and copies a shared text for each use.
    """
    allowance = Allowance(limits, field)
    parts = dict(zip_members(data, allowance))
    shared = b"".join(part for name, part in parts.items() if "sharedstrings" in name.lower())
    lengths = [len(text) for text in _SHARED_TEXT.split(shared)[1:]]
    cells = 0
    for part in parts.values():
        if b"sheetData" not in part:
            continue
        cells += _extent(part)
        limits.check("cells", cells, field)
        uses = map(int, _SHARED_USE.findall(part) if lengths else ())
        allowance.spend(sum(lengths[use] for use in uses if use < len(lengths)))


def _extent(sheet: bytes) -> int:
    """At most how many cells lie in the rectangle from A1 to the furthest cell."""
    width, height, addressed = _furthest(_EMPTY.sub(b"", sheet))
    if addressed:
        return width * height
    # A cell or row with no address follows the one before it.
    width, height, _ = _furthest(sheet)
    rows = b"".join(_TAG.findall(sheet)).split(b"row")
    return (width + max(map(len, rows))) * (height + len(rows))


def _furthest(sheet: bytes) -> tuple[int, int, bool]:
    """The last column and row that have an address, and whether every cell and row has one."""
    names, numbers, count = {b"A"}, {b"1"}, 0
    for address in _ADDRESS.finditer(sheet):
        names.add(address[1])
        numbers.add(address[2])
        count += 1
    width = max(
        sum(letter % 32 * 26**place for place, letter in enumerate(name[:8][::-1]))
        for name in names
    )
    height = max(int(number.lstrip(b"0")[:12] or 0) for number in numbers)
    return width, height, count == len(_TAG.findall(sheet))
