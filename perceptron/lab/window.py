"""A stretch of a run's steps, with all that the page needs to show each without asking again."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from perceptron.lab.view import BOARD_ROWS, MOVING_DISTANCES, View
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import show_number, write_number
from perceptron.learning.progress import checkpoint
from perceptron.learning.rows import Array
from perceptron.learning.trace import RowResult, Step, steps
from perceptron.teaching import formulas

LONGEST = 240
SHORTEST = 8
NUMBERS = 12_000  # in a window, roughly


def window_size(view: View) -> int:
    rows, columns = view.run.inputs.shape
    following = rows if rows <= BOARD_ROWS or (columns > 3 and rows <= MOVING_DISTANCES) else 0
    each = len(view.run.targets) * (columns + following + 20)
    return max(SHORTEST, min(LONGEST, NUMBERS // each))


def _steps_around(view: View, around: int, most_rows: int) -> Iterator[Step]:
    size = window_size(view)
    first = (max(1, min(around, view.run.step_count)) - 1) // size * size + 1
    return islice(steps(view.run, first, most_rows), size)


def written(weights: Array) -> dict[str, Any]:
    texts = [list(map(write_number, row)) for row in weights.tolist()]
    return {"weights": [row[:-1] for row in texts], "bias": [row[-1] for row in texts]}


def plain_window(view: View, around: int) -> list[dict[str, Any]]:
    """The steps of the window that holds step `around`, with just the weights after each."""
    told, last, weights = [], None, {}
    for step in _steps_around(view, around, most_rows=0):
        if step.after is not last:
            last, weights = step.after, written(view.run.problem.true_weights(step.after))
        row = None if step.row is None else view.order[step.row]
        told.append({"step": step.number, "epoch": step.epoch, "row": row, **weights})
    return told


def window(view: View, around: int, states: "States | None" = None) -> dict[str, Any]:
    """The window that holds step `around`. Each step points into `states` for its weights."""
    shown = _steps_around(view, around, BOARD_ROWS)
    states, mistakes = states or States(view), view.run.mistake_steps
    told: list[dict[str, Any]] = []
    known: dict[tuple[int, int], tuple[Step, dict[str, Any]]] = {}
    for step in shown:
        key = (id(step.results), id(step.added))  # a run at rest repeats its steps
        if key not in known:
            checkpoint()
            known[key] = step, _tell_step(view, step, states)
        following = mistakes[mistakes.searchsorted(step.number, "right") :][:1].tolist() or [None]
        place = {"step": step.number, "epoch": step.epoch, "next_mistake": following[0]}
        told.append(place | known[key][1])
    return {"steps": told, "states": states.all}


class States:
    """Each output's weights are described once, however many steps they last."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.all: list[dict[str, Any]] = []
        self._places: dict[tuple[Any, ...], int] = {}
        self._last: tuple[Array | None, list[int]] = None, []

    def of(self, working: Array) -> list[dict[str, Any]]:
        return [self.all[place] for place in self.places(working)]

    def places(self, working: Array) -> list[int]:
        """Where each output's state is. An output that competes changes with its rivals."""
        if working is self._last[0]:
            return self._last[1]
        rows = [tuple(row) for row in working.tolist()]
        rivals = (
            tuple(rows)
            if self.view.run.settings.joint and len(self.view.order) <= BOARD_ROWS
            else ()
        )
        keys = [(j, row, rivals) for j, row in enumerate(rows)]
        for j, key in enumerate(keys):
            if key not in self._places:
                self._places[key] = len(self.all)
                self.all.append(self.view.state(working, j))
        self._last = working, [self._places[key] for key in keys]
        return self._last[1]


def _tell_step(view: View, step: Step, states: States) -> dict[str, Any]:
    told: dict[str, Any] = {"row": None}
    inputs: list[str] = []
    if step.row is not None:
        inputs = view.inputs(step.row)
        row = view.order[step.row]
        told |= {"row": row, "inputs": inputs}
        if view.space.dimensions <= 3 and view.run.has_classes:
            told["spot"] = as_floats(view.dataset.features[row]).tolist()
    befores, afters = states.places(step.before), states.places(step.after)
    outputs = [
        {"before": before, "after": after}
        | _tell_output(view, step, j, inputs, states.all[before]["shown"])
        for j, (before, after) in enumerate(zip(befores, afters, strict=True))
    ]
    weights = {key: [states.all[after][key] for after in afters] for key in ("weights", "bias")}
    return {**told, **weights, "outputs": outputs}


def _tell_output(
    view: View, step: Step, j: int, inputs: list[str], before: list[str]
) -> dict[str, Any]:
    run, settings, results = view.run, view.run.settings, step.results[j]
    changes = any(result.difference for result in results) if results else step.added[j].any()
    moved = formulas.show_all(run.problem.weights(step.added[j])) if changes else None
    told = {"mistakes": step.mistakes[j] * run.has_classes, "change": moved}
    if not inputs:
        return {**told, "lines": _batch_lines(view, results, step.mistakes[j], moved)}
    (result,) = results
    moving = inputs if settings.learn_bias else inputs[:-1]
    if not run.has_classes:
        target = show_number(result.target)
        decision = f"The true value is {target}."
    elif settings.joint:
        target = formulas.show_coded(result.target, settings)
        told["mistakes"] = int(result.output != result.target)
        decision = formulas.contest(
            [each[0] for each in step.results], view.dataset.output_names, settings
        )
    else:
        target, decision = (
            formulas.show_coded(result.target, settings),
            formulas.decision(result, settings),
        )
    lines = [
        formulas.sum_formula(before, inputs, result.sum),
        decision,
        formulas.row_update(result, moving, (moved or [])[: len(moving)], run),
    ]
    outcome = view.outcome(result)
    return {
        **told,
        "sum": outcome["sum"],
        "output": outcome["output"],
        "target": target,
        "lines": lines,
    }


def _batch_lines(
    view: View, results: list[RowResult], mistakes: int, moved: list[str] | None
) -> list[str]:
    settings, rows = view.run.settings, formulas.counted(len(view.run.inputs), "row")
    wrong = [result for result in results if result.output != result.target]
    if not view.run.has_classes:
        outcome = f"The same weights meet {rows}"
    elif 0 < len(wrong) <= 4:
        each = (f"row {view.order[met.row] + 1} (a = {show_number(met.sum)})" for met in wrong)
        outcome = f"Wrong: {formulas.listed(list(each))}"
    elif settings.joint:
        outcome = f"This class loses {formulas.counted(mistakes, 'row')} of its own"
    else:
        outcome = f"{mistakes:,} of {rows} wrong" if mistakes else "Every row is right"
    if moved is None:
        return [f"{outcome}.", "The weights stay as they are."]
    width = len(moved) - (not settings.learn_bias)
    parts = [(met.difference, view.inputs(met.row)[:width]) for met in results if met.difference]
    return [f"{outcome}.", formulas.batch_update(parts, moved[:width], settings)]
