"""2,000 phones in one room, on the default command, over loopback.

Each phone does as the student's page does: it keeps one connection, polls on the page's beat,
fetches a new question whole, and looks again once it has answered. A request is timed from when it
was due, so a stall counts against every request that it holds up.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.live import Server, cpu_seconds, serve_warm, total_megabytes
from benchmarks.timing import SEED, Row, percentile, print_table
from perceptron.classroom.student import POLL_SECONDS
from perceptron.web.command import allow_many_connections

JOINING_SECONDS = 8
QUESTION_SECONDS = 20
THINKING_SECONDS = (1, 11)
SECOND_THOUGHTS = 0.2  # the share of phones that answer again, up to three seconds later
PATIENCE_SECONDS = 6  # as the page has
OPTIONS = ["They stay as they are", "They move towards x", "They move away from x"]


@dataclass
class Log:
    """What the phones saw. Times are in milliseconds."""

    times: dict[str, list[float]] = field(default_factory=dict)
    failed: int = 0
    asked: dict[int, float] = field(default_factory=dict)  # when each question was sent
    arrived: list[tuple[int, float]] = field(default_factory=list)
    acknowledged: dict[int, dict[int, int]] = field(default_factory=dict)  # by question and phone
    miscounted: int = 0


class Browser:
    def __init__(self, url: str, log: Log) -> None:
        self.place, self.log, self.bearer = urlsplit(url), log, ""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, kind: str, due: float, path: str, body: object = None) -> Any:
        """The answer's JSON, or None if the request failed."""
        await asyncio.sleep(due - time.monotonic())
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                answer = await self._exchange(path, body)
        except (OSError, EOFError):
            answer = None
            self.close()
        self.log.failed += answer is None
        self.log.times.setdefault(kind, []).append(1000 * (time.monotonic() - due))
        return answer

    async def _exchange(self, path: str, body: object) -> Any:
        if not self.streams:
            self.streams = await asyncio.open_connection(self.place.hostname, self.place.port)
        (reader, writer), data = self.streams, "" if body is None else json.dumps(body)
        writer.write(
            f"{'POST' if data else 'GET'} /api/rooms{path} HTTP/1.1\r\nHost: lab\r\n"
            f"Authorization: Bearer {self.bearer}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        content = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        content = zlib.decompress(content, 31) if b"content-encoding" in head else content
        return json.loads(content) if head.startswith(b"http/1.1 200") else None

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


async def attend(phone: Browser, number: int, code: str, start: float, end: float) -> None:
    log, chance = phone.log, random.Random(SEED + number)
    due, device = start - chance.uniform(1, JOINING_SECONDS), {"device": secrets.token_hex(16)}
    phone.bearer = (await phone.ask("Joining", due, f"/{code}/join", device) or {}).get("token", "")
    due, seen, question = time.monotonic(), "", None
    answering: list[float] = []
    while due < end:
        if answering and answering[0] < due:
            vote = {"activity": question, "round": 0, "answer": chance.randrange(len(OPTIONS))}
            if await phone.ask("Answers", answering.pop(0), f"/{code}/answers", vote):
                log.acknowledged.setdefault(question or 0, {})[number] = vote["answer"] or 0
            due, seen = time.monotonic(), ""
        room = await phone.ask("Polls", due, f"/{code}?seen={seen}") or {"revision": seen}
        due, seen = due + POLL_SECONDS, room["revision"]
        if room.get("activity") and room["activity"]["id"] != question:
            question = room["activity"]["id"]
            log.arrived.append((question, time.monotonic()))
            answering = [time.monotonic() + chance.uniform(*THINKING_SECONDS)]
            if chance.random() < SECOND_THOUGHTS:
                answering.append(answering[0] + chance.uniform(0.3, 3))
    phone.close()


async def teach(teacher: Browser, code: str, start: float, questions: int) -> None:
    """Ask, watch the count every second, and hold the last count against what the phones know."""
    log, vote = teacher.log, {"kind": "vote", "question": "What do they do?", "options": OPTIONS}

    async def ask(due: float, route: str, body: object = None) -> Any:
        if answer := await teacher.ask("The teacher’s", due, f"/{code}/{route}", body):
            return answer
        raise RuntimeError("The teacher got no answer. Is the machine busy with other work?")

    for due in (start + QUESTION_SECONDS * turn for turn in range(questions)):
        number = (await ask(due, "activity", vote))["id"]
        log.asked[number] = due
        for second in range(1, QUESTION_SECONDS):
            results = await ask(due + second, "results")
        expected = Counter(log.acknowledged.get(number, {}).values())
        log.miscounted += sum(abs(n - expected[at]) for at, n in enumerate(results["counts"]))
    teacher.close()


async def lecture(server: Server, phones: int, questions: int) -> Log:
    log = Log()
    teacher = Browser(server.url, log)
    room = await teacher.ask("The teacher’s", time.monotonic(), "", {})
    teacher.bearer, code = room["key"], room["code"]
    start = time.monotonic() + JOINING_SECONDS + 0.5
    end = start + questions * QUESTION_SECONDS
    await asyncio.gather(
        teach(teacher, code, start, questions),
        *(attend(Browser(server.url, log), each, code, start, end) for each in range(phones)),
    )
    return log


def timings(log: Log) -> Iterator[Row]:
    every = [spent for times in log.times.values() for spent in times]
    for kind, times in {"All": every, **log.times}.items():
        yield [kind, len(times), *(percentile(times, share) for share in (0.5, 0.95, 0.99, 1))]


def main(minutes: float = 1, phones: int = 2_000) -> None:
    allow_many_connections()
    questions = max(1, round(60 * minutes / QUESTION_SECONDS))
    with serve_warm() as server:
        gc.disable()  # a collection here would stall all the phones at once, as real ones never do
        used, began = cpu_seconds(server), time.monotonic()
        own = time.process_time()
        psutil.cpu_percent(percpu=True)
        log = asyncio.run(lecture(server, phones, questions))
        busy, seconds = sum(psutil.cpu_percent(percpu=True)), time.monotonic() - began
        load = 100 * (cpu_seconds(server) - used) / seconds
        others = busy - load - 100 * (time.process_time() - own) / seconds
        memory = total_megabytes(server.process.pid)
        gc.enable()
    heads = ["Requests", "Median, ms", "p95", "p99", "Longest"]
    print_table([f"{phones:,} phones, {questions * QUESTION_SECONDS} s", *heads], timings(log))
    delays = [1000 * (when - log.asked[question]) for question, when in log.arrived]
    facts: list[Row] = [
        ["Requests that failed", log.failed],
        ["Votes acknowledged", sum(map(len, log.acknowledged.values()))],
        ["Votes lost or doubled", log.miscounted],
        ["Times that a phone missed a question", phones * questions - len(delays)],
        ["Longest from a question to a phone, ms", max(delays)],
        ["Server’s load, % of one core", load],
        ["Other work on the machine, % of one core", max(0, others)],
        ["Server’s memory, MB", memory],
    ]
    print_table(["", "Measured"], facts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1, help="rounded to questions of 20 s")
    parser.add_argument("--phones", type=int, default=2_000)
    main(**vars(parser.parse_args()))
