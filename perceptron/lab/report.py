"""The answer to a training request: numbers, verdicts, the first window of steps, and figures."""

from dataclasses import dataclass
from typing import Any

from perceptron.charts.style import Figure, output_colour
from perceptron.lab.experiment import Options
from perceptron.lab.layers import is_xor
from perceptron.lab.narration import first_guesses
from perceptron.lab.picture import picture, wrong_over_time
from perceptron.lab.results import row_results, scores
from perceptron.lab.running import most_epochs
from perceptron.lab.states import BOARD_ROWS, describe_weights
from perceptron.lab.table_report import describe_table
from perceptron.lab.view import View
from perceptron.lab.window import narrated_window, plain_window, window_size, written
from perceptron.learning.progress import Progress
from perceptron.learning.settings import Arithmetic, Multiclass
from perceptron.learning.trace import mistakes_to_mark, next_mistake
from perceptron.learning.training import Run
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
    stage: Json | None = None  # these two come with narrated steps
    states: list[list[Json]] | None = None
    steps_per_epoch: int
    window_size: int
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
        **(narrated_window if narrate else plain_window)(view, step),
        figures=view.curves() if narrate else view.figures(),
        stage=_for_the_stage(view) if narrate else None,
        settings=settings_used(view),
        steps_per_epoch=run.steps_per_epoch,
        window_size=window_size(view),
        more_epochs=more_epochs if more_epochs > len(run.epochs) else None,
        divergence=divergence,
        rule=rule_used(view),
        is_xor=is_xor(dataset),
        input_names=dataset.input_names,
        output_names=dataset.output_names,
        colours=[output_colour(j) for j in range(len(run.targets))],
        rows=row_results(view),
        table=describe_table(dataset),
    )


def settings_used(view: View) -> Json:
    shown = {*Options.model_fields, "held_out", "notation"} - {"weights", "bias"}
    return view.dataset.experiment.model_dump(mode="json", include=shown)


def rule_used(view: View) -> Json:
    run = view.run
    return {
        "formula": formulas.rule_formula(run.settings),
        "words": formulas.rule_in_words(run, threshold=view.notation.threshold),
        "codes": [formulas.show_coded(fires, run.settings) for fires in (0, 1)],
    }


def _for_the_stage(view: View) -> Json:
    run = view.run
    by_hand = view.few_inputs and run.has_classes and len(view.order) <= BOARD_ROWS
    return {
        "picture": picture(view),
        "wrong_over_time": wrong_over_time(view),
        "start": describe_weights(view, run.problem.start),
        "start_weights": written(run.problem.true_weights(run.problem.start)),
        "kept": describe_weights(view, run.kept),
        "first_guesses": first_guesses(view) if by_hand else None,
        **timeline(run),
    }


def timeline(run: Run) -> Json:
    """Where the player marks mistakes, and where Learn stops."""
    return {
        "first_mistake": next_mistake(run.mistake_steps, 0),
        "mistake_steps": mistakes_to_mark(run.mistake_steps, run.step_count),
        "rest_step": _rest_step(run),
    }


def _rest_step(run: Run) -> int:
    """The end of the first epoch with no mistake, if nothing changes after it, or the end."""
    rests = run.settings.learning_rule.only_mistakes and run.settings.keep != "averaged"
    if rests and 0 in run.mistakes:
        return (run.mistakes.index(0) + 1) * run.steps_per_epoch
    return run.step_count
