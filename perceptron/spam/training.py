"""From labelled mail to a filter and an honest account of how good it is."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.arrays import give_back_memory, strings, to_numpy
from perceptron.readers.labels import meaning
from perceptron.readers.mailbox import FileReport, Mailbox, Source, read_mailbox
from perceptron.readers.report import Label, shorten
from perceptron.spam import evaluation
from perceptron.spam.counting import Counted, count_words
from perceptron.spam.evaluation import Confusion
from perceptron.spam.filter import SpamFilter
from perceptron.spam.fitting import fit
from perceptron.spam.recipe import SWITCHES, Plan, Recipe, recipe_named, word_list
from perceptron.spam.split import Split, split_mail

INBOX = Path(__file__).with_name("inbox.tsv")
MISJUDGED_SHOWN = 50
LARGE_BYTES = 16_000_000
BYTES_AN_INPUT = 10  # about, since a word that comes again in an email is no new input

File = Source | str | os.PathLike[str]
Mail = Mailbox | File | Iterable[File]


@dataclass(frozen=True)
class Misjudged:
    """A held-out email, what it really is, and the sum that it got."""

    text: str
    label: Label
    sum: float


@dataclass(frozen=True)
class Training:
    """A filter, and how it did. The errors are counts of emails after each epoch."""

    filter: SpamFilter
    spam_read: int
    ham_read: int
    files: tuple[FileReport, ...]
    trained_on: int
    spam_trained_on: int
    duplicates: int
    training_errors: tuple[int, ...]
    held_out_errors: tuple[int, ...]
    test: Confusion
    thresholds: dict[float, Confusion]
    misjudged: tuple[Misjudged, ...]


class OneClassError(InputError):
    """Mail of one class only. More mail would cure it, where other mail cures most refusals."""

    def __init__(self, message: str, missing: str) -> None:
        super().__init__(message, "data")
        self.missing = missing


def labelled(texts: Iterable[str], labels: Iterable[object], field: str = "data") -> Mailbox:
    """A mailbox of texts in memory. A label is spam or ham, 1 or 0, or true or false."""
    texts, names = list(texts), [str(label) for label in labels]
    if len(texts) != len(names):
        raise InputError(f"There are {len(texts):,} texts but {len(names):,} labels.", field)
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(f"Email {number:,} is not text.", field)
    meanings = {name: _is_spam(name, field) for name in dict.fromkeys(names)}
    spam = np.array([meanings[name] for name in names], bool)
    return Mailbox(pa.chunked_array([strings(texts)]), spam, ())


def _is_spam(name: str, field: str) -> bool:
    is_spam = meaning(name)
    if is_spam is None:
        raise InputError(f"“{shorten(name)}” is not a label. Write spam or ham.", field)
    return is_spam


def train_filter(
    mail: Mail = INBOX,
    *,
    test: Mail | None = None,
    recipe: Recipe | str = "textbook",
    words: str | Sequence[str] | None = None,
    epochs: int = Plan.epochs,
    held_out: float = Plan.held_out,
    seed: int = Plan.seed,
    limits: Limits = DEFAULT_LIMITS,
    progress: Progress = unwatched,
) -> Training:
    """Train on files, folders or a `labelled` mailbox; by default, on the built-in inbox.

    >>> train_filter(recipe="strong").filter.classify("Claim your free prize now!").label
    'spam'
    """
    plan = Plan(
        recipe=recipe if isinstance(recipe, Recipe) else recipe_named(str(recipe)),
        words=None if words is None else word_list(words),
        epochs=epochs,
        held_out=held_out,
        seed=seed,
    )
    unseen = None if test is None else _read(test, "test", limits, progress)
    return train(_read(mail, "data", limits, progress), unseen, plan, limits, progress)


def _is_file(given: object) -> bool:
    return isinstance(given, Source | str | os.PathLike)


def _read(mail: Mail, field: str, limits: Limits, progress: Progress) -> Mailbox:
    if isinstance(mail, Mailbox):
        return mail
    files = list(mail) if isinstance(mail, Iterable) and not isinstance(mail, str) else [mail]
    # An open file or a data frame gives strings too: its lines, or its columns' names.
    in_memory = hasattr(mail, "read") or hasattr(mail, "columns")
    if in_memory or not all(map(_is_file, files)):
        problem = "Give the path of a file or folder, or a list of them."
        raise InputError(f"{problem} For texts in memory, give labelled(texts, labels).", field)
    return read_mailbox(files, field=field, limits=limits, progress=progress)


def train(
    mail: Mailbox, test: Mailbox | None, plan: Plan, limits: Limits, progress: Progress
) -> Training:
    """Train by the plan, and judge the test mail or else a held-out share."""
    texts, spam, counted, split = prepare(mail, test, plan, limits, progress)
    result = fit(counted, spam, split, plan, progress)
    sums, truth = result.sums, spam[split.held_out]
    wrong = tuple(
        Misjudged(
            texts[split.held_out[row]].as_py(), "spam" if truth[row] else "ham", sums.item(row)
        )
        for row in evaluation.misjudged(sums, truth)[:MISJUDGED_SHOWN]
    )
    return Training(
        filter=result.filter,
        spam_read=int(mail.spam.sum()),
        ham_read=int((~mail.spam).sum()),
        files=mail.files + (test.files if test else ()),
        trained_on=len(split.training),
        spam_trained_on=int(spam[split.training].sum()),
        duplicates=split.duplicates,
        training_errors=result.training_errors,
        held_out_errors=result.held_out_errors,
        test=evaluation.confusion(sums, truth),
        thresholds=evaluation.trade_off(sums, truth, plan.threshold),
        misjudged=wrong,
    )


def switch_effects(
    mail: Mailbox, test: Mailbox | None, plan: Plan, limits: Limits, progress: Progress
) -> dict[str, int]:
    """For each switch, the held-out errors with that one alone set the other way."""
    _, spam, counted, split = prepare(mail, test, plan, limits, progress)
    errors: dict[str, int] = {}

    def report(_stage: str, _share: float) -> None:
        progress("Trying each switch", len(errors) / len(SWITCHES))

    for name in SWITCHES:
        flipped = replace(plan.recipe, **{name: not getattr(plan.recipe, name)})
        other = replace(plan, recipe=flipped)
        errors[name] = fit(counted, spam, split, other, report).held_out_errors[-1]
    return errors


def prepare(
    mail: Mailbox, test: Mailbox | None, plan: Plan, limits: Limits, progress: Progress
) -> tuple[pa.ChunkedArray, Array, Counted, Split]:
    """All that is the same under every recipe. Test mail follows the rest."""
    limits.check("epochs", plan.epochs, "epochs")
    limits.check("chosen_words", len(plan.words or ()), "words")
    limits.check("messages", len(mail.spam), "data")
    _need_both_classes(mail.spam)
    boxes = [mail, test] if test else [mail]
    texts = pa.chunked_array([chunk for box in boxes for chunk in box.texts.chunks])
    spam = np.concatenate([box.spam for box in boxes])
    lengths = to_numpy(pc.binary_length(texts))
    words = int(np.minimum(lengths, limits.email_length).sum()) // BYTES_AN_INPUT
    limits.check("work", words * plan.epochs, "epochs")
    # As much of each as could be typed, so that any email can be opened and judged again.
    if lengths.max() > limits.email_length:
        texts = pa.chunked_array([_cut(chunk, limits.email_length) for chunk in texts.chunks])
    if lengths.sum() > LARGE_BYTES:  # reading it left much behind
        give_back_memory()
    counted = count_words(texts, progress)
    if counted.signs.all():
        raise InputError("These messages hold no words to learn from.", "data")
    return texts, spam, counted, split_mail(counted.fingerprints(), spam, len(mail.spam), plan)


def _cut(texts: pa.Array, length: int) -> pa.Array:
    too_long = np.from_dlpack(pc.binary_length(texts)).max(initial=0) > length
    return pc.utf8_slice_codeunits(texts, 0, length) if too_long else texts


def _need_both_classes(spam: Array) -> None:
    if not len(spam):
        raise InputError("Add some spam and some ham to learn from.", "data")
    if spam.all() or not spam.any():
        found, missing = ("spam", "ham") if spam.all() else ("ham", "spam")
        problem = f"All of this mail is {found}, and a filter needs both classes to learn from."
        raise OneClassError(f"{problem} Add some {missing}.", missing)
