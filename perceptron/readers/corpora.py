"""Public corpora that can be fetched with one click, pinned by hash and kept on disk."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from perceptron.learning.progress import Progress, unwatched
from perceptron.learning.refusal import InputError

if TYPE_CHECKING:
    from perceptron.readers.mailbox import Source

SILENCE_SECONDS = 15
LONGEST_SECONDS = 300
PIECE_BYTES = 16_384

_ADULT = "These are real messages, and some of the spam is adult or offensive."
_SPAMASSASSIN = "https://spamassassin.apache.org/old/publiccorpus/"


@dataclass(frozen=True)
class CorpusFile:
    """One download, with the size in bytes and the hash that it must have."""

    name: str
    url: str
    sha256: str
    size: int


@dataclass(frozen=True)
class Corpus:
    """A public corpus, with the credit and the warning to show beside it."""

    title: str
    credit: str
    note: str
    files: tuple[CorpusFile, ...]


CORPORA: Mapping[str, Corpus] = {
    "sms": Corpus(
        "SMS Spam Collection",
        "Almeida and Gómez Hidalgo, from the UCI Machine Learning Repository",
        _ADULT,
        (
            CorpusFile(
                "sms-spam-collection.zip",
                "https://archive.ics.uci.edu/static/public/228/sms+spam+collection.zip",
                "1587ea43e58e82b14ff1f5425c88e17f8496bfcdb67a583dbff9eefaf9963ce3",
                203_415,
            ),
        ),
    ),
    "spamassassin": Corpus(
        "SpamAssassin public corpus",
        "The Apache SpamAssassin project",
        _ADULT,
        (
            CorpusFile(
                "20030228_easy_ham.tar.bz2",
                _SPAMASSASSIN + "20030228_easy_ham.tar.bz2",
                "2b7b65904bcfcc31d2b5f51946f2d261370b257402cbbd62930b46ab83367438",
                1_612_216,
            ),
            CorpusFile(
                "20030228_spam.tar.bz2",
                _SPAMASSASSIN + "20030228_spam.tar.bz2",
                "c08debc32413804949a866be45ef78195cec2cbafd1da744ed76cdb860589743",
                1_183_768,
            ),
        ),
    ),
}

_MNIST = "https://ossci-datasets.s3.amazonaws.com/mnist/"
MNIST = Corpus(
    "MNIST test set",
    "MNIST’s 10,000 test digits, by Yann LeCun, Corinna Cortes and Christopher Burges.",
    "",
    (
        CorpusFile(
            "t10k-images-idx3-ubyte.gz",
            _MNIST + "t10k-images-idx3-ubyte.gz",
            "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
            1_648_877,
        ),
        CorpusFile(
            "t10k-labels-idx1-ubyte.gz",
            _MNIST + "t10k-labels-idx1-ubyte.gz",
            "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
            4_542,
        ),
    ),
)


def fetch_corpus(corpus: Corpus, folder: Path, progress: Progress = unwatched) -> "list[Source]":
    """The files of a corpus, downloaded into `folder` unless they are there already."""
    # Pages list the corpora at start-up, long before anyone needs these.
    import pooch
    import requests

    from perceptron.readers.mailbox import Source

    total, fetched = sum(file.size for file in corpus.files), 0
    deadline = time.monotonic() + LONGEST_SECONDS
    reporting = False

    def download(url: str, target: str, _pooch: object) -> None:
        """Pooch's own downloader stops at no size and no time."""
        nonlocal fetched, reporting
        with (
            requests.get(url, stream=True, timeout=SILENCE_SECONDS) as response,
            Path(target).open("wb") as output,
        ):
            response.raise_for_status()
            for piece in response.iter_content(PIECE_BYTES):
                fetched += output.write(piece)
                if fetched > total:
                    return  # the hash will not match
                if time.monotonic() > deadline:
                    raise requests.Timeout
                reporting = True
                progress(f"Downloading the {corpus.title}", fetched / total)
                reporting = False

    problems = {
        requests.RequestException: "could not be downloaded",
        OSError: "could not be saved on the server",
        ValueError: "arrived with the wrong hash, and was thrown away",
    }
    sources = []
    for file in corpus.files:
        try:
            path = pooch.retrieve(file.url, file.sha256, file.name, folder, downloader=download)
            sources.append(Source(file.name, Path(path).read_bytes()))
        except (OSError, ValueError) as error:
            if reporting:  # the caller is cancelling, with whatever exception it likes
                raise
            problem = next(text for kind, text in problems.items() if isinstance(error, kind))
            raise _refusal(corpus, problem) from None
    return sources


def _refusal(corpus: Corpus, problem: str) -> InputError:
    urls = " and ".join(file.url for file in corpus.files)
    advice = f"To add it by hand, download {urls}, then drop what you get on this page."
    return InputError(f"The {corpus.title} {problem}. {advice}", "corpus")
