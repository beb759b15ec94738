import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits

from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.picture_files import read_bytes, read_pictures

PIXELS, LABELS = (part.astype(np.uint8) for part in load_digits(return_X_y=True))
NAMES = [f"p{at}" for at in range(64)]
ROWS = np.column_stack([LABELS, PIXELS]).tolist()


def table(rows, mark=",", end="\n"):
    return (end.join(mark.join(map(str, row)) for row in rows) + end).encode()


def idx(values):
    return (
        bytes([0, 0, 8, values.ndim]) + np.array(values.shape, ">u4").tobytes() + values.tobytes()
    )


def read(*files, limits=DEFAULT_LIMITS):
    return read_pictures([("file", data) for data in files], limits)


SQUARES = idx(PIXELS.reshape(-1, 8, 8))
FEW = ROWS[:30]


@pytest.mark.parametrize("count", [30, 2 * len(ROWS)], ids=["small", "large"])
@pytest.mark.parametrize(
    "write",
    [
        table,
        lambda rows: table(rows)[:-1],
        lambda rows: table(rows) + b"\n\n",
        lambda rows: table(rows, end="\r\n"),
        lambda rows: table(rows, mark=";"),
        lambda rows: table(rows, end=",\n"),
        lambda rows: gzip.compress(table(rows)),
        lambda rows: table([["label", *NAMES], *rows]),
        lambda rows: table([*pixels, label] for label, *pixels in rows),
        lambda rows: table([["", "label", *NAMES], *([at, *row] for at, row in enumerate(rows))]),
        lambda rows: table([f"{cell}.0" for cell in row] for row in rows),
    ],
)
def test_a_table_gives_the_same_pictures_however_it_is_written(write, count):
    rows = np.array((2 * ROWS)[:count])
    pictures = read(write(rows.tolist()))
    assert np.array_equal(pictures.pixels, rows[:, 1:])
    assert np.array_equal(pictures.labels, rows[:, 0])
    assert (pictures.classes, pictures.full) == (tuple("0123456789"), 16)


def test_words_are_labels_and_the_lowest_value_is_paper():
    pictures = read(table([[-1] * 24 + [1, "dot"], [1] + [-1] * 24 + ["corner"]] * 2))
    assert [pictures.classes[at] for at in pictures.labels[:2]] == ["dot", "corner"]
    assert (pictures.pixels[0] / pictures.full).tolist() == [0] * 24 + [1]


def test_idx_files_come_in_either_order_packed_or_not():
    pictures = read(idx(LABELS), gzip.compress(SQUARES))
    assert np.array_equal(pictures.pixels, PIXELS)
    assert np.array_equal(pictures.labels, LABELS)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "Choose one CSV"),
        ([b""], "empty"),
        ([b"\x89PNG\r\n"], "a single image"),
        ([SQUARES], "come in twos"),
        ([SQUARES, SQUARES], "come in twos"),
        ([SQUARES, idx(LABELS[:5])], "1,797 pictures and 5 labels"),
        ([SQUARES[:-1], idx(LABELS)], "cut short"),
        ([gzip.compress(SQUARES)[:-20], idx(LABELS)], "damaged"),
        ([b"\0\0\x0d\x01\0\0\0\0", SQUARES], "unsigned bytes"),
        ([idx(PIXELS.reshape(-1, 4, 16)), idx(LABELS)], "16 × 4"),
        ([idx(np.zeros((2, 32, 32), np.uint8)), idx(LABELS[:2])], "to 28 × 28"),
        ([SQUARES, idx(np.arange(1797, dtype=np.uint8))], "limit is 26 classes"),
        ([table(FEW), table(FEW)], "one table at a time"),
        ([table(row[:-3] for row in FEW)], "62 in all"),
        ([table(row[1:] for row in FEW)], "needs a label"),
        ([table([*FEW, [1, "x", *FEW[0][2:]]])], "Row 31, column 2"),
        ([table([*FEW, [1, "", *FEW[0][2:]]])], "Row 31 lacks a pixel"),
        ([table([*ROWS, *ROWS, FEW[0][:40]])], "Row 3595 has 40 cells"),
        ([table([*row[:-1], row[0]] for row in FEW)], "first column or the last"),
        ([table([["label", *NAMES], FEW[0], FEW[0]])], "one label"),
        ([table([["label", *NAMES]])], "no rows"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        read(*files)


@pytest.mark.parametrize("files", [[table(2 * ROWS)], [SQUARES, idx(LABELS)]], ids=["csv", "idx"])
def test_too_many_pixels_are_refused_by_the_limit(files):
    with pytest.raises(InputError, match="limit is 10,000 cells"):
        read(*files, limits=Limits(cells=10_000))


@given(st.lists(st.sampled_from(["0", "25", "6", ",", ",", "\n", "-"]), max_size=12).map("".join))
def test_the_quick_reader_agrees_with_splitting_or_gives_up(text):
    cells, lines = np.zeros((2, 2), np.uint8), [line.split(",") for line in text.split("\n")]
    if read_bytes(np.frombuffer(text.encode(), np.uint8), cells):
        assert cells.tolist() == [list(map(int, line)) for line in lines[:-1]]


@pytest.mark.parametrize("shade", [lambda x: 255 - x, lambda x: x + 1], ids=["on white", "from 1"])
def test_paper_is_0_whatever_number_the_file_has_for_it(shade):
    inked = PIXELS[:30] * (PIXELS[:30] > 8)
    pictures = read(table(np.column_stack([LABELS[:30], shade(inked.astype(int))]).tolist()))
    assert (pictures.pixels.tolist(), pictures.full) == (inked.tolist(), 16)


def test_a_single_image_is_told_what_the_page_takes():
    with pytest.raises(InputError, match="one picture a row"):
        read(b"\x89PNG\r\n\x1a\n" + bytes(30))
