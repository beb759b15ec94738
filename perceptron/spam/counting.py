"""Finding the words of a whole mailbox in one pass.

Mail says the same things again and again. So the emails are only cut at spaces, which is quick,
and the tokeniser sees each distinct piece once.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron.learning.compiling import run_compiled
from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array, read_only
from perceptron.readers.arrays import bytes_of, strings_between, to_numpy
from perceptron.spam.blocks import blocks_of, in_blocks
from perceptron.spam.tallies import SPACE, Lists, add_up, move_table, number_pieces
from perceptron.spam.words import find_words

STAGE = "Counting words"
BLOCK_BYTES = 200_000


@dataclass(frozen=True)
class Counted:
    """A mailbox's words, before any recipe."""

    pieces: Lists  # of each email
    words: Lists  # of each piece
    names: pa.Array  # of the words
    signs: Array  # which names are signs

    def fingerprints(self) -> Array:
        """A number that is equal for emails with the same words, whatever lies between them."""
        marks = np.random.RandomState(0).randint(0, 2**64, len(self.names), np.uint64)
        marks[self.signs] = 0
        return totals_of(self.pieces, totals_of(self.words, marks))


def lists_of(ends: Array, items: Array) -> Lists:
    return Lists(np.append(0, ends).astype(np.int64), read_only(items, np.int32).view(np.uint32))


def totals_of(lists: Lists, values: Array) -> Array:
    totals = np.empty(len(lists.starts) - 1, np.uint64)
    run_compiled(add_up, lists, values.astype(np.uint64, copy=False), totals)
    return totals


def count_words(texts: pa.ChunkedArray, progress: Progress) -> Counted:
    """Tokenise every text."""
    pieces, distinct = _find_pieces(texts, progress)

    def tokenise(part: slice) -> tuple[pa.Array, Array, Array]:
        found = find_words(bytes_of(distinct[part])[0].tobytes().decode())
        ends = np.from_dlpack(pc.utf8_length(distinct[part])).cumsum()
        return found.names, np.diff(found.starts.searchsorted(ends), prepend=0), found.signs

    sizes = np.diff(bytes_of(distinct)[1])
    done = in_blocks(tokenise, sizes, BLOCK_BYTES, lambda share: progress(STAGE, 0.7 + 0.3 * share))
    names, counts, signs = zip(*done, strict=True)
    words = pa.concat_arrays(names).dictionary_encode()
    numbers: Array = np.from_dlpack(words.indices)
    is_sign = np.ones(len(words.dictionary), bool)
    is_sign[numbers[~np.concatenate(signs)]] = False
    return Counted(
        pieces, lists_of(np.concatenate(counts).cumsum(), numbers), words.dictionary, is_sign
    )


def _find_pieces(texts: pa.ChunkedArray, progress: Progress) -> tuple[Lists, pa.Array]:
    """Each email's pieces by number, and the distinct pieces, each followed by a space."""
    sizes = to_numpy(pc.binary_length(texts))
    most = int(sizes.sum()) + len(texts)  # memory that is never written to is never taken up
    numbers, new = np.empty(most // 2 + 1, np.int32), np.empty(most, np.uint8)
    table, ends = np.zeros((1, 2), np.uint64), np.empty(len(texts), np.int64)
    known = count = written = 0
    for part in blocks_of(sizes, BLOCK_BYTES):
        progress(STAGE, 0.7 * part.start / len(texts))
        text, bounds = bytes_of(pa.concat_arrays(texts[part].chunks))
        # The table starts under half full, and has room if every other byte begins a new piece.
        if len(table) < (needed := known + max(known, len(text) // 2 + len(bounds))):
            table, smaller = np.zeros((1 << needed.bit_length(), 2), np.uint64), table
            run_compiled(move_table, smaller, table)
        given = read_only(text, np.uint8), bounds.astype(np.int64), table, known
        known, more, longer = run_compiled(
            number_pieces, *given, numbers[count:], ends[part], new[written:]
        )
        ends[part] += count
        count, written = count + more, written + longer
    numbers.resize(count, refcheck=False)  # in place, which gives the spare room back
    distinct = new[:written].copy()
    cuts = np.append(0, np.flatnonzero(distinct == SPACE) + 1)
    return lists_of(ends, numbers), strings_between(distinct, cuts)
