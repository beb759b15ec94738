"""An exercise as plain values, for the page and the worksheet alike."""

import math
from fractions import Fraction
from typing import Any

from perceptron.learning.numbers import Number, write_number
from perceptron.teaching.formulas import show_coded
from perceptron.teaching.practice.exercise import Exercise
from perceptron.teaching.practice.table import Table
from perceptron.teaching.practice.working import show


def question(exercise: Exercise, *, solved: bool) -> dict[str, Any]:
    table = exercise.table
    return {
        "kind": exercise.kind,
        "title": exercise.title,
        "task": exercise.task,
        "conventions": exercise.conventions,
        "input_names": table.input_names,
        "weight_names": table.weight_names,
        "start": [show(weight) for weight in table.start],
        "rows": [
            {"inputs": [show(x) for x in inputs], "fires": target}
            for inputs, target in zip(table.inputs, table.targets, strict=True)
        ],
        "outputs": [show_coded(fires, table.settings) for fires in (0, 1)],
        **exercise.details,
        **({"solution": _solution(exercise)} if solved else {}),
    }


def _solution(exercise: Exercise) -> list[dict[str, Any]]:
    places = exercise.table.places
    return [
        {
            "working": part.working,
            "answer": {box: _as_asked(to, places) for box, to in part.answer.items()},
        }
        for part in exercise.solution()
    ]


def _as_asked(value: Number, places: int | None) -> str:
    """A value to the places that the question asks for."""
    if places is None:
        return show(value)
    # Not round(), which sends halves to the even digit where people send them up.
    units = math.floor(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    return show(Fraction(-units if value < 0 else units, 10**places))


def experiment(table: Table) -> dict[str, Any]:
    """The table as a request to train, which is what the lab opens."""
    settings = table.settings
    conventions = ("rule", "coding", "tie", "update", "epochs", "learn_bias", "arithmetic")
    return {
        "inputs": [[write_number(x) for x in row] for row in table.inputs],
        "targets": [[target] for target in table.targets],
        "weights": [[write_number(weight) for weight in table.start[:-1]]],
        "bias": [write_number(table.start[-1])],
        "rate": write_number(settings.rate),
        **{name: getattr(settings, name) for name in conventions},
        **({"margin": write_number(settings.margin)} if settings.margin else {}),
        **({"input_names": table.names} if table.names else {}),
    }
