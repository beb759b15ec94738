"""The same promises, on SQLite and on Redis."""

import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
import requests

from benchmarks.live import processes_of, serve
from perceptron.classroom import sqlite_store
from perceptron.classroom.store import Bounds
from perceptron.web.room_access import open_store
from perceptron.web.settings import HostSettings

ROOMY = Bounds(1000, 100_000)


@pytest.fixture
def store(place):
    store = open_store(HostSettings(**place))
    assert store.open("A", b"1", "me", time.time() + 60, 3, 2) == "opened"
    return store


def test_rooms_are_bounded_in_all_and_by_owner_and_a_code_is_given_once(store):
    tries = [("A", "you"), ("B", "me"), ("C", "me"), ("C", "you"), ("D", "them")]
    told = [store.open(code, b"2", owner, time.time() + 60, 3, 2) for code, owner in tries]
    assert told == ["taken", "opened", "address_rooms", "opened", "rooms"]
    store.delete("B")
    assert store.open("D", b"2", "me", time.time() + 60, 3, 2) == "opened"
    assert store.record("A") == b"1"


def test_a_write_that_was_decided_on_an_old_record_is_refused(store):
    assert store.replace("A", b"1", b"2")
    assert not store.replace("A", b"1", b"3")
    assert store.put("A", b"1", "votes", {"x": b"0"}, ROOMY) == "changed"
    assert (store.record("A"), store.entries("A", "votes")) == (b"2", {})


def test_an_entry_replaces_its_namesake_and_gives_its_room_back(store):
    def put(**entries):
        return store.put("A", b"1", "votes", entries, Bounds(entries=2, size=10))

    assert [put(x=b"1234"), put(y=b"1234"), put(x=b"4321")] == ["stored"] * 3
    assert [put(z=b""), put(x=b"12345")] == ["crowded", "full"]
    store.erase("A", ["votes", "others"], "y")
    assert put(x=b"12345678", z=b"") == "stored"
    assert store.entries("A", "votes") == {"x": b"12345678", "z": b""}
    assert (store.count("A", "votes"), store.get("A", "votes", "y")) == (2, None)


def test_two_workers_with_many_threads_never_pass_a_limit(store, place):
    stores = [store, open_store(HostSettings(**place))]
    with ThreadPoolExecutor(16) as pool:
        told = pool.map(
            lambda n: stores[n % 2].put("A", b"1", "members", {str(n): b"."}, Bounds(150, 10_000)),
            range(200),
        )
        assert list(told).count("stored") == store.count("A", "members") == 150


@pytest.mark.parametrize("how", ["closed", "expired"])
def test_nothing_is_left_of_a_room(store, place, how):
    store.delete("A")
    store.open("B", b"1", "me", time.time() + (0.5 if how == "expired" else 60), 3, 2)
    assert store.put("B", b"1", "emails", {"x": b"a secret"}, ROOMY) == "stored"
    if how == "closed":
        store.delete("B")
    else:
        time.sleep(0.55)
    assert store.record("B") is None
    store.sweep()
    assert store.entries("B", "emails") == {}
    assert not any(b"secret" in file.read_bytes() for file in place["cache_dir"].glob("rooms/*"))
    assert "redis_url" not in place or store.redis.keys() == []


@pytest.mark.parametrize("fault", ["no redis", "silent redis", "not a database", "locked database"])
def test_a_store_that_fails_or_hangs_means_busy_and_is_not_asked_again_at_once(
    make_app, tmp_path, monkeypatch, fault
):
    monkeypatch.setattr(sqlite_store, "PATIENCE_SECONDS", 0.3)
    (file := tmp_path / "rooms" / "rooms.sqlite").parent.mkdir()
    with socket.socket(socket.AF_UNIX) as silent, closing(sqlite3.connect(file)) as database:
        if fault == "silent redis":
            silent.bind(str(tmp_path / "s"))
            silent.listen()
        elif fault == "not a database":
            file.write_bytes(b"x" * 5000)
        elif fault == "locked database":
            database.execute("BEGIN EXCLUSIVE")
        url = f"unix://{tmp_path}/s?socket_timeout=0.3" if "redis" in fault else ""
        client = make_app(cache_dir=tmp_path, redis_url=url).test_client()
        first, began = client.post("/api/rooms", json={}), time.monotonic()
        others = [client.get("/api/rooms/BCDFGH") for _ in range(10)]
        assert time.monotonic() - began < 1
        assert {(each.status_code, each.headers["Retry-After"]) for each in [first, *others]} == {
            (503, "3")
        }
        assert client.get("/join/BCDFGH").status_code == 200
        assert client.post("/api/train", json={"logic": "A"}).status_code == 200


def test_every_answer_that_was_acknowledged_survives_kill_9(place):
    settings = {f"PERCEPTRON_{name.upper()}": str(value) for name, value in place.items()}

    def post(path, body, bearer=""):
        headers = {"Authorization": f"Bearer {bearer}"}
        return requests.post(f"{server.url}/api/rooms{path}", json=body, headers=headers, timeout=9)

    def answer(token):
        with suppress(requests.RequestException):
            post(f"/{code}/answers", {"activity": number, "answer": 1}, token).raise_for_status()
            acknowledged.append(token)
        if len(acknowledged) >= 30:  # while others are still on their way
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    acknowledged = []
    with serve(**settings) as server, ThreadPoolExecutor(8) as pool:
        code, key = post("", {}).json().values()
        vote = {"kind": "vote", "question": "?", "options": ["a", "b"]}
        number = post(f"/{code}/activity", vote, key).json()["id"]
        tokens = [post(f"/{code}/join", {}).json()["token"] for _ in range(60)]
        processes = processes_of(server.process.pid)
        list(pool.map(answer, tokens))
    assert 30 <= len(acknowledged) < 60
    with serve(**settings) as server:
        for token in acknowledged:
            headers = {"Authorization": f"Bearer {token}"}
            seen = requests.get(f"{server.url}/api/rooms/{code}", headers=headers, timeout=9)
            assert seen.json()["activity"]["mine"] == 1
