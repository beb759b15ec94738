"""Answers the commonest request of all, “is there anything new?”, from memory and without Flask.

A hall asks it over a thousand times a second. Whatever is not sure to be answered with “no” goes
on to the app, whose look at the store then serves the polls of the next tenth of a second.
"""

import re
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from perceptron.classroom.room import Room

FRESH_SECONDS = 0.1
MOST_ROOMS = 1_000
_POLL = re.compile(r"/api/rooms/(\w+)")
_HEADERS = [("Content-Type", "application/json"), ("Cache-Control", "no-store")]


def bearer_of(environ: WSGIEnvironment) -> str:
    scheme, _, credential = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(credential.strip()) if scheme.lower() == "bearer" else ""


class QuickPolls:
    def __init__(self) -> None:
        self._seen: dict[str, tuple[float, Room]] = {}

    def note(self, room: Room) -> None:
        if len(self._seen) >= MOST_ROOMS:
            self._seen.clear()
        self._seen[room.code] = time.monotonic() + FRESH_SECONDS, room

    def _unchanged(self, environ: WSGIEnvironment) -> Room | None:
        asked = environ["REQUEST_METHOD"] == "GET" and _POLL.fullmatch(environ["PATH_INFO"])
        if not asked or not (seen := self._seen.get(asked[1])):
            return None
        until, room = seen
        if time.monotonic() > until or environ.get("QUERY_STRING") != f"seen={room.revision}":
            return None
        member = room.member_with(bearer_of(environ))
        return room if member and member not in room.removed else None

    def before(self, app: WSGIApplication) -> WSGIApplication:
        def outer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            if not (room := self._unchanged(environ)):
                return app(environ, start_response)
            body = b'{"revision":%d}\n' % room.revision
            start_response("200 OK", [*_HEADERS, ("Content-Length", str(len(body)))])
            return [body]

        return outer
