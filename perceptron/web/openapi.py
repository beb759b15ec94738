"""The OpenAPI description, drawn from the routes and the schemas that they take."""

import inspect
import re
from typing import Any

from flask import Flask, request
from pydantic import BaseModel, TypeAdapter
from werkzeug.routing import Rule

from perceptron.web.endpoints import Takes

_REFERENCE = "#/components/schemas/{model}"
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}


class Cause(BaseModel):
    message: str
    field: str


class Refusal(BaseModel):
    error: Cause


def describe(app: Flask) -> dict[str, Any]:
    schemas: dict[str, Any] = {}
    paths: dict[str, dict[str, Any]] = {}
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/api/"):
            path = re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule)
            (method,) = (each.lower() for each in (rule.methods or set()) - {"HEAD", "OPTIONS"})
            view = app.view_functions[rule.endpoint]
            paths.setdefault(path, {})[method] = _operation(rule, view, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Perceptron Lab", "version": "1"},
        "servers": [{"url": request.script_root or "/"}],
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _operation(rule: Rule, view: Any, schemas: dict[str, Any]) -> dict[str, Any]:
    def schema(model: type) -> dict[str, Any]:
        found = TypeAdapter(model).json_schema(ref_template=_REFERENCE)
        schemas.update(found.pop("$defs", {}))
        return found

    def content(kind: type | str) -> dict[str, Any]:
        return (
            {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": schema(kind)}}
        )

    takes: Takes | None = getattr(view, "takes", None)
    summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
    refusal = content(Refusal)
    operation = {
        "operationId": rule.endpoint,
        "summary": summary,
        "description": description,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in sorted(rule.arguments)
        ]
        + [
            {"name": name, "in": "query", "schema": {"type": "integer"}}
            for name in re.findall(r"`\?(\w+)=[N1]`", f"{summary} {description}")
        ],
        "responses": {
            "200": {
                "description": "Done",
                "content": content(takes.answers if takes else "application/json"),
            },
            "4XX": {"description": "Refused", "content": refusal},
            "503": {"description": "Busy: see Retry-After", "content": refusal},
        },
    }
    if takes is None:
        return operation
    body = content(takes.model)
    if takes.files is not None:
        form = schema(takes.model)
        form["properties"].update(dict.fromkeys(takes.files, _FILES))
        body = {"multipart/form-data": {"schema": form}}
    return {**operation, "requestBody": {"required": True, "content": body}}
