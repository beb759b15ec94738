import os
import shutil
import subprocess
import time

import pytest
from werkzeug.exceptions import ServiceUnavailable

from perceptron.learning.refusal import InputError
from perceptron.web.cache import FolderCache, RedisCache

EMAILS = b"label,text\n" + b"spam,win cash %d\nham,see you %d\n" * 10 % tuple(range(20))


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    program = shutil.which("redis-server") or pytest.skip("redis-server is not installed")
    socket = tmp_path_factory.mktemp("redis") / "s"
    command = [program, "--port", "0", "--unixsocket", socket, "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=socket.parent) as server:
        assert any("ready to accept" in line.lower() for line in server.stdout)
        yield f"unix://{socket}"
        server.kill()


@pytest.fixture(params=["folder", "redis"])
def cache(request, tmp_path):
    if request.param == "folder":
        return FolderCache(tmp_path, 60, 100)
    return RedisCache(request.getfixturevalue("redis_url"), 60, 100)


def test_the_oldest_entries_make_room(cache, monkeypatch):
    keys = []
    for age in (30, 20, 10):
        stored = time.time() - age
        with monkeypatch.context() as earlier:
            earlier.setattr(time, "time", lambda stored=stored: stored)
            keys.append(cache.put(bytes([age]) * 40))
        if isinstance(cache, FolderCache):
            os.utime(cache.folder / keys[-1], (stored, stored))
    assert [cache.get(key) for key in keys] == [None, bytes([20]) * 40, bytes([10]) * 40]
    with pytest.raises(InputError, match="larger than"):
        cache.put(bytes(101))


def test_an_expired_entry_is_deleted_not_just_hidden(cache, monkeypatch):
    key, later = cache.put(b"mail"), time.time() + 61
    with monkeypatch.context() as then:
        then.setattr(time, "time", lambda: later)
        cache.sweep()
    assert cache.get(key) is None


def test_an_id_is_never_a_path(tmp_path):
    (tmp_path / "secret").write_bytes(b"x")
    cache = FolderCache(tmp_path / "models", 60, 100)
    cache.put(b"x")
    assert cache.get("../secret") is None


def test_a_store_that_is_down_means_busy(tmp_path):
    with pytest.raises(ServiceUnavailable):
        RedisCache(f"unix://{tmp_path}/nothing", 60, 100).put(b"x")


@pytest.mark.parametrize("shared", ["cache_dir", "redis_url"])
def test_a_model_trained_on_one_server_answers_on_another(make_app, request, tmp_path, shared):
    place = tmp_path if shared == "cache_dir" else request.getfixturevalue("redis_url")
    (tmp_path / "mail.csv").write_bytes(EMAILS)
    first, second = (make_app(**{shared: place}).test_client() for _ in range(2))
    with (tmp_path / "mail.csv").open("rb") as upload:
        asked = {
            "model": first.post("/api/spam/train", data={"data": upload}).json["model"],
            "text": "win cash",
        }
    assert second.post("/api/spam/classify", json=asked).json["label"] == "spam"
    assert (
        make_app().test_client().post("/api/spam/classify", json=asked).json["error"]["field"]
        == "model"
    )
