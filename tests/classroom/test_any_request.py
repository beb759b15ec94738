"""Seeded property tests of the rooms' API."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron.limits import Limits

ODD = [
    0,
    1,
    -1,
    2**70,
    1e308,
    0.5,
    float("nan"),
    True,
    None,
    "",
    " ",
    "1/0",
    "1e99",
    "\ud800",
    "\0",
]
WORDS = ["label", "text", "pixels", "a", "y", "a_1", "w1", "w2", "b", "row_1", "separable", "model"]
VALUES = st.recursive(
    st.sampled_from(ODD) | st.text(max_size=5) | st.integers(-3, 3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=6,
)
LINE = {"points": [[0, 0], [1, 1]], "targets": [0, 1], "axes": ["a", "b"]}
GAME = {"text": "free", "filter": {"weights": {"free": 1}, "bias": 0, "threshold": 0}, "moves": []}
# Each activity with a sound answer to it.
PLAYED = [
    ({"kind": "vote", "question": "?", "options": ["a", "b"], "correct": 0, "facts": ""}, 1),
    ({"kind": "line", **LINE, "experiment": {"logic": "A", "rate": "1/3"}}, [[0, 1], [1, 0]]),
    ({"kind": "teach", "labels": ["ham", "spam"]}, [{"label": 0, "text": "hi"}]),
    ({"kind": "teach", "labels": ["a", "b"], "side": 5}, [{"label": 1, "pixels": "4" * 25}]),
    ({"kind": "fool", **GAME}, "hello"),
    ({"kind": "practice", "plan": {"experiment": {"logic": "A & B"}}}, {"a_1": "1", "b_1": "2"}),
    ({"kind": "practice", "plan": {"seed": 1}, "question": 0}, {"a": "1", "y": "1"}),
    ({"kind": "practice", "plan": {"kinds": ["gate"]}}, {"w1": "1", "w2": "1", "b": "1"}),
    ({"kind": "practice", "plan": {"kinds": ["separable"]}}, {"separable": "0", "row_1": "1"}),
    ({"kind": "practice", "plan": {"kinds": ["email"]}}, {"a_1": "1", "y_1": "1", "b_1": "0"}),
]


@st.composite
def spoilt(draw, value):
    """The value with one of its parts, or all of it, swapped for anything."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 5)):
        copy = value.copy()
        at = draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
        copy[at] = draw(spoilt(value[at]))
        return copy
    return draw(VALUES)


@pytest.fixture(scope="module")
def client(make_app):
    return make_app(limits=Limits(rooms=9_999, address_rooms=9_999)).test_client()


@settings(max_examples=400)
@given(data=st.data())
def test_no_request_gives_a_500_or_spoils_the_room(client, room_on, data):
    room, (activity, answer) = room_on(client), data.draw(st.sampled_from(PLAYED))
    (token,) = room.join()
    room.start(activity)
    assert room.answer(token, answer).status_code == 200
    about = {"activity": room.id}
    requests = [
        *[("/activity", activity, room.key), ("/answers", {**about, "answer": answer}, token)] * 4,
        ("/answers", {**about, "answer": answer, "round": 0}, token),
        ("/join", {"device": "x" * 20}, ""),
        ("/phase", {**about, "phase": "answer", "correct": 0}, room.key),
        ("/decisions", {**about, "approve": ["x"], "reject": []}, room.key),
        ("/learn", about, room.key),
        ("/remove", {"member": token[:12]}, room.key),
        ("/pair", {"number": "1"}, room.key),
    ]
    path, body, bearer = data.draw(st.sampled_from(requests))
    response = client.post(
        f"/api/rooms/{room.code}{path}",
        data=json.dumps(data.draw(spoilt(body))),
        headers={"Authorization": f"Bearer {bearer}"},
    )
    assert response.status_code == 200 or (
        400 <= response.status_code < 500 and response.json["error"]["message"]
    )
    assert {room.ask(path).status_code for path in ("/queue", "/results.csv")} == {200}
    assert room.ask("", bearer=token).status_code in (200, 403)


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(0, 2))
        | st.sampled_from(["open", "shown", "reopened", "compared", "answer"]),
        max_size=25,
    )
)
def test_the_counts_are_each_students_last_acknowledged_answer(client, room_on, events):
    room, phase, votes = room_on(client), "open", {"open": {}, "reopened": {}}
    tokens = room.join(4)
    room.start()
    for event in events:
        if isinstance(event, str):
            room.turn(phase := event)
            continue
        student, option = event
        assert room.answer(tokens[student], option).status_code == (200 if phase in votes else 409)
        votes.get(phase, {})[student] = option
    expected = [[list(each.values()).count(at) for at in range(3)] for each in votes.values()]
    assert room.results["rounds"] == expected


@given(st.text(max_size=8), st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=9))
@settings(max_examples=15)
def test_any_code_and_any_token_get_a_plain_refusal(client, room_on, code, token):
    assert client.get("/join", query_string={"code": code}).status_code in (200, 302, 404)
    assert room_on(client).ask("?seen=x", bearer=token).status_code == 401
