"""Layouts, challenges and competitions through the Python client."""

import datetime

import pytest

import kingtut_client as kt
from kingtut_client import draw, remove
from kingtut_client.generated.game_service_pb2 import NewGameResponse
from tests.contract.proxies import grpc_proxy
from tests.contract.setups import API_KEY
from tests.servers import wait_until

# Deal 1 lays a jack here, and its first draw is a 2.
ONE_CARD = {"number": 1, "house_rules": {"rows": 1, "draw_count": 1}}
ITS_WIN = [draw(), remove(0, waste=True)]


def coordinates(slots):
    return [(slot.x, slot.y) for slot in slots]


def test_layouts(client):
    assert "giza" not in [variant.id for variant in client.variants()]
    giza = next(variant for variant in client.variants(all=True) if variant.id == "giza")
    game = client.new_game("giza")
    assert list(game.slots) == list(giza.slots)
    assert game.rule_sentences == giza.rule_sentences == client.resume(game.state).rule_sentences
    assert game.rule_sentences
    column = client.new_game(house_rules={"layout": "a/a/./..a"})
    assert coordinates(column.slots) == [(0, 0), (0, 1), (2, 3)]


def test_rule_phrases(client):
    game = client.new_game(**ONE_CARD)
    goal = game.rule_phrases[0]
    assert (goal.id, dict(goal.args)) == ("rule.goal.clear", {"clear": "pyramid", "moves": "0"})
    assert len(game.rule_phrases) == len(game.rule_sentences)
    assert client.resume(game.state).rule_phrases == game.rule_phrases


def test_slots_without_coordinates_get_those_that_this_server_gives(connect, client, server):
    def as_release_1_0(body):
        reply = NewGameResponse.FromString(body)
        for slot in reply.slots:
            slot.ClearField("x")
            slot.ClearField("y")
        return reply.SerializeToString()

    with grpc_proxy(server, reply=as_release_1_0) as address:
        assert list(connect(address).new_game().slots) == list(client.new_game().slots)


def test_a_server_that_skips_a_clock_or_a_copy_is_not_believed(connect, client, server):
    with grpc_proxy(server, request=lambda _: b"") as address:
        for option in [{"time_allowed": 60}, {"same_deal_as": client.new_game().state}]:
            with pytest.raises(kt.KingTutError, match=r"version 1\.1"):
                connect(address).new_game(**option)


def test_a_challenge_is_lost_and_undone(client):
    challenge = kt.Challenge(rank=1, count=4, move_limit=1)
    game = client.new_game(number=1, house_rules={"challenge": challenge})
    (event,) = game.play(remove(21, 27))
    assert (event.points, game.message.progress.cards.reached) == (5, 1)
    assert (game.is_lost, game.message.loss) == (True, kt.Loss.LOSS_OUT_OF_MOVES)
    with pytest.raises(kt.IllegalMoveError) as caught:
        game.play(draw())
    assert caught.value.reason == "GAME_OVER"
    assert game.undo() and not game.is_lost


def test_a_refusal_has_its_facts_and_words_for_players(client):
    with pytest.raises(kt.IllegalMoveError) as caught:
        client.new_game(number=1).play(remove(2, 24))
    error = caught.value
    assert "9H" in error.metadata["cards"]
    assert "slot 2" in error.message
    assert "covered" in error.player_message and "slot" not in error.player_message


def test_copies_of_a_deal_have_their_own_clocks(client):
    first = client.new_game(time_allowed=datetime.timedelta(days=30))
    assert 29 * 86400 < first.time_left <= 30 * 86400
    copy = client.new_game(same_deal_as=first.state.sealed, time_allowed=600, player_id="p")
    assert (copy.table, copy.message.deal.copy_of) == (first.table, first.message.id)
    assert 0 < copy.time_left <= 600
    assert client.new_game().time_left is None
    with pytest.raises(ValueError, match="only one"):
        client.new_game(same_deal_as=first.state, number=1)


def test_the_clock_stops_at_the_win(client):
    game = client.new_game(**ONE_CARD, time_allowed=600)
    game.play(*ITS_WIN)
    assert game.time_left == game.message.clock.remaining.ToTimedelta().total_seconds()


def test_time_runs_out(client):
    game = client.new_game(time_allowed=1)
    wait_until(lambda: game.time_left == 0)
    wait_until(lambda: game.refresh() or game.is_lost)
    assert (game.message.loss, game.can_undo) == (kt.Loss.LOSS_TIME_UP, False)
    with pytest.raises(kt.KingTutError) as caught:
        game.play(draw())
    assert caught.value.reason == "TIME_UP"


def test_the_tenant_may_study_a_game_without_hints(connect, secured):
    client = connect(secured.grpc_address, ca_file=secured.ca_file, api_key=API_KEY)
    game = client.new_game(**ONE_CARD, assistance=kt.Assistance.ASSISTANCE_NONE)
    with pytest.raises(kt.KingTutError) as caught:
        game.solve()
    assert caught.value.reason == "ASSISTANCE_NOT_ALLOWED"
    assert list(game.solve(kt.Goal.GOAL_FEWEST_MOVES, as_tenant=True).moves) == ITS_WIN
    assert [rating.move for rating in game.rate_moves(as_tenant=True)] == [draw()]
    game.play(*ITS_WIN)
    assert game.review(as_tenant=True).winnable_after == 2
