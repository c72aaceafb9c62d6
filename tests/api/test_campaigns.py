"""`seed`, ExtendGame and copies with less help, beyond what the contract cases can reach."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingtut
from kingtut import Challenge, KingTutError
from kingtut.api.extending import extend_game
from kingtut.generated.game_service_pb2 import ExtendGameRequest
from kingtut.shapes import rules_json
from kingtut.trust.keys import Keyring
from kingtut.trust.sealing import unseal
from tests.api.direct import CONFIG, call, configure, new_game, verify
from tests.api.tenants import API_KEYS, KEYED, NILE, SHORT, WIN, at, moved
from tests.strategies import any_level, deal_numbers

TIMED = SHORT | {"timeAllowed": "60s"}


def keyed_at(time):
    return at(time, api_keys=API_KEYS, allow_as_tenant=True)


def extend(game, config=KEYED, api_key=NILE, **limits):
    reply = call("ExtendGame", {"state": game["state"], **limits}, config, api_key)
    return reply.get("game", reply)


def test_a_seeded_deal_outlasts_the_keys_but_not_the_daily_secret():
    first = new_game(seed="level-17")["table"]
    assert new_game(configure(keyring=Keyring([b"n" * 32])), seed="level-17")["table"] == first
    assert new_game(configure(daily_secret=b"n" * 32), seed="level-17")["table"] != first


def test_a_pause_moves_the_end_but_the_receipts_time_runs_from_the_deal():
    game = new_game(KEYED, NILE, **TIMED)
    game = extend(game, keyed_at("13:10:20"), expiresAt="2026-06-15T13:11:00.0009Z")
    assert game["clock"] == {
        "dealtAt": "2026-06-15T13:00:00Z",
        "expiresAt": "2026-06-15T13:11:00Z",
        "remaining": "40s",
    }
    claims = verify(moved(game, WIN, at("13:10:30"))["receipt"], KEYED.keyring)
    assert (claims["elapsedMs"], claims["extended"]) == (630_000, True)


@pytest.mark.parametrize(
    ("end", "is_allowed"),
    [
        ("2026-06-15T13:01:00.0009Z", False),
        ("2026-06-15T13:01:00.001Z", True),
        ("2027-06-16T13:00:00Z", True),
        ("2027-06-16T13:00:00.001Z", False),
    ],
)
def test_an_end_lies_after_the_old_one_and_within_366_days_of_the_deal(end, is_allowed):
    answer = extend(new_game(KEYED, NILE, **TIMED), expiresAt=end)
    assert answer.get("reason") == (None if is_allowed else "INVALID_REQUEST")


@pytest.mark.parametrize(
    "end", [{"seconds": 2**63 - 1}, {"seconds": -(2**63)}, {"seconds": 1781529000, "nanos": -1}]
)
def test_a_time_that_only_binary_can_spell_is_refused(end):
    state = new_game(KEYED, NILE, **TIMED)["state"]
    with pytest.raises(KingTutError, match="expires_at must be"):
        extend_game(KEYED, ExtendGameRequest(state=state, expires_at=end), "nile")


def test_a_game_stays_lost_by_a_limit_that_is_not_raised():
    limited = {"rows": 1, "drawCount": 1, "challenge": {"moveLimit": 1}}
    game = moved(new_game(KEYED, NILE, **TIMED | {"houseRules": limited}), ["draw"])
    late, later_end = keyed_at("13:05:00"), "2026-06-15T14:00:00Z"
    assert extend(game, late, moveLimit=2)["loss"] == "LOSS_TIME_UP"
    assert extend(game, late, expiresAt=later_end)["loss"] == "LOSS_OUT_OF_MOVES"
    assert extend(game, late, moveLimit=2, expiresAt=later_end)["status"] == "STATUS_PLAYING"


def test_an_extension_keeps_the_other_marks_and_can_be_repeated():
    rules = {"rows": 2, "passes": 1}
    for deal in ({"fair": True}, {"seed": "level-1"}):
        game = new_game(KEYED, NILE, houseRules=rules, playerId="Ann", **deal)
        twice = extend(extend(game, passes=2), passes=3)
        assert (twice["deal"], twice["playerId"]) == (game["deal"], "Ann")
        assert twice == extend(game, passes=3)


@settings(max_examples=60)
@given(any_level, deal_numbers, st.randoms(use_true_random=False))
def test_an_extended_game_is_the_one_that_had_those_limits_from_the_deal(rules, number, chance):
    def limited(passes, moves):
        challenge = replace(rules.challenge or Challenge(move_limit=1), move_limit=moves)
        return replace(rules, passes=passes, challenge=challenge)

    position, moves = kingtut.deal(limited(1, 12), number=number), []
    while position.legal_moves:
        moves.append(chance.choice(position.legal_moves))
        position = kingtut.play(position, moves[-1])
    game = new_game(KEYED, NILE, number=str(number), houseRules=rules_json(limited(1, 12)))
    extended = extend(moved(game, moves), passes=2, moveLimit=30)
    if position.is_won:
        assert extended["reason"] == "GAME_OVER"
    else:
        expected = kingtut.replay(kingtut.deal(limited(2, 30), number=number), moves)
        assert unseal(KEYED.keyring, extended["state"]["sealed"])[1] == expected


@pytest.mark.parametrize(
    ("dealer", "config", "api_key", "cause"),
    [
        (KEYED, replace(KEYED, allow_as_tenant=False), NILE, "KINGTUT_ALLOW_AS_TENANT"),
        (CONFIG, configure(allow_as_tenant=True), "", "API key of the tenant"),
        (CONFIG, KEYED, NILE, "API key of the tenant"),
    ],
    ids=["setting off", "no API keys", "dealt before there were API keys"],
)
def test_both_acts_need_the_setting_and_the_dealing_tenant(dealer, config, api_key, cause):
    game = new_game(dealer, NILE, variant="pyramid")
    less_help = {"sameDealAs": game["state"], "assistance": "ASSISTANCE_NONE"}
    refusals = extend(game, config, api_key, passes=4), call("NewGame", less_help, config, api_key)
    for refusal in refusals:
        assert refusal["reason"] == "ASSISTANCE_NOT_ALLOWED"
        assert cause in refusal["message"]
