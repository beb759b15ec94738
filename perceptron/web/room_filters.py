"""The spam filters that a class plays against."""

from collections.abc import Iterator
from contextlib import contextmanager

from perceptron.classroom.activity import Json
from perceptron.classroom.room import ConflictError
from perceptron.schema import validate
from perceptron.web.settings import host
from perceptron.web.spam_schemas import Correction, Email, WithThreshold


class CachedFilters:
    """The work is imported on first use, as for the spam page."""

    @contextmanager
    def _still_kept(self) -> Iterator[None]:
        from perceptron.web.spam_filters import ExpiredError

        try:
            yield
        except ExpiredError:
            message = "The server no longer has this filter. The teacher must start the game again."
            raise ConflictError(message, "filter") from None

    def _judged(self, which: Json, text: str) -> Json:
        from perceptron.web.spam_filters import judged

        validate(WithThreshold, which, host().limits)
        with self._still_kept():
            return judged(validate(Email, {**which, "text": text}, host().limits))

    def is_spam(self, which: Json, text: str) -> bool:
        return bool(self._judged(which, text)["label"] == "spam")

    def corrected(self, which: Json, spam: str) -> tuple[Json, list[Json]]:
        from perceptron.web.spam_filters import corrected

        if not which.get("model"):
            # With only its few words to move, it would raise the bias until everything was spam.
            found = self._judged(which, spam)
            (_, bias), *weights = ([term["word"], term["weight"]] for term in found["terms"])
            weights += [[word, 0] for word in found["unknown"] if _is_one_word(word)]
            which = {**which, "weights": weights, "bias": bias}
        with self._still_kept():
            lesson = {**which, "text": spam, "label": "spam"}
            found = corrected(validate(Correction, lesson, host().limits))
        new: Json = {name: found[name] for name in ("model", "weights", "bias") if name in found}
        return {**new, "threshold": which.get("threshold")}, found["moves"]


def _is_one_word(word: str) -> bool:
    """Folding turns ½ into 1⁄2, which is three when it is read again."""
    from perceptron.spam.words import find_words

    return bool(find_words(word).names.to_pylist() == [word])
