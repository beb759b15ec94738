"""Where pictures come from: drawings, public digits, or an upload that was kept as bytes."""

import io
from functools import cache
from pathlib import Path

import numpy as np

from perceptron.learning.progress import Progress, checkpoint
from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.pictures.experiment import FULL_INK, Drawings, pixels_of
from perceptron.readers import corpora
from perceptron.readers.picture_files import Pictures, read_pictures

CREDITS = {
    "small": "Digits collected by E. Alpaydin and C. Kaynak, from the UCI repository.",
    "mnist": corpora.MNIST.credit,
}


def drawn(drawings: Drawings, *, tests: bool = False) -> Pictures:
    """The classes take turns. Zero weights say the first class, so the last one begins."""
    turns = sorted(
        (turn, -label, drawing)
        for label, each in enumerate(drawings.classes)
        for turn, drawing in enumerate(each.tests if tests else each.pictures)
    )
    pixels = [pixels_of(drawing, drawings.side, "drawings") for _, _, drawing in turns]
    return Pictures(
        np.array(pixels, np.uint8).reshape(-1, drawings.side**2),
        np.array([-label for _, label, _ in turns], int),
        tuple(each.name.strip() for each in drawings.classes),
        FULL_INK,
    )


@cache
def small_digits() -> Pictures:
    checkpoint(slow_ahead=True)
    from sklearn.datasets import load_digits

    pixels, labels = load_digits(return_X_y=True)
    return Pictures(pixels.astype(np.uint8), labels, tuple("0123456789"), 16)


def mnist(folder: Path, limits: Limits, progress: Progress) -> Pictures:
    checkpoint(slow_ahead=True)
    files = corpora.fetch_corpus(corpora.MNIST, folder, progress)
    return read_pictures([(file.name, file.data) for file in files], limits)


def only(pictures: Pictures, names: list[str] | None) -> Pictures:
    """Just these classes, in this order."""
    if names is None:
        return pictures
    if len(set(names)) < len(names) or not set(names) <= set(pictures.classes):
        raise InputError(f"Choose different classes among {', '.join(pictures.classes)}.", "only")
    places = np.array([names.index(name) if name in names else -1 for name in pictures.classes])
    labels = places[pictures.labels]
    return Pictures(pictures.pixels[labels >= 0], labels[labels >= 0], tuple(names), pictures.full)


def packed(pictures: Pictures) -> bytes:
    file = io.BytesIO()
    for part in vars(pictures).values():
        np.save(file, part, allow_pickle=False)
    return file.getvalue()


def unpacked(data: bytes | memoryview) -> Pictures:
    file = io.BytesIO(data)
    pixels, labels, classes, full = (np.load(file) for _ in range(4))
    return Pictures(pixels, labels, tuple(classes.tolist()), int(full))
