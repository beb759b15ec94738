"""/lesson."""

from flask import Blueprint, render_template

from perceptron.teaching.lesson import scenes

blueprint = Blueprint("lesson", __name__)


@blueprint.get("/lesson")
def page() -> str:
    return render_template("lesson.html", scenes=[scene.model_dump() for scene in scenes()])
