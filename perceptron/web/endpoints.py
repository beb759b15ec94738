"""From a request to a validated value. What a route takes here is what OpenAPI publishes."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from perceptron.learning.refusal import InputError
from perceptron.schema import Model, validate
from perceptron.web.jobs import heavy_slot
from perceptron.web.settings import host

LARGE_BYTES = 200_000

View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class Takes:
    model: type[BaseModel]
    files: tuple[str, ...] | None  # None for JSON
    answers: type | str


def is_large_request(most_bytes: int = LARGE_BYTES) -> bool:
    """Whether merely reading the request is heavy work."""
    size = request.content_length
    return (len(request.get_data()) if size is None else size) > most_bytes


def json_body() -> Any:
    data = request.get_data()
    # Each value takes many times more memory than its text, so count them first.
    host().limits.check("json_values", sum(map(data.count, b",[{")), "body")
    try:
        # Numbers stay as their text, so that 0.1 can mean one tenth.
        return json.loads(data, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"The JSON is broken at {where}: {error.msg}.", "body") from None
    except (ValueError, RecursionError):
        message = "The body must be JSON in UTF-8, with no vast number and no deep nesting."
        raise InputError(message, "body") from None


def takes(
    model: type[Model],
    *,
    files: tuple[str, ...] | None = None,
    answers: type | str = "application/json",
) -> Callable[[View], View]:
    """Hand the view its JSON body as a `model`; with `files`, the other fields of its form.

    `answers` is the schema of the answer's main keys, or its media type.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def parse_and_call(**path: str) -> ResponseReturnValue:
            limits = host().limits
            if files is None:
                request.max_content_length = limits.json_bytes
                request.get_data()  # a slow sender must not hold a slot
                with heavy_slot(is_large_request()):
                    body = validate(model, json_body(), limits)
            elif request.is_json:
                raise InputError("This takes multipart form data, not JSON.", "body")
            else:
                fields = {key: text for key, text in request.form.items() if key not in files}
                body = validate(model, fields, limits)
            return view(body, **path)

        parse_and_call.takes = Takes(model, files, answers)  # type: ignore[attr-defined]
        return parse_and_call

    return decorate
