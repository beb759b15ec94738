"""The error and the weights over a run. Both count epochs along the bottom."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron.charts.style import MISTAKE, NEUTRAL, Figure, axis, figure, label, output_colour
from perceptron.learning.rows import Array
from perceptron.learning.trace import visited_weights
from perceptron.learning.training import Run
from perceptron.teaching.notation import Notation

MOST_POINTS = 600
MOST_NUMBERS = 20_000
DRAWN_INPUTS = 10
MARKED_POINTS = 40
_DASHES = ("solid", "dot", "dash", "dashdot", "longdash")


def _thinned(count: int, most: int) -> Array:
    """Up to `most` evenly spread indices, the first and the last among them."""
    return (
        np.arange(count) if count <= most else np.linspace(0, count - 1, most).round().astype(int)
    )


def _epoch_axis(run: Run) -> dict[str, Any]:
    last = len(run.epochs)
    return axis("epoch", range=[-0.03 * last, 1.04 * last], **({"dtick": 1} if last < 6 else {}))


def error_trace(
    run: Run, name: str = "error", colour: str = MISTAKE, dash: str = "solid"
) -> dict[str, Any]:
    epochs = _thinned(len(run.epochs), MOST_POINTS).tolist()
    return {
        "type": "scatter",
        "name": name,
        "x": [epoch + 1 for epoch in epochs],
        "y": [run.epochs[epoch].error for epoch in epochs],
        "mode": "lines+markers" if len(epochs) <= MARKED_POINTS else "lines",
        "line": {"color": colour, "width": 2, "dash": dash},
        "marker": {"size": 5},
        "cliponaxis": False,
    }


def wrong_rows_trace(epochs: list[float], counts: list[int]) -> dict[str, Any]:
    line = {"color": NEUTRAL, "width": 2, "shape": "hv"}
    return {
        "type": "scatter",
        "name": "wrong rows",
        "x": epochs,
        "y": counts,
        "mode": "lines",
        "line": line,
    }


def error_figure(run: Run) -> Figure:
    first, last = run.errors[0], run.errors[-1]
    summary = f"The error is {first:g} in the first epoch, and {last:g} in the last."
    formula = run.settings.learning_rule.error_formula
    return figure(
        [error_trace(run)], summary, xaxis=_epoch_axis(run), yaxis=axis(formula, rangemode="tozero")
    )


def weights_figure(run: Run, names: Sequence[str], notation: Notation) -> Figure:
    """Each trace's `meta` names its output. The first output's are the visible ones."""
    columns = [*range(min(len(names), DRAWN_INPUTS)), -1]
    most = min(MOST_POINTS, MOST_NUMBERS // (len(columns) * len(run.targets)))
    epochs, weights = weights_over_time(run, max(2, most), columns)
    weights[:, :, -1] *= notation.signed([1])[0]
    traces = []
    for j in range(len(run.targets)):
        for place, column in enumerate(columns):
            bias = column == -1
            dash = "solid" if bias else _DASHES[column % len(_DASHES)]
            # Colours tell outputs apart. Where there is only one, they are free for its inputs.
            colour = output_colour(j if len(run.targets) > 1 else place)
            traces.append(
                {
                    "type": "scatter",
                    "name": notation.symbol if bias else label(names[column]),
                    "meta": {"output": j},
                    "visible": j == 0,
                    "x": epochs,
                    "y": weights[:, j, place].tolist(),
                    "mode": "lines",
                    "line": {
                        "color": NEUTRAL if bias else colour,
                        "width": 2,
                        "dash": dash,
                        "shape": "hv",
                    },
                }
            )
    summary = f"How the weights change over the run. Inputs drawn: {len(columns) - 1}."
    return figure(
        traces,
        summary,
        xaxis=_epoch_axis(run),
        yaxis=axis("weight"),
        showlegend=len(names) <= 3 and max(map(len, names)) <= 7,
    )


def weights_over_time(run: Run, most: int, columns: list[int] | slice) -> tuple[list[float], Array]:
    """At every update if they are few enough to draw, else at the ends of epochs."""
    epochs, ends = run.epochs, [run.problem.start, *(epoch.after for epoch in run.epochs)]
    online = run.settings.update == "online" and len(epochs) < most
    every_row = not run.settings.learning_rule.only_mistakes
    if online and (run.step_count if every_row else len(run.mistake_steps)) < most:
        visits = [(step, weights[:, columns]) for step, weights in visited_weights(run)]
        times = [*(step / run.steps_per_epoch for step, _ in visits), len(epochs)]
        weights = [*(weights for _, weights in visits), ends[-1][:, columns]]
    else:
        times = _thinned(len(ends), most).tolist()
        weights = [ends[int(epoch)][:, columns] for epoch in times]
    return times, run.problem.floats(np.array(weights))
