"""The paths of the calls, made from the schema."""

from typing import NamedTuple

from google.api import annotations_pb2

from kingtut.api.calls import CALLS, Call
from kingtut.rules.errors import KingTutError, Reason, quoted

RPC_PREFIX = "/kingtut.v1."
"""How the path of every gRPC, gRPC-Web and Connect call begins."""


class Route(NamedTuple):
    call: Call
    verb: str


def rpc_path(call: Call) -> str:
    """The call's path in gRPC and Connect."""
    return f"/{call.method.containing_service.full_name}/{call.name}"


def _rest(call: Call) -> tuple[str, Route]:
    rule = call.method.GetOptions().Extensions[annotations_pb2.http]
    verb = rule.WhichOneof("pattern")
    return getattr(rule, verb), Route(call, verb.upper())


ROUTES = dict(map(_rest, CALLS)) | {rpc_path(c): Route(c, "POST") for c in CALLS}


def not_found(path: str) -> KingTutError:
    return KingTutError(Reason.NOT_FOUND, f"Nothing is served at {quoted(path)}. See /docs.")


def wrong_method(path: str, allowed: str, used: str) -> KingTutError:
    return KingTutError(
        Reason.METHOD_NOT_ALLOWED, f"{path or 'This server'} takes {allowed}, not {used}."
    )
