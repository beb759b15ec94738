"""The spam page and its API. The work is imported on first use: it brings Arrow and SciPy."""

from typing import Any

from flask import Blueprint, Response, render_template

from perceptron.readers.corpora import CORPORA
from perceptron.spam.recipe import EXAMPLE_BIAS, EXAMPLE_WEIGHTS, RECIPES, SWITCHES, Plan
from perceptron.web.endpoints import takes
from perceptron.web.spam_schemas import (
    ZONES,
    Correction,
    Email,
    Judged,
    Lookup,
    NoFields,
    StepsForm,
    Trained,
    TrainForm,
    WithThreshold,
)

blueprint = Blueprint("spam", __name__)


@blueprint.app_template_global()
def spam_setup() -> dict[str, Any]:
    """What the board needs to know, on whichever page it stands."""
    example = {
        "weights": [[word, str(weight)] for word, weight in EXAMPLE_WEIGHTS.items()],
        "bias": str(EXAMPLE_BIAS),
        "epochs": str(Plan.epochs),
        "held_out": str(Plan.held_out),
        "seed": str(Plan.seed),
    }
    recipes = {name: recipe.switches for name, recipe in RECIPES.items()}
    return {"example": example, "recipes": recipes, "switches": SWITCHES, "corpora": CORPORA}


@blueprint.get("/spam")
def page() -> str:
    return render_template("spam.html")


@blueprint.post("/api/spam/train")
@takes(TrainForm, files=ZONES, answers=Trained)
def train(form: TrainForm) -> dict[str, Any]:
    """Train a filter on labelled mail.

    `data` files carry their own labels; `spam` and `ham` files need none. Every message of the
    `test` files is scored, and without any a seeded share of the rest is held out.
    """
    from perceptron.web import spam_mail

    return spam_mail.trained(form)


@blueprint.post("/api/spam/steps")
@takes(StepsForm, files=ZONES)
def steps(form: StepsForm) -> dict[str, Any]:
    """The same training email by email, a window of steps at a time. No mail is kept between."""
    from perceptron.web import spam_mail

    return spam_mail.stepped(form)


@blueprint.post("/api/spam/effects")
@takes(TrainForm, files=ZONES, asked=False)
def effects(form: TrainForm) -> dict[str, Any]:
    """For each switch, the held-out errors of this training with that one set the other way."""
    from perceptron.web import spam_mail

    return {"errors": spam_mail.effects(form)}


@blueprint.post("/api/spam/classify")
@takes(Email, answers=Judged)
def classify(email: Email) -> dict[str, Any]:
    """Judge an email. The terms' products add up to the sum exactly."""
    from perceptron.web import spam_filters

    return spam_filters.judged(email)


@blueprint.post("/api/spam/correct")
@takes(Correction)
def correct(correction: Correction) -> dict[str, Any]:
    """Apply one update. The answer has the `moves`, and a new `model` or new `weights`."""
    from perceptron.web import spam_filters

    return spam_filters.corrected(correction)


@blueprint.post("/api/spam/lookup")
@takes(Lookup)
def look_up(lookup: Lookup) -> dict[str, Any]:
    """The weight of each word in the text, or null for a word that has none."""
    from perceptron.web import spam_filters

    return spam_filters.looked_up(lookup)


@blueprint.post("/api/spam/save")
@takes(WithThreshold)
def save(which: WithThreshold) -> Response:
    """The filter as a versioned JSON file. It keeps the threshold."""
    from perceptron.web import spam_filters

    return spam_filters.as_file(which)


@blueprint.post("/api/spam/load")
@takes(NoFields, files=("file",))
def load(_: NoFields) -> dict[str, Any]:
    """Open a saved filter, and answer with its `model` id."""
    from perceptron.web import spam_filters

    return spam_filters.loaded()
