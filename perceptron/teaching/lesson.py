"""The lesson's scenes, which are data: see lesson.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import Field

from perceptron.schema import Schema, validate
from perceptron.teaching.examples import LOGIC


class Scene(Schema):
    key: str
    """What links call the scene. It must never change."""
    title: str
    minutes: int
    text: str
    question: str
    answer: str
    notes: str
    board: Literal["neuron", "lab", "spam"]
    show: Annotated[list[str], Field(min_length=1, max_length=2)]
    foot: str | None = None
    state: dict[str, Any]
    """What that board keeps in a link. In the lab, `example` may stand for its `experiment`."""
    walk: int = 0
    """In the lab: start at step 0, and let the clicker take this many steps."""


@cache
def scenes() -> list[Scene]:
    text = (files("perceptron.teaching") / "lesson.toml").read_text(encoding="utf-8")
    found = tomllib.loads(text)["scene"]
    for state in (scene["state"] for scene in found if scene["board"] == "lab"):
        if "example" in state:
            state["experiment"] = LOGIC[state.pop("example")].experiment | state.get(
                "experiment", {}
            )
    return [validate(Scene, scene) for scene in found]
