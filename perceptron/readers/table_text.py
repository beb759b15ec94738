"""Uploaded files and other notations to the delimited text that tables are read from."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.json_lines import read_json
from perceptron.readers.kinds import UNREAD, kind_of
from perceptron.readers.layout import is_numeric
from perceptron.readers.report import shorten
from perceptron.readers.text import decode
from perceptron.readers.workbook import read_workbook

QUICK_CELLS = 20_000  # a sparse file may spread into far more cells than it has bytes
FIELD = "table"

# Markdown's line under a header, and its fence around a block.
_MARKDOWN = re.compile(r"^(?:\|? *:?-+:? *\|[-:| ]*+|```\w*)$", re.MULTILINE)
_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
_LIBSVM = re.compile(
    r"(?:\s*+#.*+)*+\s*+[-+]?[\d.]+(?:[ \t]+\d+:[-+\d.e]+)++[ \t]*(?:#|$)", re.MULTILINE
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_OPENS_BRACKET = re.compile(r"^\s?[ \t]*+[\[(]{1,2} *+[-−+.]?\d", re.MULTILINE)
_ARRAY = re.compile(r"\s*(?:\w+ *= *(?:[\w.]*array\()?|[\w.]*array\()(?=\[)")
_MATLAB = re.compile(r"\[[-\d.,]+ +[-\d][^;\]\n]*;")
_NEXT_IN_LIST = re.compile(r"(?<=[\])]) *+,? *+(?=[\[(] *+[-−+.]?\d)")
# "(1, 2) → yes": the closing bracket and the arrow stand for the mark between the numbers.
_POINT_THEN_LABEL = re.compile(
    r"^([ \t]*+[\[(]{1,2} *+[^\s,;\])]++)([,; ] *+)([^\n\])]*+)"
    r"[\])][ \t]*+(?:->|=>|[→:=,;])?+[ \t]*+(?=[^\s\])])",
    re.MULTILINE,
)
_BRACKETS = re.compile(r"^[ \t]*+[\[(]{1,3}|[\])]{1,3}[ \t,]*+$", re.MULTILINE)


def table_text(
    name: str, data: bytes, limits: Limits = DEFAULT_LIMITS, encoding: str | None = None
) -> str:
    """An uploaded file as the text that could have been pasted."""
    limits.check("upload_bytes", len(data), FIELD)
    kind = kind_of(name, data)
    if kind not in ("text", "xlsx"):
        problem = UNREAD.get(kind, "This is an archive. Unpack it and add the table inside.")
        raise InputError(f"“{shorten(name, 80)}”: {problem}", FIELD)
    return _unix(decode(data, encoding)) if kind == "text" else _sheet_text(name, data, limits)


def as_delimited(text: str, limits: Limits) -> str:
    """The text as rows of cells, if it is ARFF, LIBSVM, JSON, Markdown or lists in brackets."""
    text = _unix(text)
    if (count := text.count("\n")) > 20 * limits.rows:  # not worth reading to find out
        limits.check("rows", count, FIELD)
    if "```" in text[:1000] or "-|" in text[:5000].replace(" ", "").replace(":", ""):
        text = _MARKDOWN.sub("", text)
    if _ARFF.match(text):
        return _from_arff(text)
    if _LIBSVM.match(text):
        return _from_libsvm(text, limits)
    if _JSON.match(text):
        return _tabbed(read_json(text.encode(errors="replace"), limits, FIELD)[0])
    text = text[array.end() :] if (array := _ARRAY.match(text)) else text
    if _OPENS_BRACKET.search(text, 0, 10_000):
        text = text.replace(";", "\n") if _MATLAB.match(text) else text
        text = _POINT_THEN_LABEL.sub(r"\1\2\3\2", _NEXT_IN_LIST.sub("\n", text))
        text = _BRACKETS.sub("", text)
    return text.rstrip(" \n") + "\n"


def _unix(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _tabbed(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def _from_arff(text: str) -> str:
    from scipy.io import arff

    # SciPy keeps words as ASCII, and takes a space or an indent for part of one.
    tidy = re.sub(r"^[ \t]+|[ \t]+$|(?<=,)[ \t]+", "", text, flags=re.MULTILINE)
    try:
        rows, about = arff.loadarff(io.StringIO(tidy))
    except (
        OSError,
        ValueError,
        NotImplementedError,
        IndexError,
        StopIteration,
        csv.Error,
    ) as error:
        problem = f"This ARFF file cannot be read: {shorten(str(error), 120)}"
        raise InputError(f"{problem.rstrip('.')}. Save it from Weka as CSV.", FIELD) from None
    cells = ([c.decode() if isinstance(c, bytes) else c for c in row] for row in rows.tolist())
    return _tabbed([about.names(), *cells])


def _from_libsvm(text: str, limits: Limits) -> str:
    from sklearn.datasets import load_svmlight_file

    try:
        loaded: Any = load_svmlight_file(io.BytesIO(text.encode(errors="replace")))
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"This LIBSVM file cannot be read: {shorten(str(error), 120)}", FIELD
        ) from None
    inputs, labels = loaded
    limits.check("columns", inputs.shape[1], FIELD)
    limits.check("cells", inputs.shape[0] * inputs.shape[1], FIELD)
    checkpoint(slow_ahead=inputs.shape[0] * inputs.shape[1] > QUICK_CELLS)
    names = [f"x{number + 1}" for number in range(inputs.shape[1])]
    rows = zip(inputs.toarray().tolist(), labels.tolist(), strict=True)
    return _tabbed([[*names, "label"], *([*row, label] for row, label in rows)])


def _sheet_text(name: str, data: bytes, limits: Limits) -> str:
    sheets = read_workbook(data, limits, FIELD).visible
    sheets = {title: rows for title, rows in sheets.items() if len(rows[0]) > 1}
    tables = {t: rows for t, rows in sheets.items() if any(any(map(is_numeric, r)) for r in rows)}
    if not (tables := tables or sheets):
        raise InputError(f"No sheet of “{shorten(name, 80)}” holds a table.", FIELD)
    largest, *others = sorted(tables, key=lambda sheet: -len(tables[sheet]))
    # A note of a line or two is no rival, unless it could be more rows of the table.
    shapes = {sheet: [*map(is_numeric, rows[-1])] for sheet, rows in tables.items()}
    if rivals := [s for s in others if len(tables[s]) > 2 or shapes[s] == shapes[largest]]:
        problem = f"The sheets “{shorten(largest)}” and “{shorten(rivals[0])}” both hold tables."
        raise InputError(f"{problem} Save the one you want by itself, or paste its rows.", FIELD)
    return _tabbed(tables[largest])
