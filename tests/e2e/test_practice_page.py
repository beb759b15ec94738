import json
import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}
AND = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [1, 0, 0, 0], "rate": "1"}
# As the first release wrote them. If their test fails, students have lost work: do not update them.
FIRST_LINK = (
    "/practice#v=1&s=1&e=eJw9j9FuwzAIRf-FZ0uL-zLJb_uOKqqcmKZWUzvFuJ4U5d8H7ra3C5zLhR1eERs4KMhgYFt9Ar"
    "fDC6nELNIamWAA92ngHlMo4M6weEaB2U8rwmhgzjWxsMNhIPmH4kwVxco1oI7gK3hxPCsW_tvbMt01C783pPjo3A4xbZU1"
    "5QxWHFb2v9UA46iZtGCfWzNI3TAut14L0CEDU_TS6DXppa77ccvzrfRkqqt2JXbGjUnu0R9CTIvaPpTmqES-XkWv6Cld3l"
    "v1L_nSp9KQ9N5mL_Y3oZ3-5dTVAMdx_ADJsGqO"
)
FIRST_PROGRESS = {
    "perceptron-lab:practice:a4061325586003b4": {
        "0": {
            "answer": {"w1": "1", "w2": "−1", "b": "−0.5"},
            "hints": 0,
            "checked": True,
            "solved": True,
            "step": 0,
        },
        "1": {"answer": {"a_1": "−4"}, "hints": 1, "checked": False, "solved": False, "step": 1},
    }
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fits(page):
    return (
        page.evaluate("() => document.documentElement.scrollWidth") <= page.viewport_size["width"]
    )


def link(page, state):
    script = """async (state) => {
        const site = document.querySelector('script[src*="site"]').src;
        return (await import(new URL("../js/address.js", site))).linkTo("practice", state);
    }"""
    return page.evaluate(script, state)


def write(page, answer):
    for name, value in answer.items():
        field = page.locator(f"#answer [name={name}]")
        if field.first.get_attribute("type") in ("radio", "checkbox"):
            field.and_(page.locator(f'[value="{value}"]')).check()
        elif field.get_attribute("inputmode"):
            field.fill(value.replace(".", ","))
        else:
            field.select_option(value)


def test_a_student_works_a_whole_set_on_a_phone(visit, client, axe_faults):
    plan = {"coding": "-1/+1", "tie": "on", "rate": "0.5"}
    questions = client.post("/api/practice/set", json={"plan": plan, "student": "Ada"}).json[
        "questions"
    ]
    page = visit(link(visit("/practice"), {"plan": plan}), **PHONE)
    expect(page.locator("#score")).to_have_text("0 of 5 solved")
    page.get_by_label("Your name or number").fill(" ada")
    page.keyboard.press("Enter")
    expect(page.locator(".numbers b")).to_have_text(
        questions[0]["rows"][0]["inputs"] + questions[0]["start"]
    )
    for number, question in enumerate(questions, 1):
        expect(page.locator("#question-title")).to_contain_text(question["title"])
        for part in question["solution"]:
            write(page, part["answer"])
        button(page, "Check").tap()
        expect(page.locator("#score")).to_have_text(f"{number} of 5 solved")
        assert fits(page)
        if question["kind"] in ("gate", "separable", "email"):
            assert axe_faults(page) == []
        if number < 5:
            button(page, "Next →").tap()
    expect(page.locator("#outcome")).to_contain_text("the whole set")
    page.wait_for_function("() => location.hash.length > 0")
    page.reload()
    expect(page.locator("#score")).to_have_text("5 of 5 solved")
    button(page, "Question 2, solved").tap()
    expect(page.locator('#answer [data-result="right"]')).to_have_count(5)


def test_a_slip_gets_its_cause_then_hints_one_at_a_time_then_the_lab(visit):
    # With no name, the table starts at (2, 1, 3) and meets x = (−2, −2), which is right.
    page = visit("/practice", **PHONE)
    button(page, "Question 2").tap()
    page.get_by_label("sum, step 1").fill("+3")
    page.locator(".step .sign-key").first.tap()
    expect(page.get_by_label("sum, step 1")).to_have_value("−3")
    page.get_by_label("output, step 1").fill("zero")
    button(page, "Same weights as before, step 1").tap()
    button(page, "Check").tap()
    expect(page.get_by_role("group", name="Step 1")).to_contain_text("“zero” is not a number")
    write(page, {"y_1": "0", "a_2": "6", "y_2": "1", "w1_2": "2", "w2_2": "4", "b_2": "4"})
    button(page, "Check").tap()
    expect(page.get_by_role("group", name="Step 2")).to_contain_text("but this row was right")
    for count in (1, 2):
        button(page, "Hint").tap()
        expect(page.locator("#help li")).to_have_count(count)
    expect(page.locator("#help li").last).to_contain_text("2·0 + 1·3 + 3")
    lab = page.get_by_role("link", name="Open step 2 in the lab")
    expect(lab).to_have_attribute("href", re.compile(r"/logic#v=\d+&s=2&"))


def test_a_gate_is_solved_by_dragging_the_line(visit):
    page = visit("/practice")
    button(page, "Question 3").click()
    expect(page.locator("#task")).to_contain_text("x₁ IMPLIES x₂")
    plane = page.locator(".plane").bounding_box()
    for end, (x, y) in enumerate([(1.5, 1), (0, -0.5)]):
        page.locator(".handle").nth(end).hover()
        page.mouse.down()
        page.mouse.move(
            plane["x"] + plane["width"] * (x + 0.5) / 2,
            plane["y"] + plane["height"] * (1.5 - y) / 2,
        )
        page.mouse.up()
    button(page, "Check").click()
    expect(page.locator("#answer .mark")).to_contain_text("the wrong side fires")
    button(page, "Flip the sides").click()
    button(page, "Check").click()
    expect(page.locator("#outcome")).to_have_text("Solved.")
    page.locator(".handle").first.press("ArrowUp")
    expect(page.locator("#score")).to_have_text("0 of 5 solved")


def test_check_my_work_finds_the_first_slip_and_other_conventions(visit, axe_faults):
    page = visit("/practice", color_scheme="dark", **PHONE)
    button(page, "Check my work").tap()
    expect(page.locator("#finding")).to_have_text("It first goes wrong at step 2.")
    assert (axe_faults(page), fits(page)) == ([], True)
    button(page, "Clear the table").tap()
    button(page, "Same weights as before, step 1").tap()
    for name, value in {"w₁": "-.5", "w₂": "0", "b": "−1/2"}.items():
        page.locator("#work").get_by_label(f"{name}, step 2", exact=True).fill(value)
    button(page, "Check").tap()
    expect(page.locator("#finding")).to_contain_text("right if a sum of exactly 0 fires")
    button(page, "Mark it that way").tap()
    expect(page.locator("#finding")).to_have_text("Every step that you wrote is right.")
    page.locator("#exercise [name=rate]").fill("fast")
    expect(page.locator("#exercise")).to_contain_text("“fast” is not a number")


def test_a_link_and_progress_from_the_first_release_open_whole(visit, site):
    page = visit("/practice")
    for key, progress in FIRST_PROGRESS.items():
        page.evaluate(
            "([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(progress)]
        )
    page = page.context.new_page()
    page.goto(site + FIRST_LINK)
    expect(page.locator("#score")).to_have_text("1 of 10 solved")
    expect(page.get_by_label("Your name or number")).to_have_value("Ada")
    expect(page.get_by_label("sum, step 1")).to_have_value("−4")
    expect(page.locator("#help li b")).to_have_text(["Hint 1.", "Step 1."])
    for name in ("Question 1, solved", "Question 3"):
        button(page, name).click()
        expect(page.locator("#task")).to_contain_text("x₁ AND NOT x₂")
    button(page, "Check my work").click()
    expect(page.locator("#finding")).to_contain_text("It first goes wrong at step 1.")
    expect(page.locator("#work [name=b_1]")).to_have_value("0")


def test_two_tabs_keep_each_others_progress(visit):
    first = visit("/practice")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("#score")).to_have_text("0 of 5 solved")
    button(first, "Question 3").click()
    write(first, {"w1": "-1", "w2": "1", "b": "0.5"})
    button(first, "Check").click()
    expect(second.locator("#score")).to_have_text("1 of 5 solved")
    second.locator("[name=a]").press("7")
    button(first, "Question 1").click()
    expect(first.locator("[name=a]")).to_have_value("7")
    second.locator("[name=a]").press("5")
    expect(first.locator("[name=a]")).to_have_value("75")
    first.reload()
    expect(first.locator("#score")).to_have_text("1 of 5 solved")


def test_typed_work_survives_a_visit_to_another_page(visit, site):
    page = visit("/practice")
    button(page, "For teachers").click()
    page.get_by_label("Names, one a line").fill("Ada")
    button(page, "Check my work").click()
    page.get_by_label("x₁, row 2").fill("5")
    page.get_by_label("w₁, step 1").fill("0.25")
    page.goto("about:blank")
    page.goto(f"{site}/practice")
    expect(page.get_by_label("x₁, row 2")).to_have_value("5")
    expect(page.get_by_label("w₁, step 1")).to_have_value("0.25")
    button(page, "For teachers").click()
    expect(page.get_by_label("Names, one a line")).to_have_value("Ada")


def test_back_undoes_an_edit_of_the_exercise(visit):
    page = visit("/practice")
    button(page, "Check my work").click()
    page.get_by_label("x₁, row 4").fill("5")
    button(page, "+ Input").click()
    button(page, "− Row").click()
    expect(page.locator("#own-rows input")).to_have_count(3 * 3 + 4)
    expect(page.locator("#finding")).to_contain_text("Fill in the first step")
    page.go_back()
    expect(page.get_by_label("x₁, row 4")).to_have_value("5")


@pytest.mark.parametrize(("label", "written"), [("x₁, row 2", []), ("w₁, step 1", ["5"])])
def test_the_examples_answers_go_with_the_first_edit(visit, label, written):
    page = visit("/practice")
    button(page, "Check my work").click()
    expect(page.locator("#work").get_by_role("heading")).to_contain_text("An example")
    expect(page.locator("#finding")).to_contain_text("step 2")
    page.get_by_label(label).fill("5")
    expect(page.locator("#work").get_by_role("heading")).to_have_text("Your table")
    shown = page.locator("#work input").evaluate_all(
        "all => all.map((box) => box.value + box.placeholder)"
    )
    assert [text for text in shown if text] == written


def test_a_refused_table_does_not_take_the_focus_from_the_exercise(visit):
    page = visit("/practice")
    button(page, "Check my work").click()
    page.get_by_label("w₁, step 1").fill("half")
    field = page.get_by_label("x₁, row 1")
    field.fill("2")
    expect(page.locator("#work")).to_contain_text("“half” is not a number")
    page.keyboard.type("5")
    expect(field).to_have_value("25")
    button(page, "Check").click()
    expect(page.get_by_label("w₁, step 1")).to_be_focused()


def test_the_steps_after_a_blank_box_are_marked(visit):
    page = visit("/practice")
    button(page, "Check my work").click()
    for name, value in {"w1_1": ".5", "b_1": ".5", "w1_2": "0", "w2_2": ".5", "b_2": "0"}.items():
        page.locator(f"#work [name={name}]").fill(value)
    button(page, "Check").click()
    expect(page.locator("#work .mark")).to_contain_text(["Not finished.", "Right."])


def test_share_says_that_a_link_holds_no_answers(visit):
    page = visit("/practice")
    page.locator("[name=a]").fill("7")
    button(page, "Share").click()
    expect(page.locator("#share-holds")).to_contain_text("does not hold your answers")
    expect(visit(page.locator("#share-link").input_value()).locator("[name=a]")).to_have_value("")


def test_the_page_catches_up_after_an_outage(visit):
    page = visit("/practice")
    page.locator("[name=a]").fill("99")
    for act, outcome in [
        (button(page, "Check").click, page.locator("#outcome", has_text="Not yet")),
        (button(page, "Check my work").click, page.locator("#finding", has_text="step 2")),
        (button(page, "For teachers").click, page.locator("#try-link")),
    ]:
        page.context.set_offline(True)
        act()
        expect(page.locator("#offline")).to_be_visible()
        page.context.set_offline(False)
        expect(outcome).to_be_visible()
        expect(page.locator("#offline")).to_be_hidden()


def test_links_to_the_lab_keep_what_is_hidden_and_the_class_link_does_not(visit):
    page = visit("/practice?hide=menu")
    lab = re.compile(r"/logic\?hide=menu")
    expect(page.locator("#lab")).to_have_attribute("href", lab)
    button(page, "Check my work").click()
    expect(page.locator("#own-lab")).to_have_attribute("href", lab)
    button(page, "For teachers").click()
    expect(page.locator("#plan a")).to_have_attribute("href", lab)
    assert "/practice#" in class_link(page)


@pytest.mark.parametrize("state", [{"view": "nowhere"}, {"view": "check", "work": {"answer": 1}}])
def test_a_link_that_makes_no_sense_opens_the_first_set(visit, state):
    page = visit(link(visit("/practice"), state))
    expect(page.locator("#notice")).to_contain_text("holds nothing that this page can open")
    expect(page.locator("#score")).to_have_text("0 of 5 solved")


def test_back_after_making_practice_shows_the_lab(visit):
    page = visit("/logic")
    expect(page.locator("[data-step-title]")).not_to_be_empty()
    button(page, "Show the numbers").click()
    button(page, "Make practice from this").click()
    expect(page.locator("#from-lab")).to_be_visible()
    page.go_back()
    expect(page.locator("[data-step-title]")).to_be_visible()
    expect(page).to_have_url(re.compile("/logic"))
    page.go_forward()
    expect(page.locator("#from-lab")).to_be_visible()


def test_a_key_with_long_numbers_stays_on_the_paper(visit):
    rows = [[12.5, 31, -47, 8], [-22, 17.25, 9, 40], [35, -6, 28, -19]]
    experiment = {"inputs": rows, "targets": [1, 0, 1], "rule": "lms", "rate": "0.013"}
    page = visit(
        link(visit("/practice"), {"view": "teach", "plan": {"experiment": experiment, "count": 2}})
    )
    button(page, "Answer key").click()
    expect(page.locator(".sheet.key")).to_have_count(30)
    page.set_viewport_size({"width": 680, "height": 900})  # A4 within its margins
    page.emulate_media(media="print")
    spills = "all => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
    assert page.locator(".sheet, .exercise").evaluate_all(spills) == 0


def class_link(page):
    expect(page.locator("#class-link")).not_to_have_value("")
    return page.locator("#class-link").input_value()


def give_name(page):
    expect(page.locator("#name-first")).to_be_visible()
    page.get_by_label("Your name or number").fill("Ada")
    page.keyboard.press("Enter")


def test_a_teacher_gets_one_link_and_a_sheet_for_each_student(visit, axe_faults):
    page = visit("/practice")
    button(page, "For teachers").click()
    page.get_by_label("Names, one a line").fill("<b>Ada</b>\n\nBo\nCy")
    button(page, "Worksheets").click()
    expect(page.locator(".sheet strong")).to_have_text(["<b>Ada</b>", "Bo", "Cy"])
    assert axe_faults(page) == []
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 6
    page.get_by_label("Names, one a line").fill("Ada\tBo\tCy\tDi")  # a spreadsheet's row
    button(page, "Answer key").click()
    expect(page.locator(".sheet.key")).to_have_count(4)

    page.get_by_label("Number of questions").fill("2")
    expect(page.locator("#paper")).to_be_hidden()
    student = visit(class_link(page))
    give_name(student)
    expect(student.locator("#score")).to_have_text("0 of 2 solved")


def test_an_experiment_from_the_lab_becomes_a_set_or_is_told_why_not(visit):
    page = visit("/practice")
    teacher = visit(link(page, {"fromLab": AND}))
    teacher.get_by_role("link", name="Open it as a student").click()
    give_name(teacher)
    expect(teacher.locator("#answer .step[role=group]")).to_have_count(12)
    unfit = visit(link(page, {"fromLab": AND | {"weights": [2, 2], "bias": -3}}))
    expect(unfit.locator("#plan")).to_contain_text("fewer than 2 updates")
    expect(unfit.locator("#class-link")).to_have_value("")


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080)])
def test_a_clicker_goes_through_every_solution_on_one_screen(
    visit, projector_faults, width, height
):
    page = visit("/practice?present=1", width, height)
    expect(page.locator("#question-title")).to_contain_text("Question 1")
    for _ in range(15):
        page.keyboard.press("PageDown")
        assert projector_faults(page) == []
    expect(page.locator("#help li").last).to_contain_text("Step 3.")
    page.keyboard.press("PageUp")
    expect(page.locator("#help li").last).to_contain_text("Step 2.")
    button(page, "Conventions").click()
    assert projector_faults(page) == []
    page.goto(page.url.partition("#")[0] + "#" + link(page, {"view": "check"}).partition("#")[2])
    expect(page.locator("#finding")).to_contain_text("step 2")
    assert projector_faults(page) == []
