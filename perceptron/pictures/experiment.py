"""An experiment on pictures: the lab's settings, with drawings, digits or an upload as its data."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from perceptron.lab.experiment import Options
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import check_limit
from perceptron.readers.picture_files import LARGEST_SIDE, MOST_CLASSES, SMALLEST_SIDE
from perceptron.schema import Items, Schema

FULL_INK = 4
MOST_DRAWINGS = 2_000

Drawing = Annotated[str, Field(max_length=LARGEST_SIDE**2)]
Name = Annotated[str, Field(max_length=80)]


def pixels_of(drawing: str, side: int, field: str) -> Array:
    """A drawing has one digit a pixel, row by row, which counts quarters of ink."""
    if len(drawing) != side * side or drawing.strip("01234"):
        wanted = f"A drawing of {side} × {side} needs {side * side} digits from 0 to {FULL_INK}."
        raise InputError(wanted, field)
    return np.frombuffer(drawing.encode(), np.uint8) - ord("0")


class DrawnClass(Schema):
    name: Annotated[str, Field(max_length=40)]
    pictures: Items[Drawing] = Field(default=[])
    tests: Items[Drawing] = Field(default=[])
    """Drawings that are judged, and never learned from."""


class Drawings(Schema):
    side: Annotated[int, Field(ge=SMALLEST_SIDE, le=LARGEST_SIDE)]
    classes: Items[DrawnClass]
    """Of two, the second fires."""

    @model_validator(mode="after")
    def _can_be_learned(self) -> Self:
        check_limit(MOST_CLASSES, "classes of pictures", len(self.classes), "drawings")
        count = sum(len(each.pictures) + len(each.tests) for each in self.classes)
        check_limit(MOST_DRAWINGS, "drawings", count, "drawings")
        names = [each.name.strip() for each in self.classes]
        if len(names) < 2:
            raise InputError("It takes two classes or more.", "drawings")
        if "" in names or len(set(names)) < len(names):
            raise InputError("Give each class a name of its own.", "drawings")
        if not any(each.pictures for each in self.classes):
            raise InputError("Draw a few examples of each class, and press Learn.", "drawings")
        return self


class PictureExperiment(Options):
    """Pictures and settings. The pictures are `drawings`, `digits` or an `upload`."""

    drawings: Drawings | None = None
    digits: Literal["small", "mnist"] | None = None
    """scikit-learn's 8 × 8 digits, or MNIST's 10,000, which the server downloads once."""
    upload: Name | None = None
    """The id that `/api/pictures/read` gave."""
    only: Annotated[Items[Name], Field(min_length=2, max_length=MOST_CLASSES)] | None = None
    """The classes to tell apart. Left out, all of them."""
    held_out: Annotated[float, Field(ge=0, le=0.9, allow_inf_nan=False)] | None = None
    """The share of each class that is kept from training. Left out, 0.2, or none of drawings."""
    notation: Literal["bias", "threshold"] = "bias"

    @field_validator("scaling")
    @classmethod
    def _not_scaled(cls, scaling: Any) -> Any:
        if scaling != "none":
            raise ValueError("A pixel already runs from 0 to 1, so pictures are not scaled.")
        return scaling

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(map(self.names, ("drawings", "digits", "upload"))) != 1:
            raise InputError("Give one of “drawings”, “digits” and “upload”.", "drawings")
        return self
