"""Training on truth tables and numbers, through Python and the HTTP API."""

import gzip
import io
import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import plotly.express as px
import requests
from flask import request
from sklearn.linear_model import Perceptron as Oracle
from sklearn.model_selection import train_test_split

from benchmarks import number_peer as peer
from benchmarks.live import CORPORA, peak_megabytes, serve_warm
from benchmarks.number_inputs import as_text, as_workbook, cells, points
from benchmarks.timing import SEED, Row, allocated_mb, median_ms, print_table, times
from perceptron import Perceptron
from perceptron.learning.rows import Array
from perceptron.readers.logic import all_rows
from perceptron.readers.number_table import table_text
from perceptron.teaching.examples import DATA, LOGIC
from perceptron.web.factory import create_app

AND, XOR = LOGIC["and"].experiment, LOGIC["xor"].experiment
SMALL_REQUESTS = {
    "AND": ("train", AND),
    "AND, narrated for the page": ("train?narrate=1", AND),
    "XOR online, with its proof": ("train", XOR),
    "A far window of 40,000 steps": ("trace?step=30000", XOR | {"epochs": 10_000}),
    "Typed logic, 3 inputs": ("train", {"logic": "A and not (B or C)"}),
    "Try an input": ("predict", {"experiment": AND, "rows": [[1, 0]]}),
    "Products for XOR": ("products", XOR),
    "Two layers": ("layers", XOR),
    "Compare": ("compare", {"experiment": AND | {"tie": "on"}, "pinned": AND}),
    "Export the trace": ("export/csv", XOR),
    "Export the script": ("export/python", XOR),
    "A QR code": ("qr", {"link": "https://lab.example/logic#" + "e" * 200}),
    "Blobs": ("train", DATA["blobs"].experiment),
    "Iris, 3 outputs": ("train", DATA["iris"].experiment),
}


def _digits(name: str, offset: int) -> Array:
    packed = (CORPORA / "mnist" / f"t10k-{name}-ubyte.gz").read_bytes()
    return np.frombuffer(gzip.decompress(packed), np.uint8, offset=offset)


def _tables() -> Iterator[tuple[str, tuple[Array, Array]]]:
    for rows, noise in [
        (100, 0),
        (10_000, 0),
        *((100_000, each) for each in (0, 0.01, 0.1)),
        (10**6, 0),
    ]:
        yield f"{rows:,} × 20, {noise:.0%} flipped", points(rows, noise)
    yield "10,000 × 500, 1% flipped", points(10_000, 0.01, 500)
    yield (
        "MNIST, ten outputs",
        (_digits("images-idx3", 16).reshape(-1, 784), _digits("labels-idx1", 8)),
    )


def beside_scikit_learn() -> Iterator[Row]:
    for name, data in _tables():
        model, theirs = (
            Perceptron(preset="scikit-learn"),
            Oracle(shuffle=False, tol=None, max_iter=10),
        )
        ours = partial(model.fit, *data)
        mine, other = median_ms(ours, 15), median_ms(partial(theirs.fit, *data), 15)
        same = "yes" if np.allclose(model.coef_, theirs.coef_, rtol=1e-12) else "NO"
        yield [
            name,
            sum(model.mistakes),
            mine,
            other,
            times(other / mine),
            same,
            allocated_mb(ours),
        ]


def default_accuracy() -> Iterator[Row]:
    *_, (_, data) = _tables()
    seen, unseen, labels, truth = train_test_split(*data, test_size=0.3, random_state=SEED)
    scores = (each.fit(seen, labels).score(unseen, truth) for each in (Perceptron(), Oracle()))
    yield ["MNIST, 30% held out", *(f"{score:.1%}" for score in scores)]


def beside_plotly_express() -> Iterator[Row]:
    app = create_app()

    @app.post("/express")
    def express() -> dict[str, Any]:
        body = request.get_json()
        model = Perceptron().fit(body["inputs"], body["targets"])
        history = np.array([step["weights"][0] + step["bias"] for step in model.steps()], float)
        (x, y), (w1, w2, bias) = np.array(body["inputs"]).T, history[-1]
        boundary = px.scatter(x=x, y=y, color=[str(target) for (target,) in body["targets"]])
        boundary.add_shape(type="line", x0=0, y0=-bias / w2, x1=1, y1=-(bias + w1) / w2)
        figures = (px.line(y=model.errors), px.line(history), boundary)
        return {"figures": [json.loads(figure.to_json()) for figure in figures]}

    client = app.test_client()
    seeds = count()  # the server remembers its latest answers, so each request differs

    def post(path: str) -> None:
        client.post(path, json=AND | {"seed": next(seeds)})

    mine, other = (median_ms(partial(post, path), 50) for path in ("/api/train", "/express"))
    yield ["The default request", mine, other, times(other / mine)]


def small_requests() -> Iterator[Row]:
    seeds = count()
    with serve_warm() as server, requests.Session() as session:

        def post(path: str, body: dict[str, Any]) -> None:
            fresh = {"seed": next(seeds)} if path.startswith("train") else {}
            session.post(f"{server.url}/api/{path}", json=body | fresh).raise_for_status()

        doing_nothing = median_ms(partial(session.get, f"{server.url}/healthz"), 200)
        yield ["`/healthz`, the baseline", doing_nothing, peak_megabytes(server.process.pid)]
        for name, asked in SMALL_REQUESTS.items():
            yield [name, median_ms(partial(post, *asked)), peak_megabytes(server.process.pid)]


def _over_http(path: str, next_body: Callable[[], dict[str, Any]]) -> tuple[float, float]:
    """The time of a request to a fresh server, and that server's peak memory."""
    with serve_warm() as server, requests.Session() as session:

        def post() -> None:
            session.post(f"{server.url}/api/{path}", **next_body()).raise_for_status()

        return median_ms(post, 7), peak_megabytes(server.process.pid)


def _training(title: str, rows: list[list[float]], outputs: int = 1, **settings: Any) -> Row:
    settings, table, text = {"update": "online", **settings}, np.array(rows), as_text(rows)
    inputs, targets = table[:, :-outputs], table[:, -outputs:]
    grids = {"inputs": inputs.tolist(), "targets": targets.tolist()}
    body = json.dumps(settings | ({"table": text} if outputs == 1 else grids))
    seeds = count()  # the server remembers its runs, so each request differs
    http, peak = _over_http("train", lambda: {"data": f'{body[:-1]}, "seed": {next(seeds)}}}'})
    python = median_ms(lambda: Perceptron(**settings).fit(inputs, targets).verdicts, 7)
    epochs = settings.get("epochs", 10)
    usual: Callable[[], object] = partial(peer.fit_and_decide, text, outputs, epochs)
    if settings.get("rule") == "lms":
        usual = partial(peer.exact_lms, text, settings["rate"], epochs)
    return [title, http, python, median_ms(usual, 7), peak]


def large_requests() -> Iterator[Row]:
    xor = [[*x, *t] for x, t in zip(XOR["inputs"], XOR["targets"], strict=True)]
    yield _training("XOR, 10,000 epochs", xor, epochs=10_000)
    outputs = np.random.RandomState(SEED).randint(0, 2, (1024, 16))
    widest = np.column_stack([all_rows(10), outputs]).tolist()
    yield _training("10 inputs × 16 random outputs", widest, 16)
    yield _training("… in batch", widest, 16, update="batch")
    lms = {"rule": "lms", "update": "batch", "rate": "0.001", "arithmetic": "exact"}
    for rows in (30, 300):
        yield _training(f"Exact batch LMS, {rows} × 4", cells(rows, 0, 4), 1, **lms)
    for rows in (1_000, 10_000, 100_000):
        yield _training(f"{rows:,} × 20, separable", cells(rows, 0))
        yield _training(f"{rows:,} × 20, 10% flipped", cells(rows, 0.1))
    yield _training("2,000 × 200, 10% flipped", cells(2_000, 0.1, 200))
    for rows in (1_000, 10_000):
        yield _reading(f"Read a {rows:,} × 20 xlsx", as_workbook(cells(rows, 0)))


def _reading(title: str, book: bytes) -> Row:
    http, peak = _over_http("table", lambda: {"files": {"table": ("a.xlsx", book)}})
    usual = median_ms(lambda: pd.read_excel(io.BytesIO(book), engine="openpyxl"), 7)
    return [title, http, median_ms(partial(table_text, "a.xlsx", book), 7), usual, peak]


def main() -> None:
    heads = ["Python, 10 epochs", "Mistakes", "Ours, ms", "scikit-learn, ms", "Faster by"]
    print_table([*heads, "Same weights", "Our MB"], beside_scikit_learn())
    print_table(["No settings", "Ours", "scikit-learn"], default_accuracy())
    print_table(["Route", "Ours, ms", "plotly.express, ms", "Faster by"], beside_plotly_express())
    print_table(["HTTP API", "ms", "Server’s peak so far, MB"], small_requests())
    heads = ["Table", "HTTP, ms", "Python, ms", "Baseline, ms", "Server’s peak, MB"]
    print_table(heads, large_requests())


if __name__ == "__main__":
    main()
