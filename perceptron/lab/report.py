"""The answer to a training request: numbers, verdicts, the first window of steps, and figures."""

from dataclasses import asdict
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from perceptron.charts.boundary import boundary_figure
from perceptron.charts.curves import error_figure, weights_figure
from perceptron.charts.style import output_colour
from perceptron.lab.experiment import Experiment
from perceptron.lab.layers import is_xor
from perceptron.lab.results import row_results, scores
from perceptron.lab.running import most_epochs
from perceptron.lab.scenery import Scenery
from perceptron.lab.window import window, window_size
from perceptron.learning.parting import rounding_parting
from perceptron.learning.progress import Progress
from perceptron.learning.settings import Arithmetic
from perceptron.learning.verdict import judge
from perceptron.limits import Limits
from perceptron.teaching import formulas
from perceptron.teaching.verdicts import describe, describe_parting


class VerdictSummary(BaseModel):
    model_config = ConfigDict(extra="allow")

    kind: Literal["learned", "separable", "impossible", "undecided"]
    sentence: str
    rows: list[int] | None = None


class Report(BaseModel):
    """The keys that programs may rely on. The others serve the page, and may change."""

    model_config = ConfigDict(extra="allow")

    weights: list[list[str]]
    bias: list[str]
    errors: list[float]
    mistakes: list[int]
    arithmetic: Arithmetic
    verdicts: list[VerdictSummary]
    step_count: int
    steps: list[dict[str, Any]]
    figures: dict[str, dict[str, Any]]


def report(
    experiment: Experiment, scenery: Scenery, step: int, limits: Limits, progress: Progress
) -> dict[str, Any]:
    dataset, run, settings = scenery.dataset, scenery.run, scenery.run.settings
    progress("Looking for a separating boundary", 0)
    verdicts = [
        describe(verdict, run, which, scenery.order) for which, verdict in enumerate(judge(run))
    ]
    progress("Drawing", 0)
    parting = None if dataset.scale else rounding_parting(run)  # nobody works scaled rows by hand
    kept = [scenery.state(weights, which, final=True) for which, weights in enumerate(run.kept)]
    more_epochs = min(max(100, 10 * experiment.epochs), most_epochs(experiment, dataset, limits))
    return {
        "weights": [state["weights"] for state in kept],
        "bias": [state["bias"] for state in kept],
        "errors": run.errors,
        "mistakes": run.mistakes,
        "arithmetic": settings.arithmetic,
        "verdicts": verdicts,
        "parting": parting
        and describe_parting(
            parting, dataset.output_names, scenery.order, online=settings.update == "online"
        ),
        "scores": scores(scenery),
        "step_count": run.step_count,
        "steps_per_epoch": run.steps_per_epoch,
        "window_size": window_size(scenery),
        "first_mistake": next(iter(run.mistake_steps[:1].tolist()), None),
        **window(scenery, step),
        "start": [scenery.state(weights, which) for which, weights in enumerate(run.numbers.start)],
        "kept": kept,
        "rule": {
            "formula": formulas.rule_formula(settings),
            "words": [*formulas.conventions_in_words(settings), formulas.ALIASES[settings.rule]],
            "codes": [formulas.show_coded(fires, settings) for fires in (0, 1)],
        },
        "more_epochs": more_epochs if more_epochs > len(run.epochs) else None,
        "is_xor": is_xor(dataset),
        "input_names": dataset.input_names,
        "output_names": dataset.output_names,
        "colours": [output_colour(which) for which in range(len(kept))],
        "rows": row_results(scenery),
        "table": _table(scenery),
        "figures": {
            "errors": error_figure(run),
            "weights": weights_figure(run, dataset.input_names),
            "boundary": boundary_figure(scenery.space, kept[0]["mark"]),
        },
    }


def _table(scenery: Scenery) -> dict[str, Any] | None:
    """What was read from a table or a sample, so that the page can show it and edit it."""
    source = scenery.dataset.source
    if not source.table:
        return None
    keys = ("columns", "has_header", "input_columns", "label_column", "classes", "grid")
    return {
        **{key: getattr(source.table, key) for key in keys},
        "skipped": [asdict(note) for note in source.table.skipped],
        "text": source.sample_text,
    }
