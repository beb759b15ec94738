"""A stretch of a run's steps: plain, or with all that the page needs to show each."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from perceptron.lab.narration import narrate
from perceptron.lab.picture import numbers_a_state
from perceptron.lab.states import BOARD_ROWS, States
from perceptron.lab.view import View
from perceptron.learning.numbers import write_number
from perceptron.learning.progress import checkpoint
from perceptron.learning.rows import Array
from perceptron.learning.trace import Step, next_mistake, steps

LONGEST = 240
SHORTEST = 8
NUMBERS = 12_000  # in a window, roughly
ADDED_UP_ROWS = 200  # up to this many, a batch step on the plane shows each row's change


def window_size(view: View) -> int:
    rows, columns = view.run.inputs.shape
    following = rows if rows <= BOARD_ROWS else numbers_a_state(view)
    each = len(view.run.targets) * (columns + following + 20)
    return max(SHORTEST, min(LONGEST, NUMBERS // each))


def steps_around(view: View, around: int, most_rows: int, size: int = 0) -> Iterator[Step]:
    size = size or window_size(view)
    first = (max(1, min(around, view.run.step_count)) - 1) // size * size + 1
    return islice(steps(view.run, first, most_rows), size)


def written(weights: Array) -> dict[str, Any]:
    texts = [list(map(write_number, row)) for row in weights.tolist()]
    return {"weights": [row[:-1] for row in texts], "bias": [row[-1] for row in texts]}


def plain_window(view: View, around: int) -> dict[str, Any]:
    """The steps of the window that holds step `around`, with just the weights after each."""
    told, last, weights = [], None, {}
    for step in steps_around(view, around, most_rows=0):
        if step.after is not last:
            last, weights = step.after, written(view.run.problem.true_weights(step.after))
        row = None if step.row is None else view.order[step.row]
        told.append({"step": step.number, "epoch": step.epoch, "row": row, **weights})
    return {"steps": told}


def narrated_window(view: View, around: int) -> dict[str, Any]:
    """The same window for the page. A step's `before` and `after` are places in `states`."""
    states = States(view)
    most_rows = ADDED_UP_ROWS if view.picture_kind == "plane" else BOARD_ROWS
    told: list[dict[str, Any]] = []
    known: dict[tuple[int, int], tuple[Step, dict[str, Any]]] = {}
    for step in steps_around(view, around, most_rows):
        # A run at rest hands over the very same steps again, so each is told only once.
        key = (id(step.results), id(step.added))
        if key not in known:
            checkpoint()
            places = {"before": states.place(step.before), "after": states.place(step.after)}
            known[key] = step, narrate(view, step) | places
        told.append(place_in_run(view, step) | known[key][1])
    return {"steps": told, "states": states.all}


def place_in_run(view: View, step: Step) -> dict[str, Any]:
    following = next_mistake(view.run.mistake_steps, step.number)
    return {"step": step.number, "epoch": step.epoch, "next_mistake": following}
