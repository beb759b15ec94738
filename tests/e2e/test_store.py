"""Nothing typed is lost or changed unasked: by another page, Back, a second tab or an outage."""

import pytest
from playwright.sync_api import expect

from benchmarks.live import serve


def logic_box(page):
    return page.get_by_label("Or type logic")


def test_work_survives_another_page_and_a_reload_straight_after_typing(open_lab):
    lab = open_lab("/logic").press("Show the numbers")
    page = lab.page
    logic_box(page).fill("A or B")
    page.reload()
    expect(logic_box(page)).to_have_value("A or B")
    lab.settle().go_to(3)
    for name in ("Data", "Logic"):
        page.get_by_role("link", name=name).click()
        lab.settle()
    expect(logic_box(page)).to_have_value("A or B")
    expect(lab.title).to_contain_text("Step 3 of")
    expect(page.locator("[data-trace]")).to_be_visible()
    lab.press("Settings").press("Start over")
    expect(page.locator("[data-example]")).to_contain_text("AND")


def test_back_and_forward_go_through_edits_and_keep_each_ones_step(open_lab):
    lab = open_lab("/logic").go_to(5).choose("xor").go_to(7).choose("or")
    for step in ("Step 7 of 40", "Step 5 of 16"):
        lab.page.go_back()
        expect(lab.title).to_contain_text(step)
    lab.page.go_forward()
    expect(lab.page.locator("[data-example]")).to_contain_text("XOR")


def test_a_second_tab_starts_afresh_and_leaves_the_first_alone(open_lab, site):
    lab = open_lab("/logic", "xor")
    second = lab.page.context.new_page()
    second.goto(f"{site}/logic")
    expect(second.locator("[data-example]")).to_contain_text("AND")
    second.close()
    lab.page.goto(f"{site}/logic")
    expect(lab.page.locator("[data-example]")).to_contain_text("XOR")


def test_a_slow_answer_never_replaces_a_later_one(open_lab):
    lab, held = open_lab("/logic"), []
    lab.page.route("**/api/train*", held.append, times=1)
    with lab.page.expect_request("**/api/train*"):
        logic_box(lab.page).fill("A xor B")
    logic_box(lab.page).fill("A or B")
    lab.settle().go_to()
    for route in held:
        route.continue_()
    expect(lab.outcome).to_contain_text("Learned")


def test_learn_asks_again_after_a_request_that_never_arrived(open_lab):
    lab = open_lab("/logic")
    lab.page.route("**/api/train*", lambda route: route.abort())
    logic_box(lab.page).fill("A xor B")
    expect(lab.page.locator("#notice")).to_contain_text("did not reach the server")
    lab.page.unroute("**/api/train*")
    lab.press("Learn")
    expect(lab.beats).to_contain_text("0·1 + 0·1 + 0 = 0")


def test_the_address_catches_up_after_the_browser_refused_a_write(open_lab):
    lab = open_lab("/logic")
    lab.page.evaluate("() => { history.pushState = () => { throw new Error(); }; }")
    lab.choose("xor").go_to(7).page.wait_for_url("**/*s=7&*")


def test_after_a_stopped_server_the_page_catches_up_by_itself(open_lab):
    with serve() as server:
        lab = open_lab("/data", origin=server.url).press("Edit points")
        expect(lab.page.locator("[data-chart=errors] .trace").first).to_be_attached()
    for x in (-5, -4):
        lab.page.mouse.click(*lab.pixel(x, 2.5))
    expect(lab.page.locator("#offline")).to_be_visible()
    with serve(port=server.url.rpartition(":")[2]):
        expect(lab.beats).to_contain_text("of 14 wrong")
        expect(lab.page.locator("#offline")).to_be_hidden()
        lab.page.close()


def test_a_lesson_goes_on_through_an_outage_and_shows_no_other_scenes_run(open_lab, fragment):
    lab = open_lab("/lesson?present=1" + fragment({"scene": "outputs"}))
    page = lab.page
    expect(lab.outcome).to_contain_text("Learned")
    page.context.set_offline(True)
    for key in ("PageDown", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_contain_text("XOR")
    expect(lab.outcome).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator("#scene-answer")).to_be_visible()
    page.context.set_offline(False)
    expect(lab.outcome).to_contain_text("Impossible")
    expect(page.locator(".proof")).to_be_visible()


def test_a_scene_is_as_it_was_left(open_lab):
    lab = open_lab("/lesson")
    page, scenes = lab.page, lab.page.get_by_role("combobox", name="Scene")
    page.get_by_label("Weight of x₁").fill("3")
    scenes.select_option("free-money")
    page.get_by_role("textbox", name="Type an email").fill("my own words")
    scenes.select_option("boundary")
    lab.settle().go_to(6).press("Next").press("Previous")
    expect(lab.title).to_contain_text("Step 6 of")
    page.reload()
    scenes.select_option("neuron")
    expect(page.get_by_label("Weight of x₁")).to_have_value("3")
    scenes.select_option("free-money")
    expect(page.get_by_role("textbox", name="Type an email")).to_have_value("my own words")


@pytest.mark.parametrize("example", ["iris", "wine"])
def test_picking_a_book_keeps_a_typed_rate_and_the_way_the_rows_were_prepared(open_lab, example):
    lab = open_lab("/data", example).press("Settings").press("Show the numbers")
    lab.page.get_by_label("Rate").fill("0.3")
    lab.page.get_by_label("Book or course").select_option("mit")
    rule = lab.page.locator("[data-rule]")
    expect(rule).to_contain_text("η = 0.3, float64, shuffled")
    expect(lab.settle().page.locator("[name=tie]")).to_have_value("wrong")
    expect(rule).to_contain_text("scaled, averaged")


def test_an_embed_without_editing_cannot_be_edited_and_its_buttons_keep_it_so(open_lab):
    lab = open_lab("/data?hide=editing")
    before = lab.state()
    assert lab.drag((2, -1), (1, 3)).drag((2, 2), (5, 2)).tap(-2, 2).state() == before
    lab.page.get_by_role("link", name="Logic").click()
    lab.settle().press("Show the numbers")
    assert lab.page.locator("[data-rows] :is(input, button)").count() == 0
    lab.page.get_by_role("button", name="Make practice from this").click()
    lab.page.wait_for_url("**/practice?hide=editing#*")


def test_slides_opened_from_a_file_can_frame_the_lab(browser, site, tmp_path):
    (tmp_path / "slides.html").write_text(f'<iframe src="{site}/logic" width=900 height=600>')
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "slides.html").as_uri())
        expect(page.frame_locator("iframe").locator(".dots").first).to_be_visible()


def test_the_lab_works_in_a_browser_with_no_check_visibility_and_no_storage(visit, site):
    page = visit("/healthz")
    page.add_init_script("""delete Element.prototype.checkVisibility;
        Object.defineProperty(window, "sessionStorage", { get() { throw new Error(); } });""")
    page.goto(f"{site}/logic")
    page.get_by_role("button", name="Show the numbers").click()
    logic_box(page).fill("A and")
    expect(page.locator("[data-error=logic]")).to_be_visible()


def test_large_text_leaves_the_menu_on_a_phone(visit):
    page = visit("/logic", width=360, height=740)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for link in page.locator(".masthead a").all():
        expect(link).to_be_in_viewport(ratio=1)
