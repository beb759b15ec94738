"""A table of messages to texts and labels."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron.limits import Limits
from perceptron.readers import mail_layout as layout
from perceptron.readers.arrays import distinct, filled, keep, strings, to_arrow
from perceptron.readers.delimited import read_delimited
from perceptron.readers.html_text import html_text
from perceptron.readers.labels import flag, is_label, meaning, word_label
from perceptron.readers.mail import is_mail, read_message, split_messages
from perceptron.readers.report import ColumnsError, Skipped, shorten
from perceptron.readers.sheet import Sheet

SAMPLE_ROWS = 40
# Large public tables have a few broken rows. More than this is a class that we do not know.
STRAY_LABELS = 0.01
UNKNOWN = -1

_MARKUP = "</(?i:html|body|p|div|table|font|a)>"
_LABEL_FORMS = "Write labels as spam and ham, 1 and 0, or true and false"


@dataclass(frozen=True)
class Choice:
    """What is settled about a table before it is read."""

    file: str
    field: str
    label_column: int | None
    text_columns: tuple[int, ...] | None
    # What gives the table a class, so that it needs no column of labels.
    labelled_by: Literal["zone", "name"] | None = None


@dataclass(frozen=True)
class MailTable:
    """The messages of a table. `spam` is None when it has no column of labels."""

    texts: pa.ChunkedArray
    spam: NDArray[np.bool_] | None
    columns: tuple[str, ...]
    label_column: int | None
    text_columns: tuple[int, ...]
    skipped: list[Skipped]


def delimited_sheet(
    data: bytes, delimiter: str, sample: list[list[str]], limits: Limits, field: str
) -> Sheet:
    """Read a CSV in which a row with too many cells has unquoted delimiters in its text."""
    width = layout.table_width(sample)
    limits.check("columns", width, field)
    lengths = [
        sum(len(row[column]) for row in sample if len(row) == width and not is_label(row[column]))
        for column in range(width)
    ]
    text = lengths.index(max(lengths))
    if sum(len(row) == width for row in sample) < 2:  # only a header fits: go by the labels
        text = 0 if is_label(sample[-1][-1]) else width - 1

    def rejoin(cells: list[str]) -> list[str]:
        end = text + len(cells) - width + 1
        return [*cells[:text], delimiter.join(cells[text:end]), *cells[end:]]

    return read_delimited(data, delimiter, width, rejoin, limits, field)


def read_mail_table(sheet: Sheet, choice: Choice) -> MailTable:
    """Choose the columns that `choice` leaves open, and read them."""
    head = sheet.head(SAMPLE_ROWS)
    places, rows = list(head), list(head.values())
    header, first = (0, 1) if sheet.keyed else layout.find_header(rows)
    header_row = None if header is None or not rows else places[header]
    columns = sheet.names(header_row)
    if first >= len(rows):
        raise _refusal("This table has no rows of messages.", choice, columns)
    names = [""] * len(columns) if header is None else rows[header]
    sample = rows[first:]
    label_column = _label_column(names, sample, choice, columns)
    text_columns = _text_columns(names, sample, label_column, choice, columns)

    wanted, skipped = sheet.body(header_row, places[first])
    spam = None
    if label_column is not None:
        spam, wanted, notes = _labels(sheet, label_column, names, wanted, choice, columns)
        skipped += notes
    spill = layout.spill_columns(names, sample, text_columns[-1], label_column)
    texts = _join(sheet, text_columns, [column for column in spill if column not in text_columns])
    if spam is None:  # a row with a label is a message even if it says nothing
        skipped.append(sheet.skip("no text", wanted & ~filled(texts)))
        wanted &= filled(texts)
    texts = _as_read(keep(texts, wanted))
    return MailTable(
        texts, None if spam is None else spam[wanted], columns, label_column, text_columns, skipped
    )


def _as_read(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """What a reader would see of a column of raw mail, and of any cells of HTML."""
    raw = all(is_mail(text.encode()) for text in texts[:5].to_pylist())
    chunks = (
        strings(map(_mail_text, c.to_pylist())) if raw else _pages_read(c) for c in texts.chunks
    )
    return pa.chunked_array(list(chunks), pa.string())


def _mail_text(cell: str) -> str:
    return "\n".join(read_message(message)[0] for message, _ in split_messages(cell.encode()))


def _pages_read(cells: pa.Array) -> pa.Array:
    pages = pc.match_substring_regex(cells, _MARKUP)
    if not pages.true_count:
        return cells
    read = strings(map(html_text, cells.filter(pages).to_pylist()))
    return pc.replace_with_mask(cells, pages, read)


def _refusal(message: str, choice: Choice, columns: tuple[str, ...]) -> ColumnsError:
    return ColumnsError(message, choice.field, choice.file, columns)


def _label_column(
    names: list[str], sample: list[list[str]], choice: Choice, columns: tuple[str, ...]
) -> int | None:
    for column in (choice.label_column or 0, *(choice.text_columns or ())):
        if not 0 <= column < len(columns):
            problem = f"There is no column {column + 1}: the table has {len(columns)}."
            raise _refusal(problem, choice, columns)
    if choice.label_column is not None:
        return choice.label_column
    found = layout.likeliest_labels(names, sample)
    found = [column for column in found if column not in (choice.text_columns or ())]
    if choice.labelled_by:
        found = [column for column in found if _outweighs(column, names, sample, choice, columns)]
    if not found and choice.labelled_by == "name":
        two_words = set(layout.could_hold_labels(sample)) - set(choice.text_columns or ())
        if two_words:
            raise _rival_to_the_name(min(two_words), choice, columns)
    if len(found) > 1:
        rivals = " or ".join(f"“{columns[column]}”" for column in found[:5])
        raise _refusal(f"The labels could be in {rivals}. Choose the column.", choice, columns)
    if not found and not choice.labelled_by:
        problem = f"No column holds labels. {_LABEL_FORMS}, or add the file as spam or as ham."
        raise _refusal(problem, choice, columns)
    return found[0] if found else None


def _outweighs(
    column: int, names: list[str], sample: list[list[str]], choice: Choice, columns: tuple[str, ...]
) -> bool:
    """Whether a column counts as labels in a table that has a class without it.

    A drop zone is the user's own word. A name is not: many a `spam.csv` holds both classes.
    """
    cells, named = [row[column] for row in sample], layout.names_labels(names[column])
    if any(map(word_label, cells)):
        return True
    if choice.labelled_by == "zone":
        return named and any(map(is_label, cells))
    varies = {True, False} <= set(map(flag, cells))
    if varies and not named and any(names) and len(columns) > 2:
        raise _rival_to_the_name(column, choice, columns)
    return named or varies


def _rival_to_the_name(column: int, choice: Choice, columns: tuple[str, ...]) -> ColumnsError:
    problem = f"The name gives one class, but “{columns[column]}” could hold labels."
    advice = f"{_LABEL_FORMS} and choose the column, or add the file as spam or as ham."
    return _refusal(f"{problem} {advice}", choice, columns)


def _text_columns(
    names: list[str],
    sample: list[list[str]],
    label_column: int | None,
    choice: Choice,
    columns: tuple[str, ...],
) -> tuple[int, ...]:
    found = choice.text_columns or layout.likeliest_texts(names, sample, label_column)
    if not found:
        raise _refusal("No column holds the text of messages. Choose one.", choice, columns)
    if label_column in found:
        raise _refusal("The label column cannot also be a text column.", choice, columns)
    return tuple(dict.fromkeys(found))


def _labels(
    sheet: Sheet,
    column: int,
    names: list[str],
    wanted: NDArray[np.bool_],
    choice: Choice,
    columns: tuple[str, ...],
) -> tuple[NDArray[np.bool_], NDArray[np.bool_], list[Skipped]]:
    """Which rows are spam, which of the wanted ones have a label, and why the others have none."""
    values, places = distinct(pc.utf8_slice_codeunits(sheet.columns[column], 0, 50))
    meanings = [meaning(value, names[column]) for value in values]
    codes = np.array([UNKNOWN if spam is None else spam for spam in meanings], np.int8)[places]
    unread = wanted & (codes == UNKNOWN)
    blank = unread & ~filled(sheet.columns[column])
    repeated = unread & ~blank & np.array([value == names[column] for value in values])[places]
    stray = unread & ~blank & ~repeated
    if stray.sum() > STRAY_LABELS * wanted.sum() or (unread == wanted).all():
        row = int(np.argmax(stray if stray.any() else wanted))
        where = f"Row {sheet.row_number(row)}, column “{columns[column]}”"
        problem = f"{where}: “{shorten(values[places[row]])}” is not a label. {_LABEL_FORMS}."
        raise _refusal(problem, choice, columns)
    used = {values[place] for place in np.unique(places[wanted])}
    if len({value[0] for value in used if flag(value) is False} & {"0", "-"}) > 1:
        problem = f"Column “{columns[column]}” holds both 0 and −1. {_LABEL_FORMS}."
        raise _refusal(problem, choice, columns)
    notes = [
        sheet.skip("no label", blank),
        sheet.skip("header repeated", repeated),
        sheet.skip("label is neither spam nor ham", stray),
    ]
    return codes == 1, wanted & ~unread, notes


def _join(sheet: Sheet, text_columns: tuple[int, ...], spill: list[int]) -> pa.ChunkedArray:
    """The text columns, a line each, with what spilled out of the last one put back."""
    texts = sheet.columns[text_columns[0]]
    joints = [(column, "\n") for column in text_columns[1:]]
    for column, joint in joints + [(column, f"{sheet.delimiter} ") for column in spill]:
        more = sheet.columns[column]
        if filled(more).any():
            between = to_arrow((filled(texts) & filled(more)).view(np.uint8))
            texts = pc.binary_join_element_wise(texts, more, strings(["", joint]).take(between))
    return texts
