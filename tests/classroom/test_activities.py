import io

import pytest

from perceptron.classroom.slips import SLIPS
from perceptron.teaching.practice.mistakes import MISTAKES

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_no_phone_is_sent_the_answer_or_the_counts_before_the_last_phase(room):
    (token,) = room.join()
    room.start(correct=2, explanation="Because.")
    for phase in "open", "shown", "reopened", "compared":
        room.turn(phase)
        sent = room.answer(token, 0).text + room.ask("", bearer=token).text
        assert not [word for word in ("correct", "Because", "counts") if word in sent]
    room.turn("answer")
    assert room.seen_by(token).items() >= {"correct": 2, "explanation": "Because."}.items()


def test_the_second_vote_is_counted_apart_and_a_late_first_vote_is_refused(room):
    first, second = room.join(2)
    room.start()
    room.answer(first, 0)
    room.turn("shown")
    assert room.answer(second, 0).status_code == 409
    room.turn("reopened")
    assert room.answer(second, 0, round=0).status_code == 409
    room.answer(first, 1, round=1)
    assert room.results["rounds"] == [[1, 0, 0], [0, 1, 0]]
    old = room.id
    room.start()
    assert room.answer(first, 0, activity=old).status_code == 409


def test_every_scene_of_the_lesson_can_be_put_to_the_vote(room):
    votes = room.client.get("/api/lesson/votes").json
    assert len(votes) >= 11
    for vote in votes.values():
        room.start(vote)


@pytest.mark.parametrize(
    ("targets", "wrong"), [([0, 0, 0, 1], [0, 0, 1, 2]), ([0, 1, 1, 0], [1, 1, 2, 3])]
)
def test_a_line_separates_either_way_round_but_not_through_a_point(room, targets, wrong):
    lines = [[[1.5, 0], [0, 1.5]], [[0, 1.5], [1.5, 0]], [[0.5, 0], [0.5, 1]], [[0, 1], [1, 0]]]
    tokens = room.join(4)
    room.start({"kind": "line", "points": CORNERS, "targets": targets})
    for token, line in zip(tokens, lines, strict=True):
        assert "wrong" not in room.answer(token, line).text
    assert room.results["lines"] == []
    room.turn("shown")
    assert [room.seen_by(token)["wrong"] for token in tokens] == wrong
    assert room.results["separate"] == wrong.count(0)


def test_text_is_in_the_results_only_while_it_is_the_text_that_was_let_through(room):
    (token,) = room.join()
    room.start({"kind": "teach"})

    def shown():
        return room.ask("/results").text + room.ask("/pool").text

    room.answer(token, [{"label": 0, "text": "polite"}])
    assert "polite" not in shown()
    (piece,) = room.done("/queue")["pieces"]["waiting"]
    room.approve_all()
    assert "polite" in shown()
    room.answer(token, [{"label": 0, "text": "rude"}])
    room.done("/decisions", {"activity": room.id, "approve": [piece["id"]]})
    assert ("rude" in shown(), room.results["waiting"]) == (False, 1)


def test_a_fifth_of_the_students_are_held_out_with_all_their_work(room):
    room.start({"kind": "teach", "labels": ["a", "b"], "side": 5})
    for at, token in enumerate(room.join(10)):
        pixels = "0" * at + "4" + "0" * (24 - at)
        room.answer(token, [{"label": label, "pixels": pixels} for label in (0, 1)])
    room.approve_all()
    held = [each["pixels"] for each in room.done("/pool")["examples"] if each["held"]]
    assert (len(held), len(set(held))) == (4, 2)


@pytest.mark.parametrize("trained", [False, True])
def test_the_filter_learns_from_the_edits_that_were_let_through(room, trained):
    mail = io.BytesIO(b"label,text\nspam,free money\nham,hello there\nham,see you\nspam,free cash")
    form = {"data": (mail, "mail.csv"), "held_out": "0"}
    model = trained and room.client.post("/api/spam/train", data=form).json["model"]
    room.start({"kind": "fool", "text": "free money", "filter": {"model": model} if model else {}})
    (token,), trick = room.join(), "hello there see you"
    assert room.answer(token, trick).json["mine"]["best"] == {"text": trick, "edits": 4}
    assert room.answer(token, "free money").json["mine"]["best"]["edits"] == 4
    assert trick not in room.ask("/results").text
    assert room.ask("/learn", {"activity": room.id}).status_code == 400
    room.approve_all()
    played, room.id = room.id, room.done("/learn", {"activity": room.id})["id"]
    assert room.ask("/learn", {"activity": played}).status_code == 409
    assert room.answer(token, trick).json["mine"]["latest"]["through"] is False


def test_a_game_needs_a_spam_that_is_caught_by_a_filter_that_is_there(room):
    games = [{"text": "hello"}, {"text": "free", "filter": {"model": "0" * 32}}]
    told = [room.ask("/activity", {"kind": "fool", **game}).json["error"] for game in games]
    assert [each["field"] for each in told] == ["text", "filter"]


def test_everyone_has_a_variant_and_a_slip_still_counts_once_it_is_mended(room):
    tokens = room.join(8)
    room.start({"kind": "practice", "plan": {"kinds": ["sum"]}})
    questions = [room.seen_by(token)["question"] for token in tokens]
    assert len({str(each) for each in questions}) > 2
    assert "solution" not in questions[0]
    for at, (token, question) in enumerate(zip(tokens, questions, strict=True)):
        numbers = question["start"], [*question["rows"][0]["inputs"], "1"]
        weights, inputs = ([float(x.replace("−", "-")) for x in each] for each in numbers)
        total = sum(w * x for w, x in zip(weights, inputs, strict=True))
        if at < 2:
            room.answer(token, {"a": total - weights[-1]})
        room.answer(token, {"a": total, "y": int(total > 0)})
    (slip,) = room.results["slips"]
    assert (slip["sentence"], room.results["solved"]) == ("25% left the bias out of the sum.", 8)


def test_every_known_mistake_can_be_said_of_a_class():
    assert {mistake.name for mistake in MISTAKES} <= SLIPS.keys()
