"""Fair deals, RateDeal and unknown cards through the Python client."""

import pytest
from google.protobuf.json_format import ParseDict

import kingtut_client as kt
from kingtut_client.generated.game_service_pb2 import NewGameRequest
from tests.api.test_unknown_cards import UNKNOWN_STOCK
from tests.clients.test_python_tables import edited
from tests.contract.proxies import grpc_proxy
from tests.servers import running_server

SMALL = {"rows": 4, "passes": 1}


@pytest.fixture(scope="module")
def second_replica():
    with running_server(solver_threads=1, solver_memory_mb=16) as replica:
        yield replica


def test_hints_from_either_of_two_replicas_win_a_fair_game(client, connect, second_replica):
    game = client.new_game("dark-pyramid", house_rules=SMALL, fair=True)
    replica = connect(second_replica.grpc_address)
    while not game.is_won:
        hint = replica.hint(game.state)
        assert hint == game.hint()
        game.play(hint.move)
    assert replica.resume(game.state).message.deal.fair


def test_a_server_that_skips_fair_is_not_believed(connect, server):
    skip = edited(NewGameRequest, lambda request: request.ClearField("fair"))
    with grpc_proxy(server, request=skip) as address, pytest.raises(kt.KingTutError, match="fair"):
        connect(address).new_game(house_rules=SMALL, winnable=True, fair=True)


def test_a_deal_is_rated(client):
    game = client.resume(kt.Position(house_rules={"rows": 2}, pyramid=["7S", "6H", "KC"]))
    rated = game.rate_deal(time_limit=30)
    assert (rated.verdict, rated.complete) == (kt.Verdict.VERDICT_UNWINNABLE, True)
    assert rated.HasField("ease") and not rated.HasField("fair_moves")


def test_a_position_with_unknown_cards_gets_advice_and_cannot_be_resumed(client):
    position = ParseDict(UNKNOWN_STOCK, kt.Position())
    assert client.hint(position).move == kt.draw()
    rated = client.rate_moves(position, time_limit=30)
    assert (rated.arrangements, rated.ratings[0].winnable_in) == (2, 1)
    with pytest.raises(kt.InvalidError, match="Hint and RateMoves"):
        client.resume(position)
