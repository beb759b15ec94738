"""The files of one upload to labelled messages. An upload is a file, an archive or a folder."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import pyarrow as pa

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers import folders
from perceptron.readers.archive import Member
from perceptron.readers.arrays import strings
from perceptron.readers.delimited import read_delimited
from perceptron.readers.html_text import html_text
from perceptron.readers.json_lines import is_json, read_json
from perceptron.readers.kinds import UNREAD, kind_of
from perceptron.readers.labels import mentioned, stated
from perceptron.readers.mail import (
    GONE,
    is_mail,
    read_message,
    split_messages,
    without_apple_wrapping,
)
from perceptron.readers.mail_table import ChoiceError, LabelledBy, holds_labels, read_mail_table
from perceptron.readers.report import (
    ColumnsError,
    FolderLabel,
    Label,
    Skipped,
    TableFormat,
    shorten,
    skip,
)
from perceptron.readers.sheet import Sheet, sheet_from_rows
from perceptron.readers.text import decode, guess_encoding
from perceptron.readers.workbook import read_workbook

CHUNK_MESSAGES = 1000
CLASSES = ("spam", "ham")

_LABELLED_LINES = re.compile(rb"(?:[^\n]{0,40}\n)?(?:(?:spam|ham)[\t,;][^\n]*\n){2}", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file, whose name may be a path in a dropped folder. `label` is its drop zone.

    The columns, counted from 0, the format and the encoding override the reader's guesses.
    """

    name: str
    data: bytes
    label: Label | None = None
    label_column: int | None = None
    text_columns: tuple[int, ...] | None = None
    format: TableFormat = field(default_factory=TableFormat)
    encoding: str | None = None


FolderKind = Literal["folder", "gmail", "texts"]


@dataclass
class MailFolder:
    """Messages that share a class, since they share a folder, a file or a Gmail label."""

    name: str
    label: FolderLabel | None
    kind: FolderKind
    first_file: str
    first_text: str
    count: int = 0


class Upload:
    """Reads its files in turn, and keeps the messages and what there is to say about them."""

    def __init__(
        self,
        source: Source,
        members: Sequence[Member],
        alone: bool,
        answers: folders.Answers,
        limits: Limits,
        field: str,
    ) -> None:
        self.source, self.answers, self.limits, self.field = source, answers, limits, field
        self.alone = alone  # one file, and not one of an archive or folder
        self.chunks: list[pa.Array] = []
        self.spam: list[bool] = []
        self.notes: list[Skipped] = []
        self.folders: dict[tuple[str, FolderLabel | None], MailFolder] = {}
        self.table: dict[str, Any] = {}  # how its first table was read
        self.kind, self.encoding = "other", source.encoding
        self._tree = folders.Folders([path for path, _ in members])
        self._lists, self._listed = folders.label_lists(members)
        self._loose: list[str] = []
        self._path, self._seen = "", 0

    def read(self, members: Sequence[Member], report: Callable[[float], None]) -> None:
        """Of several files, one that cannot be used is noted and passed over."""
        refusals = []
        for done, (self._path, data) in enumerate(members):
            try:
                if done % 50 == 0:
                    report(done / len(members))
                for share in self._read_file(self._path, data):
                    report((done + share) / len(members))
            except ColumnsError as refusal:
                refusals.append((len(data), refusal))
                self._note(refusal.message)
            except InputError as refusal:
                where = "" if self.alone else f"“{shorten(self._inside, 80)}”: "
                raise InputError(where + refusal.message, refusal.field) from None
        self._pack()
        if refusals and not self.spam:
            raise max(refusals, key=lambda pair: pair[0])[1]

    def _read_file(self, path: str, data: bytes) -> Iterable[float]:
        """A long file gives its progress as it is read."""
        kind = kind_of(path, data)
        if self.alone and kind in UNREAD:
            raise InputError(UNREAD[kind], self.field)
        says_nothing = kind == "empty" and path.lower().endswith((".txt", ".eml"))
        if kind == "binary" or (not self.alone and folders.LITTER.search(f"/{path}")):
            self._note("not mail")
        elif kind in UNREAD and not says_nothing:
            self._note("empty file" if kind == "empty" else UNREAD[kind])
        elif path in self._lists:
            self._note("list of labels")
        elif folders.MAILDIR_DELETED.search(path):
            self._note(GONE)
        elif kind == "xlsx":
            self._read_workbook(data)
        else:
            data = data.removeprefix(BOM_UTF8) if b"\n" in data else data.replace(b"\r", b"\n")
            data = without_apple_wrapping(data)
            if is_mail(data.lstrip()):  # its parts say their own charsets
                return self._read_mail(data.lstrip(), self.source.encoding)
            encoding = self.source.encoding or guess_encoding(data)
            self.encoding = encoding if self.alone else self.encoding
            if encoding != "utf-8":  # Arrow reads only UTF-8
                data = decode(data, encoding).encode()
            if path.lower().endswith(".eml") or (encoding == "utf-16" and is_mail(data.lstrip())):
                return self._read_mail(data.lstrip(), "utf-8")
            self._read_text(path.lower(), data)
        return ()

    def _read_text(self, path: str, data: bytes) -> None:
        source, is_table = self.source, path.endswith((".csv", ".tsv", ".tab"))
        if self._tree.of_a_mail_program and not (is_table or folders.MAILDIR_MESSAGE.search(path)):
            self._note("not mail")
            return
        name, label = self._place(is_mailbox=False)
        one_message = label and not self.alone and not _LABELLED_LINES.match(data)
        if path.endswith((".json", ".jsonl", ".ndjson")) or (not one_message and is_json(data)):
            self.kind = "JSON Lines"
            rows, keyed = read_json(data, self.limits, self.field)
            form = TableFormat(skip=0, header=True) if keyed else source.format
            self._read_table(sheet_from_rows(rows, form, first_number=0 if keyed else 1))
            return
        if not is_table and not one_message:
            told = source.text_columns or source.label_column is not None or source.format.delimiter
            is_table = bool(told) or holds_labels(data, labelled=bool(source.label))
        if is_table:
            sheet = read_delimited(data, source.format, self.limits, self.field, prose=True)
            self.kind = "TSV" if sheet.format.delimiter == "\t" else "CSV"
            self._read_table(sheet)
            return
        self.kind, text = "text", data.decode(errors="replace").replace("\r\n", "\n").strip()
        self._add(
            html_text(text) if path.endswith((".html", ".htm")) else text, name, label, "texts"
        )

    def _read_mail(self, data: bytes, encoding: str | None) -> Iterator[float]:
        emails = []
        for message, share in split_messages(data):
            emails.append(read_message(message, encoding))
            if len(emails) % 50 == 0:
                self.limits.check("messages", self._seen + len(emails), self.field)
                yield share
        self.kind = "mbox" if len(emails) > 1 else "email"
        thunderbird = data.startswith(b"From - ") and "." not in self._path.rpartition("/")[2]
        name, label = self._place(len(emails) > 1 or thunderbird or ".sbd/" in self._path)
        gmail = folders.gmail_classes((email.gmail_labels for email in emails), self.answers)
        # Someone who sorted mail by hand knows better than Gmail, unless it holds both classes.
        if label and not {"spam", "ham"} <= set(gmail.values()):
            gmail = {}
        for number, email in enumerate(emails, 1):
            if email.left_out:
                self._note(email.left_out, f", message {number}")
            elif email.gmail_labels not in gmail:
                self._add(email.text, name, label, "folder")
            elif own := gmail[email.gmail_labels]:
                self._check_zone(own)
                answered = [each for each in email.gmail_labels if self.answers.get(each) == own]
                self._add(email.text, answered[0] if answered else None, own, "gmail")
            else:
                for each in email.gmail_labels:
                    self._folder(email.text, each, None, "gmail").count += 1

    def _read_workbook(self, data: bytes) -> None:
        """Every sheet that holds messages. A sheet is a folder, and may be called spam or ham."""
        self.kind, refusals = "xlsx", []
        workbook = read_workbook(data, self.limits, self.field)
        self.notes.append(skip("hidden sheet", *workbook.hidden))
        for title, rows in workbook.visible.items():
            self.limits.check("columns", len(rows[0]), self.field)
            telling = len(workbook.visible) > 1 or mentioned(title)
            try:
                self._read_table(
                    sheet_from_rows(rows, self.source.format), title if telling else ""
                )
            except ColumnsError as refusal:
                refusals.append((len(rows), refusal))
                self._note(refusal.message, f", sheet {title}")
        if refusals and len(refusals) == len(workbook.visible):
            raise max(refusals, key=lambda pair: pair[0])[1]

    def _read_table(self, sheet: Sheet, title: str = "") -> None:
        source, (name, label) = self.source, self._place(is_mailbox=True)
        if len(sheet.row_numbers) > 2 * self.limits.messages:  # not worth reading to find out
            self._make_room(len(sheet.row_numbers))
        where = "" if self.alone else f"{self._inside}, "
        if title:
            name, where = f"{name}, sheet {title}", f"{where}sheet {title}, "
            label = self.answers.get(name) or source.label or mentioned(title) or label
        by: LabelledBy = "user" if source.label or name in self.answers else label and "name"
        try:
            table = read_mail_table(sheet, source.label_column, source.text_columns, by)
        except ChoiceError as error:
            chosen = {
                "label_column": source.label_column,
                "text_columns": source.text_columns or (),
            }
            about = {"encoding": self.encoding, **sheet.preview(), **chosen}
            raise ColumnsError(str(error), self.field, **about) from None
        if not self.table or (table.spam is not None and not self.spam):
            used = {"label_column": table.label_column, "text_columns": table.text_columns}
            self.table = {**sheet.preview(), **used}
        for note in table.skipped:
            self.notes.append(replace(note, examples=tuple(where + row for row in note.examples)))
        count = len(table.texts)
        self._make_room(count)
        if table.spam is not None:
            spam = table.spam.tolist()
            for is_spam in set(spam):
                self._check_zone("spam" if is_spam else "ham")
        elif count:
            spam = [label == "spam"] * count
            first = table.texts[0].as_py()
            self._folder(first, name, label, "texts" if title else "folder").count += count
        if count and (table.spam is not None or label in CLASSES):
            self._pack()
            self.chunks += table.texts.chunks
            self.spam += spam

    def _place(self, is_mailbox: bool) -> tuple[str, FolderLabel | None]:
        """The name of the file's folder, and its class. A file of many messages is a folder."""
        directory, _, file = self._path.rpartition("/")
        folder = self._tree.folder(directory)
        is_file = not folder or (is_mailbox and file != "mbox")
        folder += (file,) * is_file
        name, label = "/".join(folder), self._tree.label(folder, is_file)
        if listed := self._listed.get(file):
            name, label = listed
        elif not is_file and (own := stated(file)) and own != label:
            if len(folder) > 1 and label and mentioned(folder[-1]):
                problem = f"Its name says {own} but its folder says {label}."
                raise InputError(f"{problem} Rename one of them.", self.field)
            name, label = f"{name}/*{own}*", own
        if answer := self.answers.get(name) or self.answers.get(folder[-1]):
            return name, answer
        if self.source.label and any(map(mentioned, folder[1 : len(folder) - is_file])):
            self._check_zone(label)
        return name, self.source.label or label

    def _check_zone(self, own: FolderLabel | None) -> None:
        if (zone := self.source.label) and own in CLASSES and own != zone:
            problem = f"This was added as {zone}, but it holds mail marked as {own}."
            advice = "Add it with the files that carry their own labels."
            raise InputError(f"{problem} {advice}", self.field)

    def _add(
        self, text: str, name: str | None, label: FolderLabel | None, kind: FolderKind
    ) -> None:
        self._make_room(1)
        if name:
            self._folder(text, name, label, kind).count += 1
        if label in CLASSES:
            self._loose.append(text)
            self.spam.append(label == "spam")
            if len(self._loose) == CHUNK_MESSAGES:
                self._pack()

    def _folder(
        self, text: str, name: str, label: FolderLabel | None, kind: FolderKind
    ) -> MailFolder:
        if (name, label) not in self.folders:
            self.folders[name, label] = MailFolder(
                name, label, kind, self._inside, shorten(text, 80)
            )
        return self.folders[name, label]

    def _make_room(self, more: int) -> None:
        self._seen += more
        self.limits.check("messages", self._seen, self.field)

    def _pack(self) -> None:
        if self._loose:
            self.chunks.append(strings(self._loose))
            self._loose = []

    @property
    def _inside(self) -> str:
        """The path of the file in hand, within the upload."""
        return self._path.removeprefix(f"{self.source.name}/")

    def _note(self, reason: str, part: str = "") -> None:
        self.notes.append(skip(reason, self._inside + part))
