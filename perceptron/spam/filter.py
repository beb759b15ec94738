"""A spam filter: one weight a word, a bias, and a step.

>>> example = SpamFilter.from_weights({"free": 4, "money": 2, "the": 0}, bias=-3)
>>> prediction = example.classify("Free money")
>>> prediction.label, int(prediction.sum)
('spam', 3)
"""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pyarrow as pa

from perceptron.learning.arithmetic import common_denominator
from perceptron.learning.numbers import TooManyDigitsError, to_float
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array, DenseRow
from perceptron.learning.rule import update
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.arrays import strings, to_arrow
from perceptron.readers.report import Label
from perceptron.schema import read_number
from perceptron.spam.features import chosen_names, feature_names, inputs
from perceptron.spam.model_file import read_file, write_file
from perceptron.spam.prediction import BIAS, Column, Move, Prediction, cut_up, exact
from perceptron.spam.recipe import ONLINE, RECIPES, Recipe
from perceptron.spam.vocabulary import Vocabulary
from perceptron.spam.words import find_words

Typed = Fraction | float | str

# Unlike fractions add up to one with the digits of them all, and Python writes 4,300 at most.
DENOMINATOR_DIGITS = 1_000


@dataclass(frozen=True, eq=False)
class SpamFilter:
    """It never changes: `correct` gives a new one."""

    vocabulary: Vocabulary
    weights: Array  # one for each word of the vocabulary, then the bias
    scales: Array  # what each word's count is multiplied by
    recipe: Recipe
    chosen: tuple[str, ...] | None  # the only words that may have a weight, in their given order
    threshold: Fraction = Fraction(0)  # a sum above it is spam

    @classmethod
    def from_weights(
        cls,
        weights: Mapping[str, Typed] | Sequence[tuple[str, Typed]],
        bias: Typed | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> "SpamFilter":
        """A filter set by hand, on word counts. With no `bias`, it is BIAS's weight, or 0."""
        limits.check("chosen_words", len(weights), "weights")
        pairs = list(weights.items() if hasattr(weights, "items") else weights)
        if bias is None:
            words = [word for word, _ in pairs]
            bias = pairs.pop(words.index(BIAS))[1] if words.count(BIAS) == 1 else 0
        names = chosen_names([word for word, _ in pairs], "weights")
        chosen = tuple(names.to_pylist())
        for name, times in Counter(chosen).most_common(1):
            if times > 1:
                raise InputError(f"“{name}” has {times} weights. Keep one.", "weights")
        numbers = [*(_number(each, "weights") for _, each in pairs), _number(bias, "bias")]
        try:
            common_denominator(numbers, DENOMINATOR_DIGITS)
        except TooManyDigitsError:
            raise InputError(
                "There are too many unlike fractions. Use decimals.", "weights"
            ) from None
        vocabulary, order = Vocabulary.of(names)
        ordered = np.array(numbers, object)[np.append(order, -1)]
        return cls(vocabulary, ordered, np.ones(len(chosen)), RECIPES["textbook"], chosen)

    @property
    def bias(self) -> Fraction:
        return exact(self.weights.item(-1))

    def with_threshold(self, threshold: Typed | None) -> "SpamFilter":
        """The same weights with another threshold. None leaves it as it is."""
        if threshold is None:
            return self
        return replace(self, threshold=_number(threshold, "threshold"))

    def classify(
        self, text: str, threshold: Typed | None = None, limits: Limits = DEFAULT_LIMITS
    ) -> Prediction:
        """Judge an email: spam if its sum is above the threshold, by default the filter's own."""
        if not isinstance(text, str):
            raise InputError("Give the text of one email, as a string.", "text")
        limits.check("email_length", len(text), "text")
        if not text.strip():
            raise InputError("Type an email to judge.", "text")
        names, counts, spans = self._count(text)
        places = self.vocabulary.find(names)
        known = places >= 0
        places, counts = places[known], counts[known]
        # Chosen words all get a term, so that the feature vector is in full, as on the blackboard.
        listed = self.vocabulary.find(strings(self.chosen)) if self.chosen else places
        order = listed.argsort()
        terms = np.zeros(len(names), np.intp)  # of each feature; term 0 is the bias
        terms[known] = 1 + order[listed.searchsorted(places, sorter=order)]
        present = np.append(terms[known], 0)
        times, x = np.zeros(1 + len(listed), int), np.zeros(1 + len(listed))
        times[present], x[present] = np.append(counts, 1), self._inputs(counts, places)

        values, weights = Column.of(x), Column.of(self.weights[np.append(-1, listed)])
        products = weights.times(values)
        total = products.total()
        spans[:, 2] = terms[spans[:, 2]]
        return Prediction(
            label="spam" if total > self.with_threshold(threshold).threshold else "ham",
            sum=total,
            words=(BIAS, *self._words(listed)),
            counts=tuple(times.tolist()),
            values=values,
            weights=weights,
            products=products,
            unknown=tuple(names.filter(to_arrow(~known)).to_pylist()),
            pieces=cut_up(text, spans[spans[:, 2] > 0]),
        )

    def correct(
        self,
        text: str,
        label: Label,
        threshold: Typed | None = None,
        limits: Limits = DEFAULT_LIMITS,
        new_scale: float | None = None,
    ) -> tuple["SpamFilter", tuple[Move, ...]]:
        """One step of the rule on an email: the new filter, and the weights that moved."""
        is_spam = _is_spam(label)
        prediction = self.classify(text, threshold, limits)
        if prediction.label == label:
            return self, ()
        names, counts, _ = self._count(text)
        grown = self if self.chosen is not None else self.with_words(names, new_scale)
        places = grown.vocabulary.find(names)
        counts, places = counts[places >= 0], places[places >= 0]
        *x, bias_input = map(exact, grown._inputs(counts, places).tolist())
        words = [*grown._words(places), BIAS]
        places = np.append(places, -1)

        before = [exact(weight) for weight in grown.weights[places].tolist()]
        after = np.array(before, object)
        change = ONLINE.rate * (1 if is_spam else -1)
        update(after, change, DenseRow(np.array(x, object), bias_input), learn_bias=True)

        weights = grown.weights.copy()
        weights[places] = after
        moves = tuple(map(Move, words, before, after))
        return replace(grown, weights=weights), (moves[-1], *moves[:-1])

    def look_up(self, text: str) -> dict[str, Fraction | None]:
        """The weight of each word in the text, or None where the filter has none."""
        features = feature_names(find_words(text).names, self.recipe).dictionary
        places = self.vocabulary.find(features).tolist()
        weights = [None if place < 0 else exact(self.weights.item(place)) for place in places]
        return dict(zip(features.to_pylist(), weights, strict=True))

    def chosen_weights(self) -> dict[str, Fraction]:
        """The chosen words in their given order, each with its weight."""
        weights = dict(zip(self.vocabulary.names.to_pylist(), self.weights.tolist(), strict=False))
        return {word: exact(weights[word]) for word in self.chosen or ()}

    def strongest(self, label: Label, most: int = 10) -> dict[str, Fraction]:
        """The words that push hardest towards spam or towards ham."""
        push = self.weights[:-1] if _is_spam(label) else -self.weights[:-1]
        places = np.flatnonzero(push > 0)
        if len(places) > most > 0:  # sorting them all would take far longer
            places = places[push[places] >= np.partition(push[places], -most)[-most]]
        places = places[np.argsort(-push[places], kind="stable")[:most]].tolist()
        return {self.vocabulary.names[at].as_py(): exact(self.weights.item(at)) for at in places}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the filter as a JSON file."""
        Path(path).write_bytes(self.as_file())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "SpamFilter":
        """Read a file that `save` wrote or the page downloaded."""
        return cls.from_file(Path(path).read_bytes())

    def as_file(self) -> bytes:
        """The file's bytes, with the strongest spam word first."""
        weights = self.weights.astype(float) + 0.0  # adding 0.0 turns −0.0 into 0.0
        if self.weights.dtype == object and any(self.weights != [*map(exact, weights.tolist())]):
            raise InputError(
                "A file holds decimals of up to 15 digits. Round the weights.", "weights"
            )
        threshold = to_float(self.threshold)
        if exact(threshold) != self.threshold:
            raise InputError("A file holds decimals of up to 15 digits. Round it.", "threshold")
        order = np.argsort(-weights[:-1], kind="stable")
        words = zip(
            self._words(order), weights[order].tolist(), self.scales[order].tolist(), strict=True
        )
        return write_file(self.recipe, self.chosen, weights.item(-1), threshold, list(words))

    @classmethod
    def from_file(cls, data: bytes, limits: Limits = DEFAULT_LIMITS) -> "SpamFilter":
        contents = read_file(data, limits)
        vocabulary, order = Vocabulary.of(strings(name for name, _, _ in contents.words))
        weights = np.array([weight for _, weight, _ in contents.words])[order]
        scales = np.array([scale for _, _, scale in contents.words])[order]
        weights = np.append(weights, contents.bias)
        threshold = exact(contents.threshold)
        return cls(vocabulary, weights, scales, contents.recipe, contents.chosen, threshold)

    def _count(self, text: str) -> tuple[pa.Array, Array, Array]:
        """The text's distinct features, their counts, and each word's start, end and feature."""
        found = find_words(text)
        wanted = np.flatnonzero(~found.signs | self.recipe.signs | (self.chosen is not None))
        features = feature_names(found.names.take(to_arrow(wanted)), self.recipe)
        which = np.from_dlpack(features.indices)
        spans = np.column_stack([found.starts[wanted], found.ends[wanted], which])
        return features.dictionary, np.bincount(which), spans

    def _words(self, places: Array) -> list[str]:
        return list(self.vocabulary.names.take(to_arrow(places)).to_pylist())

    def _inputs(self, counts: Array, places: Array) -> Array:
        """One email's x, the bias input last."""
        x = inputs(np.array([0, len(counts)]), places, counts, self.scales, self.recipe)
        return np.append(x, self.recipe.bias_input)

    @property
    def usual_scale(self) -> float:
        middle = len(self.scales) // 2
        return float(np.partition(self.scales, middle)[middle]) if len(self.scales) else 1

    def with_words(self, names: pa.Array, scale: float | None = None) -> "SpamFilter":
        """A copy with a weight of 0 for each new word, which is scaled like a usual one."""
        new = names.filter(to_arrow(self.vocabulary.find(names) < 0))
        added, _ = Vocabulary.of(new)
        vocabulary, places = self.vocabulary.plus(added)
        usual = scale or self.usual_scale
        weights, scales = np.insert(self.weights, places, 0), np.insert(self.scales, places, usual)
        return replace(self, vocabulary=vocabulary, weights=weights, scales=scales)


def _is_spam(label: str) -> bool:
    if label not in ("spam", "ham"):
        raise InputError("The label is spam or ham, in lower case.", "label")
    return label == "spam"


def _number(value: Typed, field: str) -> Fraction:
    try:
        return read_number(value)
    except ValueError as error:
        raise InputError(str(error), field) from None
