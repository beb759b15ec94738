"""Answers as JSON. They run to megabytes, and orjson writes them ten times as fast as `json`."""

import json
from dataclasses import asdict
from typing import Any

import orjson
from flask import Response
from flask.json.provider import DefaultJSONProvider


def json_line(value: Any) -> bytes:
    try:
        return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError:  # it refuses half a character, and an integer past 64 bits
        return f"{json.dumps(value, default=asdict)}\n".encode()


class QuickJson(DefaultJSONProvider):
    sort_keys = False

    def response(self, *args: Any, **kwargs: Any) -> Response:
        return Response(json_line(self._prepare_response_obj(args, kwargs)), mimetype=self.mimetype)
