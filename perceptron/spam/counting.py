"""Finding the words of a whole mailbox in one pass.

Mail says the same things again and again. So the emails are only cut at spaces, which is quick,
and the tokeniser sees each distinct piece once. Word counts are then a product of two matrices:

    (emails × pieces) @ (pieces × words)
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array
from perceptron.readers.arrays import bytes_of, strings, strings_between, to_numpy
from perceptron.spam.blocks import in_blocks
from perceptron.spam.vocabulary import sums_between
from perceptron.spam.words import find_words

STAGE = "Counting words"
BLOCK_BYTES = 1_600_000


@dataclass(frozen=True)
class Counted:
    """A mailbox's words, before any recipe. The matrices hold a 1 for each occurrence."""

    pieces: csr_array  # emails × pieces
    words: csr_array  # pieces × words
    names: pa.Array
    signs: Array  # which names are signs

    def fingerprints(self) -> Array:
        """A number that is equal for emails with the same words, whatever lies between them."""
        marks = np.random.RandomState(0).randint(0, 2**64, len(self.names), np.uint64)
        marks[self.signs] = 0
        return _row_sums(self.pieces, _row_sums(self.words, marks))


def _row_sums(matrix: csr_array, values: Array) -> Array:
    """`matrix @ values`, exactly. SciPy would add in floats, where the words' order matters."""

    def add_up(part: slice) -> Array:
        bounds = matrix.indptr[part.start : part.stop + 1]
        return sums_between(values.take(matrix.indices[bounds[0] : bounds[-1]]), bounds - bounds[0])

    return np.concatenate(in_blocks(add_up, np.diff(matrix.indptr), BLOCK_BYTES, lambda _: None))


def count_words(texts: pa.ChunkedArray, progress: Progress) -> Counted:
    """Tokenise every text."""
    in_emails, distinct = _find_pieces(texts, progress)

    def tokenise(part: slice) -> tuple[pa.DictionaryArray, Array, Array]:
        spaced = pc.binary_join_element_wise(distinct[part], *strings(["", " "]))
        found = find_words(bytes_of(spaced)[0].tobytes().decode())
        ends = np.from_dlpack(pc.utf8_length(spaced)).cumsum()
        counts = np.diff(found.starts.searchsorted(ends), prepend=0)
        return found.names.dictionary_encode(), counts, found.signs

    sizes = np.diff(bytes_of(distinct)[1])
    done = in_blocks(tokenise, sizes, BLOCK_BYTES // 8, lambda s: progress(STAGE, 0.7 + 0.3 * s))
    words, counts, signs = zip(*done, strict=True)
    in_pieces, names = _occurrences(words, counts)
    is_sign = np.ones(len(names), bool)
    is_sign[in_pieces.indices[~np.concatenate(signs)]] = False
    return Counted(in_emails, in_pieces, names, is_sign)


def _find_pieces(texts: pa.ChunkedArray, progress: Progress) -> tuple[csr_array, pa.Array]:
    def cut_at_spaces(part: slice) -> tuple[pa.DictionaryArray, Array]:
        # Each piece keeps the spaces after it, so only the places of the cuts are new.
        data, bounds = bytes_of(pa.concat_arrays(texts[part].chunks))
        space = data <= ord(" ")
        opens = np.zeros(len(data) + 1, bool)
        np.greater(space[:-1], space[1:], out=opens[1:-1])
        opens[bounds] = True
        cuts = np.flatnonzero(opens)
        return strings_between(data, cuts).dictionary_encode(), np.diff(cuts.searchsorted(bounds))

    sizes = to_numpy(pc.binary_length(texts))
    done = in_blocks(cut_at_spaces, sizes, BLOCK_BYTES, lambda s: progress(STAGE, 0.7 * s))
    return _occurrences(*zip(*done, strict=True))


def _occurrences(
    parts: Sequence[pa.DictionaryArray], counts: Sequence[Array]
) -> tuple[csr_array, pa.Array]:
    """Join blocks, each numbered in its own way, into one matrix and its columns' names."""
    names = pa.concat_arrays([part.dictionary for part in parts]).dictionary_encode()
    numbers = np.from_dlpack(names.indices)
    starts = np.cumsum(np.concatenate([[0], *counts]), dtype=np.int32)
    columns, done = np.empty(starts[-1], np.int32), 0
    for part in parts:
        own: Array = np.from_dlpack(part.indices)
        columns[done : done + len(part)] = numbers.take(own)
        numbers, done = numbers[len(part.dictionary) :], done + len(part)
    shape = (len(starts) - 1, len(names.dictionary))
    return csr_array((np.ones(done, np.int8), columns, starts), shape), names.dictionary
