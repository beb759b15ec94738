"""A window of steps for the page: each picture, its three beats, and the weights around it."""

from typing import Any

from perceptron.lab.view import View
from perceptron.lab.window import place_in_run, steps_around
from perceptron.learning.numbers import Number, show_number, to_float
from perceptron.learning.progress import checkpoint
from perceptron.learning.rows import Array
from perceptron.learning.trace import Step
from perceptron.pictures.images import WeightImages, picture
from perceptron.pictures.training import PictureRun
from perceptron.teaching import beats

Json = dict[str, Any]

SHORTEST, LONGEST = 4, 60
WEIGHTS = 20_000  # that may change in a window


def window_size(view: View) -> int:
    settings, outputs = view.run.settings, len(view.run.targets)
    few = settings.update == "online" and settings.learning_rule.only_mistakes
    changing = view.run.start.shape[1] * (min(2, outputs) if few else outputs)
    return max(SHORTEST, min(LONGEST, WEIGHTS // changing))


def window(run: PictureRun, around: int) -> Json:
    """A step's `before` and `after` are places in `images`, one for each output."""
    view, told = run.view, []
    images = WeightImages(view)
    for step in steps_around(view, around, most_rows=0, size=window_size(view)):
        checkpoint()
        places = {"before": images.places(step.before), "after": images.places(step.after)}
        story = _epoch(run, step) if step.row is None else _one_picture(run, step, step.row)
        told.append(place_in_run(view, step) | places | story | {"changes": bool(story["moved"])})
    return {"steps": told, "images": images.all}


def shown_sums(view: View, sums: list[Number], working: Array) -> list[str]:
    biases = view.run.problem.weights(working[:, -1])
    return [show_number(view.notation.sum(*each)) for each in zip(sums, biases, strict=True)]


def _one_picture(run: PictureRun, step: Step, row: int) -> Json:
    view, settings, label = run.view, run.view.run.settings, int(run.training.labels[row])
    results, names = [each[0] for each in step.results], view.quoted_names
    factors = {j: settings.rate * met.difference for j, met in enumerate(results) if met.difference}
    right = all(met.output == met.target for met in results)
    if len(results) == 1:
        bar = view.notation.bar(view.run.problem.weights(step.before[:, -1])[0])
        guess = beats.guess(results[0], bar, names, settings)
    elif settings.joint:
        guess = beats.contest(results, names, settings)[0]
    else:
        guess = "Each class answers yes or no by itself."
    return {
        "row": row,
        "picture": picture(run.training.pixels[row]),
        "label": label,
        "fired": [met.output for met in results],
        "right": right,
        "sums": shown_sums(view, [met.sum for met in results], step.before),
        "moved": [
            {"output": j, "adds": to_float(factor) > 0, "times": show_number(abs(factor), 4)}
            for j, factor in sorted(factors.items(), key=lambda each: -each[1])
        ],
        "beats": [guess, beats.check(names[label], right=right), _nudge(view, factors)],
    }


def _nudge(view: View, factors: dict[int, Number]) -> str:
    if not factors:
        return beats.NO_CHANGE
    factor = max(factors.values())
    if len(view.run.targets) == 1:
        times = show_number(max(factor, -factor))
        if factor > 0:
            scaled = f"Add {times} times the picture to the weights."
            return "Add the picture to the weights." if factor == 1 else scaled
        scaled = f"Take {times} times the picture from the weights."
        return "Take the picture from the weights." if factor == -1 else scaled
    if not view.run.settings.joint:
        return "Add the picture where a sum is too low, and take it away where one is too high."
    true, said = (view.quoted_names[j] for j in sorted(factors, key=lambda j: -factors[j]))
    if factor == 1:
        return f"Add the picture to {true}, and take it from {said}."
    return f"Add {show_number(factor)} times the picture to {true}, and take as much from {said}."


def _epoch(run: PictureRun, step: Step) -> Json:
    count = len(run.training.labels)
    wrong = int(run.view.run.epochs[step.epoch - 1].wrong.any(axis=1).sum())
    moved = [{"output": j, "adds": True} for j, added in enumerate(step.added) if added.any()]
    return {
        "row": None,
        "right": not wrong,
        "moved": moved,
        "beats": beats.epoch(count, wrong, [], moves=bool(moved)),
    }
