"""A lecture hall on the default command, over loopback.

Each student keeps six connections, as a browser does, and trains once a second. A request is timed
from when it was due, so a stall counts against every request that it holds up.
"""

import argparse
import asyncio
import json
import random
import resource
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from fractions import Fraction
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import requests

from benchmarks import slow_requests
from benchmarks.live import (
    CORPORA,
    ROOT,
    Server,
    serve,
    serve_warm,
    total_megabytes,
    wait_until_idle,
)
from benchmarks.spam_speed import upload
from benchmarks.timing import Row, percentile, print_table
from perceptron.teaching.examples import LOGIC
from perceptron.web.command import allow_many_connections

STUDENTS = 400
CONNECTIONS = 6
PATIENCE_SECONDS = 30
NARRATED = "train?narrate=1"
HEAD = (
    "POST /api/{} HTTP/1.1\r\nHost: lab\r\nContent-Type: application/json\r\n"
    "Accept: application/json, application/x-ndjson\r\nAccept-Encoding: gzip\r\n"
    "Content-Length: {}\r\n\r\n"
)

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def ask(connection: Connection, path: str, student: int, turn: int) -> bool:
    """Train AND in batch or OR row by row, at a rate that nobody else has. By hand, both end with
    each weight at the rate.
    """
    (reader, writer), rate = connection, Fraction(1000 * student + turn + 1, 1000)
    example = LOGIC["or" if (student + turn) % 2 else "and"]
    body = json.dumps(example.experiment | {"rate": str(rate)})
    writer.write((HEAD.format(path, len(body)) + body).encode())
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    if b"content-length" not in head:  # a stream: the gate was taken for slow work
        return b'{"result"' in await reader.readuntil(b"\r\n0\r\n\r\n")
    data = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
    if not head.startswith(b"http/1.1 200"):
        return False
    # The weights come first. Reading all of each answer would take a core from the server.
    start = zlib.decompressobj(31).decompress(data, 100).partition(b"]]")[0]
    return [*map(Fraction, json.loads(start + b"]]}")["weights"][0])] == [rate, rate]


async def attend(url: str, path: str, student: int, seconds: float) -> list[tuple[float, bool]]:
    place, pace = urlsplit(url), random.Random(student)
    results: list[tuple[float, bool]] = []
    connect = partial(asyncio.open_connection, place.hostname, place.port, limit=2**22)
    connections = [await connect() for _ in range(CONNECTIONS)]
    first = time.monotonic() + 2 + pace.random()
    for turn in range(int(seconds)):
        due = first + turn + pace.uniform(-0.2, 0.2)
        await asyncio.sleep(due - time.monotonic())
        try:
            asking = ask(connections[turn % CONNECTIONS], path, student, turn)
            right = await asyncio.wait_for(asking, PATIENCE_SECONDS)
        except (OSError, EOFError):
            return [*results, *[(1000.0 * PATIENCE_SECONDS, False)] * (int(seconds) - turn)]
        results.append((1000 * (time.monotonic() - due), right))
    for _, writer in connections:
        writer.close()
    return results


def lesson(
    server: Server,
    seconds: float,
    other: Callable[[int], object] | None = None,
    path: str = "train",
) -> Row:
    """The hall at work, while one more visitor does something slow again and again."""
    over, done, memory = threading.Event(), [], []

    def keep_busy() -> None:
        over.wait(3)
        for number in count():
            if over.is_set() or not other:
                return
            other(number)
            done.append(not over.is_set())

    async def hall() -> list[list[tuple[float, bool]]]:
        class_ = asyncio.gather(
            *(attend(server.url, path, each, seconds) for each in range(STUDENTS))
        )
        await asyncio.sleep(seconds / 6)
        memory.append(await asyncio.to_thread(total_megabytes, server.process.pid))
        return await class_

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy)
        results = [result for student in asyncio.run(hall()) for result in student]
        over.set()
        memory.append(total_megabytes(server.process.pid))
        busy.result()
    times, faults = [spent for spent, _ in results], sum(not right for _, right in results)
    spans = (percentile(times, share) for share in (0.5, 0.95, 0.99))
    return [len(results), faults, *spans, sum(done), "{:.0f} → {:.0f}".format(*memory)]


def lessons(minutes: float, seconds_each: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, serve_warm() as server:
        slow = slow_requests.all_of_them(server.url, Path(folder))
        yield [f"Alone, for {minutes:g} min", *lesson(server, 60 * minutes)]
        yield [
            "Alone, narrated as for the page",
            *lesson(server, min(40, 60 * minutes), path=NARRATED),
        ]
        yield ["… beside 50,000 emails", *lesson(server, 20, slow["50,000 emails"], NARRATED)]
        for name, other in slow.items() if seconds_each else ():
            wait_until_idle(server)
            yield [f"Beside {name}", *lesson(server, seconds_each, other)]


def uploads_together(students: int = 30) -> Row:
    with serve_warm() as server, ThreadPoolExecutor(students) as pool:
        send, start = upload(server.url, [CORPORA / "enron1.zip"], "textbook"), time.monotonic()

        def in_turn(student: int) -> float:
            time.sleep(2 * student / students)
            send()
            return time.monotonic() - start

        last = max(pool.map(in_turn, range(students)))
    return [f"{students} uploads of Enron 1 within 2 s, until the last is served", 1000 * last]


def many_connections(connections: int = 6_000) -> Row:
    """The server starts as a Mac would start it, with room for 256 open files."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    narrow = f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, {hard}));"
    start = "from perceptron.web.command import main; main()"
    with (
        serve(sys.executable, "-c", narrow + start, PYTHONPATH=str(ROOT)) as server,
        ExitStack() as stack,
    ):
        wait_until_idle(server)
        for _ in range(connections):
            idle = stack.enter_context(
                closing(HTTPConnection(urlsplit(server.url).netloc, timeout=10))
            )
            idle.request("GET", "/healthz")
            idle.getresponse().read()
        began = time.perf_counter()
        requests.post(
            f"{server.url}/api/train", json={"logic": "A & B"}, timeout=10
        ).raise_for_status()
        spent = 1000 * (time.perf_counter() - began)
    return [f"A new visitor’s gate, beside {connections:,} open connections", spent]


def start_up() -> Row:
    spans = []
    for _ in range(5):
        began = time.perf_counter()
        with serve() as server:
            requests.get(f"{server.url}/healthz", timeout=10).raise_for_status()
            spans.append(1000 * (time.perf_counter() - began))
    return ["From the command to its first answer", percentile(spans, 0.5)]


def main(minutes: float = 1, seconds_each: float = 15) -> None:
    allow_many_connections()
    heads = [
        "Requests",
        "Wrong or failed",
        "Median, ms",
        "p95",
        "p99",
        "Slow ones done",
        "Server MB",
    ]
    print_table([f"{STUDENTS} students", *heads], lessons(minutes, seconds_each))
    print_table(["", "ms"], (each() for each in (uploads_together, many_connections, start_up)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1, help="of the hall alone")
    parser.add_argument("--seconds-each", type=float, default=15, help="beside each slow request")
    main(**vars(parser.parse_args()))
