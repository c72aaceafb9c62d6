"""The tournament: ranked play of one secret deal, with one start and one close for all."""

from datetime import datetime
from math import ceil
from threading import Lock

from portal.game_server import GameServer, Json
from portal.refusal import Refusal
from portal.rounds import Round
from portal.store import Game, Store, Tournament

# Any winnable deal will do. This one is a challenge, four aces in 20 moves:
# {"variant": "giza", "winnable": True,
#  "houseRules": {"challenge": {"rank": 1, "count": 4, "moveLimit": 20}}}
DEAL: Json = {"variant": "king-tut", "difficulty": "DIFFICULTY_MEDIUM"}

_opening = Lock()
_MOVES_IN_CALL = 2000
_SUITS = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})


def deal(server: GameServer, store: Store, its_round: Round, now: datetime) -> Json:
    """The request for one player's copy, whose clock runs out at the close."""
    tournament = store.tournament(its_round.name) or _open(server, store, its_round.name)
    seconds_left = ceil((its_round.closes - now).total_seconds())
    return {"sameDealAs": {"sealed": tournament.token}, "timeAllowed": f"{seconds_left}s"}


def _open(server: GameServer, store: Store, name: str) -> Tournament:
    """Everyone comes at the start. One request looks for a deal, and the others wait for that."""
    with _opening:
        if tournament := store.tournament(name):
            return tournament
        original = server.deal(DEAL | {"assistance": "ASSISTANCE_NONE"})
        return store.keep(Tournament(name, original["state"]["sealed"]))


def debrief(
    server: GameServer, store: Store, its_round: Round, game: Game | None
) -> list[str] | None:
    """Sentences on par and on the player's game. They give the deal away: wait for the close.

    Everyone comes for them at once, so None tells the page to ask again.
    """
    tournament = store.tournament(its_round.name)
    if tournament is None:
        return []
    subject = game.handle if game else tournament.name
    try:
        if store.debrief(subject) is None:
            with server.turn_to_search():
                store.keep_debrief(subject, _go_over(server, store, tournament, game))
    except Refusal as refusal:
        # The results stand without the solver.
        return None if refusal.may_pass else [f"The solver could not go over the game: {refusal}"]
    return store.debrief(subject)


def _go_over(
    server: GameServer, store: Store, tournament: Tournament, game: Game | None
) -> list[str]:
    par = _par(server, store, tournament)
    if game is None or game.status == "STATUS_WON":
        return [par]
    return [par, _review(server, tournament, store.moves_of(game)[:_MOVES_IN_CALL])]


def _par(server: GameServer, store: Store, tournament: Tournament) -> str:
    if tournament.par is None:
        solved = _ask_solver(server, tournament, "Solve", {"goal": "GOAL_FEWEST_MOVES"})
        if not solved["optimal"]:
            return "The solver ran out of time before it found par."
        tournament = store.keep(tournament._replace(par=len(solved["moves"])))
    return f"Par is {tournament.par} moves: no win is shorter."


def _review(server: GameServer, tournament: Tournament, moves: list[Json]) -> str:
    review = _ask_solver(server, tournament, "ReviewGame", {"moves": moves})
    if not review["complete"]:
        return "The solver ran out of time before it had reviewed your game."
    index = review.get("losingMoveIndex")
    if index is None:
        return "Your game could still be won when time ran out."
    replay = {"state": {"sealed": tournament.token}, "moves": moves[:index]}
    table = server.call("ApplyMoves", replay)["game"]["table"]
    played, better = _in_words(moves[index], table), _in_words(review["betterMove"], table)
    return f"Move {index + 1}, {played}, lost the game. You could have won by {better}."


def _ask_solver(server: GameServer, tournament: Tournament, method: str, request: Json) -> Json:
    as_tenant = {"state": {"sealed": tournament.token}, "asTenant": True, "timeLimit": "10s"}
    return server.call(method, request | as_tenant, "SolverService")


def _in_words(move: Json, table: Json) -> str:
    places = move.get("remove")
    if places is None:
        return "drawing" if table["stockCount"] else "turning the waste over"
    cards = [table["pyramid"][int(slot)] for slot in places.get("slots") or ()]
    cards += table["waste"][-1:] if places.get("waste") else []
    cards += [table["stockTop"]] if places.get("stock") else []
    return "taking " + " and ".join(card.translate(_SUITS) for card in cards)
