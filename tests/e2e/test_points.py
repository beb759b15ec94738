"""Editing points on the plane."""

import pytest
from playwright.sync_api import expect

ROWS = "textarea[name=table]"


@pytest.fixture
def editing(open_lab, fragment):
    def opened(table, **options):
        experiment = {"table": table, "update": "online", "rate": 1}
        state = {"experiment": experiment, "open": ["table"]}
        return open_lab("/data" + fragment(state, 0, version=3), **options).press("Edit points")

    return opened


def rows(lab):
    lines = (line.split(", ") for line in lab.page.locator(ROWS).input_value().splitlines())
    return [(round(float(x)), round(float(y)), label) for x, y, label in lines]


def test_a_mouse_adds_relabels_moves_and_removes_and_each_can_be_undone(editing):
    lab = editing("0, 0, no\n10, 10, yes").tap(2, 7)
    assert rows(lab)[2:] == [(2, 7, "yes")]
    assert rows(lab.tap(2, 7))[2:] == [(2, 7, "no")]
    assert rows(lab.drag((2, 7), (8, 3)))[2:] == [(8, 3, "no")]
    assert rows(lab.press("Remove").tap(8, 3))[2:] == []
    assert rows(lab.press("Show the numbers").press("Undo"))[2:] == [(8, 3, "no")]
    expect(lab.verdict).to_be_visible()
    lab.page.keyboard.press("Control+z")
    assert rows(lab.settle())[2:] == [(2, 7, "no")]


def test_a_finger_adds_relabels_and_drags_a_point(editing):
    lab = editing("0, 0, no\n10, 10, yes", width=360, height=740, has_touch=True)
    for label in ("yes", "no"):
        lab.page.wait_for_timeout(360)
        lab.page.touchscreen.tap(*lab.pixel(6, 3))
        assert rows(lab.settle())[2] == (6, 3, label)
    finger = lab.page.context.new_cdp_session(lab.page)
    for kind, places in ("Start", [(6, 3)]), ("Move", [(6, 5)]), ("Move", [(6, 8)]), ("End", []):
        points = [dict(zip("xy", lab.pixel(*place), strict=True)) for place in places]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert rows(lab.settle())[2] == (6, 8, "no")


def test_the_keyboard_adds_moves_and_removes_a_point(editing):
    lab = editing("0, 0, no\n10, 10, yes")
    lab.page.get_by_label("The plane, by keyboard").focus()
    for key in [*["ArrowUp"] * 6, "Enter"]:
        lab.page.keyboard.press(key)
    (x, y, label) = rows(lab.settle())[2]
    assert (x, label) == (0, "yes")
    for _ in range(6):
        lab.page.keyboard.press("Shift+ArrowRight")
    assert rows(lab.settle())[2] == (y, y, "yes")
    lab.page.keyboard.press("Delete")
    assert len(rows(lab.settle())) == 2


def test_a_double_click_adds_one_point_and_quick_taps_all_count(editing):
    lab = editing("0, 0, no\n10, 10, yes")
    lab.page.mouse.dblclick(*lab.pixel(2, 7))
    for place in [lab.pixel(x, 5) for x in (4, 6, 8)]:
        lab.page.mouse.click(*place)
    assert rows(lab.settle())[2:] == [(2, 7, "yes"), (4, 5, "yes"), (6, 5, "yes"), (8, 5, "yes")]


def test_a_point_dragged_off_the_picture_stays_at_its_edge(editing):
    lab = editing("0, 0, no\n10, 10, yes\n5, 5, no")
    lab.page.mouse.move(*lab.pixel(5, 5))
    lab.page.mouse.down()
    lab.page.mouse.move(0, 719, steps=3)
    lab.page.mouse.up()
    x, y, _ = rows(lab.settle())[2]
    (left, top), box = lab.pixel(x, y), lab.plane.bounding_box()
    assert (left, top) == pytest.approx((box["x"], box["y"] + box["height"]), abs=40)


@pytest.mark.parametrize(("only", "other"), [("yes", "0"), ("no", "1")])
def test_a_table_with_one_class_is_offered_the_opposite_one(editing, only, other):
    lab = editing(f"0, 0, {only}\n10, 10, {only}").press(other).tap(10, 10)
    assert rows(lab)[1] == (10, 10, other)


def test_taps_reach_a_third_class_and_no_class_is_lost_or_swapped(editing):
    lab = editing("0, 0, cat\n10, 10, dog\n1, 6, cat").press("New class").tap(0, 0)
    assert rows(lab)[0] == (0, 0, "C")
    assert rows(lab.tap(0, 0))[0] == (0, 0, "cat")
    assert rows(lab.press("cat").tap(10, 10))[1] == (10, 10, "cat")
    expect(lab.page.locator("[data-brushes] button")).to_contain_text(["cat", "dog", "C"])
    assert lab.state()["experiment"]["classes"] == ["cat", "dog", "C"]
