"""The tokeniser: what counts as a word, in any alphabet.

A word is a run of letters and digits. Scripts that put no spaces between words give each pair of
neighbouring characters. Any other visible character, such as £ or !, is a sign by itself.

>>> find_words("Don’t miss £500, 免费送!").names.to_pylist()
["don't", 'miss', '£', '500', ',', '免费', '费送', '!']
"""

import re
import sys
import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron.learning.rows import Array
from perceptron.readers.arrays import strings, strings_between, to_arrow

LONGEST_WORD = 40  # characters; the rest of a longer one is ignored

UNMET, SPACE, LETTER, UNSPACED, SIGN, ACCENT, APOSTROPHE = range(7)

# The traits of each character, by its code.
_KINDS = np.zeros(sys.maxunicode + 1, np.uint8)
_FOLDED = np.zeros(sys.maxunicode + 1, "<u4")
_JOINS = np.zeros(sys.maxunicode + 1, bool)

# Thai and Lao, Myanmar, Khmer, then kana and Han characters.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
    "\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_JAMO = frozenset(map(chr, range(0x1100, 0x1200)))  # Korean letters, which join into syllables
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
    codes = np.frombuffer(f"\n{text}\n".encode("utf-32-le", "replace"), "<u4").astype(np.intp)
    kinds = _settle(_kinds_of(codes))
    letter, unspaced = kinds == LETTER, kinds == UNSPACED
    before, here, after = slice(None, -2), slice(1, -1), slice(2, None)
    opens_word = letter[here] & ~letter[before]
    opens_pair = unspaced[here] & unspaced[after]
    alone = unspaced[here] & ~unspaced[before]
    sign = kinds[here] == SIGN
    starts = np.flatnonzero(opens_word | opens_pair | alone | sign)
    ends = starts + 1 + opens_pair[starts]
    ends[opens_word[starts]] = np.flatnonzero(letter[here] & ~letter[after]) + 1

    names = _cut(_FOLDED.take(codes[1:]), starts, np.minimum(ends - starts, LONGEST_WORD))
    # The few words, such as Straße, that do not fold letter by letter.
    if len(places := np.flatnonzero(_JOINS.take(codes[1:]))):
        unfolded = to_arrow(places.searchsorted(starts) < places.searchsorted(ends))
        refolded = strings(map(_fold, names.filter(unfolded).to_pylist()))
        names = pc.replace_with_mask(names, unfolded, refolded)
    return Words(names, starts, ends, sign[starts])


def _fold(word: str) -> str:
    """One spelling for FREE, ｆｒｅｅ and free."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", word))
    return plain.casefold().replace("’", "'")


def _kind(character: str) -> int:
    group = unicodedata.category(character)[0]
    if character in "'’":
        return APOSTROPHE
    if group in "LMN" and _UNSPACED.match(character):
        return UNSPACED
    if group == "M" or _INVISIBLE.match(character):
        return ACCENT
    return LETTER if group in "LN" else SIGN if group in "PS" else SPACE


def _traits(code: int) -> tuple[int, int, bool]:
    """A character's kind, its folded form, and whether that takes the whole word to decide."""
    folded = _fold(chr(code))
    joins = len(folded) != 1 or unicodedata.category(folded)[0] == "M" or folded in _JAMO
    return _kind(chr(code)), code if joins else ord(folded), joins


def _kinds_of(codes: Array) -> Array:
    """Each character's kind. One that has not been met before is first put in the tables."""
    kinds = _KINDS.take(codes)
    if kinds.all():
        return kinds
    for code in np.unique(codes[kinds == UNMET]).tolist():
        kind, _FOLDED[code], _JOINS[code] = _traits(code)
        _KINDS[code] = kind  # last, or another thread might use a character that is half entered
    return _KINDS.take(codes)


def _settle(kinds: Array) -> Array:
    """Accents and apostrophes are letters only as part of a word."""
    accents = np.flatnonzero(kinds == ACCENT)
    first_of_run = np.maximum.accumulate(np.where(kinds[accents - 1] == ACCENT, 0, accents))
    kinds[accents] = np.where(kinds[first_of_run - 1] == LETTER, LETTER, SPACE)

    marks = np.flatnonzero(kinds == APOSTROPHE)
    inside = (kinds[marks - 1] == LETTER) & (kinds[marks + 1] == LETTER)
    kinds[marks] = np.where(inside, LETTER, SIGN)
    return kinds


def _cut(codes: Array, starts: Array, lengths: Array) -> pa.Array:
    """The spans as strings. They go end to end, so that one call encodes them all."""
    bounds = np.zeros(len(starts) + 1, np.intp)
    lengths.cumsum(out=bounds[1:])
    places = np.repeat(starts - bounds[:-1], lengths)
    places += np.arange(len(places))
    data = codes.take(places).tobytes().decode("utf-32-le").encode()
    if len(data) > len(places):  # a character begins at each byte that is not 10xxxxxx
        bounds = np.flatnonzero(np.frombuffer(data + b" ", np.int8) >= -64).take(bounds)
    return strings_between(data, bounds)
