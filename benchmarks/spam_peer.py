"""The usual way to do the job: pandas or `email` + BeautifulSoup, then scikit-learn."""

import csv
import email
import email.policy
import mailbox
import tarfile
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import pandas as pd
from bs4 import BeautifulSoup
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split


def raw_messages(archive: Path) -> Iterator[bytes]:
    """The messages of a SpamAssassin archive."""
    with tarfile.open(archive) as tar:
        for member in tar:
            file = tar.extractfile(member)
            if file and not member.name.endswith("cmds"):
                yield file.read()


def _text_of(raw: bytes) -> str:
    message = email.message_from_bytes(raw, policy=email.policy.default)
    part = message.get_body(("plain", "html"))
    try:
        body = part.get_content() if part else ""
    except LookupError:  # a charset that does not exist
        body = raw.decode("latin-1")
    if part and part.get_content_subtype() == "html":
        with warnings.catch_warnings(action="ignore"):
            body = BeautifulSoup(body, "html.parser").get_text(" ")
    return f"{message['subject']}\n{body}"


def _read(path: Path) -> pd.DataFrame:
    if path.suffix in (".csv", ".xlsx"):
        return (
            pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path, engine="openpyxl")
        )
    if not path.suffix:
        return pd.read_csv(path, sep="\t", names=["label", "text"], quoting=csv.QUOTE_NONE)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith("am.txt")]
            texts = [archive.read(name).decode("latin-1") for name in names]
        return pd.DataFrame({"label": [name.split(".")[-2] for name in names], "text": texts})
    if path.suffix == ".mbox":
        with closing(mailbox.mbox(path)) as box:
            texts = [_text_of(box.get_bytes(key)) for key in box.iterkeys()]
    else:
        texts = [*map(_text_of, raw_messages(path))]
    return pd.DataFrame({"label": "ham" if "ham" in path.name else "spam", "text": texts})


def train(files: list[Path], *, pairs: bool = False) -> Callable[[list[str]], object]:
    """Read, hold out 20%, train for 10 epochs and score. It gives the way to judge emails.

    With `pairs` it counts each pair of characters, as one would for a script with no spaces.
    """
    table = pd.concat(map(_read, files))
    seen, unseen = train_test_split(table, test_size=0.2, stratify=table.label, random_state=0)
    counter = CountVectorizer(analyzer="char", ngram_range=(2, 2)) if pairs else CountVectorizer()
    model = Perceptron(max_iter=10, tol=None).fit(counter.fit_transform(seen.text), seen.label)
    model.score(counter.transform(unseen.text), unseen.label)
    return lambda texts: model.predict(counter.transform(texts))
