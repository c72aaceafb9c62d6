"""The OpenAPI 3.1 document, derived from the schema so that the two cannot disagree."""

import json

from kingtut import __version__
from kingtut.rules.errors import Reason
from kingtut.shapes import Json, present
from kingtut.transport.reference.json_schema import enum_schema, open_enum, ref
from kingtut.transport.reference.refusals import error_schemas
from kingtut.transport.reference.schema import Field, Operation, Reference, reference
from kingtut.transport.statuses import http_status

TITLE = "King Tut API"
OVERVIEW = (
    "Rules and a solver for King Tut solitaire and its Pyramid relatives. The server stores "
    "nothing: deal a game, then send the `state` of the latest reply with each call. To undo, send "
    "an older one. Each reply holds all that a frontend needs to draw and animate the game.",
    'A card is a rank from "A23456789TJQK" and a suit from "CDHS", such as "9H". Slots are '
    "numbered from 0 in dealing order: in a plain pyramid from the apex, row by row, left to "
    "right.",
    "Bodies are proto3 JSON. Replies use lowerCamelCase and include fields at their default "
    "values. Requests may also use snake_case, and an unknown field or enum value is an error that "
    "names it. Clients must tolerate new fields, enum values, events and error reasons.",
    "A server that has API keys takes one as `Authorization: Bearer KEY` or `X-Api-Key: KEY`. Each "
    "call needs it unless its description says otherwise.",
)
_SCALARS: dict[str, Json] = {
    "string": {"type": "string"},
    "boolean": {"type": "boolean"},
    "integer": {"type": "integer", "format": "int32"},
    "duration": {"type": "string", "pattern": r"^[0-9]+(\.[0-9]{1,9})?s$", "examples": ["0.5s"]},
    "timestamp": {"type": "string", "format": "date-time"},
    "map": {"type": "object", "additionalProperties": {"type": "string"}},
}


def document() -> Json:
    """The document that /openapi.json serves."""
    api = reference()
    bodies = [call.request for call in api.calls if call.method != "GET"]
    used = api.reachable([*bodies, *(call.reply for call in api.calls)])
    return {
        "openapi": "3.1.0",
        "info": {
            "title": TITLE,
            "version": __version__,
            "description": "\n\n".join(OVERVIEW),
            "license": {"name": "Apache 2.0", "identifier": "Apache-2.0"},
        },
        # Relative to this document, so that it is also right behind a path prefix.
        "servers": [{"url": "."}],
        "tags": [{"name": name, "description": text} for name, text in api.services.items()],
        "security": [{"bearer": []}, {"apiKey": []}, {}],
        "paths": {call.path: {call.method.lower(): _operation(api, call)} for call in api.calls},
        "components": {
            "schemas": {name: _message(api, name) for name in api.messages if name in used}
            | {name: enum_schema(enum) for name, enum in api.enums.items()}
            | error_schemas(api),
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "description": "An API key."},
                "apiKey": {"type": "apiKey", "in": "header", "name": "X-Api-Key"},
            },
        },
    }


def _content(name: str, **more: Json) -> Json:
    return {"application/json": {"schema": ref(name), **more}}


def _operation(api: Reference, call: Operation) -> Json:
    operation: Json = {
        "operationId": call.name,
        "tags": [call.service],
        "summary": call.description.partition(". ")[0].rstrip("."),
        "description": call.description,
    }
    if call.is_public:
        operation["security"] = []
    if call.method == "GET":
        operation["parameters"] = [
            {
                "name": field.name,
                "in": "query",
                "description": field.description,
                "schema": _field(api, field, in_replies=False),
            }
            for field in api.messages[call.request].fields
        ]
    else:
        examples = {
            f"example{number}": present(value=json.loads(text), description=call.needs or None)
            for number, text in enumerate(call.examples, 1)
        }
        operation["requestBody"] = {
            "required": bool(api.required(call.request)),
            "content": _content(call.request, examples=examples),
        }
    statuses = sorted({http_status(reason) for reason in call.refusals})
    operation["responses"] = {
        "200": _reply(api, call),
        **{str(status): _refusal(api, call, status) for status in statuses},
        "default": {"description": "Any other refusal.", "content": _content("ErrorResponse")},
    }
    return operation


def _reply(api: Reference, call: Operation) -> Json:
    message = api.messages[call.reply]
    reply: Json = {"description": message.description, "content": _content(call.reply)}
    if any(field.name == "game" for field in message.fields):
        reply["links"] = {
            then.name: {
                "operationId": then.name,
                "requestBody": {"state": "$response.body#/game/state"},
            }
            for then in api.calls
            if "state" in api.required(then.request)
        }
    return reply


def _refusal(api: Reference, call: Operation, status: int) -> Json:
    reasons = [reason for reason in call.refusals if http_status(reason) == status]
    response: Json = {
        "description": "\n".join(f"- `{reason}`: {api.reasons[reason]}" for reason in reasons),
        "content": _content("ErrorResponse"),
        "x-reasons": reasons,
    }
    if Reason.SOLVER_BUSY in reasons:
        wait = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    return response


def _message(api: Reference, name: str) -> Json:
    message, in_replies = api.messages[name], api.in_replies(name)
    schema: Json = {
        "type": "object",
        "description": message.description,
        "properties": {field.name: _field(api, field, in_replies) for field in message.fields},
    }
    if required := api.required(name):
        schema["required"] = required
    if not in_replies:
        # Whatever a reply can hold stays open, so that clients survive new fields.
        schema["additionalProperties"] = False
    if message.oneofs:
        # Validators enforce this, and generators make one plain type of it. With `oneOf`, many
        # make a class for each branch, and fail on a branch that is added later.
        schema["dependentSchemas"] = {
            member: {
                "not": {"anyOf": [{"required": [rival]} for rival in group if rival != member]}
            }
            for group in message.oneofs
            for member in group
        }
        if all(field.oneof for field in message.fields):
            schema["minProperties"] = 1
    return schema


def _field(api: Reference, field: Field, in_replies: bool) -> Json:
    if field.type in api.enums and in_replies:
        one = open_enum(field.type)
    else:
        one = _SCALARS.get(field.type) or ref(field.type)
    schema = {"type": "array", "items": one} if field.repeated else one
    return schema | {"description": field.description}
