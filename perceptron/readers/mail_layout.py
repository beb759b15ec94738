"""Where a table of messages keeps its header, its labels and its texts, judged from a sample."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from perceptron.readers.delimited import first_rows, usual_width
from perceptron.readers.labels import flag, is_label, meaning, mentioned, word_label, words_of

Row = Sequence[str]

# Stands in for the delimiter of a file with one message a line.
NO_DELIMITER = "\x1f"

_LABEL_WORDS = {"label", "labels", "class", "category", "target", "type", "spam", "ham", "y"}
_SUBJECT_WORDS = {"subject", "title"}
_TEXT_WORDS = {"text", "texts", "message", "messages", "msg", "body", "content", "sms", "email"}
_DETAIL_WORDS = {"id", "no", "number", "length", "count", "date", "address", "from", "to", "sender"}
_VERDICT_WORDS = {"bad", "negative", "neg", "unwanted", "phishing", "scam", "nein", "non", "nee"}
_UNNAMED = re.compile(r"(?:Unnamed: \d+)?")
# Two words with a space between, or a run of Thai, kana or Han, which have no spaces.
_PROSE = re.compile(r"[^\W\d_]\S* +[^\W\d_]|[\u0e00-\u0eff\u3040-\u9fff]{5}")
_STAMP = re.compile(r"\d:\d\d|\w@\w")


def sniff(data: bytes) -> tuple[str, list[list[str]]]:
    """The delimiter under which most rows have a label, or else agree in width, and a sample.

    General sniffers count characters, and a message has more commas than its row has.
    """
    samples, scores = {}, {}
    for mark in (mark for mark in "\t,;|" if mark.encode() in data):
        rows = samples[mark] = first_rows(data, mark)
        scores[mark] = round(_labelled_share(rows, is_label), 1), usual_width(rows)[1]
        if scores[mark] == (1, 1):
            break
    for mark in sorted(scores, key=scores.__getitem__, reverse=True):
        labelled, even = scores[mark]
        header = next((row for row in samples[mark] if is_header(row)), [])
        regular = even >= 0.8 and not header and not _is_punctuation(mark, data)
        if labelled >= 0.5 or len(header) > 1 or regular:
            return mark, samples[mark]
    return NO_DELIMITER, first_rows(data, NO_DELIMITER)


def _is_punctuation(mark: str, data: bytes) -> bool:
    """Whether a space follows every comma, as it does in messages written one to a line."""
    return mark == "," and data.count(b",", 0, 10_000) == data.count(b", ", 0, 10_001)


def _labelled_share(rows: Sequence[Row], test: Callable[[str], object]) -> float:
    return sum(len(row) > 1 and any(map(test, set(row))) for row in rows) / max(len(rows), 1)


def holds_labels(rows: Sequence[Row], labelled: bool) -> bool:
    """Whether text with no telling name is a table of labelled messages.

    Lines that start with `Yes,` or `1,` are too little to go on if the file is `labelled` anyway.
    """
    if _labelled_share(rows, word_label) >= 0.5:
        return True
    plausible = any(map(is_header, rows)) if labelled else len(rows) > 1
    return plausible and _labelled_share(rows, is_label) >= 0.5


def table_width(rows: Sequence[Row]) -> int:
    """The header's width, or the least that is common: unquoted commas only add cells."""
    labelled = [row for row in rows if len(row) > 1 and any(map(is_label, set(row)))]
    widths = Counter(map(len, labelled or rows))
    header = next((row for row in rows if len(row) > 1 and is_header(row)), None)
    if header:
        return len(header)
    return min((width for width, n in widths.items() if n * 5 >= max(widths.values())), default=1)


def is_header(row: Row) -> bool:
    """Whether some cell is the plain name of a column of text, and none is a label's value."""
    named = any(
        len(cell) < 30 and set() < set(words_of(cell)) <= _TEXT_WORDS | _SUBJECT_WORDS
        for cell in set(row)
    )
    return named and not any(flag(cell) is not None and cell.lower() != "y" for cell in row)


def label_kinds(rows: Sequence[Row]) -> dict[int, bool]:
    """The columns that mostly hold labels, and whether those are words (or else 1 and 0)."""
    kinds = {}
    for column, cells in enumerate(zip(*rows, strict=True)):
        counts = Counter(filter(None, cells))
        words = sum(n for cell, n in counts.items() if word_label(cell))
        flags = sum(n for cell, n in counts.items() if flag(cell) is not None)
        # The first cell may be a header, and one above it a title.
        others = counts.total() - words - flags - sum(not is_label(cell) for cell in cells[:1])
        counting = sum(cell.isdigit() for cell in counts) > 2 and flags < 0.8 * counts.total()
        if words + flags > max(others - 1, 0) and not counting:
            kinds[column] = words > flags or (words == flags and not word_label(cells[0]))
    return kinds


def find_header(rows: Sequence[Row]) -> tuple[int | None, int]:
    """The places in `rows` of the header, if there is one, and of the first message."""
    kinds = label_kinds(rows)

    def has_label(row: Row) -> bool:
        return any(
            word_label(row[column]) if in_words else flag(row[column]) is not None
            for column, in_words in kinds.items()
        )

    first = next((place for place, row in enumerate(rows) if has_label(row)), len(rows))
    for place in reversed(range(min(first + 1, len(rows)))):
        row = rows[place]
        # A header may call its label column `spam` or `y`, which read as labels too.
        if is_header(row) and (place < first or {"spam", "y"} & set(map(str.lower, row))):
            return place, place + 1
    for place, row in enumerate(rows[: first if kinds else 5]):
        names = [cell for cell in row if cell]
        short = all(len(name) <= 40 and len(name.split()) <= 3 for name in names)
        if len(names) > 1 and short and _heads(row, rows[place + 1 :], kinds):
            return place, place + 1
    titles = next((place for place, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    return None, titles if kinds else 0


def _heads(row: Row, below: Sequence[Row], kinds: dict[int, bool]) -> bool:
    """Whether a row of short cells, none a name that we know for text, is still the header."""
    if not kinds:
        return any(names_labels(cell) for cell in row)
    return bool(below) and any(row[column] and is_label(below[0][column]) for column in kinds)


def names_labels(name: str) -> bool:
    """Whether a header says that its column holds labels."""
    words = words_of(name)
    return len(words) <= 4 and not _LABEL_WORDS.isdisjoint(words)


def likeliest_labels(names: Row, rows: Sequence[Row]) -> list[int]:
    """The columns with the best claim to hold the labels. Of two that agree, one is enough."""
    claims = {
        column: (in_words, bool(mentioned(names[column])), names_labels(names[column]))
        for column, in_words in label_kinds(rows).items()
    }
    if not any(map(any, claims.values())):  # a header outweighs a chance column of 0 and 1
        named = [column for column, name in enumerate(names) if names_labels(name)]
        claims = dict.fromkeys(named, (False, False, True)) or claims
    best = max(claims.values(), default=None)
    # Words such as inbox and junk may be folders, so a column named as the label is their rival.
    unnamed = best == (True, False, False)
    by_meaning = {
        tuple(meaning(row[column], names[column]) for row in rows): column
        for column in sorted(claims, key=lambda column: (claims[column], -column))
        if claims[column] == best or (unnamed and claims[column][2])
    }
    return sorted(by_meaning.values())


def could_hold_labels(rows: Sequence[Row]) -> list[int]:
    """The columns of two words, such as good and bad, that may mean spam and ham."""
    kinds = ({cell.lower() for cell in cells[1:]} for cells in zip(*rows, strict=True))
    return [column for column, two in enumerate(kinds) if len(two) == 2 and two & _VERDICT_WORDS]


def likeliest_texts(names: Row, rows: Sequence[Row], label_column: int | None) -> tuple[int, ...]:
    """The subject and body by their names, or else the columns that read like prose."""
    labels = label_kinds(rows)
    cells = {
        column: [row[column] for row in rows if row[column]]
        for column in range(len(names))
        if column != label_column and column not in labels
    }
    letters = {column: sum(map(str.isalpha, "".join(cells[column][:20]))) for column in cells}

    def called(vocabulary: set[str]) -> list[int]:
        words = {column: set(words_of(names[column])) for column in cells}
        return [c for c in cells if words[c] & vocabulary and not words[c] & _DETAIL_WORDS]

    subjects = called(_SUBJECT_WORDS)[:1]
    bodies = [c for c in called(_TEXT_WORDS) if c not in subjects and not _mostly_stamps(cells[c])]
    if bodies:
        return (*subjects, max(bodies, key=letters.__getitem__))
    full = [c for c in cells if letters[c] and 2 * len(cells[c]) >= len(rows)]
    prose = [c for c in full if _is_prose(cells[c]) and not _mostly_stamps(cells[c])]
    wordiest = sorted((c for c in cells if letters[c]), key=lambda c: -len("".join(cells[c])))
    return tuple(sorted({*subjects, *(prose or wordiest[:1])}))


def _is_prose(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_PROSE.search(cell)) for cell in cells) > len(cells)


def _mostly_stamps(cells: Sequence[str]) -> bool:
    """Whether the cells are dates or addresses."""
    stamps = sum(len(cell) < 60 and bool(_STAMP.search(cell)) for cell in cells)
    return len(cells) > 1 and stamps >= 0.9 * len(cells)


def spill_columns(names: Row, rows: Sequence[Row], last_text: int, label: int | None) -> list[int]:
    """The unnamed, mostly empty columns into which a spreadsheet split texts at their commas."""
    spill = []
    for column in range(last_text + 1, len(names)):
        cells = [row[column] for row in rows if row[column]]
        taken = column == label or not _UNNAMED.fullmatch(names[column])
        if taken or len(cells) == len(rows):
            break
        spill.append(column)
    return spill
