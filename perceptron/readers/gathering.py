"""Collecting the messages of one upload, and reporting on each file as it ends."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from perceptron.limits import Limits
from perceptron.readers.arrays import strings
from perceptron.readers.mail_table import MailTable
from perceptron.readers.report import EXAMPLES, FileReport, Label, Skipped, merge, shorten

CHUNK_MESSAGES = 1000
SHOWN_LENGTH = 160


@dataclass
class Gathering:
    """The messages read so far, and what there is to say of the file in hand."""

    limits: Limits
    field_name: str
    notes: list[Skipped] = field(default_factory=list)
    _chunks: list[pa.Array] = field(default_factory=list)
    _loose: list[str] = field(default_factory=list)
    _spam: list[bool] = field(default_factory=list)
    _reported: int = 0
    _shown: list[str] = field(default_factory=list)
    _table: MailTable | None = None

    @property
    def count(self) -> int:
        """How many messages the file in hand has given."""
        return len(self._spam) - self._reported

    def make_room(self, more: int) -> None:
        """Refuse if `more` messages would pass the limit."""
        self.limits.check("messages", len(self._spam) + more, self.field_name)

    def add(self, text: str, label: Label) -> None:
        """Take one message."""
        self.make_room(1)
        if self.count < EXAMPLES:
            self._shown.append(text)
        self._loose.append(text)
        self._spam.append(label == "spam")
        if len(self._loose) == CHUNK_MESSAGES:
            self._pack()

    def add_table(self, table: MailTable, spam: NDArray[np.bool_]) -> None:
        """Take the messages of a table."""
        self.make_room(len(spam))
        self._pack()
        self._shown += table.texts[: EXAMPLES - len(self._shown)].to_pylist()
        self._chunks += table.texts.chunks
        self._spam += spam.tolist()
        self._table = self._table or table

    def end_file(self, name: str, kind: str) -> FileReport:
        """Report on the file in hand, and start on the next."""
        spam, table = self._spam[self._reported :], self._table
        first_rows: tuple[tuple[Label, str], ...] = tuple(
            ("spam" if is_spam else "ham", shorten(text, SHOWN_LENGTH))
            for is_spam, text in zip(spam, self._shown, strict=False)
        )
        report = FileReport(
            name=name,
            kind=kind,
            spam=spam.count(True),
            ham=spam.count(False),
            columns=table.columns if table else (),
            label_column=table.label_column if table else None,
            text_columns=table.text_columns if table else (),
            first_rows=first_rows,
            skipped=merge(self.notes),
        )
        self._reported, self._shown, self._table, self.notes = len(self._spam), [], None, []
        return report

    def messages(self) -> tuple[pa.ChunkedArray, NDArray[np.bool_]]:
        """Every text, and whether each is spam."""
        self._pack()
        return pa.chunked_array(self._chunks, pa.string()), np.array(self._spam, dtype=bool)

    def _pack(self) -> None:
        if self._loose:
            self._chunks.append(strings(self._loose))
            self._loose = []
