"""What the page does while the server is busy."""

import requests
from playwright.sync_api import expect

from benchmarks.live import serve

VERDICT = "[data-verdict]"
BUSY = {"error": {"message": "The server is busy. Wait.", "field": "body", "retry_after": 1}}
OVERLAP = {"sample": "blobs", "blobs": {"points": 2000, "margin": -1}, "update": "online"}
ENDLESS = OVERLAP | {"rate": "1e-40", "bias": ["1/3"], "epochs": 5000, "arithmetic": "exact"}


def test_a_busy_server_is_asked_again_with_nobody_pressing_anything(open_lab):
    page = open_lab("/logic").page
    page.route("**/api/train*", lambda route: route.fulfill(status=503, json=BUSY), times=2)
    page.get_by_label("Or type logic").fill("A xor B")
    expect(page.locator("#working")).to_contain_text("The server is busy. Trying again…")
    expect(page.locator(VERDICT)).to_contain_text("Impossible")


def test_a_slow_export_shows_its_place_in_line_and_arrives_when_the_job_ahead_is_cancelled(
    open_lab,
):
    with serve(PERCEPTRON_HEAVY_JOBS="1", WEB_CONCURRENCY="1") as server:
        lab = open_lab("/logic", "and", origin=server.url).press("Settings")
        page = lab.page
        page.get_by_role("textbox", name="Epochs").fill("5000")
        lab.settle().press("Show the numbers")
        headers = {"Accept": "application/x-ndjson"}
        with (
            page.expect_download(timeout=120_000) as download,
            requests.post(
                f"{server.url}/api/train", json=ENDLESS, headers=headers, stream=True, timeout=60
            ),
        ):
            page.get_by_role("button", name="Trace as CSV").click()
            expect(page.locator("#working")).to_contain_text("number 1 in line")
        lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
        assert (lines[0][:6], len(lines)) == ('"step"', 1 + 4 * 5000)
