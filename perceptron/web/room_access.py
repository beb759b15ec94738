"""From a request to its room: the store, who is asking, and the filters to play against."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import current_app, request
from werkzeug.exceptions import ServiceUnavailable

from perceptron.classroom.activity import Json, Server
from perceptron.classroom.redis_store import RedisStore
from perceptron.classroom.room import ConflictError, NoRoomError, read_code
from perceptron.classroom.shelves import Shelves, open_room
from perceptron.classroom.sqlite_store import SqliteStore
from perceptron.classroom.store import RoomStore
from perceptron.classroom.student import Student
from perceptron.classroom.teacher import Teacher
from perceptron.schema import validate
from perceptron.web.cache import keep_swept
from perceptron.web.guessing import Guesses
from perceptron.web.outages import Breaker, connect_to_redis
from perceptron.web.quick_polls import QuickPolls, bearer_of
from perceptron.web.settings import HostSettings, host
from perceptron.web.spam_schemas import Correction, Email, WithThreshold
from perceptron.web.turns import turns


class CachedFilters:
    """The work is imported on first use, as for the spam page."""

    @contextmanager
    def _still_kept(self) -> Iterator[None]:
        from perceptron.web.spam_filters import ExpiredError

        try:
            yield
        except ExpiredError:
            message = "The server no longer has this filter. The teacher must start the game again."
            raise ConflictError(message, "filter") from None

    def _judged(self, which: Json, text: str) -> Json:
        from perceptron.web.spam_filters import judged

        validate(WithThreshold, which, host().limits)
        with self._still_kept():
            return judged(validate(Email, {**which, "text": text}, host().limits))

    def is_spam(self, which: Json, text: str) -> bool:
        return bool(self._judged(which, text)["label"] == "spam")

    def corrected(self, which: Json, spam: str) -> tuple[Json, list[Json]]:
        from perceptron.web.spam_filters import corrected

        if not which.get("model"):
            # With only its few words to move, it would raise the bias until everything was spam.
            found = self._judged(which, spam)
            (_, bias), *weights = ([term["word"], term["weight"]] for term in found["terms"])
            weights += [[word, 0] for word in found["unknown"]]
            which = {**which, "weights": weights, "bias": bias}
        with self._still_kept():
            lesson = {**which, "text": spam, "label": "spam"}
            found = corrected(validate(Correction, lesson, host().limits))
        new: Json = {name: found[name] for name in ("model", "weights", "bias") if name in found}
        return {**new, "threshold": which.get("threshold")}, found["moves"]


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
