"""Seeded deals, extensions and copies with less help through the Python client."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import grpc
import pytest

import kingtut_client as kt
from kingtut_client import draw, redeal
from kingtut_client.generated.game_service_pb2 import NewGameRequest
from kingtut_client.testing import SANDBOX_API_KEY, running_server
from tests.clients.test_python_tables import edited
from tests.contract.proxies import grpc_proxy

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(scope="module")
def sandbox():
    with running_server(sandbox=True) as server:
        yield server


@pytest.fixture
def tenant(connect, sandbox):
    return connect(sandbox.grpc_address, api_key=SANDBOX_API_KEY)


def test_a_seed_names_one_deal(client):
    game = client.new_game(seed="level-17")
    assert game.message.deal.seed == "level-17"
    assert client.new_game(seed="level-17").table == game.table
    with pytest.raises(ValueError, match="only one of"):
        client.new_game(seed="level-17", number=1)


@pytest.mark.parametrize("seed", ["level-17", ""])
def test_a_server_that_skips_the_seed_is_not_believed(connect, server, seed):
    skip = edited(NewGameRequest, lambda request: request.ClearField("seed"))
    with grpc_proxy(server, request=skip) as address, pytest.raises(kt.KingTutError, match="seed"):
        connect(address).new_game(seed=seed)


def test_the_tenant_copies_a_game_with_less_help(tenant):
    copy = tenant.new_game(same_deal_as="sandbox:dealt", assistance=kt.Assistance.ASSISTANCE_NONE)
    with pytest.raises(kt.KingTutError) as caught:
        copy.hint()
    assert caught.value.reason == "ASSISTANCE_NOT_ALLOWED"


def test_an_extension_starts_a_new_history_and_leaves_the_old_one_whole(tenant):
    first = tenant.new_game(number=1, house_rules={"challenge": {"move_limit": 1}})
    deal = first.state
    first.play(draw())
    second = tenant.extend(first.state, move_limit=60)
    assert second.message.id == first.message.id
    assert "60 moves" in " ".join(second.rule_sentences)
    second.play(draw())
    assert (second.undo(), second.undo()) == (True, False)
    assert (second.message.extended, second.message.progress.moves_left) == (True, 59)
    assert (first.is_lost, first.moves) == (True, [draw()])

    second.redo()
    whole = tenant.extend(deal, move_limit=60)
    whole.play(*first.moves, *second.moves)
    assert whole.review(as_tenant=True).winnable_after == 2


def test_a_stuck_game_gets_another_pass(tenant):
    game = tenant.extend("sandbox:stuck", passes=2)
    game.play(redeal())
    assert game.table.pass_number == 2


def test_a_game_gets_more_time_in_any_zone(tenant):
    in_cairo = (NOON + timedelta(hours=1)).astimezone(timezone(timedelta(hours=2)))
    game = tenant.extend("sandbox:time-up", expires_at=in_cairo)
    assert game.message.clock.remaining.seconds == 3600
    assert not game.is_lost and 0 < game.time_left <= 3600


@pytest.mark.parametrize(
    ("limits", "error", "told"),
    [
        ({"expires_at": NOON.replace(tzinfo=None)}, ValueError, "time zone"),
        ({"expires_at": timedelta(minutes=5)}, TypeError, "datetime"),
        ({"move_limit": 0}, kt.InvalidError, "greater"),
        ({}, kt.InvalidError, "needs a limit"),
    ],
)
def test_an_extension_that_cannot_be_made_says_why(tenant, limits, error, told):
    with pytest.raises(error, match=told):
        tenant.extend("sandbox:out-of-moves", **limits)


def test_a_server_without_extend_game_is_named_as_too_old(connect):
    with ThreadPoolExecutor(1) as pool:
        empty = grpc.server(pool)
        port = empty.add_insecure_port("127.0.0.1:0")
        empty.start()
        try:
            with pytest.raises(kt.KingTutError, match=r"ExtendGame needs .* 1\.2"):
                connect(f"127.0.0.1:{port}").extend("token", passes=2)
        finally:
            empty.stop(0).wait()


def test_the_sandbox_takes_its_headers_as_metadata(connect, sandbox):
    def client_with(name, value):
        return connect(sandbox.grpc_address, metadata={f"x-kingtut-{name}": value}, retries=0)

    game = client_with("seed", "1").new_game(time_allowed=60)
    assert client_with("seed", "1").new_game(time_allowed=60).message == game.message
    assert client_with("seed", "2").new_game(time_allowed=60).table != game.table
    assert client_with("now", (NOON + timedelta(minutes=2)).isoformat()).resume(game.state).is_lost
    with pytest.raises(kt.UnavailableError) as caught:
        client_with("refuse", "SOLVER_BUSY").hint(game.state)
    assert caught.value.reason == "SOLVER_BUSY"
