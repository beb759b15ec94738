"""A list of words in which any word is found at once.

It is two flat arrays, not a dict, so a list of a million words is ready as soon as it is read.

>>> from perceptron.readers.arrays import strings
>>> vocabulary, order = Vocabulary.of(strings(["free", "money"]))
>>> places = vocabulary.find(strings(["money", "hello"]))
>>> vocabulary.names[places[0]].as_py(), int(places[1])
('money', -1)
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from perceptron.learning.rows import Array
from perceptron.readers.arrays import bytes_of, to_arrow

# A random number for each byte at each place in a word: Zobrist hashing.
_RANDOM = np.random.RandomState(0).randint(0, 2**64, 256 * 256, np.uint64)


def keys_of(names: pa.Array) -> Array:
    """A 64-bit key for each name. Two names share one with a chance of 1 in 2⁶⁴."""
    data, bounds = bytes_of(names)
    places = np.arange(len(data), dtype=np.int32) - np.repeat(bounds[:-1], np.diff(bounds))
    return sums_between(_RANDOM.take(places.astype(np.uint16) << 8 | data), bounds)


def sums_between(values: Array, bounds: Array) -> Array:
    """The sum of the values from each bound to the next. The last bound is their end."""
    sums = np.zeros(len(bounds) - 1, values.dtype)
    filled = bounds[:-1] < bounds[1:]  # `reduceat` takes an empty span for its first value
    sums[filled] = np.add.reduceat(values, bounds[:-1][filled])
    return sums


@dataclass(frozen=True)
class Vocabulary:
    """Distinct names, in the order of their keys."""

    names: pa.Array
    keys: Array

    @classmethod
    def of(cls, names: pa.Array) -> tuple["Vocabulary", Array]:
        """The vocabulary, and the order into which it put the names."""
        keys = keys_of(names)
        order = keys.argsort()
        return cls(names.take(to_arrow(order)), keys[order]), order

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, names: pa.Array) -> Array:
        """Each name's place, or −1."""
        if not len(self):
            return np.full(len(names), -1)
        keys = keys_of(names)
        places = np.minimum(self.keys.searchsorted(keys), len(self) - 1)
        return np.where(self.keys[places] == keys, places, -1)

    def plus(self, other: "Vocabulary") -> tuple["Vocabulary", Array]:
        """This vocabulary with the other's new names, and the places before which they went."""
        places = self.keys.searchsorted(other.keys)
        order = np.insert(np.arange(len(self)), places, len(self) + np.arange(len(other)))
        names = pa.concat_arrays([self.names, other.names]).take(to_arrow(order))
        return Vocabulary(names, np.insert(self.keys, places, other.keys)), places
