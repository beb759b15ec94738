"""A filter as a versioned JSON file. docs/spam.md describes the format."""

from dataclasses import asdict
from typing import Annotated

import numpy as np
import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.arrays import strings, to_arrow
from perceptron.readers.report import shorten
from perceptron.spam.filter import SpamFilter
from perceptron.spam.judgement import exact
from perceptron.spam.lexicon import Lexicon
from perceptron.spam.recipe import Recipe

FORMAT = "perceptron-lab spam filter"
VERSION = 1
FIELD = "file"

Weight = Annotated[float, Field(ge=-1e100, le=1e100)]
Scale = Annotated[float, Field(gt=0, le=1e6)]


class _Contents(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: str
    version: int
    recipe: Recipe
    chosen: tuple[str, ...] | None
    bias: Weight
    words: Annotated[list[tuple[str, Weight, Scale]], Field(fail_fast=True)]


def write_filter(model: SpamFilter) -> bytes:
    """The file, with the strongest spam word first."""
    weights = model.weights.astype(float) + 0.0  # adding 0.0 turns −0.0 into 0.0
    if model.weights.dtype == object and any(model.weights != [*map(exact, weights.tolist())]):
        raise InputError("A file holds decimals of up to 15 digits. Round the weights.", "weights")
    order = np.argsort(-weights[:-1], kind="stable")
    names = model.lexicon.names.take(to_arrow(order)).to_pylist()
    words = zip(names, weights[order].tolist(), model.scales[order].tolist(), strict=True)
    head = {"format": FORMAT, "version": VERSION, "recipe": asdict(model.recipe)}
    body = {"chosen": model.chosen, "bias": weights.item(-1), "words": list(words)}
    return orjson.dumps(head | body, option=orjson.OPT_APPEND_NEWLINE)


def read_filter(data: bytes, limits: Limits = DEFAULT_LIMITS) -> SpamFilter:
    """The filter in a file, or a refusal that says what is wrong with it."""
    limits.check("json_bytes", len(data), FIELD)
    contents = _parse(data)
    names = [name for name, _, _ in contents.words]
    if len(set(names)) < len(names):
        raise _damaged("a word comes twice")
    if contents.chosen is not None:
        limits.check("chosen_words", len(contents.chosen), FIELD)
        if sorted(contents.chosen) != sorted(names):
            raise _damaged("its chosen words are not the ones that have weights")
    lexicon, order = Lexicon.of(strings(names))
    weights = np.array([weight for _, weight, _ in contents.words])[order]
    scales = np.array([scale for _, _, scale in contents.words])[order]
    weights = np.append(weights, contents.bias)
    return SpamFilter(lexicon, weights, scales, contents.recipe, contents.chosen)


def _parse(data: bytes) -> _Contents:
    try:
        found = orjson.loads(data.decode("utf-8-sig"))
    except ValueError:
        found = None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        problem = "This is not a whole spam filter file."
        raise InputError(f"{problem} Choose one that was downloaded from the spam page.", FIELD)
    if found.get("version") != VERSION:
        problem = f"This filter file is version {shorten(repr(found.get('version')))}"
        raise InputError(f"{problem}, and only version {VERSION} can be read here.", FIELD)
    try:
        return _Contents.model_validate(found)
    except ValidationError as error:
        place = shorten(".".join(map(str, error.errors()[0]["loc"])))
        raise _damaged(f"“{place}” is missing, unknown or out of range") from None


def _damaged(cause: str) -> InputError:
    return InputError(f"The filter file is damaged: {cause}. Download it again.", FIELD)
