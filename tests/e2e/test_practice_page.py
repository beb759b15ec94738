import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}
AND = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [1, 0, 0, 0], "rate": "1"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fits(page):
    return (
        page.evaluate("() => document.documentElement.scrollWidth") <= page.viewport_size["width"]
    )


def link(page, state):
    script = """async (state) => {
        const site = document.querySelector('script[src*="site"]').src;
        return (await import(new URL("address.js", site))).linkTo("practice", state);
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
    page.get_by_label("sum, step 1").fill("3")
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
    expect(lab).to_have_attribute("href", re.compile("/logic#v=2&s=2&"))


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


def test_the_offline_notice_goes_once_the_server_answers_anything(visit):
    page = visit("/practice")
    expect(page.locator("#score")).to_have_text("0 of 5 solved")
    page.context.set_offline(True)
    button(page, "Check").click()
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    button(page, "Check my work").click()
    expect(page.locator("#notice")).to_be_hidden()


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

    before = page.locator("#class-link").input_value()
    page.get_by_label("Number of questions").fill("2")
    expect(page.locator("#class-link")).not_to_have_value(before)
    expect(page.locator("#paper")).to_be_hidden()
    student = visit(page.locator("#class-link").input_value())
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
