"""JSON Lines, or one JSON list, as a table with a column for each key."""

import io
import re

import orjson

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.sheet import Sheet, columns_of

_START = re.compile(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
# One value spread over lines: a list, or an object with its first brace on a line of its own.
_WHOLE = re.compile(rb"\s*(?:\[|\{\r?\n)")


def is_json(data: bytes) -> bool:
    """Whether the text opens with a JSON object, or a list of them."""
    return bool(_START.match(data))


def read_json(data: bytes, limits: Limits, field: str) -> Sheet:
    """A row for each line, or for each item of the list."""
    records = []
    limits.check("sheet_cells", data.count(b","), field)
    try:
        for piece in [data] if _WHOLE.match(data) else io.BytesIO(data):
            value = orjson.loads(piece.rstrip() or b"{}")
            records += value if isinstance(value, list) else [value]
            limits.check("messages", len(records), field)
    except orjson.JSONDecodeError as error:
        number = len(records) + error.lineno
        raise InputError(f"Line {number} is not valid JSON: {error.msg}.", field) from None
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            example = '{"label": "spam", "text": "…"}'
            raise InputError(f"Row {number} is not an object like {example}.", field)
    keys = list({key: None for record in records for key in record})
    limits.check("columns", len(keys), field)
    limits.check("sheet_cells", len(keys) * len(records), field)
    rows = [[_write(record.get(key)) for key in keys] for record in records]
    return Sheet(columns_of([keys, *rows]), keyed=True)


def _write(value: object) -> str:
    return "" if value is None or isinstance(value, dict | list) else str(value)
