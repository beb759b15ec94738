"""Finding the filter that a request means, and putting its work into JSON."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from flask import Response, request

from perceptron.charts.spam import strongest_weights
from perceptron.charts.style import Figure
from perceptron.learning.numbers import write_number
from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.spam.corrections import Layers
from perceptron.spam.filter import SpamFilter
from perceptron.spam.game import edits
from perceptron.spam.packing import pack, unpack
from perceptron.spam.prediction import Prediction
from perceptron.spam.recipe import EXAMPLE_BIAS, EXAMPLE_WEIGHTS
from perceptron.web.cache import model_cache
from perceptron.web.settings import host
from perceptron.web.spam_schemas import Correction, Email, Lookup, WhichFilter, WithThreshold

LEADING_TERMS = 8  # as many as a slide holds
STRONGEST_A_SIDE = 5
QUICK_TO_WRITE = 50_000  # words


class ExpiredError(InputError):
    status = 404


@lru_cache(maxsize=1)
def _example() -> SpamFilter:
    return SpamFilter.from_weights(EXAMPLE_WEIGHTS, EXAMPLE_BIAS)


def _find(which: WhichFilter) -> tuple[SpamFilter | Layers, str]:
    """The filter, and the id of the trained one that it is or that it corrects."""
    if which.model is None:
        if which.weights is None and which.bias is None:
            return _example(), ""
        weights = EXAMPLE_WEIGHTS if which.weights is None else which.weights
        return SpamFilter.from_weights(weights, which.bias, host().limits), ""
    if which.weights is not None or which.bias is not None:
        raise InputError("Give either a model or weights with a bias, not both.", "weights")
    model, base = _stored(which.model)
    return (Layers(_stored(base)[0], model), base) if base else (model, which.model)


def _stored(key: str) -> tuple[SpamFilter, str]:
    packed = model_cache().get(key)
    if packed is None:
        kept = f"the server keeps one for at most {host().cache_minutes} minutes after its last use"
        raise ExpiredError(f"This filter has expired or is unknown: {kept}. Train again.", "model")
    return unpack(packed)


def _for_text(which: Lookup, original: str = "") -> SpamFilter:
    host().limits.check("email_length", len(which.text), "text")
    host().limits.check("email_length", len(original), "original")
    model, _ = _find(which)
    return model.about(f"{which.text} {original}") if isinstance(model, Layers) else model


def keep(model: SpamFilter) -> str:
    """Put a trained filter in the cache, and give its id."""
    return model_cache().put(pack(model))


def describe(model: SpamFilter | Layers) -> dict[str, Any]:
    """What the page shows of any filter, wherever it came from."""
    if isinstance(model, Layers):
        words, model = len(model), model.strongest(STRONGEST_A_SIDE)
    else:
        words = len(model.vocabulary)
    return {"words": words, "figures": {"strongest": _strongest(model)}}


def _strongest(model: SpamFilter) -> Figure:
    spam, ham = model.strongest("spam", STRONGEST_A_SIDE), model.strongest("ham", STRONGEST_A_SIDE)
    return strongest_weights(spam, ham)


def judged(email: Email) -> dict[str, Any]:
    model, limits = _for_text(email, email.original or ""), host().limits
    model = model.with_threshold(email.threshold)
    found = written(model.classify(email.text, limits=limits), model)
    found["threshold"] = write_number(model.threshold)
    if email.original is not None:
        checkpoint(slow_ahead=len(email.original) * len(email.text) > 10**9)
        found["edits"] = edits(email.original, email.text)
        if email.original.strip():
            found["original_label"] = model.classify(email.original, limits=limits).label
    return found if email.model else found | describe(model)


def written(prediction: Prediction, model: SpamFilter) -> dict[str, Any]:
    """A verdict and all its working, with the numbers as exact text."""
    numbers = (
        each.written() for each in (prediction.values, prediction.weights, prediction.products)
    )
    terms = [
        {"word": word, "count": count, "value": value, "weight": weight, "product": product}
        for word, count, value, weight, product in zip(
            prediction.words, prediction.counts, *numbers, strict=True
        )
    ]
    return {
        "label": prediction.label,
        "sum": write_number(prediction.sum),
        "terms": terms,
        "unknown": prediction.unknown,
        "pieces": prediction.pieces,
        **_for_reading(prediction, in_given_order=model.chosen is not None),
    }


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
        "leading": sorted(leading),
        "rest": write_number(prediction.sum - shown),
    }


def corrected(correction: Correction) -> dict[str, Any]:
    text, limits = correction.text, host().limits
    limits.check("email_length", len(text), "text")
    (model, base), lesson = (
        _find(correction),
        (text, correction.label, correction.threshold, limits),
    )
    if isinstance(model, SpamFilter) and model.chosen is not None:  # it has few words
        model, moves = model.correct(*lesson)
        pairs = [[word, write_number(weight)] for word, weight in model.chosen_weights().items()]
        by_hand = {"weights": pairs, "bias": write_number(model.bias)}
        found = {"model": keep(model), **describe(model)} if base else by_hand
    else:
        layers = model if isinstance(model, Layers) else Layers.over(model)
        changes, moves = layers.about(text).correct(*lesson, layers.base.usual_scale)
        key = model_cache().put(pack(changes, base))
        found = {"model": key, **describe(Layers(layers.base, changes))}
    moved = [
        {"word": move.word, "before": write_number(move.before), "after": write_number(move.after)}
        for move in moves
    ]
    return {**found, "moves": moved}


def looked_up(lookup: Lookup) -> dict[str, Any]:
    found = _for_text(lookup).look_up(lookup.text).items()
    return {"weights": [[word, None if w is None else write_number(w)] for word, w in found]}


def as_file(which: WithThreshold) -> Response:
    model, _ = _find(which)
    model = model.whole() if isinstance(model, Layers) else model
    checkpoint(slow_ahead=len(model.vocabulary) > QUICK_TO_WRITE)
    return Response(
        model.with_threshold(which.threshold).as_file(),
        mimetype="application/json",
        headers={"Content-Disposition": "attachment; filename=spam-filter.json"},
    )


def loaded() -> dict[str, Any]:
    if "file" not in request.files:
        raise InputError("Add the file of a saved filter.", "file")
    model = SpamFilter.from_file(request.files["file"].read(), host().limits)
    return {"model": keep(model), **describe(model)}
