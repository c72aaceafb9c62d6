"""Calls to the kingtut server, in Connect's JSON."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import Lock
from typing import Any

import httpx
import jwt
from pydantic import BaseModel, Field

from portal.refusal import Refusal, server_away, set_up_wrongly

Json = dict[str, Any]

VARIANT = "king-tut"
# This game is a single king, which removes itself. So it is dealt won, with a receipt.
_INSTANT_WIN = {"number": "3", "houseRules": {"rows": 1, "autoKings": True}}
# Each reply that the portal asks for has one of these fields, and a gateway's own JSON has none.
_MARKS_OF_A_REPLY = {"game", "variants", "verdict", "reason"}


class ServerRefusal(BaseModel):
    """The game server always gives details. An error without them is from a gateway."""

    code: str
    message: str
    details: list[Json] = Field(min_length=1)


class GameServer:
    def __init__(self, url: str, tenant: str, api_key: str) -> None:
        self.url = url.rstrip("/")
        self.tenant = tenant
        # It caches the keys, and fetches them again when a receipt names one that it lacks.
        self._public_keys = jwt.PyJWKClient(f"{self.url}/.well-known/jwks.json")
        headers = {"Authorization": f"Bearer {api_key}", "Content-Type": "application/json"}
        self._http = httpx.Client(headers=headers, timeout=25)
        self._is_set_up = False
        self._searching = Lock()

    def call(self, method: str, request: Json, service: str = "GameService") -> Json:
        """The reply to one call. Every failure is a `Refusal`."""
        url = f"{self.url}/kingtut.v1.{service}/{method}"
        try:
            response = self._http.post(url, content=json.dumps(request))
            reply: Json = response.json()
            if response.is_success and isinstance(reply, dict) and reply.keys() & _MARKS_OF_A_REPLY:
                return reply
            refusal = ServerRefusal.model_validate(reply)
        except (httpx.HTTPError, ValueError) as error:
            raise server_away() from error
        if refusal.code == "unauthenticated":
            raise set_up_wrongly("the game server does not know PORTAL_API_KEY")
        raise Refusal(response.status_code, refusal.code, refusal.message, refusal.details)

    @contextmanager
    def turn_to_search(self) -> Iterator[None]:
        """Lets one request of this worker make long solver calls, and refuses the others at once.

        A crowd would otherwise fill the solver's queue, and hold the threads that moves need.
        """
        if not self._searching.acquire(blocking=False):
            raise Refusal(503, "unavailable", "The solver is at work for another player.")
        try:
            yield
        finally:
            self._searching.release()

    def deal(self, request: Json) -> Json:
        """A new game, once it is certain that the portal would accept a win of it."""
        if not self._is_set_up:
            self._check_set_up()
            self._is_set_up = True
        game: Json = self.call("NewGame", request)["game"]
        return game

    def _check_set_up(self) -> None:
        """Only a receipt shows which tenant the game server takes this portal for."""
        tenant = self.verify(self.call("NewGame", _INSTANT_WIN)["game"]["receipt"]).get("tenant")
        if tenant is None:
            raise set_up_wrongly("the game server has no API keys. Start it with KINGTUT_API_KEYS")
        if tenant != self.tenant:
            raise set_up_wrongly(f"PORTAL_TENANT is {self.tenant}, but its API key is {tenant}'s")

    def verify(self, receipt: str) -> Json:
        """The claims of a receipt that the game server signed."""
        try:
            key = self._public_keys.get_signing_key_from_jwt(receipt)
            return jwt.decode(receipt, key, algorithms=["EdDSA"], issuer="kingtut")
        except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, json.JSONDecodeError) as error:
            raise server_away() from error
        except jwt.PyJWTError as error:
            raise Refusal(403, "permission_denied", "This receipt is not genuine.") from error

    @cached_property
    def rules(self) -> Json:
        """The variant's rules, with no house rules."""
        variants = self.call("ListVariants", {})["variants"]
        rules: Json = next(each["rules"] for each in variants if each["id"] == VARIANT)
        return rules
