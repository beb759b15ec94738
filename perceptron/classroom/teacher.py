"""What the holder of a room's key can do."""

import secrets

from perceptron.classroom.activity import Activity, Json
from perceptron.classroom.fool import Fool
from perceptron.classroom.requests import Decisions, Phase
from perceptron.classroom.room import ConflictError, ForbiddenError, Room, UnknownError, digest
from perceptron.classroom.shelves import (
    ACTIVITIES,
    MEMBERS,
    Shelves,
    answers_shelf,
    decisions_shelf,
)
from perceptron.classroom.teach import Teach
from perceptron.classroom.vote import Vote
from perceptron.learning.refusal import InputError
from perceptron.limits import check_limit

PIECES_AT_ONCE = 60
MOST_KEYS = 10


class Teacher:
    def __init__(self, shelves: Shelves, key: str) -> None:
        if not shelves.room.has_key(key):
            error = ForbiddenError if shelves.room.knows(key) else UnknownError
            raise error("Only the room’s key can do this.", "key")
        self.shelves = shelves

    def start(self, activity: Activity, *, after: int | None = None) -> Json:
        shelves, number = self.shelves, secrets.randbelow(2**31 - 1) + 1
        activity.check(shelves.server)
        stored = activity.model_dump(mode="json", exclude_unset=True)
        shelves.put(ACTIVITIES, {str(number): stored}, "activities")

        def begun(room: Room) -> Json:
            if after:
                shelves.check_present(after)
            pools = (*room.pools, number) if isinstance(activity, Teach) else room.pools
            activities = (*room.activities, number)
            return {"activities": activities, "pools": pools, "phase": "open"}

        shelves.change(begun)
        return {"id": number}

    def turn_to(self, wanted: Phase) -> None:
        activity = self.shelves.activity(wanted.activity)
        if wanted.phase not in activity.phases:
            raise InputError(f"The phases are: {', '.join(activity.phases)}.", "phase")
        picked = {}
        if wanted.correct is not None:
            if not isinstance(activity, Vote) or activity.correct is not None:
                raise InputError("Only a vote that has no right option can get one.", "correct")
            picked[str(wanted.activity)] = activity.option(wanted.correct, "correct")

        def turned(room: Room) -> Json:
            self.shelves.check_present(wanted.activity)
            return {"phase": wanted.phase, "picked": room.picked | picked}

        self.shelves.change(turned)

    def learn(self, number: int) -> Json:
        game = self.shelves.activity(number)
        self.shelves.check_present(number)
        if not isinstance(game, Fool):
            raise ConflictError("Only “Fool the filter” has edits to learn from.", "activity")
        learned = game.after_learning(self.shelves.answers(number), self.shelves.server)
        return self.start(learned, after=number)

    def results(self) -> Json:
        """For the projector, so it holds nothing that has not been let through."""
        shelves, room = self.shelves, self.shelves.room
        told = {
            **{name: getattr(room, name) for name in ("revision", "locked", "expires", "pools")},
            "invitation": room.invitation,
            "members": shelves.store.count(room.code, MEMBERS),
        }
        if not room.activities:
            return {**told, "activity": None, "counts": []}
        number = room.activities[-1]
        activity, answers = shelves.activity(number), shelves.answers(number)
        described = activity.model_dump(mode="json", exclude={"filter", "plan", "experiment"})
        if experiment := getattr(activity, "experiment", None):
            described["experiment"] = experiment.model_dump(mode="json", exclude_unset=True)
        if room.correct is not None:
            described["picked"] = room.correct
        place = {"id": number, "phase": room.phase, "phases": list(activity.phases)}
        return {
            **told,
            "activity": {**described, **place},
            "answered": len(answers.rounds[0]),
            "waiting": sum(each.id not in answers.decisions for each in activity.pieces(answers)),
            **activity.results(answers, room.phase),
        }

    def queue(self) -> Json:
        """For the teacher's eyes: some pieces of each kind, and all that are on the projector."""
        lists: dict[str, list[Json]] = {"waiting": [], "approved": [], "rejected": []}
        for number in self.shelves.room.activities[-1:]:
            activity, answers = self.shelves.activity(number), self.shelves.answers(number)
            on_show = {piece.id for piece in activity.on_show(answers)}
            for piece in activity.pieces(answers):
                decision = answers.decisions.get(piece.id)
                name = "waiting" if decision is None else "approved" if decision else "rejected"
                if len(lists[name]) < PIECES_AT_ONCE or piece.id in on_show:
                    lists[name].append({"id": piece.id, "member": piece.member, **piece.content})
        return {**self.results(), "pieces": lists}

    def decide(self, decisions: Decisions) -> None:
        shelves, number = self.shelves, decisions.activity
        known = {piece.id for piece in shelves.activity(number).pieces(shelves.answers(number))}
        made = dict.fromkeys(decisions.approve, True) | dict.fromkeys(decisions.reject, False)
        shelves.put(decisions_shelf(number), {name: made[name] for name in made.keys() & known})

    def pool(self, number: int | None) -> Json:
        number = number or next(reversed(self.shelves.room.pools), 0)
        activity = self.shelves.activity(number)
        if not isinstance(activity, Teach):
            raise ConflictError("Only “Teach it” gathers a pool.", "activity")
        examples = activity.pool(self.shelves.answers(number))
        return {"labels": activity.labels, "side": activity.side, "examples": examples}

    def lock(self, locked: bool) -> None:
        self.shelves.change(lambda _: {"locked": locked})

    def remove(self, member: str) -> None:
        """Shut a student out, and delete all their answers."""
        shelves = self.shelves
        if member not in shelves.room.removed:
            if not member.isalnum() or not shelves.get(MEMBERS, member):
                raise ConflictError("This room has no such student.", "member")
            most = shelves.server.limits.members
            check_limit(most, "removed students", len(shelves.room.removed) + 1, "member")
            shelves.change(lambda room: {"removed": (*room.removed, member)})
        self._erase(member)

    def _erase(self, member: str) -> None:
        shelves = self.shelves
        answers = [
            answers_shelf(number, round_)
            for number in shelves.room.activities
            for round_ in range(shelves.activity(number).rounds)
        ]
        shelves.store.erase(shelves.code, [MEMBERS, *answers], member)

    def pair(self, number: str) -> None:
        """Make one phone's token a key. The key itself is then never on a screen or in a link."""
        shelves, room, digits = self.shelves, self.shelves.room, "".join(number.split())
        found = [each for each in shelves.all(MEMBERS) if room.pairing_number(each) == digits]
        if len(found) != 1:
            raise InputError("No phone in this room shows that number. Check it.", "number")
        check_limit(MOST_KEYS, "keys to a room", len(room.keys) + 1, "number")
        shelves.change(lambda now: {"keys": (*now.keys, digest(room.token_of(found[0])))})
        self._erase(found[0])

    def close(self) -> None:
        self.shelves.store.delete(self.shelves.code)
