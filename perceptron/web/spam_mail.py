"""Training on the mail of a request. The mail is dropped as soon as the answer is made."""

import time
from dataclasses import asdict
from functools import lru_cache, partial
from typing import Any

from flask import Response, jsonify, request

from perceptron.charts.spam import error_curve
from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.archive import ARCHIVES, COMPRESSED
from perceptron.readers.corpora import CORPORA, fetch_corpus
from perceptron.readers.kinds import kind_of
from perceptron.readers.mailbox import Mailbox, Source, read_mailbox
from perceptron.readers.report import Label, TableFormat
from perceptron.spam.recipe import SWITCHES, Plan
from perceptron.spam.training import INBOX, Training, switch_effects, train
from perceptron.web.cache import Cache, model_cache
from perceptron.web.jobs import answer, answer_in_turn
from perceptron.web.settings import host
from perceptron.web.spam_filters import describe, keep
from perceptron.web.spam_schemas import ZONES, Columns, TrainForm

BUILT_IN = "inbox"
LIGHT_WORK = 5_000_000  # bytes × epochs: about a twentieth of a second
LIGHT_WORDS = 100
LABELS: dict[str, Label] = {"spam": "spam", "ham": "ham"}

Uploads = dict[str, list[Source]]


def answer_training(form: TrainForm) -> Response:
    plan, uploads = form.plan(), _uploads(form)
    if _is_built_in(form, uploads):
        return jsonify(_built_in_training(plan))

    def work(progress: Progress) -> dict[str, Any]:
        training = train(*_read(form, uploads, progress), plan, host().limits, progress)
        return {"model": keep(training.filter), **_report(training)}

    return (
        answer(work, heavy=True) if _is_heavy(form, uploads, trainings=1) else answer_in_turn(work)
    )


def answer_effects(form: TrainForm) -> Response:
    plan, uploads = form.plan(), _uploads(form)
    if _is_built_in(form, uploads):
        return jsonify(errors=_built_in_effects(plan, host().limits))

    def work(progress: Progress) -> dict[str, Any]:
        mail, test = _read(form, uploads, progress)
        return {"errors": switch_effects(mail, test, plan, host().limits, progress)}

    return answer(work, heavy=_is_heavy(form, uploads, trainings=len(SWITCHES)))


def _uploads(form: TrainForm) -> Uploads:
    """The files to learn from and those to test on."""
    if form.corpus not in (None, BUILT_IN, *CORPORA):
        raise InputError(f"The corpus is one of {', '.join([BUILT_IN, *CORPORA])}.", "corpus")
    uploads: Uploads = {"data": [], "test": []}
    for zone in ZONES:
        if request.form.get(zone):
            raise InputError(f"Send “{zone}” as a file with a name, not as a plain field.", zone)
        for file in request.files.getlist(zone):
            name, data = file.filename or "", file.read()
            if name or data:  # a form sends its empty file fields too
                chosen = (form.columns or {}).get(name.partition("/")[0], Columns())
                source = Source(
                    name,
                    data,
                    LABELS.get(zone),
                    chosen.label_column,
                    chosen.text_columns,
                    TableFormat(chosen.delimiter, chosen.skip, chosen.header),
                    chosen.encoding,
                )
                uploads["test" if zone == "test" else "data"].append(source)
    return uploads


def _is_heavy(form: TrainForm, uploads: Uploads, trainings: int) -> bool:
    files = [*uploads["data"], *uploads["test"]]
    epochs = trainings * max(form.epochs, Plan.epochs)  # with fewer, counting words is the job
    if form.corpus or epochs * sum(len(file.data) for file in files) > LIGHT_WORK:
        return True
    return any(kind_of(file.name, file.data) in {*ARCHIVES, *COMPRESSED, "xlsx"} for file in files)


def _read(form: TrainForm, uploads: Uploads, progress: Progress) -> tuple[Mailbox, Mailbox | None]:
    """Read the files, and let go of their bytes."""
    data, test, limits = uploads.pop("data"), uploads.pop("test"), host().limits
    if form.corpus == BUILT_IN:
        data.append(Source(INBOX.name, INBOX.read_bytes()))
    elif form.corpus:
        data += fetch_corpus(CORPORA[form.corpus], host().cache_dir / "corpora", progress)
    read = partial(read_mailbox, folders=form.folders, limits=limits, progress=progress)
    return read(data), read(test, field="test") if test else None


def _report(training: Training) -> dict[str, Any]:
    about = describe(training.filter)
    curve = error_curve(
        training.training_errors,
        training.trained_on,
        training.held_out_errors,
        training.test.emails,
    )
    return {
        "read": {"spam": training.spam_read, "ham": training.ham_read},
        "test": vars(training.test),
        "recipe": training.filter.recipe.name,
        "trained_on": training.trained_on,
        "duplicates": training.duplicates,
        "errors": {"training": training.training_errors, "held_out": training.held_out_errors},
        "thresholds": [{"threshold": at, **vars(c)} for at, c in training.thresholds.items()],
        "misjudged": [vars(email) for email in training.misjudged],
        "files": [asdict(file) for file in training.files],
        **about,
        "figures": {"errors": curve, **about["figures"]},
    }


# A whole class trains on the built-in inbox in the same few ways, and it is nobody's mail.
# So those answers are remembered, and cost next to nothing.


def _is_built_in(form: TrainForm, uploads: Uploads) -> bool:
    few_words = len(form.plan().words or ()) <= LIGHT_WORDS
    return form.corpus == BUILT_IN and few_words and not any(uploads.values())


@lru_cache(maxsize=1)
def _inbox() -> Mailbox:
    return read_mailbox([INBOX])


def _built_in_training(plan: Plan) -> dict[str, Any]:
    cache, minute = model_cache(), int(time.time() // 60)
    remembered = _train_this_minute(plan, host().limits, cache, minute)
    if cache.has(remembered["model"]):
        return remembered
    return _train_this_minute.__wrapped__(plan, host().limits, cache, minute)


@lru_cache(maxsize=128)
def _train_this_minute(plan: Plan, limits: Limits, _cache: Cache, _minute: int) -> dict[str, Any]:
    """An id is shared for a minute at most, so that nobody is handed one about to expire."""
    training = train(_inbox(), None, plan, limits, unwatched)
    return {"model": keep(training.filter), **_report(training)}


@lru_cache(maxsize=512)
def _built_in_effects(plan: Plan, limits: Limits) -> dict[str, int]:
    return switch_effects(_inbox(), None, plan, limits, unwatched)
