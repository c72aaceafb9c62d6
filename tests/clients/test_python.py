"""The Python client against real servers. Each test runs on the sync and on the asyncio client."""

import asyncio
import datetime
import inspect
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import kingtut
import kingtut_client as kt
from kingtut_client import draw, redeal, remove
from tests import vectors

README = Path(__file__).parents[2] / "clients/python/README.md"
FORK = kt.Position(house_rules=kt.Rules(rows=2), pyramid=["7S", "6H", "7C"], waste=["6D"])


def test_the_readme(server):
    examples = re.findall(r"```python\n(.*?)```", README.read_text("utf-8"), re.DOTALL)
    assert len(examples) == 7
    names = {}
    exec("\n".join(examples).replace("localhost:50051", server.grpc_address), names)
    names["client"].close()


def test_the_twins_have_the_same_surface():
    for sync, twin in [(kt.Client, kt.AsyncClient), (kt.Game, kt.AsyncGame)]:
        surfaces = [
            {
                name: inspect.signature(method).parameters
                for name, method in inspect.getmembers(kind, inspect.isfunction)
                if not name.startswith("_")
            }
            for kind in (sync, twin)
        ]
        assert surfaces[0] == surfaces[1]
    assert inspect.signature(kt.Client) == inspect.signature(kt.AsyncClient)


def test_a_whole_game_earns_a_receipt(client):
    vector = next(game for game in vectors.load("games") if game["status"] == "STATUS_WON")
    game = client.new_game(vector["variant"], number=vector["number"], player_id="p")
    for move in map(kingtut.Move.parse, vector["moves"].split()):
        taken = remove(*move.slots, waste=move.waste, stock=move.stock)
        events = game.play({"draw": draw(), "redeal": redeal(), "remove": taken}[move.kind])
    assert events[-1].HasField("won")
    assert (game.is_won, game.score, len(game.slots)) == (True, vector["score"], 28)
    assert game.receipt.count(".") == 2


def test_undo_and_redo(client):
    game = client.new_game(number=1)
    assert not (game.undo() or game.redo() or game.can_undo or game.can_redo)
    game.play(draw())
    events = game.play(draw(), draw())
    assert game.undo()
    game.play()
    assert (len(game.table.waste), game.moves, game.can_redo) == (3, [draw()], True)
    assert game.redo()
    assert (len(game.table.waste), game.events) == (9, events)
    game.undo()
    game.play(remove(27, 21))
    assert (game.moves, game.can_redo) == ([draw(), remove(21, 27)], False)


def test_ways_to_deal(client):
    assert [variant.id for variant in client.variants()] == list(kingtut.VARIANTS)
    game = client.new_game("Dark Pyramid", house_rules={"passes": 0, "face_down": False}, open=True)
    assert (game.message.rules.passes, game.message.rules.face_down) == (0, False)
    position = game.state.position
    twin = client.new_game("pyramid", deck=" ".join([*position.pyramid, *position.stock]))
    assert twin.table == game.table == client.resume(game.state).table
    small = {"house_rules": kt.Rules(rows=3)}
    daily = client.new_game(daily=datetime.date(2024, 2, 29), **small)
    assert daily.message.deal.date == "2024-02-29"
    assert client.new_game(daily=True, **small).message.deal.kind == kt.DealKind.DEAL_KIND_DAILY
    assert client.new_game(daily=False, number=10**20 - 1).message.deal.number == "9" * 20
    easy = kt.Difficulty.DIFFICULTY_EASY
    assert client.new_game(difficulty=easy, **small).message.deal.difficulty == easy
    with pytest.raises(ValueError, match="only one"):
        client.new_game(number=1, daily=True)


def test_the_solver(client):
    game = client.resume(FORK)
    assert game.hint().move == remove(1, 2)
    assert game.solve(time_limit=float("inf")).verdict == kt.Verdict.VERDICT_WINNABLE
    assert [rating.move for rating in game.rate_moves()] == list(game.legal_moves)
    game.play(redeal(), draw())
    game.play(remove(2, waste=True))
    assert game.review().losing_move_index == 2


def test_errors_hold_the_reason_and_change_nothing(client):
    game = client.new_game(number=1)
    for call, kind, reason, index in [
        (lambda: game.play(draw(), remove(23, 24)), kt.IllegalMoveError, "NOT_A_PAIR", 1),
        (lambda: game.play(remove(99)), kt.InvalidError, "INVALID_MOVE", 0),
        (lambda: client.resume("no token"), kt.InvalidError, "INVALID_STATE", None),
        (lambda: client.new_game(number=0), kt.InvalidError, "INVALID_REQUEST", None),
        (game.solve, kt.KingTutError, "ASSISTANCE_NOT_ALLOWED", None),
    ]:
        with pytest.raises(kt.KingTutError) as caught:
            call()
        error = pickle.loads(pickle.dumps(caught.value))
        assert (type(error), error.reason, error.move_index) == (kind, reason, index)
        assert str(error) == error.message != ""
    assert not game.can_undo


def test_overlapping_moves_are_all_made(server):
    async def play_at_once():
        async with kt.AsyncClient(server.grpc_address) as client:
            game = await client.new_game(number=1)
            await asyncio.gather(*map(game.play, moves))
            return game

    moves = [remove(23, 26), draw(), draw(), draw(), remove(25, waste=True)]
    assert asyncio.run(play_at_once()).moves == moves
    with kt.Client(server.grpc_address) as client, ThreadPoolExecutor(8) as pool:
        game = client.new_game()
        list(pool.map(game.play, [draw()] * 8))
    assert game.table.stock_count == 0
    assert repr(game).startswith("<Game king-tut STATUS_")
