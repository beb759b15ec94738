"""Training on the mail of a request. The mail is dropped as soon as the answer is made."""

import hashlib
from dataclasses import asdict, replace
from functools import lru_cache, partial
from typing import Any

from flask import request

from perceptron.charts.spam import error_curve
from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.corpora import CORPORA, fetch_corpus
from perceptron.readers.mailbox import Mailbox, Source, read_mailbox
from perceptron.readers.report import Label, TableFormat
from perceptron.spam.packing import pack
from perceptron.spam.recipe import Plan
from perceptron.spam.replay import Replay, replay
from perceptron.spam.training import INBOX, Training, switch_effects, train
from perceptron.web.cache import model_cache
from perceptron.web.jobs import progress
from perceptron.web.settings import host
from perceptron.web.spam_filters import describe, keep
from perceptron.web.spam_schemas import ZONES, Columns, StepsForm, TrainForm
from perceptron.web.spam_steps import window_of

BUILT_IN = "inbox"
REMEMBERED_WORDS = 100
LABELS: dict[str, Label] = {"spam": "spam", "ham": "ham"}

Uploads = dict[str, list[Source]]


def trained(form: TrainForm) -> dict[str, Any]:
    plan, uploads = form.plan(), _uploads(form)
    if _is_built_in(form, uploads):
        return _built_in_training(plan)
    training = train(*_read(form, uploads), plan, host().limits, progress)
    return {"model": keep(training.filter), **_report(training)}


def stepped(form: StepsForm) -> dict[str, Any]:
    plan, uploads = form.plan(), _uploads(form)
    if _is_built_in(form, uploads):
        return window_of(_replay_inbox(replace(plan, threshold=0), host().limits), form.step)
    return window_of(replay(*_read(form, uploads), plan, host().limits, progress), form.step)


def effects(form: TrainForm) -> dict[str, int]:
    plan, uploads = form.plan(), _uploads(form)
    if _is_built_in(form, uploads):
        return _built_in_effects(plan, host().limits)
    return switch_effects(*_read(form, uploads), plan, host().limits, progress)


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
            file.close()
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


def _read(form: TrainForm, uploads: Uploads) -> tuple[Mailbox, Mailbox | None]:
    """Read the files, and let go of their bytes."""
    data, test, limits = uploads.pop("data"), uploads.pop("test"), host().limits
    if form.corpus == BUILT_IN:
        data.append(Source(INBOX.name, INBOX.read_bytes()))
    elif form.corpus:
        checkpoint(slow_ahead=True)
        data += fetch_corpus(CORPORA[form.corpus], host().cache_dir / "corpora", progress)
    read = partial(read_mailbox, folders=form.folders, limits=limits, progress=progress)
    return read(data), read(test, field="test") if test else None


def _report(training: Training) -> dict[str, Any]:
    about = describe(training.filter)
    # At the start every weight is 0, so every spam is missed.
    curve = error_curve(
        (training.spam_trained_on, *training.training_errors),
        training.trained_on,
        (training.test.spam, *training.held_out_errors),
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
    few_words = len(form.plan().words or ()) <= REMEMBERED_WORDS
    return form.corpus == BUILT_IN and few_words and not any(uploads.values())


@lru_cache(maxsize=1)
def _inbox() -> Mailbox:
    return read_mailbox([INBOX])


def _built_in_training(plan: Plan) -> dict[str, Any]:
    report, packed = _train_inbox(plan, host().limits)
    if not model_cache().has(report["model"]):
        model_cache().put(packed, report["model"])
    return report


@lru_cache(maxsize=128)
def _train_inbox(plan: Plan, limits: Limits) -> tuple[dict[str, Any], bytes]:
    training = train(_inbox(), None, plan, limits, progress)
    packed = pack(training.filter)
    return {"model": hashlib.sha256(packed).hexdigest()[:32], **_report(training)}, packed


@lru_cache(maxsize=8)
def _replay_inbox(plan: Plan, limits: Limits) -> Replay:
    return replay(_inbox(), None, plan, limits, progress)


@lru_cache(maxsize=512)
def _built_in_effects(plan: Plan, limits: Limits) -> dict[str, int]:
    return switch_effects(_inbox(), None, plan, limits, progress)
