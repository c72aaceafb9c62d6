import pytest

from kingtut.trust.tenants import parse_api_key
from tests.api.direct import call, configure, new_game

NILE, NILE_SPARE, DELTA = "nile-key-0123456789", "nile-spare-0123456789", "delta-key-0123456789"
ENTRIES = [f"nile:{NILE}", f"nile:{NILE_SPARE}", f"delta:{DELTA}"]
KEYED = configure(api_keys=tuple(map(parse_api_key, ENTRIES)))
BY_STATE = ["GetGame", "ApplyMoves", "Hint"]
BY_KEY = ["Solve", "RateMoves", "ReviewGame", "RateDeal"]
DEAL = {"number": "1", "houseRules": {"rows": 2}, "assistance": "ASSISTANCE_FULL"}


def outcome(name, state, api_key):
    reply = call(name, {"state": state}, KEYED, api_key)
    return reply["reason"] if "message" in reply else "OK"


@pytest.mark.parametrize("name", BY_STATE + BY_KEY)
def test_who_may_use_a_tenants_state(name):
    sealed = new_game(KEYED, NILE, **DEAL)["state"]
    assert outcome(name, sealed, NILE) == outcome(name, sealed, NILE_SPARE) == "OK"
    assert outcome(name, sealed, "") == ("OK" if name in BY_STATE else "API_KEY_REQUIRED")
    assert outcome(name, sealed, DELTA) == "INVALID_STATE"
    assert outcome(name, sealed, NILE[:-1]) == "API_KEY_REQUIRED"


@pytest.mark.parametrize("name", BY_STATE + BY_KEY)
def test_an_open_position_needs_a_key(name):
    position = new_game(**DEAL, open=True)["state"]
    assert outcome(name, position, DELTA) == "OK"
    assert outcome(name, position, "") == "API_KEY_REQUIRED"


def test_only_the_variants_are_public():
    assert len(call("ListVariants", {}, KEYED)["variants"]) == 6
    assert call("NewGame", {}, KEYED)["reason"] == "API_KEY_REQUIRED"


def test_a_state_stays_with_its_tenant_through_keyless_moves():
    request = {"state": new_game(KEYED, NILE)["state"], "moves": [{"draw": {}}]}
    state = call("ApplyMoves", request, KEYED)["game"]["state"]
    assert outcome("GetGame", state, DELTA) == "INVALID_STATE"


def test_switching_api_keys_on_loses_no_game():
    assert outcome("GetGame", new_game()["state"], NILE) == "OK"


def test_each_tenant_has_its_own_daily_deal():
    nile, spare, delta = (new_game(KEYED, k, daily={})["table"] for k in (NILE, NILE_SPARE, DELTA))
    assert nile == spare != delta


@pytest.mark.parametrize(
    ("assistance", "allowed"),
    [
        ("ASSISTANCE_NONE", []),
        ("ASSISTANCE_HINTS", ["Hint"]),
        ("ASSISTANCE_FULL", ["Hint", *BY_KEY]),
    ],
)
def test_assistance_decides_which_solver_calls_answer(assistance, allowed):
    state = new_game(**DEAL | {"assistance": assistance})["state"]
    for name in ("Hint", *BY_KEY):
        reply = call(name, {"state": state})
        assert (reply.get("reason") != "ASSISTANCE_NOT_ALLOWED") == (name in allowed)
        assert name in allowed or "`assistance`" in reply["message"]
