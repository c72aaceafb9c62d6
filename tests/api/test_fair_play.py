"""Fair deals and RateDeal."""

import pytest

from kingtut.api.dealing import new_game as deal
from kingtut.generated.game_service_pb2 import NewGameRequest
from tests.api.direct import CONFIG, call, configure, new_game, verify

SMALL = {"fair": True, "houseRules": {"rows": 4, "passes": 1, "win": "WIN_PYRAMID"}}


def following_hints(game):
    """The game's end, for a player who takes every hint."""
    while game["status"] == "STATUS_PLAYING":
        move = call("Hint", {"state": game["state"]}).get("move")
        game = call("ApplyMoves", {"state": game["state"], "moves": [move]})["game"]
    return game


@pytest.mark.parametrize("variant", ["king-tut", "dark-pyramid", "cheops", "apophis"])
def test_hints_win_a_fair_game_and_its_copy_and_each_receipt_says_fair(variant):
    game = new_game(**SMALL, variant=variant)
    for dealt in (game, new_game(sameDealAs=game["state"])):
        won = following_hints(dealt)
        assert (won["deal"]["kind"], won["deal"]["fair"]) == ("DEAL_KIND_WINNABLE", True)
        assert verify(won["receipt"], CONFIG.keyring)["deal"] == won["deal"] == dealt["deal"]


def test_full_assistance_does_not_change_the_hints_of_a_fair_game():
    order = {"houseRules": {"rows": 4}, "assistance": "ASSISTANCE_FULL"}
    fair, winnable = (new_game(**order, **{kind: True})["state"] for kind in ("fair", "winnable"))
    assert call("Hint", {"state": fair})["reason"] == "HINT_REASON_EXPLORES_STOCK"
    assert call("Hint", {"state": winnable})["reason"] == "HINT_REASON_KEEPS_WIN"


def test_fair_goes_with_winnable_a_difficulty_and_open():
    shown = new_game(**SMALL, winnable=True, difficulty="DIFFICULTY_EASY", open=True)["deal"]
    assert (shown["fair"], shown["difficulty"]) == (True, "DIFFICULTY_EASY")


def test_no_other_deal_mentions_fair():
    assert "fair" not in new_game(**SMALL | {"fair": False}, winnable=True)["deal"]


def test_a_copy_cannot_be_made_fair():
    refusal = call("NewGame", {"sameDealAs": new_game()["state"], "fair": True})
    assert refusal["reason"] == "INVALID_REQUEST"
    assert "fair picks a random deal" in refusal["message"]


@pytest.mark.parametrize(("cap", "seconds"), [(600, 30), (5, 5)])
def test_the_search_for_a_fair_deal_has_30_seconds_or_a_lower_cap(cap, seconds):
    assert deal(configure(max_time_limit=cap), NewGameRequest(fair=True), "").seconds == seconds


def test_no_fair_deal_is_refused_as_such():
    hopeless = {"fair": True, "houseRules": {"rows": 1, "passes": 1, "win": "WIN_ALL_CARDS"}}
    refusal = call("NewGame", hopeless, configure(max_time_limit=0.05))
    assert refusal["reason"] == "NO_WINNABLE_DEAL"
    assert "fair" in refusal["message"]


def test_a_deals_par_is_the_moves_that_its_hints_take():
    position = {"houseRules": {"rows": 2}, "pyramid": ["7S", "6H", "7C"], "stock": ["6D"]}
    rated = call("RateDeal", {"state": {"position": position | {"moveCount": 20}}})
    assert (rated["fewestMoves"], rated["fairMoves"], rated["complete"]) == (3, 3, True)

    order = {"number": "28", "houseRules": {"rows": 5}}
    rated = call("RateDeal", {"state": new_game(**order, open=True)["state"]})
    assert rated["fewestMoves"] <= rated["fairMoves"]
    assert rated["fairMoves"] == following_hints(new_game(**order))["moveCount"]


def test_a_rating_out_of_time_says_so():
    state = new_game(variant="double-pyramid", number="239", open=True)["state"]
    rated = call("RateDeal", {"state": state, "timeLimit": "0.000000001s"})
    assert not rated["complete"]
    assert not rated.keys() & {"fewestMoves", "fairMoves"}
