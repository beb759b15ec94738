"""Every refusal leaves as {"error": {"message", "field"}}, or as a page to a lost visitor."""

import errno
from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, ServiceUnavailable

from perceptron.learning.refusal import InputError
from perceptron.limits import COUNTS
from perceptron.web.settings import host


class OutOfMemoryError(HTTPException):
    code = 413
    description = "The server ran out of memory on this. Try it with less data."


def error_body(error: InputError | HTTPException) -> dict[str, Any]:
    """A refusal's own attributes go with it, such as the place of a syntax error."""
    if isinstance(error, InputError):
        return {"error": vars(error)}
    told: dict[str, Any] = {"message": error.description, "field": "body"}
    if seconds := getattr(error, "retry_after", None):  # a stream of lines has no header for it
        told["retry_after"] = seconds
    return {"error": told}


def handle_errors(app: Flask) -> None:
    @app.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[Response, int]:
        return jsonify(error_body(error)), getattr(error, "status", 400)

    @app.errorhandler(RequestEntityTooLarge)
    def refuse_size(_: RequestEntityTooLarge) -> tuple[Response, int]:
        upload = request.mimetype == "multipart/form-data"
        message = f"The limit is {host().limits.upload_bytes:,} {COUNTS['upload_bytes']}"
        message += f", in at most {request.max_form_parts:,} files." if upload else "."
        return jsonify(error_body(InputError(message, "data" if upload else "body"))), 413

    @app.errorhandler(MemoryError)
    def own_up_to_memory(_: MemoryError) -> Response:
        return explain(OutOfMemoryError())

    @app.errorhandler(OSError)
    def own_up_to_the_disk(error: OSError) -> Response:
        if error.errno == errno.ENOMEM:
            return explain(OutOfMemoryError())
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise error
        return explain(ServiceUnavailable("The server’s disk is full. Try it with less data."))

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        for_program = request.path.startswith("/api/")
        body = error_body(error) if for_program else render_template("error.html", error=error)
        response = make_response(body, error.code)
        response.headers.extend(h for h in error.get_headers() if h[0] != "Content-Type")
        return response
