"""The published examples of the rest of the family, and the defaults for measurements."""

import gzip
import string
from fractions import Fraction as F

import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_iris, load_wine
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from perceptron import Perceptron

NEWS = {  # inputs: win, game, vote, the
    "inputs": [[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]],
    "targets": [[0, 1, 0], [0, 1, 0], [1, 0, 0]],
    "output_names": ["sports", "politics", "tech"],
    "bias": [1, 0, 0],
    "epochs": 1,
}
BIPOLAR = [[-1, -1], [-1, 1], [1, -1], [1, 1]]


@pytest.fixture
def train(client):
    def post(body, query=""):
        response = client.post(f"/api/train{query}", json=body)
        assert response.status_code == 200, response.text
        return response.json

    return post


def numbers(answer):
    return [[F(w) for w in row] for row in answer["weights"]], [F(b) for b in answer["bias"]]


@pytest.mark.parametrize(
    "settings", [{"preset": "cs188"}, {"multiclass": "joint", "update": "online", "rate": 1}]
)
def test_joint_outputs_give_berkeleys_numbers(train, settings):
    answer = train(NEWS | settings, "?narrate=1")
    first = answer["steps"][0]["outputs"]
    assert [output["sum"] for output in first] == ["1", "0", "0"]
    assert first[0]["beats"] == [
        "The largest sum wins, so it says “sports”.",
        "The answer is “politics”. Wrong.",
        "Add the inputs to “politics”, and take them from “sports”.",
    ]
    assert numbers(answer) == ([[0, 1, -1, 0], [0, -1, 1, 0], [0, 0, 0, 0]], [1, 0, 0])
    assert (answer["multiclass"], answer["mistakes"]) == ("joint", [2])


def test_lms_on_a_real_value_gives_hintons_numbers(train):
    settings = {"weights": [50, 50, 50], "rate": "1/35", "learn_bias": False, "epochs": 1}
    answer = train({"inputs": [[2, 5, 3]], "values": [[850]], "rule": "lms", **settings})
    assert numbers(answer) == ([[70, 100, 80]], [0])
    assert (answer["errors"], answer["verdicts"]) == ([350**2 / 2], [])
    assert Perceptron(**settings).fit([[2, 5, 3]], values=[850]).weights == [[70, 100, 80]]


def test_hebbs_rule_learns_and_in_one_pass(train):
    answer = train({"inputs": BIPOLAR, "targets": [0, 0, 0, 1], "preset": "hebb"})
    steps = [([[1, 1]], [-1]), ([[2, 0]], [-2]), ([[1, 1]], [-3]), ([[2, 2]], [-2])]
    assert [numbers(step) for step in answer["steps"]] == steps
    assert answer["verdicts"][0]["kind"] == "learned"


def test_the_dual_form_gives_li_hangs_counts(train):
    rows, targets = [[3, 3], [4, 3], [1, 1]], [1, 1, 0]
    answer = train({"inputs": rows, "targets": targets, "preset": "li-hang"})
    assert (answer["alpha"], numbers(answer)) == ([[2, 0, 5]], ([[1, 1]], [-3]))
    shuffled = Perceptron(preset="li-hang", shuffle=True, seed=1).fit(rows, targets)
    assert (np.array(shuffled.alpha) * [1, 1, -1] @ rows).tolist() == shuffled.weights


def test_a_dead_zone_goes_on_until_every_row_is_clear_of_it(train):
    # Worked by hand: with inputs of 0 and 1, the dead zone ends at 2·x₁ + 3·x₂ − 4.
    rows = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [1, 0, 0, 0]}
    assert numbers(train(rows | {"preset": "fausett"})) == ([[2, 3]], [-4])


def test_joint_outputs_can_part_classes_that_independent_ones_cannot(train):
    rows = {"table": "0,low\n1,middle\n2,high", "update": "online", "rate": 1, "epochs": 1}
    assert "impossible" in [verdict["kind"] for verdict in train(rows)["verdicts"]]
    joint = rows | {"multiclass": "joint"}
    assert [verdict["kind"] for verdict in train(joint)["verdicts"]] == ["separable"] * 3
    assert train(joint | {"epochs": 100})["verdicts"][0]["kind"] == "learned"


def test_a_joint_conflict_is_proved_from_the_sums(train):
    (verdict, *_) = train({"table": "0,a\n1,b\n2,a\n9,c", "preset": "cs188"})["verdicts"]
    assert (verdict["kind"], verdict["rows"]) == ("impossible", [0, 1, 2])
    lines = [(line["times"], line["inequality"]) for line in verdict["proof"]["lines"]]
    assert lines == [("", "a(a) − a(b) ≥ 0"), ("2 ×", "a(b) − a(a) > 0"), ("", "a(a) − a(b) ≥ 0")]


def test_the_26_letters_can_be_classes(train):
    rows = np.identity(26, int).tolist()
    answer = train({"inputs": rows, "targets": rows, "output_names": list(string.ascii_uppercase)})
    assert (answer["multiclass"], answer["scores"]["training"]["right"]) == ("joint", 26)


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"rule": "lms", "multiclass": "joint"}, "multiclass", "learn from mistakes"),
        ({"targets": [1, 0, 1], "multiclass": "joint"}, "multiclass", "only one"),
        ({"targets": [[1, 0], [1, 1], [0, 1]], "multiclass": "joint"}, "targets", "row 2 has 2"),
        ({"rule": "logistic", "arithmetic": "exact"}, "arithmetic", "float64"),
        ({"targets": None, "values": [1, 2, 3], "keep": "pocket"}, "keep", "real values"),
        ({"margin": -1}, "margin", "0 or more"),
        ({"values": [1, 2, 3]}, "values", "not both"),
        ({"targets": None, "values": [1, 2, 3], "rule": "hebb"}, "rule", "lms"),
        ({"targets": None, "values": [1, "x", 3]}, "values", "Row 2"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(client, change, field, cause):
    error = client.post("/api/train", json=NEWS | change).json["error"]
    assert error["field"] == field
    assert cause in error["message"]


MEASURED = {"inputs": [[1, 50], [2, 80], [6, 50], [8, 30]], "targets": [0, 0, 1, 1]}


@pytest.mark.parametrize(
    ("request_", "preset"),
    [
        (MEASURED, "practical"),
        (MEASURED | {"epochs": 3, "rate": 2, "tie": "on", "weights": None}, "practical"),
        ({"inputs": [[0] * 11, [1] * 11], "targets": [0, 1]}, "practical"),
        ({"inputs": [[0] * 10, [-1] * 10], "targets": [0, 1]}, "default"),
        ({"logic": "A and B"}, "default"),
        *(
            (MEASURED | {key: value}, "default")
            for key, value in {
                "rule": "perceptron",
                "update": "batch",
                "weights": [0, 0],
                "bias": 0,
            }.items()
        ),
        (MEASURED | {"preset": "mit"}, "mit"),
    ],
)
def test_practical_applies_only_to_measurements_that_follow_no_book(train, request_, preset):
    assert train(request_)["preset"] == preset


def test_named_settings_hold_under_practical(train):
    answer = train(MEASURED | {"shuffle": False, "keep": "last", "scaling": "none", "epochs": 1})
    by_the_book = train(MEASURED | {"update": "online", "rate": 1, "epochs": 1})
    assert (answer["preset"], numbers(answer)) == ("practical", numbers(by_the_book))


def test_the_default_weights_for_iris_work_on_the_rows_as_they_were_sent(train):
    inputs, species = load_iris(return_X_y=True)
    answer = train({"inputs": inputs.tolist(), "targets": np.identity(3)[species].tolist()})
    weights, bias = (np.array(part, float) for part in numbers(answer))
    right = ((inputs @ weights.T + bias).argmax(axis=1) == species).sum()
    assert right == answer["scores"]["training"]["right"] >= 142


def test_the_defaults_cope_with_inputs_of_very_different_sizes():
    seen, unseen, labels, truth = train_test_split(*load_wine(return_X_y=True), random_state=0)
    assert Perceptron().fit(seen, labels).score(unseen, truth) > 0.95


def test_the_defaults_for_real_values_come_close_to_least_squares():
    inputs, values = load_diabetes(return_X_y=True, scaled=False)
    best = LinearRegression().fit(inputs, values).score(inputs, values)
    assert best - 0.02 < Perceptron().fit(inputs, values=values).score(inputs, values) <= best


def test_the_defaults_read_nine_in_ten_handwritten_digits(corpus):
    def read(name, offset):
        data = gzip.decompress(corpus(f"mnist/t10k-{name}-ubyte.gz").read_bytes())
        return np.frombuffer(data, np.uint8, offset=offset)

    pixels, digits = read("images-idx3", 16).reshape(-1, 784), read("labels-idx1", 8)
    seen, unseen, labels, truth = train_test_split(pixels, digits, test_size=0.3, random_state=0)
    assert Perceptron().fit(seen, labels).score(unseen, truth) >= 0.89


def test_a_share_too_small_for_any_one_class_still_holds_rows_out(train):
    table = "\n".join(f"{row},{row % 4},{'abc'[row // 5]}" for row in range(15))
    answer = train({"table": table, "held_out": 0.1})
    assert answer["scores"]["held_out"]["rows"] == len(answer["rows"]["held"]) == 2
