"""MNIST on /pictures, in Chromium: from upload to weight images, a stroke, and a step."""

import gzip
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from benchmarks import number_peer
from benchmarks.live import CORPORA, FIRST_ANSWERS, chromium, serve_warm
from benchmarks.timing import SEED, Row, percentile, print_table, times
from perceptron.learning.rows import Array

UPLOADS = 5
TRIES = 60
EPOCHS = 10
HELD_OUT = 2_000

# From the next event of a type to the first task after the frame in which the scene changes.
WATCH = """([type, sign]) => {
    const first = () => document.querySelector(sign);
    const act = new Promise((done) => addEventListener(type, done, { once: true, capture: true }));
    window.waited = act.then(async ({ timeStamp }) => {
        const before = first();
        do await new Promise(requestAnimationFrame);
        while (!first() || first() === before);
        await new Promise((done) => setTimeout(done));
        return performance.now() - timeStamp;
    });
}"""
ANSWER_BYTES = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes("/api/")).map((entry) => entry.decodedBodySize)"""


def mnist_rows() -> Array:
    """Each row is a label and its pixels."""
    images, labels = (
        np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8)
        for path in sorted((CORPORA / "mnist").glob("*.gz"))
    )
    return np.column_stack([labels[8:], images[16:].reshape(-1, 784)])


def peer(path: Path) -> tuple[float, float]:
    """Milliseconds from the file to the weights, and the share of held-out pictures right."""
    began = time.perf_counter()
    table = pd.read_csv(path, header=None).to_numpy()
    inputs, labels = table[:, 1:] / 255, table[:, 0]
    model = number_peer.fit(inputs[HELD_OUT:], labels[HELD_OUT:], EPOCHS)
    waited = 1000 * (time.perf_counter() - began)
    return waited, model.score(inputs[:HELD_OUT], labels[:HELD_OUT])


def waited(page: Page) -> float:
    return float(page.evaluate("() => window.waited"))


def strokes(page: Page) -> list[float]:
    """Each move inks new pixels, and the wait ends when the large picture shows their verdict."""
    box, waits = page.locator(".trial .pad").bounding_box(), []
    assert box
    for number in range(TRIES):
        line, along = divmod(number, 10)
        x = box["x"] + box["width"] * (0.1 + 0.08 * along)
        page.mouse.move(x, y := box["y"] + box["height"] * (0.1 + 0.15 * line))
        if not along:
            page.mouse.down()
            page.wait_for_timeout(150)
        page.evaluate(WATCH, ["pointermove", ".equations"])
        page.mouse.move(x + 0.08 * box["width"], y)
        waits.append(waited(page))
        if along == 9:
            page.mouse.up()
    page.get_by_role("button", name="Clear").click()
    return waits


def steps(page: Page, key: str) -> list[float]:
    slider, waits = page.get_by_role("slider", name="Step"), []
    slider.fill("44000")
    slider.blur()
    page.get_by_text("Step 44,000 of").first.wait_for()
    for _ in range(TRIES):
        page.wait_for_timeout(80)
        page.evaluate(WATCH, ["keydown", ".equations"])
        page.keyboard.press(key)
        waits.append(waited(page))
    return waits


def jumps(page: Page) -> list[float]:
    waits = []
    for step in np.random.RandomState(SEED).randint(1, 80_000, TRIES):
        page.wait_for_timeout(150)
        page.evaluate(WATCH, ["input", ".equations"])
        page.get_by_role("slider", name="Step").fill(str(step))
        waits.append(waited(page))
    return waits


def spread(name: str, waits: list[float]) -> Row:
    return [name, statistics.median(waits), percentile(waits, 0.95)]


def main() -> None:
    if not (CORPORA / "mnist").exists():
        return print("MNIST is absent: see PERCEPTRON_TEST_FILES in docs/architecture.md.")
    rows, random = mnist_rows(), np.random.RandomState(SEED)
    ours: list[float] = []
    theirs, shares = [], []
    with tempfile.TemporaryDirectory() as folder, serve_warm() as server, chromium() as browser:
        path, page = Path(folder) / "mnist.csv", browser.new_page()
        for _ in range(UPLOADS):  # in a new order each time, so that the server has kept nothing
            np.savetxt(path, random.permutation(rows), "%d", ",")
            theirs.append(peer(path))
            page.goto("about:blank")
            page.goto(f"{server.url}/pictures?upload={len(ours)}")
            page.evaluate("() => performance.setResourceTimingBufferSize(10000)")
            page.wait_for_selector(FIRST_ANSWERS["/pictures"])
            page.wait_for_selector(".chart svg")
            page.evaluate(WATCH, ["change", "#lab:not([aria-busy]) .classes canvas"])
            page.locator("[data-upload]").set_input_files(path)
            ours.append(waited(page))
            shares.append(page.locator(".beats li").last.inner_text().split("(")[-1].strip(")."))
        our, their = statistics.median(ours), statistics.median(ms for ms, _ in theirs)
        right = ", ".join(f"{share:.1%}" for _, share in theirs)
        print_table(
            ["From MNIST’s CSV to weights", "ms", "Held-out right"],
            [
                ["/pictures, upload to painted images", our, ", ".join(shares)],
                ["pandas and scikit-learn", their, right],
                ["Faster by", times(their / our), ""],
            ],
        )
        print_table(
            ["Until painted, ms", "Median", "95%"],
            [
                spread("A stroke is judged", strokes(page)),
                spread("The next step", steps(page, "ArrowRight")),
                spread("The next mistake", steps(page, "m")),
                spread("A jump to any step", jumps(page)),
            ],
        )
        largest = max(page.evaluate(ANSWER_BYTES))
        print(f"\nThe largest answer has {largest:,} bytes, and the CSV {path.stat().st_size:,}.")
    return None


if __name__ == "__main__":
    main()
