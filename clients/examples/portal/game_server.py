"""Calls to the kingtut server, in Connect's JSON."""

import json
from functools import cached_property
from typing import Any

import httpx
import jwt

from portal.refusal import Refusal, server_away

Json = dict[str, Any]

VARIANT = "king-tut"


class GameServer:
    def __init__(self, url: str, tenant: str, api_key: str) -> None:
        self.url = url.rstrip("/")
        self.tenant = tenant
        # It caches the keys, and fetches them again when a receipt names one that it lacks.
        self.public_keys = jwt.PyJWKClient(f"{self.url}/.well-known/jwks.json")
        headers = {"Authorization": f"Bearer {api_key}", "Content-Type": "application/json"}
        self._http = httpx.Client(headers=headers, timeout=40)

    def call(self, method: str, request: Json) -> Json:
        """One call of GameService."""
        url = f"{self.url}/kingtut.v1.GameService/{method}"
        try:
            response = self._http.post(url, content=json.dumps(request))
            reply: Json = response.json()
        except (httpx.HTTPError, ValueError) as error:
            raise server_away() from error
        if response.is_error:
            details = reply.get("details", ())
            raise Refusal(response.status_code, reply["code"], reply["message"], details)
        return reply

    @cached_property
    def rules(self) -> Json:
        """The variant's rules, with no house rules."""
        variants = self.call("ListVariants", {})["variants"]
        rules: Json = next(each["rules"] for each in variants if each["id"] == VARIANT)
        return rules
