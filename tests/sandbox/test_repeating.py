"""The sandbox's clock and chance."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kingtut.generated.game_service_pb2 import NewGameResponse
from tests.api.direct import as_json
from tests.sandbox.support import NAMES, game, over_grpc, ready
from tests.servers import OTHER_KEY, running_sandbox
from tests.transport.wire import get, rest_reason

BUILT = {"challenge": {"rank": 1, "count": 4, "moveLimit": 4}}
DEALS = [
    {},
    {"variant": "double-pyramid", "open": True},
    {"winnable": True},
    {"winnable": True, "houseRules": BUILT},
    {"difficulty": "DIFFICULTY_EASY"},
    {"fair": True, "houseRules": {"rows": 4}},
    {"daily": {}},
    {"seed": "level-17"},
    {"timeAllowed": "60s"},
    {"sameDealAs": ready("dealt"), "playerId": "Ann"},
]
CALLS = [
    *(("NewGame", deal) for deal in DEALS),
    *(("GetGame", {"state": ready(name)}) for name in NAMES),
    *((name, {"state": ready("dealt")}) for name in ("Solve", "Hint", "RateMoves", "RateDeal")),
    ("ListVariants", {"all": True}),
    ("ApplyMoves", {"state": ready("dealt"), "moves": as_json(["23+24"])}),
]


def answer(server, name, request):
    """All the bytes of one call's answers, in JSON and in binary."""
    service = (
        "GameService" if name.endswith(("Game", "Variants", "ApplyMoves")) else "SolverService"
    )
    reply, call = over_grpc(server, name, request)
    in_json = server.post(f"/kingtut.v1.{service}/{name}", request).content
    return in_json, reply, tuple(call.trailing_metadata())


def test_every_byte_repeats_in_any_order_after_a_restart_and_whatever_secrets_are_set(sandbox):
    first = [answer(sandbox, *call) for call in CALLS]
    assert [reply is None for _, reply, _ in first] == [False] * (len(CALLS) - 1) + [True]
    secrets = {"keys": OTHER_KEY, "daily_secret": OTHER_KEY, "api_keys": "nile:" + "n" * 16}
    broken = {"keys_file": "no-such-file", "tls_key_file": "no-such-file", "workers": "many"}
    with running_sandbox(**secrets, **broken) as again, ThreadPoolExecutor(16) as callers:
        assert list(callers.map(lambda call: answer(again, *call), CALLS[::-1]))[::-1] == first
        keys = [get(each, "/.well-known/jwks.json").json() for each in (sandbox, again)]
        assert keys[0] == keys[1]
        assert sorted(path.name for path in again.log_file.parent.iterdir()) == ["log"]


def test_every_protocol_and_spelling_gets_the_same_game(sandbox):
    by_rest = game(sandbox, "/v1/games", {"playerId": "Ann", "variant": "cheops"})
    assert game(sandbox, "/v1/games", {"variant": "cheops", "player_id": "Ann"}) == by_rest
    reply, _ = over_grpc(sandbox, "NewGame", {"playerId": "Ann", "variant": "cheops"})
    assert NewGameResponse.FromString(reply).game.state.sealed == by_rest["state"]["sealed"]


@pytest.mark.parametrize("deal", [{}, {"winnable": True}, {"winnable": True, "houseRules": BUILT}])
def test_a_seed_header_gives_other_chance(sandbox, deal):
    seeds = [{}, {"x-kingtut-seed": "1"}, {"x-kingtut-seed": b"\xff"}, {"x-kingtut-seed": "1"}]
    games = [game(sandbox, "/v1/games", deal, headers) for headers in seeds]
    assert games[1] == games[3]
    assert len({each["id"] for each in games}) == 3
    assert len({tuple(each["table"]["pyramid"]) for each in games}) == 3


def test_the_clock_stands_until_a_header_sets_it_for_one_call(sandbox):
    dealt = game(sandbox, "/v1/games", {"timeAllowed": "60s"})
    assert dealt["clock"]["dealtAt"] == "2026-01-01T12:00:00Z"

    def at(now):
        return game(sandbox, "/v1/games:get", {"state": dealt["state"]}, {"x-kingtut-now": now})

    assert at("2026-01-01T14:00:15.5+02:00")["clock"]["remaining"] == "44.500s"
    assert at("2026-01-01T12:01:01Z")["loss"] == "LOSS_TIME_UP"
    assert game(sandbox, "/v1/games:get", {"state": dealt["state"]}) == dealt


@pytest.mark.parametrize("now", ["1970-01-01T00:00:00Z", "9000-12-31T23:59:59Z"])
def test_the_clock_can_be_set_to_either_end_of_its_range(sandbox, now):
    deal = {"daily": {}, "timeAllowed": "31622400s", "houseRules": {"rows": 2}}
    dealt = game(sandbox, "/v1/games", deal, {"x-kingtut-now": now})
    assert (dealt["clock"]["dealtAt"], dealt["deal"]["date"]) == (now, now[:10])


@pytest.mark.parametrize(
    "now", ["", "noon", "2026-01-01T12:00:00", "1969-12-31T23:59:59Z", "9999-12-31T23:59:59Z"]
)
def test_a_bad_time_is_refused_by_name(sandbox, now):
    response = sandbox.post("/v1/games", {}, headers={"x-kingtut-now": now})
    assert rest_reason(response) == "INVALID_REQUEST"
    assert "x-kingtut-now takes a time" in response.json()["error"]["message"]
