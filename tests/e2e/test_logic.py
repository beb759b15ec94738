import re

from playwright.sync_api import expect

TITLE, VERDICT, LINES = "[data-step-title]", "[data-verdict]", "[data-step-lines]"


def logic(visit, example=None, path="/logic", **options):
    page = visit(path, **options)
    expect(page.locator(VERDICT)).to_contain_text("Learned")
    if example:
        page.get_by_label("Example").select_option(example)
        expect(page.locator("#lab")).not_to_have_attribute("aria-busy", "true")
    return page


def plotted(page, chart, path):
    node = f"document.querySelector('[data-chart={chart}]')"
    page.wait_for_function(f"() => {node}.data")
    return page.evaluate(f"() => {node}.{path}")


def test_it_opens_on_and_finished_with_everything_on_one_screen(visit):
    page = logic(visit)
    expect(page.locator(VERDICT)).to_contain_text("Learned after 3 epochs and 5 mistakes.")
    expect(page.locator("[data-sum]")).to_have_text(["0.01", "0", "0", "−0.01"])
    expect(page.locator("[data-threshold]")).to_contain_text("> θ = 0.01")
    assert plotted(page, "errors", "data[0].y") == [0.5, 1.5, 0.5, 0, 0, 0, 0, 0, 0, 0]
    assert [shape["type"] for shape in plotted(page, "boundary", "layout.shapes")] == [
        "path",
        "line",
    ]
    assert page.evaluate("() => document.documentElement.scrollHeight") <= 720


def test_the_notebooks_run_is_one_choice_away_and_shows_where_floats_part(visit):
    page = logic(visit, "notebook")
    expect(page.locator("[data-sum]").first).to_contain_text("3.46944695")
    page.get_by_role("button", name="Show it").click()
    expect(page.locator(TITLE)).to_contain_text("Epoch 4 of 10")


def test_editing_the_table_retrains(visit):
    page = logic(visit)
    for row in (2, 3):
        page.get_by_label(f"Row {row}, target 1").click()
    expect(page.locator("[data-fired]")).to_have_text(["1 ✓", "1 ✓", "1 ✓", "0 ✓"])
    page.get_by_label("Add an input").click()
    page.get_by_label("Add an output").click()
    expect(page.locator("[data-rows] tbody tr")).to_have_count(8)
    expect(page.locator("[data-network] line")).to_have_count(8)
    assert (
        len(
            set(
                page.locator("[data-network] line").evaluate_all(
                    "all => all.map(l => l.getAttribute('stroke'))"
                )
            )
        )
        == 2
    )
    page.wait_for_function(
        "() => document.querySelector('[data-chart=boundary]').data?.at(-1).type === 'mesh3d'"
    )


def test_the_3d_chart_keeps_its_traces_from_step_to_step(visit):
    # Making a 3D trace afresh takes longer than a step may.
    page = logic(visit, "majority")
    kinds = plotted(page, "boundary", "data.map((trace) => trace.type)")
    for _ in range(5):  # round to the start, which has no plane
        page.get_by_label("Step forward").click()
        assert plotted(page, "boundary", "data.map((trace) => trace.type)") == kinds


def test_a_row_added_to_a_long_table_comes_into_view(visit):
    page = logic(visit, "majority")
    page.get_by_label("Add an input").click()
    expect(page.locator("[data-pager]")).to_contain_text("of 16")
    page.get_by_label("Add a row").click()
    expect(page.get_by_label("Row 17, input 1")).to_be_in_viewport()


def test_a_books_example_can_be_typed_in(visit):
    # Hagan et al., Neural Network Design, chapter 4.
    page = logic(visit)
    page.get_by_label("Remove the last row").click()
    for row, values in enumerate([("1", "2"), ("-1", "2"), ("0", "-1")], 1):
        for column, value in enumerate(values, 1):
            page.get_by_label(f"Row {row}, input {column}").fill(value)
    page.get_by_role("button", name="Conventions").click()
    page.get_by_label("Book or course").select_option("hagan")
    page.get_by_label("Learn the bias").uncheck()
    page.get_by_role("textbox", name="Epochs").fill("1")
    page.get_by_label("starting weight of x₁").fill("1")
    page.get_by_label("starting weight of x₂").fill("−0,8")
    expect(page.locator("[data-trace] td:last-child")).to_have_text(
        ["1, −0.8; 0", "2, 1.2; 0", "3, −0.8; 0", "3, 0.2; 0"]
    )
    page.keyboard.press("Escape")
    page.get_by_label("Add an input").click()
    expect(page.locator("[data-trace] td:last-child").first).to_have_text("1, −0.8, 0; 0")


def test_bad_input_is_explained_beside_its_field_and_stays(visit):
    page = logic(visit)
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


def test_steps_go_both_ways_and_still_do_with_no_network(visit):
    page = logic(visit, "and-online")
    plotted(page, "errors", "data")
    page.context.set_offline(True)
    page.get_by_label("First step").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(LINES)).to_contain_text("Δw = 1·(1 − 0)·(1, 1, 1) = (1, 1, 1)")
    expect(page.locator("#announcer")).to_contain_text("Step 1 of 40")
    page.get_by_role("button", name="Next epoch").click()
    page.get_by_role("button", name="Next mistake").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(TITLE)).to_contain_text("Step 4 of 40")
    # Step 4 ends epoch 1, on an axis that runs from −0.3 to 10.4.
    cursor = page.locator("[data-chart=weights] .cursor")
    expect(cursor).to_have_attribute("style", re.compile(r"--at: 12\.1"))
    page.get_by_label("Steps a second").select_option("20")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(TITLE)).to_contain_text("Step 40 of 40")
    page.get_by_role("textbox", name="Epochs").fill("3")
    expect(page.locator("#notice")).to_contain_text("cannot retrain")


def test_a_long_run_can_be_scrubbed_and_holds_few_rows(visit):
    page = logic(visit, "xor")
    page.get_by_role("textbox", name="Epochs").fill("10000")
    expect(page.locator(TITLE)).to_contain_text("Step 40,000 of 40,000")
    page.get_by_role("slider", name="Step").fill("20001")
    expect(page.locator(TITLE)).to_contain_text("epoch 5,001, row 1")
    assert page.locator("tr").count() < 100


def test_an_unfinished_run_can_go_on(visit):
    page = logic(visit)
    page.get_by_role("textbox", name="Epochs").fill("1")
    page.get_by_role("button", name="Go on").click()
    expect(page.locator(TITLE)).to_contain_text("Epoch 4 of 4")


def test_xor_has_a_proof_and_two_ways_past_it(visit):
    page = logic(visit, "xor")
    expect(page.locator(".proof tfoot")).to_contain_text("0 > 0")
    expect(page.locator("tr.conflict")).to_have_count(4)
    page.get_by_role("button", name="Use two layers").click()
    expect(page.locator("[data-layers-rows] td:last-child")).to_have_text(["0", "1", "1", "0"])
    assert plotted(page, "layer-hidden", "layout.xaxis.title.text") == "OR"
    page.get_by_role("button", name="Back to one layer").click()
    page.get_by_role("button", name="Add a product input").click()
    expect(page.locator(VERDICT)).to_contain_text(re.compile("Learned.*x₁·x₂"))
    page.locator("[data-trial-inputs] input").last.fill("0")
    expect(page.locator("[data-trial-answer]")).to_contain_text("y = 1")


def test_a_pinned_run_shows_beside_the_next(visit):
    page = logic(visit)
    page.get_by_role("button", name="Pin to compare").click()
    page.get_by_role("button", name="Conventions").click()
    page.get_by_label("Arithmetic").select_option("float64")
    expect(page.locator(VERDICT)).to_contain_text("first differ from the pinned run’s at step 4")
    page.wait_for_function("() => document.querySelector('[data-chart=errors]').data?.length === 2")
    assert [
        shape["line"].get("dash") for shape in plotted(page, "boundary", "layout.shapes")[1:]
    ] == ["dash", "solid"]


def test_predict_first_holds_the_result_back_for_one_click(visit):
    page = logic(visit, path="/logic?present=1")
    for key in ("g", "Home", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator(LINES)).to_contain_text("Which rows are wrong?")
    expect(page.locator("[data-sum]")).to_have_text(["?"] * 4)
    page.keyboard.press("PageDown")
    expect(page.locator(LINES)).to_contain_text("Wrong: row 1 (a = 0)")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_the_trace_the_script_and_the_charts_download(visit):
    page = logic(visit)
    page.get_by_role("button", name="Take away").click()
    starts = {
        "Trace as CSV": b'\xef\xbb\xbf"step"',
        "Trace as LaTeX": b"% Needs",
        "NumPy script": b'"""A perceptron',
        "Error: PNG": b"\x89PNG",
        "Error: SVG": b"<svg",
    }
    plotted(page, "errors", "data")
    for button, start in starts.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=button).press("Enter")
        assert download.value.path().read_bytes().startswith(start)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Error: Table").click()
    expect(page.locator("#chart-table td:last-child").nth(1)).to_have_text("1.5")


def test_on_a_phone_the_trace_shows_and_the_row_met_shows_before_and_after(visit):
    page = logic(visit, "and-online", width=360, height=740)
    for _ in range(3):  # round to the start, then two steps
        page.get_by_label("Step forward").click()
    expect(page.locator("[data-rows] [aria-current] [data-sum]")).to_have_text("2 → 0")
    expect(page.locator("[data-trace] [aria-current]")).to_contain_text("0, 1; 0")
    assert page.locator("[data-panel=trace] .scroll").bounding_box()["height"] > 150


def test_a_chosen_book_outlasts_the_example(visit):
    page = logic(visit)
    page.get_by_role("button", name="Conventions").click()
    page.get_by_label("Book or course").select_option("li-hang")
    page.get_by_label("Example").select_option("nand")
    expect(page.locator("[data-rows] button")).to_have_text(["−1", "+1", "+1", "+1"])
    expect(page.locator("[name=example] :checked")).to_have_text("NAND (edited)")


def test_an_exact_run_says_on_request_where_floats_would_differ(visit):
    page = visit("/logic")
    page.get_by_text("Would floats differ?").click()
    expect(page.locator(VERDICT)).to_contain_text("differ in epoch 4: row 2 sums to 0 on paper")
