import base64
import io
import json
import re
import zlib

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

VERDICT, ROWS = "[data-verdict]", "textarea[name=table]"
STEP, SCORES = "#table-import", "[data-panel=scores]"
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
    expect(page.locator(STEP)).to_contain_text(f"Rows read: {rows}.")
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
    page.get_by_text("Inputs: 2. Label: “kind”").click()
    page.get_by_label("Role of size").focus()
    page.get_by_label("Role of size").select_option("Leave out")
    expect(page.locator(STEP)).to_contain_text("Inputs: 1. Columns left out: 1. Label: “kind”")
    expect(page.get_by_label("Role of size")).to_be_focused()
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
    assert page.locator("main img, main b:not(.score-figures b), main i").count() == 0


def test_own_rows_drop_the_examples_settings_and_keep_practical_through_an_edit(visit):
    page = data(visit, "150, 50, a\n160, 55, a\n172, 70, b\n181, 80, b")
    expect(page.locator(STEP)).to_contain_text("Trained with the practical preset")
    expect(page.locator(VERDICT)).to_contain_text("4 of 4 right")
    expect(page.get_by_label("Rate η")).to_have_value("1")
    page.get_by_role("button", name="Conventions").click()
    page.locator("[name=rule]").select_option("mistake")
    expect(page.locator("[data-rule]")).to_contain_text(re.compile("η·t·x.*scaled, averaged"))


def upload(page, text, encoding="utf-8"):
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.get_by_label("Upload").set_input_files(file)


def stored_experiment(page):
    page.get_by_role("button", name="Share").first.click()
    expect(page.locator("#share-link")).to_have_value(re.compile("&e="))
    link = page.locator("#share-link").input_value()
    page.keyboard.press("Escape")
    packed = base64.urlsafe_b64decode(link.partition("&e=")[2] + "==")
    return link, json.loads(zlib.decompress(packed))["experiment"]


LOANS = "late,member,debt,age\n" + "".join(
    f"{'Yes' if n % 2 else 'No'},{'Yes' if n % 3 else 'No'},{n % 2 * 9 + n / 8},"
    f"{'NA' if n < 4 else 20.5 + n}\n"
    for n in range(24)
)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_asks_for_the_label_then_offers_to_keep_rows_with_gaps(visit, axe_faults, width):
    page = data(visit, width=width)
    upload(page, LOANS)
    question = page.get_by_role("group", name="Which column should it predict?")
    expect(question).to_be_in_viewport()
    question.get_by_role("button", name="member").click()
    expect(page.locator(STEP)).to_contain_text("Rows read: 20. Set aside: 4.")
    page.locator(f"{STEP} summary").click()
    expect(page.locator(STEP)).to_contain_text("(missing value): row 2, row 3, row 4, row 5.")
    expect(page.locator(SCORES)).to_contain_text("for always saying “Yes”, the commonest class")
    assert axe_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.get_by_role("button", name="Leave that column out").click()
    expect(page.locator(STEP)).to_contain_text("Rows read: 24. Inputs: 2. Columns left out: 1.")
    page.reload()
    expect(page.locator(STEP)).to_contain_text("Label: “member”")
    expect(question).to_be_hidden()


def test_a_link_holds_the_format_and_the_order_of_the_classes(visit):
    page = data(visit, "Pets\nmass;size;kind\n0,5;1;dog\n2;3;cat\n1;1;dog")
    expect(page.locator(STEP)).to_contain_text("Rows read: 3.")
    link, experiment = stored_experiment(page)
    assert experiment["table_format"] == {
        "delimiter": ";",
        "skip": 1,
        "header": True,
        "decimal": ",",
    }
    assert (experiment["classes"], experiment["label_column"]) == (["dog", "cat"], 2)
    expect(visit(link).locator(VERDICT)).to_have_text(page.locator(VERDICT).text_content())


def test_tapping_the_first_row_leaves_the_order_of_the_classes(visit):
    page = data(visit, "0, 0, cat\n10, 10, dog\n1, 6, cat")
    page.mouse.click(*spot(page, 0, 0))
    expect(page.locator(ROWS)).to_have_value(re.compile("^0\t0\tdog"))
    expect(page.locator("#lab")).not_to_have_attribute("aria-busy", "true")
    assert stored_experiment(page)[1]["classes"] == ["cat", "dog"]


def test_the_decimal_mark_header_and_encoding_can_be_chosen(visit):
    page = data(visit)
    upload(page, "вес;класс\n1.200;да\n900;нет\n", "cp1251")
    expect(page.locator("[data-error~=table]")).to_contain_text("could mean 1200 or 1,200")
    page.get_by_label("Decimal mark").select_option("Comma: 1.234,5")
    expect(page.locator(".preview td").first).to_have_text("1200")
    page.get_by_label("Encoding").select_option("Western (Windows-1252)")
    expect(page.locator(".preview th span").first).to_have_text("âåñ")
    page.get_by_label("That row is a header").uncheck()
    expect(page.locator("[data-error~=table]")).to_contain_text("Row 1, column 1")
    page.go_back()
    expect(page.locator(".preview td").first).to_have_text("1200")


def test_measurements_are_fitted_by_lms_and_can_be_stepped_through(visit):
    page = data(visit, "x,y\n" + "".join(f"{n / 2},{3 * n + 1.5}\n" for n in range(20)))
    expect(page.locator(STEP)).to_contain_text("a number, so the rule is LMS")
    expect(page.locator(SCORES)).to_contain_text("for always saying the mean")
    expect(page.locator("[data-rows] tbody tr").first).to_contain_text("1.5")
    page.get_by_label("First step").click()
    page.get_by_label("Step forward").click()
    expect(page.locator("[data-step-title]")).to_contain_text("Step 1 of")


@pytest.mark.parametrize(("example", "credit"), [("wine", "Forina"), ("breast-cancer", "Wolberg")])
def test_more_samples_come_with_their_credits(visit, example, credit):
    page = data(visit)
    page.get_by_label("Example").select_option(example)
    expect(page.locator(STEP)).to_contain_text(credit)
    assert float(page.locator(f"{SCORES} b").first.inner_text().rstrip("%")) > 90


@pytest.mark.parametrize(
    ("table", "weights"),
    [
        ("colour,x,y,label\nred,1,2,10\nred,2,1,30\nblue,3,3,20", "w = (−4, −2), b = −1"),
        ("x;y;t\n1.200;2;ja\n900;4;nein\n2.500;1;ja", "w = (896.3, 1), b = −1"),
    ],
)
def test_a_version_1_link_keeps_its_numbers(visit, table, weights):
    """The weights are those that release 1.1.0 showed."""
    state = json.dumps({"experiment": {"table": table, "rate": "1", "epochs": 2}})
    packed = base64.urlsafe_b64encode(zlib.compress(state.encode())).decode().rstrip("=")
    page = visit(f"/data#v=1&e={packed}")
    expect(page.locator(ROWS)).to_have_value(table)
    expect(page.locator("[data-step-lines]")).to_contain_text(weights)


PUBLIC_LABELS = {
    "iris.data": "Column 5",
    "wdbc.data": "Column 2",
    "wine.data": "Column 1",
    "spambase.data": "result",
    "penguins.csv": "species",
    "titanic.csv": "survived",
    "Heart.csv": "AHD",
    "auto-mpg.tsv": "mpg",
    "PlayTennis.csv": "PlayTennis",
    "weather.numeric.arff": "play",
    "mnist_train_100.csv": "Column 1",
    "cs229-ds5_train.csv": "y",
    "ex2data1.txt": "Column 3",
    "hw1_15_train.dat": "y",
}


def test_public_tables_train_on_the_right_label_with_at_most_one_question(visit, corpus):
    page = data(visit)
    questions = page.locator(".import-question:not(.offer)")
    for name, label in PUBLIC_LABELS.items():
        with page.expect_response("**/api/train*"):
            page.get_by_label("Upload").set_input_files(corpus(f"tables/{name}"))
        expect(page.locator("#lab")).not_to_have_attribute("aria-busy", "true")
        if questions.count():
            questions.get_by_role("button", name=label, exact=True).click()
        expect(questions).to_have_count(0)
        expect(page.locator(STEP)).to_contain_text(f"Label: “{label}”. Trained with the practical")
        expect(page.locator(SCORES)).to_contain_text("On held-out rows")
