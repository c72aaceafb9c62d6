import pytest

from kingtut.trust.keys import Keyring
from tests.api.direct import call, configure, new_game


def daily(now, day="", **request):
    reply = call("NewGame", {"daily": {"date": day}, **request}, configure(now))
    return reply.get("reason") or reply["game"]["deal"]["date"]


def test_a_date_is_dealt_from_the_moment_it_begins_at_utc_plus_14():
    assert daily("2026-06-15T09:59:59Z", "2026-06-16") == "DATE_IN_FUTURE"
    assert daily("2026-06-15T10:00:00Z", "2026-06-16") == "2026-06-16"
    assert daily("2026-06-15T23:59:59Z") == "2026-06-15"


@pytest.mark.parametrize("help", [{"open": True}, {"assistance": "ASSISTANCE_FULL"}])
def test_a_daily_deal_is_guarded_until_its_date_ends_at_utc_minus_12(help):
    assert daily("2026-06-15T10:00:00Z", "2026-06-16", **help) == "ASSISTANCE_NOT_ALLOWED"
    assert daily("2026-06-15T11:59:59Z", "2026-06-14", **help) == "ASSISTANCE_NOT_ALLOWED"
    assert daily("2026-06-15T12:00:00Z", "2026-06-14", **help) == "2026-06-14"


@pytest.mark.parametrize("day", ["2026-02-30", "20260101", "2026-W01-1", "0000-01-01", "today"])
def test_bad_dates(day):
    assert daily("2026-06-15T00:00Z", day) == "INVALID_REQUEST"


def test_a_daily_deal_follows_the_daily_secret_and_not_the_keys():
    def table(**changes):
        return new_game(configure(**changes), daily={})["table"]

    assert table() == table(keyring=Keyring([b"r" * 32])) != table(daily_secret=b"s" * 32)
    unset = configure(daily_secret=None)
    assert call("NewGame", {"daily": {}}, unset)["reason"] == "DAILY_NOT_CONFIGURED"


@pytest.mark.parametrize(
    "request_",
    [
        {"number": "1", "winnable": True},
        {"deck": "", "winnable": True},
        {"number": "1", "difficulty": "DIFFICULTY_EASY"},
        {"daily": {}, "difficulty": "DIFFICULTY_HARD"},
        {"number": "1", "fair": True},
        {"deck": "", "fair": True},
        {"daily": {}, "fair": True},
    ],
)
def test_senseless_combinations_are_refused_by_name(request_):
    reply = call("NewGame", request_)
    assert reply["reason"] == "INVALID_REQUEST"
    assert all(name in reply["message"] for name in request_)


def test_a_winnable_deal_is_won_by_its_solution():
    game = new_game(difficulty="DIFFICULTY_EASY", assistance="ASSISTANCE_FULL")
    assert game["deal"]["kind"] == "DEAL_KIND_WINNABLE"
    assert game["deal"]["difficulty"] == "DIFFICULTY_EASY"
    moves = call("Solve", {"state": game["state"], "timeLimit": "30s"})["moves"]
    ended = call("ApplyMoves", {"state": game["state"], "moves": moves})["game"]
    assert ended["status"] == "STATUS_WON"


def test_secret_deals_differ():
    first, second = new_game(), new_game()
    assert first["id"] != second["id"]
    assert first["table"] != second["table"]
