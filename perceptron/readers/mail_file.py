"""One file that is no archive (a table, raw mail or plain text) to labelled messages."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from perceptron.learning.refusal import InputError
from perceptron.readers import mail_layout as layout
from perceptron.readers.gathering import Gathering
from perceptron.readers.html_text import html_text
from perceptron.readers.json_lines import is_json, read_json
from perceptron.readers.labels import mentioned
from perceptron.readers.mail import is_mail, read_message, split_messages, without_apple_wrapping
from perceptron.readers.mail_table import Choice, delimited_sheet, read_mail_table
from perceptron.readers.report import ColumnsError, Label, skip
from perceptron.readers.sheet import Sheet, columns_of
from perceptron.readers.text import as_utf8, decode
from perceptron.readers.workbook import read_workbook

_TABLE_NAME = re.compile(r"\.(?:csv|tsv|tab)$", re.IGNORECASE)
_JSON_NAME = re.compile(r"\.(?:jsonl?|ndjson)$", re.IGNORECASE)
_LABELLED_LINES = re.compile(rb"(?:(?:spam|ham)[\t,;][^\n]*\n){2}", re.IGNORECASE)
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class UnlabelledError(InputError):
    """Nothing says whether a file is spam or ham."""

    def __init__(self, field: str) -> None:
        advice = "Add it as spam or as ham, or put it in a folder called spam or ham."
        super().__init__(f"Nothing says whether this is spam or ham. {advice}", field)


@dataclass(frozen=True)
class Place:
    """Where a file lies, and what that says about its class."""

    path: str
    choice: Choice
    zone: Label | None
    # What the names of the file, its folders and its archive say.
    named: Label | None
    # Inside an archive or folder, where most files are single messages.
    member: bool
    report: Callable[[float], None]

    def settle(self, own: Label | None = None) -> Label:
        """The class of messages whose file calls them `own`, which the drop zone must allow."""
        if self.zone and own and own != self.zone:
            problem = f"This was added as {self.zone}, but it holds mail marked as {own}."
            advice = "Add it with the files that carry their own labels."
            raise InputError(f"{problem} {advice}", self.choice.field)
        label = own or self.zone or self.named
        if label is None:
            raise UnlabelledError(self.choice.field)
        return label


def read_text_file(data: bytes, place: Place, into: Gathering) -> str:
    """Add the messages of a text file, and say what kind it was."""
    data = as_utf8(data) if data.startswith(_UTF16_MARKS) else data.removeprefix(codecs.BOM_UTF8)
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    data = without_apple_wrapping(data)
    if place.path.lower().endswith(".eml") or is_mail(data.lstrip()):
        return _read_mail(data.lstrip(), place, into)
    limits, field = into.limits, place.choice.field
    named_table = bool(_TABLE_NAME.search(place.path))
    one_message = place.member and (place.zone or place.named) and not _LABELLED_LINES.match(data)
    if _JSON_NAME.search(place.path) or (not one_message and is_json(data)):
        _read_table(read_json(as_utf8(data), limits, field), place, into)
        return "JSON Lines"
    if named_table or not one_message:
        data = as_utf8(data)
        delimiter, sample = layout.sniff(data)
        told = named_table or place.choice.text_columns or place.choice.label_column is not None
        if sample and (told or layout.holds_labels(sample, labelled=bool(place.zone))):
            _read_table(delimited_sheet(data, delimiter, sample, limits, field), place, into)
            return "TSV" if delimiter == "\t" else "CSV"
    text = decode(data)
    is_page = place.path.lower().endswith((".html", ".htm"))
    into.add(html_text(text) if is_page else text.replace("\r\n", "\n").strip(), place.settle())
    return "text"


def read_workbook_file(data: bytes, place: Place, into: Gathering) -> str:
    """Add the messages of every sheet that has any. A sheet may be called spam or ham."""
    before, refusals = into.count, []
    workbook = read_workbook(data, into.limits, place.choice.field)
    sheets = workbook.visible
    into.notes.append(skip("hidden sheet", *workbook.hidden))
    for name, rows in sheets.items():
        into.limits.check("columns", len(rows[0]), place.choice.field)
        where = f"{place.path}, sheet {name}" if place.member else f"sheet {name}"
        inside = replace(place, named=mentioned(name) or place.named)
        if len(sheets) > 1:
            inside = replace(inside, path=where, member=True)
        try:
            _read_table(Sheet(columns_of(rows)), inside, into)
        except ColumnsError as refusal:
            refusals.append((len(rows), refusal))
            into.notes.append(skip(refusal.message, where))
    if refusals and into.count == before:
        raise max(refusals, key=lambda pair: pair[0])[1]
    return "xlsx"


def _read_table(sheet: Sheet, place: Place, into: Gathering) -> None:
    if (rows := int(sheet.used.sum())) > 2 * into.limits.messages:  # not worth reading to find out
        into.make_room(rows)
    choice = place.choice
    if place.zone or place.named:
        choice = replace(choice, labelled_by="zone" if place.zone else "name")
    table = read_mail_table(sheet, choice)
    spam = table.spam
    if spam is None:
        spam = np.full(len(table.texts), place.settle() == "spam")
    else:
        for is_spam in np.unique(spam):
            place.settle("spam" if is_spam else "ham")
    into.add_table(table, spam)
    prefix = f"{place.path}, " if place.member else ""
    into.notes += [
        replace(note, examples=tuple(prefix + row for row in note.examples))
        for note in table.skipped
    ]


def _read_mail(data: bytes, place: Place, into: Gathering) -> str:
    messages = []
    for message, share in split_messages(data):
        messages.append(read_message(message))
        into.make_room(len(messages))
        if len(messages) % 50 == 0:
            place.report(share)
    # Someone who sorted mail by hand knows better than Gmail, unless the file holds both classes.
    classes = {label for _, label in messages if label}
    by_gmail = len(classes) > 1 or (classes and not (place.zone or place.named))
    for text, label in messages:
        into.add(text, place.settle((label or "ham") if by_gmail else None))
    return "mbox" if len(messages) > 1 else "email"
