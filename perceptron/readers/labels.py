"""What the words in cells, headers and the names of files and folders mean."""

import re
import unicodedata

from perceptron.readers.report import Label

_SPAM = {"spam", "spams", "junk"}
_HAM = {"ham", "hams", "legit", "legitimate", "inbox", "nonspam", "notspam", "nospam", "easyham"}
_NOT = {"not", "non", "no"}
_YES = {"1", "+1", "true", "yes", "y", "t"}
_NO = {"0", "-1", "−1", "false", "no", "n", "f"}

# Headers that name the column to predict, the surest first.
LABEL_NAMES = (
    *("label", "labels", "target", "outcome", "output", "survived", "diagnosis"),
    *("class", "species", "variety", "category"),
)
SUBJECT_NAMES = {"subject", "title"}
TEXT_NAMES = {"text", "texts", "message", "messages", "msg", "body", "content", "sms", "email"}

# Words that may stand beside spam or ham and leave it a plain label, as in `easy_ham_2.mbox`.
_FILLER = re.compile(
    r"(?:e|easy|hard|is|my|(?:e?mail|message|msg|text|sample|example|folder)s?|sms|test|train"
    r"|txt|eml|emlx|mbox|html?|csv|tsv|xlsx|jsonl?|zip|tar|t?gz|bz|xz)"
)
# Words that make a name the title of a whole collection, as in `spam-corpus`.
_TITLE = re.compile(r"corpus|collection|data|filter|classif|detect|assassin|project|includ|trec")
_ANY_CLASS = re.compile("|".join(sorted(_SPAM | _HAM)), re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_WHOLE = re.compile(r"[.,]0+$")


def words_of(name: str) -> list[str]:
    """The lower-case words of `isSpam`, `is_spam` or `Is spam?`."""
    return [word.lower() for word in _WORD.findall(name)]


def label_name(header: str) -> str | None:
    """The word by which a header such as `true_label` says that its column is the label."""
    words = words_of(header)
    plain = 0 < len(words) <= 2 and not any(map(str.isdigit, header))
    return words[-1] if plain and words[-1] in LABEL_NAMES else None


def names_column(cell: str) -> bool:
    """Whether a cell is a usual name for a column of labels or of messages."""
    if len(cell) > 30:
        return False
    return bool(label_name(cell)) or set() < set(words_of(cell)) <= TEXT_NAMES | SUBJECT_NAMES


def mentioned(name: str) -> Label | None:
    """The one class that a folder, sheet, archive or header speaks of, if it is just one."""
    if not _ANY_CLASS.search(name):
        return None
    words = words_of(name)
    found = {
        (word in _SPAM) != (before in _NOT)
        for before, word in zip(["", *words], words, strict=False)
        if word in _SPAM or word in _HAM
    }
    if len(found) != 1 or _TITLE.search(name.lower()):
        return None
    return "spam" if found.pop() else "ham"


def stated(name: str) -> Label | None:
    """The class that a file's name states: `spam_01.txt` or `0001.farmer.ham.txt`.

    Mail programs name a saved message after its subject, so a mere mention does not count.
    """
    for part in filter(_ANY_CLASS.search, reversed(name.split("."))):
        if label := word_label(part):
            return label
    return None


def word_label(cell: str) -> Label | None:
    """The class of a cell that says `spam`, `Not spam` or the like, and nothing more."""
    if cell in ("spam", "ham"):
        return "spam" if cell == "spam" else "ham"
    if len(cell) > 40:
        return None
    cell = unicodedata.normalize("NFKC", cell)
    label = mentioned(cell)
    if label and all(map(_FILLER.fullmatch, set(words_of(cell)) - _SPAM - _HAM - _NOT)):
        return label
    return None


def flag(cell: str) -> bool | None:
    """The meaning of a cell that says 1 or 0, true or false, yes or no."""
    if len(cell) > 20:
        return None
    value = _WHOLE.sub("", cell.strip(" \"'").lower())
    return value in _YES if value in _YES or value in _NO else None


def meaning(cell: str, header: str = "") -> bool | None:
    """Whether a label says spam. Under a header such as `is_ham`, 1 says ham."""
    if label := word_label(cell):
        return label == "spam"
    value = flag(cell)
    return None if value is None else value != (mentioned(header) == "ham")


def is_label(cell: str) -> bool:
    """Whether the cell could stand in a column of labels."""
    return flag(cell) is not None or word_label(cell) is not None
