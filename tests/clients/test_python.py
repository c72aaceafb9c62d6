"""The Python client against real servers. Each test runs on the sync and on the asyncio client."""

import asyncio
import datetime
import inspect
import pickle
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2

import kingtut
import kingtut_client as kt
from kingtut_client import draw, redeal, remove
from tests import vectors
from tests.contract.proxies import grpc_proxy
from tests.contract.setups import API_KEY, secured_server
from tests.servers import free_ports

README = Path(__file__).parents[2] / "clients/python/README.md"
FORK = kt.Position(house_rules=kt.Rules(rows=2), pyramid=["7S", "6H", "7C"], waste=["6D"])


class Blocking:
    """An asyncio object, driven as if it were its sync twin."""

    def __init__(self, runner, target):
        self._runner, self._target = runner, target

    def __getattr__(self, name):
        value = getattr(self._target, name)
        if not inspect.iscoroutinefunction(value):
            return value

        def call(*arguments, **options):
            result = self._runner.run(value(*arguments, **options))
            return Blocking(self._runner, result) if isinstance(result, kt.AsyncGame) else result

        return call


@pytest.fixture(params=["sync", "asyncio"])
def connect(request):
    async def make_async(address, **options):
        return kt.AsyncClient(address, **options)

    def make(address, **options):
        if request.param == "sync":
            clients.append(kt.Client(address, **options))
        else:
            clients.append(Blocking(runner, runner.run(make_async(address, **options))))
        return clients[-1]

    clients = []
    with asyncio.Runner() as runner:
        yield make
        for client in clients:
            client.close()


@pytest.fixture
def client(connect, server):
    return connect(server.grpc_address)


@contextmanager
def faulty(server, faults):
    """A proxy that passes each call on, then spoils its answer by the next of `faults`."""
    calls = []

    def after(method, context):
        calls.append(method)
        if faults:
            faults.pop(0)(context)

    with grpc_proxy(server, after=after) as address:
        yield address, calls


def lose(context):
    context.abort(grpc.StatusCode.UNAVAILABLE, "the reply was lost")


def stop(context):
    context.abort(grpc.StatusCode.CANCELLED, "")


def crash(context):
    context.abort(grpc.StatusCode.INTERNAL, "")


def stall(context):
    while context.is_active():
        time.sleep(0.01)


def be_busy(context):
    status = status_pb2.Status(code=8, message="Busy.")
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason="SOLVER_BUSY", domain="kingtut"))
    context.set_trailing_metadata([("grpc-status-details-bin", status.SerializeToString())])
    context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, "Busy.")


def test_the_readme(server):
    examples = re.findall(r"```python\n(.*?)```", README.read_text("utf-8"), re.DOTALL)
    assert len(examples) == 4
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


def test_lost_replies_are_retried_and_apply_once(connect, server):
    faults = [lose]
    with faulty(server, faults) as (address, calls):
        game = connect(address).new_game()
        faults.append(lose)
        game.play(draw())
    assert calls == ["NewGame", "NewGame", "ApplyMoves", "ApplyMoves"]
    assert game.message.move_count == 1


def test_a_busy_solver_is_retried(connect, server):
    with faulty(server, [lambda _: None, be_busy]) as (address, calls):
        assert connect(address).resume(FORK).hint().move == remove(1, 2)
    assert calls == ["GetGame", "Hint", "Hint"]


@pytest.mark.parametrize(
    ("faults", "options", "kind", "code", "tries"),
    [
        ([lose] * 3, {"retries": 1}, kt.UnavailableError, "UNAVAILABLE", 2),
        ([stop] * 3, {"retries": 1}, kt.UnavailableError, "CANCELLED", 2),
        ([be_busy] * 3, {"retries": 0}, kt.UnavailableError, "RESOURCE_EXHAUSTED", 1),
        ([crash] * 3, {}, kt.KingTutError, "INTERNAL", 1),
    ],
)
def test_when_retries_end(connect, server, faults, options, kind, code, tries):
    with faulty(server, list(faults)) as (address, calls), pytest.raises(kt.KingTutError) as caught:
        connect(address, **options).variants()
    assert (type(caught.value), caught.value.code.name, len(calls)) == (kind, code, tries)


def test_a_deadline_covers_the_retries(connect, server, monkeypatch):
    with faulty(server, [stall]) as (address, _), pytest.raises(kt.UnavailableError) as caught:
        connect(address).variants(timeout=0.2)
    assert caught.value.code is grpc.StatusCode.DEADLINE_EXCEEDED

    # With this much jitter, the first pause would end after the deadline.
    monkeypatch.setattr("random.uniform", lambda *_: 101)
    with faulty(server, [lose]) as (address, calls), pytest.raises(kt.UnavailableError):
        connect(address, timeout=20).variants()
    assert len(calls) == 1


def test_a_server_that_is_away(connect):
    address = f"127.0.0.1:{free_ports(1)[0]}"
    with pytest.raises(kt.UnavailableError, match=f"Cannot reach {address}"):
        connect(address, retries=0).new_game()


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    with secured_server(tmp_path_factory.mktemp("tls")) as server:
        yield server


def test_tls_and_api_key(connect, secured):
    address = f"grpcs://{secured.grpc_address}"
    game = connect(address, ca_file=secured.ca_file, api_key=API_KEY).new_game()
    keyless = connect(secured.grpc_address, ca_file=Path(secured.ca_file))
    assert keyless.resume(game.state.sealed).table == game.table
    with pytest.raises(kt.KingTutError) as caught:
        keyless.new_game()
    assert caught.value.reason == "API_KEY_REQUIRED"
    with pytest.raises(kt.UnavailableError, match="CERTIFICATE_VERIFY_FAILED"):
        connect(address, retries=0).variants()


@pytest.mark.parametrize(
    ("address", "options", "told"),
    [
        ("http://localhost:8080", {}, "gRPC port"),
        ("localhost:99999", {}, "gRPC port"),
        ("grpc://localhost", {"ca_file": __file__}, "grpcs://"),
        ("localhost", {"ca_file": README}, "no PEM certificate"),
        ("localhost", {"api_key": "a\nb"}, "ASCII"),
        ("localhost", {"timeout": 0}, "timeout"),
    ],
)
def test_bad_settings(address, options, told):
    with pytest.raises(ValueError, match=told):
        kt.Client(address, **options)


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
