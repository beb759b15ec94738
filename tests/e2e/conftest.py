import base64
import json
import re
import zlib
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.live import chromium, serve

expect.set_options(timeout=15_000)

TICKS = """(ticks, axis) => ticks.map((tick) =>
    [Number(tick.textContent.replace("−", "-").replace(",", "")), +tick.getAttribute(axis)])"""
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
            "/api/|/healthz|/plotly|/favicon", message.location["url"]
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


class Lab:
    """The lab's stage, used as a visitor uses it."""

    def __init__(self, page):
        self.page = page
        self.title, self.beats = page.locator("#lab [data-step-title]"), page.locator("#lab .beats")
        self.outcome, self.verdict = page.locator("[data-outcome]"), page.locator("[data-verdict]")
        self.plane = page.locator("[data-canvas=plane] > svg")

    def settle(self):
        expect(self.page.locator("#lab[data-showing]:not([aria-busy])")).to_be_attached()
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def choose(self, example):
        self.page.locator("[data-example]").click()
        self.page.locator(f"[data-examples] [value='{example}']").click()
        return self.settle()

    def go_to(self, step=None):
        slider = self.page.get_by_role("slider", name="Step")
        step = int(slider.get_attribute("max")) if step is None else step
        slider.fill(str(step))
        slider.blur()
        expect(self.title).to_contain_text(f" {step:,} of " if step else "Ready to learn")
        return self

    def pixel(self, x, y):
        """Where a point is on the screen, going by the numbers on the axes."""
        box, place = self.plane.bounding_box(), []
        for value, kind, axis in (x, ":not(.start, .end)", "x"), (y, ":is(.start, .end)", "y"):
            ticks = self.plane.locator(f".tick{kind}").evaluate_all(TICKS, axis)
            (low, at_low), *_, (high, at_high) = [tick for tick in ticks if tick[0]]
            place.append(box[axis] + at_low + (value - low) * (at_high - at_low) / (high - low))
        return place

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        target = self.pixel(*end)
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=4)
        self.page.mouse.up()
        return self.settle()

    def tap(self, x, y):
        self.page.wait_for_timeout(360)  # sooner, it would be the second half of a double click
        self.page.mouse.click(*self.pixel(x, y))
        return self.settle()

    def link(self):
        self.page.get_by_role("button", name="Share").first.click()
        expect(self.page.locator("#share")).to_be_visible()
        link = self.page.locator("#share-link").input_value()
        self.page.keyboard.press("Escape")
        return link

    def state(self):
        packed = base64.urlsafe_b64decode(self.link().partition("&e=")[2] + "==")
        return json.loads(zlib.decompress(packed))


@pytest.fixture
def open_lab(visit):
    def opened(path, example=None, **options):
        lab = Lab(visit(path, **{"reduced_motion": "reduce", **options})).settle()
        return lab.choose(example) if example else lab

    return opened


@pytest.fixture(scope="session")
def fragment():
    """A state as the part of a link after the page."""

    def write(state, step=None, version=1):
        packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode()
        return f"#v={version}{'' if step is None else f'&s={step}'}&e={packed.rstrip('=')}"

    return write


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
