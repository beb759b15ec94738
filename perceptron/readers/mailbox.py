"""Whatever mail people have, read into texts and labels.

>>> mailbox = read_mailbox([Source("mail.csv", b"label,text\\nspam,Win now\\nham,See you\\n")])
>>> mailbox.texts.to_pylist(), mailbox.spam.tolist()
(['Win now', 'See you'], [True, False])
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers import archive
from perceptron.readers.archive import Allowance, Member
from perceptron.readers.gathering import Gathering
from perceptron.readers.kinds import UNREAD, kind_of
from perceptron.readers.labels import mentioned, stated, word_label
from perceptron.readers.mail_file import Place, UnlabelledError, read_text_file, read_workbook_file
from perceptron.readers.mail_table import Choice
from perceptron.readers.report import (
    ColumnsError,
    FileReport,
    Label,
    Skipped,
    check_legible,
    shorten,
    skip,
)

__all__ = ["ColumnsError", "FileReport", "Mailbox", "Skipped", "Source", "read_mailbox"]

STAGE = "Reading mail"
LEGIBLE_SAMPLE = 40  # messages

# What operating systems, mail programs and the makers of corpora leave beside the mail.
_LITTER = re.compile(
    r"(?:^|/)(?:__MACOSX/|\.git/|\.[^/]*$|(?:readme|licen[cs]e|summary)(?:\.\w+)?$"
    r"|(?:cmds|thumbs\.db|desktop\.ini|table_of_contents|archive_browser\.html|info\.plist"
    r"|dovecot(?:-uidlist|-keywords|\.index[\w.]*))$)|\.msf$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """A file. `label` is its drop zone; the columns, counted from 0, override the reader's."""

    name: str
    data: bytes
    label: Label | None = None
    label_column: int | None = None
    text_columns: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Mailbox:
    """Each message's text, whether it is spam, and a report on each file."""

    texts: pa.ChunkedArray
    spam: NDArray[np.bool_]
    files: tuple[FileReport, ...]


def read_mailbox(
    sources: Sequence[Source | str | os.PathLike[str]],
    *,
    field: str = "data",
    limits: Limits = DEFAULT_LIMITS,
    progress: Progress = unwatched,
) -> Mailbox:
    """Read uploads, files or folders, or refuse with a message that names the file and cause."""
    if not sources:
        raise InputError("Add a file of mail.", field)
    uploaded = sum(len(source.data) for source in sources if isinstance(source, Source))
    limits.check("upload_bytes", uploaded, field)
    into, allowance = Gathering(limits, field), Allowance(limits, field)
    files = []
    for done, given in enumerate(sources):

        def report(share: float, done: int = done) -> None:
            progress(STAGE, (done + share) / len(sources))

        report(0.0)
        source = given if isinstance(given, Source) else Source(Path(given).name, b"")
        choice = Choice(source.name, field, source.label_column, source.text_columns)
        place = Place(source.name, choice, source.label, None, False, report)
        with _naming(source.name):
            if len(sources) > 1 and _LITTER.search(source.name):  # a whole folder was dropped
                into.notes.append(skip("not mail", source.name))
                kind = "other"
            elif isinstance(given, Source):
                kind = _read_file(given.data, place, into, allowance)
            else:
                kind = _read_path(Path(given), place, into, allowance)
        files.append(into.end_file(source.name, kind))
    texts, spam = into.messages()
    if not len(spam):
        reasons = "; ".join(note.reason.rstrip(".") for note in files[0].skipped)
        problem = f"No messages were found in “{shorten(files[0].name, 80)}”."
        raise InputError(f"{problem} Left out: {reasons}." if reasons else problem, field)
    spread = range(0, len(spam), 1 + len(spam) // LEGIBLE_SAMPLE)
    check_legible([texts[at].as_py()[:200] for at in spread], field)
    progress(STAGE, 1.0)
    return Mailbox(texts, spam, tuple(files))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Put the name of the file before any refusal."""
    try:
        yield
    except InputError as refusal:
        refusal.message = f"“{shorten(name, 80)}”: {refusal.message}"
        refusal.args = (refusal.message,)
        raise


def _read_path(path: Path, place: Place, into: Gathering, allowance: Allowance) -> str:
    def load(file: Path) -> bytes:
        try:
            allowance.spend(file.stat().st_size)
            return file.read_bytes()
        except OSError as error:
            problem = f"{file} cannot be read: {error.strerror}."
            raise InputError(problem, allowance.field) from None

    if not path.is_dir():
        named = word_label(path.parent.name)
        return _read_file(load(path), replace(place, named=named), into, allowance)
    found = sorted(file for file in path.rglob("*") if file.is_file())
    members = (
        (file.relative_to(path).as_posix(), load(file), done / len(found))
        for done, file in enumerate(found)
    )
    _read_members(members, replace(place, named=mentioned(path.name)), into, allowance, True)
    return "folder"


def _read_file(data: bytes, place: Place, into: Gathering, allowance: Allowance) -> str:
    """Read a file that was given by itself, or lies in a folder on disk. It may be an archive."""
    kind, report = kind_of(place.path, data), place.report
    if kind in archive.COMPRESSED:
        data = archive.decompress(data, kind, allowance, _part(report, 0.0, 0.5))
        place = replace(
            place, path=place.path.rpartition(".")[0] or place.path, report=_part(report, 0.5, 1.0)
        )
        kind = kind_of(place.path, data)
        if kind == "zip" or kind in archive.COMPRESSED:
            raise _nested(place)
    if kind not in archive.ARCHIVES:
        return _read_single(data, kind, place, _by_folder(place.path.split("/")[:-1]), into)
    members = (archive.zip_members if kind == "zip" else archive.tar_members)(data, allowance)
    named = _by_folder(place.path.split("/")) or place.named
    _read_members(members, replace(place, named=named), into, allowance, False)
    return kind


def _part(report: Callable[[float], None], start: float, end: float) -> Callable[[float], None]:
    return lambda share: report(start + share * (end - start))


def _nested(place: Place) -> InputError:
    problem = "An archive inside an archive is not read. Unpack the outer one and add its files."
    return InputError(problem, place.choice.field)


def _read_members(
    members: Iterable[Member], outer: Place, into: Gathering, allowance: Allowance, on_disk: bool
) -> None:
    """Read the files of an archive or folder. One that cannot be used is noted and passed over."""
    before, refusals, folders = into.count, [], set()
    class_of = cache(_by_folder)
    for done, (name, data, share) in enumerate(members):
        if done % 50 == 0:
            outer.report(share)
        path = name.replace("\\", "/")
        kind = kind_of(path, data)
        folder = tuple(path.split("/")[:-1])
        label = class_of(folder)
        if (
            kind == "empty"
            and label
            and path.lower().endswith((".txt", ".eml"))
            and not _LITTER.search(path)
        ):
            into.add("", outer.settle(label))  # a message that says nothing
            continue
        if _LITTER.search(path) or kind in UNREAD:
            into.notes.append(skip("empty file" if kind == "empty" else "not mail", path))
            continue
        folders.add(folder)
        standing = _part(outer.report, share, share)
        place = Place(path, outer.choice, outer.zone, label or outer.named, True, standing)
        try:
            with _naming(path):
                if kind not in archive.ARCHIVES:
                    _read_single(data, kind, place, label, into)
                elif on_disk:
                    _read_file(data, place, into, allowance)
                else:
                    raise _nested(place)
        except (ColumnsError, UnlabelledError) as refusal:
            refusals.append((len(data), refusal))
            unlabelled = isinstance(refusal, UnlabelledError)
            reason = "no spam or ham in its name or folder" if unlabelled else refusal.message
            into.notes.append(skip(reason, path))
    if refusals and into.count == before:
        raise max(refusals, key=lambda pair: pair[0])[1]
    if not outer.zone:
        _check_folders(folders, outer)


def _check_folders(folders: set[tuple[str, ...]], outer: Place) -> None:
    """In `Spam test/{Junk, Inbox, Archive}` the outer name is a title, and Archive is not spam."""
    parents = {path[:at] for path in folders for at, name in enumerate(path) if mentioned(name)}
    for path in sorted(folders):
        said = max((at + 1 for at, name in enumerate(path) if mentioned(name)), default=0)
        beside = any(path[:at] in parents for at in range(said, len(path)))
        if beside and (said or outer.named):
            problem = f"The folder “{shorten('/'.join(path), 80)}” does not say spam or ham"
            advice = "though one beside it does. Rename it, or take it out."
            raise InputError(f"{problem}, {advice}", outer.choice.field)


def _by_folder(folders: Sequence[str]) -> Label | None:
    """The class of the innermost folder that has one."""
    return next(filter(None, map(mentioned, reversed(folders))), None)


def _read_single(
    data: bytes, kind: str, place: Place, by_folder: Label | None, into: Gathering
) -> str:
    field = place.choice.field
    if kind in UNREAD:
        raise InputError(UNREAD[kind], field)
    by_name = stated(place.path.rpartition("/")[2])
    if by_folder and by_name and by_folder != by_name:
        problem = f"Its name says {by_name} but its folder says {by_folder}. Rename one of them."
        raise InputError(problem, field)
    if by_folder:
        place.settle(by_folder)
    if (named := by_folder or by_name or place.named) != place.named:
        place = replace(place, named=named)
    return (read_workbook_file if kind == "xlsx" else read_text_file)(data, place, into)
