"""Whatever mail people have, read into texts and labels.

>>> mailbox = read_mailbox([Source("mail.csv", b"label,text\\nspam,Win now\\nham,See you\\n")])
>>> mailbox.texts.to_pylist(), mailbox.spam.tolist()
(['Win now', 'See you'], [True, False])
"""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers import archive
from perceptron.readers.archive import Allowance, Member
from perceptron.readers.folders import LITTER, Answers
from perceptron.readers.kinds import kind_of
from perceptron.readers.labels import word_label
from perceptron.readers.report import SHOWN_ROWS, ColumnsError, Label, Skipped, merge, shorten
from perceptron.readers.upload import MailFolder, Source, Upload

__all__ = ["ColumnsError", "FileReport", "Mailbox", "Skipped", "Source", "read_mailbox"]

STAGE = "Reading mail"
MOST_FOLDERS = 200  # to list
STRAY_NOTES = 3

Given = Source | str | os.PathLike[str]
Report = Callable[[float], None]  # is told the share of the work that is done


@dataclass(frozen=True)
class FileReport:
    """What one file or folder gave. From `format` on, the fields describe its first table."""

    name: str
    kind: str
    spam: int
    ham: int
    first_rows: tuple[tuple[Label, str], ...]
    skipped: tuple[Skipped, ...]
    folders: tuple[MailFolder, ...]
    encoding: str | None
    format: dict[str, Any] | None = None
    columns: tuple[str, ...] = ()
    rows: Sequence[Sequence[str]] = ()
    label_column: int | None = None
    text_columns: tuple[int, ...] = ()


@dataclass(frozen=True)
class Mailbox:
    """Each message's text, whether it is spam, and a report on each file."""

    texts: pa.ChunkedArray
    spam: NDArray[np.bool_]
    files: tuple[FileReport, ...]


class UnlabelledError(InputError):
    """Nothing says what some `folders` hold. `files` is what was understood so far."""

    def __init__(self, folders: list[MailFolder], files: list[FileReport], field: str) -> None:
        names = ", ".join(f"“{shorten(folder.name, 120)}”" for folder in folders[:8])
        names += ", …" * (len(folders) > 8)
        if all(folder.kind == "gmail" for folder in folders):
            problem = f"One of these Gmail labels could mean spam: {names}. Say which."
        else:
            problem = f"Nothing says whether the mail in {names} is spam or ham."
            if any(file.columns and not file.spam + file.ham for file in files):
                problem += " No column holds labels."
            problem += " Add it as spam or as ham, call its folder spam or ham, or say which it is."
        super().__init__(problem, field)
        self.folders = [asdict(folder) for folder in folders[:MOST_FOLDERS]]
        self.files = [asdict(file) for file in files[:MOST_FOLDERS]]


def read_mailbox(
    sources: Sequence[Given],
    *,
    folders: Answers | None = None,
    field: str = "data",
    limits: Limits = DEFAULT_LIMITS,
    progress: Progress = unwatched,
) -> Mailbox:
    """Read uploads, files or folders, or refuse with a message that names the file and cause.

    `folders` says, by name, that a folder or Gmail label holds `spam` or `ham`, or to `skip` it.
    """
    if not sources:
        raise InputError("Add a file of mail.", field)
    limits.check("upload_bytes", sum(len(s.data) for s in sources if isinstance(s, Source)), field)
    allowance, uploads, count = Allowance(limits, field), [], 0
    runs = groupby(enumerate(sources), _dropped_folder)
    groups = [[given for _, given in run] for _, run in runs]
    for done, group in enumerate(groups):
        report = _part(partial(progress, STAGE), done, len(groups))
        source = group[0] if isinstance(group[0], Source) else Source(Path(group[0]).name, b"")
        source = replace(source, name=source.name.partition("/")[0], data=b"")
        try:
            files = [file for given in group for file in _load(given, allowance)]
            uploads.append(_read(source, files, len(groups) > 1, folders or {}, allowance, report))
        except InputError as refusal:
            refusal.message = f"“{shorten(source.name, 80)}”: {refusal.message}"
            refusal.args, vars(refusal)["file"] = (refusal.message,), source.name
            raise
        count += len(uploads[-1].spam)
        limits.check("messages", count, field)
    mailbox = _gather(uploads, field)
    progress(STAGE, 1.0)
    return mailbox


def _part(report: Report, part: int, parts: int) -> Report:
    return lambda share: report((part + share) / parts)


def _read(
    source: Source,
    files: list[Member],
    among_others: bool,
    answers: Answers,
    allowance: Allowance,
    report: Report,
) -> Upload:
    members: list[Member] = []
    for done, (path, data) in enumerate(files):
        members += _unpack(path, data, allowance, _part(report, done, 2 * len(files)))
    kind = kind_of(*files[0]) if len(files) == 1 else "folder"
    alone = len(members) == len(files) == 1 and members[0][0].count("/") == path.count("/")
    if among_others and (LITTER.search(f"/{source.name}") or kind == "saved"):
        alone = False  # all the files of a folder were chosen, and this one with them
    upload = Upload(source, members, alone, answers, allowance.limits, allowance.field)
    upload.read(members, _part(report, 1, 2))
    if not alone:
        upload.kind = "tar" if kind in archive.COMPRESSED else kind
    return upload


def _dropped_folder(numbered: tuple[int, Given]) -> object:
    """What the files of one dropped folder have in common."""
    number, given = numbered
    if isinstance(given, Source) and "/" in given.name:
        return given.name.partition("/")[0], given.label
    return number


def _load(given: Given, allowance: Allowance) -> Iterator[Member]:
    if isinstance(given, Source):
        yield given.name, given.data
        return
    path = Path(given).absolute()
    top = path.parent.parent if word_label(path.parent.name) and not path.is_dir() else path.parent
    for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
        try:
            allowance.spend(file.stat().st_size)
            yield file.relative_to(top).as_posix(), file.read_bytes()
        except OSError as error:
            raise InputError(f"{file} cannot be read: {error.strerror}.", allowance.field) from None


def _unpack(path: str, data: bytes, allowance: Allowance, report: Report) -> Iterator[Member]:
    """The file itself, or those that it holds if it is an archive."""
    nested = "An archive inside an archive is not read. Unpack the outer one and add its files."
    kind, name = "other" if LITTER.search(path) else kind_of(path, data), path
    if kind in archive.COMPRESSED:
        data = archive.decompress(data, kind, allowance, report)
        name = path.rpartition(".")[0] or path
        kind = kind_of(name, data)
        if kind in archive.ARCHIVES - {"tar"}:
            raise InputError(nested, allowance.field)
    if kind not in archive.ARCHIVES:
        yield name, data
        return
    members = archive.zip_members if kind == "zip" else archive.tar_members
    for name, member in members(data, allowance):
        name = f"{path}/" + name.replace("\\", "/")
        if kind_of(name, member) in archive.ARCHIVES and not LITTER.search(name):
            raise InputError(nested, allowance.field)
        yield name, member


def _gather(uploads: list[Upload], field: str) -> Mailbox:
    spam = np.array([is_spam for upload in uploads for is_spam in upload.spam], dtype=bool)
    unknown = []
    for upload in uploads:
        for folder in upload.folders.values():
            if not folder.label and _holds_notes(folder, upload):
                folder.label = "skip"
            if folder.label == "skip":
                name = folder.first_file if folder.count == 1 and not upload.alone else folder.name
                upload.notes.append(Skipped("neither spam nor ham", folder.count, (name,)))
            elif not folder.label:
                unknown.append(folder)
    files = list(map(_report, uploads))
    if unknown:
        raise UnlabelledError(unknown, files, field)
    if not len(spam):
        reasons = "; ".join(note.reason.rstrip(".") for note in files[0].skipped)
        problem = f"No messages were found in “{shorten(files[0].name, 80)}”."
        raise InputError(f"{problem} Left out: {reasons}." if reasons else problem, field)
    chunks = [chunk for upload in uploads for chunk in upload.chunks]
    return Mailbox(pa.chunked_array(chunks, pa.string()), spam, tuple(files))


def _holds_notes(folder: MailFolder, upload: Upload) -> bool:
    """A few loose texts around both classes, or a short sheet beside them, are somebody's notes."""
    if folder.kind != "texts" or folder.count > STRAY_NOTES or len(set(upload.spam)) < 2:
        return False
    sorted_ones = (name for name, label in upload.folders if label in ("spam", "ham"))
    return upload.kind == "xlsx" or all(name.startswith(f"{folder.name}/") for name in sorted_ones)


def _report(upload: Upload) -> FileReport:
    texts = pa.chunked_array(upload.chunks, pa.string())[:SHOWN_ROWS].to_pylist()
    return FileReport(
        name=upload.source.name,
        kind=upload.kind,
        spam=upload.spam.count(True),
        ham=upload.spam.count(False),
        first_rows=tuple(
            ("spam" if is_spam else "ham", shorten(text, 160))
            for is_spam, text in zip(upload.spam, texts, strict=False)
        ),
        skipped=merge(upload.notes),
        folders=tuple(upload.folders.values())[:MOST_FOLDERS],
        encoding=upload.encoding,
        **upload.table,
    )
