"""What the folders and labels of mail programs and corpora say about the mail in them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from perceptron.readers.archive import Member
from perceptron.readers.labels import mentioned, stated, word_label
from perceptron.readers.report import FolderLabel, Label

Folder = tuple[str, ...]
Answers = Mapping[str, FolderLabel]

# What operating systems, mail programs and the makers of corpora leave beside the mail.
LITTER = re.compile(
    r"/(?:__MACOSX/|\.git/|attachments/|\.[^/]*$|(?:readme|licen[cs]e|summary)(?:\.\w+)?$"
    r"|(?:cmds|thumbs\.db|desktop\.ini|table_of_contents|archive_browser\.html|info\.plist"
    r"|courierimap.*|maildir(?:folder|size)|dovecot[-.][\w.-]*|[^/]*\.msf)$)",
    re.IGNORECASE,
)
MAILDIR_MESSAGE = re.compile(r"/(?:cur|new)/[^/]*$")
MAILDIR_DELETED = re.compile(r"/cur/[^/]*[:;!]2,[A-Z]*T[A-Za-z]*$")

_MAIL_PROGRAM = re.compile(r"/cur/|\.(?:sbd|mbox)/|\.msf$", re.MULTILINE)
_MAILBOX_FILE = re.compile(r"[^./\d]+(?:\.mbox|\.csv)?", re.IGNORECASE)
_NEITHER = re.compile(
    r"(?:sent|drafts?|outbox|templates|unsent|trash|bin|deleted)(?: (?:items|messages|mail))?"
    r"(?:\.\w+)?",
    re.IGNORECASE,
)
_LISTED = re.compile(r'^"?([^\s,;"]+)"?[ \t,;]+"?([^\s,;"]+)"?\s*?$', re.MULTILINE)
_GMAIL_SPAM = {"spam", "спам", "迷惑メール", "垃圾邮件", "垃圾郵件", "스팸함"}
_GMAIL_HAM = {"ham", "inbox", "sent", "archived", "drafts", "draft", "trash", "chat"}
_GMAIL_STATES = re.compile(r"opened|unread|important|starred|category .*", re.IGNORECASE)


class Folders:
    """The folders of one upload. A path starts with the name of the upload itself."""

    def __init__(self, paths: Sequence[str]) -> None:
        everything = "\n".join(paths)
        # Among a mail program's own files, plain text is a setting or a log.
        self.of_a_mail_program = bool(_MAIL_PROGRAM.search(everything))
        self._maildirs = set(re.findall(r"^(.*)/\.[^/\n]+/(?:cur|new)/", everything, re.MULTILINE))
        self.folder = cache(self._folder)
        self.label = cache(self._label)
        folders = set()
        for directory, _, name in (path.rpartition("/") for path in paths):
            folders.add(self.folder(directory) + (name,) * bool(_MAILBOX_FILE.fullmatch(name)))
        self._parents = {f[:at] for f in folders for at, name in enumerate(f) if mentioned(name)}

    def _folder(self, directory: str) -> Folder:
        """The folder as the mail program shows it."""
        if maildir := re.fullmatch(r"(.*)/(?:cur|new)", directory):
            root, _, last = maildir[1].rpartition("/")
            if last.startswith("."):  # .INBOX.Junk
                return (*filter(None, root.split("/")), *last[1:].split("."))
            directory = maildir[1] + "/Inbox" * (maildir[1] in self._maildirs)
        # Apple Mail has layers of its own inside Junk.mbox.
        return tuple(filter(None, re.sub(r"^(.*\.mbox)/.*", r"\1", directory).split("/")))

    def _label(self, folder: Folder, is_file: bool) -> FolderLabel | None:
        """The class of the innermost name that has one, if what lies inside can inherit it.

        In `Spam test/{Junk, Archive}` the outer name is a title, and a server may keep every
        folder inside its inbox.
        """
        for depth in range(len(folder), 0, -1):
            name, inner = folder[depth - 1], folder[depth:]
            if label := stated(name) if is_file and not inner else mentioned(name):
                rivals = any(folder[:at] in self._parents for at in range(depth, len(folder)))
                folders_inside = inner[:-1] if is_file and not name.endswith(".sbd") else inner
                in_inbox = "inbox" in name.lower() and not all(map(str.isdigit, folders_inside))
                if not rivals and not in_inbox:
                    return label
                break
        return "skip" if any(map(_NEITHER.fullmatch, folder)) else None


def label_lists(members: Sequence[Member]) -> tuple[set[str], dict[str, tuple[str, Label | None]]]:
    """The files that list other files' labels, as `spam ../data/inmail.1` does, and what they say.

    Some such lists write 0 for spam and some 1, so a label that is no word is asked about.
    """
    names = {path.rpartition("/")[2] for path, _ in members}
    lists, labels = set(), {}
    for path, data in members if len(members) > 2 else ():
        second_line = data[:400].partition(b"\n")[2].partition(b"\n")[0]
        if second_line.count(b" ") <= 1 < len(second_line) and _listed(second_line, names):
            lists.add(path)
            for name, label in _listed(data, names).items():
                labels[name] = f"{label} in {path.rpartition('/')[2]}", word_label(label)
    return lists, labels


def _listed(data: bytes, names: set[str]) -> dict[str, str]:
    return {
        name: label
        for pair in _LISTED.findall(data.decode(errors="replace"))
        for file, label in (pair, pair[::-1])
        if (name := file.rpartition("/")[2]) in names and len(name) > 2
    }


def gmail_classes(
    label_sets: Iterable[tuple[str, ...]], answers: Answers
) -> dict[tuple[str, ...], FolderLabel | None]:
    """The class for each set of Gmail labels. Labels come in the account's language."""
    said = {
        labels: {answers.get(label, label.lower()) for label in labels}
        for labels in label_sets
        if labels
    }
    # Once Gmail's own label for spam is known, all that no label calls spam is ham.
    spam_known = any(words & _GMAIL_SPAM for words in said.values())
    classes: dict[tuple[str, ...], FolderLabel | None] = {}
    for labels, words in said.items():
        if words & _GMAIL_SPAM or "spam" in map(mentioned, words):
            classes[labels] = "spam"
        elif "skip" in words:
            classes[labels] = "skip"
        elif spam_known or words & _GMAIL_HAM or all(map(_GMAIL_STATES.fullmatch, words)):
            classes[labels] = "ham"
        else:
            classes[labels] = None
    return classes
