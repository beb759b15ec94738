"""The spam page's charts: errors by epoch, and the strongest weights."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from perceptron.charts.style import MISTAKE, NEUTRAL, OFF, ON, Figure, axis, figure, label
from perceptron.learning.numbers import show_number, to_float

LONGEST_TICK = 12
FEWEST_BARS = 6  # room is left for this many, so that one or two do not fill the chart


def error_curve(
    training: Sequence[int], trained_on: int, held_out: Sequence[int], tested_on: int
) -> Figure:
    """The share of each side that the weights misjudge at the end of each epoch."""
    data = [_errors("training", training, trained_on, NEUTRAL, "dot", "diamond")]
    summary = f"After epoch {len(training)}, {training[-1]:,} of {trained_on:,} training emails"
    if tested_on:
        data.append(_errors("held out", held_out, tested_on, MISTAKE, "solid", "x"))
        summary += f" and {held_out[-1]:,} of {tested_on:,} held-out emails"
    return figure(
        data,
        f"{summary} are misjudged.",
        xaxis=axis("epoch", dtick=max(1, round(len(training) / 5))),
        yaxis=axis("wrong (%)", rangemode="tozero", nticks=6),
        showlegend=True,
    )


def _errors(
    name: str, errors: Sequence[int], emails: int, colour: str, dash: str, symbol: str
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": name,
        "x": list(range(1, len(errors) + 1)),
        "y": [round(100 * count / emails, 3) for count in errors],
        "line": {"color": colour, "width": 2, "dash": dash},
        "marker": {"size": 7, "symbol": symbol},
        "cliponaxis": False,
    }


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
