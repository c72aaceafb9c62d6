"""ExtendGame: more time, moves or passes, from the tenant that dealt the game."""

from dataclasses import replace
from typing import Final

from kingtut.api import replies
from kingtut.api.access import require_dealing_tenant
from kingtut.api.config import Config
from kingtut.api.judging import judge
from kingtut.api.reading import invalid_request
from kingtut.api.timing import now_ms, read_later_end
from kingtut.generated.game_service_pb2 import ExtendGameRequest
from kingtut.rules.challenge import MAX_MOVE_LIMIT
from kingtut.rules.legality import game_over
from kingtut.rules.rule_set import Rules, most_passes
from kingtut.shapes import Json
from kingtut.trust.sealing import unseal
from kingtut.trust.tickets import Marks

_LIMITS: Final = ("expires_at", "move_limit", "passes")


def extend_game(config: Config, request: ExtendGameRequest, tenant: str | None) -> Json:
    _check(request)
    ticket, position = unseal(config.keyring, request.state.sealed)
    require_dealing_tenant(config, ticket, tenant, "ExtendGame")
    if position.is_won:
        raise game_over(position)
    rules, clock = position.rules, ticket.clock
    if request.HasField("expires_at"):
        clock = read_later_end(clock, request.expires_at)
    if request.HasField("move_limit"):
        rules = _with_more_moves(rules, request.move_limit)
    if request.HasField("passes"):
        rules = _with_more_passes(rules, request.passes)
    marks = (ticket.marks or Marks())._replace(extended=True)
    ticket, position = ticket._replace(clock=clock, marks=marks), position._replace(rules=rules)
    return replies.loaded_game(judge(config.keyring, ticket, position, now_ms(config)))


def _check(request: ExtendGameRequest) -> None:
    if not any(request.HasField(limit) for limit in _LIMITS):
        raise invalid_request("ExtendGame needs a limit: expires_at, move_limit or passes.")
    if not request.state.HasField("sealed"):
        raise invalid_request(
            "ExtendGame needs a sealed state: the `state` of a game that was not dealt open."
        )


def _with_more_moves(rules: Rules, moves: int) -> Rules:
    challenge = rules.challenge
    if not challenge or not challenge.move_limit:
        raise invalid_request("This game has no move_limit to raise.", field="moveLimit")
    if not challenge.move_limit < moves <= MAX_MOVE_LIMIT:
        raise invalid_request(
            f"move_limit must be greater than the game's {challenge.move_limit:,} "
            f"and at most {MAX_MOVE_LIMIT:,}, not {moves:,}.",
            field="moveLimit",
        )
    return replace(rules, challenge=replace(challenge, move_limit=moves))


def _with_more_passes(rules: Rules, passes: int) -> Rules:
    if not rules.passes:
        raise invalid_request("This game has no limit on passes to raise.", field="passes")
    if not rules.passes < passes <= most_passes(rules):
        raise invalid_request(
            f"passes must be greater than the game's {rules.passes} "
            f"and at most {most_passes(rules)}, not {passes:,}.",
            field="passes",
        )
    return replace(rules, passes=passes)
