"""From a request to its room: the store, and who is asking."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import current_app, request
from werkzeug.exceptions import ServiceUnavailable

from perceptron.classroom.activity import Json, Server
from perceptron.classroom.redis_store import RedisStore
from perceptron.classroom.room import NoRoomError, read_code
from perceptron.classroom.shelves import Shelves, open_room
from perceptron.classroom.sqlite_store import SqliteStore
from perceptron.classroom.store import RoomStore
from perceptron.classroom.student import Student
from perceptron.classroom.teacher import Teacher
from perceptron.web.cache import keep_swept
from perceptron.web.guessing import Guesses
from perceptron.web.outages import Breaker, connect_to_redis
from perceptron.web.quick_polls import QuickPolls, bearer_of
from perceptron.web.room_filters import CachedFilters
from perceptron.web.settings import HostSettings, host
from perceptron.web.turns import turns


def open_store(settings: HostSettings) -> RoomStore:
    if settings.redis_url:
        return RedisStore(connect_to_redis(settings.redis_url))
    return SqliteStore(settings.cache_dir / "rooms" / "rooms.sqlite")


class Rooms:
    def __init__(self, settings: HostSettings) -> None:
        self.store = open_store(settings)
        self.server, self.guesses = Server(settings.limits, CachedFilters()), Guesses()
        self.polls = QuickPolls()
        self._breaker = Breaker(
            "The server cannot reach its store of rooms. Try again shortly.",
            "The server’s disk is full, so it cannot keep a room.",
        )
        keep_swept(self.store)

    def open(self) -> Json:
        with self._breaker.guard(self.store.faults):
            return open_room(self.store, _address(), self.server.limits)

    @contextmanager
    def visit(self, code: str) -> Iterator[Shelves]:
        code = read_code(code)
        with self._breaker.guard(self.store.faults), turns.take():
            if isinstance(self.store, RedisStore):
                turns.pass_on()
            try:
                shelves = Shelves(self.store, code, self.server)
            except NoRoomError:
                self.guesses.tried(_address(), code, found=False)
                raise
            self.polls.note(before := shelves.room)
            if not before.knows(_bearer()):
                self.guesses.tried(_address(), code, found=True)
            yield shelves
            if shelves.room is not before:
                self.polls.note(shelves.room)

    def look_for(self, code: str) -> None:
        """For a page, which has no token to show. A try that would wait is left to its script."""
        if not self.guesses.suspects(_address()):
            with suppress(ServiceUnavailable), self.visit(code):
                pass


def _address() -> str:
    """Each proxy that the host trusts adds the address from which it got the request."""
    forwarded, proxies = request.environ.get("HTTP_X_FORWARDED_FOR", "").split(","), host().proxies
    named = forwarded[-proxies].strip() if 0 < proxies <= len(forwarded) else ""
    return named or request.remote_addr or ""


def _bearer() -> str:
    return bearer_of(request.environ)


def rooms() -> Rooms:
    """Those of the app that is answering this request."""
    found: Rooms = current_app.extensions["rooms"]
    return found


@contextmanager
def as_student(code: str) -> Iterator[Student]:
    with rooms().visit(code) as shelves:
        yield Student(shelves, _bearer())


@contextmanager
def as_teacher(code: str) -> Iterator[Teacher]:
    with rooms().visit(code) as shelves:
        yield Teacher(shelves, _bearer())
