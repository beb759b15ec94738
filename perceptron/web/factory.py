"""Builds the app."""

import io
import os
from collections.abc import Iterable
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, Response

from perceptron.web import (
    assets,
    headers,
    home,
    lab_api,
    lab_pages,
    lesson,
    pictures,
    practice,
    rooms,
    site,
    spam,
)
from perceptron.web.cache import open_cache
from perceptron.web.errors import handle_errors
from perceptron.web.job_queue import JobQueue
from perceptron.web.quick_json import QuickJson
from perceptron.web.room_access import Rooms
from perceptron.web.runs import Runs
from perceptron.web.settings import HostSettings, from_environment

BLUEPRINTS = (
    assets.blueprint,
    home.blueprint,
    lab_api.blueprint,
    lab_pages.blueprint,
    lesson.blueprint,
    pictures.blueprint,
    site.blueprint,
    spam.blueprint,
    practice.blueprint,
    rooms.blueprint,
)
FILES_IN_AN_UPLOAD = 20_000


class UploadsInMemory(Request):
    """The readers take a file's bytes whole, so a temporary file would only be one more copy."""

    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        return io.BytesIO()


class WholeResponse(Response):
    """Granian sends a list in one go, and anything else piece by piece."""

    def get_app_iter(self, environ: WSGIEnvironment) -> Iterable[bytes]:
        pieces = super().get_app_iter(environ)
        return pieces if self.is_streamed else list(pieces)


def create_app(settings: HostSettings | None = None) -> Flask:
    settings = settings or from_environment()
    # Arrow's own allocator holds on to tens of megabytes for each of a server's threads.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    app = Flask(__name__, template_folder=assets.ROOT / "templates", static_folder=None)
    app.request_class = UploadsInMemory
    app.response_class = WholeResponse
    app.json = QuickJson(app)
    app.config.update(
        DEBUG=False,
        MAX_CONTENT_LENGTH=settings.limits.upload_bytes,
        MAX_FORM_MEMORY_SIZE=settings.limits.upload_bytes,
        MAX_FORM_PARTS=FILES_IN_AN_UPLOAD,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions.update(
        host=settings,
        cache=open_cache(settings),
        runs=Runs(settings),
        rooms=Rooms(settings),
        jobs=JobQueue(settings.heavy_jobs),
    )
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    handle_errors(app)
    app.after_request(headers.finish)
    app.wsgi_app = app.extensions["rooms"].polls.before(app.wsgi_app)  # type: ignore[method-assign]
    if prefix := settings.prefix.strip("/"):
        app.wsgi_app = _under(f"/{prefix}", app.wsgi_app)  # type: ignore[method-assign,assignment]
    return app


def _under(prefix: str, inner: WSGIApplication) -> WSGIApplication:
    """Serve under a path prefix, whether or not the proxy strips it."""

    def outer(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        path = environ["PATH_INFO"]
        if path == prefix or path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        return inner({**environ, "SCRIPT_NAME": prefix, "PATH_INFO": path or "/"}, start_response)

    return outer
