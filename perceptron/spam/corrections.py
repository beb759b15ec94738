"""A large filter's corrections, kept as a small filter laid over it and not as a whole copy."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron.learning.rows import Array
from perceptron.readers.arrays import to_arrow
from perceptron.spam.features import feature_names
from perceptron.spam.filter import SpamFilter
from perceptron.spam.vocabulary import Vocabulary
from perceptron.spam.words import find_words


@dataclass(frozen=True)
class Layers:
    """`changes` has the bias, and the weight of every word that a correction has met."""

    base: SpamFilter
    changes: SpamFilter

    @classmethod
    def over(cls, base: SpamFilter) -> "Layers":
        return cls(base, _part(base, np.zeros(0, int)))

    def __len__(self) -> int:
        new_words = self.base.vocabulary.find(self.changes.vocabulary.names) < 0
        return len(self.base.vocabulary) + int(new_words.sum())

    def whole(self) -> SpamFilter:
        return _laid_over(self.base, self.changes)

    def about(self, text: str) -> SpamFilter:
        """A small filter that does with this text just what the whole one would."""
        names = feature_names(find_words(text).names, self.base.recipe).dictionary
        places = self.base.vocabulary.find(names)
        return _laid_over(_part(self.base, places[places >= 0]), self.changes)

    def strongest(self, most: int) -> SpamFilter:
        """A small filter that has at least the `most` strongest words on each side."""
        weights, most = self.base.weights[:-1], most + len(self.changes.vocabulary)
        if len(weights) <= 2 * most:
            return self.whole()
        low, high = np.partition(weights, [most, -most])[[most, -most]]
        places = np.flatnonzero(((weights <= low) | (weights >= high)) & (weights != 0))
        return _laid_over(_part(self.base, places), self.changes)


def _part(model: SpamFilter, places: Array) -> SpamFilter:
    places = np.sort(places)
    words = Vocabulary(model.vocabulary.names.take(to_arrow(places)), model.vocabulary.keys[places])
    weights = model.weights[np.append(places, -1)]
    return replace(model, vocabulary=words, weights=weights, scales=model.scales[places])


def _laid_over(under: SpamFilter, over: SpamFilter) -> SpamFilter:
    names = over.vocabulary.names
    both = under.with_words(names)
    places = both.vocabulary.find(names)
    both.weights[np.append(places, -1)], both.scales[places] = over.weights, over.scales
    return both
