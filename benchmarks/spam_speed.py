"""How fast mail becomes a filter, beside scikit-learn.

Every contestant has a fresh process, already warmed on a small file.
Peak memory is that of the process which does the work, on Linux.
"""

import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import requests

from benchmarks.live import peak_megabytes, serve_warm
from benchmarks.timing import Row, median_ms, print_table, times

RECIPES = ("textbook", "strong")
RUNS = 7


def _here(who: str, files: list[Path], small: list[Path]) -> tuple[float, float]:
    # Each imports only what it needs, so that its memory is its own.
    if who in RECIPES:
        train = partial(import_module("perceptron.spam").train_filter, recipe=who)
    else:
        train = partial(import_module("benchmarks.spam_peer").train, pairs=who == "pairs")
    train(small)
    return median_ms(partial(train, files), RUNS), peak_megabytes(os.getpid())


def _in_python(who: str, files: list[Path], small: list[Path]) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_here, who, files, small).result()


def upload(url: str, files: list[Path], recipe: str) -> Callable[[], Any]:
    """A request whose body is built already, so that the client's work is not timed."""
    parts = [("data", (file.name, file.read_bytes())) for file in files]
    form = requests.Request("POST", f"{url}/api/spam/train", files=parts, data={"recipe": recipe})
    prepared = form.prepare()

    def send() -> Any:
        with requests.Session() as session:
            response = session.send(prepared)
        response.raise_for_status()
        return response.json()

    return send


def _over_http(recipe: str, files: list[Path], small: list[Path]) -> tuple[float, float]:
    with serve_warm() as server:
        for _ in range(6):  # each of the server's workers has a job process of its own
            upload(server.url, small, recipe)()
        return median_ms(upload(server.url, files, recipe), RUNS), peak_megabytes(
            server.process.pid
        )


def trainings(folder: Path) -> Iterator[Row]:
    inputs = import_module("benchmarks.spam_inputs")
    small = inputs.PUBLIC["SMS"]
    for case in inputs.cases(folder):
        peer, peer_peak = _in_python("pairs" if case.pairs else "peer", case.files, small)
        ours = [
            way(each, case.files, small) for way in (_over_http, _in_python) for each in RECIPES
        ]
        yield [
            case.title,
            f"{sum(file.stat().st_size for file in case.files) / 1e6:.1f} MB",
            f"{peer:,.0f} ms, {peer_peak:,.0f} MB",
            *(f"{took:,.0f} ms ({times(peer / took)}), {peak:,.0f} MB" for took, peak in ours),
        ]


def main() -> None:
    ways = [f"{way}, {recipe}" for way in ("HTTP", "Python") for recipe in RECIPES]
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Mail", "Size", "Peer", *ways], trainings(Path(folder)))


if __name__ == "__main__":
    main()
