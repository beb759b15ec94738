"""Square grey pictures with labels, from a table with one picture a row or from two IDX files."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron.learning.arithmetic import as_floats
from perceptron.learning.compiling import run_compiled
from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import Limits, check_limit
from perceptron.readers.archive import COMPRESSED, Allowance, decompress
from perceptron.readers.kinds import kind_of
from perceptron.readers.report import shorten

FIELD = "table"
SMALLEST_SIDE, LARGEST_SIDE = 5, 28
MOST_CLASSES = 26
LABEL_NAMES = ("label", "labels", "class", "target", "digit", "letter", "y")
LAYOUT_BYTES = 400_000  # of a table's start, by which its label column is told
CLEARLY_MORE = 0.15
ZERO, COMMA, RETURN, NEWLINE = b"0,\r\n"
_IDX = re.compile(rb"\0\0[\x08-\x0e][\x01-\x04]")
IMAGE_FILES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_PLAIN_HEADER = re.compile(rb"[A-Za-z_][\w,]*\r?\n")


@dataclass(frozen=True)
class Pictures:
    pixels: Array  # bytes: one line a picture, row by row from the top left
    labels: Array  # each picture's place in `classes`
    classes: tuple[str, ...]
    full: int  # the byte that stands for full ink, which is an input of 1

    @property
    def side(self) -> int:
        return math.isqrt(self.pixels.shape[1])


def read_pictures(
    files: Sequence[tuple[str, bytes]], limits: Limits, label_column: int | None = None
) -> Pictures:
    """`files` are names with their bytes: one table, or an IDX file each of pictures and labels."""
    if not 1 <= len(files) <= 2:
        raise InputError("Choose one CSV file, or two IDX files: pictures and labels.", FIELD)
    allowance, opened = Allowance(limits, FIELD), []
    for name, data in files:
        if (kind := kind_of(name, data)) in COMPRESSED:
            data = decompress(data, kind, allowance, lambda _: checkpoint())
        if data.startswith(IMAGE_FILES):
            problem = f"“{shorten(name)}” is a single image."
            raise InputError(f"{problem} Choose a CSV with one picture a row, or IDX files.", FIELD)
        opened.append((shorten(name, 80), data))
    if all(_IDX.match(data) for _, data in opened):
        values, labels = _from_idx(opened)
    elif len(opened) == 1:
        values, labels = _from_table(*opened[0], limits, label_column)
    else:
        raise InputError("Two files must both be IDX files. Add one table at a time.", FIELD)
    limits.check("rows", len(values), FIELD)
    limits.check("cells", values.size, FIELD)
    classes, places = np.unique(labels, return_inverse=True)
    check_limit(MOST_CLASSES, "classes of pictures", len(classes), FIELD)
    if len(classes) < 2:
        raise InputError("All these pictures have one label. It takes two classes or more.", FIELD)
    pixels = _as_bytes(values)
    return Pictures(pixels, places, tuple(map(str, classes)), max(1, int(pixels.max())))


def _as_bytes(values: Array) -> Array:
    """Paper becomes 0. Whole numbers up to 255 keep their steps, and others are spread out."""
    low, high = values.min(), values.max()
    dark_ink = np.median(values[:200]) == high  # most of a picture is paper
    if dark_ink or low:
        values = high - values if dark_ink else values - low
    if values.dtype != np.uint8 and (high - low > 255 or (values != values.round()).any()):
        values = (255 * values / (high - low)).round()
    return np.ascontiguousarray(values, np.uint8)


def _is_a_picture(pixels: int) -> bool:
    side = math.isqrt(max(0, pixels))
    return side * side == pixels and SMALLEST_SIDE <= side <= LARGEST_SIDE


def _not_square(found: str) -> InputError:
    sizes = f"{SMALLEST_SIDE} × {SMALLEST_SIDE} to {LARGEST_SIDE} × {LARGEST_SIDE}"
    return InputError(f"{found} Pictures must be square, from {sizes} pixels.", FIELD)


def _from_idx(files: list[tuple[str, bytes]]) -> tuple[Array, Array]:
    labels, *others = sorted((_idx_array(*file) for file in files), key=np.ndim)
    if labels.ndim != 1 or [each.ndim for each in others] != [3]:
        problem = "IDX files come in twos: one of pictures and one of labels."
        raise InputError(f"{problem} Choose both at once.", FIELD)
    count, height, width = others[0].shape
    if count != len(labels):
        problem = f"There are {count:,} pictures and {len(labels):,} labels."
        raise InputError(f"{problem} Choose two files that belong together.", FIELD)
    if height != width or not _is_a_picture(height * width):
        raise _not_square(f"These pictures are {width:,} × {height:,}.")
    return others[0].reshape(count, -1), labels


def _idx_array(name: str, data: bytes) -> Array:
    """Two zeros, a type, the number of sizes, each size in four bytes, and then the values."""
    if data[2] != 8:
        raise InputError(f"“{name}” does not hold unsigned bytes, as MNIST’s files do.", FIELD)
    start = 4 + 4 * data[3]
    shape = [int.from_bytes(data[at : at + 4], "big") for at in range(4, start, 4)]
    if len(data) - start != math.prod(shape) or not all(shape):
        raise InputError(f"“{name}” is damaged or cut short. Download it again.", FIELD)
    return np.frombuffer(data, np.uint8, offset=start).reshape(shape)


def _from_table(name: str, data: bytes, limits: Limits, label: int | None) -> tuple[Array, Array]:
    if plain := _plain_table(data, limits):
        header, cells = plain
        label = _label_column(header, cells[:200].T.tolist(), 0, label)
        return np.delete(cells, label, axis=1), cells[:, label]

    from perceptron.readers.delimited import read_delimited
    from perceptron.readers.number_table import TableFormat, read_number_table
    from perceptron.readers.table_text import as_delimited, table_text

    checkpoint(slow_ahead=True)
    text = as_delimited(table_text(name, data, limits), limits)
    start = text[: text.rfind("\n", 0, LAYOUT_BYTES) + 1 or None].encode(errors="replace")
    sheet = read_delimited(start, TableFormat(), limits, FIELD, prose=False)
    columns = [list(cells) for cells in zip(*sheet.head(200), strict=True)]
    if not columns:
        raise InputError("There are no rows of data. Write one picture a line.", FIELD)
    while len(columns) > 1 and not any(columns[-1]):  # a delimiter at the end of each line
        columns.pop()
    first = int(_is_a_picture(len(columns) - 2) and len(set(columns[0])) == len(columns[0]))
    label = _label_column(sheet.header[: len(columns)], columns, first, label)
    inputs = [at for at in range(first, len(columns)) if at != label]
    table = read_number_table(text, inputs, label, limits, word_columns=[], label_kind="classes")
    if not table.used.all():
        row = table.sheet.row_numbers[~table.used][0]
        raise InputError(f"Row {row} lacks a pixel or its label. Fill it in or remove it.", FIELD)
    names = [int(name) for name in table.classes if re.fullmatch(r"\d{1,9}", name)]
    classes = names if len(names) == len(table.classes) else [shorten(c) for c in table.classes]
    if len(set(classes)) < len(classes):
        raise InputError("Two labels differ only far into their text. Shorten them.", FIELD)
    return as_floats(np.asarray(table.inputs)), np.array(classes)[table.labels]


def _label_column(
    header: Sequence[str], columns: Sequence[Sequence[object]], first: int, given: int | None
) -> int:
    """The first column or the last. `first` is 1 where the rows begin with their numbers."""
    if not _is_a_picture(len(columns) - first - 1):
        counted = f"Each row needs a label and its pixels, and these have {len(columns):,} in all."
        raise _not_square(counted)
    if given is not None:
        if not first <= given < len(columns):
            raise InputError(f"Column {given + 1} cannot be the label.", "label_column")
        return given
    ends = first, len(columns) - 1
    named = [at for at in ends if header and header[at].casefold() in LABEL_NAMES]
    worded = [at for at in ends if all(str(cell)[:1].isalpha() for cell in columns[at])]
    for found in named, worded:
        if len(found) == 1:
            return found[0]
    # A picture's corner is nearly always paper, and a label varies.
    alike = [max(map(columns[at].count, columns[at])) / len(columns[at]) for at in ends]
    if abs(alike[0] - alike[1]) < CLEARLY_MORE:
        problem = "The label could be the first column or the last."
        raise InputError(f"{problem} Add a header row that calls it “label”.", "label_column")
    return ends[alike[1] < alike[0]]


def _plain_table(data: bytes, limits: Limits) -> tuple[list[str], Array] | None:
    """The header and cells, read quickly if they are only bytes and commas, as MNIST's are."""
    header = _PLAIN_HEADER.match(data)
    start = header.end() if header else 0
    width = data.count(b",", start, max(0, data.find(b"\n", start))) + 1
    names = header[0].decode().strip().split(",") if header else []
    if len(data) < LAYOUT_BYTES or not _is_a_picture(width - 1) or len(names) not in (0, width):
        return None
    data = data if data.endswith(b"\n") else data + b"\n"
    rows = data.count(b"\n", start)
    if 2 * rows * width > len(data):  # each cell takes a digit and a comma
        return None
    limits.check("cells", rows * (width - 1), FIELD)
    cells = np.empty((rows, width), np.uint8)
    read = run_compiled(read_bytes, np.frombuffer(data, np.uint8, offset=start), cells)
    return (names, cells) if read else None


def read_bytes(text: Array, cells: Array) -> bool:
    """Fill in the cells, or give up at anything that is not a whole number up to 255."""
    row, column, value = 0, 0, -1  # until the cell's first digit
    for byte in text:
        if ZERO <= byte <= ZERO + 9:
            value = 10 * max(value, 0) + int(byte) - ZERO
            if value > 255:
                return False
        elif byte != RETURN:
            ends_row = column == cells.shape[1] - 1
            if value < 0 or row == len(cells) or byte != (NEWLINE if ends_row else COMMA):
                return False
            cells[row, column], value = value, -1
            row, column = (row + 1, 0) if ends_row else (row, column + 1)
    return row == len(cells) and column == 0 and value < 0


def compile_reader() -> None:
    run_compiled(read_bytes, np.frombuffer(b"0", np.uint8), np.empty((1, 1), np.uint8))
