"""How quickly each limit refuses, on a server whose memory is capped. Linux only."""

import gzip
import io
import json
import time
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

import psutil
import requests
from openpyxl import Workbook

from benchmarks.live import peak_megabytes, processes_of, serve_warm
from benchmarks.timing import Row, print_table
from perceptron.limits import COUNTS, MEGABYTE

MEMORY_CAP = 4_000 * MEGABYTE  # of address space, which Arrow and BLAS reserve freely
SECONDS_CAP = 30
AND = {"logic": "A and B"}
MAIL = b"label,text\nspam,win\nham,hello\n"

Request = tuple[str, dict[str, Any]]


def posted(path: str = "train", **body: Any) -> Request:
    return path, {"data": json.dumps(body)}


def grid(rows: int, columns: int, **more: Any) -> Request:
    return posted(inputs=[[1] * columns] * rows, targets=[1] * rows, **more)


def mail(name: str, data: bytes, **fields: str) -> Request:
    return "spam/train", {"files": {"data": (name, data)}, "data": fields}


def zipped(files: int, content: bytes) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(files):
            archive.writestr(f"spam/{number}", content)
    return saved.getvalue()


def far_cell() -> bytes:
    book, saved = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(saved)
    return saved.getvalue()


def marking(steps: int, inputs: int) -> Request:
    experiment = {"inputs": [[1] * inputs], "targets": [1], "update": "online", "epochs": steps}
    answers = [{"weights": [0] * inputs, "bias": 0}] * steps
    return posted("practice/mark", experiment=experiment, answers=answers)


PAST: dict[str, Callable[[], Request]] = {
    "logic_inputs": lambda: posted(logic=" or ".join(f"x{n}" for n in range(200))),
    "outputs": lambda: posted(inputs=[[1]], targets=[[1] * 10_000]),
    "rows": lambda: grid(500_000, 1),
    "columns": lambda: grid(1, 1_000_000),
    "cells": lambda: grid(11_000, 1_000),
    "epochs": lambda: posted(**AND, epochs=10**12),
    "work": lambda: grid(1_000, 1_000, epochs=10_000),
    "export_length": lambda: posted("export/csv", **AND, epochs=10_000),
    "email_length": lambda: posted("spam/classify", text="free " * MEGABYTE),
    "upload_bytes": lambda: mail("mail.csv", bytes(210 * MEGABYTE)),
    "unpacked_bytes": lambda: mail("mail.zip", zipped(60, b"free money, " * MEGABYTE)),
    "messages": lambda: mail("mail.csv", MAIL + b"spam,win\n" * 300_000),
    "chosen_words": lambda: mail("mail.csv", MAIL, words="word " * 20_000),
    "students": lambda: posted("practice/worksheets", students=list(map(str, range(100_000)))),
    "questions": lambda: posted("practice/set", plan={"count": 10**9}),
    "marked_steps": lambda: marking(10_000, 2),
}
# The fixed guards against files and requests that are far larger than they look.
GUARDS: dict[str, Callable[[], Request]] = {
    "A number’s length": lambda: posted(**AND, rate="9" * MEGABYTE),
    "An exponent": lambda: posted(**AND, rate="1e999999999"),
    "An expression’s nesting": lambda: posted(logic="(" * 900 + "A" + ")" * 900),
    "Empty lists in JSON": lambda: ("train", {"data": b"[" + b"[]," * (15 * MEGABYTE)}),
    "Files in an archive": lambda: mail("mail.zip", zipped(610_000, b"")),
    "A packed bomb": lambda: mail("spam.txt.gz", gzip.compress(b"a" * (400 * MEGABYTE))),
    "Empty cells": lambda: mail("mail.csv", (b"spam,win" + b"," * 900 + b"\n") * 60_000),
    "A workbook’s far cell": lambda: mail("mail.xlsx", far_cell()),
}


def refusals() -> Iterator[Row]:
    with serve_warm() as server:
        for each in processes_of(server.process.pid):
            each.rlimit(psutil.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        for name, make in ({f"`{name}`": PAST[name] for name in COUNTS} | GUARDS).items():
            path, body = make()
            request = requests.Request("POST", f"{server.url}/api/{path}", **body).prepare()
            with requests.Session() as session:
                start = time.perf_counter()
                response = session.send(request, timeout=SECONDS_CAP)
                spent = 1000 * (time.perf_counter() - start)
            message = response.json().get("error", {}).get("message", "")
            named = response.status_code in (400, 413) and "limit" in message
            outcome = "yes" if named else f"NO: {response.status_code} {message}"
            yield [name, outcome, spent, peak_megabytes(server.process.pid)]


def main() -> None:
    print_table(["Limit", "Refused by name", "ms", "Largest process so far, MB"], refusals())


if __name__ == "__main__":
    main()
