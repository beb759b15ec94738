"""What every answer gets on its way out: the security policy, and compression."""

import gzip

from flask import Response, request

from perceptron.web.settings import host

# Plotly styles its charts inline, and exports them through data and blob images.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors {}"
)
SMALLEST_WORTH_COMPRESSING = 1400  # one packet


def finish(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY.format(host().frame_ancestors)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers.setdefault(
        "Cache-Control", "no-store" if request.path.startswith("/api/") else "no-cache"
    )
    large = (response.content_length or 0) > SMALLEST_WORTH_COMPRESSING
    if large and not response.content_encoding and not response.is_streamed:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), 1, mtime=0))
            response.content_encoding = "gzip"
    return response
