"""The one path of a call, whatever its protocol: identify, parse, handle, search, count."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from itertools import count
from time import perf_counter
from typing import ClassVar, Generic, Protocol, TypeVar

from google.protobuf.message import Message

from kingtut.api.access import identify
from kingtut.api.calls import Call
from kingtut.api.config import Config
from kingtut.api.pool import SolverPool
from kingtut.api.search import Search
from kingtut.codes import Code
from kingtut.rules.errors import KingTutError, Reason
from kingtut.shapes import Json
from kingtut.transport.statuses import DEADLINE_EXCEEDED, ErrorStatus, status_of

R = TypeVar("R")

_REQUEST_ID = re.compile(r"[\w.:/+=@-]{1,128}", re.ASCII)
_PROCESS_ID = secrets.token_hex(6)
_serial_numbers = count()


class Exchange(Generic[R]):
    """One call, from its arrival to its line in the log.

    Each protocol has a subclass, which reads the request and gives an answer of type R.
    """

    protocol: str
    timeout: float | None = None
    """How long the caller will wait for a search, where the protocol leaves that to us."""
    tenant: str | None = None
    code = Code.OK
    """The status code that the caller got, or CANCELLED if it left first."""
    outcome = Code.OK.name
    """For the metrics and the log: a refusal's reason, or else the name of the code."""
    bug: Exception | None = None

    def __init__(self, call: Call | None, headers: Mapping[str, str]) -> None:
        self.started = perf_counter()
        self.call = call
        self.headers = headers
        given = headers.get("x-request-id")
        if given and _REQUEST_ID.fullmatch(given):
            self.request_id = given
        else:
            self.request_id = f"{_PROCESS_ID}-{next(_serial_numbers):x}"

    async def read(self, call: Call) -> Message:
        raise NotImplementedError

    def respond(self, call: Call, reply: Json) -> R:
        raise NotImplementedError

    def refuse(self, status: ErrorStatus) -> R:
        raise NotImplementedError

    def code_for(self, status: ErrorStatus) -> Code:
        """A refusal's code, which a protocol may prescribe for its own faults."""
        return status.code

    def why_cancelled(self) -> Code:
        return Code.CANCELLED


class Observer(Protocol):
    """What counts and logs the calls."""

    def record(self, exchange: Exchange[R]) -> None: ...

    def count_searches(self, change: int) -> None: ...


class Pipeline:
    reply_headers: ClassVar[Mapping[str, str]] = {}
    """Headers that the protocols add to all that they send."""

    def __init__(self, config: Config, pool: SolverPool, observer: Observer) -> None:
        self.config, self._pool, self._observer = config, pool, observer

    async def admit(self, exchange: Exchange[R], call: Call) -> tuple[Config, Message]:
        """Identify the caller, and give the request and the server that is to handle it."""
        config = self.config
        api_key = api_key_in(exchange.headers) if config.api_keys else ""
        exchange.tenant = identify(config, call.access, api_key)
        return config, await exchange.read(call)

    async def answer(self, exchange: Exchange[R], call: Call) -> R:
        """The reply or the refusal. Cancel this when the caller leaves, which stops its search."""
        try:
            config, request = await self.admit(exchange, call)
            reply = call.handle(config, request, exchange.tenant)
            if isinstance(reply, Search):
                reply = await self._search(reply, exchange.timeout)
            return exchange.respond(call, reply)
        except asyncio.CancelledError:
            exchange.code = exchange.why_cancelled()
            exchange.outcome = exchange.code.name
            raise
        except Exception as error:
            return _refuse(exchange, error)
        finally:
            self._observer.record(exchange)

    def turn_away(self, exchange: Exchange[R], error: KingTutError) -> R:
        """Refuse and count a request that is not a call."""
        answer = _refuse(exchange, error)
        self._observer.record(exchange)
        return answer

    async def _search(self, search: Search, timeout: float | None) -> Json:
        self._observer.count_searches(+1)
        try:
            async with asyncio.timeout(timeout):
                return search.reply(await self._pool.run(search))
        finally:
            self._observer.count_searches(-1)


def api_key_in(headers: Mapping[str, str]) -> str:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    bearer = credentials.strip() if scheme.lower() == "bearer" else ""
    return headers.get("x-api-key") or bearer


def server_failed(request_id: str) -> KingTutError:
    return KingTutError(Reason.INTERNAL, f"The server failed on request {request_id}.")


def _refuse(exchange: Exchange[R], error: Exception) -> R:
    if isinstance(error, KingTutError):
        status = status_of(error)
    elif isinstance(error, TimeoutError):
        status = DEADLINE_EXCEEDED
    else:
        exchange.bug = error
        status = status_of(server_failed(exchange.request_id))
    exchange.code = exchange.code_for(status)
    exchange.outcome = status.reason or status.code.name
    return exchange.refuse(status._replace(code=exchange.code))
