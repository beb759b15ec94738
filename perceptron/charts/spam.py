"""The spam page's charts: errors by epoch, weights by step, and the strongest weights."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from perceptron.charts.style import MISTAKE, NEUTRAL, OFF, ON, Figure, axis, figure, label
from perceptron.learning.numbers import show_number, to_float

LONGEST_TICK = 12
FEWEST_BARS = 6  # room is left for this many, so that one or two do not fill the chart
# On a projector the names need the whole width, and the curves must give way to the labels.
_SMALL: dict[str, Any] = {
    "showlegend": True,
    "legend": {"x": -0.12, "xanchor": "left"},
    "minreducedheight": 20,
}


def error_curve(
    training: Sequence[int], trained_on: int, held_out: Sequence[int], tested_on: int
) -> Figure:
    """The share of each side that the weights misjudge, at the start and after each epoch."""
    data = [_errors("training", training, trained_on, "dot" if tested_on else "solid")]
    epochs = len(training) - 1
    summary = f"After epoch {epochs}, {training[-1]:,} of {trained_on:,} training emails"
    if tested_on:
        data.append(_errors("held out", held_out, tested_on, "solid"))
        summary += f" and {held_out[-1]:,} of {tested_on:,} held-out emails"
    return figure(
        data,
        f"{summary} are misjudged.",
        xaxis=_time_axis("epoch", epochs),
        yaxis=axis("wrong (%)", rangemode="tozero", ticksuffix="%", nticks=3),
        **_SMALL,
    )


def _time_axis(title: str, last: int) -> dict[str, Any]:
    return axis(title, range=[0, 1.02 * last], **({"dtick": 1} if last < 4 else {"nticks": 4}))


def _errors(name: str, errors: Sequence[int], emails: int, dash: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": list(range(len(errors))),
        "y": [round(100 * count / emails, 3) for count in errors],
        "line": {"color": MISTAKE, "width": 2, "dash": dash},
    }


def weights_curve(steps: Sequence[int], weights: Mapping[str, Sequence[float]]) -> Figure:
    """A few words' weights at these steps. The bias comes last."""
    *words, _ = weights
    data = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": label(_tick(word)),
            "x": steps,
            "y": values,
            "line": {
                "color": NEUTRAL if word not in words else ON if values[-1] > 0 else OFF,
                "dash": "dot" if word in words and values[-1] <= 0 else "solid",
                "width": 2,
                "shape": "hv",
            },
        }
        for word, values in weights.items()
    ]
    ends = ", ".join(f"“{word}” {values[-1]:g}" for word, values in weights.items())
    return figure(
        data,
        f"The bias and the strongest weights after step {steps[-1]:,}: {ends}.",
        xaxis=_time_axis("step", steps[-1]),
        yaxis=axis("weight", nticks=4),
        **_SMALL,
    )


def strongest_weights(spam: Mapping[str, Fraction], ham: Mapping[str, Fraction]) -> Figure:
    """Bars from the strongest spam word down to the strongest ham word."""
    words = [*spam, *reversed([*ham])]
    sides = (("Spam", spam, ON), ("Ham", ham, OFF))
    data = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": [to_float(weight) for weight in weights.values()],
            "y": [words.index(word) for word in weights],
            "text": [label(word) for word in weights],
            "textposition": "none",
            "hovertemplate": "%{text}: %{x}<extra></extra>",
            "marker": {"color": colour},
        }
        for name, weights, colour in sides
        if weights
    ]
    summary = " ".join(
        f"The strongest {name.lower()} word is “{word}”, at {show_number(weights[word])}."
        for name, weights, _ in sides
        for word in list(weights)[:1]
    )
    spare = max(0, FEWEST_BARS - len(words)) / 2 + 0.5
    places = {
        "range": [len(words) - 1 + spare, -spare],
        "tickvals": list(range(len(words))),
        "ticktext": [label(_tick(word)) for word in words],
        "ticklabelstandoff": 4,
    }
    return figure(
        data,
        summary or "Every word's weight is 0.",
        xaxis=axis("weight: − ham, + spam"),
        yaxis=axis("word", showgrid=False, zeroline=False, **places),
        barmode="overlay",
        showlegend=False,
    )


def _tick(word: str) -> str:
    if len(word) > LONGEST_TICK:
        return f"{word[:LONGEST_TICK]}…"
    return word if word[:1].isalnum() else f"“{word}”"  # a full stop alone is easy to miss
