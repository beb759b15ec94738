"""Every refusal leaves as {"error": {"message", "field"}}, or as a page to a lost visitor."""

from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from perceptron.learning.refusal import InputError
from perceptron.limits import COUNTS
from perceptron.web.settings import host


def error_body(error: InputError | HTTPException) -> dict[str, Any]:
    """A refusal's own attributes go with it, such as the place of a syntax error."""
    if isinstance(error, InputError):
        return {"error": vars(error)}
    return {"error": {"message": error.description, "field": "body"}}


def handle_errors(app: Flask) -> None:
    @app.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[Response, int]:
        return jsonify(error_body(error)), getattr(error, "status", 400)

    @app.errorhandler(RequestEntityTooLarge)
    def refuse_size(_: RequestEntityTooLarge) -> tuple[Response, int]:
        upload = request.mimetype == "multipart/form-data"
        name = "upload_bytes" if upload else "json_bytes"
        message = f"The limit is {getattr(host().limits, name):,} {COUNTS[name]}"
        message += f", in at most {request.max_form_parts:,} files." if upload else "."
        return jsonify(error_body(InputError(message, "data" if upload else "body"))), 413

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        for_program = request.path.startswith("/api/")
        body = error_body(error) if for_program else render_template("error.html", error=error)
        response = make_response(body, error.code)
        response.headers.extend(h for h in error.get_headers() if h[0] != "Content-Type")
        return response
