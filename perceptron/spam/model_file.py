"""A filter as a versioned JSON file. docs/spam.md describes the format."""

from dataclasses import asdict
from typing import Annotated

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.report import shorten
from perceptron.spam.recipe import Recipe

FORMAT = "perceptron-lab spam filter"
VERSIONS = (1, 2)  # the second added `threshold`
FIELD = "file"

Weight = Annotated[float, Field(ge=-1e100, le=1e100)]
Scale = Annotated[float, Field(gt=0, le=1e6)]


class Contents(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: str
    version: int
    recipe: Recipe
    chosen: tuple[str, ...] | None
    bias: Weight
    threshold: Weight = 0
    words: Annotated[list[tuple[str, Weight, Scale]], Field(fail_fast=True)]


def write_file(
    recipe: Recipe,
    chosen: tuple[str, ...] | None,
    bias: float,
    threshold: float,
    words: list[tuple[str, float, float]],
) -> bytes:
    head = {"format": FORMAT, "version": VERSIONS[-1], "recipe": asdict(recipe)}
    body = {"chosen": chosen, "bias": bias, "threshold": threshold, "words": words}
    return orjson.dumps(head | body, option=orjson.OPT_APPEND_NEWLINE)


def read_file(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Contents:
    """What a file holds, or a refusal that says what is wrong with it."""
    limits.check("upload_bytes", len(data), FIELD)
    contents = _parse(data)
    names = [name for name, _, _ in contents.words]
    if len(set(names)) < len(names):
        raise _damaged("a word comes twice")
    if contents.chosen is not None:
        limits.check("chosen_words", len(contents.chosen), FIELD)
        if sorted(contents.chosen) != sorted(names):
            raise _damaged("its chosen words are not the ones that have weights")
    return contents


def _parse(data: bytes) -> Contents:
    try:
        found = orjson.loads(data.decode("utf-8-sig"))
    except ValueError:
        found = None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        problem = "This is not a whole spam filter file."
        raise InputError(f"{problem} Choose one that was downloaded from the spam page.", FIELD)
    if found.get("version") not in VERSIONS:
        problem = f"This filter file is version {shorten(repr(found.get('version')))}"
        raise InputError(f"{problem}, and the newest known here is {VERSIONS[-1]}.", FIELD)
    try:
        return Contents.model_validate(found)
    except ValidationError as error:
        place = shorten(".".join(map(str, error.errors()[0]["loc"])))
        raise _damaged(f"“{place}” is missing, unknown or out of range") from None


def _damaged(cause: str) -> InputError:
    return InputError(f"The filter file is damaged: {cause}. Download it again.", FIELD)
