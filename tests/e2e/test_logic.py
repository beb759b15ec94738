import re

from playwright.sync_api import expect


def plotted(page, chart, path):
    node = f"document.querySelector('[data-chart={chart}]')"
    page.wait_for_function(f"() => {node}.data")
    return page.evaluate(f"() => {node}.{path}")


def reshape(lab, *buttons):
    lab.page.get_by_text("More inputs or outputs").click()
    for button in buttons:
        lab.press(button)


def test_it_opens_ready_to_learn_with_the_truth_table_and_the_logic_box_in_view(open_lab):
    lab = open_lab("/logic")
    expect(lab.title).to_have_text("Ready to learn")
    expect(lab.outcome).to_be_hidden()
    for part in (lab.page.locator("[data-rows]"), lab.page.get_by_label("Or type logic")):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_reference_run_has_the_blackboards_numbers(open_lab):
    lab = open_lab("/logic", "and").go_to().press("Show the numbers")
    expect(lab.outcome).to_contain_text("Learned after 3 epochs and 5 mistakes.")
    expect(lab.page.locator("[data-sum]")).to_have_text(["0.01", "0", "0", "−0.01"])
    assert plotted(lab.page, "errors", "data[0].y") == [0.5, 1.5, 0.5, 0, 0, 0, 0, 0, 0, 0]
    assert plotted(lab.page, "errors", "data[1].y")[:5] == [1, 3, 1, 0, 0]
    lab.page.get_by_text("Would floats differ?").click()
    expect(lab.verdict).to_contain_text("differ in epoch 4. For y, row 2 sums to 0 on paper")


def test_the_notebooks_run_is_one_choice_away_and_shows_where_floats_part(open_lab):
    lab = open_lab("/logic", "notebook").go_to().press("Show the numbers")
    expect(lab.page.locator("[data-sum]").first).to_contain_text("3.46944695")
    lab.press("Show it")
    expect(lab.title).to_contain_text("Epoch 4 of 10")


def test_editing_a_finished_run_shows_the_new_result_at_once(open_lab):
    lab = open_lab("/logic").go_to()
    page = lab.page
    for row in (2, 3):
        page.get_by_label(f"Row {row}, target 1").click()
    expect(page.locator("[data-fired]")).to_have_text(["1 ✓", "1 ✓", "1 ✓", "0 ✓"])
    reshape(lab, "Add an input", "Add an output")
    expect(page.locator("[data-rows] tbody tr")).to_have_count(8)
    expect(page.locator("[data-canvas=solid] .dots").first).to_be_visible()
    lab.press("Network")
    wires = page.locator("[data-network] line")
    expect(wires).to_have_count(8)
    assert len(set(wires.evaluate_all("(all) => all.map((wire) => wire.style.stroke)"))) == 2


def test_a_row_added_to_a_long_table_comes_into_view(open_lab):
    lab = open_lab("/logic", "majority")
    reshape(lab, "Add an input", "Add a row")
    expect(lab.page.get_by_label("Row 17, input 1")).to_be_in_viewport()


def test_a_books_example_can_be_typed_in(open_lab):
    # Hagan et al., Neural Network Design, chapter 4.
    lab = open_lab("/logic").press("Settings").press("Show the numbers")
    page = lab.page
    reshape(lab, "Remove the last row")
    for row, values in enumerate([("1", "2"), ("-1", "2"), ("0", "-1")], 1):
        for column, value in enumerate(values, 1):
            page.get_by_label(f"Row {row}, input {column}").fill(value)
    page.get_by_label("Book or course").select_option("hagan")
    page.get_by_label("Learn the bias").uncheck()
    page.get_by_role("textbox", name="Epochs").fill("1")
    lab.settle()
    for name, value in {"x₁": "1", "x₂": "−0,8", "bias": "0"}.items():
        page.get_by_label(f"starting weight of {name}").fill(value)
    lab.settle().go_to()
    weights = page.locator("[data-trace] tr:visible td:last-child")
    expect(weights).to_have_text(["1, −0.8; 0", "2, 1.2; 0", "3, −0.8; 0", "3, 0.2; 0"])
    lab.press("Add an input").go_to(0)
    expect(weights).to_have_text(["1, −0.8, 0; 0"])


def test_bad_input_is_explained_beside_its_field_and_stays(open_lab):
    page = open_lab("/logic").press("Settings").page
    page.get_by_label("Rate").fill("fast")
    expect(page.locator("[data-error~=rate]")).to_contain_text("“fast” is not a number")
    expect(page.get_by_label("Rate")).to_have_value("fast")
    page.get_by_label("Rate").fill("1/2")
    page.get_by_label("Or type logic").fill("A and or B")
    expect(page.locator("[data-error=logic]")).to_contain_text("character 7")
    assert page.locator(".caret").inner_text() == "A and or B\n      ▲"
    page.get_by_label("Or type logic").fill("a ∧ ¬B")
    expect(page.locator("[data-rows] button")).to_have_text(["0", "1", "0", "0"])
    expect(page.locator(".error:visible")).to_have_count(0)


def test_steps_go_both_ways_and_still_do_with_no_network(open_lab):
    lab = open_lab("/logic", "and-online").press("Settings").press("Show the numbers")
    page = lab.page
    plotted(page, "errors", "data")
    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-update]")).to_have_text("Δw = 1·(1 − 0)·(1, 1, 1) = (1, 1, 1)")
    expect(page.locator("#announcer")).to_contain_text("Step 1 of 40")
    lab.press("Next epoch").press("Next mistake")
    page.keyboard.press("ArrowLeft")
    expect(lab.title).to_contain_text("Step 4 of 40")
    page.get_by_label("Speed").select_option("20")
    lab.press("Learn")
    expect(lab.outcome).to_be_visible()


def test_a_long_run_can_be_scrubbed_or_played_and_holds_few_rows(open_lab):
    lab = open_lab("/logic", "xor").press("Settings").press("Show the numbers")
    lab.page.get_by_role("textbox", name="Epochs").fill("10000")
    lab.settle().go_to(20001)
    expect(lab.title).to_contain_text("epoch 5,001, row 1")
    assert lab.page.locator("tr").count() < 100
    lab.press("Learn")
    expect(lab.title).to_contain_text("Step 40,000 of 40,000", timeout=60_000)


def test_an_unfinished_run_can_go_on(open_lab):
    lab = open_lab("/logic", "and").go_to().press("Settings")
    lab.page.get_by_role("textbox", name="Epochs").fill("1")
    lab.press("Go on")
    expect(lab.title).to_contain_text("Epoch 4 of 4")


def test_xor_has_a_proof_and_two_ways_past_it_that_leave_the_conventions_alone(open_lab):
    lab = open_lab("/logic", "xor").go_to().press("Show the numbers")
    page = lab.page
    expect(page.locator(".proof tfoot")).to_contain_text("0 > 0")
    expect(page.locator("tr.conflict")).to_have_count(4)
    lab.press("Use two layers")
    expect(page.locator("[data-layers-rows] td:last-child")).to_have_text(["0", "1", "1", "0"])
    expect(page.locator("[data-canvas=layer] .boundary")).to_have_count(3)
    lab.press("Back to one layer")
    before = lab.state()["experiment"]
    lab.press("Add a product input")
    expect(lab.verdict).to_contain_text(re.compile("Learned.*x₁·x₂"))
    assert set(lab.state()["experiment"]) - set(before) == {"products", "epochs"}
    page.locator("[data-trial-inputs] input").last.fill("0")
    expect(page.locator("[data-trial-answer]")).to_contain_text("y = 1")


def test_a_pinned_run_shows_beside_the_next(open_lab):
    lab = open_lab("/logic", "and").press("Settings").press("Pin to compare")
    lab.page.get_by_label("Arithmetic").select_option("float64")
    expect(lab.page.locator("[data-comparison]")).to_contain_text("pinned run’s at step 4")
    lab.page.wait_for_function(
        "() => document.querySelector('[data-chart=errors]').data?.length === 3"
    )
    expect(lab.plane.locator(".pinned")).to_be_visible()


def test_predict_first_holds_the_result_back_for_one_click_and_through_a_reload(open_lab):
    lab = open_lab("/logic?present=1")
    for key in ("g", "PageDown"):
        lab.page.keyboard.press(key)
    lab.page.reload()
    expect(lab.beats).to_contain_text("What is the sum?")
    assert lab.plane.locator(".crosses, .change").count() == 0
    lab.page.keyboard.press("PageDown")
    expect(lab.beats).to_contain_text("The answer is 1. Wrong.")
    lab.page.keyboard.press("?")
    expect(lab.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_the_trace_the_script_the_picture_and_the_charts_download(open_lab):
    page = open_lab("/logic", "and").press("Show the numbers").page
    starts = {
        "Trace as CSV": b'\xef\xbb\xbf"step"',
        "Trace as LaTeX": b"% Needs",
        "NumPy script": b'"""A perceptron',
        "Picture as PNG": b"\x89PNG",
        "Picture as SVG": b"<svg",
        "Error: PNG": b"\x89PNG",
        "Error: SVG": b"<svg",
    }
    plotted(page, "errors", "data")
    for button, start in starts.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=button).press("Enter")
        assert download.value.path().read_bytes().startswith(start)
    page.get_by_role("button", name="Error: Table").click()
    expect(page.locator("#chart-table td:last-child").nth(1)).to_have_text("1.5")


def test_on_a_phone_the_trace_shows_and_the_row_met_shows_before_and_after(open_lab):
    lab = open_lab("/logic", "and-online", width=360, height=740).press("Show the numbers").go_to(2)
    expect(lab.page.locator("[data-rows] [aria-current] [data-sum]")).to_have_text("2 → 0")
    expect(lab.page.locator("[data-trace] [aria-current]")).to_contain_text("0, 1; 0")
    assert lab.page.locator("[data-panel=trace] .scroll").bounding_box()["height"] > 150


def test_a_chosen_book_outlasts_the_example(open_lab):
    lab = open_lab("/logic").press("Settings")
    lab.page.get_by_label("Book or course").select_option("li-hang")
    lab.choose("nand")
    expect(lab.page.locator("[data-rows] button")).to_have_text(["−1", "+1", "+1", "+1"])
    expect(lab.page.get_by_label("Book or course")).to_have_value("li-hang")
