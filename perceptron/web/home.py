"""The first page."""

from typing import Any

from flask import Blueprint, render_template

from perceptron.lab.neuron import Neuron, explain
from perceptron.web.endpoints import takes

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def page() -> str:
    return render_template("home.html")


@blueprint.post("/api/neuron")
@takes(Neuron)
def neuron(body: Neuron) -> dict[str, Any]:
    """What one two-input perceptron, set by hand, makes of the four rows of a truth table."""
    return explain(body)
