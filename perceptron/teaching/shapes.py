"""Small model-made sets of points, each as the table that a person could have typed."""

import math
from collections.abc import Iterable

import numpy as np

CLASSES = ["no", "yes"]
Point = tuple[float, float, str]


def _table(points: Iterable[Point]) -> str:
    lines = (f"{round(x, 1) + 0:g}, {round(y, 1) + 0:g}, {label}" for x, y, label in points)
    return "\n".join(["x₁, x₂, label", *lines])


def _scattered(points: Iterable[Point], spread: float, seed: int) -> str:
    """The points, each moved by up to `spread` along both axes, in a mixed order."""
    random = np.random.RandomState(seed)
    moved = [
        (x + random.uniform(-spread, spread), y + random.uniform(-spread, spread), label)
        for x, y, label in points
    ]
    return _table(moved[at] for at in random.permutation(len(moved)))


def _arc(count: int, radius: float, turn: float) -> list[tuple[float, float]]:
    angles = np.linspace(0, turn * 2 * math.pi, count).tolist()
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


# From the weights (2, −1), the first row is a mistake, and four mistakes end with a wide margin.
CLOUDS = _table(
    [
        *((1, 3, "yes"), (-3, -3, "no"), (4, -2, "yes"), (-2, 2, "yes"), (-4, -1, "no")),
        *((2, 2, "yes"), (-2, -1, "no"), (-1, 3, "yes"), (-1, -3, "no"), (4, 3, "yes")),
        *((-3, -2, "no"), (3, 1, "yes")),
    ]
)
NARROW_GAP = _scattered(
    [
        (x, 0.5 * x + 1 + side * away, CLASSES[side > 0])
        for side in (-1, 1)
        for x, away in zip(range(-4, 5), (0.4, 1.6, 0.5, 2, 0.4, 1.2, 0.4, 1.7, 0.4), strict=True)
    ],
    spread=0.15,
    seed=1,
)
OVERLAP = _scattered([(-1.2, -0.6, "no"), (1.2, 0.6, "yes")] * 15, spread=2.2, seed=2)
CROSSED = _scattered(
    [(2 * x, 2 * y, CLASSES[x != y]) for x in (-1, 1) for y in (-1, 1)] * 6, spread=1.2, seed=3
)
RING = _scattered(
    [
        *((x, y, "yes") for x, y in _arc(9, 0.9, turn=8 / 9)),
        *((x, y, "no") for x, y in _arc(18, 3, turn=17 / 18)),
    ],
    spread=0.35,
    seed=4,
)
MOONS = _scattered(
    [
        point
        for x, y in _arc(14, 2, turn=0.5)
        for point in ((x - 1, y - 0.5, "yes"), (1 - x, 0.5 - y, "no"))
    ],
    spread=0.2,
    seed=5,
)
THREE_CLOUDS = _scattered([(-3, -1, "A"), (3, -1, "B"), (0, 2.2, "C")] * 7, spread=1.3, seed=6)
