"""/lesson."""

from typing import Any

from flask import Blueprint, render_template

from perceptron.teaching.lesson import scenes

blueprint = Blueprint("lesson", __name__)


@blueprint.get("/lesson")
def page() -> str:
    shown = [scene.model_dump(exclude={"vote"}) for scene in scenes()]
    return render_template("lesson.html", scenes=shown)


@blueprint.get("/api/lesson/votes")
def votes() -> dict[str, Any]:
    """By the key of its scene, each question of the lesson as a vote to start in a room."""
    return {
        scene.key: {
            "kind": "vote",
            "question": scene.question,
            "explanation": scene.answer,
            **scene.vote.model_dump(exclude_none=True),
        }
        for scene in scenes()
        if scene.vote
    }
