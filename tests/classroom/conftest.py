import pytest

from perceptron.limits import Limits

VOTE = {"kind": "vote", "question": "Which?", "options": ["this", "that", "neither"]}


class Room:
    """A room, used through the API."""

    def __init__(self, client):
        opened = client.post("/api/rooms", json={}).json
        self.client, self.code, self.key, self.id = client, opened["code"], opened["key"], None

    def ask(self, path, body=None, bearer=None, method=None):
        return self.client.open(
            f"/api/rooms/{self.code}{path}",
            method=method or ("GET" if body is None else "POST"),
            json=body,
            headers={"Authorization": f"Bearer {self.key if bearer is None else bearer}"},
        )

    def done(self, path, body=None, bearer=None):
        response = self.ask(path, body, bearer)
        assert response.status_code == 200, response.json
        return response.json

    def join(self, count=1):
        return [self.done("/join", {}, "")["token"] for _ in range(count)]

    def start(self, activity=VOTE, **changes):
        self.id = self.done("/activity", {**activity, **changes})["id"]

    def answer(self, token, answer, **more):
        return self.ask("/answers", {"activity": self.id, "answer": answer, **more}, token)

    def turn(self, phase, **more):
        self.done("/phase", {"activity": self.id, "phase": phase, **more})

    def seen_by(self, token):
        return self.done("", bearer=token)["activity"]

    def approve_all(self):
        waiting = self.done("/queue")["pieces"]["waiting"]
        self.done("/decisions", {"activity": self.id, "approve": [each["id"] for each in waiting]})

    @property
    def results(self):
        return self.done("/results")


@pytest.fixture(params=["sqlite", "redis"])
def place(request, tmp_path):
    """Host settings that name an empty store."""
    if request.param == "sqlite":
        return {"cache_dir": tmp_path}
    import redis

    url = request.getfixturevalue("redis_url")
    with redis.Redis.from_url(url) as client:
        client.flushall()
    return {"cache_dir": tmp_path, "redis_url": url}


@pytest.fixture
def open_room(make_app, place):
    return lambda **limits: Room(make_app(**place, limits=Limits(**limits)).test_client())


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture(scope="session")
def room_on():
    return Room
