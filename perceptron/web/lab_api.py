"""The API behind /logic and /data."""

from collections.abc import Callable
from typing import Annotated, Any

from flask import Blueprint, Response, request
from pydantic import Field

from perceptron.lab.comparison import compare
from perceptron.lab.dataset import load_dataset
from perceptron.lab.experiment import Experiment, Grid
from perceptron.lab.latex import trace_latex
from perceptron.lab.layers import two_layers
from perceptron.lab.products import add_products
from perceptron.lab.report import Report, report
from perceptron.lab.results import predictions
from perceptron.lab.script import numpy_script
from perceptron.lab.trace_files import line_count, trace_csv
from perceptron.lab.view import View
from perceptron.lab.window import window
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.readers.report import Encoding
from perceptron.schema import Schema
from perceptron.web.endpoints import is_large_request, takes
from perceptron.web.jobs import answer, heavy_slot
from perceptron.web.runs import plan_run
from perceptron.web.settings import host

LIGHT_PRODUCT_CELLS = 64
LIGHT_EXPORT_ROWS = 2_000
EXPORTS = {
    "csv": (trace_csv, "text/csv", "trace.csv"),
    "latex": (trace_latex, "application/x-tex", "trace.tex"),
    "python": (numpy_script, "text/x-python", "experiment.py"),
}

blueprint = Blueprint("lab_api", __name__, url_prefix="/api")


def _with_run(experiment: Experiment, tell: Callable[[View, Progress], dict[str, Any]]) -> Response:
    run = plan_run(experiment)
    return answer(lambda progress: tell(run.obtain(progress), progress), heavy=run.heavy)


def _asked_step() -> int:
    step = request.args.get("step", "1")
    if not (step.isdecimal() and len(step) < 20):
        raise InputError("“step” must be a whole number.", "step")
    return int(step)


@blueprint.post("/train")
@takes(Experiment, answers=Report)
def train(experiment: Experiment) -> Response:
    """Train a perceptron.

    A short run's `steps` come whole. A long run's come in windows: the first, or with `?step=N`
    the one that holds step N.
    """
    step, limits = _asked_step(), host().limits
    return _with_run(experiment, lambda run, progress: vars(report(run, step, limits, progress)))


@blueprint.post("/trace")
@takes(Experiment)
def trace(experiment: Experiment) -> Response:
    """Only the window of `steps` that holds `?step=N`."""
    step = _asked_step()
    return _with_run(experiment, lambda run, _: window(run, step))


class Trial(Schema):
    experiment: Experiment
    rows: Annotated[Grid, Field(max_length=100)]
    """Inputs to try."""


@blueprint.post("/predict")
@takes(Trial)
def predict(trial: Trial) -> Response:
    """The trained network's `predictions` for up to 100 rows of inputs."""
    limits = host().limits
    return _with_run(
        trial.experiment,
        lambda run, _: {"predictions": predictions(run, trial.rows, limits)},
    )


class Pair(Schema):
    experiment: Experiment
    pinned: Experiment


@blueprint.post("/compare")
@takes(Pair)
def compare_runs(pair: Pair) -> Response:
    """The first `step` at which two experiments' weights differ."""
    runs = plan_run(pair.experiment), plan_run(pair.pinned)
    heavy = any(run.heavy for run in runs)
    present, pinned = (run.obtain for run in runs)
    return answer(
        lambda progress: compare(present(progress), pinned(progress), progress), heavy=heavy
    )


@blueprint.post("/products")
@takes(Experiment)
def products(experiment: Experiment) -> Response:
    """The settings, products among them, under which inseparable rows are learned."""
    limits = host().limits
    heavy = is_large_request() or load_dataset(experiment, limits).inputs.size > LIGHT_PRODUCT_CELLS
    return answer(lambda progress: add_products(experiment, limits, progress), heavy=heavy)


@blueprint.post("/layers")
@takes(Experiment)
def layers(experiment: Experiment) -> dict[str, Any]:
    """XOR from three perceptrons in two layers, trained under the experiment's conventions."""
    return two_layers(experiment, host().limits)


@blueprint.post("/export/<any(csv, latex, python):kind>")
@takes(Experiment, answers="text/*")
def export(experiment: Experiment, kind: str) -> Response:
    """The trace as `csv` or `latex`, or the experiment as a `python` script."""
    write, mimetype, name = EXPORTS[kind]
    run = plan_run(experiment)
    with heavy_slot(run.heavy or line_count(run.obtain(unwatched)) > LIGHT_EXPORT_ROWS):
        text = write(run.obtain(unwatched), host().limits)
    return Response(
        text, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )


class TableForm(Schema):
    encoding: Encoding | None = None
    """Left out, it is guessed."""


@blueprint.post("/table")
@takes(TableForm, files=("table",))
def table(form: TableForm) -> Response:
    """An uploaded file as the text that an experiment's `table` takes, and its `encoding`."""
    from perceptron.readers.kinds import kind_of
    from perceptron.readers.table_text import table_text
    from perceptron.readers.text import guess_encoding

    upload = request.files.get("table")
    if upload is None:
        raise InputError("Choose a CSV, TSV or xlsx file.", "table")
    name, data, limits = upload.filename or "", upload.read(), host().limits

    def read(_: Progress) -> dict[str, Any]:
        encoding = form.encoding or guess_encoding(data) if kind_of(name, data) == "text" else None
        text = table_text(name, data, limits, encoding)
        limits.check("json_bytes", len(text), "table")  # or it could not be sent back to train on
        return {"table": text, "encoding": encoding}

    return answer(read, heavy=is_large_request())
