"""Gives a chapter's levels their order and their pars, by RateDeal."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from portal.campaign.levels import Chapter
from portal.campaign.records import Level, Records
from portal.game_server import GameServer, Json
from portal.refusal import Refusal, set_up_wrongly


def check_rules(server: GameServer, chapters: list[Chapter]) -> None:
    """Find a fault in a late chapter before a player reaches it. A shuffle needs no search."""
    for chapter in chapters:
        with _blaming(f'chapter "{chapter.name}"'):
            server.deal(chapter.rules)


def rate(server: GameServer, records: Records, chapter: Chapter) -> None:
    """Add the chapter's unrated levels, easiest first. Ease compares deals of the same rules."""
    with server.turn_to_search():
        known = records.levels()
        deals = {seed: deal for seed, deal in chapter.deals.items() if deal not in known}
        ratings = {seed: _rating(server, seed, deal) for seed, deal in deals.items()}
        easiest_first = sorted(ratings, key=lambda seed: -ratings[seed].get("ease", 0))
        records.add_levels(
            [Level(deals[seed], seed, _par(ratings[seed])) for seed in easiest_first]
        )


def _rating(server: GameServer, seed: str, deal: str) -> Json:
    with _blaming(f'level "{seed}"'):
        state = server.deal(json.loads(deal))["state"]
        return server.call("RateDeal", {"state": state, "asTenant": True}, "SolverService")


def _par(rating: Json) -> int | None:
    """The moves that the hints need without peeking, or else the shortest win, if one is known."""
    par: int | None = rating.get("fairMoves", rating.get("fewestMoves"))
    return par


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    """Says which part of the levels file the game server refused."""
    try:
        yield
    except Refusal as refusal:
        is_portals_own = not refusal.reason
        if is_portals_own or refusal.may_pass:
            raise
        fault = f"the game server refuses {part} of the levels file. {str(refusal).rstrip('.')}"
        raise set_up_wrongly(fault) from refusal
