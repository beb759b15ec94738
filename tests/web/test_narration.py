"""What the page is told about a run: its steps in words, its picture, and the convergence proof."""

import csv
import io
import math
import random
from fractions import Fraction as F

import pytest

from perceptron.teaching.examples import BEACH, DATA, LOGIC

AND = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [1, 0, 0, 0]}
ONLINE = {"update": "online", "rate": 1}
XOR = {**AND, **ONLINE, "targets": [0, 1, 1, 0]}
OPENING = [BEACH, *(next(iter(each.values())).experiment for each in (LOGIC, DATA))]


@pytest.fixture
def ask(client):
    def post(body, path="train?narrate=1"):
        response = client.post(f"/api/{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json

    return post


def by_hand(rows, targets, order, weights=(0, 0, 0)):
    """The weights after each of these rows, under the default conventions at rate 1."""
    for row in order:
        x = [*rows[row], 1]
        miss = targets[row] - (sum(w * value for w, value in zip(weights, x, strict=True)) > 0)
        weights = [w + miss * value for w, value in zip(weights, x, strict=True)]
        yield weights


@pytest.mark.parametrize("experiment", [AND, XOR, DATA["three"].experiment])
def test_the_pages_steps_have_the_weights_of_the_plain_ones(ask, experiment):
    plain, narrated = ask(experiment, "train"), ask(experiment)
    for step, told in zip(plain["steps"], narrated["steps"], strict=True):
        written = [output["written"] for output in narrated["states"][told["after"]]]
        assert written == [[*w, b] for w, b in zip(step["weights"], step["bias"], strict=True)]


def test_a_step_is_told_in_three_beats_with_its_numbers(ask):
    (told,) = ask({**XOR, "coding": "-1/+1", "rate": "0.25"})["steps"][1]["outputs"]
    assert told["beats"] == [
        "The sum is exactly 0, and on a tie it says −1.",
        "The answer is +1. Wrong.",
        "Add 0.5 times the inputs to the weights, to raise this sum.",
    ]
    assert told["formula"] == "0·1 + 0·0 + 0 = 0"
    assert told["update"] == "Δw = 0.25·(1 − (−1))·(1, 0, 1) = (0.5, 0, 0.5)"


def test_a_row_that_is_right_by_too_little_is_not_said_to_be_on_the_wrong_side(ask):
    body = {"inputs": [[1]], "targets": [1], "weights": [1], "margin": 2, **ONLINE}
    guess, check, _ = ask(body)["steps"][0]["outputs"][0]["beats"]
    assert guess == "The sum does not clear 0 by the margin of 2, so it counts as 0."
    assert check.endswith("Wrong.")


def test_a_batch_steps_parts_add_up_to_its_change(ask):
    answer = ask({"sample": "blobs", "update": "batch", "rate": "0.5", "weights": [1, -1]})
    points = answer["stage"]["picture"]["points"]
    for step in answer["steps"]:
        before, after = (answer["states"][step[key]][0]["floats"] for key in ("before", "after"))
        parts = step["outputs"][0]["parts"]
        added = [sum(factor * [*points[row], 1][i] for row, factor in parts) for i in range(3)]
        assert added == pytest.approx([new - old for old, new in zip(before, after, strict=True)])
    assert len(answer["steps"][0]["outputs"][0]["parts"]) > 16


@pytest.mark.parametrize("example", ["overlap", "three"])
def test_the_rows_marked_wrong_are_those_that_the_weights_misjudge(ask, example):
    answer = ask(DATA[example].experiment)
    picture = answer["stage"]["picture"]
    points = [[*map(F, map(str, point)), 1] for point in picture["points"]]
    for state in answer["states"]:
        sums = [
            [sum(F(w) * x for w, x in zip(o["written"], point, strict=True)) for o in state]
            for point in points
        ]
        said = [
            [a > 0] if len(row) == 1 else [j == row.index(max(row)) for j in range(3)]
            for row in sums
            for a in row[:1]
        ]
        targets = [list(map(bool, row)) for row in zip(*picture["targets"], strict=True)]
        assert state[0]["wrong"] == [at for at, row in enumerate(said) if row != targets[at]]


@pytest.mark.parametrize(("tie", "wrong"), [("off", 31), ("on", 1), ("wrong", 32)])
def test_the_sums_picture_marks_ties_as_the_rule_has_them(ask, tie, wrong):
    (start,) = ask({"logic": "A or B or C or D or E", "tie": tie})["stage"]["start"]
    assert len(start["wrong"]) == wrong


def test_only_rows_that_are_drawn_and_taught_are_marked_wrong(ask):
    blobs = {"sample": "blobs", "blobs": {"points": 1800, "margin": -1}, "seed": 1}
    answer = ask(blobs | {"held_out": 0.2, "epochs": 1})
    picture = answer["stage"]["picture"]
    taught = {row for row, held in zip(picture["rows"], picture["held"], strict=True) if not held}
    assert set() < set(answer["stage"]["kept"][0]["wrong"]) < taught


def test_a_joint_batch_step_names_the_wrong_rows_of_every_class(ask):
    body = {"inputs": [[1, 0], [0, 1], [1, 1]], "targets": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}
    outputs = ask(body | {"multiclass": "joint"})["steps"][0]["outputs"]
    assert {output["beats"][1] for output in outputs} == {"Rows 2 and 3 are wrong."}


def test_a_comparison_names_the_setting_that_differs(ask):
    floats = {"sample": "blobs", "update": "online", "arithmetic": "float64"}
    told = ask({"experiment": floats, "pinned": floats | {"scaling": "range"}}, "compare")
    assert told["sentence"].endswith("Its own settings: scaling = range.")


@pytest.mark.parametrize("experiment", OPENING)
def test_an_opening_example_first_mends_a_mistake_and_ends_clear_in_small_whole_numbers(
    ask, experiment
):
    answer = ask(experiment)
    first = answer["steps"][0]
    wrong = [answer["states"][first[key]][0]["wrong"] for key in ("before", "after")]
    assert [first["row"] in rows for rows in wrong] == [True, False]
    assert answer["verdicts"][0]["margin"] > 0.3
    assert {F(w) for (own,) in answer["states"] for w in own["written"]} <= set(range(-5, 6))


def test_learn_rests_after_the_first_epoch_with_no_mistake(ask):
    assert ask(AND)["stage"]["rest_step"] == 4  # the reference run errs in three epochs
    assert ask(XOR)["stage"]["rest_step"] == 40


@pytest.mark.parametrize("seed", range(10))
def test_first_rows_are_met_first_and_counted_once_in_the_score(ask, seed):
    draw = random.Random(seed)
    rows = [[draw.randint(-4, 4), draw.randint(-4, 4)] for _ in range(6)]
    targets, first = [draw.randint(0, 1) for _ in rows], draw.choices(range(6), k=5)
    answer = ask(
        {"inputs": rows, "targets": targets, "first_rows": first, "epochs": 2, **ONLINE}, "train"
    )
    order = (first + [row for row in range(6) if row not in first]) * 2
    expected = list(by_hand(rows, targets, order))
    assert [step["row"] for step in answer["steps"]] == order
    assert [[*map(F, step["weights"][0] + step["bias"])] for step in answer["steps"]] == expected
    w1, w2, bias = expected[-1]
    right = sum((w1 * x + w2 * y + bias > 0) == t for (x, y), t in zip(rows, targets, strict=True))
    assert (answer["scores"]["training"]["rows"], answer["scores"]["training"]["right"]) == (
        6,
        right,
    )
    assert answer["verdicts"][0]["wrong"] == 6 - right
    assert sum(answer["alpha"][0]) == sum(answer["mistakes"])


def test_a_first_row_that_does_not_exist_is_refused(client):
    error = client.post("/api/train", json={**XOR, "first_rows": [4]}).json["error"]
    assert error == {"message": "The rows are numbered from 0 to 3.", "field": "first_rows"}


def test_a_threshold_replaces_the_bias_in_every_table_and_formula(ask, client):
    body = {**XOR, "weights": [1, 1], "bias": "-1.5", "notation": "threshold", "epochs": 1}
    answer = ask(body)
    first = answer["steps"][0]["outputs"][0]
    assert (first["formula"], first["change"]) == ("1·1 + 1·1 = 2", ["−1", "−1", "1"])
    assert first["beats"][0] == "The sum is above θ = 1.5, so it says 1."
    assert [row["sum"] for row in answer["stage"]["start"][0]["rows"]] == ["2", "1", "1", "0"]
    curve = answer["figures"]["weights"]["data"][-1]
    assert (curve["name"], curve["y"][:2]) == ("θ", [1.5, 2.5])
    assert answer["verdicts"][0]["proof"]["lines"][1]["inequality"] == "w₁ − θ > 0"
    assert answer["rows"]["sums"] == [["2", "1", "1", "0"]]
    line = next(csv.DictReader(io.StringIO(client.post("/api/export/csv", json=body).text)))
    assert (line["sum"], line["weight threshold"]) == ("2", "2.5")
    assert r"$w$; $\theta$" in client.post("/api/export/latex", json=body).text
    assert answer["bias"] == ask({**body, "notation": "bias"})["bias"]


def test_the_proofs_bounds_for_and_meet_at_51(ask):
    proof = ask({"experiment": AND | ONLINE}, "proof")
    # The best weights are (2, 2, −3), which clear every row by 1/√17.
    assert (proof["radius"], proof["margin"]) == pytest.approx((3**0.5, 17**-0.5))
    assert proof["most_mistakes"] == pytest.approx(51)


@pytest.mark.parametrize("seed", range(20))
def test_a_run_stays_between_the_proofs_bounds(ask, seed):
    draw = random.Random(seed)
    experiment = {
        **{"sample": "blobs", "seed": seed, "update": "online", "epochs": 30},
        **{"start": draw.choice(["zeros", "random"]), "margin": draw.choice([0, 1])},
        **{"coding": draw.choice(["0/1", "-1/+1"]), "rate": draw.choice(["0.1", "1", "3"])},
    }
    proof = ask({"experiment": experiment}, "proof")
    start, *visits = proof["visits"]
    assert len(visits) == sum(ask(experiment)["mistakes"]) <= proof["most_mistakes"]
    for k, visit in enumerate(visits, 1):
        assert start["along"] + k * proof["gain"] <= visit["along"] + 1e-9
        assert visit["length"] <= math.sqrt(start["length"] ** 2 + k * proof["growth"]) + 1e-9


@pytest.mark.parametrize(
    ("experiment", "reason"), [(XOR, "None were found"), (AND, "after each row")]
)
def test_where_there_is_no_proof_it_says_why(ask, experiment, reason):
    assert reason in ask({"experiment": experiment}, "proof")["reason"]


def test_a_pinned_run_is_drawn_only_on_its_own_columns(ask):
    petals = {"sample": "iris", "input_columns": [2, 3]}
    same, other = (
        ask({"experiment": petals, "pinned": petals | change}, "compare")
        for change in ({"rate": 2}, {"input_columns": [0, 1]})
    )
    assert (len(same["weights"]), other["weights"]) == (3, None)
    assert "other inputs" in other["sentence"]
