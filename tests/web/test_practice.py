from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron.limits import Limits

AND = {
    "inputs": [[1, 1], [1, 0], [0, 1], [0, 0]],
    "targets": [[1], [0], [0], [0]],
    "update": "online",
    "rate": 0.5,
    "epochs": 1,
}
# By hand: (1, 1) is missed, (1, 0) and (0, 1) fire wrongly, and (0, 0) is right.
TRUE = [(0.5, 0.5, 0.5), (0, 0.5, 0), (0, 0, -0.5), (0, 0, -0.5)]


def answers(*lines):
    return [{"weights": list(line[:-1]), "bias": line[-1]} for line in lines]


@pytest.fixture
def post(client):
    return lambda path, **body: client.post(f"/api/practice/{path}", json=body)


def test_a_slip_is_named_and_later_steps_follow(post):
    lines = answers(TRUE[0], (0, 0.5, 0.5), (0, 0, 0), (0, 0, 0))
    found = post("mark", experiment=AND, answers=lines).json
    assert [(mark["result"], mark["diagnosis"]) for mark in found["marks"]] == [
        ("right", None),
        ("wrong", "bias_not_updated"),
        ("follows", None),
        ("follows", None),
    ]
    assert found["first_wrong"] == 1
    assert all(mark["explanation"] for mark in found["marks"])


def test_numbers_are_read_as_people_write_them(post):
    lines = answers((".5", "0,5", " 1/2 "), ("−0", "+0.50", 0), ("0", "0", "−1/2"))
    lines.append({"weights": [["0", "0"]], "bias": ["-0.5"], "sum": "–0,5", "output": 0})
    marks = post("mark", experiment=AND, answers=lines).json["marks"]
    assert [mark["result"] for mark in marks] == ["right"] * 4


def test_a_blank_box_does_not_stop_the_marking(post):
    lines = answers((0.5, "", 0.5), ("", "", ""), (0, "", 0), (0, 0, 0))
    found = post("mark", experiment=AND, answers=lines).json
    assert [mark["result"] for mark in found["marks"]] == ["blank", "blank", "wrong", "follows"]
    assert found["marks"][2]["diagnosis"] in ("no_update", "bias_not_updated")
    assert found["first_wrong"] == 2


@pytest.mark.parametrize("question", [0, 1, 4])
def test_any_one_box_of_a_question_may_be_left_blank(post, question):
    solution = post("set").json["questions"][question]["solution"]
    answer = {box: to for part in solution for box, to in part["answer"].items()}
    whole = post("review", question=question, answer=answer).json["marks"]
    for box in answer.keys() - {"y"}:
        found = post("review", question=question, answer=answer | {box: ""}).json
        results = sorted(mark["result"] for mark in found["marks"])
        assert results == ["blank", *["right"] * (len(whole) - 1)]
        assert (found["blank"], found["solved"]) == (box, False)


def test_an_lms_key_has_the_places_that_its_question_asks_for(post):
    plan = {"experiment": AND | {"rule": "lms", "rate": "0.13"}, "count": 1}
    (question,) = post("set", plan=plan).json["questions"]
    assert "You may round to 3 decimal places." in question["conventions"]
    # After (1, 1) all are 0.13. Then (1, 0) sums to 0.26, and 0.13 − 0.13·0.26 = 0.0962.
    assert list(question["solution"][1]["answer"].values()) == [
        "0.26",
        "1",
        "0.096",
        "0.13",
        "0.096",
    ]


def test_only_a_plan_of_version_1_repeats_a_gate(post):
    def gates(student, **plan):
        plan |= {"kinds": ["sum", "gate"], "count": 16}
        questions = post("set", plan=plan, student=student).json["questions"][1::2]
        return {tuple(row["fires"] for row in each["rows"]) for each in questions}

    assert {len(gates(str(student), version=2)) for student in range(10)} == {8}
    assert len(gates("Ada")) < 8


def test_progress_on_the_opening_set_is_filed_where_it_always_was(post):
    assert {post("set", plan={"version": each}).json["id"] for each in (1, 2)} == {
        "ef144cc9e6d20927"
    }


@pytest.mark.parametrize("value", ["", -1, "1.5"])
@pytest.mark.parametrize(
    ("key", "words"), [("seed", "set number"), ("count", "number of questions")]
)
def test_a_bad_plan_is_refused_in_the_words_of_the_form(post, key, words, value):
    error = post("set", plan={key: value}).json["error"]
    assert error["field"] == key
    assert error["message"].startswith(f"The {words} must be")


def test_a_fixed_bias_need_not_be_written(post):
    found = post("mark", experiment=AND | {"learn_bias": False}, answers=[{"weights": [0.5, 0.5]}])
    assert found.json["marks"][0]["result"] == "right"


def test_a_table_that_is_right_by_another_book_is_told_so(post):
    lines = answers((0, 0, 0), (-0.5, 0, -0.5), (-0.5, 0, -0.5), (-0.5, 0, -0.5))
    found = post("mark", experiment=AND, answers=lines).json
    assert found["marks"][0]["diagnosis"] == "tie_rule"
    assert [other["changes"] for other in found["other_conventions"]] == [{"tie": "on"}]


@pytest.mark.parametrize(
    ("change", "lines", "field", "cause"),
    [
        ({"update": "batch"}, TRUE, "update", "online"),
        ({"targets": [[1, 0]] * 4}, TRUE, "targets", "one output"),
        ({}, TRUE * 2, "answers", "8 answers for 4 steps"),
        ({}, [TRUE[0], (1, 2)], "answers", "Step 2 has 1 weight where"),
        ({}, [TRUE[0], (1, "x", 0)], "answers", "Step 2: “x” is not a number"),
        ({}, [(1, 1, None)], "answers", "Step 1: A number is missing"),
        ({"epochs": 200}, TRUE * 101, "answers", "The limit is 400 steps"),
        ({"inputs": [[0] * 21] * 4}, TRUE, "inputs", "The limit is 20 inputs"),
        (
            {"rule": "lms", "arithmetic": "exact", "rate": "1e-100", "epochs": 100},
            TRUE * 100,
            "answers",
            "too long",
        ),
    ],
)
def test_what_cannot_be_marked_is_refused_with_its_cause(post, change, lines, field, cause):
    response = post("mark", experiment=AND | change, answers=answers(*lines))
    assert (response.status_code, response.json["error"]["field"]) == (400, field)
    assert cause in response.json["error"]["message"]


NUMBERS = st.sampled_from([0, 1, -2, "0.1", "1/3", "1e100", "-9e99", "1e-100"])


@settings(max_examples=150)
@given(
    experiment=st.fixed_dictionaries(
        {
            "inputs": st.lists(st.tuples(NUMBERS, NUMBERS), min_size=4, max_size=4),
            "rule": st.sampled_from(["perceptron", "mistake", "lms"]),
            "coding": st.sampled_from(["0/1", "-1/+1"]),
            "arithmetic": st.sampled_from([None, "exact", "float64"]),
            "learn_bias": st.booleans(),
            "rate": NUMBERS.filter(lambda rate: Fraction(rate) > 0),
        }
    ),
    lines=st.lists(
        st.fixed_dictionaries(
            {"weights": st.tuples(NUMBERS, NUMBERS | st.just("")), "bias": NUMBERS | st.just("")},
            optional={"sum": NUMBERS, "output": NUMBERS},
        ),
        max_size=4,
    ),
)
def test_any_table_is_marked_or_refused(client, experiment, lines):
    body = {"experiment": AND | experiment, "answers": lines}
    found = client.post("/api/practice/mark", json=body).json
    assert len(found["marks"]) == len(lines) if "marks" in found else "step" in str(found["error"])


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"rule": "mistake", "coding": "-1/+1", "tie": "wrong", "rate": "0.1", "learn_bias": False},
        {"experiment": {"logic": "A and B\nA or not B"}, "output": 1, "count": 2},
        {"experiment": AND | {"rule": "lms", "rate": "0.13"}, "count": 2},
    ],
)
def test_each_solution_is_marked_solved_and_its_experiment_trains(client, post, plan):
    questions = post("set", plan=plan, student="Ada").json["questions"]
    assert len(questions) == plan.get("count", 5)
    for at, question in enumerate(questions):
        answer = {box: to for part in question["solution"] for box, to in part["answer"].items()}
        asked = {"plan": plan, "student": " ADA", "question": at}
        assert post("review", **asked, answer=answer).json["solved"]
        assert not post("review", **asked, answer={}).json["solved"]
        assert client.post("/api/train", json=question["experiment"]).status_code == 200


def test_a_bad_number_in_an_answer_names_its_box(post):
    error = post("review", question=1, answer={"a_1": "2", "w2_1": "1..5"}).json["error"]
    assert (error["field"], error["box"]) == ("answers", "w2_1")


def test_a_worksheet_has_the_questions_of_the_link_and_only_the_key_has_answers(post):
    online = post("set", student="bo").json["questions"]
    asked = {"students": ["Ada", "", "  Bo\r"]}
    sheets, keys = (post("worksheets", **asked, key=key).json["sheets"] for key in (False, True))
    assert [sheet["student"] for sheet in sheets] == ["Ada", "Bo"]
    for question, printed, key in zip(
        online, sheets[1]["questions"], keys[1]["questions"], strict=True
    ):
        assert printed.items() <= question.items()
        assert "solution" not in printed
        assert key["solution"] == question["solution"]


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("set", {"plan": {"kinds": []}}, "kinds"),
        ("set", {"plan": {"count": 21}}, "count"),
        ("set", {"plan": {"version": 3}}, "version"),
        ("set", {"plan": {"experiment": {"sample": "iris"}}}, "experiment"),
        ("set", {"plan": {"experiment": AND, "output": 1}}, "output"),
        ("set", {"student": "x" * 81}, "student"),
        ("review", {"question": 5}, "question"),
        ("worksheets", {"students": [" "]}, "students"),
        ("worksheets", {"students": ["Ada", "ada "]}, "students"),
        ("worksheets", {"students": [str(number) for number in range(201)]}, "students"),
    ],
)
def test_a_bad_plan_or_class_is_refused(post, path, body, field):
    response = post(path, **body)
    assert (response.status_code, response.json["error"]["field"]) == (400, field)


def test_a_host_may_change_the_limits(make_app):
    client = make_app(limits=Limits(questions=30)).test_client()
    assert (
        len(client.post("/api/practice/set", json={"plan": {"count": 30}}).json["questions"]) == 30
    )


@given(
    st.sampled_from(["set", "review", "worksheets"]),
    st.fixed_dictionaries(
        {"seed": st.integers(0, 2**32), "count": st.integers(0, 5)},
        optional={
            "rate": st.sampled_from(["2", "0.01", "3"]),
            "tie": st.sampled_from(["on", "wrong"]),
            "learn_bias": st.booleans(),
            "experiment": st.builds(lambda rate: AND | {"rate": rate}, NUMBERS),
        },
    ),
    st.text(max_size=5),
    st.dictionaries(st.sampled_from(["a", "y", "w1", "w2", "b", "a_1", "separable"]), NUMBERS),
)
def test_any_plan_name_and_answer_is_taken_or_refused(client, path, plan, name, answer):
    more = {
        "set": {"student": name},
        "review": {"student": name, "question": plan["seed"] % 5, "answer": answer},
        "worksheets": {"students": [name], "key": True},
    }
    response = client.post(f"/api/practice/{path}", json={"plan": plan, **more[path]})
    assert response.status_code in (200, 400), response.text
