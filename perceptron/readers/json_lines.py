"""JSON Lines, or one JSON list, as a table with a column for each key."""

import io
import json
import re
from typing import Any

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.labels import is_label
from perceptron.readers.sheet import Sheet, columns_of

_START = re.compile(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
# One value spread over lines: a list of rows, or an object with its first brace on its own line.
_WHOLE = re.compile(rb"\s*(?:\[\s*[\[{\]]|[\[{]\r?\n)")
# Python writes NaN for a missing value, and a number is only ever wanted as its text.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, parse_float=str, parse_int=str)


def is_json(data: bytes) -> bool:
    """Whether the text opens with a JSON object, or a list of them."""
    return bool(_START.match(data))


def read_json(data: bytes, limits: Limits, field: str) -> Sheet:
    """A row for each line, or for each item of the list."""
    records, whole = [], _WHOLE.match(data)
    alone = whole or b"\n" not in data.strip()
    limits.check("sheet_cells", data.count(b","), field)
    try:
        for piece in [data] if whole else io.BytesIO(data):
            value = _DECODER.decode(piece.decode().rstrip() or "{}")
            records += _rows_in(value) if alone else [value]
            limits.check("messages", len(records), field)
    except json.JSONDecodeError as error:
        number = len(records) + error.lineno
        raise InputError(f"Line {number} is not valid JSON: {error.msg}.", field) from None
    except RecursionError:
        raise InputError(f"Line {len(records) + 1} is nested too deeply.", field) from None
    cells = [_cells(record, number, field) for number, record in enumerate(records, 1)]
    keys = list({key: None for row in cells for key in row})
    limits.check("columns", len(keys), field)
    limits.check("sheet_cells", len(keys) * len(cells), field)
    rows = [[_write(row.get(key)) for key in keys] for row in cells]
    if any(isinstance(record, list) for record in records):
        return Sheet(columns_of(rows))
    return Sheet(columns_of([keys, *rows]), keyed=True)


def _rows_in(value: Any) -> list[Any]:
    """The rows of a file's one value: a list, perhaps the only thing in an object, or one row."""
    inside = list(value.values()) if isinstance(value, dict) else []
    if len(inside) == 1 and isinstance(inside[0], list):
        value = inside[0]
    if not isinstance(value, list):
        return [value]
    if any(is_label(item) for item in value[:2] if isinstance(item, str)):  # ["spam", "Win now"]
        return [value]
    return [{"text": item} if isinstance(item, str) else item for item in value]


def _cells(record: object, number: int, field: str) -> dict[str, Any]:
    """A row's values by column. An object inside it gives columns such as `email.subject`."""
    if isinstance(record, list):
        return {str(place): value for place, value in enumerate(record)}
    if not isinstance(record, dict):
        example = '{"label": "spam", "text": "…"}'
        raise InputError(f"Row {number} is not an object like {example}.", field)
    inner = {key: value for key, value in record.items() if isinstance(value, dict)}
    return record | {f"{key}.{name}": v for key in inner for name, v in inner[key].items()}


def _write(value: object) -> str:
    return "" if value is None or isinstance(value, dict | list) else str(value)
