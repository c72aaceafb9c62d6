"""Unary calls in the Connect protocol, with binary or JSON messages."""

import base64

import httpx
from google.protobuf.message import DecodeError
from google.rpc.error_details_pb2 import ErrorInfo

from kingtut.contract.adapters.base import Endpoint, Json, RefusalError, Request
from kingtut.contract.adapters.http import Http, json_body, json_object, unexpected
from kingtut.contract.adapters.schema import from_binary, from_json, rpc_path, to_binary


class Connect(Http):
    def __init__(self, endpoint: Endpoint, binary: bool) -> None:
        super().__init__(endpoint)
        self._binary = binary

    def call(self, method: str, request: Request, api_key: str | None) -> Json:
        kind = "application/proto" if self._binary else "application/json"
        headers = {"content-type": kind, "connect-protocol-version": "1"}
        body = to_binary(method, request) if self._binary else json_body(request)
        response = self.send("POST", rpc_path(method), headers, body, api_key)
        if response.status_code != 200:
            raise _refusal(response)
        if not self._binary:
            return from_json(method, json_object(response))
        if response.headers.get("content-type") != kind:
            raise unexpected(response, kind)
        return from_binary(method, response.content)


def _refusal(response: httpx.Response) -> Exception:
    error, info = json_object(response), ErrorInfo()
    try:
        for detail in error.get("details", []):
            if detail["type"] == "google.rpc.ErrorInfo":
                info.ParseFromString(base64.urlsafe_b64decode(detail["value"] + "=="))
        code, message = error["code"], error.get("message", "")
        if code.islower() and isinstance(message, str):
            metadata = dict(info.metadata)
            return RefusalError(
                code.upper(), message, info.reason, info.domain, metadata, response.status_code
            )
    except (AttributeError, DecodeError, LookupError, TypeError, ValueError):
        pass
    return unexpected(response, "a Connect error")
