"""JSON Lines, or one JSON list, as a table with a column for each key."""

import io
import json
import re
from typing import Any

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.labels import is_label, word_label

_START = re.compile(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\["[^\n]*\]\r?\n')
# One value spread over lines: a list of rows, or an object with its first brace on its own line.
_WHOLE = re.compile(rb"\s*(?:\[\s*[\[{\]]|[\[{]\r?\n)")
# Python writes NaN for a missing value, and a number is only ever wanted as its text.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, parse_float=str, parse_int=str)


def is_json(data: bytes) -> bool:
    """Whether the text opens with a JSON object, a list of them, or a line that is a list."""
    return bool(_START.match(data))


def read_json(data: bytes, limits: Limits, field: str) -> tuple[list[list[str]], bool]:
    """A row for each line or each item of the list, and whether a row of keys comes first."""
    records, whole = [], _WHOLE.match(data)
    alone = whole or b"\n" not in data.strip()
    limits.check_spread(data.count(b","), field)
    try:
        for piece in [data] if whole else io.BytesIO(data):
            value = _DECODER.decode(piece.decode(errors="replace").rstrip() or "{}")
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
    limits.check_spread(len(keys) * len(cells), field)
    rows = [[_write(row.get(key)) for key in keys] for row in cells]
    keyed = not any(isinstance(record, list) for record in records)
    return [keys, *rows] if keyed else rows, keyed


def _rows_in(value: Any) -> list[Any]:
    """The rows of a file's one value: a list, perhaps the only thing in an object, or one row."""
    inside = list(value.values()) if isinstance(value, dict) else []
    if len(inside) == 1 and isinstance(inside[0], list) and _all_are(dict, inside[0]):
        return inside[0]
    if not isinstance(value, list):
        return [value]
    if _all_are(str, value) and not _is_one_row(value):
        return [{"text": text} for text in value]
    return value if not value or isinstance(value[0], dict | list) else [value]


def _all_are(kind: type, items: list[Any]) -> bool:
    return all(isinstance(item, kind) for item in items)


def _is_one_row(cells: list[str]) -> bool:
    """Whether texts are the cells of one message, such as `["spam", "Win now"]`."""
    return len(cells) <= 4 and any(map(is_label if len(cells) == 2 else word_label, cells))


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
