"""How long marking and worksheets take, over HTTP and in the page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import requests

from benchmarks.live import chromium, peak_megabytes, serve_warm
from benchmarks.timing import Row, median_ms, print_table

AND = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [1, 0, 0, 0], "rate": "0.5"}
CLASS = [f"Student {number}" for number in range(200)]


def table(steps: int, *, all_wrong: bool) -> dict[str, Any]:
    """A student who never updates, or one whose every line fits no mistake, which is slowest."""
    lines = [
        {"weights": [7 * at + 7, -3 * at] if all_wrong else [0, 0], "bias": 0}
        for at in range(steps)
    ]
    return {"experiment": AND | {"update": "online", "epochs": steps // 4}, "answers": lines}


CASES: list[tuple[str, str, dict[str, Any], int, str]] = [
    ("Mark 12 steps, 3 wrong", "mark", table(12, all_wrong=False), 30, "20"),
    ("Mark 12 steps, all wrong", "mark", table(12, all_wrong=True), 30, "20"),
    ("Mark 40 steps, 10 wrong", "mark", table(40, all_wrong=False), 30, "20"),
    ("Mark 400 steps, all wrong", "mark", table(400, all_wrong=True), 3, ""),
    ("Mark one question", "review", {"question": 0, "answer": {"a": 9, "y": 0}}, 30, "20"),
    ("One set of 5 questions", "set", {"student": "Ada"}, 30, ""),
    ("200 worksheets of 5 questions", "worksheets", {"students": CLASS}, 3, "2,000"),
    ("Their answer key", "worksheets", {"students": CLASS, "key": True}, 3, "2,000"),
    (
        "200 worksheets from an experiment",
        "worksheets",
        {"students": CLASS, "plan": {"experiment": AND, "count": 1}},
        3,
        "2,000",
    ),
    (
        "200 worksheets of 20 questions",
        "worksheets",
        {"students": CLASS, "plan": {"count": 20}},
        3,
        "",
    ),
]


def in_the_page(url: str) -> float:
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{url}/practice")
        page.click("[data-view=teach]")

        def make_sheets() -> None:
            page.fill("[name=students]", "\n".join(CLASS))
            page.click("[value=sheets]")
            page.wait_for_selector(".sheet")

        return median_ms(make_sheets, 3)


def jobs() -> Iterator[Row]:
    with serve_warm() as server, requests.Session() as session:

        def post(path: str, body: dict[str, Any]) -> None:
            session.post(f"{server.url}/api/practice/{path}", json=body).raise_for_status()

        for title, path, body, runs, target in CASES:
            spent = median_ms(partial(post, path, body), runs)
            yield [title, spent, target, peak_megabytes(server.process.pid)]
        spent = in_the_page(server.url)
        title = "200 worksheets, from typing to preview"
        yield [title, spent, "2,000", peak_megabytes(server.process.pid)]


def main() -> None:
    print_table(["Job", "Median, ms", "Target, ms", "Server’s peak so far, MB"], jobs())


if __name__ == "__main__":
    main()
