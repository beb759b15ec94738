"""The loops that visit every byte or every word of a mailbox. Numba compiles them.

A list of lists is kept flat: list n is `items[starts[n]:starts[n + 1]]`.
"""

from typing import NamedTuple

import numpy as np

from perceptron.learning.rows import Array

SPACE = ord(" ")
ONE = np.uint64(1)  # unsigned places spare a compiled loop the test for those counted from the end
# The 64-bit FNV-1a hash. Two pieces share one with a chance of about 1 in 2⁶⁴.
HASH_START, HASH_FACTOR = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


class Lists(NamedTuple):
    starts: Array
    items: Array


def number_pieces(
    text: Array, bounds: Array, table: Array, known: int, numbers: Array, ends: Array, new: Array
) -> tuple[int, int, int]:
    """Cut emails at their spaces, and give each distinct piece a number.

    `table` is a hash table of the `known` pieces. It fills in each piece's number, where each
    email's numbers end, and the text of the new pieces, each followed by a space. It gives how
    many pieces are known now, and how much of `numbers` and of `new` it used.
    """
    count = written = 0
    for email in range(len(bounds) - 1):
        at, end = np.uint64(bounds[email]), np.uint64(bounds[email + 1])
        while at < end:
            first, key = at, HASH_START
            while at < end and text[at] > SPACE:
                key = (key ^ np.uint64(text[at])) * HASH_FACTOR
                at += ONE
            if at > first:
                slot = _slot(table, key)
                if not table[slot, 1]:
                    known += 1
                    table[slot, 0], table[slot, 1] = key, known
                    for byte in text[first:at]:
                        new[written] = byte
                        written += 1
                    new[written] = SPACE
                    written += 1
                numbers[count] = np.int64(table[slot, 1]) - 1
                count += 1
            at += ONE
        ends[email] = count
    return known, count, written


def _slot(table: Array, key: np.uint64) -> np.uint64:
    """The line that holds this key and its number from 1, or the empty line where it would go."""
    last = np.uint64(len(table) - 1)
    slot = (key ^ (key >> np.uint64(32))) & last
    while table[slot, 1] and table[slot, 0] != key:
        slot = (slot + ONE) & last
    return slot


def move_table(table: Array, larger: Array) -> None:
    for line in range(len(table)):
        if table[line, 1]:
            slot = _slot(larger, table[line, 0])
            larger[slot, 0], larger[slot, 1] = table[line, 0], table[line, 1]


def add_up(lists: Lists, values: Array, totals: Array) -> None:
    """For each list, the total of its items' values."""
    for number in range(len(totals)):
        total = np.uint64(0)
        for item in lists.items[lists.starts[number] : lists.starts[number + 1]]:
            total += values[item]
        totals[number] = total


def count_features(
    emails: Array, pieces: Lists, features: Lists, places: Array, found: Lists, counts: Array
) -> None:
    """Fill in each email's distinct features and their counts. `places` starts as all −1."""
    size = 0
    for row in range(len(emails)):
        first = size
        for piece in pieces.items[pieces.starts[emails[row]] : pieces.starts[emails[row] + 1]]:
            for at in range(features.starts[piece], features.starts[piece + 1]):
                feature = features.items[at]
                if places[feature] < first:  # its last place was in an earlier email
                    places[feature], found.items[size], counts[size] = size, feature, 0
                    size += 1
                counts[places[feature]] += 1
        found.starts[row + 1] = size


def count_holders(features: Lists, classes: Array, holding: Array) -> None:
    """For each class and each feature, how many emails of that class hold it."""
    for email in range(len(classes)):
        for feature in features.items[features.starts[email] : features.starts[email + 1]]:
            holding[classes[email], feature] += 1
