"""Requests as players would send them, from seeded games."""

import random
from collections.abc import Iterator
from itertools import count, islice

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from bench.processes import KEY
from kingtut import VARIANTS, Move, Pairing, Position, Status, Win, deal, play, replay
from kingtut.generated import game_pb2 as pb
from kingtut.generated.game_service_pb2 import ApplyMovesRequest, GetGameRequest, NewGameRequest
from kingtut.generated.solver_service_pb2 import GOAL_FEWEST_MOVES, HintRequest, SolveRequest
from kingtut.shapes import move_json
from kingtut.trust.keys import Keyring, parse_key
from kingtut.trust.sealing import seal
from kingtut.trust.tickets import Ticket

_KEYRING = Keyring([parse_key(KEY)])


def _state(
    position: Position, variant: str = "king-tut", assistance: int = pb.ASSISTANCE_FULL
) -> pb.GameState:
    game_id = random.randbytes(16)
    ticket = Ticket(variant, assistance, pb.DEAL_KIND_RANDOM, game_id=game_id)
    return pb.GameState(sealed=seal(_KEYRING, ticket, position))


def _move(move: Move) -> pb.Move:
    return pb.Move(**move_json(move))


def _turns(variant: str) -> Iterator[tuple[Position, Move]]:
    """Game after game, by a player who takes any removal and otherwise draws."""
    for number in count(1):
        position, chance = deal(variant, number=number), random.Random(number)
        while position.status is Status.PLAYING:
            legal = position.legal_moves
            move = chance.choice([move for move in legal if move.kind == "remove"] or legal)
            yield position, move
            position = play(position, move)


def single_moves(how_many: int, variant: str = "king-tut") -> list[ApplyMovesRequest]:
    """One move each, all from different states, in the order of many games played at once."""
    requests = [
        ApplyMovesRequest(state=_state(position, variant), moves=[_move(move)])
        for position, move in islice(_turns(variant), how_many)
    ]
    random.Random(0).shuffle(requests)
    return requests


def long_call(length: int) -> ApplyMovesRequest:
    """Draws and redeals, the only moves of which a game can have thousands."""
    position = deal(number=1)
    request = ApplyMovesRequest(state=_state(position))
    for _ in range(length):
        move = position.legal_moves[-1]
        request.moves.append(_move(move))
        position = play(position, move)
    return request


def endless_solve(number: int) -> SolveRequest:
    rules = VARIANTS["double-pyramid"].rules.with_house_rules(
        passes=0, draw_count=3, pairing=Pairing.NEIGHBORS, win=Win.PYRAMID
    )
    state = _state(deal(rules, number=number), "double-pyramid")
    return SolveRequest(state=state, goal=GOAL_FEWEST_MOVES, time_limit=Duration(seconds=2))


def slow_fair_deal(player: int) -> NewGameRequest:
    """Unlike a solve, much of this search is Python, which holds the GIL."""
    return NewGameRequest(variant="dark-pyramid", fair=True, player_id=f"player-{player}")


def hard_hint() -> HintRequest:
    """A fair hint in a game whose whole stock has been seen, and that is slow to decide."""
    position = replay(deal("double-pyramid", number=5), ["draw"] * 59)
    return HintRequest(state=_state(position, "double-pyramid", pb.ASSISTANCE_HINTS))


def mixed_calls(how_many: int) -> list[tuple[Message, bool]]:
    """Each with whether it is refused: 80% moves, 6% faults, 12% deals or loads, 2% searches."""
    chance, calls = random.Random(0), list[tuple[Message, bool]]()
    for variant in VARIANTS:
        for index, move in enumerate(single_moves(how_many // len(VARIANTS), variant)):
            rules = pb.Rules(rows=chance.randint(1, 9), passes=chance.randint(0, 100))
            kind = index % 100
            if kind < 80:
                calls.append((move, False))
            elif kind < 83:
                calls.append((ApplyMovesRequest(state=move.state, moves=[pb.Move()]), True))
            elif kind < 86:
                calls.append(
                    (GetGameRequest(state=pb.GameState(sealed=move.state.sealed[1:])), True)
                )
            elif kind < 92:
                calls.append((NewGameRequest(variant=variant, house_rules=rules), False))
            elif kind < 98:
                calls.append((GetGameRequest(state=move.state), False))
            elif kind < 99:
                limit = Duration(nanos=5_000_000)
                calls.append((SolveRequest(state=move.state, time_limit=limit), False))
            else:
                calls.append((HintRequest(state=_state(deal(number=index))), False))
    chance.shuffle(calls)
    return calls
