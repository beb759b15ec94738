"""/pictures and its API. Each question about a run takes the run's id, or else its experiment."""

import hashlib
from typing import Annotated, Any

from flask import Blueprint, current_app, render_template, request
from pydantic import Field

from perceptron.learning.refusal import InputError
from perceptron.pictures import sources
from perceptron.pictures.examples import examples
from perceptron.pictures.experiment import Drawing, PictureExperiment
from perceptron.pictures.judging import judge
from perceptron.pictures.narration import window
from perceptron.pictures.report import misjudged, report
from perceptron.pictures.training import PictureRun, train_pictures
from perceptron.readers.picture_files import MOST_CLASSES, Pictures, read_pictures
from perceptron.schema import Column, Schema
from perceptron.web.cache import model_cache
from perceptron.web.endpoints import takes
from perceptron.web.jobs import progress
from perceptron.web.lab_api import asked_step
from perceptron.web.lab_pages import lab_setup
from perceptron.web.runs import Runs, kept_run, key_of
from perceptron.web.settings import host

Json = dict[str, Any]
ClassNumber = Annotated[int, Field(ge=0, lt=MOST_CLASSES)]

blueprint = Blueprint("pictures", __name__)


class ExpiredUploadError(InputError):
    status = 404


@blueprint.get("/pictures")
def page() -> str:
    offered = [{"key": key, **vars(example)} for key, example in examples().items()]
    return render_template("pictures.html", setup={**lab_setup("pictures"), "examples": offered})


def _cache_key(upload: str) -> str:
    """Spam filters share the cache. This way neither kind of id can fetch the other's bytes."""
    return hashlib.sha256(f"pictures {upload}".encode(errors="replace")).hexdigest()[:32]


def _pictures(experiment: PictureExperiment) -> Pictures:
    if experiment.drawings:
        return sources.drawn(experiment.drawings)
    if experiment.digits == "small":
        return sources.small_digits()
    if experiment.upload is None:
        return sources.mnist(host().cache_dir / "corpora", host().limits, progress)
    if data := model_cache().get(_cache_key(experiment.upload)):
        return sources.unpacked(data)
    raise ExpiredUploadError("The server no longer has this file. Upload it again.", "upload")


def _trained(experiment: PictureExperiment) -> tuple[PictureRun, str | None]:
    """The run, and its id if it is kept. Even a small one is, since each stroke asks about it."""
    runs: Runs = current_app.extensions["runs"]
    key = key_of(experiment)
    if run := runs.find(key, PictureRun):
        return run, key
    progress("Reading", 0)
    run = train_pictures(experiment, _pictures(experiment), host().limits, progress)
    return run, key if runs.keep(key, run) else None


class PictureFiles(Schema):
    label_column: Column | None = None
    """Of a table, counted from 0. Left out, it is the first column or the last."""


@blueprint.post("/api/pictures/read")
@takes(PictureFiles, files=("table",))
def read(form: PictureFiles) -> Json:
    """Keep a CSV, or two IDX files, for a while. `upload` is the id that an experiment takes."""
    progress("Reading", 0)
    files = [(file.filename or "", file.read()) for file in request.files.getlist("table")]
    pictures = read_pictures(files, host().limits, form.label_column)
    data = sources.packed(pictures)
    upload = hashlib.sha256(data).hexdigest()[:32]  # so adding a file again mends its old links
    model_cache().put(data, _cache_key(upload))
    found = {"count": len(pictures.labels), "side": pictures.side, "classes": pictures.classes}
    return {"upload": upload, **found}


@blueprint.post("/api/pictures/train")
@takes(PictureExperiment)
def train(experiment: PictureExperiment) -> Json:
    """Train on pictures. The answer has the `scores`, and the window that holds `?step=N`."""
    step = asked_step()
    run, key = _trained(experiment)
    return {**report(run, step), "run": key}


@blueprint.post("/api/pictures/trace")
@takes(PictureExperiment)
def trace(experiment: PictureExperiment) -> Json:
    """Only the window of `steps` that holds `?step=N`."""
    return window(_trained(experiment)[0], asked_step())


@blueprint.post("/api/pictures/runs/<run>/trace")
@takes(Schema)
def trace_kept(_: Schema, run: str) -> Json:
    """The window that holds `?step=N`, of a run that is still kept."""
    return window(kept_run(run, PictureRun), asked_step())


class NewDrawing(Schema):
    picture: Drawing | None = None
    """A drawing whose side is the run's `pad_side`. Left out, one of the run's own pictures."""
    step: Column | None = None
    """Judge by the weights after this step. Left out, by those that the run keeps."""
    shift: bool = False
    """Also find the smallest shift that changes the answer."""


class DrawingTrial(NewDrawing):
    experiment: PictureExperiment


@blueprint.post("/api/pictures/judge")
@takes(DrawingTrial)
def judge_drawing(asked: DrawingTrial) -> Json:
    """The class that is `said` of a drawing, the `sums`, and the `picture` that was seen."""
    return judge(_trained(asked.experiment)[0], asked.picture, asked.step, shift=asked.shift)


@blueprint.post("/api/pictures/runs/<run>/judge")
@takes(NewDrawing)
def judge_kept(asked: NewDrawing, run: str) -> Json:
    """The same, by a run that is still kept."""
    return judge(kept_run(run, PictureRun), asked.picture, asked.step, shift=asked.shift)


class Confusion(Schema):
    label: ClassNumber
    said: ClassNumber


class ConfusionOfRun(Confusion):
    experiment: PictureExperiment


@blueprint.post("/api/pictures/misjudged")
@takes(ConfusionOfRun)
def confused(asked: ConfusionOfRun) -> Json:
    """The first pictures in one cell of the confusion matrix."""
    return {"misjudged": misjudged(_trained(asked.experiment)[0], (asked.label, asked.said))}


@blueprint.post("/api/pictures/runs/<run>/misjudged")
@takes(Confusion)
def confused_kept(asked: Confusion, run: str) -> Json:
    """The same, of a run that is still kept."""
    return {"misjudged": misjudged(kept_run(run, PictureRun), (asked.label, asked.said))}
