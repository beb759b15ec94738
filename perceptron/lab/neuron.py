"""One perceptron with two inputs, set by hand: the first page's, and the lesson's opening."""

from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from perceptron.charts.boundary import Space, boundary_figure, boundary_mark
from perceptron.lab.view import wire_widths
from perceptron.learning.numbers import show_number
from perceptron.learning.prediction import outputs_of, sums_of
from perceptron.schema import ExactNumber, Schema
from perceptron.teaching.examples import CORNERS, LOGIC
from perceptron.teaching.formulas import bracketed, counted, show_all, sum_formula

NAMES = ["x₁", "x₂"]


class Neuron(Schema):
    inputs: Annotated[list[Annotated[int, Field(ge=0, le=1)]], Field(min_length=2, max_length=2)]
    weights: Annotated[list[ExactNumber], Field(min_length=2, max_length=2)]
    threshold: ExactNumber
    reading: Literal["threshold", "bias"] = "threshold"
    """Compare the sum with the threshold, or add the bias and compare with 0."""
    goal: Literal["and", "or", "nand", "xor"] | None = None
    """A gate to check the outputs against."""


def explain(neuron: Neuron) -> dict[str, Any]:
    weights = [*neuron.weights, -neuron.threshold]
    corners = np.array(CORNERS)
    sums = sums_of(corners, np.array([weights], object))
    outputs = outputs_of(sums, "off")[:, 0]
    wanted = np.ravel(LOGIC[neuron.goal].experiment["targets"]) if neuron.goal else outputs
    # Read as a threshold, the bias moves to the other side of the comparison.
    bar = neuron.threshold if neuron.reading == "threshold" else Fraction(0)
    totals = [total + bar for total in sums[:, 0]]
    row = CORNERS.index(neuron.inputs)
    shown = show_all(weights)
    formula = sum_formula(shown, list(map(str, neuron.inputs)), totals[row])
    if neuron.reading == "threshold":
        formula = formula.replace(f" + {bracketed(shown[-1])} =", " =")
    above = "is above" if outputs[row] else "is not above"
    wrong = int((outputs != wanted).sum())
    outcome = f"{counted(wrong, 'row')} wrong" if wrong else "every row is right"
    letter = "t" if neuron.goal else "y"
    space = Space(
        corners * 1.0,
        np.arange(4),
        wanted[None],
        np.zeros(4, bool),
        NAMES,
        (f"{letter} = 0", f"{letter} = 1"),
        4,
    )
    return {
        "names": NAMES,
        "labels": shown,
        "widths": wire_widths(weights),
        "threshold": show_number(neuron.threshold),
        "test": f"> {show_number(bar)}?",
        "row": row,
        "rows": [
            {
                "inputs": inputs,
                "sum": show_number(total),
                "output": int(fired),
                "target": int(target),
            }
            for inputs, total, fired, target in zip(CORNERS, totals, outputs, wanted, strict=True)
        ],
        "lines": [formula, f"That {above} {show_number(bar)}, so y = {outputs[row]}."],
        "result": neuron.goal and f"{neuron.goal.upper()}: {outcome}.",
        "figure": boundary_figure(space, boundary_mark(space, list(map(float, weights)), 0)),
    }
