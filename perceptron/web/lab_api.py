"""The API behind /logic and /data."""

from typing import Annotated, Any

from flask import Blueprint, Response, request
from pydantic import Field

from perceptron.lab.comparison import compare
from perceptron.lab.experiment import Experiment, Grid
from perceptron.lab.latex import trace_latex
from perceptron.lab.layers import two_layers
from perceptron.lab.products import add_products
from perceptron.lab.proof import convergence_proof
from perceptron.lab.report import Report
from perceptron.lab.results import predictions
from perceptron.lab.script import check_script_length, numpy_script
from perceptron.lab.trace_files import check_trace_length, trace_csv
from perceptron.lab.view import View
from perceptron.lab.window import narrated_window, plain_window
from perceptron.learning.refusal import InputError
from perceptron.readers.report import Encoding
from perceptron.schema import Column, Schema
from perceptron.web.endpoints import takes
from perceptron.web.jobs import progress
from perceptron.web.runs import kept_run, trained, training_answer
from perceptron.web.settings import host

EXPORTS = {
    "csv": (check_trace_length, trace_csv, "text/csv", "trace.csv"),
    "latex": (check_trace_length, trace_latex, "application/x-tex", "trace.tex"),
    "python": (check_script_length, numpy_script, "text/x-python", "experiment.py"),
}

blueprint = Blueprint("lab_api", __name__, url_prefix="/api")


def asked_step() -> int:
    step = request.args.get("step", "1")
    if not (step.isdecimal() and len(step) < 20):
        raise InputError("“step” must be a whole number.", "step")
    return int(step)


def _asked_to_narrate() -> bool:
    return request.args.get("narrate", "0") != "0"


def _window(view: View, step: int) -> dict[str, Any]:
    return (narrated_window if _asked_to_narrate() else plain_window)(view, step)


@blueprint.post("/train")
@takes(Experiment, answers=Report)
def train(experiment: Experiment) -> Response:
    """Train a perceptron.

    A short run's `steps` come whole. A long run's come in windows: the first, or with `?step=N`
    the one that holds step N. With `?narrate=1` the steps come as the page shows them.
    A run that took some time is kept, and `run` is then its id.
    """
    answer = training_answer(experiment, asked_step(), _asked_to_narrate())
    return Response(answer, mimetype="application/json")


@blueprint.post("/trace")
@takes(Experiment)
def trace(experiment: Experiment) -> dict[str, Any]:
    """Only the window of `steps` that holds `?step=N`."""
    step = asked_step()
    return _window(trained(experiment), step)


@blueprint.post("/runs/<run>/trace")
@takes(Schema)
def trace_kept(_: Schema, run: str) -> dict[str, Any]:
    """The window that holds `?step=N`, of a run that is still kept."""
    return _window(kept_run(run, View), asked_step())


class RowsToTry(Schema):
    rows: Annotated[Grid, Field(max_length=100)]
    """Inputs to try."""


class Trial(RowsToTry):
    experiment: Experiment


@blueprint.post("/predict")
@takes(Trial)
def predict(trial: Trial) -> dict[str, Any]:
    """The trained network's `predictions` for up to 100 rows of inputs."""
    view = trained(trial.experiment)
    return {"predictions": predictions(view, trial.rows, host().limits)}


@blueprint.post("/runs/<run>/predict")
@takes(RowsToTry)
def predict_kept(trial: RowsToTry, run: str) -> dict[str, Any]:
    """The `predictions` of a run that is still kept."""
    return {"predictions": predictions(kept_run(run, View), trial.rows, host().limits)}


@blueprint.post("/arithmetic")
@takes(Experiment)
def arithmetic(experiment: Experiment) -> dict[str, Any]:
    """The `divergence`: the first output that exact and float64 arithmetic disagree on, or null."""
    return {"divergence": trained(experiment).divergence(progress)}


class OneOutput(Schema):
    experiment: Experiment
    output: Column = 0


@blueprint.post("/proof")
@takes(OneOutput)
def proof(asked: OneOutput) -> dict[str, Any]:
    """The convergence proof's two bounds, with ‖w‖ and w·u after each mistake."""
    return convergence_proof(trained(asked.experiment).run, asked.output)


class Pair(Schema):
    experiment: Experiment
    pinned: Experiment


@blueprint.post("/compare")
@takes(Pair)
def compare_runs(pair: Pair) -> dict[str, Any]:
    """The first `step` at which two experiments' weights differ."""
    return compare(trained(pair.experiment), trained(pair.pinned), progress)


@blueprint.post("/products")
@takes(Experiment)
def products(experiment: Experiment) -> dict[str, Any]:
    """The `products` that make inseparable rows separable, and `epochs` enough to learn them."""
    return add_products(experiment, host().limits, progress)


@blueprint.post("/layers")
@takes(Experiment)
def layers(experiment: Experiment) -> dict[str, Any]:
    """XOR from three perceptrons in two layers, trained under the experiment's conventions."""
    return two_layers(experiment, host().limits)


@blueprint.post("/export/<any(csv, latex, python):kind>")
@takes(Experiment, answers="text/*")
def export(experiment: Experiment, kind: str) -> Response:
    """The trace as `csv` or `latex`, or the experiment as a `python` script."""
    (check, write, mimetype, name), limits = EXPORTS[kind], host().limits
    view = trained(experiment, lambda dataset: check(dataset, limits))
    text = write(view, limits, progress)
    return Response(
        text, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )


class TableForm(Schema):
    encoding: Encoding | None = None
    """Left out, it is guessed."""


@blueprint.post("/table")
@takes(TableForm, files=("table",))
def table(form: TableForm) -> dict[str, Any]:
    """An uploaded file as the text that an experiment's `table` takes, and its `encoding`."""
    from perceptron.readers.kinds import kind_of
    from perceptron.readers.table_text import table_text
    from perceptron.readers.text import guess_encoding

    upload = request.files.get("table")
    if upload is None:
        raise InputError("Choose a CSV, TSV or xlsx file.", "table")
    name, data, limits = upload.filename or "", upload.read(), host().limits
    progress("Reading", 0)
    encoding = form.encoding or guess_encoding(data) if kind_of(name, data) == "text" else None
    text = table_text(name, data, limits, encoding)
    limits.check("upload_bytes", len(text), "table")  # or it could not be sent back to train on
    return {"table": text, "encoding": encoding}
