"""Guessing a table's delimiter, titles and header from its first rows, for numbers and mail."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest
from statistics import median_low

from perceptron.readers.labels import is_label, names_column
from perceptron.readers.report import Delimiter

Row = Sequence[str]

SAMPLE_ROWS = 40
SAMPLE_BYTES = 1 << 20
JUDGED_COLUMNS = 50
TITLE_ROWS = 8
MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
# How strong a row's claim is to be the header.
DATA, TITLE, PERHAPS, SURELY = range(4)

_MARKS: tuple[Delimiter, ...] = ("\t", ";", "|", ",")
# Looser than `parse_number`, so that a mistyped number is refused and not taken for a name.
_NUMERIC = re.compile(r"[-+−–(]? ?[$£€]? ?[.,]?\d[\d.,/' \u00a0\u202f]*(?:[eE][-+]?\d+)?[%)€]?")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d{2,4}")
_RUN_TOGETHER = re.compile(r"[-+−]?[\d.,]*\d(?:[eE][-+]?\d+)? +[-−+.]?\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_THIRD_ANSWERS = {"maybe", "unsure", "unknown", "neutral", "other"}

# The default of 128 kB is less than one long email. Uploads have a limit of their own.
csv.field_size_limit(2**31 - 1)


def is_numeric(cell: str) -> bool:
    """Whether a cell was meant as a number."""
    return bool(_NUMERIC.fullmatch(cell[:200])) and not _DATE.fullmatch(cell[:200])


def first_rows(data: bytes, delimiter: str, quoted: bool = True) -> list[list[str]]:
    """The rows at the top of UTF-8 text, empty ones too, with long cells cut."""
    lines = io.TextIOWrapper(io.BytesIO(data[:SAMPLE_BYTES]), "utf-8", "ignore", newline="")
    mark = "\x1f" if delimiter == "\n" else delimiter
    rows = csv.reader(
        (line.replace("\t", " ").strip() for line in lines) if mark == " " else lines,
        delimiter=mark,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    sample, used = [], 0
    for row in islice(rows, 100 * SAMPLE_ROWS):
        sample.append([cell[:200].strip() for cell in row])
        used += any(sample[-1])
        if used == SAMPLE_ROWS:
            break
    return sample


def guess_delimiter(data: bytes, prose: bool) -> Delimiter:
    """The mark that sets a number or a label apart in most rows, or else gives them one width.

    General sniffers count characters, and a message has more commas than its row has.
    """
    marks = [mark for mark in _MARKS if data.find(mark.encode(), 0, SAMPLE_BYTES) >= 0]
    samples = {mark: list(filter(any, first_rows(data, mark))) for mark in marks or _MARKS[:1]}
    best = max(samples, key=lambda mark: _merit(samples[mark]))
    rows, (valued, even) = samples[best], _merit(samples[best])
    if prose:
        header = next((row for row in rows if any(map(names_column, row))), None)
        # A space follows every comma of messages written one to a line.
        punctuation = best == "," and data.count(b",", 0, 10_000) == data.count(b", ", 0, 10_001)
        parted = len(header) > 1 if header else even and not punctuation
        return best if valued >= 0.5 or parted else "\n"
    together = sum(any(map(_RUN_TOGETHER.match, row)) for row in rows) >= len(rows) / 2
    words = list(filter(any, first_rows(data, " ")))
    spaced = _merit(words)
    doubled_tabs = best == "\t" and len({*map(len, words)}) == 1 < len({*map(len, rows)})
    if (together or doubled_tabs) and spaced[0] >= valued:
        return " "
    return " " if not even and spaced > (valued, even) else best


def _merit(rows: Sequence[Row]) -> tuple[float, bool]:
    """The share of rows with a cell that is a number or label, and whether most have one width."""
    rows = rows[len(rows) // 3 :] or [[]]  # titles come first
    parted = [row for row in rows if len(row) > 1]
    valued = sum(any(is_numeric(cell) or is_label(cell) for cell in row) for row in parted)
    commonest = max(Counter(map(len, parted)).values(), default=0)
    return round(valued / len(rows), 1), commonest >= 0.8 * len(rows)


def guess_start(rows: Sequence[Row]) -> tuple[int, bool]:
    """How many rows lie above the table, and whether it then has a header."""
    used = {at: row[:JUDGED_COLUMNS] for at, row in enumerate(rows) if any(row[:JUDGED_COLUMNS])}
    claims, start = [], 0
    for at, row in used.items():
        claim = _claim(row, [other for later, other in used.items() if later > at and other != row])
        if claim == DATA:
            start = at
            break
        claims.append((claim, sum(map(bool, row)), at))
    claim, _, header = max(claims, default=(DATA, 0, 0))
    return (header, True) if claim >= PERHAPS else (start, False)


def _has_names(row: Row) -> bool:
    values = any(is_numeric(cell) or (is_label(cell) and cell != "y") for cell in row)
    return len(row) > 1 and any(map(names_column, row)) and not values


def _claim(row: Row, below: Sequence[Row]) -> int:
    """Judge a row by how its cells differ from the columns under them."""
    written = [cell for cell in row if cell]
    if not below:
        return DATA if any(map(is_numeric, row)) or not any(map(names_column, row)) else PERHAPS
    usual = median_low(sum(map(bool, other)) for other in below[len(below) // 2 :])
    columns = [
        (cell, [other.lower() for other in under if other.lower() not in MISSING])
        for cell, *under in zip_longest(row, *below, fillvalue="")
        if cell.lower() not in MISSING
    ]
    over_numbers = [c for c, under in columns if 2 * sum(map(is_numeric, under)) > len(under)]
    over_labels = [c for c, under in columns if 3 * sum(map(is_label, under)) >= 2 * len(under) > 0]
    numbers = sum(map(is_numeric, over_numbers))
    recurring = [cell for cell, under in columns if cell.lower() in under]
    names = sum(not is_numeric(cell) and cell not in recurring for cell in over_numbers)
    labels = [c for c in over_labels if is_label(c) and c not in ("y", "t", *over_numbers)]
    fits = recurring or labels

    lone = len(written) == 1 < usual and row[0] and (len(row) == 1 or not fits)
    if (lone and not is_numeric(row[0])) or (row[0].startswith("#") and len(written) != usual):
        return TITLE
    if any(names_column(cell) for cell in row if cell not in recurring):
        return PERHAPS if fits or numbers else SURELY
    if not fits and not is_numeric(written[0]) and any(map(_has_names, below[:TITLE_ROWS])):
        return TITLE
    if len(written) > 1 and written == [str(n) for n in range(len(written))]:  # as pandas writes
        measured = len(below) > 3 and any("." in cell for other in below for cell in other)
        unlike = numbers < len(written) or (measured and len(written) > 2)
        odd_label = not is_label(row[-1]) and all(is_label(other[-1]) for other in below)
        return PERHAPS if (unlike or odd_label) and row[-1] not in recurring else DATA
    if names > max(numbers, 1):
        return SURELY
    if numbers:
        if not fits and not is_numeric(written[0]) and (names == numbers or len(written) < usual):
            return TITLE
        # 2023, 2024, passed
        words = {c for c in written if not is_numeric(c) and not is_label(c)} - {*recurring}
        years = numbers > 1 and all(map(_YEAR.fullmatch, over_numbers)) and not fits
        odd = {cell.lower() for cell in words.intersection(over_labels)} - _THIRD_ANSWERS
        years_below = all(map(_YEAR.fullmatch, filter(is_numeric, below[0])))
        return PERHAPS if len(below) > 1 and (odd or (years and not years_below)) else DATA
    over_repeats = [c for c, under in columns if 2 * len(set(under)) <= len(under) + 1 > 2]
    telling = {*over_numbers, *over_labels, *over_repeats}
    wordy = any(len(c) > 40 or len(c.split()) > 3 for c in {*written} - telling)
    return PERHAPS if telling and len(row) > 1 and not fits and not wordy else DATA
