"""What a visitor waits for, in Chromium with no graphics card."""

import time
from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks.live import FIRST_ANSWERS, chromium, serve
from benchmarks.timing import median_ms, percentile, print_table

Row = list[str | float]
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 90_000,
}

# From the click to the first task after the frame that shows the last chart.
STEP_TIMES = """async (count) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const drawn = (chart) =>
        new Promise((done) => chart.addEventListener("drawn", done, { once: true }));
    const charts = [...document.querySelectorAll(".chart")].filter((c) => c.checkVisibility());
    const times = [];
    for (let step = 0; step < count; step++) {
        await frame();
        await frame();
        const start = performance.now();
        const allDrawn = Promise.all(charts.map(drawn));
        document.querySelector("[data-action=forward]").click();
        await allDrawn;
        await frame();
        times.push(performance.now() - start);
    }
    return times;
}"""
BYTES = """() => performance.getEntries().filter((entry) => !entry.name.includes("plotly"))
    .reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)"""


def first_visits(browser: Browser, url: str) -> Iterator[Row]:
    for path, sign in FIRST_ANSWERS.items():
        waits = []
        for slow in (False, False, True):  # the first warms the server
            with browser.new_context() as context:
                page = context.new_page()
                if slow:
                    context.new_cdp_session(page).send(
                        "Network.emulateNetworkConditions", SLOW_NETWORK
                    )
                page.goto(url + path, wait_until="commit")
                waited = page.wait_for_function(
                    "(sign) => document.querySelector(sign) && performance.now()", arg=sign
                )
                waits.append(waited.json_value())
                size = page.evaluate(BYTES)
        yield [f"`{path}`", size / 1000, *waits[1:]]


def stepping(browser: Browser, url: str) -> Iterator[Row]:
    for path, example in [
        ("logic", "xor"),
        ("logic", "majority"),
        ("data", "overlap"),
        ("data", "iris"),
    ]:
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            page = context.new_page()
            page.goto(f"{url}/{path}")
            page.wait_for_selector("[data-chart=errors] .xtitle")
            start = time.perf_counter()
            page.select_option("[name=example]", example)
            page.wait_for_function("() => !document.querySelector('#lab[aria-busy]')")
            retrain = 1000 * (time.perf_counter() - start)
            page.click("[data-action=first]")
            times = page.evaluate(STEP_TIMES, 39)
            name = page.locator("[name=example] :checked").inner_text()
            yield [name, retrain, percentile(times, 0.5), percentile(times, 0.95)]


def start_up() -> None:
    with serve():
        pass


def main() -> None:
    with serve() as server, chromium() as browser:
        heads = ["First visit", "KB before plotly.js", "Usable, ms", "At 1.6 Mbit/s and 150 ms, ms"]
        print_table(heads, first_visits(browser, server.url))
        print_table(
            ["Example", "Retrain, ms", "Step, median ms", "Step, p95 ms"],
            stepping(browser, server.url),
        )
    print_table(["Server", "ms"], [["From the command to listening", median_ms(start_up, 5)]])


if __name__ == "__main__":
    main()
