"""The tables of numbers that the benchmarks train on."""

import io

import numpy as np
from openpyxl import Workbook

from benchmarks.timing import SEED
from perceptron.learning.rows import Array


def points(rows: int, noise: float, columns: int = 20) -> tuple[Array, Array]:
    """Normal inputs, split by a random plane, with a share of the labels then flipped."""
    random = np.random.RandomState([SEED, rows])
    inputs, normal = random.normal(size=(rows, columns)), random.normal(size=columns)
    normal /= np.linalg.norm(normal)
    above = inputs @ normal > 0.1
    return inputs, above ^ (random.rand(rows) < noise)


def cells(rows: int, noise: float, columns: int = 20) -> list[list[float]]:
    inputs, labels = points(rows, noise, columns)
    return list(np.column_stack([inputs.round(6), labels]).tolist())


def as_text(rows: list[list[float]]) -> str:
    return "\n".join(",".join(map(str, row)) for row in rows)


def as_workbook(rows: list[list[float]]) -> bytes:
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()
