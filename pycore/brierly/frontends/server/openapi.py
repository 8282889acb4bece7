"""The OpenAPI description of the HTTP API."""

from typing import Any

from brierly.base.arguments import parse_hint
from brierly.base.remarks import AnswerJson
from brierly.frontends.server.discovery import API, JSON
from brierly.frontends.server.query import fits_a_query, takes_get
from brierly.frontends.server.schemas import Schema, argument_schema, input_schema, output_schema, schema_of
from brierly.operations.table import OPERATIONS, Operation
from brierly.version import __version__
from brierly.views.documents import DISCLAIMER

_ERROR: Schema = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {
                "code": {"type": "string", "description": "A stable name for the kind of error."},
                "message": {"type": "string", "description": "Where, which value, why, and what to do."},
                "answers": {"type": "array", "items": schema_of(parse_hint(AnswerJson), is_input=False)},
            },
        }
    },
}
_REFUSALS = {
    "400": "The body is not a JSON object.",
    "413": "The body is over 10 MB.",
    "422": "The arguments give no result.",
}


def openapi() -> dict[str, Any]:
    paths = {f"/{API}/{name}": _methods(operation) for name, operation in OPERATIONS.items()}
    for path, name, summary in (
        ("", "index", "The operations."),
        ("/settings", "settings", "The settings and presets."),
    ):
        paths[f"/{API}{path}"] = {
            "get": {"operationId": name, "responses": {"200": _reply(summary, {"type": "object"})}}
        }
    schemas = {name: output_schema(operation) for name, operation in OPERATIONS.items()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Brierly", "version": __version__, "description": DISCLAIMER, "termsOfService": "/terms"},
        "paths": paths,
        "components": {"schemas": schemas | {"error": _ERROR}},
    }


def _methods(operation: Operation) -> dict[str, Any]:
    replies = {"200": _reply("The result.", {"$ref": f"#/components/schemas/{operation.name}"})}
    replies |= {status: _reply(why, {"$ref": "#/components/schemas/error"}) for status, why in _REFUSALS.items()}
    shared = {"summary": operation.summary, "responses": replies}
    body = {"required": True, "content": {JSON: {"schema": input_schema(operation), "example": operation.example}}}
    methods: dict[str, Any] = {"post": {"operationId": operation.name, "requestBody": body, **shared}}
    if takes_get(operation):
        methods["get"] = {"operationId": f"get_{operation.name}", "parameters": _parameters(operation), **shared}
    return methods


def _parameters(operation: Operation) -> list[dict[str, Any]]:
    schemas: dict[str, Schema] = {}
    for argument in filter(fits_a_query, operation.arguments):
        if argument.hint.properties:
            # An argument of the same name as a setting is the one that the query gives.
            schemas = {**argument.hint.properties.schemas, **schemas}
        else:
            schemas[argument.name] = argument_schema(argument)
    required = [argument.name for argument in operation.arguments if argument.required]
    return [
        {"name": name, "in": "query", "required": name in required, "schema": schema}
        for name, schema in schemas.items()
    ]


def _reply(description: str, schema: Schema) -> dict[str, Any]:
    return {"description": description, "content": {JSON: {"schema": schema}}}
