"""How fast a filter judges an email, whatever its size, beside scikit-learn's `predict`."""

import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

import requests

from benchmarks import spam_peer
from benchmarks.live import peak_megabytes, serve_warm
from benchmarks.spam_inputs import PUBLIC, as_csv, spliced
from benchmarks.spam_speed import upload
from benchmarks.timing import Row, median_ms, print_table
from perceptron.spam import train_filter

LENGTHS = (100, 1_000, 10_000, 100_000)
EMAILS = 15  # of each length, and none is judged twice


def _each_ms(judge: Callable[[str], object], texts: list[str]) -> float:
    turn = cycle(texts)
    return median_ms(lambda: judge(next(turn)), len(texts) - 1)


def predictions(files: list[Path], words: str) -> Iterator[Row]:
    """One server trains. Another, which has never met the model, finds it in the shared cache."""
    ours, theirs = train_filter(files, recipe="strong").filter, spam_peer.train(files)
    with (
        tempfile.TemporaryDirectory() as cache,
        serve_warm(PERCEPTRON_CACHE_DIR=cache) as other,
        serve_warm(PERCEPTRON_CACHE_DIR=cache) as trainer,
        requests.Session() as session,
    ):
        model = upload(trainer.url, files, "strong")()["model"]

        def post(text: str) -> None:
            body = {"model": model, "text": text}
            session.post(f"{other.url}/api/spam/classify", json=body).raise_for_status()

        for length in LENGTHS:
            texts = [words[at * length :][:length] for at in range(EMAILS)]
            ways = (post, ours.classify, lambda text: theirs([text]))
            spans = [_each_ms(way, texts) for way in ways]
            yield [len(ours.vocabulary), length, *spans, peak_megabytes(other.process.pid)]


def main() -> None:
    words = " ".join(text for _, text in spliced(2_000))
    heads = ["Words in the filter", "Characters", "HTTP, ms", "Python, ms", "`predict`, ms"]
    with tempfile.TemporaryDirectory() as folder:
        mail = (PUBLIC["SMS"], as_csv(Path(folder, "mail.csv"), spliced(50_000)))
        rows = (row for files in mail for row in predictions(files, words))
        print_table([*heads, "Server’s peak, MB"], rows)


if __name__ == "__main__":
    main()
