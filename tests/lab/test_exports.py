import csv
import io
from contextlib import redirect_stdout
from fractions import Fraction as F
from itertools import product

import pytest

BASE = {
    "inputs": [[1, "0.3"], [2, 0], ["-1/3", 1], [0, 0]],
    "targets": [[1, 0], [0, 1], [1, 1], [0, 1]],
    "rate": "0.1",
    "epochs": 4,
}
VARIED = [
    {"rule": rule, "update": update, "arithmetic": arithmetic, **more}
    for rule, update, arithmetic in product(
        ["perceptron", "mistake", "lms", "hebb"], ["batch", "online"], ["exact", "float64"]
    )
    for more in (
        {"tie": "wrong", "coding": "-1/+1", "start": "random", "margin": "0.2"},
        {"tie": "on", "learn_bias": False, "shuffle": True},
        {"keep": "pocket", "products": [[0, 1]], "scaling": "range"},
    )
]
THREE_CLASSES = {"targets": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0]], "multiclass": "joint"}
VARIED += [
    {"keep": "averaged", "update": "online"},
    {"stop_when_learned": True, "tie": "wrong", "update": "batch"},
    {"rule": "logistic", "coding": "-1/+1", "update": "online"},
    {"rule": "lms", "update": "online", "epochs": 21, "keep": "pocket"},  # 84 exact steps
    {},  # `practical`, which answers in the inputs' own units
    THREE_CLASSES,
    THREE_CLASSES | {"update": "online", "tie": "wrong", "margin": 1, "keep": "pocket"},
    THREE_CLASSES | {"update": "batch", "coding": "-1/+1", "learn_bias": False, "start": "random"},
]


def run_script(client, experiment):
    with redirect_stdout(io.StringIO()) as printed:
        exec(client.post("/api/export/python", json=experiment).text, {})
    return printed.getvalue().splitlines()


@pytest.mark.parametrize("settings", VARIED)
def test_the_script_reproduces_the_run(client, settings):
    answer = client.post("/api/train", json=BASE | settings).json
    lines = run_script(client, BASE | settings)
    for line, weights, bias, verdict in zip(
        lines, answer["weights"], answer["bias"], answer["verdicts"], strict=True
    ):
        printed = [F(word) for word in line.split()[1:] if word[-1].isdigit()]
        assert printed == [*map(F, weights), F(bias), verdict["wrong"]]


@pytest.mark.parametrize("settings", [{}, THREE_CLASSES, {"rule": "lms", "scaling": "standard"}])
def test_a_scaled_runs_script_judges_new_points_as_the_lab_does(client, settings):
    experiment, script = BASE | settings | {"products": [[0, 1]], "epochs": 30}, {}
    exec(client.post("/api/export/python", json=experiment).text, script)
    rows = [[x, y] for x in range(-3, 4) for y in range(-3, 4)]
    told = client.post("/api/predict", json={"experiment": experiment, "rows": rows}).json
    outputs = [[int(each["output"]) for each in row["outputs"]] for row in told["predictions"]]
    assert [script["predict"](row) for row in rows] == outputs
    assert len(set(map(tuple, outputs))) > 1


def test_the_exports_of_real_values_give_the_cashiers_weights(client):
    cashier = {"inputs": [[2, 5, 3]], "values": [850], "weights": [50, 50, 50], "rate": "1/35"}
    cashier |= {"learn_bias": False, "epochs": 1}
    assert run_script(client, cashier) == ["y weights: 70 100 80 bias: 0"]
    last = client.post("/api/export/csv", json=cashier).text.splitlines()[-1].replace('"', "")
    assert last == "1,1,1,y,2,5,3,500,500,850,20,50,30,0,70,100,80,0"


def test_a_name_stays_text_in_the_script(client):
    name = '"""\'\\\nraise SystemExit #{}'
    lines = run_script(client, BASE | {"input_names": [name, name], "output_names": [name]})
    assert "\n".join(lines).startswith(name)


def test_the_csv_holds_each_step_and_no_formula(client):
    experiment = {
        "inputs": [[2]],
        "targets": [1],
        "update": "online",
        "epochs": 2,
        "input_names": ["=1+1"],
        "output_names": ["@x"],
    }
    text = client.post("/api/export/csv", json=experiment).data.decode("utf-8-sig")
    assert [",".join(row) for row in csv.reader(io.StringIO(text))] == [
        "step,epoch,row,unit,'=1+1,sum,output,target,"
        "change =1+1,change bias,weight =1+1,weight bias",
        "1,1,1,'@x,2,0,0,1,0.02,0.01,0.02,0.01",
        "2,2,1,'@x,2,0.05,1,1,0,0,0.02,0.01",
    ]


def test_a_name_stays_text_in_latex(client):
    text = client.post("/api/export/latex", json=BASE | {"input_names": [r"\input{x}&%"]}).text
    assert r"Inputs: \textbackslash{}input\{x\}\&\%, x$_2$." in text
    assert text.count(r"\tabularnewline") == 1 + 4 * 4 * 2


def test_latex_holds_nothing_that_plain_pdflatex_cannot_set(client):
    text = client.post("/api/export/latex", json=BASE | {"input_names": ["α", "ж"]}).text
    assert text.isascii()
    assert r"Inputs: $\alpha$, {[}U+0436]" in text


def test_a_trace_too_long_to_export_is_refused(client):
    response = client.post("/api/export/csv", json=BASE | {"epochs": 10_000})
    assert "5,000,000 characters" in response.json["error"]["message"]
