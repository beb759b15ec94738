"""Finding the filter that a request means, and putting its work into JSON."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from flask import Response, request

from perceptron.charts.spam import strongest_weights
from perceptron.charts.style import Figure
from perceptron.learning.numbers import write_number
from perceptron.learning.progress import Progress
from perceptron.learning.refusal import InputError
from perceptron.spam.filter import SpamFilter
from perceptron.spam.game import edits
from perceptron.spam.packing import pack, unpack
from perceptron.spam.prediction import Prediction
from perceptron.spam.recipe import EXAMPLE_BIAS, EXAMPLE_WEIGHTS
from perceptron.web.cache import model_cache
from perceptron.web.jobs import answer, heavy_slot
from perceptron.web.settings import host
from perceptron.web.spam_schemas import Correction, Email, Lookup, WhichFilter, WithThreshold

LIGHT_WORDS = 100_000  # copying or writing out a larger filter is a heavy job
LIGHT_FILE_BYTES = 500_000
LEADING_TERMS = 5  # as many as a slide holds
STRONGEST_A_SIDE = 5


class ExpiredError(InputError):
    status = 404


@lru_cache(maxsize=1)
def _example() -> SpamFilter:
    return SpamFilter.from_weights(EXAMPLE_WEIGHTS, EXAMPLE_BIAS)


def _find(which: WhichFilter) -> SpamFilter:
    if which.model is None:
        if which.weights is None and which.bias is None:
            return _example()
        weights = EXAMPLE_WEIGHTS if which.weights is None else which.weights
        return SpamFilter.from_weights(weights, which.bias, host().limits)
    if which.weights is not None or which.bias is not None:
        raise InputError("Give either a model or weights with a bias, not both.", "weights")
    packed = model_cache().get(which.model)
    if packed is None:
        kept = f"the server keeps one for at most {host().cache_minutes} minutes"
        raise ExpiredError(f"This filter has expired or is unknown: {kept}. Train again.", "model")
    return unpack(packed)


def keep(model: SpamFilter) -> str:
    """Put a trained filter in the cache, and give its id."""
    return model_cache().put(pack(model))


def describe(model: SpamFilter) -> dict[str, Any]:
    """What the page shows of any filter, wherever it came from."""
    return {"words": len(model.vocabulary), "figures": {"strongest": _strongest(model)}}


def _strongest(model: SpamFilter) -> Figure:
    spam, ham = model.strongest("spam", STRONGEST_A_SIDE), model.strongest("ham", STRONGEST_A_SIDE)
    return strongest_weights(spam, ham)


def judged(email: Email) -> dict[str, Any]:
    model, limits = _find(email), host().limits
    prediction = model.classify(email.text, email.threshold, limits)
    numbers = (
        each.written() for each in (prediction.values, prediction.weights, prediction.products)
    )
    terms = [
        {"word": word, "count": count, "value": value, "weight": weight, "product": product}
        for word, count, value, weight, product in zip(
            prediction.words, prediction.counts, *numbers, strict=True
        )
    ]
    found = {
        "label": prediction.label,
        "sum": write_number(prediction.sum),
        "terms": terms,
        "unknown": prediction.unknown,
        "pieces": prediction.pieces,
        **_for_reading(prediction, in_given_order=model.chosen is not None),
    }
    if email.original is not None:
        limits.check("email_length", len(email.original), "original")
        found["edits"] = edits(email.original, email.text)
    return found if email.model else found | describe(model)


def _for_reading(prediction: Prediction, *, in_given_order: bool) -> dict[str, Any]:
    """The order in which to show the terms, their tints from −1 to 1, and the sum cut short."""
    sizes = prediction.products.multiples
    by_size = [0, *sorted(range(1, len(sizes)), key=lambda place: -abs(sizes[place]))]
    order = sorted(by_size) if in_given_order else by_size
    leading = by_size if len(sizes) <= LEADING_TERMS else by_size[: LEADING_TERMS - 1]
    shown = Fraction(sum(sizes[place] for place in leading), prediction.products.unit)
    largest = max(map(abs, sizes[1:]), default=0) or 1
    return {
        "order": order,
        "tints": [0, *(size / largest for size in sizes[1:])],
        "leading": [place for place in order if place in leading],
        "rest": write_number(prediction.sum - shown),
    }


def answer_correction(correction: Correction) -> Response:
    model = _find(correction)

    def work(_: Progress) -> dict[str, Any]:
        text, label, threshold = correction.text, correction.label, correction.threshold
        corrected, moves = model.correct(text, label, threshold, host().limits)
        moved = [
            {"word": m.word, "before": write_number(m.before), "after": write_number(m.after)}
            for m in moves
        ]
        if correction.model:
            return {"model": keep(corrected), "moves": moved, **describe(corrected)}
        pairs = [
            [word, write_number(weight)] for word, weight in corrected.chosen_weights().items()
        ]
        return {"weights": pairs, "bias": write_number(corrected.bias), "moves": moved}

    return answer(work, heavy=len(model.vocabulary) > LIGHT_WORDS)


def looked_up(lookup: Lookup) -> dict[str, Any]:
    host().limits.check("email_length", len(lookup.text), "text")
    found = _find(lookup).look_up(lookup.text).items()
    return {"weights": [[word, None if w is None else write_number(w)] for word, w in found]}


def as_file(which: WithThreshold) -> Response:
    model = _find(which)
    with heavy_slot(len(model.vocabulary) > LIGHT_WORDS):
        headers = {"Content-Disposition": "attachment; filename=spam-filter.json"}
        return Response(
            model.with_threshold(which.threshold).as_file(),
            mimetype="application/json",
            headers=headers,
        )


def answer_loading() -> Response:
    if "file" not in request.files:
        raise InputError("Add the file of a saved filter.", "file")
    data = request.files["file"].read()

    def work(_: Progress) -> dict[str, Any]:
        model = SpamFilter.from_file(data, host().limits)
        return {"model": keep(model), **describe(model)}

    return answer(work, heavy=len(data) > LIGHT_FILE_BYTES)
