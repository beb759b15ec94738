"""What a reader tells the user: what it read, what it left out, and what it cannot decide."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

from perceptron.learning.refusal import InputError

Label = Literal["spam", "ham"]

EXAMPLES = 5
FEWEST_GARBLED = 8  # letters

# Runs of accented letters are rare in real words, but “Привет” misread is all one: “Ïðèâåò”.
_GARBLED = re.compile("[\x80-\xff‚ƒ„…†‡ˆ‰Š‹ŒŽ˜™š›œžŸ]{3,}")


@dataclass(frozen=True)
class Skipped:
    """Rows, columns or files left out for one reason, with the first few numbers or names."""

    reason: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class FileReport:
    """What one file gave. `columns` is empty unless it is a table or holds one."""

    name: str
    kind: str
    spam: int
    ham: int
    columns: tuple[str, ...]
    label_column: int | None
    text_columns: tuple[int, ...]
    first_rows: tuple[tuple[Label, str], ...]
    skipped: tuple[Skipped, ...]


class ColumnsError(InputError):
    """A refusal that another choice among `columns` may cure."""

    def __init__(self, message: str, field: str, file: str, columns: tuple[str, ...]) -> None:
        super().__init__(message, field)
        self.file = file
        self.columns = columns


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


def check_legible(texts: Sequence[str], field: str) -> None:
    """Refuse texts that are mostly nonsense, since no word learned from them would match."""
    runs = [_GARBLED.findall(text) for text in texts]
    garbled = [_letters("".join(each)) for each in runs]
    nonsense = sum(2 * count > _letters(text) for count, text in zip(garbled, texts, strict=True))
    if 2 * nonsense > len(texts) and sum(garbled) >= FEWEST_GARBLED:
        problem = f"The text reads like “{shorten(max(chain(*runs), key=len), 12)}”"
        advice = "Save it as UTF-8: in a spreadsheet, choose CSV UTF-8 or xlsx."
        raise InputError(f"{problem}, so its encoding is not one that is read. {advice}", field)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def shorten(text: str, most: int = 40) -> str:
    """The start of a text, on one line."""
    line = " ".join(text[: 20 * most].split())
    return line if len(line) <= most else line[: most - 1] + "…"
