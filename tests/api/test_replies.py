"""A reply says the same in binary as in JSON, where it is spelt as protobuf itself would.

Only the lists that the schema marks `omitted_if_empty` are left out.
"""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import play, solver
from kingtut.api import replies
from kingtut.api.judging import judge
from kingtut.generated import game_pb2 as pb
from kingtut.generated import game_service_pb2 as games
from kingtut.generated import solver_service_pb2 as solving
from kingtut.remote.schema import from_binary
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.transport.protojson.writer import write_binary, write_json
from kingtut.trust.tickets import Clock, Marks, Ticket
from tests.api.direct import CONFIG
from tests.strategies import any_level, deal_numbers, levels, random_game, tables

DEALT_MS = 1_781_528_400_250
open_tickets = st.builds(
    Ticket,
    variant=st.sampled_from(list(VARIANTS_BY_ID)),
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
    marks=st.sampled_from([None, Marks(fair=True), Marks(seed="level ♠", extended=True)]),
)
tickets = open_tickets | st.builds(
    Ticket._replace,
    open_tickets,
    game_id=st.binary(min_size=16, max_size=16),
    copy_of=st.sampled_from([b"", bytes(range(16))]),
    clock=st.sampled_from(
        [None, Clock(DEALT_MS, 1000), Clock(DEALT_MS, 90_750), Clock(DEALT_MS, 10**10)]
    ),
)


def assert_same(reply, kind):
    method = kind.DESCRIPTOR.name.removesuffix("Response")
    assert json.loads(write_json(reply)) == from_binary(
        method, write_binary(reply, kind.DESCRIPTOR)
    )


@settings(max_examples=150)
@given(any_level | levels(max_rows=2, max_cards=3), deal_numbers, tickets, st.data())
def test_a_game_and_its_events(rules, number, ticket, data):
    positions, moves = random_game(rules, number, data.draw(st.sampled_from([0, 9, 60])))
    now = DEALT_MS + data.draw(st.sampled_from([-5, 0, 750, 1000, 1001, 10**6]))
    standing = judge(CONFIG.keyring, ticket, positions[-1], now)
    by_move, events = [], []
    for index, move in enumerate(moves):
        play(positions[index], move, events := [])
        by_move.append(events)
    assert_same(replies.moves_made(standing, events, by_move), games.ApplyMovesResponse)
    assert_same(replies.loaded_game(standing), games.GetGameResponse)
    assert_same(replies.new_game(standing, events), games.NewGameResponse)


def test_the_variants():
    assert_same(replies.variant_list(VARIANTS_BY_ID.values()), games.ListVariantsResponse)


@settings(max_examples=40)
@given(levels(max_rows=3, max_cards=6) | tables(max_rows=3, max_cards=6), deal_numbers)
def test_the_solvers_answers(rules, number):
    def budget():
        return solver.Budget(None, nodes=2000)

    (position, *_), moves = random_game(rules, number, 12)
    assert_same(replies.solution(solver.solve(position, budget=budget())), solving.SolveResponse)
    assert_same(replies.ratings(solver.rate_moves(position, budget())), solving.RateMovesResponse)
    review = solver.review(position, moves, budget())
    assert_same(replies.review(review), solving.ReviewGameResponse)
    assert_same(replies.deal_rating(solver.rate_deal(position, budget())), solving.RateDealResponse)
    for reason in solver.HintReason:
        hint = solver.Hint(moves[0] if moves else None, reason)
        assert_same(replies.hint(hint), solving.HintResponse)
