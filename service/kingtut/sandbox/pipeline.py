"""The sandbox's one more step, which takes a call in. From there on, all is as in `serve`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from google.protobuf.message import Message

from kingtut.api.calls import Call
from kingtut.api.config import Config
from kingtut.rules.errors import KingTutError
from kingtut.sandbox.refusals import refuse
from kingtut.sandbox.states import prepare_states
from kingtut.sandbox.world import fixed, read_now
from kingtut.server.sandbox_keys import API_KEY_DIGEST, TENANT
from kingtut.transport.pipeline import Exchange, Pipeline, R, api_key_in
from kingtut.trust.tenants import find_tenant


class SandboxPipeline(Pipeline):
    reply_headers: ClassVar[Mapping[str, str]] = {"x-kingtut-sandbox": "true"}

    async def admit(self, exchange: Exchange[R], call: Call) -> tuple[Config, Message]:
        headers = exchange.headers
        if "x-request-id" not in headers:
            exchange.request_id = "sandbox"
        if reason := headers.get("x-kingtut-refuse"):
            with suppress(KingTutError):  # A request that is left unread closes its connection.
                await exchange.read(call)
            refuse(self.config, reason, exchange.request_id)
        now = read_now(headers.get("x-kingtut-now"))
        # No call needs a key, but only a tenant may do some things.
        exchange.tenant = find_tenant([(TENANT, API_KEY_DIGEST)], api_key_in(headers)) or ""
        request = await exchange.read(call)
        prepare_states(self.config, request, exchange.tenant)
        # The message is the same over every protocol, however its sender spelled it.
        seed = (headers.get("x-kingtut-seed", ""), request.SerializeToString(deterministic=True))
        return fixed(self.config, now, ascii(seed).encode()), request
