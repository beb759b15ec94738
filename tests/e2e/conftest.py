import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.live import chromium, serve

expect.set_options(timeout=15_000)

PROJECTOR_FAULTS = (Path(__file__).parent / "projector.js").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def site():
    with serve() as server:
        yield server.url


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Opens a path in a fresh browser. A console error or an outside request fails the test."""
    contexts, faults = [], []

    def on_console(message):
        # Chromium logs each refusal and dropped connection, which some tests bring about.
        refused = "Failed to load resource" in message.text and re.search(
            "/api/|/healthz|/plotly", message.location["url"]
        )
        if message.type == "error" and not (refused and "status of 500" not in message.text):
            faults.append(message.text)

    def open_page(path, width=1280, height=720, origin=site, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        ours = (origin, "data:", "blob:")
        context.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        page = context.new_page()
        page.goto(path if path.startswith("http") else origin + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def axe_faults():
    def run(page):
        violations = Axe().run(page).response["violations"]
        return [(each["id"], [node["html"] for node in each["nodes"]][:3]) for each in violations]

    return run


@pytest.fixture(scope="session")
def projector_faults():
    """What scrolls, is clipped or is under 24 px on a presenting page."""
    return lambda page: page.evaluate(PROJECTOR_FAULTS)
