"""How long marking and worksheets take, over HTTP and in the page."""

from functools import partial
from typing import Any

import requests

from benchmarks.live import chromium, serve
from benchmarks.timing import median_ms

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


def main() -> None:
    print("| Job | Median, ms | Target, ms |\n|---|---:|---:|")
    with serve() as server, requests.Session() as session:
        session.trust_env = False  # loopback needs no proxy

        def post(path: str, body: dict[str, Any]) -> None:
            session.post(f"{server.url}/api/practice/{path}", json=body).raise_for_status()

        for title, path, body, times, target in CASES:
            print(f"| {title} | {median_ms(partial(post, path, body), times):,.1f} | {target} |")
        print(
            f"| 200 worksheets, from typing to preview | {in_the_page(server.url):,.1f} | 2,000 |"
        )


if __name__ == "__main__":
    main()
