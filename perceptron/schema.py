"""What every schema shares: exact numbers, the limits, and refusals in plain words."""

from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails

from perceptron.learning.numbers import parse_number, write_number
from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits


class Schema(BaseModel):
    """A frozen value. A misspelt key is refused, since ignoring it would change the numbers."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _stop_at_the_first_stray_key(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise InputError(f"There is no setting called “{key[:60]}”.", key[:60])
        return values


def limits_of(info: ValidationInfo) -> Limits:
    return info.context if isinstance(info.context, Limits) else DEFAULT_LIMITS


def read_number(value: object) -> Fraction:
    """A number or its text, exactly as written: the float 0.1 is one tenth."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, str):
        return parse_number(value)
    if isinstance(value, bool | np.bool_):
        return Fraction(int(value))
    if not isinstance(value, int | Real | Decimal):
        raise ValueError("A number is needed here. Write it like 0.5, −2 or 1/3.")
    if isinstance(value, float | np.floating) and not np.isfinite(value):
        raise ValueError("NaN or infinity is not a number to work with. Give a finite one.")
    return parse_number(str(value))


NUMBER_SCHEMA = {"type": ["number", "string"], "examples": ["0.1", "1/3"]}
ExactNumber = Annotated[
    Fraction,
    PlainValidator(read_number),
    PlainSerializer(write_number),
    WithJsonSchema(NUMBER_SCHEMA),
]
Item = TypeVar("Item")
# A list that stops at its first fault. Gathering a million of them would take a gigabyte.
Items = Annotated[list[Item], Field(fail_fast=True)]
Column = Annotated[int, Field(ge=0)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]

Model = TypeVar("Model", bound=BaseModel)

_PLAIN_WORDS = {
    "missing": "“{key}” is missing.",
    "int_parsing": "“{key}” must be a whole number.",
    "int_type": "“{key}” must be a whole number.",
    "int_from_float": "“{key}” must be a whole number.",
    "model_type": "“{key}” must be a JSON object.",
}


def validate(model: type[Model], values: Any, limits: Limits = DEFAULT_LIMITS) -> Model:
    """The values as a model, or InputError naming the first key that is wrong."""
    try:
        return model.model_validate(values, context=limits)
    except ValidationError as errors:
        raise _refusal(errors.errors(include_url=False, include_input=False)[0]) from None
    except UnicodeEncodeError:  # JSON can escape half a character, which no message can quote
        raise InputError("The text holds half of a character. Type it again.", "body") from None


def _refusal(error: ErrorDetails) -> InputError:
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return cause
    keys = [part[:60] for part in error["loc"] if isinstance(part, str)] or ["body"]
    places = [str(part + 1) for part in error["loc"] if isinstance(part, int)]
    if cause:
        message = str(cause)
    elif error["type"] in _PLAIN_WORDS:
        message = _PLAIN_WORDS[error["type"]].format(key=keys[-1])
    else:
        message = f"“{keys[-1]}”{error['msg'].removeprefix('Input')}."
        message = message if error["msg"].startswith("Input") else f"“{keys[-1]}”: {error['msg']}."
    if len(places) == 2:
        message = f"Row {places[0]}, entry {places[1]}: {message}"
    elif places:
        message = f"Entry {places[0]}: {message}"
    return InputError(message, keys[-1])
