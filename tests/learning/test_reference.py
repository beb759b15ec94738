"""The AND example of the course notebook, and published worked examples."""

import json
from fractions import Fraction as F

import pytest

from perceptron import Perceptron

ROWS = [[1, 1], [1, 0], [0, 1], [0, 0]]
AND = [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("settings", "errors", "bias"),
    [
        ({}, [0.5, 1.5, 0.5, 0, 0, 0, 0, 0, 0, 0], F("-0.01")),
        ({"tie": "on"}, [1.5, 0.5, 0.5, 1, 0.5, 0, 0, 0, 0, 0], F("-0.02")),
    ],
)
def test_exact_and_gives_the_numbers_worked_on_paper(settings, errors, bias):
    model = Perceptron(**settings).fit(ROWS, AND)
    assert (model.errors, model.weights, model.bias) == (errors, [[F("0.01")] * 2], [bias])


def test_float_and_repeats_the_notebook_to_the_last_digit():
    model = Perceptron(arithmetic="float64").fit(ROWS, AND)
    assert model.errors == [0.5, 1.5, 0.5, 1, 0.5, 0, 0, 0, 0, 0]
    assert [f"{total:.8e}" for total in model.sums(ROWS)[:, 0]] == [
        "3.46944695e-18",
        "-1.00000000e-02",
        "-1.00000000e-02",
        "-2.00000000e-02",
    ]
    assert model.bias == [-0.019999999999999997]
    assert model.predict(ROWS).tolist() == AND


def test_batch_xor_never_leaves_zero():
    model = Perceptron(tie="wrong").fit(ROWS, [0, 1, 1, 0])
    assert (model.weights, model.bias, model.mistakes) == ([[0, 0]], [0], [4] * 10)


def test_every_published_example_comes_out_as_printed(client, outside):
    cases = json.loads(outside("textbook-cases.json").read_text(encoding="utf-8"))
    assert len(cases) >= 24
    for case in cases:
        request, published = case["request"], case["published"]
        places = published.get("decimals")

        def numbers(answer, places=places):
            values = [F(text) for row in [*answer["weights"], answer["bias"]] for text in row]
            return values if places is None else [round(value, places) for value in values]

        answer = client.post("/api/train", json=request).json
        assert numbers(answer) == numbers(published), case["id"]
        assert answer["mistakes"] == published.get("mistakes", answer["mistakes"]), case["id"]
        for printed in published.get("steps", []):
            window = client.post(f"/api/trace?step={printed['step']}", json=request).json
            (step,) = (each for each in window["steps"] if each["step"] == printed["step"])
            assert numbers(step) == numbers(printed), (case["id"], printed["step"])


@pytest.mark.parametrize(
    ("preset", "case_id"),
    [
        ("hagan", "hagan-4-apple-orange"),
        ("li-hang", "lihang-2-1-table"),
        ("raschka", "raschka-2-iris"),
        ("zurada", "zurada-2-perceptron"),
        ("trask", "trask-5-one-example"),
        ("cs188", "cs188-binary-pass"),
        ("mit", "mit6036-xor"),
        ("scikit-learn", "lib-sklearn-and"),
    ],
)
def test_a_named_preset_gives_its_sources_answer(preset, case_id, outside):
    cases = json.loads(outside("textbook-cases.json").read_text(encoding="utf-8"))
    (case,) = (case for case in cases if case["id"] == case_id)
    given = {key: case["request"][key] for key in ("epochs", "weights", "bias")}
    model = Perceptron(preset=preset, **given)
    model.fit(case["request"]["inputs"], case["request"]["targets"])
    printed = [round(F(text), 12) for text in case["published"]["weights"][0]]
    assert [round(weight, 12) for weight in model.weights[0]] == printed
