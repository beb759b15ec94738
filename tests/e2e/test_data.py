import io
import re

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

VERDICT, ROWS = "[data-verdict]", "textarea[name=table]"
PLOT = "[data-chart=boundary] .nsewdrag"


def data(visit, text=None, **options):
    page = visit("/data", **options)
    expect(page.locator(VERDICT)).to_contain_text("60 of 60 right")
    if text:
        page.locator(ROWS).fill(text)
    return page


def spot(page, x, y):
    """Where a point of the 0..10 square is on the screen: its axes run from −3 to 13."""
    page.wait_for_function(
        "() => document.querySelector('[data-chart=boundary]').layout?.xaxis.range[1] === 13"
    )
    page.locator(PLOT).scroll_into_view_if_needed()
    box = page.locator(PLOT).bounding_box()
    return box["x"] + box["width"] * (x + 3) / 16, box["y"] + box["height"] * (13 - y) / 16


def last_row(page, rows):
    expect(page.locator("[data-read]")).to_contain_text(f"Read {rows} rows")
    expect(page.locator("#lab")).not_to_have_attribute("aria-busy", "true")
    x, y, label = page.locator(ROWS).input_value().splitlines()[-1].split("\t")
    return round(float(x)), round(float(y)), label


def test_points_are_added_relabelled_and_moved_on_the_chart(visit):
    page = data(visit, "0, 0, no\n10, 10, yes")
    page.mouse.click(*spot(page, 2, 7))
    assert last_row(page, 3) == (2, 7, "no")
    page.mouse.click(*spot(page, 2, 7))
    assert last_row(page, 3) == (2, 7, "yes")
    page.mouse.move(*spot(page, 2, 7))
    page.mouse.down()
    page.mouse.move(*spot(page, 8, 3), steps=3)
    page.mouse.up()
    assert last_row(page, 3) == (8, 3, "yes")


def test_a_finger_adds_and_relabels_a_point(visit):
    page = data(visit, "0, 0, no\n10, 10, yes", width=360, height=740, has_touch=True)
    page.touchscreen.tap(*spot(page, 6, 2))
    assert last_row(page, 3) == (6, 2, "no")
    page.touchscreen.tap(*spot(page, 6, 2))
    assert last_row(page, 3) == (6, 2, "yes")


@pytest.mark.parametrize(("only", "other"), [("yes", "0"), ("no", "1")])
def test_a_table_with_one_class_is_offered_the_opposite_one(visit, only, other):
    page = data(visit, f"0, 0, {only}\n10, 10, {only}")
    page.mouse.click(*spot(page, 10, 10))
    assert last_row(page, 2) == (10, 10, other)


def test_a_laptop_shows_six_whole_rows_or_more_and_the_list_follows_the_step(visit):
    page = data(visit)
    expect(page.locator("[data-rows] tbody tr").nth(5)).to_be_in_viewport(ratio=0.95)
    page.get_by_label("First step").click()
    for step in range(1, 6):
        page.get_by_label("Step forward").click()
        expect(page.locator("[data-step-title]")).to_contain_text(f"Step {step} of")
        expect(page.locator("[data-rows] [aria-current]")).to_be_in_viewport(ratio=0.95)


def test_rows_are_held_out_under_conventions(visit):
    page = data(visit)
    page.get_by_role("button", name="Conventions").click()
    page.get_by_label("Hold out").select_option("50%")
    expect(page.locator(VERDICT)).to_contain_text(re.compile(r"Held out.* of 30 right"))


def test_a_workbook_is_uploaded_and_its_columns_chosen(visit):
    book, saved = Workbook(), io.BytesIO()
    for row in [
        ("kind", "mass", "size"),
        ("cat", 4, 2),
        ("dog", 20, 6),
        ("cat", 3, 3),
        ("dog", 30, 5),
    ]:
        book.active.append(row)
    book.save(saved)
    page = data(visit)
    page.get_by_label("Upload").set_input_files(
        {"name": "pets.xlsx", "mimeType": "application/zip", "buffer": saved.getvalue()}
    )
    page.get_by_text("Columns: mass, size → kind").click()
    page.get_by_role("checkbox", name="size").uncheck()
    expect(page.get_by_text("Columns: mass → kind")).to_be_visible()
    expect(page.locator("[data-chart=boundary]")).to_have_attribute(
        "aria-label",
        "The rows, and the point where the sum is 0. The output fires on the shaded side.",
    )


def test_a_bad_cell_is_named_and_the_text_stays(visit):
    text = "a, b, t\n1, 2, no\n3, x7, yes\n5, 6, yes"
    page = data(visit, text)
    expect(page.locator("[data-error~=table]")).to_contain_text("Row 3, column 2")
    expect(page.locator(ROWS)).to_have_value(text)
    stale = page.get_by_text("These results are from before")
    expect(stale).to_be_visible()
    page.locator(ROWS).fill(text.replace("x", ""))
    expect(stale).to_be_hidden()


def test_iris_gets_one_output_a_species_and_a_held_out_score(visit):
    page = data(visit)
    page.get_by_label("Example").select_option("iris")
    expect(page.locator(VERDICT)).to_contain_text("of 30 right")
    expect(page.get_by_label("Output to follow").locator("option")).to_have_text(
        ["setosa", "versicolor", "virginica"]
    )
    expect(page.locator("[data-chart=boundary] .ytitle")).to_have_text("distance")


def test_closing_the_margin_makes_the_blobs_impossible(visit):
    page = data(visit)
    page.get_by_label("Gap").fill("-1")
    page.get_by_role("button", name="Keep the best weights").click()
    expect(page.locator(VERDICT)).to_contain_text("Impossible")
    expect(page.locator("[data-step-lines]")).to_contain_text("The pocket holds")


def test_markup_as_a_name_or_a_label_stays_text(visit):
    page = data(visit, "<img src=//x.test/a>;<b>y</b>;t\n1;2;<i>a</i>\n3;4;b")
    expect(page.locator("[data-chart=boundary] .ytitle")).to_have_text("<b>y</b>")
    expect(page.locator("[data-chart=boundary] .legendtext").last).to_have_text("<i>a</i>")
    assert page.locator("main img, main b, main i").count() == 0


def test_typed_rows_do_not_inherit_a_samples_shuffle_and_raw_measures_can_be_scaled(visit):
    page = data(visit, "150, 50, a\n160, 55, a\n172, 70, b\n181, 80, b")
    expect(page.locator("[data-rule] small")).to_have_text("exact")
    page.get_by_role("button", name="Scale the inputs").click()
    expect(page.locator(VERDICT)).to_contain_text("4 of 4 right")
