"""Piles, a reserve, cells and scorings through the Python client."""

import pytest

import kingtut_client as kt
from kingtut_client import draw, remove, store
from kingtut_client.generated.game_service_pb2 import (
    GetGameRequest,
    ListVariantsRequest,
    NewGameRequest,
)
from tests.contract.proxies import grpc_proxy

USUAL_ROWS = [500, 250, 150, 100, 75, 50, 25]


def edited(request_type, edit):
    def change(body):
        request = request_type.FromString(body)
        edit(request)
        return request.SerializeToString()

    return change


def ids(variants):
    return [variant.id for variant in variants]


def test_a_card_is_stored_from_a_pile_and_taken_back(client):
    house_rules = {"cells": 1, "scoring": {"move_cost": 2, "win": [50, 35]}}
    game = client.new_game("apophis", number=1, house_rules=house_rules)
    assert game.slots[28].kind == kt.SlotKind.SLOT_KIND_CELL
    game.play(draw())
    assert store(piles=[1]) in game.legal_moves
    (event,) = game.play(store(piles=[1]))
    assert (event.stored.card, game.table.pyramid[28], game.score) == ("AC", "AC", -4)
    assert client.resume(game.state.sealed).table == game.table
    with pytest.raises(kt.IllegalMoveError) as caught:
        game.play(store(21))
    assert caught.value.reason == "NO_FREE_CELL"

    assert game.undo() and game.table.piles[1] == kt.Pile(cards=["AC"])
    game.play(remove(27, piles=[1]))
    assert game.moves == [draw(), remove(27, piles=[1])]


def test_variants_are_listed_by_the_rules_known(client, connect, server):
    layouts = ids(client.variants(all=True))
    assert ids(client.variants(all=True, rules_known=["waste_piles"])) == [*layouts, "apophis"]
    with pytest.raises(TypeError, match="a list of names"):
        client.variants(rules_known="layout")
    as_release_1_1 = edited(ListVariantsRequest, lambda request: request.ClearField("rules_known"))
    with grpc_proxy(server, request=as_release_1_1) as address:
        assert ids(connect(address).variants(rules_known=["layout", "reserve"])) == layouts


def test_a_server_that_skips_a_house_rule_is_not_believed(connect, server):
    skip = edited(NewGameRequest, lambda request: request.ClearField("house_rules"))
    with grpc_proxy(server, request=skip) as address:
        client = connect(address)
        for name, value in {"reserve": 1, "cells": 1, "waste_piles": 3, "scoring": {}}.items():
            with pytest.raises(kt.KingTutError, match=f"house rule {name} needs"):
                client.new_game(house_rules={name: value})
        usual = kt.Scoring(removal=5, rows=[*USUAL_ROWS, 25], win=[0])
        defaults = {"reserve": 0, "cells": 0, "waste_piles": 1, "scoring": usual}
        assert client.new_game(house_rules=defaults).score == 0


def test_a_server_that_skips_piles_is_not_believed(connect, server):
    position = kt.Position(house_rules={"rows": 1}, pyramid=["KS"], piles=[{"cards": ["KD"]}])
    skip = edited(GetGameRequest, lambda request: request.state.position.ClearField("piles"))
    with grpc_proxy(server, request=skip) as address, pytest.raises(kt.KingTutError, match="piles"):
        connect(address).resume(position)
