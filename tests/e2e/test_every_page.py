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
    assert 5_000 < sum(sizes) <= 100_000


@pytest.mark.parametrize("path", ["/", "/logic", "/data"])
def test_every_view_fits_every_projector(visit, projector_faults, path):
    page = ready(visit, path, "?present=1")
    for width, height in PROJECTORS:
        page.set_viewport_size({"width": width, "height": height})
        for view in page.locator("#views button").all():
            view.click()
            charts_drawn(page)
            assert projector_faults(page) == [], (width, view.inner_text())


@pytest.mark.parametrize(("path", "field"), [("/logic", "logic"), ("/data", "table")])
def test_the_widest_tables_neither_scroll_nor_clip_on_a_projector(
    visit, projector_faults, path, field
):
    page = ready(visit, path, width=1024, height=768)
    page.locator(f"[name={field}]").fill(WIDEST[field])
    expect(page.locator("[data-pager]")).to_contain_text(re.compile("of (1,024|20)"))
    page.get_by_role("button", name="Next mistake").click()
    page.get_by_role("button", name="Present").click()
    for view in page.locator("#views button").all():
        view.click()
        charts_drawn(page)
        assert projector_faults(page) == [], view.inner_text()
    page.get_by_role("button", name="Trace", exact=True).click()
    for key in ["e", "PageUp", "Home", "PageDown"]:
        page.keyboard.press(key)
    expect(page.locator("[data-trace] [aria-current]").last).to_be_visible()
    page.get_by_role("button", name="Exit").click()
    expect(page.locator("[data-rows] th[data-input]").last).to_be_visible()


def test_on_a_phone_the_list_of_scenes_shows_a_whole_title(visit):
    page = ready(visit, "/lesson", width=360, height=740)
    picker = page.get_by_role("combobox", name="Scene")
    given = picker.bounding_box()["width"]
    picker.evaluate("(list) => (list.style.cssText = 'position: absolute; max-width: none')")
    assert picker.bounding_box()["width"] <= given


def test_the_first_page_turns_and_into_or(visit):
    page = ready(visit, "/")
    expect(page.locator("td:last-child").filter(visible=True)).to_have_text(["1", "0", "0", "0"])
    page.get_by_label("Threshold").fill("0.5")
    expect(page.locator("td:last-child").filter(visible=True)).to_have_text(["1", "1", "1", "0"])
    page.get_by_label("as a bias").check()
    expect(page.locator("[data-neuron-lines]")).to_contain_text("a = 1·1 + 1·1 + (−0.5) = 1.5")


@pytest.mark.parametrize(("width", "height"), PROJECTORS[:2])
def test_one_key_gives_the_whole_lesson_and_every_scene_fits(
    visit, projector_faults, width, height
):
    page = ready(visit, "/lesson", "?present=1", width=width, height=height)
    for number, scene in enumerate(scenes(), 1):
        expect(page.locator("h1")).to_have_text(f"{number}. {scene.title}")
        expect(page.locator(".scene")).not_to_have_attribute("aria-busy", "true")
        expect(page.locator("[data-panel]:visible")).to_have_count(
            len(scene.show) + bool(scene.foot)
        )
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
