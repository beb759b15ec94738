"""What every answer gets on its way out: the security policy, and compression."""

import gzip
from functools import lru_cache

from flask import Response, request
from werkzeug.http import parse_accept_header

from perceptron.web.settings import host

# Plotly styles its charts inline, and exports them through data and blob images.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
SMALLEST_WORTH_COMPRESSING = 1400  # one packet


def finish(response: Response) -> Response:
    headers = response.headers
    # To Chromium `*` means any web page, and not slides that were opened from a file.
    framers = "" if host().frame_ancestors == "*" else f"; frame-ancestors {host().frame_ancestors}"
    headers["Content-Security-Policy"] = POLICY + framers
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"
    if "Cache-Control" not in headers:
        headers.add("Cache-Control", "no-store" if request.path.startswith("/api/") else "no-cache")
    large = (response.content_length or 0) > SMALLEST_WORTH_COMPRESSING
    if large and "Content-Encoding" not in headers and not response.is_streamed:
        headers["Vary"] = "Accept-Encoding"
        if accepts_gzip(request.environ.get("HTTP_ACCEPT_ENCODING")):
            response.set_data(gzip.compress(response.get_data(), 1, mtime=0))
            headers.add("Content-Encoding", "gzip")
    return response


@lru_cache(maxsize=32)
def accepts_gzip(header: str | None) -> bool:
    return bool(parse_accept_header(header)["gzip"])
