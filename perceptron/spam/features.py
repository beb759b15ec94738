"""From counted words to the perceptron's inputs, alike in training and for a typed email."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.readers.arrays import bytes_of, strings_between
from perceptron.readers.report import shorten
from perceptron.spam.recipe import Recipe
from perceptron.spam.vocabulary import sums_between
from perceptron.spam.words import find_words

# Inputs and learned weights are kept to this many decimals, so that every term can be shown in
# full and the terms on the page add up to the sum exactly.
DECIMALS = 3
_SHAPES = bytes.maketrans(b"123456789", b"000000000")


def feature_names(words: pa.Array, recipe: Recipe) -> pa.DictionaryArray:
    """The feature that each word counts towards."""
    if recipe.shapes:
        data, bounds = bytes_of(words)
        words = strings_between(data.tobytes().translate(_SHAPES), bounds)
    return words.dictionary_encode()


def chosen_names(words: Sequence[str], field: str) -> pa.Array:
    """Words that a person chose, as the tokeniser spells them. Each must be one word or sign."""
    found = find_words(" ".join(words))
    ends = np.cumsum([len(word) + 1 for word in words])
    parts = np.diff(found.starts.searchsorted(ends), prepend=0)
    for place in np.flatnonzero(parts != 1)[:1].tolist():
        if not parts[place]:
            raise InputError("A word is missing. Type one, or remove its weight.", field)
        split = ", ".join(
            f"“{name}”" for name in found.names[place:][: parts[place]][:4].to_pylist()
        )
        problem = f"“{shorten(words[place])}” counts as {parts[place]} words ({split})."
        raise InputError(f"{problem} Give each its own weight.", field)
    return found.names


def word_scales(in_spam: Array, in_ham: Array, spam: int, ham: int, recipe: Recipe) -> Array:
    """What each feature's count is multiplied by, from how many training emails hold it."""
    scales = np.ones(len(in_spam))
    if recipe.rarity:  # inverse document frequency
        scales *= 1 + np.log((1 + spam + ham) / (1 + in_spam + in_ham))
    if recipe.leaning:
        # The log of how much likelier the word is in one class, as if two more emails held it.
        prior = 2 / (spam + ham)
        scales *= np.sqrt(1 + np.abs(np.log((in_spam / spam + prior) / (in_ham / ham + prior))))
    return scales.round(DECIMALS)


def inputs(starts: Array, columns: Array, counts: Array, scales: Array, recipe: Recipe) -> Array:
    """The input for each word count. Row r's counts lie from `starts[r]` up to `starts[r + 1]`."""
    values = scales.take(columns)
    if not recipe.presence:
        values *= counts
    if recipe.length:
        lengths = np.sqrt(sums_between(values * values, starts))
        values /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(starts))
    return values.round(DECIMALS, out=values)
