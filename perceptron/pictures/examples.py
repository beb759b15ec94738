"""What /pictures offers. Its drawings are model-made: pen strokes, wobbled by a seed."""

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from perceptron.learning.rows import Array
from perceptron.pictures.experiment import FULL_INK

Strokes = list[list[tuple[float, float]]]  # lines through points, with x and y from −1 to 1

SIDE = 16
LETTER_SEED = 100  # gives a run with six mistakes to watch
MARK = 4  # pixels across


def _arc(y: float, width: float, height: float, start: float = 0, end: float = 1) -> Strokes:
    turns = 2 * np.pi * np.linspace(start, end, 17)
    return [list(zip(width * np.sin(turns), y - height * np.cos(turns), strict=True))]


SHAPES: dict[str, Strokes] = {
    "L": [[(-0.6, -1), (-0.6, 1), (0.8, 1)]],
    "T": [[(-1, -1), (1, -1)], [(0, -1), (0, 1)]],
    "ring": _arc(0, 1, 1),
    "cross": [[(-1, -1), (1, 1)], [(1, -1), (-1, 1)]],
    "triangle": [[(0, -1), (1, 0.9), (-1, 0.9), (0, -1)]],
    "3": _arc(-0.5, 0.6, 0.5, -0.17, 0.5) + _arc(0.5, 0.7, 0.5, 0, 0.67),
    "8": _arc(-0.52, 0.55, 0.48) + _arc(0.48, 0.68, 0.52),
}
BY_HAND = {
    "L": [
        "#.... #.... #.... #.... #####",
        ".#... .#... .#... .#... .####",
        "..#.. ..#.. ..#.. ..#.. ..###",
    ],
    "T": [
        "##### ..#.. ..#.. ..#.. ..#..",
        "..... ##### ..#.. ..#.. ..#..",
        "###.. .#... .#... .#... .#...",
    ],
}


@dataclass(frozen=True)
class Example:
    title: str
    group: str
    thumbnails: list[str]
    experiment: dict[str, Any]
    state: dict[str, Any] = field(default_factory=dict)  # the page's other keys
    at_the_end: bool = False


def ink_of(strokes: Strokes, side: int, pen: float, matrix: Array, offset: Array) -> Array:
    """Each pixel's ink, by how near its centre lies to a stroke."""
    centres = np.indices((side, side))[::-1].reshape(2, -1).T + 0.5
    away = np.full(side * side, np.inf)
    for stroke in strokes:
        for start, end in pairwise((np.array(stroke) @ matrix + offset + 1) * side / 2):
            line = end - start
            along = np.clip((centres - start) @ line / (line @ line), 0, 1)
            away = np.minimum(away, np.hypot(*(centres - start - along[:, None] * line).T))
    return np.asarray(np.clip(pen - away, 0, 1)).reshape(side, side)


def drawn(
    shape: str,
    count: int,
    seed: int,
    *,
    side: int = SIDE,
    size: float = 0.66,
    wander: float = 0.12,
    marked: bool = False,
) -> list[str]:
    random, drawings = np.random.RandomState(seed), []
    for _ in range(count):
        matrix = size * (np.eye(2) + random.uniform(-0.14, 0.14, (2, 2)))
        offset = random.uniform(-wander, wander, 2)
        ink = ink_of(SHAPES[shape], side, 0.85 + side / 30, matrix, offset)
        if marked:
            ink[:MARK, :MARK] = 1
        drawings.append("".join(map(str, (FULL_INK * ink).round().astype(int).flat)))
    return drawings


def _of_drawings(title: str, group: str, classes: list[dict[str, Any]], **more: Any) -> Example:
    firsts = [each["pictures"][0] for each in classes if each["pictures"]]
    side = int(len(firsts[0]) ** 0.5) if firsts else SIDE
    thumbnails = more.pop("thumbnails", firsts)
    return Example(
        title, group, thumbnails, {"drawings": {"side": side, "classes": classes}}, **more
    )


def _biased(shape: str, seed: int, *, marked: bool) -> dict[str, Any]:
    """In training only one class has the mark. Among the new pictures only the other has."""
    look: dict[str, Any] = {"size": 0.42, "wander": 0.3}
    return {
        "name": shape,
        "pictures": drawn(shape, 6, seed, marked=marked, **look),
        "tests": drawn(shape, 4, seed + 1, marked=not marked, **look),
    }


@cache
def examples() -> dict[str, Example]:
    letters = [
        {"name": name, "pictures": drawn(name, 7, LETTER_SEED + at, wander=0.2)}
        for at, name in enumerate("LT")
    ]
    as_digits = str.maketrans(".#", f"0{FULL_INK}", " ")
    by_hand = [
        {"name": name, "pictures": [each.translate(as_digits) for each in pictures]}
        for name, pictures in BY_HAND.items()
    ]
    shapes = [
        {"name": name, "pictures": drawn(name, 6, at, wander=0.2)}
        for at, name in enumerate(("ring", "cross", "triangle"))
    ]
    biased = [_biased("ring", 4, marked=False), _biased("cross", 6, marked=True)]
    empty = [{"name": name, "pictures": []} for name in "AB"]
    (test,) = drawn("T", 1, 0, wander=0)
    moved = "".join(f"000{test[at : at + SIDE - 3]}" for at in range(0, len(test), SIDE))
    small, large = ([drawn(digit, 1, 0, side=side)[0] for digit in "38"] for side in (8, 28))
    return {
        "letters": _of_drawings("L or T", "drawings", letters),
        "by-hand": _of_drawings("5 × 5, by hand", "drawings", by_hand),
        "shapes": _of_drawings("Three shapes", "drawings", shapes),
        "own": _of_drawings("Teach it your own", "drawings", empty, thumbnails=["0" * 25] * 2),
        "digits": Example("Digits, 8 × 8", "handwriting", small, {"digits": "small"}),
        # Later epochs learn the odd digits by heart, which only speckles the weights.
        "mnist": Example("MNIST digits", "handwriting", large, {"digits": "mnist", "epochs": 3}),
        "shift": _of_drawings(
            "Shift the picture",
            "failures",
            letters,
            thumbnails=[test, moved],
            state={"test": test, "shift": True},
            at_the_end=True,
        ),
        "biased": _of_drawings("A mark in the corner", "failures", biased, at_the_end=True),
    }
