"""Where a plane cuts the box that a chart shows, in two or three dimensions."""

import math
from collections.abc import Sequence
from itertools import product
from operator import mul

Point = tuple[float, ...]

# Places to look from, none square on to the box, in Plotly's units of one side.
_EYES = [
    (round(2.3 * math.cos(angle), 2), round(2.3 * math.sin(angle), 2), 0.75)
    for angle in (
        math.radians(turn + offset) for turn in (270, 0, 90, 180) for offset in (25, 45, 65)
    )
]
# The cosine between the view and a plane's normal at which both its face and its sides show.
SLANT = 0.35


def cut_box(
    box: Sequence[Sequence[float]], weights: Sequence[float]
) -> tuple[list[Point], list[Point]]:
    """The points where w·x + b = 0 meets the box's edges, and the corners where it is above 0."""
    *slopes, bias = weights
    sums = {corner: sum(map(mul, slopes, corner)) + bias for corner in product(*box)}
    crossings = []
    for corner, here in sums.items():
        for axis, (low, high) in enumerate(box):
            there = sums[(*corner[:axis], high, *corner[axis + 1 :])]
            if (here > 0) != (there > 0):
                place = low + (high - low) * (here / (here - there))
                crossings.append((*corner[:axis], place, *corner[axis + 1 :]))
    return crossings, [corner for corner, total in sums.items() if total > 0]


def around(points: list[Point], across: int = 0, up: int = 1) -> list[Point]:
    """The corners of a flat convex shape in order, as seen on two of the axes."""
    x, y = (sum(point[axis] for point in points) / len(points) for axis in (across, up))
    return sorted(points, key=lambda point: math.atan2(point[up] - y, point[across] - x))


def viewpoint(box: Sequence[Sequence[float]], weights: Sequence[float]) -> Point:
    """Where to stand so that the plane is neither a sliver nor a curtain over the points."""
    largest = max(map(abs, weights[:3])) or 1
    normal = [w / largest * (high - low) for w, (low, high) in zip(weights, box, strict=False)]

    def awkwardness(eye: Point) -> float:
        along = sum(a * b for a, b in zip(normal, eye, strict=True)) / math.hypot(*eye)
        return round(abs(abs(along) / (math.hypot(*normal) or 1) - SLANT), 1)

    return min(_EYES, key=awkwardness)
