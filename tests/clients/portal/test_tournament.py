"""The portal's tournament, which runs from 10:00 to 10:12 here."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from portal import tournament
from portal.game_server import GameServer
from portal.refusal import Refusal
from portal.routes import build_app
from tests.clients.portal.support import (
    API_KEY,
    API_KEYS,
    DRAW,
    TENANT,
    TODAY,
    board,
    extended,
    in_an_hour,
    look,
    move,
    play_on,
    signed_in,
    state_on,
    winning_moves,
)
from tests.servers import running_server

ROUND = f"{TODAY}T10:00"
PAGE = f"/tournament?round={ROUND}"


def play(browser, moves):
    return play_on(browser, state_on(browser, PAGE), moves)


@pytest.fixture
def small_deal(monkeypatch):
    """The 7 of spades under a 6 and a 7. The other sixes start the stock, in its one pass."""
    first = "7S 6H 7C 6D 6C 6S"
    rest = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS" if rank + suit not in first]
    deck, rules = " ".join([first, *rest]), {"rows": 2, "drawCount": 1, "passes": 1}
    monkeypatch.setattr(tournament, "DEAL", {"deck": deck, "houseRules": rules})
    return [{"remove": {"slots": [1, 2]}}, DRAW, {"remove": {"slots": [0], "waste": True}}]


def test_each_player_gets_a_copy_of_one_deal_that_ends_at_the_close(app, ann, store, clock):
    anns = look(ann, state_on(ann, PAGE)).json["game"]
    clock.set(f"{TODAY}T10:05")
    bob = signed_in(app, "Bob")
    bobs = look(bob, state_on(bob, PAGE)).json["game"]
    assert anns["table"] == bobs["table"]
    assert anns["deal"] == bobs["deal"]
    assert len({anns["id"], bobs["id"], anns["deal"]["copyOf"]}) == 3
    assert 420 < float(anns["clock"]["remaining"][:-1]) <= 720
    assert 0 < float(bobs["clock"]["remaining"][:-1]) <= 420
    seen = bob.get(PAGE).text + str(bobs)
    assert store.tournament(ROUND).token not in seen
    assert store.game_of("tournament", ROUND, "Bob").token not in seen


def test_nothing_is_dealt_before_the_start_or_after_the_close(ann, store, clock):
    clock.set(f"{TODAY}T09:59")
    lobby = ann.get(PAGE).text
    assert f'Starts in <b role="timer" data-until="{ROUND}:00+00:00"' in lobby
    assert f'data-now="{TODAY}T09:59:00+00:00"' in lobby
    clock.set(f"{TODAY}T10:12")
    assert "You did not play" in ann.get(PAGE).text
    assert store.tournament(ROUND) is None


def test_winners_rank_by_time_from_the_start_and_then_by_moves(app, clock, small_deal):
    take, draw, win = small_deal
    games = [
        ("Ann", "10:01:05.25", [take, draw, draw, win]),
        ("Bob", "10:01:05.25", [take, draw, win]),
        ("Abe", "10:10:00", [take, draw, win]),
    ]
    for name, time, moves in games:
        clock.set(f"{TODAY}T{time}")
        play(signed_in(app, name), moves)
    ranking = [("Bob", "1:05.2", "3"), ("Ann", "1:05.2", "4"), ("Abe", "10:00.0", "3")]
    assert board(app.test_client(), "tournament", ROUND) == ranking


def test_par_and_the_review_wait_for_the_close(app, ann, clock, small_deal):
    bob, idle = signed_in(app, "Bob"), signed_in(app, "Cy")
    play(ann, small_deal)
    # This leaves the 6 of hearts waiting for a 7, under which the other sixes will lie buried.
    play(bob, [DRAW, {"remove": {"slots": [2], "waste": True}}, DRAW])
    idle_game = state_on(idle, PAGE)
    clock.set(f"{TODAY}T10:11:59")
    for player in (ann, bob):
        assert "Par is 3" not in player.get(PAGE).text
        assert "lost the game" not in player.get(PAGE).text

    clock.set(f"{TODAY}T10:12")
    assert move(idle, f"{idle_game}.0", DRAW).status_code == 409
    assert "Par is 3 moves" in ann.get(PAGE).text
    assert "Move 2, taking 7♣ and 6♦, lost the game. You could have won by" in bob.get(PAGE).text
    assert "could still be won" in idle.get(PAGE).text


def test_a_challenge_makes_a_tournament(server, ann, store, monkeypatch):
    challenge = {"challenge": {"rank": 1, "count": 4, "moveLimit": 20}}
    deal = {"variant": "giza", "winnable": True, "houseRules": challenge}
    monkeypatch.setattr(tournament, "DEAL", deal)
    ann.get(PAGE)
    moves = winning_moves(server, store.tournament(ROUND).token)
    play(ann, moves)
    assert board(ann, "tournament") == [("Ann", "0:00.0", str(len(moves)))]


def test_the_results_stand_on_a_server_that_will_not_review(ann, store, clock, small_deal):
    play(ann, small_deal)
    clock.set(f"{TODAY}T10:12")
    with running_server(api_keys=API_KEYS) as strict:
        app = build_app(GameServer(strict.url, TENANT, API_KEY), store, "secret", clock)
        page = signed_in(app, "Ann").get(PAGE).text
    assert "You won in 3 moves." in page
    assert "KINGTUT_ALLOW_AS_TENANT" in page


def test_a_crowd_at_the_start_has_one_deal_looked_for(app, ann, intercept):
    ann.get("/daily")
    crowd, methods = [signed_in(app, f"P{number}") for number in range(8)], intercept()
    with ThreadPoolExecutor(len(crowd)) as pool:
        assert len(set(pool.map(state_on, crowd, [PAGE] * len(crowd)))) == len(crowd)
    assert methods == ["NewGame"] * (1 + len(crowd))


def test_at_the_close_one_review_runs_at_a_time_and_each_only_once(
    app, ann, clock, small_deal, intercept
):
    bob, begun, released = signed_in(app, "Bob"), Event(), Event()
    play(ann, [DRAW])
    play(bob, [DRAW])
    clock.set(f"{TODAY}T10:12")
    methods = intercept(lambda method: (begun.set(), released.wait(30)))
    with ThreadPoolExecutor(1) as pool:
        anns = pool.submit(ann.get, PAGE)
        begun.wait(30)
        meanwhile = bob.get(PAGE).text
        released.set()
    assert "No win this time." in meanwhile
    assert "The solver is going over the game" in meanwhile
    assert "could still be won" in anns.result().text
    for player in (bob, bob, ann):
        assert "could still be won" in player.get(PAGE).text
    assert methods == ["Solve", "ReviewGame", "ReviewGame"]


@pytest.mark.parametrize("code", ["resource_exhausted", "unavailable"])
def test_a_review_that_finds_the_solver_busy_or_away_comes_later(
    ann, clock, small_deal, intercept, code
):
    def refuse(method):
        raise Refusal(503, code, "The solver is busy.")

    play(ann, [DRAW])
    clock.set(f"{TODAY}T10:12")
    intercept(refuse)
    page = ann.get(PAGE).text
    assert ("busy" in page, 'data-every="1"' in page, "No one won." in page) == (False, True, True)
    intercept()
    assert "could still be won" in ann.get(PAGE).text


def test_a_game_that_was_given_more_time_is_not_ranked(server, ann, store, small_deal):
    ann.get(PAGE)
    plain = store.game_of("tournament", ROUND, "Ann")
    token = extended(server, plain.token, expiresAt=in_an_hour())["state"]["sealed"]
    store.database.run("UPDATE games SET token = ?", (token,))
    assert play(ann, small_deal)["status"] == "STATUS_WON"
    assert board(ann, "tournament") == []
    assert "An extended game does not go on the leaderboard." in ann.get(PAGE).text
