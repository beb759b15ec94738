"""The tokeniser: what counts as a word, in any alphabet.

A word is a run of letters and digits. Scripts that put no spaces between words give each pair of
neighbouring characters. Any other visible character, such as £ or !, is a sign by itself.

>>> find_words("Don’t miss £500, 免费送!").names.to_pylist()
["don't", 'miss', '£', '500', ',', '免费', '费送', '!']
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron.learning.rows import Array
from perceptron.readers.arrays import strings

LONGEST_WORD = 40  # characters; the rest of a longer one is ignored

SPACE, LETTER, UNSPACED, SIGN, ACCENT, APOSTROPHE = range(6)

# Thai and Lao, Myanmar, Khmer, then kana and Han characters.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
    "\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
# Spam breaks up words with these: soft hyphens, zero-width spaces, direction marks.
_INVISIBLE = re.compile("[\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe00-\ufe0f\ufeff]")


@dataclass(frozen=True)
class Words:
    """Each word and sign of a text in order, in lower case, and the characters that it spans."""

    names: pa.Array
    starts: Array
    ends: Array
    signs: Array  # which of them are signs


def find_words(text: str) -> Words:
    """Split a text. It works on all the characters at once, so a long text is quick."""
    codes = np.frombuffer(f"\n{text}\n".encode("utf-32-le", "replace"), "<u4")
    kinds = _kinds(codes)
    letter, unspaced = kinds == LETTER, kinds == UNSPACED
    before, here, after = slice(None, -2), slice(1, -1), slice(2, None)
    opens_word = letter[here] & ~letter[before]
    opens_pair = unspaced[here] & unspaced[after]
    alone = unspaced[here] & ~unspaced[before]
    sign = kinds[here] == SIGN
    starts = np.flatnonzero(opens_word | opens_pair | alone | sign)
    ends = starts + 1 + opens_pair[starts]
    ends[opens_word[starts]] = np.flatnonzero(letter[here] & ~letter[after]) + 1
    names = _names(codes[1:], starts, np.minimum(ends - starts, LONGEST_WORD))
    return Words(names, starts, ends, sign[starts])


@lru_cache(maxsize=65536)
def _kind(code: int) -> int:
    character = chr(code)
    group = unicodedata.category(character)[0]
    if character in "'’":
        return APOSTROPHE
    if group in "LMN" and _UNSPACED.match(character):
        return UNSPACED
    if group == "M" or _INVISIBLE.match(character):
        return ACCENT
    return LETTER if group in "LN" else SIGN if group in "PS" else SPACE


def _kinds(codes: Array) -> Array:
    """Each character's kind. Accents and apostrophes are letters only as part of a word."""
    table = np.zeros(int(codes.max()) + 1, np.uint8)
    table[codes] = 1
    used = np.flatnonzero(table)
    table[used] = [_kind(code) for code in used.tolist()]
    kinds = table.take(codes)

    accents = np.flatnonzero(kinds == ACCENT)
    first_of_run = np.maximum.accumulate(np.where(kinds[accents - 1] == ACCENT, 0, accents))
    kinds[accents] = np.where(kinds[first_of_run - 1] == LETTER, LETTER, SPACE)

    marks = np.flatnonzero(kinds == APOSTROPHE)
    inside = (kinds[marks - 1] == LETTER) & (kinds[marks + 1] == LETTER)
    kinds[marks] = np.where(inside, LETTER, SIGN)
    return kinds


def _names(codes: Array, starts: Array, lengths: Array) -> pa.Array:
    """The spans in one spelling. They go one to a line, so that one call folds them all."""
    stops = np.cumsum(lengths + 1)
    places = np.repeat(starts - (stops - lengths - 1), lengths + 1)
    places += np.arange(len(places))
    picked = codes.take(places)
    picked[stops - 1] = ord("\n")
    lines = _INVISIBLE.sub("", picked.tobytes().decode("utf-32-le"))
    lines = unicodedata.normalize("NFKC", lines).casefold().replace("’", "'")
    return pc.split_pattern(strings([lines]), "\n").values[: len(starts)]
