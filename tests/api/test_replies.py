"""Replies are written without protobuf, so they are held equal to ones that are built with it."""

import jwt
import orjson
from google.protobuf.json_format import MessageToDict
from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import ALL_VARIANTS, play, solver
from kingtut.api import replies
from kingtut.generated import game_pb2 as pb
from kingtut.generated import game_service_pb2 as games
from kingtut.generated import solver_service_pb2 as solving
from kingtut.rules.sentences import rule_sentences
from kingtut.transport.routes import ENCODERS
from kingtut.trust.tickets import Clock, Ticket
from tests.api import plain_builder as plain
from tests.api.direct import CONFIG
from tests.strategies import any_level, deal_numbers, levels, random_game

DEALT_MS = 1_781_528_400_250
open_tickets = st.builds(
    Ticket,
    variant=st.sampled_from(list(ALL_VARIANTS)),
    assistance=st.sampled_from(pb.Assistance.values()[1:]),
    deal_kind=st.sampled_from(pb.DealKind.values()[1:]),
    deal_number=st.integers(1, 10**6),
    difficulty=st.sampled_from(pb.Difficulty.values()),
    game_id=st.just(b""),
    dealt_at=st.just(DEALT_MS // 1000),
    tenant=st.sampled_from(["", "nile"]),
    player_id=st.text(max_size=40),
    copy_of=st.just(b""),
    clock=st.none(),
)
tickets = open_tickets | st.builds(
    Ticket._replace,
    open_tickets,
    game_id=st.binary(min_size=16, max_size=16),
    copy_of=st.sampled_from([b"", bytes(range(16))]),
    clock=st.sampled_from([None, Clock(DEALT_MS, 1000), Clock(DEALT_MS, 90_750)]),
)


def assert_same(call, reply, message):
    assert ENCODERS[call].encode(reply) == message.SerializeToString()
    expected = MessageToDict(message, always_print_fields_with_no_presence=True)
    assert orjson.loads(orjson.dumps(reply)) == expected


def claims(receipt):
    """Two receipts may list the same claims in another order, so compare them as values."""
    return jwt.decode(receipt, options={"verify_signature": False}) if receipt else None


@settings(max_examples=300)
@given(any_level | levels(max_rows=2, max_cards=3), deal_numbers, tickets, st.data())
def test_a_game_and_its_events(rules, number, ticket, data):
    positions, moves = random_game(rules, number, data.draw(st.sampled_from([0, 9, 60])))
    now = DEALT_MS + data.draw(st.sampled_from([-5, 0, 750, 1000, 1001, 10**6]))
    shown, game = replies.game(CONFIG.keyring, ticket, positions[-1], now), pb.Game()
    plain.show_game(game, CONFIG.keyring, ticket, positions[-1], now)
    assert claims(shown["receipt"]) == claims(game.receipt)
    game.receipt = shown["receipt"]

    moved, told, events = games.ApplyMovesResponse(game=game), [], []
    for index, move in enumerate(moves):
        play(positions[index], move, events := [])
        plain.add_events(moved.events, events, index)
        told += [replies.event(each, index) for each in events]
    assert_same("ApplyMoves", replies.moves_made(shown, told), moved)

    level = {"slots": plain.slot_messages(rules), "rule_sentences": rule_sentences(rules)}
    assert_same(
        "GetGame", replies.loaded_game(shown, rules), games.GetGameResponse(game=game, **level)
    )
    dealt = games.NewGameResponse(game=game, **level)
    plain.add_events(dealt.events, events, None)
    assert_same("NewGame", replies.new_game(shown, rules, events), dealt)


def test_the_variants():
    listed = games.ListVariantsResponse()
    for each in ALL_VARIANTS.values():
        listed.variants.add(
            id=each.id,
            name=each.name,
            description=each.description,
            rules=plain.rules_message(each.rules),
            slots=plain.slot_messages(each.rules),
            rule_sentences=rule_sentences(each.rules),
        )
    assert_same("ListVariants", replies.variant_list(ALL_VARIANTS.values()), listed)


@settings(max_examples=40)
@given(levels(max_rows=3, max_cards=6), deal_numbers)
def test_the_solvers_answers(rules, number):
    def budget():
        return solver.Budget(None, nodes=2000)

    def message(move):
        return plain.move_message(move) if move else None

    (position, *_), moves = random_game(rules, number, 12)
    found = solver.solve(position, budget=budget())
    expected = solving.SolveResponse(
        verdict=found.verdict,
        moves=map(message, found.moves),
        score=found.score,
        optimal=found.optimal,
    )
    assert_same("Solve", replies.solution(found), expected)

    rated = solver.rate_moves(position, budget())
    ratings = [solving.Rating(move=message(each.move), verdict=each.verdict) for each in rated]
    assert_same("RateMoves", replies.ratings(rated), solving.RateMovesResponse(ratings=ratings))

    found = solver.review(position, moves, budget())
    expected = solving.ReviewGameResponse(
        verdict=found.verdict,
        losing_move_index=found.losing_move_index,
        better_move=message(found.better_move),
        complete=found.complete,
        winnable_after=found.winnable_after,
    )
    assert_same("ReviewGame", replies.review(found), expected)

    for reason in solver.HintReason:
        hint = solver.Hint(moves[0] if moves else None, reason)
        assert_same(
            "Hint", replies.hint(hint), solving.HintResponse(move=message(hint.move), reason=reason)
        )
