"""What a reader is told, and what it tells: how a file was read and what was set aside."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, get_args

from perceptron.learning.refusal import InputError

Label = Literal["spam", "ham"]
FolderLabel = Literal["spam", "ham", "skip"]
# A space stands for any run of spaces and tabs, and a line end for one cell a line.
Delimiter = Literal["\t", ";", "|", ",", " ", "\n"]
Encoding = Literal[
    "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255",
    "cp1256", "cp874", "gb18030", "big5hkscs", "cp932", "cp949",
]  # fmt: skip
ENCODINGS: tuple[Encoding, ...] = get_args(Encoding)

EXAMPLES = 20
SHOWN_ROWS = 5


@dataclass(frozen=True)
class TableFormat:
    """How a table is written. A reader guesses each part that is None, and says what it used."""

    delimiter: Delimiter | None = None
    skip: int | None = None  # rows above the table
    header: bool | None = None
    decimal: Literal[".", ","] | None = None


@dataclass(frozen=True)
class Skipped:
    """Rows, columns or files left out for one reason, with the first few numbers or names."""

    reason: str
    count: int
    examples: tuple[str, ...]


class ColumnsError(InputError):
    """A refusal that another choice may cure. It holds the table as far as it was understood."""

    file = ""

    def __init__(self, message: str, field: str, **preview: Any) -> None:
        super().__init__(message, field)
        vars(self).update(preview)


def skip(reason: str, *names: object) -> Skipped:
    """Note that the things called `names` were left out."""
    return Skipped(reason, len(names), tuple(str(name) for name in names[:EXAMPLES]))


def merge(notes: Iterable[Skipped]) -> tuple[Skipped, ...]:
    """One note for each reason that applied to anything."""
    by_reason: dict[str, list[Skipped]] = {}
    for note in notes:
        if note.count:
            by_reason.setdefault(note.reason, []).append(note)
    return tuple(
        Skipped(
            reason,
            sum(note.count for note in alike),
            tuple(islice((name for note in alike for name in note.examples), EXAMPLES)),
        )
        for reason, alike in by_reason.items()
    )


def shorten(text: str, most: int = 40) -> str:
    """The start of a text, on one line."""
    line = " ".join(text[: 20 * most].split())
    return line if len(line) <= most else line[: most - 1] + "…"
