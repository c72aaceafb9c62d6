"""How the reference describes a refusal over REST."""

from kingtut.codes import Code
from kingtut.shapes import Json
from kingtut.transport.reference.json_schema import enum_schema, open_enum, ref
from kingtut.transport.reference.schema import Enum, Reference
from kingtut.transport.statuses import CODE_OF

REFUSAL = (
    "A refusal has a `message` for developers, and `details`. The first detail is an ErrorInfo, "
    "with a `reason` for programs and `metadata` about the move or field at fault. A "
    "LocalizedMessage follows, in words for players, and a RetryInfo where waiting helps. The "
    "first fault counts: the API key, the request, the state, then each move in turn."
)
REFUSAL_EXAMPLE: Json = {
    "error": {
        "code": 400,
        "status": Code.FAILED_PRECONDITION.name,
        "message": "The 9 of hearts in slot 2 is covered.",
        "details": [
            {
                "@type": "type.googleapis.com/google.rpc.ErrorInfo",
                "reason": "CARD_COVERED",
                "domain": "kingtut",
                "metadata": {
                    "moveIndex": "0",
                    "cards": "9H",
                    "slots": "2",
                    "slot": "2",
                    "total": "9",
                },
            },
            {
                "@type": "type.googleapis.com/google.rpc.LocalizedMessage",
                "locale": "en-US",
                "message": "The 9 of hearts is covered.",
                "reason": "CARD_COVERED",
                "domain": "kingtut",
            },
        ],
    }
}


def error_schemas(api: Reference) -> Json:
    return {
        "ErrorResponse": {
            "type": "object",
            "description": REFUSAL,
            "properties": {"error": ref("ErrorStatus")},
            "required": ["error"],
            "examples": [REFUSAL_EXAMPLE],
        },
        "ErrorStatus": _status(api),
        "ErrorInfo": _detail(),
        "ErrorReason": enum_schema(Enum("Why a call was refused.", api.reasons)),
    }


def _text(description: str) -> Json:
    return {"type": "string", "description": description}


def _status(api: Reference) -> Json:
    codes = sorted({CODE_OF[reason].name for reason in api.reasons})
    properties = {
        "code": {"type": "integer", "description": "The HTTP status."},
        "status": _text("The gRPC status code.") | {"examples": codes},
        "message": _text("What is wrong, for a developer."),
        "details": {"type": "array", "items": ref("ErrorInfo")},
    }
    return {
        "type": "object",
        "description": "A refusal, in the form of Google's AIP-193.",
        "properties": properties,
        "required": list(properties),
    }


def _detail() -> Json:
    """One type for every kind of detail, so that a client can also read a kind added later."""
    return {
        "type": "object",
        "description": "An ErrorInfo, a LocalizedMessage or a RetryInfo of google.rpc, or a kind "
        "added later. Each repeats the `reason` and `domain` of the ErrorInfo.",
        "properties": {
            "@type": _text('The kind, as in "type.googleapis.com/google.rpc.ErrorInfo".'),
            "reason": open_enum("ErrorReason") | {"description": "The cause, for programs."},
            "domain": _text('Always "kingtut".'),
            "metadata": {
                "type": "object",
                "description": "ErrorInfo: facts about a refused move, such as `moveIndex`, its "
                "place in `moves` from 0; or the `field` at fault, as its reason describes.",
                "additionalProperties": {"type": "string"},
            },
            "locale": _text('LocalizedMessage: the language, such as "en-US".'),
            "message": _text("LocalizedMessage: a sentence to show to a player."),
            "retryDelay": _text('RetryInfo: how long to wait, as in "1s".'),
        },
        "required": ["@type", "reason", "domain"],
    }
