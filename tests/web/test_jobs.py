"""Slow requests: their queue, their processes, and what happens when either runs into trouble."""

import errno
import io
import json
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from perceptron.web import job_queue, jobs, runs
from perceptron.web.jobs import STREAM

AND = {"logic": "A and B"}
OVERLAP = {"sample": "blobs", "blobs": {"points": 2000, "margin": -1}, "update": "online"}
# Minutes of Python's own long numbers, so that no test could outlast it.
ENDLESS = OVERLAP | {"rate": "1e-40", "bias": ["1/3"], "epochs": 5000, "arithmetic": "exact"}
HARD_MAIL = "label,text\n" + "".join(f"spam,win {n}\nham,win {n}\n" for n in range(15_000))


@pytest.fixture
def all_is_slow(monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_SECONDS", -1)


def begin(app, path="train", **body):
    """A request whose progress is watched, and its lines as they come."""
    response = app.test_client().post(f"/api/{path}", headers={"Accept": STREAM}, **body)
    return response, map(json.loads, response.response)


def reach(lines, stage):
    return next(line["progress"] for line in lines if line["progress"]["stage"] == stage)


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def process_of(app):
    (job,) = app.extensions["jobs"].running
    return psutil.Process(job.process._child.pid)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("train?step=3", AND),
        ("train", AND | {"epochs": 10_000, "arithmetic": "exact", "rule": "lms"}),
        ("export/csv", AND),
        ("practice/set", {"student": "Ada"}),
    ],
)
def test_a_job_answers_just_as_a_quick_request_would(make_app, monkeypatch, path, body):
    def ask():
        response = make_app().test_client().post(f"/api/{path}", json=body)
        content = {**response.json, "run": None} if response.is_json else response.data
        return response.status_code, response.mimetype, content

    quick = ask()
    monkeypatch.setattr(jobs, "QUICK_SECONDS", -1)
    assert ask() == quick


@pytest.mark.usefixtures("all_is_slow")
def test_jobs_wait_in_line_see_their_place_and_move_up_when_one_is_cancelled(make_app):
    app = make_app(heavy_jobs=1)
    first, its_lines = begin(app, json=ENDLESS)
    reach(its_lines, "Training")
    (second, waiting), (_, last) = begin(app, json=ENDLESS), begin(app, "export/csv", json=AND)
    assert [reach(lines, "Waiting")["place"] for lines in (waiting, last)] == [1, 2]
    second.close()
    assert reach(last, "Waiting")["place"] == 1
    first.close()
    *_, ending = last
    assert ending["result"]["file"].startswith('\ufeff"step","epoch"')
    assert eventually(lambda: not app.extensions["jobs"].running)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot pause a process by a signal")
@pytest.mark.usefixtures("all_is_slow")
def test_a_job_that_will_not_stop_is_killed_and_the_next_is_served(make_app):
    app = make_app(heavy_jobs=1)
    response, lines = begin(app, json=ENDLESS)
    reach(lines, "Training")
    deaf = process_of(app)
    deaf.send_signal(signal.SIGSTOP)
    response.close()
    assert eventually(lambda: not deaf.is_running())
    assert app.test_client().post("/api/train", json=AND).json["bias"] == ["-0.01"]


@pytest.mark.usefixtures("all_is_slow")
def test_work_that_nobody_asked_for_gives_way_and_then_goes_on(make_app):
    app = make_app(heavy_jobs=1)
    form = {"data": (io.BytesIO(HARD_MAIL.encode()), "mail.csv"), "epochs": 1000}
    effects, lines = begin(app, "spam/effects", data=form)
    reach(lines, "Trying each switch")
    asked, its_lines = begin(app, json=ENDLESS)
    reach(its_lines, "Training")
    assert reach(lines, "Waiting")["place"] == 1
    asked.close()
    reach(lines, "Trying each switch")
    effects.close()


@pytest.mark.usefixtures("all_is_slow")
def test_only_a_long_wait_is_refused_and_the_refusal_says_when_to_retry(make_app):
    app = make_app(heavy_jobs=1)
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(
            lambda rate: app.test_client().post("/api/train", json=AND | {"rate": rate}),
            range(1, 13),
        )
        assert [answer.json["bias"] for answer in answers] == [
            [str(-rate)] for rate in range(1, 13)
        ]
    running, _ = begin(app, json=ENDLESS)
    app.extensions["jobs"].usual_seconds = job_queue.LONGEST_WAIT + 1
    refused = app.test_client().post("/api/train", json=AND)
    running.close()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
    assert refused.json["error"]["retry_after"] == 3


def test_a_small_request_that_proves_slow_joins_the_line_and_a_gate_never_does(make_app):
    client = make_app(heavy_jobs=0).test_client()
    assert client.post("/api/train", json=AND).status_code == 200
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "QUICK_SECONDS", 0.1)
        assert "busy" in client.post("/api/train", json=ENDLESS).json["error"]["message"]


@pytest.mark.usefixtures("all_is_slow")
def test_a_job_killed_for_its_memory_gives_a_message_and_the_server_lives(make_app):
    app = make_app()
    _, lines = begin(app, json=ENDLESS)
    reach(lines, "Training")
    process_of(app).kill()
    *_, ending = lines
    assert "ran out of memory" in ending["error"]["message"]
    assert app.test_client().post("/api/train", json=AND).status_code == 200


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(MemoryError(), 413, "out of memory"), (OSError(errno.ENOSPC, "full"), 503, "disk is full")],
)
def test_running_out_of_memory_or_disk_gives_a_message(make_app, monkeypatch, fault, status, words):
    def fail(*_):
        raise fault

    monkeypatch.setattr(runs, "load_dataset", fail)
    response = make_app().test_client().post("/api/train", json=AND)
    assert (response.status_code, words in response.json["error"]["message"]) == (status, True)


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
def test_an_upload_that_the_disk_cannot_hold_gives_a_message(client, monkeypatch):
    monkeypatch.setattr(jobs, "SpooledTemporaryFile", lambda **_: Path("/dev/full").open("wb"))  # noqa: SIM115
    response = client.post("/api/spam/train", data={"data": (io.BytesIO(bytes(300_000)), "a.zip")})
    assert "disk is full" in response.json["error"]["message"]


def test_stepping_and_trying_inputs_do_not_train_again_in_any_worker(
    make_app, tmp_path, monkeypatch
):
    one, other = (make_app(cache_dir=tmp_path).test_client() for _ in range(2))
    experiment = {"sample": "iris", "held_out": 0.2, "epochs": 3000}  # long enough to be kept
    answer = one.post("/api/train?step=900", json=experiment).json
    monkeypatch.setattr(runs, "train_dataset", lambda *_: pytest.fail("It trained again."))
    setosa = {"rows": [[5, 3.5, 1.4, 0.2]]}
    for route, whole, question in [
        ("trace?step=900", experiment, {}),
        ("predict", {"experiment": experiment, **setosa}, setosa),
    ]:
        told = other.post(f"/api/{route}", json=whole).json
        assert told == other.post(f"/api/runs/{answer['run']}/{route}", json=question).json
        if "steps" in told:
            assert [s["weights"] for s in told["steps"]] == [s["weights"] for s in answer["steps"]]
    assert told["predictions"][0]["class"] == "setosa"
    assert other.post(f"/api/runs/{'0' * 32}/trace", json={}).status_code == 404


def test_an_export_past_its_limit_is_refused_before_any_training(client, monkeypatch):
    monkeypatch.setattr(runs, "train_dataset", lambda *_: pytest.fail("It trained first."))
    refused = client.post("/api/export/csv", json=OVERLAP | {"epochs": 1000, "keep": "pocket"})
    assert "characters" in refused.json["error"]["message"]


def test_training_needs_no_folder_to_keep_runs_in(make_app, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "WORTH_KEEPING_SECONDS", -1)
    (tmp_path / "file").touch()
    client = make_app(cache_dir=tmp_path / "file" / "cache").test_client()
    for rate in (1, 2):
        assert client.post("/api/train", json=AND | {"rate": rate}).json["bias"] == [str(-rate)]


@pytest.mark.usefixtures("all_is_slow")
def test_a_job_whose_process_cannot_start_is_told_so(make_app, monkeypatch):
    def fail():
        raise OSError(errno.ENOMEM, "no room")

    monkeypatch.setattr(job_queue.idle_processes, "take", fail)
    assert (
        "out of memory"
        in make_app().test_client().post("/api/train", json=AND).json["error"]["message"]
    )
