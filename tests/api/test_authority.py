"""Sealed play tells nothing unseen, and agrees with open play."""

import random

from google.protobuf.json_format import MessageToDict
from hypothesis import given, settings

from kingtut import DRAW, REDEAL, Drawn, Revealed, play, remove
from kingtut.api.views import rules_message
from kingtut.trust.sealing import seal
from kingtut.trust.tickets import Ticket
from tests.api.direct import CONFIG, as_json, call, new_game
from tests.strategies import any_rules, deal_numbers, random_game, with_unseen_cards_shuffled


def without_state(reply):
    game = {k: v for k, v in reply.get("game", {}).items() if k not in ("state", "id")}
    return reply | {"game": game}


def turns_up_a_card(position, move):
    if move not in position.legal_moves:
        return False
    events = []
    play(position, move, events)
    return any(isinstance(event, Drawn | Revealed) for event in events)


@settings(max_examples=60)
@given(any_rules, deal_numbers)
def test_games_that_differ_only_in_unseen_cards_get_the_same_replies(rules, number):
    chance = random.Random(number)
    position = chance.choice(random_game(rules, number, length=20)[0])
    twins = [position, with_unseen_cards_shuffled(position, chance)]
    ticket = Ticket("king-tut", assistance=2, deal_kind=1, game_id=bytes(16))
    states = [{"sealed": seal(CONFIG.keyring, ticket, twin)} for twin in twins]
    assert len(states[0]["sealed"]) == len(states[1]["sealed"])

    def some_removal():
        slots = [chance.randrange(rules.slot_count) for _ in range(chance.randrange(3))]
        return remove(*slots, waste=chance.random() < 0.3, stock=chance.random() < 0.3)

    moves = [DRAW, REDEAL, *position.legal_moves, *(some_removal() for _ in range(40))]
    requests = [(name, {}) for name in ("GetGame", "Hint", "Solve", "RateMoves")]
    requests += [("ReviewGame", {"moves": as_json([DRAW, remove(waste=True)])})]
    requests += [
        ("ApplyMoves", {"moves": as_json([move])})
        for move in moves
        if not turns_up_a_card(position, move)
    ]
    for name, request in requests:
        first, second = (without_state(call(name, request | {"state": s})) for s in states)
        assert first == second


@settings(max_examples=40)
@given(any_rules, deal_numbers)
def test_sealed_and_open_play_agree(rules, number):
    request = {"number": str(number), "houseRules": MessageToDict(rules_message(rules))}
    games = [new_game(**request, assistance="ASSISTANCE_FULL"), new_game(**request, open=True)]
    start = games[0]["state"]
    positions, moves = random_game(rules, number, length=40)
    for move, position in zip(as_json(moves), positions[1:], strict=True):
        sealed, opened = (call("ApplyMoves", {"state": g["state"], "moves": [move]}) for g in games)
        games = [sealed["game"], opened["game"]]
        assert sealed["events"] == opened["events"]
        for field in ("rules", "table", "status", "legalMoves", "score", "moveCount"):
            assert games[0][field] == games[1][field]
        assert games[1]["state"]["position"]["stock"] == position.stock
        assert games[1]["id"] == games[1]["receipt"] == ""
    assert call("ApplyMoves", {"state": start, "moves": as_json(moves)})["game"] == games[0]
