"""The lesson's scenes, which are data: see lesson.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from perceptron.schema import Schema, validate
from perceptron.teaching.examples import LOGIC


class SceneVote(Schema):
    """The scene's question with options, for a class to vote on."""

    question: str | None = None
    """Where the scene's own cannot be answered by a choice."""
    options: list[str]
    correct: int
    """Counted from 0."""


class Scene(Schema):
    key: str
    """What links call the scene. It must never change."""
    title: str
    minutes: int
    text: str
    question: str
    answer: str
    notes: str
    vote: SceneVote | None = None
    board: Literal["lab", "spam"]
    state: dict[str, Any]
    """What that page keeps in a link. In the lab, `example` may stand for its `experiment`."""
    answer_view: str | None = None
    """The view to turn to when the answer is shown."""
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
