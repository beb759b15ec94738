"""The answer to a training request: numbers, verdicts, the first window of steps, and figures."""

from dataclasses import dataclass
from typing import Any

from perceptron.charts.style import Figure, output_colour
from perceptron.lab.experiment import Options
from perceptron.lab.layers import is_xor
from perceptron.lab.results import row_results, scores
from perceptron.lab.running import most_epochs
from perceptron.lab.table_report import describe_table
from perceptron.lab.view import View
from perceptron.lab.window import States, plain_window, window, window_size, written
from perceptron.learning.progress import Progress
from perceptron.learning.settings import Arithmetic, Multiclass
from perceptron.limits import Limits
from perceptron.teaching import formulas

Json = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Report:
    """Programs may rely on the keys up to `figures`. The others serve the page, and may change."""

    weights: list[list[str]]
    bias: list[str]
    unscaled: Json  # `weights` and `bias` for the inputs as given, whatever the scaling
    errors: list[float]
    mistakes: list[int]
    alpha: list[list[int]]
    preset: str
    arithmetic: Arithmetic
    multiclass: Multiclass
    verdicts: list[Json]
    scores: Json
    step_count: int
    steps: list[Json]
    figures: dict[str, Figure]

    settings: Json
    states: list[Json] | None = None  # these three come with narrated steps
    start: list[Json] | None = None
    kept: list[Json] | None = None
    steps_per_epoch: int
    window_size: int
    first_mistake: int | None
    more_epochs: int | None
    divergence: Json | None
    rule: Json
    is_xor: bool
    input_names: list[str]
    output_names: list[str]
    colours: list[str]
    rows: Json
    table: Json | None


def report(view: View, step: int, narrate: bool, limits: Limits, progress: Progress) -> Report:
    dataset, run, settings = view.dataset, view.run, view.run.settings
    experiment, verdicts = dataset.experiment, view.verdicts(progress)
    # A run in floats may puzzle someone with a pencil. For an exact one it is an aside, on request.
    divergence = None if run.problem.exact else view.divergence(progress)
    progress("Drawing", 0)
    more_epochs = min(max(100, 10 * experiment.epochs), most_epochs(dataset, limits))
    unscaled = written(view.in_own_units(run.weights))
    assert experiment.preset
    assert settings.arithmetic
    return Report(
        # Scaling that the request did not ask for must not change what the weights mean.
        **(written(run.weights) if dataset.scaling_was_asked_for else unscaled),
        unscaled=unscaled,
        errors=run.errors,
        mistakes=run.mistakes,
        alpha=view.alpha().tolist(),
        preset=experiment.preset,
        arithmetic=settings.arithmetic,
        multiclass=settings.multiclass,
        verdicts=verdicts,
        scores=scores(view),
        step_count=run.step_count,
        **(_narrated(view, step) if narrate else {"steps": plain_window(view, step)}),
        figures=view.figures(),
        settings=experiment.model_dump(
            mode="json", include={*Options.model_fields, "held_out"} - {"weights", "bias"}
        ),
        steps_per_epoch=run.steps_per_epoch,
        window_size=window_size(view),
        first_mistake=next(iter(run.mistake_steps[:1].tolist()), None),
        more_epochs=more_epochs if more_epochs > len(run.epochs) else None,
        divergence=divergence,
        rule={
            "formula": formulas.rule_formula(settings),
            "words": formulas.rule_in_words(run),
            "codes": [formulas.show_coded(fires, settings) for fires in (0, 1)],
        },
        is_xor=is_xor(dataset),
        input_names=dataset.input_names,
        output_names=dataset.output_names,
        colours=[output_colour(j) for j in range(len(run.targets))],
        rows=row_results(view),
        table=describe_table(dataset),
    )


def _narrated(view: View, step: int) -> Json:
    """The steps in words and numbers, and how each set of weights looks on the page."""
    states, run = States(view), view.run
    kept = [
        {**state, "mark": state.get("mark") or view.mark(run.kept[j], j)}
        for j, state in enumerate(states.of(run.kept))
    ]
    return {"start": states.of(run.problem.start), "kept": kept, **window(view, step, states)}
