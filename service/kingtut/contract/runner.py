"""Running cases against a server, one call at a time."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from kingtut.contract.adapters.base import BadReplyError, RefusalError, UnreachableError
from kingtut.contract.steps import Steps, Target, patiently
from kingtut.contract.suite import Case
from kingtut.contract.values import MismatchError

NEEDS = {
    "api-key": "needs a server with API keys, and --api-key",
    "other-api-key": "needs --other-api-key, the key of a second tenant",
    "daily": "the server has no daily secret",
    "no-daily": "needs a server without a daily secret",
    "heavy": "keeps the solver busy; give --heavy",
    "solver-capacity": "fills the solver's queue; give --solver-capacity",
}
"""Each set-up that a case may need, and what to say when it is lacking."""


class SetupError(Exception):
    """The server answers, but no case could pass as things are."""


@dataclass(frozen=True)
class Result:
    name: str
    outcome: Literal["passed", "failed", "skipped", "error"]
    detail: str = ""
    seconds: float = 0
    covered: frozenset[str] = frozenset()


def run_cases(target: Target, cases: Iterable[Case]) -> Iterator[Result]:
    """Raises `SetupError` at the start, or `UnreachableError` once the server is away."""
    setup = _learn_setup(target)
    for case in cases:
        if target.protocol in case.over:
            lacking = [NEEDS[need] for need in case.needs if need not in setup]
            yield Result(case.name, "skipped", lacking[0]) if lacking else _run(target, case)


def _run(target: Target, case: Case) -> Result:
    started, steps = time.monotonic(), Steps(target, case.variables)
    try:
        steps.run(case.steps)
    except (BadReplyError, MismatchError, RefusalError, UnreachableError) as error:
        if isinstance(error, UnreachableError):
            # One dropped request is this case's failure. A server that is gone ends the run.
            _probe(target, "ListVariants", {})
        return Result(case.name, "failed", f"{steps.doing}\n{error}", time.monotonic() - started)
    return Result(case.name, "passed", "", time.monotonic() - started, frozenset(steps.covered))


def _learn_setup(target: Target) -> set[str]:
    faults = _probe(target, "ListVariants", {}), _probe(target, "NewGame", {"number": "1"})
    if isinstance(faults[1], RefusalError) and faults[1].code == "UNAUTHENTICATED":
        raise SetupError(
            "The server refuses that API key."
            if target.api_key
            else "The server needs an API key. Give --api-key, or set KINGTUT_API_KEY."
        )
    if all(faults):
        raise SetupError(
            f"No King Tut service answers there over {target.protocol} "
            f"(--protocol chooses the protocols). {faults[0]}"
        )
    daily = _probe(target, "NewGame", {"daily": {"date": "2024-02-29"}})
    lacks_daily = isinstance(daily, RefusalError) and daily.reason == "DAILY_NOT_CONFIGURED"
    facts = {
        "api-key": target.api_key,
        "other-api-key": target.other_api_key,
        "daily": not lacks_daily,
        "no-daily": lacks_daily,
        "heavy": target.heavy,
        "solver-capacity": target.solver_capacity,
    }
    return {name for name, holds in facts.items() if holds}


def _probe(target: Target, method: str, request: dict[str, object]) -> Exception | None:
    try:
        patiently(lambda: target.adapter.call(method, request, target.api_key))
    except (BadReplyError, RefusalError) as error:
        return error
    return None
