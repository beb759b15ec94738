"""/practice: exercises, marking and worksheets. Nothing about a student is kept."""

import hashlib
import json
from dataclasses import asdict
from typing import Any, get_args

from flask import Blueprint, render_template
from pydantic import BaseModel

from perceptron.lab.practice_requests import (
    MarkRequest,
    PlanRequest,
    Rate,
    ReviewRequest,
    SetRequest,
    WorksheetsRequest,
    read_box,
    read_name,
)
from perceptron.learning.numbers import to_float
from perceptron.learning.presets import PRESETS
from perceptron.learning.refusal import InputError
from perceptron.teaching.practice import display
from perceptron.teaching.practice.marking import Mark, mark_table
from perceptron.teaching.practice.other_conventions import OtherConventions, other_conventions
from perceptron.teaching.practice.sets import NEWEST, exercise, exercises, plain_name
from perceptron.web.endpoints import takes
from perceptron.web.jobs import progress
from perceptron.web.settings import host

blueprint = Blueprint("practice", __name__)


class Marks(BaseModel):
    marks: list[Mark]
    first_wrong: int | None
    other_conventions: list[OtherConventions]


def _suits_paper(settings: dict[str, Any]) -> bool:
    """Whether the page's few conventions can say all that a preset does."""
    return (
        settings["update"] == "online" and settings.get("margin") == 0 and "epochs" not in settings
    )


@blueprint.get("/practice")
def page() -> str:
    presets = {name: each for name, each in PRESETS.items() if _suits_paper(each.settings)}
    plan = PlanRequest(version=NEWEST).model_dump(exclude_none=True)
    return render_template("practice.html", presets=presets, rates=get_args(Rate), plan=plan)


@blueprint.post("/api/practice/mark")
@takes(MarkRequest, answers=Marks)
def mark(body: MarkRequest) -> dict[str, Any]:
    """Mark a training table, step by step.

    `follows` is a right step from the student's own earlier slip. `blank` is a step with an empty
    box and nothing wrong in the others. `first_wrong` counts from 0.
    `other_conventions` lists the smallest changes of setting that make the whole table right.
    """
    limits = host().limits
    table = body.table(limits)
    lines = [each.line(table, step) for step, each in enumerate(body.answers, 1)]
    marks = mark_table(table, lines)
    first = next((at for at, each in enumerate(marks) if each.result == "wrong"), None)
    others = [] if first is None else other_conventions(table, lines)
    return {"marks": marks, "first_wrong": first, "other_conventions": others}


@blueprint.post("/api/practice/set")
@takes(SetRequest)
def practice_set(body: SetRequest) -> dict[str, Any]:
    """One student's questions, each with its worked solution and its experiment for the lab."""
    student = read_name(body.student, "student")
    set_ = exercises(body.plan.plan(host().limits), student)
    questions = [
        {
            **display.question(each, solved=True),
            "experiment": display.experiment(each.solved_table),
        }
        for each in set_
    ]
    # The browser files a student's progress under this.
    numbers = json.dumps([plain_name(student), *(each["experiment"] for each in questions)])
    identity = hashlib.sha256(numbers.encode()).hexdigest()[:16]
    return {"id": identity, "questions": questions}


@blueprint.post("/api/practice/review")
@takes(ReviewRequest)
def review(body: ReviewRequest) -> dict[str, Any]:
    """Marks and hints for as much of one question as is filled in."""
    limits = host().limits
    plan = body.plan.plan(limits)
    if body.question >= plan.count:
        raise InputError(f"The questions run from 0 to {plan.count - 1}.", "question")
    values = {box: read_box(text, box) for box, text in body.answer.items() if text != ""}
    found = exercise(plan, read_name(body.student, "student"), body.question).review(values)
    drawn = {box: to_float(value) for box, value in values.items()}
    return {**asdict(found), "solved": found.solved, "values": drawn}


@blueprint.post("/api/practice/worksheets")
@takes(WorksheetsRequest)
def worksheets(body: WorksheetsRequest) -> dict[str, Any]:
    """The questions of a whole class, for the page to print."""
    limits = host().limits
    names = body.names(limits)
    plan, sheets = body.plan.plan(limits), []
    for done, name in enumerate(names):
        progress("Setting questions", done / len(names))
        shown = [display.question(each, solved=body.key) for each in exercises(plan, name)]
        sheets.append({"student": name, "questions": shown})
    return {"seed": plan.seed, "sheets": sheets}
