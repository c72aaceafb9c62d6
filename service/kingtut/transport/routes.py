"""The HTTP paths of the calls, read from the schema."""

from typing import NamedTuple

from google.api import annotations_pb2

from kingtut.api.calls import CALLS, Call


class Route(NamedTuple):
    call: Call
    verb: str
    protocol: str


def rpc_path(call: Call) -> str:
    """The call's path in gRPC and Connect."""
    return f"/{call.method.containing_service.full_name}/{call.name}"


def _rest(call: Call) -> tuple[str, Route]:
    rule = call.method.GetOptions().Extensions[annotations_pb2.http]
    verb = rule.WhichOneof("pattern")
    return getattr(rule, verb), Route(call, verb.upper(), "rest")


ROUTES = dict(map(_rest, CALLS)) | {rpc_path(c): Route(c, "POST", "connect") for c in CALLS}
