"""Carrying out the steps of one case."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from kingtut.contract import referee
from kingtut.contract.receipts import read_receipt
from kingtut.contract.refusals import require_refusal
from kingtut.contract.suite import FIRST_VERSION, LATEST_VERSION, VERSIONS
from kingtut.contract.values import MismatchError, fits, require, resolve, shown
from kingtut.remote.base import Adapter, RefusalError
from kingtut.remote.http import HttpAdapter, is_json, json_object
from kingtut.remote.rest import refusal
from kingtut.remote.schema import METHODS
from kingtut.shapes import Json

_PAUSES = (0.25, 0.5, 1, 2, 4, 8)
"""Seconds to wait, in turn, for a server that is busy with other people's calls."""


@dataclass(frozen=True)
class Subject:
    """The server under test, over one protocol, and what its owner has told us about it."""

    protocol: str
    adapter: Adapter
    api_key: str | None = None
    other_api_key: str | None = None
    solver_capacity: int | None = None
    heavy: bool = False
    as_tenant: bool = False
    version: str = LATEST_VERSION
    """The version of the API that the server is held to."""

    def has(self, version: str) -> bool:
        """Whether the server must have what this version of the API brought."""
        return VERSIONS.index(version) <= VERSIONS.index(self.version)


def patiently(send: Callable[[], Json]) -> Json:
    for pause in _PAUSES:
        try:
            return send()
        except RefusalError as error:
            if not error.is_busy:
                raise
        time.sleep(pause)
    return send()


class Steps:
    def __init__(self, subject: Subject, variables: Json) -> None:
        self._subject = subject
        self._variables = resolve(variables, {})
        self._sent = 0
        self.doing = ""
        """The latest request, for the report of a failure."""
        self.covered: set[str] = set()
        """The methods that answered, and the reasons that were given, as expected."""

    def run(self, steps: list[Json]) -> None:
        for step in steps:
            (kind, argument), *rest = step.items()
            options = dict(rest)
            if not self._subject.has(options.pop("since", FIRST_VERSION)):
                continue
            kind = self._resolve(kind)
            if kind in METHODS:
                self._call(kind, argument, **options)
            else:
                getattr(self, f"_{kind}")(argument, **options)

    def _call(self, method: str, request: Any, key: str = "own", **checks: Any) -> None:
        request = self._resolve(request)
        api_key = {
            "own": self._subject.api_key,
            "other": self._subject.other_api_key,
            "wrong": "not-a-key-of-any-tenant",
            "none": None,
        }[self._resolve(key)]
        self._note(method, request)
        if self._judge(lambda: self._subject.adapter.call(method, request, api_key), **checks):
            self.covered.add(method)

    def _http(self, line: str, headers: Any = None, body: str = "", **checks: Any) -> None:
        """A plain HTTP request, such as "GET /healthz"."""
        line, headers = self._resolve([line, headers or {}])
        self._note(line, body)
        self._judge(lambda: self._fetch(line, headers, body), **checks)

    def _play(self, request: Any, moves: str, per_call: Any, expect: Any) -> None:
        """A numbered game, with the rules engine as referee of each reply."""
        request, moves, per_call = self._resolve([request, moves, per_call])
        for method, body, reply in referee.script(
            request, moves, per_call, self._subject.has("1.1")
        ):
            self._call(method, body, expect=reply)
        require(self._resolve(expect), self._variables)

    def _repeat(self, steps: list[Json], until: Any, at_most: int) -> None:
        for _ in range(at_most):
            self.run(steps)
            if fits(until, self._variables):
                return
        raise MismatchError(f"Still not {shown(until)} after {at_most} rounds.")

    def _wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def _crowd(self, method: str, request: Any, refused: Any) -> None:
        """More calls at once than the solver takes. At least one must be refused.

        A server may answer identical calls with one search, so `$caller` gives each its own digits.
        """
        subject = self._subject
        count = (subject.solver_capacity or 0) + 3
        requests = [resolve(request, self._variables | {"caller": f"{n:03}"}) for n in range(count)]
        self._note(f"{method}, {count} at once,", requests[0])
        with ThreadPoolExecutor(count) as pool:
            calls = [
                pool.submit(subject.adapter.call, method, each, subject.api_key)
                for each in requests
            ]
        for call in [call for call in calls if call.exception()] or calls:
            self._check(call.result, refused=refused)

    def _receipt(self, receipt: str, expect: Any) -> None:
        """The claims of a receipt. gRPC has no JWKS, so there the signature goes unchecked."""
        jwks = None
        if isinstance(self._subject.adapter, HttpAdapter):
            jwks = patiently(lambda: self._fetch("GET /.well-known/jwks.json", {}, ""))
        self.doing = "the receipt"
        require(self._resolve(expect), read_receipt(self._resolve(receipt), jwks))

    def _fetch(self, line: str, headers: dict[str, str], body: str) -> Json:
        assert isinstance(self._subject.adapter, HttpAdapter)
        verb, path = line.split()
        response = self._subject.adapter.send(
            verb, path, headers, body.encode(), self._subject.api_key
        )
        if response.status_code != 200:
            raise refusal(response)
        return json_object(response) if is_json(response) else {}

    def _judge(self, send: Callable[[], Json], **checks: Any) -> bool:
        return self._check(lambda: patiently(send), **checks)

    def _check(
        self, send: Callable[[], Json], expect: Any = None, refused: Any = None, keep: str = "_"
    ) -> bool:
        """Hold an answer to what the step expects. Returns whether it was a reply."""
        expect, refused = self._resolve([expect or {}, refused])
        try:
            reply = _with_sorted_places(send())
        except RefusalError as error:
            if not refused:
                raise MismatchError(f"expected: a reply\nactual:   {shown(str(error))}") from None
            self._variables[keep] = require_refusal(
                refused, error, self._subject.protocol, self._subject.has("1.1")
            )
            self.covered.add(error.reason)
            return False
        if refused:
            raise MismatchError(
                f"expected: {shown(refused)}\nactual:   a reply, {shown(reply, 200)}"
            )
        require(expect, reply)
        self._variables[keep] = reply
        if "game" in reply:
            self._variables["game"] = reply["game"]
        return True

    def _note(self, what: str, request: Any) -> None:
        self._sent += 1
        self.doing = f"request {self._sent}: {what} {shown(request, 400) if request else ''}"

    def _resolve(self, value: Any) -> Any:
        return resolve(value, self._variables)


def _with_sorted_places(reply: Json) -> Json:
    """A removal may name its slots and piles in any order, so cases are spared from saying that."""
    moves = [reply.get("move"), reply.get("betterMove"), *reply.get("moves", [])]
    moves += reply.get("game", {}).get("legalMoves", [])
    moves += [rating.get("move") for rating in reply.get("ratings", [])]
    for move in moves:
        if move and "remove" in move:
            move["remove"]["slots"].sort()
            move["remove"].get("piles", []).sort()
    return reply
