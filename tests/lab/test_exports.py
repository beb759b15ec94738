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
        ["perceptron", "mistake", "lms"], ["batch", "online"], ["exact", "float64"]
    )
    for more in (
        {"tie": "wrong", "coding": "-1/+1", "start": "random"},
        {"tie": "on", "learn_bias": False, "shuffle": True},
        {"keep": "pocket", "products": [[0, 1]], "scaling": "range"},
    )
] + [{"keep": "averaged", "update": "online"}, {"stop_when_learned": True, "tie": "wrong"}]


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
    assert r"& \textbackslash{}input\{x\}\&\% & x$_2$ &" in text
    assert text.count(r"\\") == 1 + 4 * 4 * 2


def test_a_trace_too_long_to_export_is_refused(client):
    response = client.post("/api/export/csv", json=BASE | {"epochs": 10_000})
    assert "5,000,000 characters" in response.json["error"]["message"]
