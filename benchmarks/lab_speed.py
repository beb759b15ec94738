"""Training on truth tables and numbers, through Python and the HTTP API."""

import io
import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import plotly.express as px
import requests
from flask import request
from openpyxl import Workbook
from sklearn.linear_model import Perceptron as Peer

from benchmarks.live import peak_megabytes, serve
from benchmarks.timing import allocated_mb, median_ms, print_table
from perceptron import Perceptron
from perceptron.learning.rows import Array
from perceptron.teaching.examples import DATA, LOGIC
from perceptron.web.factory import create_app

Row = list[str | float]
# The share of labels flipped, and the gap left on each side of the plane.
KINDS = {
    "a gap of 0.01": (0, 0.01),
    "no gap": (0, 0),
    "0.1% flipped": (0.001, 0),
    "1% flipped": (0.01, 0),
    "10% flipped": (0.1, 0),
}
AND = LOGIC["and"].experiment


def points(rows: int, noise: float, columns: int = 20, gap: float = 0) -> tuple[Array, Array]:
    """Normal inputs, split by a random plane, with a share of the labels then flipped."""
    random = np.random.RandomState(rows)
    inputs, normal = random.normal(size=(rows, columns)), random.normal(size=columns)
    normal /= np.linalg.norm(normal)
    above = inputs @ normal > 0.1
    inputs += np.outer(np.where(above, gap, -gap), normal)
    return inputs, above ^ (random.rand(rows) < noise)


def cells(rows: int, noise: float, columns: int = 20) -> list[list[float]]:
    inputs, labels = points(rows, noise, columns)
    return list(np.column_stack([inputs.round(6), labels]).tolist())


def table(rows: int, noise: float, columns: int = 20) -> dict[str, Any]:
    text = "\n".join(",".join(map(str, row)) for row in cells(rows, noise, columns))
    return {"table": text, "update": "online"}


def beside_scikit_learn() -> Iterator[Row]:
    for rows in (100, 10_000, 100_000, 1_000_000):
        for name, (noise, gap) in KINDS.items() if rows == 100_000 else [*KINDS.items()][1:2]:
            data = points(rows, noise, gap=gap)
            ours = partial(Perceptron(preset="scikit-learn", epochs=10).fit, *data)
            theirs = partial(Peer(shuffle=False, tol=None, max_iter=10).fit, *data)
            mine, peer = median_ms(ours, 7), median_ms(theirs, 7)
            yield [
                f"{rows:,} rows, {name}",
                mine,
                peer,
                f"{mine / peer:.1f}×",
                allocated_mb(ours),
            ]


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
    mine, peer = (
        median_ms(partial(client.post, path, json=AND), 50) for path in ("/api/train", "/express")
    )
    yield ["The default request", mine, peer, f"{peer / mine:.0f}×"]


def api_cases() -> Iterator[tuple[str, str, dict[str, Any]]]:
    xor = LOGIC["xor"].experiment
    widest = {
        "inputs": [[row >> bit & 1 for bit in range(10)] for row in range(1024)],
        "targets": np.random.RandomState(0).randint(0, 2, (1024, 16)).tolist(),
    }
    lms = {"sample": "iris", "rule": "lms", "rate": "0.0001", "arithmetic": "exact"}
    yield "AND", "train", AND
    yield "XOR online, with its proof", "train", xor
    yield "XOR, 10,000 epochs", "train", xor | {"epochs": 10_000}
    yield "A far window of that run", "trace?step=30000", xor | {"epochs": 10_000}
    yield "Typed logic, 3 inputs", "train", {"logic": "A and not (B or C)"}
    yield "Products for XOR", "products", xor
    yield "Two layers", "layers", xor
    yield "Compare", "compare", {"experiment": AND | {"tie": "on"}, "pinned": AND}
    yield "Export the trace", "export/csv", xor
    yield "Blobs", "train", DATA["blobs"].experiment
    yield "Iris, 3 outputs", "train", DATA["iris"].experiment
    yield "Iris, exact batch LMS", "train", lms
    yield "10 inputs × 16 random outputs, batch", "train", widest
    yield "10 inputs × 16 random outputs, online", "train", widest | {"update": "online"}
    for rows in (1_000, 10_000, 100_000):
        yield f"{rows:,} × 20 table, separable", "train", table(rows, 0)
        yield f"{rows:,} × 20 table, 10% flipped", "train", table(rows, 0.1)
    yield "2,000 × 200 table, 10% flipped", "train", table(2_000, 0.1, 200)


def through_the_api() -> Iterator[Row]:
    with serve() as server, requests.Session() as session:

        def post(path: str, **body: Any) -> None:
            session.post(f"{server.url}/api/{path}", **body).raise_for_status()

        for name, path, body in api_cases():
            # The server remembers its last heavy runs, so each request is made a little different.
            seeds = (
                range(100) if path == "train" and "sample" not in body else [body.get("seed")] * 100
            )
            bodies = (json.dumps(body if seed is None else body | {"seed": seed}) for seed in seeds)
            spent = median_ms(lambda path=path, bodies=bodies: post(path, data=next(bodies)))  # type: ignore[misc]
            yield [name, spent, peak_megabytes(server.process.pid)]
        book, saved = Workbook(write_only=True), io.BytesIO()
        sheet = book.create_sheet()
        for row in cells(10_000, 0):
            sheet.append(row)
        book.save(saved)
        upload = partial(post, "table", files={"table": ("a.xlsx", saved.getvalue())})
        yield ["Read a 10,000 × 20 xlsx", median_ms(upload), peak_megabytes(server.process.pid)]


def main() -> None:
    heads = [
        "Python, 20 inputs, 10 epochs",
        "Ours, ms",
        "scikit-learn, ms",
        "Ours ÷ theirs",
        "Our MB",
    ]
    print_table(heads, beside_scikit_learn())
    print_table(["Route", "Ours, ms", "plotly.express, ms", "Faster by"], beside_plotly_express())
    print_table(["HTTP API", "ms", "Server’s peak so far, MB"], through_the_api())


if __name__ == "__main__":
    main()
