"""How fast mail becomes a filter, beside scikit-learn, and how fast a filter judges.

Every contestant has a fresh process, already warmed on a small file.
Peak memory is the process's, on Linux.
"""

import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import requests

from benchmarks.live import peak_megabytes, serve
from benchmarks.timing import median_ms

RECIPES = ("textbook", "strong")
RUNS = 7
JUDGEMENTS = 200


def _seconds(job: Callable[[], object]) -> float:
    return median_ms(job, RUNS) / 1000


def _here(who: str, files: list[Path], small: list[Path]) -> tuple[float, float]:
    # Each imports only what it needs, so that its memory is its own.
    if who == "peer":
        train = import_module("benchmarks.spam_peer").train
    else:
        train = partial(import_module("perceptron.spam").train_filter, recipe=who)
    train(small)
    return _seconds(partial(train, files)), peak_megabytes(os.getpid())


def _in_python(who: str, files: list[Path], small: list[Path]) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_here, who, files, small).result()


def _upload(url: str, files: list[Path], recipe: str) -> Callable[[], Any]:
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
    with serve() as server:
        _upload(server.url, small, recipe)()
        return _seconds(_upload(server.url, files, recipe)), peak_megabytes(server.process.pid)


def _training_row(title: str, files: list[Path], small: list[Path]) -> str:
    peer, peer_peak = _in_python("peer", files, small)
    ours = [way(recipe, files, small) for way in (_over_http, _in_python) for recipe in RECIPES]
    cells = [f"{1000 * took:,.0f} ms ({peer / took:.1f}×), {peak:,.0f} MB" for took, peak in ours]
    size = sum(file.stat().st_size for file in files) / 1e6
    cells.insert(0, f"{1000 * peer:,.0f} ms, {peer_peak:,.0f} MB")
    return f"| {title} | {size:.1f} MB | {' | '.join(cells)} |"


def _judging_row(files: list[Path], emails: list[str]) -> str:
    """One server trains. Another, which has never met the model, finds it in the shared cache."""

    def judge(model: str, text: str) -> float:
        start = time.perf_counter()
        body = {"model": model, "text": text}
        session.post(f"{other.url}/api/spam/classify", json=body).raise_for_status()
        return 1000 * (time.perf_counter() - start)

    with (
        tempfile.TemporaryDirectory() as cache,
        serve(PERCEPTRON_CACHE_DIR=cache) as trainer,
        serve(PERCEPTRON_CACHE_DIR=cache) as other,
        requests.Session() as session,
    ):
        warming = session.post(f"{other.url}/api/spam/train", data={"corpus": "inbox"})
        judge(warming.json()["model"], "hello")
        trained = _upload(trainer.url, files, "strong")()
        first, *later = (judge(trained["model"], text) for text in emails)
        longest = judge(trained["model"], " ".join(emails)[:100_000])
    times = (first, statistics.median(later), statistics.quantiles(later, n=20)[-1], longest)
    return f"| {trained['words']:,} | {' | '.join(f'{took:.1f} ms' for took in times)} |"


def main() -> None:
    inputs = import_module("benchmarks.spam_inputs")
    ways = [f"{way}, {recipe}" for way in ("HTTP", "Python") for recipe in RECIPES]
    print(f"| Mail | Size | Peer | {' | '.join(ways)} |\n|---|{'--:|' * 6}")
    with tempfile.TemporaryDirectory() as folder:
        tables = []
        for case in inputs.cases(Path(folder)):
            print(_training_row(case.title, case.files, inputs.PUBLIC["SMS"]), flush=True)
            tables += [case.files] if case.files[0].suffix in ("", ".csv") else []

        emails = [text for _, text in inputs.spliced(JUDGEMENTS)]
        length = statistics.median(map(len, emails))
        print(f"\nJudging over HTTP, round trip. The median email has {length:,.0f} characters.\n")
        print(
            "| Words in the model | First email | Median | 95th percentile | 100,000 characters |"
        )
        print("|--:" * 5 + "|")
        for files in tables[:3]:
            print(_judging_row(files, emails), flush=True)


if __name__ == "__main__":
    main()
