"""The answer for a game with unknown cards: the best next move, and how the moves compare."""

import json
from typing import NamedTuple

from kingtut import Event, PartlyKnown, Rules, partly_known
from kingtut.cli.solve.narration import Teller, paragraph, picture, rules_told
from kingtut.cli.solve.reading.games import WrittenGame
from kingtut.cli.wording import HINT_REASONS, counted
from kingtut.rules.partly_known import unknown_under_cover
from kingtut.rules.play import settle
from kingtut.solver import Budget, CountedRating, Hint, Verdict, hint, rate_moves

_PROOFS = {Verdict.WINNABLE: " (proved winnable)", Verdict.UNWINNABLE: " (proved lost)"}
_CAVEAT = (
    "The counts overstate your chance, since they are for a player who then sees every card. "
    "So the best move for you need not have the highest."
)


class Advice(NamedTuple):
    known: PartlyKnown
    best: Hint | None
    """None if the game is already won."""
    ratings: list[CountedRating]


def advise(game: WrittenGame, seconds: float) -> Advice:
    """The time limit is for the ratings. A hint has limits of its own, so that it never varies."""
    known = partly_known(**game.written)
    best = None if known.position.is_won else hint(known)
    return Advice(known, best, rate_moves(known, Budget(seconds)))


def advice_json(advice: Advice, source: str) -> str:
    """RateMoves' reply with Hint's inside it. `source` is more fields, as text after a comma."""
    from kingtut.api import replies  # Imported here, since protobuf is slow to load.

    fields = {"hint": replies.hint(advice.best)} if advice.best else {}
    line = json.dumps(fields | replies.counted_ratings(advice.ratings), separators=(",", ":"))
    return f"{line[:-1]}{source}}}"


def advice_text(title: str, game: WrittenGame, expected: Rules, advice: Advice) -> str:
    table, teller = game.table, Teller(game.table, game.has_suits, game.unknown)
    title += f", with {counted(len(game.unknown), 'unknown card')}"
    move = advice.best.move if advice.best and not _is_proved_lost(advice) else None
    summary = "" if move else " cannot be won." if advice.best else " already won."
    lines = [f"{title}:{summary}", "", *rules_told(table.rules, expected)]
    lines += [*picture(table, game.has_suits, game.unknown), ""]
    if advice.best and move:
        events: list[Event] = []
        settle(table, events)
        if kings := teller.kings(events):
            lines += paragraph(f"At the start.{kings}")
        step = teller.choice(advice.known.position, move)
        lines += paragraph(f"Best next move: {step} {HINT_REASONS[advice.best.reason.name]}")
        lines += _comparison(advice, teller)
    return "\n".join(lines)


def _is_proved_lost(advice: Advice) -> bool:
    """A hint may go on after this. A pair of an unknown card with its cover has no rating."""
    if unknown_under_cover(advice.known) is not None:
        return False
    return all(rating.verdict is Verdict.UNWINNABLE for rating in advice.ratings)


def _comparison(advice: Advice, teller: Teller) -> list[str]:
    tried = max((rating.arrangements for rating in advice.ratings), default=0)
    if not tried:
        return paragraph("The moves could not be compared in time; try a longer --time-limit.")
    lines = [
        f"  Winnable after each move, in {counted(tried, 'arrangement')} of the unknown cards:"
    ]
    for rating in sorted(advice.ratings, key=lambda rating: -rating.winnable_in):
        step = teller.choice(advice.known.position, rating.move)
        lines.append(f"{rating.winnable_in:>7}  {step}{_PROOFS.get(rating.verdict, '')}")
    return [*lines, "", *paragraph(_CAVEAT)]
