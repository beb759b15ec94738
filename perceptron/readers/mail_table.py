"""A table of messages to texts and labels."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.readers import labels
from perceptron.readers.arrays import distinct, filled, keep, strings, to_arrow
from perceptron.readers.html_text import html_text
from perceptron.readers.labels import flag, is_label, meaning, mentioned, word_label, words_of
from perceptron.readers.layout import SAMPLE_ROWS, Row, first_rows, guess_delimiter, is_numeric
from perceptron.readers.mail import is_mail, read_message, split_messages
from perceptron.readers.report import Skipped, shorten
from perceptron.readers.sheet import Sheet, skip_rows

# What gives a table a class, so that it needs no column of labels.
LabelledBy = Literal["user", "name"] | None

# Large public tables have a few broken rows. More than this is a class that we do not know.
STRAY_LABELS = 0.01
UNKNOWN = -1

_LABEL_WORDS = {"label", "labels", "class", "category", "target", "type", "spam", "ham", "y"}
_DETAIL_WORDS = {"id", "no", "number", "length", "count", "date", "address", "sender"}
_PARTY_WORDS = {"from", "to", "cc", "bcc"}
_VERDICT_WORDS = {"bad", "negative", "neg", "unwanted", "phishing", "scam", "nein", "non", "nee"}
_UNNAMED = re.compile(r"(?:Unnamed: \d+)?")
# Two words with a space between, or a run of Thai, kana or Han, which have no spaces.
_PROSE = re.compile(r"[^\W\d_]\S* +[^\W\d_]|[\u0e00-\u0eff\u3040-\u9fff]{5}")
_STAMP = re.compile(r"\d:\d\d|\w@\w")
_MARKUP = "</(?i:html|body|p|div|table|font|a)>"
_LABEL_FORMS = "Write labels as spam and ham, 1 and 0, or true and false"


class ChoiceError(ValueError):
    """The columns cannot be told, or cannot be used as chosen."""


@dataclass(frozen=True)
class MailTable:
    """The messages of a table. `spam` is None when it has no column of labels."""

    texts: pa.ChunkedArray
    spam: NDArray[np.bool_] | None
    label_column: int | None
    text_columns: tuple[int, ...]
    skipped: list[Skipped]


def holds_labels(data: bytes, labelled: bool) -> bool:
    """Whether text with no telling name is a table of messages.

    Lines that start with `Yes,` or `1,` are too little to go on if the file is `labelled` anyway.
    """
    rows = first_rows(data, guess_delimiter(data, prose=True))
    parted = [row for row in rows if len(row) > 1]
    half = sum(map(any, rows)) / 2
    if sum(any(map(word_label, row)) for row in parted) >= half > 0:
        return True
    flags = sum(any(map(is_label, row)) for row in parted) >= half > 0.5
    headed = any(any(map(labels.names_column, row)) for row in parted[:5])
    return (flags and headed) if labelled else (flags or headed)


def read_mail_table(
    sheet: Sheet,
    label_column: int | None,
    text_columns: tuple[int, ...] | None,
    labelled_by: LabelledBy,
) -> MailTable:
    """Choose the columns that are not given, and read them."""
    sample = [list(cells) for cells in zip(*sheet.head(SAMPLE_ROWS), strict=True)]
    if not sample:
        raise ChoiceError("This table has no rows of messages.")
    for column in (label_column or 0, *(text_columns or ())):
        if not 0 <= column < len(sample):
            raise ChoiceError(f"There is no column {column + 1}: the table has {len(sample)}.")
    text_columns = tuple(dict.fromkeys(text_columns or _guess_texts(sheet, sample, label_column)))
    if label_column in text_columns:
        raise ChoiceError("The label column cannot also be a text column.")
    if label_column is None:
        others = {at: cells for at, cells in enumerate(sample) if at not in text_columns}
        label_column = _guess_labels(sheet, others, labelled_by)

    texts = _join(sheet, sample, text_columns, label_column)
    if label_column is None:
        spam, wanted = None, filled(texts)
        notes = [skip_rows("no text", sheet.row_numbers[~wanted])]
    else:  # a row with a label is a message even if it says nothing
        codes, notes = _read_labels(sheet, label_column)
        wanted = codes != UNKNOWN
        spam = codes[wanted] == 1
    texts = _as_shown(keep(texts, wanted))
    return MailTable(texts, spam, label_column, text_columns, sheet.skipped + notes)


def _guess_texts(sheet: Sheet, sample: list[list[str]], label_column: int | None) -> list[int]:
    """The subject and body by their names, or else the columns that read like prose."""
    cells = {at: [*filter(None, sample[at])] for at in range(len(sample)) if at != label_column}
    letters = {at: sum(map(str.isalpha, "".join(cells[at][:20]))) for at in cells}
    stamps = {
        at
        for at, some in cells.items()
        if sum(len(c) < 60 and bool(_STAMP.search(c)) for c in some) >= 0.9 * len(some) > 1
    }
    numbers = {at for at, some in cells.items() if some and all(map(is_numeric, some))}
    named = {at: set(words_of(sheet.header[at])) for at in cells.keys() - stamps - numbers}
    details = _DETAIL_WORDS | _PARTY_WORDS | {"type", "label", "class"}
    named = {at: words for at, words in sorted(named.items()) if not words & details}
    subjects = [at for at in named if named[at] & labels.SUBJECT_NAMES][:1]
    if bodies := [at for at in named if named[at] & labels.TEXT_NAMES and at not in subjects]:
        return [*subjects, max(bodies, key=letters.__getitem__)]
    worded = [at for at in cells if letters[at] and _label_kind(sample[at]) is None]
    prose = [
        at
        for at in worded
        if at not in stamps
        and 2 * len(cells[at]) >= len(sample[at])
        and 2 * sum(bool(_PROSE.search(cell)) for cell in cells[at]) > len(cells[at])
    ]
    if not prose and not subjects and len(numbers) > 2:
        raise ChoiceError("This table holds numbers, not messages. Train on it at /data.")
    if not worded and not subjects:
        raise ChoiceError("No column holds the text of messages. Choose one.")
    wordiest = sorted(worded, key=lambda at: -len("".join(cells[at])))
    return sorted({*subjects, *(prose or wordiest[:1])})


def _label_kind(cells: Row) -> Literal["words", "flags"] | None:
    """Whether a column mostly holds spam and ham, or 1 and 0, or neither."""
    counts = Counter(filter(None, cells))
    words = sum(n for cell, n in counts.items() if word_label(cell))
    flags = sum(n for cell, n in counts.items() if flag(cell) is not None)
    counting = sum(map(str.isdigit, counts)) > 2 and flags < 0.8 * counts.total()
    if 2 * (words + flags) < max(counts.total(), 1) or counting:
        return None
    return "words" if words >= flags else "flags"


def _names_labels(name: str) -> bool:
    words = set(words_of(name))
    return (
        len(words) <= 4 and bool(words & _LABEL_WORDS) and not words & (_PARTY_WORDS | {"content"})
    )


def _guess_labels(
    sheet: Sheet, sample: dict[int, list[str]], labelled_by: LabelledBy
) -> int | None:
    """The column with the best claim to hold the labels. Of two that agree, one is enough."""
    header, names = sheet.header, sheet.names
    claims = {
        at: (kind == "words", bool(mentioned(header[at])), _names_labels(header[at]))
        for at, cells in sample.items()
        if (kind := _label_kind(cells))
    }
    if not any(map(any, claims.values())):  # a header outweighs a chance column of 0 and 1
        named = [at for at in sample if _names_labels(header[at]) and labelled_by != "user"]
        claims = dict.fromkeys(named, (False, False, True)) or claims
    best = max(claims.values(), default=None)
    # Words such as inbox and junk may be folders, so a column named as the label is their rival.
    by_meaning = {
        tuple(meaning(cell, header[at]) for cell in sample[at]): at
        for at in sorted(claims, key=lambda at: (claims[at], -at))
        if claims[at] == best or (best == (True, False, False) and claims[at][2])
    }
    found = sorted(by_meaning.values())
    if labelled_by and not any(best or ()):
        # The user's own word settles it. A name does not: many a `spam.csv` holds both classes.
        varied = [at for at in found if {True, False} <= set(map(flag, sample[at]))]
        two_words = {at: {cell.lower() for cell in cells} for at, cells in sample.items()}
        rivals = [at for at, two in two_words.items() if len(two) == 2 and two & _VERDICT_WORDS]
        rivals += varied if any(header) and len(header) > 2 else []
        if labelled_by == "name" and rivals:
            raise ChoiceError(
                f"The name gives one class, but “{names[rivals[0]]}” could hold labels. "
                f"{_LABEL_FORMS} and choose the column, or add the file as spam or as ham."
            )
        found = varied if labelled_by == "name" else []
    if len(found) > 1:
        rival_names = " or ".join(f"“{names[at]}”" for at in found[:5])
        raise ChoiceError(f"The labels could be in {rival_names}. Choose the column.")
    return found[0] if found else None


def _read_labels(sheet: Sheet, column: int) -> tuple[NDArray[np.int8], list[Skipped]]:
    """1 for spam, 0 for ham or UNKNOWN for each row, and why some are unknown."""
    name = sheet.names[column]
    values, places = distinct(pc.utf8_slice_codeunits(sheet.columns[column], 0, 50))
    meanings = [meaning(value, sheet.header[column]) for value in values]
    codes = np.array([UNKNOWN if spam is None else spam for spam in meanings], np.int8)[places]
    blank = ~filled(sheet.columns[column])
    stray = (codes == UNKNOWN) & ~blank
    if stray.sum() > STRAY_LABELS * len(codes) or blank.all():
        row = int(stray.argmax())
        where = f"Row {sheet.row_numbers[row]}, column “{name}”"
        raise ChoiceError(
            f"{where}: “{shorten(values[places[row]])}” is not a label. {_LABEL_FORMS}."
        )
    if {"0", "-"} <= {value[0] for value in values if flag(value) is False}:
        raise ChoiceError(f"Column “{name}” holds both 0 and −1. {_LABEL_FORMS}.")
    return codes, [
        skip_rows("no label", sheet.row_numbers[blank]),
        skip_rows("label is neither spam nor ham", sheet.row_numbers[stray]),
    ]


def _join(
    sheet: Sheet, sample: list[list[str]], text_columns: tuple[int, ...], label_column: int | None
) -> pa.ChunkedArray:
    """The text columns, a line each, and what a spreadsheet spilled into unnamed columns."""
    joints = [(column, "\n") for column in text_columns[1:]]
    for column in range(text_columns[-1] + 1, len(sample)):
        taken = column in (label_column, *text_columns)
        if taken or not _UNNAMED.fullmatch(sheet.header[column]) or all(sample[column]):
            break
        joints.append((column, f"{sheet.format.delimiter or ','} "))
    texts = sheet.columns[text_columns[0]]
    for column, joint in joints:
        more = sheet.columns[column]
        if filled(more).any():
            between = to_arrow((filled(texts) & filled(more)).view(np.uint8))
            texts = pc.binary_join_element_wise(texts, more, strings(["", joint]).take(between))
    return texts


def _as_shown(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """What a reader would see of a column of raw mail, and of any cells of HTML."""
    raw = all(is_mail(text.encode()) for text in texts[:5].to_pylist())
    chunks = []
    for cells in texts.chunks:
        if raw:
            cells = strings(map(_mail_text, cells.to_pylist()))
        elif (pages := pc.match_substring_regex(cells, _MARKUP)).true_count:
            shown = strings(map(html_text, cells.filter(pages).to_pylist()))
            cells = pc.replace_with_mask(cells, pages, shown)
        chunks.append(cells)
    return pa.chunked_array(chunks, pa.string())


def _mail_text(cell: str) -> str:
    return "\n".join(read_message(message).text for message, _ in split_messages(cell.encode()))
