import json
import random
import re

import pytest
from playwright.sync_api import expect

from benchmarks.live import serve

TITLE = "[data-step-title]"
# Stored links and files must open in every later release. Never change these.
VERSION_1_STATE = {
    "experiment": {"logic": "A xor B\nA or B", "update": "online", "rate": "1/2", "epochs": "3"},
    "output": 1,
}
VERSION_1_FILE = {
    "format": "perceptron-lab",
    "version": 1,
    "page": "logic",
    "step": 5,
    "state": VERSION_1_STATE,
}


def expect_version_1(page):
    expect(page.locator(TITLE)).to_contain_text("Step 5 of 12")
    expect(page.get_by_label("Output to follow")).to_have_value("1")
    expect(page.locator(".beats")).to_contain_text("0.5·1 + 0.5·1 + 0 = 1")
    expect(page.get_by_label("Or type logic")).to_have_value("A xor B\nA or B")


def open_file(page, content):
    page.get_by_role("button", name="Share").click()
    page.get_by_label("Open a file").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": content}
    )


def test_a_version_1_link_opens_whole_at_its_step_or_else_at_the_end(visit, fragment):
    expect_version_1(visit("/logic" + fragment(VERSION_1_STATE, 5)))
    expect(visit("/logic" + fragment(VERSION_1_STATE)).locator(TITLE)).to_contain_text("12 of 12")


BY_HAND = {"inputs": [0, 1], "weights": [2, -0.5], "threshold": 1.5, "reading": "bias"}


@pytest.mark.parametrize(
    ("path", "state", "solved"),
    [
        ("/", BY_HAND, "2 of the four are wrong"),
        ("/lesson", {"scene": "and-by-hand", "board": BY_HAND | {"goal": "and"}}, "2 of the four"),
        ("/lesson", {"scene": "bias", "board": BY_HAND}, ""),
    ],
)
def test_a_version_1_link_to_a_perceptron_set_by_hand_opens_whole(
    open_lab, fragment, path, state, solved
):
    lab = open_lab(path + fragment(state))
    expect(lab.beats).to_contain_text("2·0 + (−0.5)·1 + (−1.5) = −2")
    expect(lab.page.get_by_role("slider", name="Threshold θ")).to_have_value("1.5")
    expect(lab.page.locator("[data-solved]:visible")).to_contain_text([solved] if solved else [])


@pytest.mark.parametrize(
    ("experiment", "weights"),
    [  # each as release 1.1.0 trained it
        ({"table": "1,5,no\n2,8,no\n6,5,yes\n8,3,yes"}, [["0.11", "-0.05"]]),
        (
            {"sample": "iris", "preset": "cs188", "epochs": 2},
            [
                ["-4", "0.1", "-6.6", "-2.4"],
                ["-3.7", "-3.7", "-4", "-2.4"],
                ["2.4", "-0.4", "9.2", "4.6"],
            ],
        ),
    ],
)
def test_a_version_1_link_keeps_its_numbers_though_the_defaults_have_moved(
    visit, fragment, experiment, weights
):
    page = visit("/healthz")
    with page.expect_response("**/api/train*") as answer:
        page.goto(page.url.removesuffix("healthz") + "data" + fragment({"experiment": experiment}))
    assert answer.value.json()["weights"] == weights


def test_a_version_1_file_opens_whole_from_any_page(visit):
    page = visit("/")
    open_file(page, json.dumps(VERSION_1_FILE).encode())
    expect_version_1(page)


def test_the_address_survives_a_fresh_browser_and_sets_no_cookie(open_lab):
    lab = open_lab("/logic", "xor").go_to(39)
    lab.page.wait_for_url(re.compile("s=39&"))
    other = open_lab(lab.page.url)
    expect(other.title).to_contain_text("Step 39 of 40")
    expect(other.page.locator("[data-example]")).to_contain_text("XOR")
    assert lab.page.context.cookies() == []


def test_a_bad_link_gets_a_message_and_the_first_example(visit, fragment):
    for message, bad in {
        "damaged": fragment(VERSION_1_STATE)[:-9],
        "newer": fragment(VERSION_1_STATE, version=99),
        "nothing that this page can open": fragment({"experiment": 5}),
    }.items():
        page = visit("/logic" + bad)
        expect(page.locator(".beats")).to_contain_text("w = (2, −1), b = −3")
        expect(page.locator("#notice")).to_contain_text(message)


def test_a_garbled_link_is_refused_or_reads_the_same(visit, fragment):
    whole, seeded = fragment(VERSION_1_STATE, 5), random.Random(0)
    garbled = []
    for _ in range(400):
        at = seeded.randrange(len(whole))
        garbled.append(
            whole[:at]
            + seeded.choice(["", "A", "%", "é", "&", "="])
            + whole[at + seeded.randrange(9) :]
        )
    outcomes = visit("/").evaluate(
        """async (hashes) => {
            const here = document.querySelector("script[type=module]").src;
            const { readFragment, LinkError } = await import(new URL("../js/link.js", here));
            const refused = (error) => (error instanceof LinkError ? "refused" : String(error));
            const open = (hash) => readFragment(hash).then((read) => read.state, refused);
            return Promise.all(hashes.map(open));
        }""",
        garbled,
    )
    assert [each for each in outcomes if each not in ("refused", VERSION_1_STATE)] == []
    assert outcomes.count("refused") > 300


def test_on_loopback_the_dialog_explains_lan_and_the_snippet_hides_parts(visit, fragment):
    page = visit("/logic" + fragment(VERSION_1_STATE, 5))
    expect(page.locator(TITLE)).to_contain_text("Step 5")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#share-problem")).to_contain_text("--lan")
    page.get_by_role("checkbox", name="settings").check()
    snippet = page.get_by_label("Course page snippet").input_value()
    page.goto("about:blank")
    page.goto(re.search(r'src="(.*?)"', snippet)[1].replace("&amp;", "&"))
    expect_version_1(page)
    expect(page.get_by_role("button", name="Settings")).to_be_hidden()
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_under_a_prefix_with_a_lan_address_the_link_and_its_qr_code_use_both(visit):
    with serve(PERCEPTRON_LAN_ADDRESS="classroom.test", PERCEPTRON_PREFIX="/lab") as server:
        page = visit("/logic", origin=server.url)
        expect(page.locator("[data-chart=errors] .trace").first).to_be_attached()
        page.get_by_role("button", name="Share").click()
        expect(page.get_by_label("Link", exact=True)).to_have_value(
            re.compile(r"http://classroom.test:\d+/lab/logic#v=3&s=0&e=")
        )
        expect(page.locator("#share-qr")).to_be_visible()
        assert page.locator("#share-qr").bounding_box()["width"] >= 450
        page.close()


def test_what_is_too_large_for_a_link_survives_a_reload_and_travels_as_a_file(visit):
    seeded = random.Random(1)
    rows = "\n".join(
        f"{seeded.random():.15f},{seeded.random() + row % 2 * 2:.15f},{row % 2}"
        for row in range(9000)
    )
    page = visit("/data")
    expect(page.locator("#lab[data-showing]")).to_be_attached()
    page.get_by_label("Upload").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    page.wait_for_url(re.compile("too-large"))
    page.reload()
    expect(page.locator("#table-import")).to_contain_text("Rows read: 9,000.")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#share-problem")).to_contain_text("too large for a link")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a file").click()
    other = visit("/logic")
    open_file(other, saved.value.path().read_bytes())
    expect(other.locator("#table-import")).to_contain_text("Rows read: 9,000.")


def test_a_link_with_a_bad_cell_shows_its_table_so_that_it_can_be_mended(visit, fragment):
    page = visit("/logic" + fragment({"experiment": {"inputs": [["1"], ["x"]], "targets": [1, 0]}}))
    expect(page.locator("[data-error~=inputs]")).to_contain_text("Row 2, column 1")
    page.get_by_label("Row 2, input 1").fill("0")
    expect(page.locator("[data-fired]")).to_have_text(["1 ✓", "0 ✓"])
