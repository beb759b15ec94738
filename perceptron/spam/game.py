"""Fool the filter: get a spam past it in the fewest edits."""

from rapidfuzz.distance import Levenshtein

from perceptron.spam.words import find_words


def edits(original: str, text: str) -> int:
    """The fewest words and signs to add, remove or replace to turn one text into the other.

    >>> edits("Win free money now", "win FREE homework now please")
    2
    """
    before, after = (find_words(each).names.to_pylist() for each in (original, text))
    return Levenshtein.distance(before, after)
