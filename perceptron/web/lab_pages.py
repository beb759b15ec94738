"""/logic and /data, which are one board with two ways to give it rows."""

from functools import cache
from typing import Any

from flask import Blueprint, render_template

from perceptron.charts import style
from perceptron.lab.defaults import BY_THE_BOOK
from perceptron.lab.experiment import Experiment
from perceptron.learning.presets import PRESETS
from perceptron.teaching import examples

blueprint = Blueprint("lab_pages", __name__)


@blueprint.app_template_global()
@cache
def lab_setup(kind: str) -> dict[str, Any]:
    """What the board's forms are made from. Lists keep their order through JSON."""
    offered = {"logic": examples.LOGIC, "data": examples.DATA}.get(kind, {})
    return {
        "defaults": Experiment().model_dump(mode="json", exclude_none=True),
        "by_the_book": BY_THE_BOOK,
        "colours": style.OUTPUTS[:3],
        "beach": examples.BEACH if kind == "idea" else None,
        "examples": [{"key": key, **vars(example)} for key, example in offered.items()],
        "presets": [
            {"key": key, "title": preset.title, "settings": preset.written}
            for key, preset in PRESETS.items()
        ],
    }


@blueprint.get("/<any(logic, data):kind>")
def page(kind: str) -> str:
    return render_template("lab.html", kind=kind)
