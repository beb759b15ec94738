"""Training on a table of one's own through the API. The tables are made up."""

import io

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix

RANDOM = np.random.RandomState(0)


def text_of(inputs, labels, header="a,b,label"):
    return "\n".join([header, *(f"{a},{b},{t}" for (a, b), t in zip(inputs, labels, strict=True))])


def train(client, **experiment):
    answer = client.post("/api/train", json=experiment)
    assert answer.status_code == 200, answer.json
    return answer.json


@pytest.mark.parametrize("counts", [(60, 40), (30, 50, 20)])
def test_held_out_scores_are_those_of_the_weights(client, counts):
    labels = np.repeat(np.arange(len(counts)), counts)
    inputs = (50 + labels[:, None] + RANDOM.normal(size=(100, 2))).round(2)
    answer = train(client, table="Title\n" + text_of(inputs, labels))
    held, score = answer["rows"]["held"], answer["scores"]["held_out"]
    sums = inputs @ np.array(answer["weights"], float).T + np.array(answer["bias"], float)
    said = sums.argmax(axis=1) if len(counts) > 2 else (sums[:, 0] > 0).astype(int)

    assert (answer["preset"], score["rows"]) == ("practical", 20)
    assert score["confusion"] == confusion_matrix(labels[held], said[held]).tolist()
    assert score["baseline"] == {"class": str(np.argmax(counts)), "right": max(counts) // 5}
    wrong = [
        (row + 3, str(labels[row]), str(said[row])) for row in held if said[row] != labels[row]
    ]
    assert [(e["file_row"], e["label"], e["said"]) for e in score["misjudged"]] == wrong != []


@pytest.mark.parametrize("more", [{"held_out": 0}, {"preset": "mit"}, {"update": "online"}])
def test_nothing_is_held_out_against_the_request_or_a_book(client, more):
    table = text_of(RANDOM.rand(20, 2), [0, 1] * 10)
    assert "held_out" not in train(client, table=table, **more)["scores"]


def test_measurements_lead_to_lms_near_the_least_squares_fit(client):
    inputs = RANDOM.uniform(0, 100, (200, 2)).round(1)
    values = (inputs @ [3, -2] + 7 + RANDOM.normal(size=200)).round(2)
    answer = train(client, table=text_of(inputs, values, "a,b,price"))
    assert (answer["settings"]["rule"], answer["table"]["label_kind"]) == ("lms", "values")
    best = LinearRegression().fit(inputs, values).coef_
    assert np.allclose(np.array(answer["weights"][0], float), best, atol=0.02)
    score = answer["scores"]["held_out"]
    assert score["rms_error"] < 2 < 50 < score["baseline"]["rms_error"]


def test_the_api_reports_its_choice_of_label_and_refuses_when_it_has_none(client):
    rows = [f"{'No' if n % 2 else 'Yes'},{'a' if n % 3 else 'b'},{n / 4}" for n in range(12)]
    table = train(client, table="\n".join(rows))["table"]
    assert (table["label_column"], table["input_columns"], table["rivals"]) == (0, [1, 2], [0, 1])
    refusal = client.post(
        "/api/train", json={"table": "\n".join(f"0.{n},{row}" for n, row in enumerate(rows))}
    )
    assert (refusal.status_code, refusal.json["error"]["field"]) == (400, "label_column")


@pytest.mark.parametrize(
    ("sample", "load"), [("wine", load_wine), ("breast-cancer", load_breast_cancer)]
)
def test_samples_hold_the_published_numbers(client, sample, load):
    table = train(client, sample=sample)["table"]
    numbers = [line.split(",")[:-1] for line in table["text"].splitlines()[1:]]
    assert np.array_equal(np.array(numbers, float), load().data)
    assert table["input_columns"] == list(range(len(numbers[0])))


def test_an_upload_says_its_encoding_and_takes_another(client):
    def post(**fields):
        file = io.BytesIO("рост;класс\n1;да\n3;нет\n".encode("cp1251")), "t.csv"
        return client.post("/api/table", data={"table": file, **fields}).json

    assert post() == {"table": "рост;класс\n1;да\n3;нет\n", "encoding": "cp1251"}
    assert post(encoding="cp1252")["table"].startswith("ðîñò")
    assert post(encoding="rot13")["error"]["field"] == "encoding"


def test_a_stored_practice_plan_keeps_its_questions(client):
    """The id, under which a student's progress is kept, is the one that release 1.1.0 gave."""
    table = "colour,x,y,t\nred,1,2,no\nred,2,1,yes\nblue,3,3,yes\nblue,0,1,no"
    plan = {"version": 1, "count": 2, "experiment": {"table": table, "rate": "1", "epochs": 1}}
    assert client.post("/api/practice/set", json={"plan": plan}).json["id"] == "394e9d3d95468668"


def test_practice_refuses_a_label_of_measurements(client):
    experiment = {"table": "1,0.5\n2,1.7\n3,2.1", "label_kind": "values"}
    refusal = client.post("/api/practice/set", json={"plan": {"experiment": experiment}})
    assert "not of measurements" in refusal.json["error"]["message"]
