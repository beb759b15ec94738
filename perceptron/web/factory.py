"""Builds the app."""

import gc
import io
import os
import sys
import threading
from collections.abc import Iterable
from importlib import import_module
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, Response

from perceptron.learning.warming import compile_usual_loops
from perceptron.web import assets, headers, home, lab_api, lab_pages, lesson, practice, site, spam
from perceptron.web.cache import open_cache
from perceptron.web.errors import handle_errors
from perceptron.web.job_process import idle_processes
from perceptron.web.job_queue import JobQueue
from perceptron.web.quick_json import QuickJson
from perceptron.web.runs import Runs
from perceptron.web.settings import HostSettings, from_environment
from perceptron.web.turns import taking_turns

BLUEPRINTS = (
    assets.blueprint,
    home.blueprint,
    lab_api.blueprint,
    lab_pages.blueprint,
    lesson.blueprint,
    site.blueprint,
    spam.blueprint,
    practice.blueprint,
)
LATE_IMPORTS = (
    "scipy.optimize",
    "perceptron.readers.logic",
    "perceptron.readers.number_table",
    "perceptron.web.spam_mail",
)
FILES_IN_AN_UPLOAD = 20_000
SWITCH_SECONDS = 0.001  # that a slow request may keep a quick one from Python, at a time
YOUNG_OBJECTS = 20_000  # more than an answer makes, so that most need no collection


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
        jobs=JobQueue(settings.heavy_jobs),
    )
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    handle_errors(app)
    app.after_request(headers.finish)
    app.wsgi_app = taking_turns(app.wsgi_app)  # type: ignore[method-assign,assignment]
    if prefix := settings.prefix.strip("/"):
        app.wsgi_app = _under(f"/{prefix}", app.wsgi_app)  # type: ignore[method-assign,assignment]
    return app


def warm_up() -> None:
    """Get ready for heavy work behind a server that already answers, before anyone needs it."""

    def get_ready() -> None:
        load_libraries()
        idle_processes.warm_one()  # on a first start it compiles, where that holds up no request
        compile_usual_loops()
        gc.freeze()  # or each full collection would walk those libraries' objects again
        gc.set_threshold(YOUNG_OBJECTS)

    sys.setswitchinterval(SWITCH_SECONDS)
    threading.Thread(target=get_ready, daemon=True).start()


def load_libraries() -> None:
    for name in LATE_IMPORTS:
        import_module(name)


def _under(prefix: str, inner: WSGIApplication) -> WSGIApplication:
    """Serve under a path prefix, whether or not the proxy strips it."""

    def outer(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        path = environ["PATH_INFO"]
        if path == prefix or path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        return inner({**environ, "SCRIPT_NAME": prefix, "PATH_INFO": path or "/"}, start_response)

    return outer
