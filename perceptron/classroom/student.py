"""What a student does in a room: join it, look at it, and answer."""

import secrets
import time

from perceptron.classroom.activity import Json, is_open
from perceptron.classroom.requests import Answer
from perceptron.classroom.room import ConflictError, ForbiddenError, UnknownError
from perceptron.classroom.shelves import MEMBERS, Shelves, answers_shelf
from perceptron.classroom.vote import Vote

# A new question must be on every phone within two seconds, the way there and back included.
POLL_SECONDS = 1.5


def _check_not_removed(shelves: Shelves, member: str) -> None:
    if member in shelves.room.removed:
        raise ForbiddenError("The teacher has removed you from this room.", "member")


def join(shelves: Shelves, device: str | None) -> Json:
    member = shelves.room.member_for(device or secrets.token_hex(16))

    def allowed() -> None:
        _check_not_removed(shelves, member)
        if shelves.room.locked:
            raise ForbiddenError("This room is locked. Ask the teacher to unlock it.", "locked")

    token = shelves.room.token_of(member)
    if not shelves.get(MEMBERS, member) and not shelves.room.has_key(token):
        shelves.put(MEMBERS, {member: time.time()}, "members", allowed)
    return {"token": token, "pairing_number": shelves.room.pairing_number(member)}


class Student:
    def __init__(self, shelves: Shelves, token: str) -> None:
        member = shelves.room.member_with(token)
        if not member:
            raise UnknownError("Join the room, and send the token that you get.", "token")
        _check_not_removed(shelves, member)
        self.shelves, self.member, self.token = shelves, member, token

    def view(self, seen: int | None) -> Json:
        """Only the `revision`, if the phone has `seen` it already."""
        room = self.shelves.room
        if seen == room.revision:
            return {"revision": seen}
        activity = self._activity(room.activities[-1]) if room.activities else None
        return {"revision": room.revision, "paired": room.has_key(self.token), "activity": activity}

    def _activity(self, number: int) -> Json:
        shelves, room = self.shelves, self.shelves.room
        activity, phase = shelves.activity(number), room.phase
        round_ = activity.phases[phase]
        # Once a vote is over, a student who did not vote again stands by their first.
        rounds = [round_] if is_open(phase) else range(round_, -1, -1)
        found = (shelves.get(answers_shelf(number, each), self.member) for each in rounds)
        kept: Json = next(filter(None, found), {})
        told = activity.for_phone(self.member, phase, shelves.server)
        if isinstance(activity, Vote) and phase == "answer" and room.correct is not None:
            told["correct"] = room.correct
        if "wrong" in kept and not is_open(phase):
            told["wrong"] = kept["wrong"]
        place = {"id": number, "kind": activity.kind, "phase": phase, "round": round_}
        return {**place, "open": is_open(phase), **told, "mine": kept.get("mine")}

    def answer(self, given: Answer) -> Json:
        """An answer is filed under its student, so one that is sent twice counts once."""
        shelves = self.shelves
        shelves.check_present(given.activity)
        activity = shelves.activity(given.activity)
        round_ = activity.phases[shelves.room.phase] if given.round is None else given.round

        def allowed() -> None:
            _check_not_removed(shelves, self.member)
            shelves.check_present(given.activity)
            phase = shelves.room.phase
            if not is_open(phase) or activity.phases[phase] != round_:
                raise ConflictError("The teacher has stopped taking answers.", "activity")

        allowed()
        shelf = answers_shelf(given.activity, round_)
        earlier = shelves.get(shelf, self.member)
        kept = activity.judge(given.answer, self.member, earlier, shelves.server)
        shelves.put(shelf, {self.member: kept}, allowed=allowed)
        return {"mine": kept["mine"]}
