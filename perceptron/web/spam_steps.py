"""A training's steps as the stage plays them: a window at a time, each cut down to one picture."""

from itertools import islice
from typing import Any

from perceptron.charts.spam import weights_curve
from perceptron.learning.numbers import write_number
from perceptron.learning.trace import mistakes_to_mark, next_mistake
from perceptron.spam.replay import EmailStep, Replay
from perceptron.web.spam_filters import written

WINDOW = 50
SHOWN_CHARACTERS = 150


def window_of(replay: Replay, wanted: int | None) -> dict[str, Any]:
    """The run, with the window that holds a step. A closing step stands for the finished filter."""
    end = replay.count + 1
    size = end if replay.large else WINDOW
    number = end if wanted is None else min(max(wanted, 1), end)
    first = (number - 1) // size * size + 1
    mistakes = replay.run.mistake_steps
    mistakes = mistakes[mistakes < end]
    steps = [
        {**_told(step, replay), "next_mistake": next_mistake(mistakes, step.number)}
        for step in islice(replay.steps(first), size)
    ]
    if len(steps) < size:
        steps.append({"step": end, "changes": False, "next_mistake": None})
    return {
        "step_count": end,
        "rest_step": end,
        "steps_per_epoch": replay.run.steps_per_epoch,
        "window_size": size,
        "steps": steps,
        "first_step": _told(next(replay.steps()), replay),
        "first_mistake": next_mistake(mistakes, 0),
        "mistakes": len(mistakes),
        "mistake_steps": mistakes_to_mark(mistakes, end),
        "ends": replay.ends,
        "held_out": [] if replay.large else replay.split.held_out.tolist(),
        "figures": {"weights": weights_curve(*replay.strongest_over_time())},
    }


def _told(step: EmailStep, replay: Replay) -> dict[str, Any]:
    before = written(step.before, replay.reader)
    terms = [before["terms"][place] for place in before["leading"]]
    tints = before["tints"]
    if step.changes:
        weights, products = step.after.weights.written(), step.after.products.written()
        for term, place in zip(terms, before["leading"], strict=True):
            term |= {"new_weight": weights[place], "new_product": products[place]}
    pieces, room = [], SHOWN_CHARACTERS
    for text, place in step.before.pieces:
        if room <= 0:
            pieces.append(("…", None))
            break
        shown = text if place else text[:room]
        pieces.append((shown, None if place is None else round(tints[place], 2)))
        room -= len(shown)
    return {
        "step": step.number,
        "changes": step.changes,
        "target": step.target,
        "label": step.before.label,
        "sum": before["sum"],
        "new_sum": write_number(step.after.sum),
        "terms": terms,
        "others": len(before["terms"]) - len(terms),
        "rest": before["rest"],
        "pieces": pieces,
    }
