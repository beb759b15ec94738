"""The final boundary as a Plotly figure, for programs and notebooks: a point, a line, a plane, or
each row's distance from it. The page draws its own picture, which moves.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.charts.geometry import Point, around, cut_box, viewpoint
from perceptron.charts.style import OFF, ON, Figure, axis, figure, label, output_colour
from perceptron.learning.numbers import LARGEST_FLOAT
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array

_SYMBOLS = ("circle", "square", "diamond")
_LINE = {"color": output_colour(0), "width": 3}
_WHOLE = {"xref": "paper", "yref": "paper", "x0": 0, "x1": 1, "y0": 0, "y1": 1}


@dataclass(frozen=True)
class Space:
    """The rows that are drawn, as floats in the units that they were given in."""

    points: Array
    rows: Array  # each one's 0-based row in the data
    targets: Array  # one row an output
    held: Array  # a mask of those that training never sees
    names: Sequence[str]
    classes: Sequence[str]  # two, for an output's 0 and 1; or one for each output
    total: int  # how many rows there are, drawn or not
    by_class: bool = False  # each output stands for a class

    @property
    def dimensions(self) -> int:
        return int(self.points.shape[1])

    @remembered
    def box(self) -> list[list[float]]:
        """The range of each axis. One input is drawn on a strip."""
        sides = []
        for low, high in zip(self.points.min(0).tolist(), self.points.max(0).tolist(), strict=True):
            room = max(
                (high - low or 4) * (0.3 if len(self.points) <= 16 else 0.08), abs(high) / 1e9
            )
            sides.append([low - room, high + room])
        return [*sides, [-1, 1]] if self.dimensions == 1 else sides

    def groups(self) -> Iterator[tuple[str, Array, str, str]]:
        """The name, rows, colour and symbol of each kind of point."""
        if self.by_class:
            for index, name in enumerate(self.classes):
                yield name, self.targets[index] == 1, output_colour(index), _SYMBOLS[index % 3]
        else:
            yield self.classes[1], self.targets[0] == 1, ON, "circle"
            yield self.classes[0], self.targets[0] == 0, OFF, "square"


def _point_traces(space: Space, columns: Sequence[Array]) -> list[dict[str, Any]]:
    solid = len(columns) == 3
    size = (13 if len(space.points) <= 16 else 8 if len(space.points) <= 300 else 5) * (
        0.6 if solid else 1
    )
    return [
        {
            "type": "scatter3d" if solid else "scatter",
            "mode": "markers",
            "name": label(name),
            **{key: column[chosen].tolist() for key, column in zip("xyz", columns, strict=False)},
            "customdata": (space.rows[chosen] + 1).tolist(),
            "hovertemplate": "row %{customdata}",
            "marker": {
                "color": colour,
                "symbol": held_out_symbols(symbol, space.held[chosen]),
                "size": size,
            },
        }
        for name, chosen, colour, symbol in space.groups()
        if chosen.any()
    ]


def held_out_symbols(symbol: str, held: Array) -> str | list[str]:
    """Held-out rows are drawn hollow."""
    return [f"{symbol}-open" if out else symbol for out in held.tolist()] if held.any() else symbol


def boundary_figure(space: Space, weights: Sequence[float]) -> Figure:
    """The rows, and the first output's boundary under these weights, the bias last."""
    titles = [name if len(name) <= 24 else name[:23] + "…" for name in space.names]
    drawn = f"Rows drawn: {len(space.points):,} of {space.total:,}."
    if space.dimensions > 3:
        return figure(
            _point_traces(space, [space.rows + 1, _distances(space, weights)]),
            f"Each row’s signed distance from the boundary. Above 0 the output fires. {drawn}",
            xaxis=axis("row"),
            yaxis=axis("distance"),
            shapes=[{"type": "line", **_WHOLE, "yref": "y", "y1": 0, "line": _LINE}],
        )
    columns = list(space.points.T)
    if space.dimensions == 1:
        columns, weights = [*columns, np.zeros(len(space.points))], [weights[0], 0, weights[1]]
    data, largest = _point_traces(space, columns), max(map(abs, weights)) or 1
    crossings, firing = cut_box(space.box, [weight / largest for weight in weights])
    missing = "Boundary out of view" if any(weights[:-1]) else "No boundary yet"
    shapes = [] if crossings else [_note(missing)]
    axes = {
        f"{key}axis": axis(title, range=side)
        for key, title, side in zip("xyz", titles, space.box, strict=False)
    }
    if space.dimensions == 3:
        camera = {"eye": dict(zip("xyz", viewpoint(space.box, weights), strict=True))}
        return figure(
            [*data, _plane(crossings, weights)] if crossings else data,
            f"The rows in three dimensions, and the plane where the sum is 0. {drawn}",
            scene={**axes, "aspectmode": "cube", "camera": camera},
            shapes=shapes,
        )
    if firing:
        path = "L".join(f"{x!r},{y!r}" for x, y in around(crossings + firing))
        style = {"fillcolor": ON, "opacity": 0.16, "line": {"width": 0}, "layer": "below"}
        shapes.append({"type": "path", "path": f"M{path}Z", **style})
    if crossings:
        (x0, y0), (x1, y1) = crossings[0], crossings[-1]
        shapes.append({"type": "line", "x0": x0, "y0": y0, "x1": x1, "y1": y1, "line": _LINE})
    axes.setdefault("yaxis", {"range": space.box[1], "showticklabels": False, "showgrid": False})
    summary = f"The rows, and where the sum is 0. The output fires on the shaded side. {drawn}"
    return figure(data, summary, shapes=shapes, **axes)


def _note(text: str) -> dict[str, Any]:
    return {
        "type": "rect",
        **_WHOLE,
        "line": {"width": 0},
        "label": {"text": text, "textposition": "top center"},
        "layer": "below",
    }


def _distances(space: Space, weights: Sequence[float]) -> Array:
    length = math.hypot(*weights[:-1])
    if not length:
        return np.zeros(len(space.points))
    offset = max(-LARGEST_FLOAT, min(LARGEST_FLOAT, weights[-1] / length))
    return np.asarray(space.points @ (np.array(weights[:-1]) / length) + offset)


def _plane(crossings: list[Point], weights: Sequence[float]) -> dict[str, Any]:
    look = {"type": "mesh3d", "color": output_colour(0), "opacity": 0.45, "hoverinfo": "skip"}
    across, up, _ = np.argsort(np.abs(weights[:3])).tolist()  # look along the steepest axis
    x, y, z = zip(*around(crossings, across, up), strict=True)
    fan = list(range(1, len(x) - 1))
    corners = {"i": [0] * len(fan), "j": fan, "k": [corner + 1 for corner in fan]}
    return {**look, "name": "corners of the plane", "x": x, "y": y, "z": z, **corners}
