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
from perceptron.web.settings import host

View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class Takes:
    model: type[BaseModel]
    files: tuple[str, ...] | None  # None for JSON
    answers: type[BaseModel] | str


def json_body() -> Any:
    request.max_content_length = host().limits.json_bytes
    try:
        # Numbers stay as their text, so that 0.1 can mean one tenth.
        return json.loads(request.get_data(), parse_float=str, parse_constant=str)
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
    answers: type[BaseModel] | str = "application/json",
) -> Callable[[View], View]:
    """Hand the view its JSON body as a `model`; with `files`, the other fields of its form.

    `answers` is the schema of the answer's main keys, or its media type.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def parse_and_call(**path: str) -> ResponseReturnValue:
            if files is None:
                values = json_body()
            else:
                values = {key: text for key, text in request.form.items() if key not in files}
            return view(validate(model, values, host().limits), **path)

        parse_and_call.takes = Takes(model, files, answers)  # type: ignore[attr-defined]
        return parse_and_call

    return decorate
