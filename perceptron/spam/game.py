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


def marked_up(original: str, text: str) -> list[tuple[str, str]]:
    """The edited text in parts, each `kept`, `removed` or `added`.

    >>> marked_up("Win free money", "Win fr3e money")
    [('kept', 'Win '), ('removed', 'free '), ('added', 'fr3e '), ('kept', 'money')]
    """
    before, after = find_words(original), find_words(text)
    # Each word takes the space after it along.
    old = [0, *before.starts[1:].tolist(), len(original)]
    new = [0, *after.starts[1:].tolist(), len(text)]
    parts = []
    for edit in Levenshtein.opcodes(before.names.to_pylist(), after.names.to_pylist()):
        kept = edit.tag == "equal"
        if not kept:
            parts.append(("removed", original[old[edit.src_start] : old[edit.src_end]]))
        parts.append(("kept" if kept else "added", text[new[edit.dest_start] : new[edit.dest_end]]))
    return [part for part in parts if part[1]]
