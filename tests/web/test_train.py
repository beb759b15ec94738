import json
from fractions import Fraction as F
from itertools import product

import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from perceptron.lab.report import Report
from perceptron.teaching.examples import DATA, LOGIC

AND = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [[1], [0], [0], [0]]}
XOR = {**AND, "targets": [[0], [1], [1], [0]], "update": "online", "rate": 1}


@pytest.fixture
def train(client):
    def post(body, path="train"):
        response = client.post(f"/api/{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json

    return post


def test_the_default_request_answers_in_the_documented_form(train):
    answer = TypeAdapter(Report).validate_python(train(AND))
    assert (answer.weights, answer.bias) == ([["0.01", "0.01"]], ["-0.01"])
    assert answer.mistakes == [1, 3, 1, 0, 0, 0, 0, 0, 0, 0]
    assert answer.verdicts[0]["sentence"] == "Learned after 3 epochs and 5 mistakes."
    assert answer.verdicts[0]["notes"][0].startswith("Rows 2 and 3 sit on the boundary")


@pytest.mark.parametrize("arithmetic", ["exact", "float64"])
def test_either_arithmetic_names_the_step_where_they_part(train, arithmetic):
    divergence = train({**AND, "arithmetic": arithmetic}, "arithmetic")["divergence"]
    assert (divergence["step"], divergence["row"], divergence["residue"]) == (4, 1, 2.0**-58)
    assert train({**AND, "arithmetic": arithmetic, "rate": 1}, "arithmetic")["divergence"] is None
    assert (
        arithmetic == "exact"
        or train({**AND, "arithmetic": arithmetic})["divergence"] == divergence
    )


def test_a_json_number_means_what_it_says_to_the_last_digit(client):
    body = '{"inputs": [[1]], "targets": [1], "epochs": 1, "rate": 0.12345678901234567890123}'
    assert client.post("/api/train", data=body).json["bias"] == ["0.12345678901234567890123"]


def test_xor_is_proved_impossible(train):
    (verdict,) = train(XOR)["verdicts"]
    assert (verdict["kind"], verdict["rows"]) == ("impossible", [0, 1, 2, 3])
    lines = [line["inequality"] for line in verdict["proof"]["lines"]]
    assert lines == ["−w₁ − w₂ − b ≥ 0", "w₁ + b > 0", "w₂ + b > 0", "−b ≥ 0"]
    assert verdict["proof"]["total"] == "0 > 0"


def test_a_fixed_bias_stands_in_the_proof_as_a_number(train):
    (verdict,) = train(
        {"inputs": [[1], [2]], "targets": [1, 0], "bias": "-0.5", "learn_bias": False}
    )["verdicts"]
    lines = [(line["times"], line["inequality"]) for line in verdict["proof"]["lines"]]
    assert lines == [("2 ×", "w₁ − 0.5 > 0"), ("", "−2w₁ + 0.5 ≥ 0")]
    assert verdict["proof"]["total"] == "−0.5 > 0"


@pytest.mark.parametrize(
    ("settings", "prospect"),
    [
        ({"epochs": 1}, "sure to get there"),
        ({"rule": "lms"}, "may never get there"),
        (
            {"update": "online", "rate": 1, "bias": ["-0.2"], "learn_bias": False},
            "will never get there",
        ),
    ],
)
def test_an_unfinished_run_says_whether_it_will_get_there(train, settings, prospect):
    (verdict,) = train({**AND, **settings})["verdicts"]
    assert verdict["kind"] == "separable"
    assert prospect in verdict["notes"][0]


@pytest.mark.parametrize("logic", ["A xor B", "A xor B xor C", "s = A xor B\nc = A and B"])
def test_products_make_the_impossible_learned(train, logic):
    experiment = {"logic": logic, "epochs": 1}
    changes = train(experiment, "products")
    assert set(changes) == {"products", "epochs"}
    assert "C" in logic or changes["products"] == [[0, 1]]
    assert {verdict["kind"] for verdict in train(experiment | changes)["verdicts"]} == {"learned"}


def test_no_product_mends_rows_that_differ_only_in_their_target(client):
    response = client.post("/api/products", json={"inputs": [[1, 2], [1, 2]], "targets": [0, 1]})
    assert "same inputs" in response.json["error"]["message"]


@pytest.mark.parametrize(
    ("tie", "update"), list(product(["off", "on", "wrong"], ["batch", "online"]))
)
def test_two_layers_compute_xor_under_any_conventions(train, tie, update):
    rows = train({**XOR, "tie": tie, "update": update}, "layers")["rows"]
    assert rows == [[1, 1, 1, 0, 0], [1, 0, 1, 1, 1], [0, 1, 1, 1, 1], [0, 0, 0, 1, 0]]


@pytest.mark.parametrize(
    ("change", "step"),
    [
        ({"tie": "on"}, 1),
        ({"arithmetic": "float64"}, 4),
        ({"epochs": 20}, None),
        ({"bias": [1]}, 0),
    ],
)
def test_comparing_finds_the_first_step_that_differs(train, change, step):
    assert train({"experiment": AND | change, "pinned": AND}, "compare")["step"] == step


def test_a_long_run_comes_in_windows_that_join_up(train):
    long = {**XOR, "epochs": 10_000}
    first = train(long)
    assert (first["step_count"], len(first["steps"])) == (40_000, first["window_size"])
    far = {step["step"]: step for step in train(long, "trace?step=39999")["steps"]}
    assert far[39_999]["weights"] == first["steps"][38]["weights"]  # XOR cycles every four steps
    assert train(long, "trace?narrate=1&step=40000")["steps"][-1]["next_mistake"] is None


def test_trying_inputs_applies_the_products_and_the_scaling(train):
    experiment = {**XOR, "products": [[0, 1]], "scaling": "standard", "epochs": 50}
    told = train({"experiment": experiment, "rows": AND["inputs"]}, "predict")["predictions"]
    assert [each["outputs"][0]["output"] for each in told] == ["0", "1", "1", "0"]


def test_held_out_rows_are_a_share_of_each_class_and_are_never_trained_on(train):
    answer = train(DATA["iris"].experiment | {"multiclass": "independent"})
    held = answer["rows"]["held"]
    assert [sum(row // 50 == species for row in held) for species in range(3)] == [10, 10, 10]
    assert answer["steps_per_epoch"] == 120
    assert not {step["row"] for step in answer["steps"]} & set(held)
    assert answer["verdicts"][0]["kind"] == "learned"  # setosa, famously
    assert answer["verdicts"][1]["kind"] == "impossible"


def test_a_tie_between_classes_is_shown_as_a_tie(train):
    experiment = {"table": "1,0,a\n0,1,b\n-1,-1,c", "learn_bias": False}
    (told,) = train({"experiment": experiment, "rows": [[0, 0]]}, "predict")["predictions"]
    assert told["class"] == "tie: a, b and c"


@pytest.mark.parametrize("example", [*LOGIC.values(), *DATA.values()], ids=lambda each: each.title)
def test_every_examples_figures_are_valid_plotly(train, example):
    figures = train(example.experiment)["figures"]
    assert all(go.Figure(figures[name]).data for name in ("errors", "weights", "boundary"))


def test_the_drawn_line_lies_where_the_sum_is_zero(train):
    answer = train({**XOR, "targets": [1, 1, 1, 0], "weights": [1, 2], "bias": "-0.5"})
    shade, line = answer["figures"]["boundary"]["layout"]["shapes"]
    for end in "01":
        assert line[f"x{end}"] + 2 * line[f"y{end}"] == pytest.approx(0.5)
    assert "1.3,1.3" in shade["path"]


def test_markup_in_a_name_reaches_the_charts_escaped(train):
    figures = train({"table": "<a href=x>a</a>,%{x},t\n1,2,<b>\n3,4,no"})["figures"]
    assert not {"<a", "<b", "%{x"} & {
        text for text in ("<a", "<b", "%{x") if text in json.dumps(figures)
    }


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"rate": "fast"}, "rate", "not a number"),
        ({"rate": 0}, "rate", "more than 0"),
        ({"epochs": 10_001}, "epochs", "10,000 epochs"),
        ({"epochs": "2.5"}, "epochs", "whole number"),
        ({"tie": "maybe"}, "tie", "'off', 'on' or 'wrong'"),
        ({"learning_rate": 1}, "learning_rate", "no setting"),
        ({"inputs": [[1, 1], [1], [0, 1], [0, 0]]}, "inputs", "row 2 has 1"),
        ({"inputs": [[1, "x"]] * 4}, "inputs", "Row 1, column 2"),
        ({"inputs": []}, "inputs", "no rows"),
        ({"inputs": [[0] * 1001] * 4}, "inputs", "1,000 columns"),
        ({"targets": [[2]] * 4}, "targets", "1 or 0"),
        ({"targets": [[0] * 101] * 4}, "targets", "100 outputs"),
        ({"weights": [[1]]}, "weights", "1 × 2"),
        ({"logic": "A"}, "logic", "not both"),
        ({"rule": "lms", "rate": 5, "epochs": 1000}, "rate", "Lower the rate"),
        (
            {"rule": "lms", "arithmetic": "exact", "update": "online", "epochs": 1000},
            "arithmetic",
            "3,500 digits",
        ),
        (
            {"inputs": [[1]] * 40_000, "targets": [1] * 40_000, "epochs": 9999},
            "epochs",
            "at most 5,000 epochs",
        ),
    ],
)
def test_a_refusal_names_its_field_and_its_cause(client, change, field, cause):
    response = client.post("/api/train", json=AND | change)
    assert (response.status_code, response.json["error"]["field"]) == (400, field)
    assert cause in response.json["error"]["message"]


numbers = st.sampled_from(
    [0, 1, -1, 2, "0.1", "1/3", "1e100", "-9e99", "1e-100", "9" * 35 + "e100", "1e-99/7"]
)
junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4),
    st.lists,
    max_leaves=4,
)
CHOICES = {
    "rule": ["mistake", "lms", "hebb", "logistic"],
    "margin": [1, "1/3", "1e100"],
    "multiclass": ["joint"],
    "preset": ["practical", "cs188"],
    "coding": ["-1/+1"],
    "tie": ["on", "wrong"],
    "update": ["online"],
    "arithmetic": ["exact", "float64"],
    "keep": ["pocket", "averaged"],
    "scaling": ["range", "standard"],
    "start": ["random"],
    "learn_bias": [False],
    "shuffle": [True],
    "stop_when_learned": [True],
    "held_out": [0.5],
    "products": [[[0, 0]]],
    "epochs": [1, 3],
}


@st.composite
def experiments(draw):
    def grid(cells, rows, columns):
        return draw(
            st.lists(
                st.lists(cells, min_size=columns, max_size=columns), min_size=rows, max_size=rows
            )
        )

    rows, width, outputs = (draw(st.integers(1, most)) for most in (5, 5, 2))
    optional = {key: st.sampled_from(values) for key, values in CHOICES.items()} | {"rate": numbers}
    body = draw(st.fixed_dictionaries({}, optional=optional))
    body |= {
        "inputs": grid(numbers, rows, width),
        "targets": grid(st.integers(0, 1), rows, outputs),
    }
    if draw(st.integers(0, 3)) == 0:
        lines = (
            ",".join(map(str, x + t)) for x, t in zip(body["inputs"], body["targets"], strict=True)
        )
        other = [{"table": "\n".join(lines)}, {"logic": "A xor B\nA -> C"}, {"sample": "blobs"}]
        body |= {"inputs": None, "targets": None} | draw(st.sampled_from(other))
    elif draw(st.integers(0, 4)) == 0:
        body |= {"targets": None, "values": grid(numbers, rows, outputs)}
    elif draw(st.integers(0, 3)) == 0:
        classes = draw(st.lists(st.integers(0, 2), min_size=rows, max_size=rows))
        body["targets"], outputs = [[int(label == j) for j in range(3)] for label in classes], 3
    if draw(st.booleans()):
        body["bias"] = grid(numbers, 1, outputs)[0]
    if draw(st.integers(0, 4)) == 0:
        body[draw(st.sampled_from([*body, "weights", "preset", "input_names", "blobs"]))] = draw(
            junk
        )
    return body


@settings(max_examples=400)
@given(
    experiments(),
    st.sampled_from(
        ["train", "train?narrate=1"] * 3
        + ["trace", "compare", "predict", "products", "layers", "proof"]
        + [f"export/{kind}" for kind in ("csv", "latex", "python")]
    ),
)
def test_any_request_gets_an_answer_or_a_refusal(client, experiment, path):
    wrapped = {"compare": {"pinned": AND}, "predict": {"rows": experiment["inputs"]}, "proof": {}}
    body = {"experiment": experiment, **wrapped[path]} if path in wrapped else experiment
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code in (200, 400), response.text
    if response.is_json:
        answer = json.loads(response.text, parse_constant=pytest.fail)
        assert path != "train" or "error" in answer or [F(bias) for bias in answer["bias"]]


def test_a_few_wide_rows_are_decided_exactly(train):
    rows = [[x] + [1] * 40 for x in (0, 1, 2 * 10**9)]
    assert (
        train({"inputs": rows, "targets": [0, 1, 1], "epochs": 1})["verdicts"][0]["kind"]
        == "separable"
    )
    (verdict,) = train({"inputs": rows, "targets": [0, 1, 0], "epochs": 1})["verdicts"]
    assert (verdict["rows"], verdict["proof"]["total"]) == ([0, 1, 2], "0 > 0")


def test_a_rate_too_long_to_write_out_still_gets_past_xor(train):
    experiment = {**XOR, "rate": "1e-50", "weights": [["1e-50", 0]]}
    assert [row[-1] for row in train(experiment, "layers")["rows"]] == [0, 1, 1, 0]
    assert train(experiment | train(experiment, "products"))["verdicts"][0]["kind"] == "learned"


def test_exact_lms_is_stopped_within_an_epoch_when_its_digits_run_away(client):
    body = {"sample": "blobs", "blobs": {"points": 2000}, "rule": "lms", "rate": "1e-100"}
    body |= {"update": "online", "arithmetic": "exact", "epochs": 1}
    assert "3,500 digits" in client.post("/api/train", json=body).json["error"]["message"]


def test_no_promise_is_made_for_averaged_weights(train):
    (verdict,) = train({"logic": "A or B", "keep": "averaged", "epochs": 1000})["verdicts"]
    assert verdict["kind"] == "separable"
    assert "may never get there" in verdict["notes"][0]


def test_a_tie_on_a_held_out_row_is_off_as_in_any_prediction(train):
    body = {"inputs": [[1], [2], [-1], [0]], "targets": [1, 1, 0, 0], "held_out": 0.5}
    answer = train(body | {"learn_bias": False, "tie": "wrong", "update": "batch"})
    assert 3 in answer["rows"]["held"]
    assert answer["rows"]["outputs"] == [[1, 1, 0, 0]]
    assert answer["scores"]["held_out"] == {"rows": 2, "right": 2, "ties": 1}


def test_targets_beside_logic_are_refused_not_ignored(client):
    answer = client.post("/api/train", json={"logic": "A & B", "targets": [0, 1, 1, 0]})
    assert answer.json["error"]["field"] == "targets"
