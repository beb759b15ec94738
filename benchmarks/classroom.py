"""A class of 200 on one server over loopback, each asking about once a second.

`--minutes 10` makes the first round long, to show whether memory stays flat.
"""

import argparse
import gzip
import json
import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks import spam_inputs
from benchmarks.live import CORPORA, Server, serve, serve_with_gunicorn
from benchmarks.timing import Row, percentile, print_table
from perceptron.teaching.examples import LOGIC

STUDENTS = 200
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}


def question(student: int, turn: int, model: str) -> tuple[str, dict[str, Any], str, Fraction]:
    """A request, and a number in its answer that is this student's alone."""
    mine = Fraction(1000 * student + turn + 1, 1000)
    if turn % 4 == 0:
        return "train", LOGIC["and"].experiment | {"rate": str(mine)}, "bias", -mine
    if turn % 4 == 2:  # by hand, OR row by row ends with both weights at the rate
        return "train", LOGIC["or"].experiment | {"rate": str(mine)}, "weights", mine
    if turn % 4 == 1:
        body = {"text": "free money", "weights": {"free": 4, "money": 2}, "bias": str(mine)}
        return "spam/classify", body, "sum", mine + 6
    return (
        "spam/classify",
        {"text": "call now " * (student + 1), "model": model},
        "count",
        Fraction(student + 1),
    )


def number_in(answer: dict[str, Any], key: str) -> Fraction:
    if key == "count":
        return next(Fraction(term["count"]) for term in answer["terms"] if term["word"] == "call")
    found = answer[key]
    while isinstance(found, list):
        found = found[0]
    return Fraction(found)


def attend(url: str, student: int, until: float, model: str) -> list[tuple[float, bool]]:
    pace, results = random.Random(student), []
    due = time.monotonic() + pace.random()
    turn = student % 4
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=30)) as connection:
        while due < until:
            time.sleep(max(0, due - time.monotonic()))
            path, body, key, expected = question(student, turn, model)
            start = time.perf_counter()
            connection.request("POST", f"/api/{path}", json.dumps(body).encode(), HEADERS)
            response = connection.getresponse()
            data = response.read()
            spent = 1000 * (time.perf_counter() - start)
            data = gzip.decompress(data) if response.getheader("Content-Encoding") else data
            results.append(
                (spent, response.status == 200 and number_in(json.loads(data), key) == expected)
            )
            due, turn = due + pace.uniform(0.8, 1.2), turn + 1
    return results


def train(url: str, mail: Path) -> str:
    response = requests.post(
        f"{url}/api/spam/train", files={"data": (mail.name, mail.read_bytes())}
    )
    response.raise_for_status()
    return str(response.json()["model"])


def megabytes(server: Server) -> float:
    parent = psutil.Process(server.process.pid)
    return float(
        sum(each.memory_info().rss for each in [parent, *parent.children(recursive=True)]) / 1e6
    )


def lesson(server: Server, seconds: float, large: Path | None) -> Row:
    model = train(server.url, CORPORA / "SMSSpamCollection")
    until, trainings = time.monotonic() + seconds, 0
    with ThreadPoolExecutor(STUDENTS) as pool:
        class_ = [pool.submit(attend, server.url, each, until, model) for each in range(STUDENTS)]
        time.sleep(seconds / 6)
        early = megabytes(server)
        while large and time.monotonic() < until:
            train(server.url, large)
            trainings += 1
        results = [result for student in class_ for result in student.result()]
    times, faults = [spent for spent, _ in results], sum(not right for _, right in results)
    memory = f"{early:.0f} → {megabytes(server):.0f}"
    return [
        len(results),
        faults,
        percentile(times, 0.5),
        percentile(times, 0.95),
        trainings,
        memory,
    ]


def rounds(minutes: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        large = spam_inputs.as_csv(Path(folder) / "mail.csv", spam_inputs.spliced(50_000))[0]
        for name, start in (("gunicorn", serve_with_gunicorn), ("waitress", serve)):
            with start() as server:
                seconds = 60 * (minutes if name == "gunicorn" else min(minutes, 1))
                yield [f"{name}, {seconds:.0f} s", *lesson(server, seconds, None)]
                yield ["… while 50,000 emails train", *lesson(server, min(seconds, 60), large)]


def main(minutes: float = 1) -> None:
    heads = [
        "200 students",
        "Requests",
        "Wrong or failed",
        "Median, ms",
        "p95, ms",
        "Large trainings",
        "Server MB",
    ]
    print_table(heads, rounds(minutes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1)
    main(parser.parse_args().minutes)
