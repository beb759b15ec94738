import io
import re

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

VERDICT, ROWS = "[data-verdict]", "textarea[name=table]"
STEP, SCORES = "#table-import", "[data-panel=scores]"


@pytest.fixture
def data(open_lab):
    def opened(text=None, **options):
        lab = open_lab("/data", **options).press("Your table").press("Show the numbers")
        if text:
            lab.page.locator(ROWS).fill(text)
        return lab.settle()

    return opened


def test_the_list_of_rows_follows_the_step(data):
    lab = data().choose("blobs")
    for step in range(1, 6):
        lab.press("Step forward")
        expect(lab.title).to_contain_text(f"Step {step} of")
        row = lab.title.inner_text().split()[-1]
        expect(lab.page.locator("[data-rows] [aria-current] th")).to_have_text(row)


def test_rows_are_held_out_under_settings(data):
    lab = data().choose("blobs").press("Settings")
    lab.page.get_by_label("Hold out").select_option("50%")
    expect(lab.verdict).to_contain_text(re.compile(r"Held out.* of 30 right"))


def test_with_three_classes_a_misjudged_row_shows_its_class_and_a_cross(data):
    lab = data("x,y,fruit\n0,0,apple\n9,0,lemon\n0,9,melon\n0,9,melon\n0,9,melon\n0,9,lemon")
    cells = lab.page.locator("[data-rows] tbody tr").last.locator("td")
    expect(cells).to_contain_text(["0", "9", "lemon", "", "melon ✗"])
    expect(lab.page.locator("[data-trial-answer] p")).to_contain_text(
        ["Class:", "apple: ", "lemon: ", "melon: "]
    )


def test_no_column_covers_a_sum(data):
    rows = (
        ", ".join([*(f"{row * at % 7 / 8}" for at in range(9)), "ab"[row % 2]]) for row in range(8)
    )
    lab = data("\n".join(rows), width=360)
    total, said = (
        lab.page.locator(f"[data-{name}]").first.bounding_box() for name in ("sum", "fired")
    )
    assert total["x"] + total["width"] <= said["x"] + 1


def test_a_workbook_is_uploaded_and_its_columns_chosen(data):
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
    page = data().page
    page.get_by_label("Upload").set_input_files(
        {"name": "pets.xlsx", "mimeType": "application/zip", "buffer": saved.getvalue()}
    )
    page.get_by_text("Inputs: 2. Label: “kind”").click()
    page.get_by_label("Role of size").focus()
    page.get_by_label("Role of size").select_option("Leave out")
    expect(page.locator(STEP)).to_contain_text("Inputs: 1. Columns left out: 1. Label: “kind”")
    expect(page.get_by_label("Role of size")).to_be_focused()
    expect(page.locator("[data-canvas=plane] .of-axis")).to_have_text(["mass"])


def test_a_bad_cell_is_named_and_the_text_stays(data):
    text = "a, b, t\n1, 2, no\n3, x7, yes\n5, 6, yes"
    page = data(text).page
    expect(page.locator("[data-error~=table]")).to_contain_text("Row 3, column 2")
    expect(page.locator(ROWS)).to_have_value(text)
    stale = page.get_by_text("These results are from before")
    expect(stale).to_be_visible()
    page.locator(ROWS).fill(text.replace("x", ""))
    expect(stale).to_be_hidden()


def test_iris_gets_one_output_a_species_and_a_held_out_score(data):
    lab = data().choose("iris").go_to()
    expect(lab.outcome).to_contain_text("of 30 right")
    expect(lab.page.get_by_label("Output to follow").locator("option")).to_have_text(
        ["setosa", "versicolor", "virginica"]
    )
    expect(lab.page.locator("[data-canvas=sums]")).to_contain_text("lead of the true class")


def test_closing_the_margin_makes_the_blobs_impossible(data):
    lab = data().choose("blobs").go_to()
    lab.page.get_by_label("Gap").fill("-1")
    lab.press("Keep the best weights")
    expect(lab.outcome).to_contain_text("Impossible")
    expect(lab.beats).to_contain_text("from its pocket")


def test_markup_as_a_name_or_a_label_stays_text(data):
    lab = data("<img src=//x.test/a>;<b>y</b>;t\n1;2;<i>a</i>\n3;4;b").go_to(1)
    expect(lab.plane.locator(".of-axis").last).to_have_text("<b>y</b>")
    expect(lab.beats).to_contain_text("<i>a</i>")
    assert lab.page.locator("main :is(img, i, b:text-is('y'))").count() == 0


def test_own_rows_drop_the_examples_settings_and_keep_practical_through_an_edit(data):
    page = data("150, 50, a\n160, 55, a\n172, 70, b\n181, 80, b").page
    expect(page.locator(STEP)).to_contain_text("Trained with the practical preset")
    expect(page.locator(VERDICT)).to_contain_text("4 of 4 right")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_label("Rate η")).to_have_value("1")
    expect(page.get_by_label("Stop when learned")).not_to_be_checked()
    page.locator("[name=rule]").select_option("mistake")
    expect(page.locator("[data-rule]")).to_contain_text(re.compile("η·t·x.*scaled, averaged"))


def upload(page, text, encoding="utf-8"):
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.get_by_label("Upload").set_input_files(file)


LOANS = "late,member,debt,age\n" + "".join(
    f"{'Yes' if n % 2 else 'No'},{'Yes' if n % 3 else 'No'},{n % 2 * 9 + n / 8},"
    f"{'NA' if n < 4 else 20.5 + n}\n"
    for n in range(24)
)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_asks_for_the_label_then_offers_to_keep_rows_with_gaps(data, axe_faults, width):
    page = data(width=width).page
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


def test_a_link_holds_the_format_and_the_order_of_the_classes(data, visit):
    lab = data("Pets\nmass;size;kind\n0,5;1;dog\n2;3;cat\n1;1;dog")
    page = lab.page
    expect(page.locator(STEP)).to_contain_text("Rows read: 3.")
    link, experiment = lab.link(), lab.state()["experiment"]
    assert experiment["table_format"] == {
        "delimiter": ";",
        "skip": 1,
        "header": True,
        "decimal": ",",
    }
    assert (experiment["classes"], experiment["label_column"]) == (["dog", "cat"], 2)
    expect(visit(link).locator(VERDICT)).to_have_text(page.locator(VERDICT).text_content())


def test_the_decimal_mark_header_and_encoding_can_be_chosen(data):
    page = data().page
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


def test_measurements_are_fitted_by_lms_and_can_be_stepped_through(data):
    page = data("x,y\n" + "".join(f"{n / 2},{3 * n + 1.5}\n" for n in range(20))).page
    expect(page.locator(STEP)).to_contain_text("a number, so the rule is LMS")
    expect(page.locator(SCORES)).to_contain_text("for always saying the mean")
    expect(page.locator("[data-rows] tbody tr").first).to_contain_text(re.compile(r"\d\.5"))
    expect(page.locator("[data-canvas=sums]")).to_contain_text("true value")
    page.get_by_role("slider", name="Step").fill("1")
    expect(page.locator("[data-step-title]")).to_contain_text("Step 1 of")


@pytest.mark.parametrize(("example", "credit"), [("wine", "Forina"), ("breast-cancer", "Wolberg")])
def test_more_samples_come_with_their_credits(data, example, credit):
    page = data().choose(example).page
    expect(page.locator(STEP)).to_contain_text(credit)
    assert float(page.locator(f"{SCORES} b").first.inner_text().rstrip("%")) > 90


@pytest.mark.parametrize(
    ("table", "weights"),
    [
        ("colour,x,y,label\nred,1,2,10\nred,2,1,30\nblue,3,3,20", "−4, −2; −1"),
        ("x;y;t\n1.200;2;ja\n900;4;nein\n2.500;1;ja", "896.3, 1; −1"),
    ],
)
def test_a_version_1_link_keeps_its_numbers(open_lab, fragment, table, weights):
    """The weights are those that release 1.1.0 showed."""
    page = open_lab(
        "/data" + fragment({"experiment": {"table": table, "rate": "1", "epochs": 2}})
    ).page
    expect(page.locator(ROWS)).to_have_value(table)
    page.get_by_role("button", name="Show the numbers").click()
    expect(page.locator("[data-trace] td").last).to_have_text(weights)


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


def test_public_tables_train_on_the_right_label_with_at_most_one_question(data, corpus):
    page = data().page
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
