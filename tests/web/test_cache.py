import socket
import time

import pytest
from werkzeug.exceptions import ServiceUnavailable

from perceptron.learning.refusal import InputError
from perceptron.web.cache import FolderCache, RedisCache

EMAILS = b"label,text\n" + b"spam,win cash %d\nham,see you %d\n" * 10 % tuple(range(20))


@pytest.fixture(params=["folder", "redis"])
def cache(request, tmp_path):
    if request.param == "folder":
        return FolderCache(tmp_path, 60, 100)
    cache = RedisCache(request.getfixturevalue("redis_url"), 60, 100)
    cache.redis.flushall()
    return cache


def test_the_oldest_entries_make_room(cache):
    keys = [cache.put(bytes([number]) * 40) for number in range(3)]
    assert [cache.get(key) for key in keys] == [None, bytes([1]) * 40, bytes([2]) * 40]
    with pytest.raises(InputError, match="larger than"):
        cache.put(bytes(101))


def test_an_entry_in_use_outlasts_any_number_of_new_ones(cache):
    mine = cache.put(b"m" * 40)
    assert cache.get(mine)
    others = [cache.put(bytes(40)) for _ in range(5)]
    assert (cache.get(mine), cache.get(others[-1])) == (b"m" * 40, bytes(40))
    with pytest.raises(ServiceUnavailable, match="full of models in use"):
        cache.put(bytes(40))


def test_a_store_that_hangs_is_not_asked_again_at_once(tmp_path):
    with socket.socket(socket.AF_UNIX) as silent:
        silent.bind(str(tmp_path / "s"))
        silent.listen()
        cache = RedisCache(f"unix://{tmp_path}/s?socket_timeout=0.05", 60, 100)
        for _ in range(5):
            with pytest.raises(ServiceUnavailable):
                cache.get("0" * 32)
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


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
