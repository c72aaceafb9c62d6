"""Learning what a server can be asked: its version of the API, and how it is set up."""

import re
from contextlib import closing, suppress

from kingtut.codes import Code
from kingtut.contract.steps import Subject, patiently
from kingtut.contract.suite import FIRST_VERSION, VERSIONS
from kingtut.remote import adapter_for
from kingtut.remote.base import BadReplyError, Endpoint, RefusalError
from kingtut.remote.http import HttpAdapter, json_object
from kingtut.shapes import Json

NEEDS = {
    "api-key": "needs a server with API keys, and --api-key",
    "other-api-key": "needs --other-api-key, the key of a second tenant",
    "as-tenant": "needs a server with KINGTUT_ALLOW_AS_TENANT, and --as-tenant",
    "daily": "the server has no daily secret",
    "no-daily": "needs a server without a daily secret",
    "heavy": "keeps the solver busy; give --heavy",
    "solver-capacity": "fills the solver's queue; give --solver-capacity",
}
"""Each set-up that a case may need, and what to say when it is lacking."""


class SetupError(Exception):
    """The server answers, but no case could pass as things are."""


def learn_setup(subject: Subject) -> set[str]:
    """The names in `NEEDS` that hold. Raises `SetupError` if the server is of no use."""
    variants, dealt = probe(subject, "ListVariants", {}), probe(subject, "NewGame", {"number": "1"})
    if isinstance(dealt, RefusalError) and dealt.code is Code.UNAUTHENTICATED:
        raise SetupError(
            "The server refuses that API key."
            if subject.api_key
            else "The server needs an API key. Give --api-key, or set KINGTUT_API_KEY."
        )
    if isinstance(variants, Exception) and isinstance(dealt, Exception):
        raise SetupError(
            f"No King Tut service answers there over {subject.protocol} "
            f"(--protocol chooses the protocols). {variants}"
        )
    daily = probe(subject, "NewGame", {"daily": {"date": "2024-02-29"}})
    lacks_daily = isinstance(daily, RefusalError) and daily.reason == "DAILY_NOT_CONFIGURED"
    facts = {
        "api-key": subject.api_key,
        "other-api-key": subject.other_api_key,
        "as-tenant": subject.as_tenant,
        "daily": not lacks_daily,
        "no-daily": lacks_daily,
        "heavy": subject.heavy,
        "solver-capacity": subject.solver_capacity,
    }
    return {name for name, holds in facts.items() if holds}


def learn_version(protocol: str, endpoint: Endpoint, api_key: str | None) -> str:
    """The version of the API that a server is held to.

    Any one sign of a version holds a server to all of it. The signs come from separate
    features, so a broken feature fails its cases and is not taken for a missing one.
    """
    signs = {"1.1": (_places_slots, _speaks_to_players), "1.2": (_gives_phrases, _names_fields)}
    with closing(adapter_for(protocol, endpoint)) as adapter:
        subject = Subject(protocol, adapter, api_key)
        claimed = _claimed_version(subject)
        for version in reversed(VERSIONS[1:]):
            if claimed >= _numbers(version) or any(sign(subject) for sign in signs[version]):
                return version
    return FIRST_VERSION


def _places_slots(subject: Subject) -> bool:
    dealt = probe(subject, "NewGame", {"number": "1"})
    return isinstance(dealt, dict) and any("x" in slot for slot in dealt["slots"])


def _speaks_to_players(subject: Subject) -> bool:
    refusal = probe(subject, "NewGame", {"variant": "no-such-variant"})
    return isinstance(refusal, RefusalError) and bool(refusal.player_message)


def _gives_phrases(subject: Subject) -> bool:
    dealt = probe(subject, "NewGame", {"number": "1"})
    return isinstance(dealt, dict) and bool(dealt.get("rulePhrases"))


def _names_fields(subject: Subject) -> bool:
    refusal = probe(subject, "NewGame", {"number": "0"})
    return isinstance(refusal, RefusalError) and "field" in refusal.metadata


def _claimed_version(subject: Subject) -> list[int]:
    """The version in the server's OpenAPI document; empty if there is none."""
    if isinstance(subject.adapter, HttpAdapter):
        with suppress(BadReplyError, RefusalError, LookupError, TypeError):
            response = subject.adapter.send("GET", "/openapi.json", {}, b"", subject.api_key)
            return _numbers(json_object(response)["info"]["version"])
    return []


def _numbers(version: str) -> list[int]:
    """[1, 2] for "1.2" or "1.2.0"; empty for what is no version of this API."""
    found = re.match(r"1\.([0-9]{1,9})", version)
    return [1, int(found[1])] if found else []


def probe(subject: Subject, method: str, request: Json) -> Json | Exception:
    """The reply to a call, or the error that came in its place."""
    try:
        return patiently(lambda: subject.adapter.call(method, request, subject.api_key))
    except (BadReplyError, RefusalError) as error:
        return error
