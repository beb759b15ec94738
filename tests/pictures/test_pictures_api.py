import base64
import gzip
import hashlib
import io
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron.pictures import sources
from perceptron.pictures.examples import drawn, examples
from perceptron.pictures.framing import framed, framing_of
from perceptron.readers import corpora
from perceptron.web import jobs

L, T = "4000040000400004000044444", "4444400400004000040000400"
TWO = {"side": 5, "classes": [{"name": "L", "pictures": [L]}, {"name": "T", "pictures": [T]}]}


@pytest.fixture(autouse=True)
def answered_here(monkeypatch):
    """A job process would not see what a test has patched, and takes seconds to start."""
    monkeypatch.setattr(jobs._Hurry, "check", lambda *_: None)


def post(client, route, body):
    answer = client.post(f"/api/pictures/{route}", json=body)
    assert answer.status_code == 200, answer.json
    return answer.json


def weights(image):
    return np.frombuffer(base64.b64decode(image["shares"]), "<f4") * image["largest"]


def pixels(picture):
    return np.frombuffer(base64.b64decode(picture), np.uint8)


def ink(drawing):
    return np.array(list(drawing), int) / 4


def test_two_letters_give_the_numbers_worked_by_hand(client):
    # T is missed on a tie and added. L shares two pixels with it, so 2 + 1 fires, and L is taken.
    run = post(client, "train", {"drawings": TWO, "rate": "1/3"})
    assert (run["arithmetic"], run["mistakes"]) == ("exact", [2, 0])
    assert [step["sums"] for step in run["steps"]] == [["0"], ["1"], ["7/3"], ["−7/3"]]
    (kept,) = run["stage"]["kept"]
    assert (kept["shown"][:6], kept["bias"]) == (["0", "1/3", "1/3", "1/3", "1/3", "−1/3"], "0")
    for step, sums in (0, "0"), (1, "1"), (None, "−7/3"):
        assert post(client, f"runs/{run['run']}/judge", {"picture": L, "step": step})["sums"] == [
            sums
        ]


def test_the_weights_are_those_of_scikit_learn(client):
    asked = {"digits": "small", "only": ["3", "8"], "preset": "scikit-learn", "held_out": 0}
    (kept,) = post(client, "train", asked)["stage"]["kept"]
    digits = sources.small_digits()
    rows = np.isin(digits.labels, (3, 8))
    peer = Perceptron(shuffle=False, tol=None, max_iter=10)
    peer.fit(digits.pixels[rows] / 16, digits.labels[rows])
    assert weights(kept) == pytest.approx(peer.coef_[0], abs=1e-5)
    assert float(kept["bias"].replace("−", "-")) == peer.intercept_[0]


@pytest.mark.parametrize("key", ["letters", "by-hand", "shapes"])
def test_an_example_begins_with_a_mistake_and_each_adds_or_takes_the_picture(client, key):
    run = post(client, "train", examples()[key].experiment)
    assert (run["stage"]["first_mistake"], run["mistakes"][-1]) == (1, 0)
    for step in run["steps"]:
        before, after = (
            [weights(run["images"][at]) for at in step[key]] for key in ("before", "after")
        )
        for moved in step["moved"]:
            before[moved["output"]] += pixels(step["picture"]) / (4 if moved["adds"] else -4)
        assert np.allclose(before, after, atol=1e-5)


def test_the_marked_corner_is_perfect_in_training_wrong_outside_and_heaviest(client):
    run = post(client, "train", examples()["biased"].experiment)
    assert [(score["right"], score["rows"]) for score in run["scores"].values()] == [
        (12, 12),
        (0, 8),
    ]
    image = weights(run["stage"]["kept"][0]).reshape(16, 16)
    assert (image[:3, :3] == image.max()).all()


def test_a_shift_changes_the_answer(client):
    example = examples()["shift"]
    asked = {"experiment": example.experiment, "picture": example.state["test"], "shift": True}
    answer = post(client, "judge", asked)
    moved, square = answer["shifted"], pixels(answer["picture"]).reshape(16, 16)
    assert (answer["said"], moved["said"], moved["direction"]) == (1, 0, "left")
    assert (
        pixels(moved["picture"]).reshape(16, 16)[:, : -moved["by"]] == square[:, moved["by"] :]
    ).all()


def test_a_cell_of_the_confusion_matrix_holds_its_pictures(client):
    run = post(client, "train", {"digits": "small", "epochs": 1})
    confusion = np.array(run["scores"]["held_out"]["confusion"]) * (1 - np.eye(10, dtype=int))
    label, said = map(int, np.unravel_index(confusion.argmax(), (10, 10)))
    found = post(client, f"runs/{run['run']}/misjudged", {"label": label, "said": said})[
        "misjudged"
    ]
    digits, kept = sources.small_digits(), run["stage"]["kept"]
    assert len(found) == confusion.max() > 0
    for x in (pixels(each["picture"]) for each in found):
        assert digits.labels[(digits.pixels == x).all(axis=1)].tolist() == [label]
        biases = [float(image["bias"].replace("−", "-").replace("…", "")) for image in kept]
        assert np.argmax(np.array([weights(image) for image in kept]) @ x / 16 + biases) == said


@pytest.mark.parametrize("preset", ["default", "trask", "hebb", "adaline", "fausett", "cs188"])
@pytest.mark.parametrize("key", ["letters", "shapes"])
def test_any_book_can_be_followed(client, key, preset):
    asked = {**examples()[key].experiment, "preset": preset, "notation": "threshold"}
    assert any(step["changes"] for step in post(client, "train", asked)["steps"])
    assert post(client, "judge", {"experiment": asked, "step": 10**9, "shift": True})["shifted"]


def named(*names, pictures=(L,)):
    return {"side": 5, "classes": [{"name": name, "pictures": pictures} for name in names]}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Give one of"),
        ({"drawings": TWO, "digits": "small"}, "Give one of"),
        ({"drawings": {**TWO, "side": 29}}, "28"),
        ({"drawings": {**TWO, "side": 6}}, "needs 36 digits"),
        ({"drawings": named("a", "b", pictures=[L[:9] + "é" + L[10:]])}, "needs 25 digits"),
        ({"drawings": named("a")}, "two classes"),
        ({"drawings": named("a", " a")}, "name of its own"),
        ({"drawings": named(*map(str, range(27)))}, "limit is 26"),
        ({"drawings": named("a", "b", pictures=[L] * 1001)}, "limit is 2,000"),
        ({"drawings": named("a", "b", pictures=[])}, "Draw a few"),
        ({"drawings": TWO, "scaling": "range"}, "not scaled"),
        ({"drawings": TWO, "weights": [1]}, "1 × 25"),
        ({"digits": "small", "only": ["3", "3"]}, "different classes"),
        ({"digits": "small", "arithmetic": "exact"}, "exact"),
        ({"upload": "../none"}, "no longer has"),
    ],
)
def test_a_refusal_names_its_cause(client, body, cause):
    answer = client.post("/api/pictures/train", json=body)
    assert 400 <= answer.status_code < 500
    assert cause in answer.json["error"]["message"]


def test_an_id_of_one_kind_is_unknown_to_the_other_routes(client):
    run = post(client, "train", {"drawings": TWO})["run"]
    assert client.post(f"/api/runs/{run}/trace", json={}).status_code == 404
    rows = "".join(f"{name},{','.join(each)}\n" for name, each in [("L", L), ("T", T)] * 2)
    upload = client.post("/api/pictures/read", data={"table": (io.BytesIO(rows.encode()), "a.csv")})
    assert post(client, "train", {"upload": upload.json["upload"]})["classes"] == ["L", "T"]
    asked = {"text": "hello", "model": upload.json["upload"]}
    assert client.post("/api/spam/classify", json=asked).status_code == 404


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        _, behaviour, name = self.path.split("/")
        if behaviour == "hang":
            self.rfile.read()  # until the client gives up
        elif behaviour == "refusal":
            self.send_error(403)
        else:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(self.server.files[name][:: 1 if behaviour == "good" else -1])

    def log_message(self, *_):
        pass


@pytest.fixture
def host_mnist(monkeypatch):
    """Serves these files from this machine, in place of the real address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def host(behaviour, files, pins):
            server.files, address = files, f"http://127.0.0.1:{server.server_port}/{behaviour}/"
            moved = tuple(replace(file, url=address + file.name) for file in pins)
            monkeypatch.setattr(corpora, "MNIST", replace(corpora.MNIST, files=moved))

        yield host
        server.shutdown()


def test_mnist_is_downloaded_and_read_well_and_never_sent_whole(make_app, host_mnist, corpus):
    files = {path.name: path.read_bytes() for path in corpus("mnist").iterdir()}
    host_mnist("good", files, corpora.MNIST.files)
    client = make_app().test_client()
    answer = client.post("/api/pictures/train?step=40000", json={"digits": "mnist"})
    run = answer.json
    assert run["scores"]["held_out"]["rows"] == 2_000
    assert run["scores"]["held_out"]["right"] >= 0.89 * 2_000
    assert len(answer.data) < 300_000
    again = post(client, f"runs/{run['run']}/trace?step=40000", {})
    assert (again["steps"], again["images"]) == (run["steps"], run["images"])
    for digit in "38":
        for drawing in drawn(digit, 3, 1, side=28, size=0.35, wander=0.45):
            assert post(client, f"runs/{run['run']}/judge", {"picture": drawing})["said"] == int(
                digit
            )


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [("changed", "wrong hash"), ("refusal", "could not be"), ("hang", "could not be")],
)
def test_a_failed_download_says_how_to_add_the_files(
    make_app, host_mnist, monkeypatch, behaviour, cause
):
    data = gzip.compress(b"digits")
    pin = corpora.CorpusFile("images", "", hashlib.sha256(data).hexdigest(), len(data))
    host_mnist(behaviour, {"images": data}, [pin])
    monkeypatch.setattr(corpora, "SILENCE_SECONDS", 0.2 if behaviour == "hang" else 15)
    error = (
        make_app().test_client().post("/api/pictures/train", json={"digits": "mnist"}).json["error"]
    )
    assert cause in error["message"]
    assert "To add it by hand" in error["message"]


def test_a_small_drawing_in_a_corner_is_sized_and_centred_as_the_digits_are():
    from scipy.ndimage import center_of_mass

    digits, corner = sources.small_digits(), np.zeros((28, 28))
    corner[:12, :12] = ink(drawn("8", 1, 0, side=12)[0]).reshape(12, 12)
    seen = framed(corner, framing_of(digits))
    usual = center_of_mass(digits.pixels.sum(axis=0).reshape(8, 8))
    assert center_of_mass(seen) == pytest.approx(usual, abs=0.2)
    assert seen.any(axis=1).all()
