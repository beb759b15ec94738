"""The one large picture: its size, its geometry, and handling it."""

import math
import re

import pytest
from playwright.sync_api import expect

CONTROLS = """() => [...document.querySelectorAll("button, input, select, textarea, summary")]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }))
    .filter((node) => !node.closest("[data-rows]")).length"""
ENDS = """(path) => [0, path.getTotalLength()].map((at) => path.getPointAtLength(at))
    .map(({ x, y }) => [x, y])"""
LINE, SHAFT = ".boundary:not(.ghost, .other, .pinned)", ".arrow:not(.old, .change) .shaft"
STAGES = ["/", "/logic", "/data", "/spam"]


def direction(path):
    (x0, y0), (x1, y1) = path.evaluate(ENDS)
    return math.degrees(math.atan2(y0 - y1, x1 - x0))


def crosses(lab):
    return lab.plane.locator(".crosses").get_attribute("d").count("M")


def region_at(lab, x, y):
    """The colours of the regions that hold a point."""
    box, (left, top) = lab.plane.bounding_box(), lab.pixel(x, y)
    return lab.plane.locator(".region").evaluate_all(
        """(regions, [x, y]) => regions.filter((each) => each.isPointInFill(new DOMPoint(x, y)))
            .map((each) => each.style.color)""",
        [left - box["x"], top - box["y"]],
    )


@pytest.mark.parametrize("path", STAGES)
def test_the_picture_has_about_half_the_screen_and_about_15_controls_show(visit, path):
    page = visit(path)
    expect(page.locator(".beats li").first).to_be_visible()
    page.wait_for_load_state("networkidle")
    box = page.locator(".picture").bounding_box()
    assert 0.44 <= box["width"] * box["height"] / (1280 * 720) <= 0.6
    assert page.evaluate(CONTROLS) <= 16
    assert page.evaluate("document.documentElement.scrollHeight") == 720


@pytest.mark.parametrize("path", STAGES)
def test_on_a_phone_the_picture_and_learn_need_no_scrolling(visit, path):
    page = visit(path, width=390, height=664)
    expect(page.locator(".beats li").first).to_be_attached()
    picture, learn = page.locator(".picture"), page.get_by_role("button", name="Learn", exact=True)
    expect(learn).to_be_in_viewport(ratio=1)
    box = picture.bounding_box()
    assert box["y"] + box["height"] <= learn.bounding_box()["y"]


def test_the_picture_works_with_no_plotly_and_the_curves_come_when_it_does(visit):
    page = visit("/healthz")
    page.route("**/plotly.min.js", lambda route: route.abort())
    page.goto(page.url.replace("healthz", "data"))
    expect(page.locator(".dots").first).to_be_visible()
    page.get_by_label("Step forward").click()
    expect(page.locator(".beats")).to_contain_text("(2, −1) + (1, 3) = (3, 2)")
    page.unroute("**/plotly.min.js")
    expect(page.locator("[data-chart=errors] .trace").first).to_be_attached()


def test_the_arrow_is_true_and_at_right_angles_and_the_old_line_stays_as_a_ghost(open_lab):
    lab = open_lab("/data")
    expect(lab.title).to_have_text("Ready to learn")
    assert crosses(lab) == 4
    lab.press("Step forward")
    arrow, line, ghost, added = (
        direction(lab.plane.locator(each)) for each in (SHAFT, LINE, ".ghost", ".change .shaft")
    )
    assert arrow == pytest.approx(math.degrees(math.atan2(2, 3)), abs=0.3)
    assert added == pytest.approx(math.degrees(math.atan2(3, 1)), abs=0.3)
    assert (line - arrow) % 180 == pytest.approx(90, abs=0.3)
    assert ghost % 180 == pytest.approx(math.degrees(math.atan2(2, 1)), abs=0.3)
    assert (region_at(lab, 1, 3), region_at(lab, -3, -3)) == (["var(--on)"], [])


def test_on_a_mistake_the_row_slides_onto_the_tip_and_then_the_line_swings(open_lab):
    lab = open_lab("/data", reduced_motion="no-preference")
    lab.page.clock.install()
    lab.page.clock.pause_at(4e9)
    lab.press("Step forward")
    frames = []
    for _ in range(12):
        change, line, ghost = (
            lab.plane.locator(each).get_attribute("d")
            for each in (".change .shaft", LINE, ".ghost")
        )
        frames.append((change, line == ghost))
        lab.page.clock.run_for(50)
    (first_place, first_unmoved), (last_place, last_unmoved) = frames[0], frames[-1]
    assert (first_unmoved, last_unmoved, first_place == last_place) == (True, False, False)
    assert {place for place, unmoved in frames if not unmoved} == {last_place}


def test_learn_lingers_on_mistakes_and_stops_when_it_has_learned(open_lab):
    lab = open_lab("/logic", "or")
    page = lab.page
    page.clock.install()
    page.clock.pause_at(4e9)
    page.get_by_role("button", name="Learn").dblclick()
    shown = []
    while page.get_by_role("button", name="Pause").count():
        shown.append((lab.title.inner_text(), "Wrong" in lab.beats.inner_text()))
        page.clock.run_for(100)
    stays = {
        wrong: [shown.count(each) for each in set(shown) if each[1] == wrong]
        for wrong in (True, False)
    }
    assert min(stays[True]) > 2 * max(stays[False])
    # OR errs on rows 1 and 4 of epoch 1, so epoch 2 of the ten is the first clean one.
    expect(lab.title).to_contain_text("Step 8 of 40")
    expect(lab.outcome).to_contain_text("Learned after 1 epoch and 2 mistakes")


def test_the_curves_grow_with_the_run(open_lab):
    lab = open_lab("/data")
    curve = lab.page.locator("[data-chart=weights] .scatterlayer .trace").first
    expect(curve).to_have_attribute("style", re.compile("polygon"))
    cuts = []
    for step in (6, 18):
        lab.go_to(step)
        cuts.append(float(re.findall(r"([\d.]+)px -20px", curve.get_attribute("style"))[-1]))
    assert 0 < cuts[0] < cuts[1]
    lab.go_to()
    expect(curve).not_to_have_attribute("style", re.compile("polygon"))


def test_a_batch_step_shows_its_rows_changes_tip_to_tail(open_lab):
    lab = open_lab("/logic", "and").go_to(2)
    expect(lab.beats).to_contain_text("Rows 2, 3 and 4 are wrong.")
    changes = lab.plane.locator(".change .shaft")  # row 4 is (0, 0), and moves only the bias
    assert [round(direction(each)) % 360 for each in changes.all()] == [180, 270]


def test_the_arrow_and_the_line_are_dragged_and_it_learns_from_there(open_lab):
    lab = open_lab("/data").drag((2, -1), (1, 3))
    expect(lab.beats).to_contain_text("w = (1, 3), b = 0")
    assert crosses(lab) == 1  # (4, −2)
    lab.drag((-4.5, 1.5), (-4, 0.3))
    expect(lab.beats).to_contain_text(re.compile(r"b\s=\s3.*it gets every row right"))
    lab.press("Step forward")
    expect(lab.beats).to_contain_text("1·1 + 3·3 + 3")
    lab.press("Undo").press("Undo")
    expect(lab.beats).to_contain_text("w = (2, −1), b = 0")


def test_a_wrong_point_becomes_the_next_lesson_and_the_link_keeps_the_order(open_lab):
    lab = open_lab("/data").go_to(2).tap(2, 2)
    expect(lab.title).to_contain_text("Step 2 of")  # a point that is right teaches nothing
    lab.tap(-2, 2)
    expect(lab.beats).to_contain_text("(3, 2) + (−2, 2) = (1, 4)")
    lab.tap(4, -2).tap(-2, 2)
    assert lab.state()["experiment"]["first_rows"] == [0, 3, 2, 3]
    other = open_lab(lab.link())
    expect(other.beats).to_contain_text("(5, 2) + (−2, 2) = (3, 4)")


def test_the_keyboard_drags_the_arrow_and_picks_a_lesson(open_lab):
    lab = open_lab("/data")
    lab.page.get_by_label("The plane, by keyboard").focus()
    for key in ("n", "n", "Enter"):  # from the tip, past the line, to row 1
        lab.page.keyboard.press(key)
    expect(lab.beats).to_contain_text("(2, −1) + (1, 3) = (3, 2)")
    lab = open_lab("/data")
    lab.page.get_by_label("The plane, by keyboard").focus()
    lab.page.keyboard.press("Shift+ArrowRight")
    expect(lab.beats).to_contain_text(re.compile(r"w = \(2\.\d, −1\)"))


def test_three_classes_have_regions_and_their_sums_side_by_side(open_lab):
    lab = open_lab("/data", "three").go_to(2)
    expect(lab.beats.locator(".sum-bars i")).to_have_count(3)
    lab.go_to()
    colours = [region_at(lab, *centre) for centre in ((-3, -1), (3, -1), (0, 2.2))]
    dots = lab.plane.locator(".dots").evaluate_all("(all) => all.map((each) => each.style.color)")
    assert sorted(colours) == sorted([colour] for colour in dots)


def test_ticking_the_squares_curves_the_boundary_beside_the_lifted_view(open_lab):
    lab = open_lab("/data", "ring").go_to()
    expect(lab.outcome).to_contain_text("Impossible")
    for name in ("x₁²", "x₂²"):
        lab.page.get_by_label(name).check()
        lab.settle()
    expect(lab.outcome).to_contain_text("Learned")
    expect(lab.page.locator("[data-canvas=solid] .sheet")).to_be_visible()
    inside = [bool(region_at(lab, *at)) for at in ((0.2, 0.1), (3, 0), (-3, 0), (0, 3), (0, -3))]
    assert inside == [True, False, False, False, False]


def test_weight_space_has_a_wedge_that_the_path_ends_in_and_lms_a_bowl(open_lab):
    lab = open_lab("/data").press("Weight space")
    view = lab.page.locator("[data-view=weight-space]")
    solved = """(view) => {
        const { cx, cy } = view.querySelector(".here");
        const here = new DOMPoint(cx.baseVal.value, cy.baseVal.value);
        return view.querySelector(".region.strong").isPointInFill(here);
    }"""
    assert [view.evaluate(solved) for step in (0, None) if lab.go_to(step)] == [False, True]
    lab.press("Settings").page.locator("[name=rule]").select_option("lms")
    lab.page.get_by_label("Rate").fill("0.01")
    expect(view).to_contain_text("squared error")
    lab.page.get_by_label("Stop when learned").uncheck()
    lab.settle().go_to()
    at_the_bottom = solved.replace(".region.strong", ".region.faint")
    assert view.evaluate(at_the_bottom)
    lab.go_to(0)
    assert not view.evaluate(at_the_bottom)


def test_the_proof_is_drawn_or_says_why_there_is_none(open_lab):
    lab = open_lab("/logic", "and-online").press("Proof")
    expect(lab.page.locator("[data-view=proof]")).to_contain_text("must stop by k = 51.")
    lab.choose("xor")
    expect(lab.page.locator("[data-view=proof]")).to_contain_text("None were found")


def test_the_margin_is_a_band_points_grow_with_alpha_and_theta_replaces_the_bias(open_lab):
    lab = open_lab("/data").go_to().press("Settings")
    lab.page.get_by_label("margin as a band").check()
    box = lab.plane.bounding_box()
    in_band = "(band, [x, y]) => band.isPointInFill(new DOMPoint(x, y))"
    # The run ends at 3x + 4y + 4 = 0, and the nearest row sums to −6.
    inside = [
        lab.plane.locator(".band").evaluate(in_band, [left - box["x"], top - box["y"]])
        for left, top in (lab.pixel(0, y) for y in (0.4, 0.6, -2.4, -2.6))
    ]
    assert inside == [True, False, True, False]
    lab.page.get_by_label("Size points").check()
    radii = re.findall(
        r"a([\d.]+)",
        " ".join(
            lab.plane.locator(".dots").evaluate_all(
                "(all) => all.map((each) => each.getAttribute('d'))"
            )
        ),
    )
    first, second, third, *others = map(float, radii[::2])  # α is 1, 1, 2, and then 0
    assert third > first == second > max(others)
    lab.page.get_by_label("A threshold θ").check()
    expect(lab.beats).to_contain_text("w = (3, 4), θ = −4")
    expect(lab.page.get_by_label("starting weight of θ")).to_have_value("0")
    lab.press("Network")
    expect(lab.page.locator("[data-network]")).not_to_contain_text("bias")


def test_the_first_page_notices_its_challenge_solved_and_then_learns(open_lab):
    lab = open_lab("/")
    expect(lab.page.locator("[data-solved]")).to_contain_text("1 of the four is wrong")
    lab.page.get_by_label("Weight of friend").fill("2")
    expect(lab.page.locator("[data-solved]")).to_contain_text("Solved!")
    lab.press("Now let it learn")
    expect(lab.beats).to_contain_text("(2, −1) + (1, 1) = (3, 0)")
    expect(lab.outcome).to_be_visible()
    expect(lab.page.get_by_label("Weight of friend")).to_have_value("2")
    lab.page.get_by_label("Weight of sunny").fill("2.5")
    lab.settle().press("Learn")  # solved already, so it too starts from wrong weights
    expect(lab.beats).to_contain_text("(2, −1) + (1, 1) = (3, 0)")
