"""The rows and the decision boundary: a point, a line, a plane, or each row's distance from it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron.charts.geometry import Point, around, cut_box, viewpoint
from perceptron.charts.style import NEUTRAL, OFF, ON, Figure, axis, figure, label, output_colour
from perceptron.learning.numbers import LARGEST_FLOAT
from perceptron.learning.remembering import remembered
from perceptron.learning.rows import Array

# Plotly shapes and traces to lay over the rows; `shade` is for the output being looked at.
Mark = dict[str, Any]

_SYMBOLS = ("circle", "square", "diamond")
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

    def groups(self, j: int) -> Iterator[tuple[str, Array, str, str]]:
        """The name, rows, colour and symbol of each kind of point."""
        if self.by_class:
            for index, name in enumerate(self.classes):
                yield name, self.targets[index] == 1, output_colour(index), _SYMBOLS[index % 3]
        else:
            yield self.classes[1], self.targets[j] == 1, ON, "circle"
            yield self.classes[0], self.targets[j] == 0, OFF, "square"


def _point_traces(space: Space, j: int, columns: Sequence[Array]) -> list[dict[str, Any]]:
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
        for name, chosen, colour, symbol in space.groups(j)
        if chosen.any()
    ]


def held_out_symbols(symbol: str, held: Array) -> str | list[str]:
    """Held-out rows are drawn hollow."""
    return [f"{symbol}-open" if out else symbol for out in held.tolist()] if held.any() else symbol


def boundary_figure(space: Space, mark: Mark) -> Figure:
    """The rows and the first output's mark. A trace's `meta` names its output, or says it moves."""
    data = [{**trace, "meta": {"moves": True}} for trace in mark["traces"]]
    layout: dict[str, Any] = {"shapes": mark["shade"] + mark["shapes"], "showlegend": True}
    titles = [name if len(name) <= 24 else name[:23] + "…" for name in space.names]
    part = f"{len(space.points):,} of {space.total:,}" if space.total > len(space.points) else "The"
    if space.dimensions > 3:
        summary = (
            f"{part} rows by their signed distance from the boundary. Above 0 the output fires."
        )
        across = axis("row" if part == "The" else f"row ({part} drawn)")
        across["range"] = [-0.04 * space.total, 1.04 * space.total + 1]
        return figure(data, summary, xaxis=across, yaxis=mark["yaxis"], **layout)
    columns = [*space.points.T, *([np.zeros(len(space.points))] * (space.dimensions == 1))]
    for j in range(1 if space.by_class else len(space.targets)):
        own = {} if space.by_class else {"meta": {"output": j}, "visible": j == 0}
        data += [{**trace, **own} for trace in _point_traces(space, j, columns)]
    if part != "The":
        titles[0] += f" ({part} rows drawn)"
    axes = {
        f"{key}axis": axis(title, range=side)
        for key, title, side in zip("xyz", titles, space.box, strict=False)
    }
    if set(space.points.flat) <= {-1, 0, 1}:  # logic has nothing between its values
        axes = {key: {**each, "dtick": 1} for key, each in axes.items()}
    if space.dimensions == 3:
        # Plotly builds its axes again whenever the data's extent changes. This holds it still.
        data.append(
            {
                "type": "scatter3d",
                "mode": "none",
                **dict(zip("xyz", space.box, strict=True)),
                "showlegend": False,
                "hoverinfo": "skip",
            }
        )
        camera = {"eye": mark["eye"], "center": {"z": -0.3}}
        scene = {**axes, "aspectmode": "cube", "dragmode": "turntable", "camera": camera}
        summary = f"{part} rows in three dimensions, and the plane where the sum is 0."
        return figure(data, summary, scene=scene, uirevision=str(camera), **layout)
    axes.setdefault("yaxis", {"range": space.box[1], "showticklabels": False, "showgrid": False})
    kind = "point" if space.dimensions == 1 else "line"
    summary = (
        f"{part} rows, and the {kind} where the sum is 0. The output fires on the shaded side."
    )
    return figure(data, summary, **axes, **layout)


def boundary_mark(space: Space, weights: Sequence[float], j: int, *, pinned: bool = False) -> Mark:
    """One output's boundary under these weights, the bias last."""
    colour = NEUTRAL if pinned else output_colour(j)
    line = {"color": colour, "width": 3, "dash": "dash" if pinned else "solid"}
    mark: Mark = {"shapes": [], "shade": [], "traces": []}
    if space.dimensions > 3:
        mark["shapes"] = [{"type": "line", **_WHOLE, "yref": "y", "y1": 0, "line": line}]
        mark["shade"] = [] if any(weights[:-1]) else [_note("No boundary yet")]
        distances = _distances(space, weights)
        mark["traces"] = _point_traces(space, j, [space.rows + 1, distances])
        mark["yaxis"] = _distance_axis(distances)
        return mark
    if space.dimensions == 1:
        weights = [weights[0], 0, weights[1]]
    largest = max(map(abs, weights)) or 1
    crossings, path = _cut(
        tuple(map(tuple, space.box)), tuple(weight / largest for weight in weights)
    )
    if space.dimensions == 3:
        mark["eye"] = dict(zip("xyz", viewpoint(space.box, weights), strict=True))
        mark["traces"] = [_plane(space, crossings, weights, colour)]
    elif crossings:
        (x0, y0), (x1, y1) = crossings[0], crossings[-1]
        mark["shapes"] = [{"type": "line", "x0": x0, "y0": y0, "x1": x1, "y1": y1, "line": line}]
    if path:
        fill = colour if space.by_class else ON
        style = {"fillcolor": fill, "opacity": 0.16, "line": {"width": 0}, "layer": "below"}
        mark["shade"].append({"type": "path", "path": f"M{path}Z", **style})
    if not crossings:
        mark["shade"].append(
            _note("Boundary out of view" if any(weights[:-1]) else "No boundary yet")
        )
    return mark


@lru_cache(maxsize=1024)  # at any rate, a gate's runs pass through the same few lines
def _cut(box: tuple[tuple[float, ...], ...], weights: tuple[float, ...]) -> tuple[list[Point], str]:
    """Where the boundary crosses the box, and in a plane the outline of the side that fires."""
    crossings, firing = cut_box(box, weights)
    corners = around(crossings + firing) if firing and len(box) == 2 else []
    return crossings, "L".join(f"{x!r},{y!r}" for x, y in corners)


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


def _distance_axis(distances: Array) -> dict[str, Any]:
    """As far below 0 as above, to a round number, so that most steps leave the axis as it is."""
    furthest = float(np.abs(distances).max()) or 1
    unit = 10.0 ** math.floor(math.log10(max(furthest, 1e-300)))
    reach = unit * next(size for size in (1, 2, 3, 4, 6, 8, 10) if size * unit >= furthest * 0.99)
    return axis("distance", range=[-1.1 * reach, 1.1 * reach], tickvals=[-reach, 0, reach])


def _plane(
    space: Space, crossings: list[Point], weights: Sequence[float], colour: str
) -> dict[str, Any]:
    look = {"type": "mesh3d", "color": colour, "opacity": 0.45, "hoverinfo": "skip"}
    if not crossings:  # a plane of no size, since taking one away and making another is slow
        corner = {key: [low] for key, (low, _) in zip("xyz", space.box, strict=True)}
        return {**look, **corner, "i": [0], "j": [0], "k": [0]}
    across, up, _ = np.argsort(np.abs(weights[:3])).tolist()  # look along the steepest axis
    x, y, z = zip(*around(crossings, across, up), strict=True)
    fan = list(range(1, len(x) - 1))
    corners = {"i": [0] * len(fan), "j": fan, "k": [corner + 1 for corner in fan]}
    return {**look, "name": "corners of the plane", "x": x, "y": y, "z": z, **corners}
