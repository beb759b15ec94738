"""Who may do what in a room, and its limits."""

import csv
import io
import time

import pytest

from perceptron.classroom.room import new_code
from perceptron.web import guessing, jobs

BY_KEY = {
    "/results": None,
    "/results.csv": None,
    "/queue": None,
    "/pool": None,
    "/activity": {"kind": "teach"},
    "/phase": {"activity": 1, "phase": "shown"},
    "/learn": {"activity": 1},
    "/decisions": {"activity": 1},
    "/lock": {"locked": True},
    "/remove": {"member": "x"},
    "/pair": {"number": "1"},
}


def test_a_later_answer_replaces_an_earlier_and_a_closed_room_is_gone(room):
    first, second = room.join(2)
    assert room.seen_by(first) is None
    room.start()
    assert room.seen_by(first)["id"] == room.id
    for token, answer in (first, 0), (second, 2), (first, 1), (first, 1):
        assert room.answer(token, answer).status_code == 200
    assert room.results["counts"] == [0, 1, 1]
    assert room.client.get(f"/join/{room.code}").status_code == 200
    assert room.ask("", method="DELETE").status_code == 200
    gone = [room.ask(path, body) for path, body in BY_KEY.items()]
    gone += [room.answer(first, 0), room.ask("", bearer=first), room.ask("/join", {})]
    assert {each.status_code for each in [*gone, room.client.get(f"/join/{room.code}")]} == {404}


def test_only_the_key_controls_a_room_or_reads_its_results(room, room_on):
    (token,), other = room.join(), room_on(room.client)
    for bearer in "", token, room.results["invitation"], other.key, *other.join():
        asked = [room.ask(path, body, bearer) for path, body in BY_KEY.items()]
        asked.append(room.ask("", bearer=bearer, method="DELETE"))
        assert {each.status_code for each in asked} <= {401, 403}
    assert room.ask("", bearer=other.join()[0]).status_code == 401
    assert room.key not in room.ask("/queue").text + room.ask("", bearer=token).text


def test_a_phone_that_joins_again_counts_once_even_in_a_locked_room(room):
    device = {"device": "a secret of this phone"}
    token = room.done("/join", device, "")["token"]
    room.done("/lock", {"locked": True})
    assert room.done("/join", device, "")["token"] == token
    assert room.ask("/join", {}, "").status_code == 403
    assert room.results["members"] == 1


def test_a_phone_that_is_up_to_date_is_sent_only_the_revision(room):
    (token,) = room.join()
    seen = room.done("", bearer=token)["revision"]
    assert room.done(f"?seen={seen}", bearer=token) == {"revision": seen}
    room.start()
    assert room.done(f"?seen={seen}", bearer=token)["activity"]["id"] == room.id


def test_an_answer_is_never_moved_to_a_job_process(room, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_SECONDS", 0)
    monkeypatch.setattr(jobs, "_queued", pytest.fail)
    room.start({"kind": "practice", "plan": {"kinds": ["table"]}})
    assert room.answer(room.join()[0], {"a_1": "1"}).status_code == 200


def test_removing_a_student_deletes_their_work_in_every_activity(room):
    rude, polite = room.join(2)
    room.start()
    room.answer(rude, 2)
    room.start({"kind": "teach"})
    room.answer(rude, [{"label": 1, "text": "rude"}])
    room.answer(polite, [{"label": 0, "text": "polite"}])
    room.approve_all()
    pieces = room.done("/queue")["pieces"]["approved"]
    room.done("/remove", {"member": next(x["member"] for x in pieces if x["text"] == "rude")})
    left = "".join(room.ask(path).text for path in ("/queue", "/pool", "/results.csv"))
    assert ("polite" in left, "rude" in left, "neither" in left) == (True, False, False)
    assert (room.answer(rude, []).status_code, room.results["members"]) == (403, 1)


def test_the_teachers_phone_becomes_a_key_by_the_number_that_it_shows(room):
    phone, (student,) = room.done("/join", {}, ""), room.join()
    assert room.ask("/pair", {"number": "12"}).status_code == 400
    room.done("/pair", {"number": phone["pairing_number"]})
    assert room.done("/results", bearer=phone["token"])["members"] == 1
    assert room.ask("/results", bearer=student).status_code == 403


def test_the_spreadsheet_has_each_answer_and_runs_no_formula(room):
    first, second = room.join(2)
    room.start(question="=1+1", correct=0)
    room.answer(second, 1)
    room.answer(first, 0)
    room.start({"kind": "fool", "text": "free money"})
    room.answer(first, '@cmd;"x"\n=2')
    lines = list(csv.reader(io.StringIO(room.ask("/results.csv").data.decode("utf-8-sig"))))
    assert lines[1:3] == [
        ["1", "vote", "'=1+1", "1", "1", "this", "right"],
        ["1", "vote", "'=1+1", "1", "2", "that", "wrong"],
    ]
    assert lines[3][5] == '\'@cmd;"x"\n=2'


def test_the_spreadsheet_marks_a_vote_by_the_option_picked_after_it(room):
    first, second = room.join(2)
    room.start(correct=None)
    room.answer(first, 1)
    room.answer(second, 0)
    asked = room.results["activity"]["id"]
    room.done("/phase", {"activity": asked, "phase": "answer", "correct": 1})
    room.start(correct=None)
    assert "picked" not in room.results["activity"]
    lines = list(csv.reader(io.StringIO(room.ask("/results.csv").text)))
    assert [line[5:] for line in lines[1:]] == [["that", "right"], ["this", "wrong"]]


def test_whatever_the_projector_shows_can_be_turned_down_at_the_desk(room):
    students = room.join(40)
    room.start({"kind": "teach", "labels": list("abcd"), "side": 5})
    for at, student in enumerate(students):
        pixels = f"{at + 1:025b}"
        room.answer(student, [{"label": label, "pixels": pixels} for label in range(4)])
    for _ in range(3):
        room.approve_all()
    shown = {(each["label"], each["pixels"]) for each in room.results["examples"]}
    listed = room.done("/queue")["pieces"]["approved"]
    assert len(shown) == 80
    assert shown <= {(each["label"], each["pixels"]) for each in listed}


def test_each_limit_is_named_when_it_is_reached(open_room):
    room = open_room(members=2, activities=1, examples=2, answer_length=400, room_bytes=700)
    first, second = room.join(2)
    room.start({"kind": "teach"})
    email = {"label": 0, "text": "x" * 400}
    assert room.answer(first, [email]).status_code == 200
    refused = {
        "2 students in a room": room.ask("/join", {}),
        "1 activities in a room": room.ask("/activity", {"kind": "teach"}),
        "2 emails or pictures": room.answer(first, [email] * 3),
        "400 characters": room.answer(first, [{"label": 0, "text": "x" * 401}]),
        "700 bytes in a room": room.answer(second, [email]),
        "500,000 bytes": room.answer(first, "x" * 500_000),
    }
    for limit, response in refused.items():
        assert 400 <= response.status_code < 500
        assert limit in response.json["error"]["message"]


@pytest.mark.parametrize("proxies", [0, 1])
def test_one_address_cannot_take_every_room(make_app, place, proxies):
    client = make_app(**place, proxies=proxies).test_client()

    def open_from(address):
        headers = {"X-Forwarded-For": f"made up, {address}"}
        return client.post("/api/rooms", json={}, headers=headers)

    assert {open_from("one").status_code for _ in range(50)} == {200}
    assert "50 open rooms from one address" in open_from("one").json["error"]["message"]
    assert open_from("another").status_code == (200 if proxies else 429)


def test_a_room_lasts_four_hours(room):
    assert room.results["expires"] == pytest.approx(time.time() + 4 * 3600, abs=60)


def test_wrong_codes_slow_an_address_but_shut_none_of_its_school_out(room, monkeypatch):
    waits = []
    monkeypatch.setattr(guessing.Guesses, "_wait", lambda _: waits.append(1))
    (token,), invitation = room.join(), room.results["invitation"]
    for code in ["BBBBBB"] * 50 + [new_code() for _ in range(guessing.FREE_MISSES - 1)]:
        assert room.client.post(f"/api/rooms/{code}/join", json={}).status_code == 404
    room.seen_by(token)
    room.done("/join", {}, invitation)
    room.start()
    assert waits == []
    # Right or wrong, a typed code now waits, and the page no longer tells which it is.
    room.join()
    assert room.client.post(f"/api/rooms/{new_code()}/join", json={}).status_code == 404
    assert waits == [1, 1]
    assert room.client.get(f"/join/{new_code()}").status_code == 200


def test_only_so_many_tries_may_wait_at_once(make_app, monkeypatch):
    monkeypatch.setattr(guessing, "MOST_WAITING", 0)
    client = make_app().test_client()
    tries = [client.get(f"/api/rooms/{new_code()}") for _ in range(guessing.FREE_MISSES + 1)]
    assert [each.status_code for each in tries[-2:]] == [404, 429]
    assert tries[-1].json["error"]["retry_after"]
