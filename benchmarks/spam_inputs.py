"""The files that the spam benchmarks read: public corpora, and larger ones spliced from them."""

import csv
import random
import string
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from benchmarks.live import CORPORA
from benchmarks.spam_peer import raw_messages
from benchmarks.timing import SEED
from perceptron.readers.mailbox import read_mailbox

PUBLIC = {
    "SMS": [CORPORA / "SMSSpamCollection"],
    "Enron 1": [CORPORA / "enron1.zip"],
    "SpamAssassin": [CORPORA / "easy_ham.tar.bz2", CORPORA / "spam.tar.bz2"],
}
CYRILLIC = str.maketrans(
    string.ascii_letters, "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ"
)

Email = tuple[str, str]  # label, text


@dataclass(frozen=True)
class Case:
    title: str
    files: list[Path]
    pairs: bool = False  # whether the peer counts pairs of characters


def distinct(files: list[Path]) -> list[Email]:
    """A corpus with each text once."""
    mailbox = read_mailbox(files)
    labels = dict(zip(mailbox.texts.to_pylist(), mailbox.spam, strict=True))
    return [("spam" if spam else "ham", text) for text, spam in labels.items()]


def spliced(count: int, joined: int = 2) -> Iterator[Email]:
    """Distinct emails, each made of halves of real ones of one class.

    Each has three made-up words, so that the vocabulary grows as a real one does, and one label
    in a hundred is wrong, so that training never runs out of mistakes.
    """
    real = distinct(PUBLIC["Enron 1"]) + distinct(PUBLIC["SpamAssassin"])
    texts = {
        side: [text.split() for label, text in real if label == side] for side in ("spam", "ham")
    }
    draw = random.Random(f"{SEED} {count}")
    for _ in range(count):
        label, other = ("spam", "ham") if draw.random() < 0.3 else ("ham", "spam")
        words = ["".join(draw.choices(string.ascii_lowercase, k=7)) for _ in range(3)]
        for source in draw.choices(texts[label], k=joined):
            start = draw.randrange(len(source) // 2 + 1)
            words += source[start : start + len(source) // 2]
        yield other if draw.random() < 0.01 else label, " ".join(words)[:30_000]


def _in_han(emails: Iterator[Email]) -> Iterator[Email]:
    """Each word as two Han characters, common ones most often, with a comma for every tenth."""
    draw, spellings = np.random.RandomState(0), dict[str, str]()
    for label, text in emails:
        words = text.lower().split()
        for word in words:
            if word not in spellings:
                spellings[word] = "".join(chr(0x4E00 + int(3000**p)) for p in draw.rand(2))
        clauses = (words[at : at + 10] for at in range(0, len(words), 10))
        yield label, "，".join("".join(map(spellings.__getitem__, clause)) for clause in clauses)


def as_csv(path: Path, emails: Iterator[Email]) -> list[Path]:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("label", "text"))
        writer.writerows(emails)
    return [path]


def _workbook(path: Path, emails: Iterator[Email]) -> list[Path]:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(("label", "text"))
    for label, text in emails:
        sheet.append((label, ILLEGAL_CHARACTERS_RE.sub("", text)))
    book.save(path)
    return [path]


def _mbox(folder: Path, archive: Path) -> Path:
    path = folder / ("ham.mbox" if "ham" in archive.name else "spam.mbox")
    with path.open("wb") as file:
        for message in raw_messages(archive):
            body = message.partition(b"\n")[2] if message.startswith(b"From ") else message
            file.write(b"From nobody Thu Jan  1 00:00:00 2004\n")
            file.write(body.replace(b"\nFrom ", b"\n>From ") + b"\n")
    return path


def cases(folder: Path) -> Iterator[Case]:
    """Each case, written into the folder when its turn comes."""
    yield Case("SMS corpus", PUBLIC["SMS"])
    for count in (500, 5_000, 50_000):
        yield Case(f"{count:,} emails, CSV", as_csv(folder / f"{count}.csv", spliced(count)))
    yield Case("3,000 raw emails, tar.bz2", PUBLIC["SpamAssassin"])
    yield Case("3,000 raw emails, mbox", [_mbox(folder, each) for each in PUBLIC["SpamAssassin"]])
    yield Case("5,172 text files, zip", PUBLIC["Enron 1"])
    yield Case("5,000 emails, xlsx", _workbook(folder / "mail.xlsx", spliced(5_000)))
    russian = ((label, text.translate(CYRILLIC)) for label, text in spliced(1_000, joined=12))
    yield Case("1,000 long Cyrillic emails, CSV", as_csv(folder / "cyrillic.csv", russian))
    han = as_csv(folder / "han.csv", _in_han(spliced(1_000, joined=12)))
    yield Case("1,000 long Han emails, CSV", han, pairs=True)
    yield Case("… the peer taking a clause for a word", han)
