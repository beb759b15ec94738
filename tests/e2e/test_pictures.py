import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits

PHONE = {"width": 390, "height": 740, "has_touch": True, "is_mobile": True}
SHOWN_CONTROLS = """() => [...document.querySelectorAll("main :is(button, input, select, .pad)")]
    .filter((node) => node.checkVisibility({ visibilityProperty: true })).length"""


def ring(size):
    return [
        (0.5 + size * math.cos(turn), 0.5 + size * math.sin(turn))
        for turn in np.linspace(0, 6.3, 9)
    ]


def slash(lean):
    return [(0.5 + lean, 0.15), (0.5 - lean, 0.85)]


def on_screen(pad, points):
    pad.evaluate("(pad) => pad.scrollIntoView({ block: 'center' })")
    box = pad.bounding_box()
    return [
        {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in points
    ]


def finger(pad, points):
    first, *others = on_screen(pad, points)
    session = pad.page.context.new_cdp_session(pad.page)
    for kind, touches in ("Start", [first]), *(("Move", [each]) for each in others), ("End", []):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def press_and_move(pad, points):
    for number, point in enumerate(on_screen(pad, points)):
        pad.page.mouse.move(**point)
        if not number:
            pad.page.mouse.down()


def digits_csv(count=300):
    pixels, labels = load_digits(return_X_y=True)
    rows = np.column_stack([labels, pixels]).astype(int)[:count]
    text = "\n".join(
        ",".join(map(str, row)) for row in [["label", *(f"p{n}" for n in range(64))], *rows]
    )
    return {"name": "digits.csv", "mimeType": "text/csv", "buffer": text.encode()}


def test_five_each_of_two_shapes_on_a_phone_are_learned_and_a_new_one_is_judged(open_lab):
    lab = open_lab("/pictures", **PHONE)
    page = lab.page
    for part in page.locator(".picture"), page.get_by_role("button", name="Learn"):
        expect(part).to_be_in_viewport(ratio=1)
    lab.choose("own")
    page.get_by_label("Name of class 1").fill("<b>ring")
    for number in range(5):
        for name, shape in ("<b>ring", ring(0.26 + number / 40)), ("B", slash(number / 15)):
            finger(page.locator("[data-editor] .pad"), shape)
            page.get_by_role("button", name=f"Add to {name}").tap()
    lab.press("Done").press("Learn")
    expect(lab.beats).to_contain_text("10 of 10 right")
    finger(page.locator(".trial .pad"), ring(0.32))
    expect(page.locator("[data-said]")).to_have_text("<b>ring")
    page.goto(lab.link())
    page.reload()
    expect(page.locator("[data-said]")).to_have_text("<b>ring")
    expect(page.locator("[data-gallery] .pixels")).to_have_count(10)


def test_it_opens_ready_and_the_first_press_adds_a_picture(open_lab):
    lab = open_lab("/pictures")
    page, box = lab.page, lab.page.locator(".picture").bounding_box()
    expect(lab.title).to_have_text("Ready to learn")
    assert box["width"] * box["height"] > 0.5 * 1280 * 720
    assert page.evaluate(SHOWN_CONTROLS) <= 15
    lab.press("Step forward")
    expect(page.locator(".scene")).to_have_text("weights, all 0+this T=new weights")


def test_a_pixel_gives_its_numbers_to_the_mouse_and_to_the_keys(open_lab):
    page = open_lab("/pictures", "by-hand").go_to(2).press("Show the numbers").page
    page.locator(".added .pixels").hover(position={"x": 5, "y": 5})
    expect(page.locator(".readout")).to_have_text("Row 1, column 1: x = 1, w = 1, x·w = 1")
    page.locator(".scene").press("Shift+ArrowRight")
    expect(page.locator(".readout")).to_have_text("Row 1, column 2: x = 0, w = 1, x·w = 0")
    expect(page.locator("[data-pixels] caption")).to_contain_text("the sum is 3.")


def test_drawing_by_keyboard_deleting_undoing_and_changing_the_grid(open_lab, axe_faults):
    lab = open_lab("/pictures", "by-hand").press("Draw a picture of L")
    page, pad = lab.page, lab.page.locator("[data-editor] .pad")
    for key in "Space", "ArrowUp", "Shift+ArrowLeft":
        pad.press(key)
    page.get_by_role("button", name="Add a class").click()
    page.get_by_role("button", name="Add to A").dblclick()
    page.get_by_role("button", name="Delete drawing 1 of T").dblclick()
    expect(page.locator(".drawn button")).to_have_count(6)
    page.get_by_label("Grid").select_option("10")
    assert axe_faults(page) == []
    for _ in range(2):
        page.keyboard.press("Control+z")
    classes = lab.press("Done").state()["experiment"]["drawings"]["classes"]
    assert [len(each["pictures"]) for each in classes] == [3, 3, 1]
    assert classes[2]["pictures"] == ["00000" + "04400" + "00400" + "00000" * 2]


def test_a_drawing_is_judged_before_the_stroke_ends_and_can_be_corrected(open_lab):
    lab = open_lab("/pictures").go_to()
    page, said = lab.page, lab.page.locator("[data-said]")
    press_and_move(page.locator(".trial .pad"), [(0.25, 0.3), (0.25, 0.85), (0.7, 0.85)])
    expect(said).to_have_text("L")
    page.mouse.up()
    lab.press("That’s wrong")
    expect(said).to_have_text("T")
    page.go_back()
    expect(said).to_have_text("L")


def test_it_fails_in_one_click(open_lab):
    lab = open_lab("/pictures", "shift")
    expect(lab.beats).to_contain_text(re.compile("It says “T”.*Moved left by 3, it says “L”"))
    lab.choose("biased")
    expect(lab.beats).to_contain_text(re.compile("12 of 12 right.*0 of 8.*learned the mark"))


def test_an_upload_is_scored_and_its_link_owns_up(open_lab, axe_faults):
    lab = open_lab("/pictures")
    page = lab.page
    page.locator("[data-example]").click()
    page.locator("[data-upload]").set_input_files({**digits_csv(), "buffer": b"1,2,3\n4,5,6"})
    expect(page.locator("[data-files] .error")).to_contain_text("Pictures must be square")
    page.locator("[data-upload]").set_input_files(digits_csv(1000))
    expect(page.locator(".classes figure")).to_have_count(10)
    lab.press("Score").press("Settings").press("Show the numbers")
    cell = page.locator("[data-score] button").first
    cell.click()
    expect(page.locator("[data-misjudged] figure")).to_have_count(int(cell.inner_text()))
    assert axe_faults(page) == []
    lab.press("Weights")
    page.get_by_label("Tell apart").select_option("3")
    expect(lab.title).to_have_text("Ready to learn")
    assert lab.settle().state()["experiment"]["only"] == ["3", "0"]
    expect(page.locator("#share-holds")).to_contain_text("does not hold your file")


def test_a_table_of_pixels_on_the_data_page_opens_here(open_lab):
    page = open_lab("/data").page
    expect(page.locator("[data-to-pictures]")).to_be_hidden()
    page.locator("[data-upload]").set_input_files(digits_csv())
    page.get_by_role("button", name="Open as pictures").click()
    expect(page.locator(".classes figure")).to_have_count(10)


def test_a_stroke_in_an_outage_is_judged_afterwards_even_if_the_run_is_gone(open_lab):
    page = open_lab("/pictures").go_to().page
    page.context.set_offline(True)
    press_and_move(page.locator(".trial .pad"), [(0.2, 0.2), (0.8, 0.2), (0.5, 0.2), (0.5, 0.8)])
    page.mouse.up()
    expect(page.locator("#offline")).to_be_visible()
    gone = {"error": {"message": "Gone.", "field": "run"}}
    page.route("**/runs/**", lambda route: route.fulfill(status=404, json=gone))
    page.context.set_offline(False)
    expect(page.locator("[data-said]")).to_have_text("T")


@pytest.mark.parametrize(
    ("experiment", "words"),
    [
        ({"upload": "gone"}, "no longer has this file"),
        ({"drawings": {"side": 5, "classes": [{"name": "A", "pictures": [7]}]}}, "holds nothing"),
    ],
)
def test_a_link_that_cannot_be_opened_says_so(visit, fragment, experiment, words):
    page = visit("/pictures" + fragment({"experiment": experiment}, version=3))
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()


@pytest.mark.parametrize("example", ["by-hand", "shapes", "shift", "digits"])
def test_each_kind_of_picture_fits_a_projector(open_lab, projector_faults, example):
    page = open_lab("/pictures?present=1", example, width=1024, height=768).page
    for key in "Home", "m", "End", "v":
        page.keyboard.press(key)
        expect(page.locator(".picture > .shown canvas, [data-score] td").first).to_be_attached()
        assert projector_faults(page) == [], key
