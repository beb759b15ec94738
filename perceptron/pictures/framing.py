"""Making a drawing look like the data: as large, as central, and with as thick a pen.

A perceptron compares pixel with pixel, so without this it would misread most drawn digits.
"""

from dataclasses import dataclass

import numpy as np

from perceptron.learning.rows import Array
from perceptron.readers.picture_files import LARGEST_SIDE, Pictures

PAD_SIDE = LARGEST_SIDE
FRAMED_FROM = 8  # a coarser picture is drawn pixel by pixel
MEASURED = 300
FINE_SIDE = 64  # about this many pixels across, while the pen is thickened
MOST_THICKENINGS = 6


@dataclass(frozen=True)
class Framing:
    """What is usual in the data, in its own pixels."""

    side: int
    box: tuple[float, float]  # the height and width that the ink fills
    centre: tuple[float, float]  # of the ink's mass
    pen: float


def framing_of(pictures: Pictures) -> Framing | None:
    side, pixels = pictures.side, pictures.pixels
    inks = pixels[:: len(pixels) // MEASURED + 1].reshape(-1, side, side) / pictures.full
    inks = inks[inks.any(axis=(1, 2))]
    if side < FRAMED_FROM or not len(inks):
        return None
    # Most digits fill the box one way only, so it is the large ones that show its size.
    height, width = (np.percentile(inks.any(axis=axis).sum(axis=1), 90) for axis in (2, 1))
    down, across = _centre(inks.sum(axis=0))
    return Framing(side, (float(height), float(width)), (down, across), _pen(inks))


def framed(ink: Array, framing: Framing) -> Array:
    """A square of ink of any size, as the data would hold it."""
    side, fine = framing.side, FINE_SIDE // framing.side
    if not ink.any():
        return np.zeros((side, side))
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    tries = []
    for thickening in range(MOST_THICKENINGS):
        room = np.maximum(1, fine * np.array(framing.box) - 2 * thickening)
        scale = (room / ink.shape).min()
        starts = fine * np.array(framing.centre) - scale * np.array(_centre(ink))
        tried = _moved(ink, fine * side, scale, starts)
        for _ in range(thickening):
            tried = _thickened(tried)
        tries.append(_moved(tried, side, 1 / fine, np.zeros(2)))
    return min(tries, key=lambda tried: abs(_pen(tried) - framing.pen))


def shifted(ink: Array, down: int, across: int) -> Array:
    return _moved(ink, len(ink), 1, np.array([down, across]))


def _moved(ink: Array, side: int, scale: float, starts: Array) -> Array:
    """The ink, scaled and laid from `starts` on a square. A pixel gets what covers it."""

    def shares(count: int, start: float) -> Array:
        edges, places = start + scale * np.arange(count + 1), np.arange(side)[:, None]
        return np.asarray(np.diff(np.clip(edges - places, 0, 1)))

    return np.asarray(shares(ink.shape[0], starts[0]) @ ink @ shares(ink.shape[1], starts[1]).T)


def _thickened(ink: Array) -> Array:
    wide = np.pad(ink, 1)
    neighbours = [wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]]
    return np.asarray(np.max([ink, *neighbours], axis=0))


def _centre(ink: Array) -> tuple[float, float]:
    down, across = (np.indices(ink.shape) + 0.5).reshape(2, -1) @ ink.ravel() / ink.sum()
    return float(down), float(across)


def _pen(ink: Array) -> float:
    """A stroke's width is its area over half of its outline."""
    outline = sum(np.abs(np.diff(ink, axis=axis, prepend=0, append=0)).sum() for axis in (-1, -2))
    return float(2 * ink.sum() / (outline or 1))
