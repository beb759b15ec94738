"""A stretch of a run's steps, with all that the page needs to show each without asking again."""

from itertools import islice
from typing import Any

import numpy as np

from perceptron.lab.scenery import BOARD_ROWS, MOVING_DISTANCES, Scenery
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import show_number
from perceptron.learning.rows import Array
from perceptron.learning.trace import Change, Step, steps
from perceptron.teaching import formulas

LONGEST = 240
SHORTEST = 8
NUMBERS = 12_000  # in a window, roughly


def window_size(scenery: Scenery) -> int:
    rows, columns = scenery.run.inputs.shape
    following = rows if rows <= BOARD_ROWS or (columns > 3 and rows <= MOVING_DISTANCES) else 0
    each = len(scenery.run.targets) * (columns + following + 20)
    return max(SHORTEST, min(LONGEST, NUMBERS // each))


def window(scenery: Scenery, around: int) -> dict[str, Any]:
    """The window that holds step `around`. Each step points into `states` for its weights."""
    run, size = scenery.run, window_size(scenery)
    first = (max(1, min(around, run.step_count)) - 1) // size * size + 1
    states = _States(scenery)
    mistakes = run.mistake_steps
    told = []
    for step in islice(steps(run, first, BOARD_ROWS), size):
        following = mistakes[np.searchsorted(mistakes, step.number, "right") :][:1].tolist()
        told.append(
            {**_tell_step(scenery, step, states), "next_mistake": next(iter(following), None)}
        )
    return {"steps": told, "states": states.all}


class _States:
    """Each set of weights is described once, however many steps it lasts."""

    def __init__(self, scenery: Scenery) -> None:
        self.scenery = scenery
        self.all: list[dict[str, Any]] = []
        self._places: dict[tuple[Any, ...], int] = {}

    def place(self, working: Array, which: int) -> int:
        key = (which, *working.tolist())
        if key not in self._places:
            self._places[key] = len(self.all)
            self.all.append(self.scenery.state(working, which))
        return self._places[key]


def _tell_step(scenery: Scenery, step: Step, states: _States) -> dict[str, Any]:
    told: dict[str, Any] = {"step": step.number, "epoch": step.epoch, "row": None}
    inputs: list[str] = []
    if step.row is not None:
        inputs = scenery.inputs(step.row)
        row = scenery.order[step.row]
        told |= {"row": row, "inputs": inputs}
        if scenery.space.dimensions <= 3:
            told["spot"] = as_floats(scenery.dataset.features[row]).tolist()
    outputs = []
    for which, change in enumerate(step.changes):
        before, after = states.place(change.before, which), states.place(change.after, which)
        told_change = _tell_change(scenery, change, inputs, states.all[before]["shown"])
        outputs.append({"before": before, "after": after, **told_change})
    afters = [states.all[output["after"]] for output in outputs]
    weights = {key: [state[key] for state in afters] for key in ("weights", "bias")}
    return {**told, **weights, "outputs": outputs}


def _tell_change(
    scenery: Scenery, change: Change, inputs: list[str], before: list[str]
) -> dict[str, Any]:
    settings = scenery.run.settings
    moved = (
        formulas.show_all(scenery.run.numbers.weights(change.added))
        if change.added is not None
        else None
    )
    told = {"mistakes": change.mistakes, "change": moved}
    if not inputs:
        return {**told, "lines": _batch_lines(scenery, change, moved)}
    (met,) = change.meetings
    moving = inputs if settings.learn_bias else inputs[:-1]
    lines = [
        formulas.sum_formula(before, inputs, met.sum),
        formulas.decision(met, settings),
        formulas.row_update(met, moving, (moved or [])[: len(moving)], settings),
    ]
    fired, target = (formulas.show_coded(value, settings) for value in (met.output, met.target))
    return {**told, "sum": show_number(met.sum), "output": fired, "target": target, "lines": lines}


def _batch_lines(scenery: Scenery, change: Change, moved: list[str] | None) -> list[str]:
    settings, total = scenery.run.settings, len(scenery.run.inputs)
    wrong = [met for met in change.meetings if met.output != met.target]
    outcome = (
        f"{change.mistakes:,} of {formulas.counted(total, 'row')} wrong"
        if change.mistakes
        else "Every row is right"
    )
    if 0 < len(wrong) <= 4:
        each = (f"row {scenery.order[met.row] + 1} (a = {show_number(met.sum)})" for met in wrong)
        outcome = f"Wrong: {formulas.listed(list(each))}"
    if moved is None:
        return [f"{outcome}.", "The weights stay as they are."]
    width = len(moved) - (not settings.learn_bias)
    parts = [
        (met.difference, scenery.inputs(met.row)[:width])
        for met in change.meetings
        if met.difference
    ]
    return [f"{outcome}.", formulas.batch_update(parts, moved[:width], settings)]
