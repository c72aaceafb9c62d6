"""`same_deal_as`, `time_allowed` and `as_tenant`, on replicas whose clocks the tests set."""

import pytest
from hypothesis import given, settings

from kingtut import KingTutError
from kingtut.api.dealing import new_game as deal
from kingtut.generated.game_service_pb2 import NewGameRequest
from kingtut.shapes import rules_json
from kingtut.trust.sealing import unseal
from tests.api.direct import CONFIG, call, configure, new_game, verify
from tests.api.tenants import API_KEYS, DELTA, KEYED, NILE, SHORT, WIN, at, moved
from tests.strategies import any_level, deal_numbers

ANALYSES = ["Solve", "RateMoves", "ReviewGame", "RateDeal"]


def shown(game, config):
    return call("GetGame", {"state": game["state"]}, config)["game"]


def copy(game, config=CONFIG, api_key="", **request):
    reply = call("NewGame", {"sameDealAs": game["state"]} | request, config, api_key)
    return reply.get("game", reply)


def position_of(game):
    return unseal(CONFIG.keyring, game["state"]["sealed"])[1]


@settings(max_examples=60)
@given(any_level, deal_numbers)
def test_a_copy_is_the_same_game_under_a_new_id(rules, number):
    request = {"number": str(number), "houseRules": rules_json(rules)}
    first = call("NewGame", request | {"assistance": "ASSISTANCE_NONE", "playerId": "Ann"})
    second = call("NewGame", {"sameDealAs": first["game"]["state"]})
    original, copied = first["game"], second["game"]
    assert position_of(copied) == position_of(original)
    assert (copied["playerId"], copied["id"] == original["id"]) == ("", False)
    assert copied["deal"] == original["deal"] | {"copyOf": original["id"]}
    for field in original.keys() - {"id", "state", "playerId", "deal", "receipt"}:
        assert copied[field] == original[field]
    assert second["slots"] == first["slots"]
    assert list(map(sorted, second["events"])) == list(map(sorted, first["events"]))


@pytest.mark.parametrize("variant", ["pyramid-seven", "apophis"])
def test_a_copy_has_the_kings_that_left_the_reserve_and_the_stock_at_the_deal(variant):
    rules = {"reserve": 7, "cells": 2, "autoKings": True, "stockPlayable": True}
    first = call("NewGame", {"variant": variant, "houseRules": rules, "number": "17"})
    second = call("NewGame", {"sameDealAs": first["game"]["state"]})
    for reply in (first, second):
        kings = [event["removed"] for event in reply["events"] if "removed" in event]
        places = [(king["slots"], king["stock"]) for king in kings]
        assert places == [([23], False), ([31], False), ([], True)]
    assert position_of(second["game"]) == position_of(first["game"])


def test_a_copy_of_a_copy_names_the_first_game_also_in_its_receipt():
    original = new_game(**SHORT)
    won = moved(copy(copy(original), playerId="Bob"), WIN)
    claims = verify(won["receipt"], CONFIG.keyring)
    assert (claims["sub"], claims["deal"]["copyOf"]) == ("Bob", original["id"])
    assert "elapsedMs" not in claims


@pytest.mark.parametrize(
    "field",
    [
        {"variant": "king-tut"},
        {"houseRules": {"passes": 1}},
        {"open": True},
        {"winnable": True},
        {"difficulty": "DIFFICULTY_EASY"},
        {"assistance": "ASSISTANCE_FULL"},
    ],
)
def test_a_copy_takes_no_other_field(field):
    assert copy(new_game(), **field)["reason"] == "INVALID_REQUEST"


def test_only_a_sealed_game_without_a_move_is_copied():
    back_at_the_start = moved(new_game(), ["draw"] * 8 + ["redeal"])
    for game in (new_game(open=True), back_at_the_start, {"state": {}}):
        assert copy(game)["reason"] == "INVALID_REQUEST"
    assert copy({"state": {"sealed": "AAAA"}})["reason"] == "INVALID_STATE"


def test_only_the_tenant_that_dealt_a_game_copies_it():
    niles, nobodys = new_game(KEYED, NILE), new_game()
    assert copy(niles, KEYED, NILE)["table"] == niles["table"]
    assert copy(niles, KEYED)["reason"] == "API_KEY_REQUIRED"
    for refused in (copy(niles, KEYED, DELTA), copy(niles), copy(nobodys, KEYED, NILE)):
        assert refused["reason"] == "INVALID_STATE"


def test_a_copy_has_a_clock_of_its_own_even_when_the_time_of_the_original_is_up():
    original = new_game(timeAllowed="60s")
    assert copy(original, at("14:00"))["clock"] == {
        "dealtAt": "2026-06-15T14:00:00Z",
        "expiresAt": "2026-06-15T14:01:00Z",
        "remaining": "60s",
    }
    assert copy(original, timeAllowed="1.5s")["clock"]["remaining"] == "1.500s"
    assert "clock" not in copy(new_game())


def test_an_unwon_game_is_lost_once_its_time_has_passed():
    game = moved(new_game(**SHORT, timeAllowed="60s"), ["draw"], at("13:00:10.5"))
    assert game["clock"]["remaining"] == "49.500s"
    assert moved(game, ["0+waste"], at("13:01"))["status"] == "STATUS_WON"

    late = at("13:01:00.001")
    lost = {"status": "STATUS_LOST", "loss": "LOSS_TIME_UP", "legalMoves": []}
    lost["clock"] = game["clock"] | {"remaining": "0s"}
    assert shown(game, late) == moved(game, [], late) == game | lost
    refusal = moved(game, ["0+waste"], late)
    assert (refusal["reason"], refusal["moveIndex"]) == ("TIME_UP", 0)


def test_a_failed_challenge_keeps_its_reason_once_the_time_has_passed():
    game = new_game(number="1", houseRules={"challenge": {"moveLimit": 1}}, timeAllowed="60s")
    lost, late = moved(game, ["draw"]), at("14:00")
    assert shown(lost, late)["loss"] == "LOSS_OUT_OF_MOVES"
    assert moved(lost, ["draw"], late)["reason"] == "GAME_OVER"


def test_a_won_state_stays_won_and_keeps_its_time():
    won = moved(new_game(**SHORT, timeAllowed="60s"), WIN, at("13:00:12.345"))
    assert verify(won["receipt"], CONFIG.keyring)["elapsedMs"] == 12_345
    assert won["clock"]["wonAt"] == "2026-06-15T13:00:12.345Z"
    for replica in (at("12:00"), at("13:00:30"), at("23:00")):
        assert shown(won, replica) == moved(won, [], replica) == won
        assert moved(won, ["draw"], replica)["reason"] == "GAME_OVER"


def test_going_back_to_an_older_state_gives_no_time_back():
    game = new_game(**SHORT, timeAllowed="60s")
    early = moved(game, ["draw"], at("13:00:01"))
    again = moved(early, ["0+waste"], at("13:00:50"))
    assert verify(again["receipt"], CONFIG.keyring)["elapsedMs"] == 50_000


def test_a_replica_whose_clock_is_behind_shows_no_negative_time():
    game, behind = new_game(**SHORT, timeAllowed="60s"), at("12:59:55")
    assert shown(game, behind)["clock"] == game["clock"]
    won = moved(game, WIN, behind)
    assert won["clock"]["wonAt"] == won["clock"]["dealtAt"]
    assert verify(won["receipt"], CONFIG.keyring)["elapsedMs"] == 0


def test_a_game_that_is_dealt_won_took_no_time():
    game = new_game(number="3", houseRules={"rows": 1, "autoKings": True}, timeAllowed="1s")
    for won in (shown(game, at("14:00")), copy(game, at("14:00"))):
        assert verify(won["receipt"], CONFIG.keyring)["elapsedMs"] == 0


@pytest.mark.parametrize("allowed", ["0s", "0.999999999s", "-5s", "31622400.000000001s"])
def test_a_time_out_of_range_is_refused(allowed):
    assert "1 s to 366 days" in call("NewGame", {"timeAllowed": allowed})["message"]


@pytest.mark.parametrize(("seconds", "nanos"), [(5, -1), (0, 2 * 10**9), (2**63 - 1, 0)])
def test_a_malformed_binary_duration_is_refused(seconds, nanos):
    with pytest.raises(KingTutError, match="time_allowed"):
        deal(CONFIG, NewGameRequest(time_allowed={"seconds": seconds, "nanos": nanos}), "")


def test_a_clock_runs_for_up_to_366_days_and_needs_a_sealed_game():
    assert new_game(timeAllowed="31622400s")["clock"]["expiresAt"] == "2027-06-16T13:00:00Z"
    assert call("NewGame", {"timeAllowed": "5s", "open": True})["reason"] == "INVALID_REQUEST"


@pytest.mark.parametrize("name", ["Hint", *ANALYSES])
def test_solver_calls_ignore_the_clock(name):
    timed = new_game(**SHORT, assistance="ASSISTANCE_FULL", timeAllowed="1s")
    untimed = new_game(**SHORT, assistance="ASSISTANCE_FULL")
    replies = [call(name, {"state": game["state"]}, at("14:00")) for game in (timed, untimed)]
    assert replies[0] == replies[1]
    assert "message" not in replies[0]


def as_tenant(name, game, config=KEYED, api_key=NILE):
    return call(name, {"state": game["state"], "asTenant": True}, config, api_key)


@pytest.mark.parametrize("name", ANALYSES)
def test_as_tenant_lifts_the_assistance_for_the_tenant_alone(name):
    game = new_game(KEYED, NILE, **SHORT, assistance="ASSISTANCE_NONE")
    open_game = new_game(**SHORT, open=True)
    truth = call(name, {"state": open_game["state"]})
    assert as_tenant(name, game) == as_tenant(name, open_game) == truth
    assert as_tenant(name, game, api_key="")["reason"] == "API_KEY_REQUIRED"
    for refused in (
        call(name, {"state": game["state"]}, KEYED, NILE),
        as_tenant(name, game, api_key=DELTA),
        as_tenant(name, game, configure(api_keys=API_KEYS)),
        as_tenant(name, game, configure(allow_as_tenant=True)),
        as_tenant(name, new_game(**SHORT)),
        as_tenant(name, new_game(**SHORT), configure(allow_as_tenant=True)),
    ):
        assert refused["reason"] == "ASSISTANCE_NOT_ALLOWED"


@pytest.mark.parametrize("name", ANALYSES)
def test_as_tenant_waits_until_a_daily_deal_has_ended_everywhere(name):
    daily = new_game(KEYED, NILE, daily={"date": "2026-06-14"}, houseRules=SHORT["houseRules"])
    current, ended = (at(t, api_keys=API_KEYS, allow_as_tenant=True) for t in ("11:59", "12:00"))
    for game in (daily, copy(daily, KEYED, NILE)):
        assert as_tenant(name, game, current)["reason"] == "ASSISTANCE_NOT_ALLOWED"
        assert "message" not in as_tenant(name, game, ended)
