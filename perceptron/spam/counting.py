"""Finding the words of a whole mailbox in one pass.

Mail says the same things again and again. So the emails are only cut at spaces, which is quick,
and the tokeniser sees each distinct piece once. Word counts are then a product of two matrices:

    (emails × pieces) @ (pieces × words)
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array
from perceptron.readers.arrays import to_numpy
from perceptron.spam.lexicon import keys_of
from perceptron.spam.words import find_words

# Work goes block by block, to stay in the processor's cache and to keep memory low.
BLOCK_BYTES = 2_000_000


@dataclass(frozen=True)
class Counted:
    """A mailbox's words, before any recipe. The matrices hold a 1 for each occurrence."""

    pieces: csr_array  # emails × pieces
    words: csr_array  # pieces × words
    names: pa.Array
    signs: Array  # which names are signs

    def fingerprints(self) -> Array:
        """A number that is equal for emails with the same words, whatever lies between them."""
        keys = np.where(self.signs, np.uint64(0), keys_of(self.names))
        of_pieces = self.words @ keys
        parts = blocks(np.diff(self.pieces.indptr), BLOCK_BYTES)
        return np.concatenate([self.pieces[part] @ of_pieces for part in parts])


def blocks(sizes: Array, most: int) -> Iterator[slice]:
    """Runs of items whose sizes add up to about `most`. There is always at least one."""
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // most)) + 1
    return (slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(sizes)]))


def count_words(texts: pa.ChunkedArray, progress: Progress) -> Counted:
    """Tokenise every text."""
    pieces, lengths = [], []
    for part in blocks(to_numpy(pc.binary_length(texts)), BLOCK_BYTES):
        progress("Counting words", 0.7 * part.start / len(texts))
        split = pc.ascii_split_whitespace(pa.concat_arrays(texts[part].chunks))
        pieces.append(split.values.dictionary_encode())
        lengths.append(np.diff(np.from_dlpack(split.offsets)))
    in_emails, distinct = _occurrences(pieces, lengths)

    words, lengths, signs = [], [], []
    spaced = np.from_dlpack(pc.utf8_length(distinct)) + 1
    for part in blocks(spaced, BLOCK_BYTES // 10):
        progress("Counting words", 0.7 + 0.3 * part.start / len(distinct))
        found = find_words(" ".join(distinct[part].to_pylist()))
        words.append(found.names.dictionary_encode())
        lengths.append(np.diff(found.starts.searchsorted(spaced[part].cumsum()), prepend=0))
        signs.append(found.signs)
    in_pieces, names = _occurrences(words, lengths)
    is_sign = np.ones(len(names), bool)
    is_sign[in_pieces.indices[~np.concatenate(signs)]] = False
    return Counted(in_emails, in_pieces, names, is_sign)


def _occurrences(
    parts: list[pa.DictionaryArray], lengths: list[Array]
) -> tuple[csr_array, pa.Array]:
    """Join blocks, each numbered in its own way, into one matrix and its columns' names."""
    unified = pa.chunked_array(parts).unify_dictionaries().chunks
    parts.clear()
    names = unified[0].dictionary
    columns = np.concatenate([np.from_dlpack(part.indices) for part in unified])
    starts = np.cumsum(np.concatenate([[0], *lengths]), dtype=np.int32)
    ones = np.ones(len(columns), np.int8)
    return csr_array((ones, columns, starts), (len(starts) - 1, len(names))), names
