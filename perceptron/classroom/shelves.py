"""One room in the store: reading its shelves, and changing it without losing anybody's write."""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import orjson

from perceptron.classroom.activity import Activity, Answers, Json, Server
from perceptron.classroom.requests import AnyActivity
from perceptron.classroom.room import (
    ConflictError,
    NoRoomError,
    Room,
    digest,
    new_code,
    read_code,
    unpacked,
)
from perceptron.classroom.store import Bounds, RoomStore
from perceptron.limits import COUNTS, UNLIMITED, Limits
from perceptron.schema import validate

MEMBERS, ACTIVITIES = "members", "activities"


class TooManyRoomsError(ConflictError):
    status = 429


def answers_shelf(activity: int, round_: int) -> str:
    return f"answers:{activity}:{round_}"


def decisions_shelf(activity: int) -> str:
    return f"decisions:{activity}"


def _limit_reached(limits: Limits, name: str) -> str:
    return f"The limit of {getattr(limits, name):,} {COUNTS[name]} has been reached."


def open_room(store: RoomStore, address: str, limits: Limits) -> Json:
    key, expires = secrets.token_urlsafe(24), time.time() + 60 * limits.room_minutes
    while True:
        room = Room(new_code(), secrets.token_hex(16), expires, (digest(key),))
        most = limits.rooms, limits.address_rooms
        outcome = store.open(room.code, room.packed(), digest(address), expires, *most)
        if outcome == "opened":
            return {"code": room.code, "key": key}
        if outcome != "taken":
            advice = "Close a room, or try again later."
            raise TooManyRoomsError(f"{_limit_reached(limits, outcome)} {advice}", "body")


@lru_cache(maxsize=32)
def _activity(stored: bytes, limits: Limits) -> Activity:
    return validate(AnyActivity, json.loads(stored), limits).root


class Shelves:
    """A room as one request found it."""

    def __init__(self, store: RoomStore, code: str, server: Server) -> None:
        self.store, self.code, self.server = store, read_code(code), server
        self._read()

    def _read(self) -> None:
        record = self.store.record(self.code)
        if record is None:
            raise NoRoomError
        self._record, self.room = record, unpacked(record)

    def change(self, changes: Callable[[Room], Json]) -> None:
        """If another request changes the room first, `changes` is asked again."""
        while True:
            new = replace(self.room, **changes(self.room), revision=self.room.revision + 1)
            replaced = self.store.replace(self.code, self._record, new.packed())
            self._read()
            if replaced:
                return

    def put(
        self,
        shelf: str,
        entries: Mapping[str, Any],
        limit: str | None = None,
        allowed: Callable[[], object] = lambda: None,
    ) -> None:
        """`limit` is on the shelf's entries. `allowed` may refuse, given the room as it is now."""
        limits = self.server.limits
        bounds = Bounds(getattr(limits, limit) if limit else UNLIMITED, limits.room_bytes)
        packed = {name: json.dumps(value).encode() for name, value in entries.items()}
        while True:
            allowed()
            outcome = self.store.put(self.code, self._record, shelf, packed, bounds)
            if outcome == "stored":
                return
            if outcome != "changed":
                name = limit if limit and outcome == "crowded" else "room_bytes"
                raise ConflictError(_limit_reached(limits, name), "body")
            self._read()

    def get(self, shelf: str, name: str) -> Any:
        stored = self.store.get(self.code, shelf, name)
        return stored and orjson.loads(stored)

    def all(self, shelf: str) -> dict[str, Any]:
        entries = self.store.entries(self.code, shelf)
        return {name: orjson.loads(stored) for name, stored in entries.items()}

    def activity(self, number: int) -> Activity:
        known = number in self.room.activities
        stored = known and self.store.get(self.code, ACTIVITIES, str(number))
        if not stored:
            raise ConflictError("This room has no such activity.", "activity")
        return _activity(stored, self.server.limits)

    def answers(self, number: int) -> Answers:
        rounds = range(self.activity(number).rounds)
        by_round = [self.all(answers_shelf(number, each)) for each in rounds]
        return Answers(by_round, self.all(decisions_shelf(number)))

    def check_present(self, number: int) -> None:
        if self.room.activities[-1:] != (number,):
            raise ConflictError("The class has moved on to another activity.", "activity")
