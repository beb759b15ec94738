"""What belongs to no one page: the health check, the API's description, and QR codes."""

from typing import Annotated, Any

from flask import Blueprint, current_app
from pydantic import Field

from perceptron.charts import style
from perceptron.learning.refusal import InputError
from perceptron.schema import Schema
from perceptron.web.endpoints import takes
from perceptron.web.openapi import describe
from perceptron.web.settings import host

# A longer link makes squares too fine for a phone at the back of a room.
QR_BYTES = 1_000

blueprint = Blueprint("site", __name__)


@blueprint.app_context_processor
def for_the_layout() -> dict[str, Any]:
    return {"host": host(), "palette": style}


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@blueprint.get("/api/openapi.json")
def openapi() -> dict[str, Any]:
    """This description."""
    return describe(current_app)


class Link(Schema):
    link: Annotated[str, Field(min_length=1)]


@blueprint.post("/api/qr")
@takes(Link)
def qr_code(body: Link) -> dict[str, str]:
    """A link as a QR code: an SVG `image` in a data address."""
    import segno

    if len(body.link.encode()) > QR_BYTES:
        problem = f"The limit is {QR_BYTES:,} characters in a QR code that a room can scan."
        raise InputError(f"{problem} Send the link itself, or the file.", "link")
    code = segno.make_qr(body.link, error="l")  # `make` may pick Micro QR, which phones cannot read
    return {"image": code.svg_data_uri(light="white", omitsize=True)}
