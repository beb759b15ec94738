"""What a visitor waits for, in Chromium with no graphics card."""

import base64
import json
import statistics
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import spam_inputs, spam_peer
from benchmarks.live import FIRST_ANSWERS, chromium, serve_warm
from benchmarks.timing import SEED, Row, median_ms, percentile, print_table, times
from perceptron.teaching.examples import DATA, LOGIC

UPLOADS = 3
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 90_000,
}

# From the click to the first task after the frame that shows the step. Steps come far enough
# apart for each mistake to start its motion, whose frames are timed too.
STEP_TIMES = """async (count) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const [steps, frames] = [[], []];
    for (let step = 0; step < count; step++) {
        const start = performance.now();
        document.querySelector("[data-action=forward]").click();
        await frame();
        steps.push(performance.now() - start);
        for (let last = performance.now(); last - start < 200; last = performance.now()) {
            await frame();
            frames.push(performance.now() - last);
        }
    }
    return [steps, frames];
}"""
# From the visitor's next act to the first task after the frame that shows all of its result.
WATCH = """([event, sign, charts]) => {
    const once = (node, type) =>
        new Promise((done) => node.addEventListener(type, done, { once: true, capture: true }));
    const drawn = (name) => once(document.querySelector(`[data-chart=${name}]`), "drawn");
    window.waited = once(window, event).then(async ({ timeStamp }) => {
        let allDrawn = false;
        Promise.all(charts.map(drawn)).then(() => (allDrawn = true));
        do await new Promise(requestAnimationFrame);
        while (!allDrawn || !document.querySelector(sign));
        await new Promise((done) => setTimeout(done));
        return performance.now() - timeStamp;
    });
}"""
ONLINE = {"update": "online", "rate": "1"}
BLOBS = {"sample": "blobs", "seed": SEED, "blobs": {"points": 1500, "margin": -0.5}, **ONLINE}
WIDEST_LOGIC = "\n".join(
    f"x{line % 10} {('and', 'or', 'xor')[line % 3]} x{(3 * line + 1) % 10}" for line in range(16)
)
RING = DATA["ring"].experiment | {"products": [[0, 0], [1, 1]]}
# Each is a page and its state.
STEPPED: dict[str, tuple[str, dict[str, Any]]] = {
    "XOR": ("logic", {"experiment": LOGIC["xor"].experiment}),
    "… with the numbers open": (
        "logic",
        {"experiment": LOGIC["xor"].experiment, "open": ["numbers"]},
    ),
    "Majority of three, in space": ("logic", {"experiment": LOGIC["majority"].experiment}),
    "10 inputs × 16 outputs": ("logic", {"experiment": {"logic": WIDEST_LOGIC, **ONLINE}}),
    "1,500 points": ("data", {"experiment": BLOBS}),
    "Three classes": ("data", {"experiment": DATA["three"].experiment}),
    "A ring, curved and lifted": ("data", {"experiment": RING}),
    "Iris, by its sums": ("data", {"experiment": DATA["iris"].experiment}),
    "Weight space": ("data", {"experiment": DATA["gap"].experiment, "view": "weight-space"}),
    "The error bowl": (
        "data",
        {"experiment": BLOBS | {"rule": "lms", "rate": "0.01"}, "view": "weight-space"},
    ),
    "The built-in inbox": ("spam", {"source": "inbox"}),
}
CHARTED = ".stage:not([aria-busy]) [data-chart=errors] .trace"
TRAINED = "#lab[data-finished]:not([aria-busy])"
FILTERED = "#spam[data-filter=learned]:not([aria-busy]) .headline"
JUDGED = "[data-view=email]:not([aria-busy]) #spam-verdict:not(:empty)"
LAB_CHARTS = ("errors", "weights")
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
}"""
BYTES = """() => performance.getEntries().filter((entry) => !entry.name.includes("plotly"))
    .reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)"""


@contextmanager
def opened(browser: Browser, url: str, sign: str) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(url)
        page.wait_for_selector(sign, state="attached")
        yield page


def slow_down(page: Page) -> None:
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_NETWORK)


def wait_ms(page: Page, act: Callable[[], object], event: str, sign: str, *charts: str) -> float:
    """From the `event` that `act` causes until `sign` shows and these charts are drawn."""
    page.evaluate(WATCH, [event, sign, charts])
    act()
    return float(page.wait_for_function("() => window.waited").json_value())


def first_visits(browser: Browser, url: str) -> Iterator[Row]:
    for path, sign in FIRST_ANSWERS.items():
        waits = []
        for slow in (False, False, True):  # the first warms the server
            with browser.new_context() as context:
                page = context.new_page()
                if slow:
                    slow_down(page)
                page.goto(url + path, wait_until="commit")
                waited = page.wait_for_function(
                    "(sign) => document.querySelector(sign) && performance.now()", arg=sign
                )
                waits.append(waited.json_value())
                size = page.evaluate(BYTES)
        yield [f"`{path}`", size / 1000, *waits[1:]]


def link_to(page: str, state: dict[str, Any]) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode()
    return f"/{page}#v=3&s=0&e={packed.rstrip('=')}"


def stepping(browser: Browser, url: str) -> Iterator[Row]:
    for title, place in STEPPED.items():
        with opened(browser, url + link_to(*place), CHARTED) as page:
            steps, frames = page.evaluate(STEP_TIMES, 40)
            yield [title, percentile(steps, 0.5), percentile(steps, 0.95), percentile(frames, 0.95)]


def upload_mail(page: Page, files: list[Path], *, charts: bool = True) -> float:
    choose = partial(page.set_input_files, "[name=data]", files)
    return wait_ms(page, choose, "change", FILTERED, *(["errors"] if charts else []))


def mail_uploads(browser: Browser, url: str, folder: Path) -> Iterator[Row]:
    def on_a_fresh_page(files: list[Path], charts: bool = True) -> float:
        with opened(browser, f"{url}/spam", FIRST_ANSWERS["/spam"]) as page:
            page.wait_for_function("() => window.Plotly")  # it loads while a visitor finds a file
            return upload_mail(page, files, charts=charts)

    on_a_fresh_page(spam_inputs.PUBLIC["SMS"])  # warms the server
    cases = {"SMS corpus": spam_inputs.PUBLIC["SMS"]}
    for count in (5_000, 50_000):
        emails = spam_inputs.spliced(count)
        cases[f"{count:,} emails, CSV"] = spam_inputs.as_csv(folder / f"{count}.csv", emails)
    for title, files in cases.items():
        peer = median_ms(partial(spam_peer.train, files), UPLOADS)
        ours = (
            statistics.median(on_a_fresh_page(files, charts) for _ in range(UPLOADS))
            for charts in (False, True)
        )
        yield [title, peer, *(f"{took:,.0f} ({times(peer / took)})" for took in ours)]


def typing(browser: Browser, url: str) -> Iterator[Row]:
    text = " ".join(email for _, email in spam_inputs.spliced(200))
    typed = "claim your free prize"
    with opened(browser, f"{url}/spam", FIRST_ANSWERS["/spam"]) as page:
        upload_mail(page, spam_inputs.PUBLIC["Enron 1"])
        box = page.locator("[name=text]")
        for length in (100, 1_000, 10_000, 100_000):
            paste = partial(box.evaluate, PASTE, text[: length - len(typed)])
            pasted = wait_ms(page, paste, "input", JUDGED)
            keys = [wait_ms(page, partial(box.press, key), "input", JUDGED) for key in typed]
            yield [f"{length:,} characters", pasted, percentile(keys, 0.5), percentile(keys, 0.95)]


def write_table(path: Path, rows: int, seed: int) -> Path:
    """Two overlapping clouds in four dimensions."""
    draw = np.random.default_rng([SEED, seed])
    labels = draw.integers(2, size=(rows, 1))
    cells = np.hstack([draw.normal(2 * labels, size=(rows, 4)), labels])
    np.savetxt(path, cells, "%.4g", ",", header="a,b,c,d,label", comments="")
    return path


def table_uploads(browser: Browser, url: str, folder: Path) -> Iterator[Row]:
    def on_a_fresh_page(rows: int, seed: int) -> float:
        table = write_table(folder / "table.csv", rows, seed)
        with opened(browser, f"{url}/data", CHARTED) as page:
            choose = partial(page.set_input_files, "[data-upload]", table)
            return wait_ms(page, choose, "change", TRAINED, *LAB_CHARTS)

    for rows in (100, 10_000, 100_000):
        yield [rows, statistics.median(on_a_fresh_page(rows, seed) for seed in range(UPLOADS))]


def marking(browser: Browser, url: str) -> Iterator[Row]:
    with opened(browser, f"{url}/practice", FIRST_ANSWERS["/practice"]) as page:
        page.get_by_role("button", name="Question 2").click()
        for box in page.locator("#boxes input").all():
            box.fill("1")
        check = partial(page.click, "#check-answer")
        sign = "#answer:not([aria-busy]) [data-result=wrong]"
        for name in ("Loopback", "1.6 Mbit/s and 150 ms"):
            if name != "Loopback":
                slow_down(page)
            spans = [wait_ms(page, check, "submit", sign) for _ in range(20)]
            yield [name, percentile(spans, 0.5), percentile(spans, 0.95)]


def main() -> None:
    with serve_warm() as server, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        heads = ["First visit", "KB before plotly.js", "Usable, ms", "At 1.6 Mbit/s and 150 ms, ms"]
        print_table(heads, first_visits(browser, server.url))
        print_table(
            ["Run", "A step, median ms", "A step, p95 ms", "A frame of motion, p95 ms"],
            stepping(browser, server.url),
        )
        print_table(
            ["Mail uploaded", "scikit-learn, ms", "To the score, ms", "To the charts too, ms"],
            mail_uploads(browser, server.url, Path(folder)),
        )
        print_table(
            ["Email judged", "Pasted, ms", "A key, median ms", "A key, p95 ms"],
            typing(browser, server.url),
        )
        print_table(
            ["Rows uploaded", "To the verdict and charts, ms"],
            table_uploads(browser, server.url, Path(folder)),
        )
        print_table(
            ["A training table marked", "Median, ms", "p95, ms"], marking(browser, server.url)
        )


if __name__ == "__main__":
    main()
