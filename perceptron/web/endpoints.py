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
from perceptron.web.jobs import answer, let_go_of_the_body
from perceptron.web.settings import host

View = Callable[..., ResponseReturnValue]
AT_ONCE_BYTES = 500_000


@dataclass(frozen=True)
class Takes:
    model: type[BaseModel]
    files: tuple[str, ...] | None  # None for JSON
    answers: type | str


def json_body(data: bytes) -> Any:
    # Each value takes many times more memory than its text, so count them first. A cell has its
    # comma, and a row its brackets and its target.
    host().limits.check("cells", sum(map(data.count, b",[{")) // 2, "body")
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
    asked: bool = True,
) -> Callable[[View], View]:
    """Hand the view its JSON body as a `model`; with `files`, the other fields of its form.

    `answers` is the schema of the answer's main keys, or its media type. A route that pages
    call of their own accord is not `asked`, and gives way to those that are.
    """

    def decorate(view: View) -> View:
        def work(path: dict[str, str]) -> ResponseReturnValue:
            if files is None:
                values = json_body(request.get_data(cache=False))
            elif request.is_json:
                raise InputError("This takes multipart form data, not JSON.", "body")
            else:
                values = {key: text for key, text in request.form.items() if key not in files}
            body = validate(model, values, host().limits)
            del values
            let_go_of_the_body()
            return view(body, **path)

        @wraps(view)
        def parse_and_call(**path: str) -> ResponseReturnValue:
            return answer(lambda: work(path), asked=asked)

        parse_and_call.takes = Takes(model, files, answers)  # type: ignore[attr-defined]
        return parse_and_call

    return decorate


def takes_at_once(model: type[Model]) -> Callable[[View], View]:
    """Like `takes`, for a view that writes, and so must never be dropped and begun again."""

    def decorate(view: View) -> View:
        @wraps(view)
        def parse_and_call(**path: str) -> ResponseReturnValue:
            chunks = iter(lambda: request.stream.read(AT_ONCE_BYTES), b"")
            data = b""
            for chunk in chunks:  # to the end: a sender that is cut off would not see the refusal
                data += chunk if len(data) <= AT_ONCE_BYTES else b""
            if len(data) > AT_ONCE_BYTES:
                raise InputError(f"The limit is {AT_ONCE_BYTES:,} bytes in this request.", "body")
            values = json_body(data)
            check_whole_characters(values)
            return view(validate(model, values, host().limits), **path)

        parse_and_call.takes = Takes(model, None, "application/json")  # type: ignore[attr-defined]
        return parse_and_call

    return decorate


def check_whole_characters(values: Any) -> None:
    """JSON can escape half of a character, which could be stored but never sent on."""
    try:
        json.dumps(values, ensure_ascii=False).encode()
    except (UnicodeEncodeError, RecursionError):
        raise InputError("The text holds half of a character. Type it again.", "body") from None
