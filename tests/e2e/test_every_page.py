import re

import pytest
from playwright.sync_api import expect

from benchmarks.live import FIRST_ANSWERS
from perceptron.teaching.lesson import scenes

PROJECTORS = [(1024, 768), (1280, 720), (1920, 1080)]
WIDEST = {
    "logic": "\n".join(f"{name} and not A" for name in "BCDEFGHIJBCDEFGH"),
    "table": "\n".join(
        ", ".join([*(f"{row * column % 17 / 7:.4f}" for column in range(1, 15)), "ab"[row % 2]])
        for row in range(20)
    ),
}


def ready(visit, path, query="", **options):
    page = visit(path + query, **options)
    page.locator(FIRST_ANSWERS[path]).first.wait_for(state="attached")
    return page


def charts_drawn(page):
    page.wait_for_function("""() => [...document.querySelectorAll(".chart")].every(
        (chart) => !chart.checkVisibility() ||
            chart.layout?.width === chart.clientWidth &&
            chart.layout.height === chart.clientHeight)""")


@pytest.mark.parametrize("path", FIRST_ANSWERS)
def test_axe_finds_nothing_in_either_theme_and_a_phone_needs_no_sideways_scroll(
    visit, axe_faults, path
):
    page = ready(visit, path)
    assert axe_faults(page) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    assert axe_faults(page) == []
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("path", FIRST_ANSWERS)
def test_a_page_is_usable_within_100_kb(visit, path):
    sizes = ready(visit, path).evaluate("""() => performance.getEntries()
        .filter((entry) => entry.encodedBodySize && !entry.name.includes("plotly"))
        .map((entry) => entry.encodedBodySize)""")
    assert 5_000 < sum(sizes) <= (130_000 if path == "/lesson" else 100_000)  # it has two stages


def views_of(page):
    """Turns to each view that the presenter's list has."""
    for _ in range(page.locator("[data-views] option").count()):
        charts_drawn(page)
        yield page.locator("[data-views]").input_value()
        page.keyboard.press("v")


@pytest.mark.parametrize("path", ["/", "/logic", "/data", "/pictures"])
def test_every_view_fits_every_projector(open_lab, projector_faults, path):
    lab = open_lab(f"{path}?present=1")
    for (width, height), key in zip(PROJECTORS, ("m", "Home", "End"), strict=True):
        lab.page.set_viewport_size({"width": width, "height": height})
        lab.page.keyboard.press(key)
        for view in views_of(lab.page):
            assert projector_faults(lab.page) == [], (width, view)


@pytest.mark.parametrize(("path", "field"), [("/logic", "logic"), ("/data", "table")])
def test_the_widest_tables_neither_scroll_nor_clip_on_a_projector(
    open_lab, fragment, projector_faults, path, field
):
    state = {"experiment": {field: WIDEST[field], "update": "online"}}
    page = open_lab(f"{path}?present=1{fragment(state, 30)}", width=1024, height=768).page
    for view in views_of(page):
        assert projector_faults(page) == [], view
    page.locator("[data-views]").select_option("trace")
    expect(page.locator("[data-trace] [aria-current]").last).to_be_visible()
    expect(page.get_by_role("row", name="Earlier steps")).to_be_visible()
    page.locator("[data-views]").select_option("rows")
    expect(page.locator("[data-rows] th[data-input]").nth(1)).to_be_visible()


@pytest.mark.parametrize(("path", "example"), [("/logic", "xor"), ("/data", "three")])
def test_axe_finds_nothing_one_click_deeper(open_lab, axe_faults, path, example):
    lab = open_lab(path, example).go_to().press("Settings").press("Show the numbers")
    if path == "/data":
        lab.press("Edit points").press("Your table")
    charts_drawn(lab.page)
    assert axe_faults(lab.page) == []
    lab.page.emulate_media(color_scheme="dark")
    lab.page.set_viewport_size({"width": 360, "height": 740})
    assert axe_faults(lab.page) == []
    assert lab.page.evaluate("() => document.documentElement.scrollWidth") == 360
    lab.page.locator("[data-example]").click()
    assert axe_faults(lab.page) == []


@pytest.mark.parametrize("path", FIRST_ANSWERS)
def test_a_page_has_a_picture_for_link_previews(client, path):
    image = re.search(r'property="og:image" content="(http://.*?)"', client.get(path).text)[1]
    assert client.get(image).data.startswith(b"\x89PNG")


def test_on_a_phone_the_list_of_scenes_shows_a_whole_title(visit):
    page = ready(visit, "/lesson", width=360, height=740)
    picker = page.get_by_role("combobox", name="Scene")
    given = picker.bounding_box()["width"]
    picker.evaluate("(list) => (list.style.cssText = 'position: absolute; max-width: none')")
    assert picker.bounding_box()["width"] <= given


@pytest.mark.parametrize(("width", "height"), PROJECTORS[:2])
def test_one_key_gives_the_whole_lesson_and_every_scene_fits(
    visit, projector_faults, width, height
):
    page = ready(visit, "/lesson", "?present=1", width=width, height=height)
    for number, scene in enumerate(scenes(), 1):
        expect(page.locator("h1")).to_have_text(f"{number}. {scene.title}")
        expect(page.locator(f"#{scene.board}:not([aria-busy]) .picture > .shown")).to_be_visible()
        expect(page.locator(".proof:visible")).to_have_count(0)
        for _ in range(scene.walk * (2 if scene.state.get("predict") else 1)):
            page.keyboard.press("PageDown")
        expect(page.locator("#scene-answer")).to_be_hidden()
        charts_drawn(page)
        assert projector_faults(page) == [], scene.key
        page.keyboard.press("PageDown")
        expect(page.locator("#scene-answer")).to_have_text(scene.answer)
        charts_drawn(page)
        assert projector_faults(page) == [], scene.key
        page.keyboard.press("PageDown")
    page.reload()
    expect(page.locator("h1")).to_contain_text(scenes()[-1].title)


def test_the_lesson_lasts_45_minutes():
    assert sum(scene.minutes for scene in scenes()) == 45
