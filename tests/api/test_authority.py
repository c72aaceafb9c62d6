"""Sealed play tells nothing unseen, and agrees with open play."""

import random

from hypothesis import assume, given, settings

from kingtut import DRAW, REDEAL, Drawn, Revealed, deal, play, remove, store
from kingtut.shapes import rules_json
from kingtut.trust.sealing import seal
from kingtut.trust.tenants import parse_api_key
from kingtut.trust.tickets import Clock, Ticket
from tests.api.direct import CONFIG, as_json, call, configure, new_game
from tests.strategies import (
    any_level,
    deal_numbers,
    random_game,
    with_unseen_cards_shuffled,
)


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
@given(any_level, deal_numbers)
def test_games_that_differ_only_in_unseen_cards_get_the_same_replies(rules, number):
    chance = random.Random(number)
    position = chance.choice(random_game(rules, number, length=20)[0])
    twins = [position, with_unseen_cards_shuffled(position, chance)]
    ticket = Ticket("king-tut", assistance=2, deal_kind=1, game_id=bytes(16))
    states = [{"sealed": seal(CONFIG.keyring, ticket, twin)} for twin in twins]
    assert len(states[0]["sealed"]) == len(states[1]["sealed"])

    def some_move():
        slots = [chance.randrange(rules.slot_count) for _ in range(chance.randrange(3))]
        top = {"waste": True} if rules.waste_piles == 1 else {"piles": [chance.randrange(3)]}
        make = store if rules.cells and chance.random() < 0.3 else remove
        return make(*slots, stock=chance.random() < 0.3, **(top if chance.random() < 0.3 else {}))

    moves = [DRAW, REDEAL, *position.legal_moves, *(some_move() for _ in range(40))]
    requests = [(name, {}) for name in ("GetGame", "Hint", "Solve", "RateMoves", "RateDeal")]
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
@given(any_level, deal_numbers)
def test_a_copy_a_clock_and_a_refused_as_tenant_tell_nothing_unseen(rules, number):
    opening = deal(rules, number=number)
    assume(not opening.is_won)  # Its receipt would differ, by the copy's id.
    twins = [opening, with_unseen_cards_shuffled(opening, random.Random(number))]
    clock = Clock(dealt_ms=int(CONFIG.clock() * 1000), allowed_ms=60_000)
    ticket = Ticket("king-tut", 1, 1, game_id=bytes(16), tenant="nile", clock=clock)
    own, other = "nile-key-0123456789", "delta-key-0123456789"
    api_keys = parse_api_key(f"nile:{own}"), parse_api_key(f"delta:{other}")
    in_time = configure(api_keys=api_keys)
    late = configure("2026-06-15T14:00Z", api_keys=api_keys, allow_as_tenant=True)

    def all_that_is_told(position):
        state = {"sealed": seal(CONFIG.keyring, ticket, position)}
        copied = call("NewGame", {"sameDealAs": state}, in_time, own)
        copy = {"state": copied["game"]["state"]}
        replies = [copied, call("NewGame", {"sameDealAs": state}, late, other)]
        replies += [call("GetGame", copy, replica) for replica in (in_time, late)]
        replies.append(call("ExtendGame", copy | {"expiresAt": "2026-06-15T15:00:00Z"}, late, own))
        refusals = [call("ApplyMoves", copy | {"moves": as_json([DRAW])}, late)]
        for name in ("Solve", "RateMoves", "ReviewGame", "RateDeal"):
            for replica, key in ((in_time, own), (late, other), (late, "")):
                refusals.append(call(name, copy | {"asTenant": True}, replica, key))
        assert all("message" in refusal for refusal in refusals)
        return len(copy["state"]["sealed"]), list(map(without_state, replies)), refusals

    assert all_that_is_told(twins[0]) == all_that_is_told(twins[1])


@settings(max_examples=40)
@given(any_level, deal_numbers)
def test_sealed_and_open_play_agree(rules, number):
    request = {"number": str(number), "houseRules": rules_json(rules)}
    games = [new_game(**request, assistance="ASSISTANCE_FULL"), new_game(**request, open=True)]
    start = games[0]["state"]
    positions, moves = random_game(rules, number, length=40)
    for move, position in zip(as_json(moves), positions[1:], strict=True):
        sealed, opened = (call("ApplyMoves", {"state": g["state"], "moves": [move]}) for g in games)
        games = [sealed["game"], opened["game"]]
        assert sealed["events"] == opened["events"]
        for field in ("rules", "table", "status", "legalMoves", "score", "moveCount"):
            assert games[0][field] == games[1][field]
        for field in ("progress", "loss"):
            assert games[0].get(field) == games[1].get(field)
        assert games[1]["state"]["position"]["stock"] == position.stock
        assert games[1]["id"] == games[1]["receipt"] == ""
    assert call("ApplyMoves", {"state": start, "moves": as_json(moves)})["game"] == games[0]
