"""The campaign against a real server: its map, its stars and its shop."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from portal.campaign.attempts import COINS
from portal.campaign.levels import Chapter
from portal.game_server import GameServer
from portal.routes import build_app
from tests.clients.portal.support import (
    API_KEY,
    API_KEYS,
    CAMPAIGN,
    DRAW,
    TENANT,
    be_away,
    call,
    extended,
    in_an_hour,
    late_win,
    look,
    move,
    play_on,
    shortest_win,
    signed_in,
    state_on,
)
from tests.servers import OTHER_KEY, running_server

HINT = "/campaign/kingtut.v1.SolverService/Hint"
EXTEND, GIVE_UP = "/campaign/attempts/extend", "/campaign/attempts/give-up"
LIMIT = 20
RULES = {"rows": 2, "drawCount": 5, "stockPlayable": True, "challenge": {"moveLimit": LIMIT}}
# Once through the stock, and back to the deal.
LAP = [*[DRAW] * 10, {"redeal": {}}]
WELCOME = COINS["welcome"]


def chapter(name, seeds, rules=RULES):
    return Chapter(name=name, seeds=list(seeds), variant="king-tut", houseRules=rules)


CHAPTERS = [chapter("First", "abc"), chapter("Second", "de")]


@pytest.fixture
def app(link, store, clock):
    return build_app(link, store, "cookie secret", clock, CHAPTERS)


def open_levels(browser):
    """The seed, stars and par of each level that the map has a link to."""
    pattern = r'href="/campaign/(\w+)".*?"(\d) of 3 stars".*?Par (\d+)'
    found = re.findall(pattern, browser.get("/campaign").text, re.DOTALL)
    return [(seed, int(stars), int(par)) for seed, stars, par in found]


def ask(browser, path, handle):
    return browser.post(path, json={"state": {"sealed": handle}})


class Attempt:
    """Ann at one of her open levels."""

    def __init__(self, browser, store, index=0):
        self.browser, self.store = browser, store
        self.seed, _, self.par = open_levels(browser)[index]
        self.page = f"/campaign/{self.seed}"

    @property
    def game(self):
        return self.store.game_with_handle(state_on(self.browser, self.page), "Ann")

    @property
    def coins(self):
        return int(re.search(r'data-coins="(\d+)"', self.browser.get(self.page).text)[1])

    @property
    def stars(self):
        return next(stars for seed, stars, _ in open_levels(self.browser) if seed == self.seed)

    def play(self, moves):
        return play_on(self.browser, self.game.id, moves, CAMPAIGN)

    def win(self, server):
        return self.play(shortest_win(server, {"sealed": self.game.token}))

    def ask(self, path):
        return ask(self.browser, path, self.game.handle)


@pytest.fixture
def attempt(ann, store):
    return Attempt(ann, store)


@pytest.fixture
def last_moves(server, attempt):
    """The attempt has run out of moves, and these would win it."""
    first, last = late_win(server, attempt.game.token)
    assert attempt.play(first)["loss"] == "LOSS_OUT_OF_MOVES"
    return last


def test_a_chapter_is_ordered_and_given_pars_by_rate_deal(server, ann, store):
    def rating(seed):
        deal = json.loads(CHAPTERS[0].deals[seed])
        state = call(server, "/v1/games", deal, API_KEY)["game"]["state"]
        return call(server, "/v1/games:rateDeal", {"state": state, "asTenant": True}, API_KEY)

    for index in (0, 1):
        Attempt(ann, store, index).win(server)
    seeds, _, pars = zip(*open_levels(ann)[:3], strict=True)
    ratings = [rating(seed) for seed in seeds]
    eases = [each["ease"] for each in ratings]
    assert eases == sorted(eases, reverse=True)
    assert eases[0] > eases[-1]
    assert list(pars) == [each.get("fairMoves", each["fewestMoves"]) for each in ratings]


def test_a_chapter_is_rated_once_when_a_player_reaches_it(server, app, ann, store, intercept):
    methods = intercept()
    assert open_levels(ann) == open_levels(signed_in(app, "Bob"))
    Attempt(ann, store, 0).win(server)
    assert (len(open_levels(ann)), methods.count("RateDeal")) == (3, 3)
    Attempt(ann, store, 2).win(server)
    assert (len(open_levels(ann)), methods.count("RateDeal")) == (4, 5)


def test_more_seeds_shift_no_level_or_par(ann, link, store, clock):
    before = open_levels(ann)
    longer = build_app(link, store, "secret", clock, [chapter("Renamed", "zyxcba")])
    assert open_levels(signed_in(longer, "Ann")) == before


def test_a_map_that_cannot_be_rated_yet_asks_again(ann, link, intercept):
    with link.turn_to_search():
        while_busy = ann.get("/campaign").text
    intercept(be_away)
    for page in (while_busy, ann.get("/campaign").text):
        assert "Laying out these levels" in page
        assert 'data-every="1"' in page
    intercept()
    assert len(open_levels(ann)) == 2


def test_only_an_open_level_can_be_played(ann):
    shut = set("abcdex") - {seed for seed, _, _ in open_levels(ann)}
    assert [ann.get(f"/campaign/{seed}").status_code for seed in shut] == [404] * 4


def test_stars_follow_the_best_win_and_each_pays_once(server, attempt):
    attempt.play(LAP)
    assert attempt.win(server)["moveCount"] > attempt.par
    assert (attempt.stars, attempt.coins) == (2, WELCOME + 2 * COINS["star"])
    for detour in ([], LAP):
        attempt.ask(GIVE_UP)
        attempt.play(detour)
        assert attempt.win(server)["status"] == "STATUS_WON"
        assert (attempt.stars, attempt.coins) == (3, WELCOME + 3 * COINS["star"])


def test_starting_over_deals_the_same_cards_and_a_repeat_loses_nothing(ann, attempt):
    first = attempt.play([])
    old = attempt.play([DRAW])["state"]["sealed"]
    ask(ann, GIVE_UP, old)
    assert attempt.play([])["table"] == first["table"]
    attempt.play([DRAW])
    assert ask(ann, GIVE_UP, old).status_code == 200
    assert attempt.game.turn == 1


def test_a_hint_is_paid_for_once_a_turn(ann, attempt):
    old, hint = attempt.game.handle, attempt.ask(HINT).json
    assert attempt.ask(HINT).json == hint
    assert attempt.coins == WELCOME - COINS["hint"]
    attempt.play([DRAW, DRAW])
    assert ask(ann, HINT, old).json == hint
    assert ask(ann, HINT, f"{attempt.game.id}.1").status_code == 409
    assert "move" in attempt.ask(HINT).json
    assert attempt.coins == WELCOME - 2 * COINS["hint"]


def test_a_hint_that_has_no_move_or_comes_too_late_is_free(server, app, attempt, intercept):
    handle, other_tab = attempt.game.handle, signed_in(app, "Ann")
    with ThreadPoolExecutor(1) as pool:
        intercept(
            lambda name: (
                name == "Hint" and pool.submit(move, other_tab, handle, DRAW, at=CAMPAIGN).result()
            )
        )
        assert attempt.ask(HINT).status_code == 409
    intercept()
    attempt.play((2 * LAP)[1 : LIMIT - 1])
    assert "move" not in attempt.ask(HINT).json
    assert attempt.coins == WELCOME


def test_more_moves_are_paid_for_once_and_earn_one_star(ann, attempt, last_moves, store):
    assert "5 more moves" in ann.get(attempt.page).text
    handle, reply = attempt.game.handle, attempt.ask(EXTEND)
    assert reply.json["game"]["rules"]["challenge"]["moveLimit"] == LIMIT + 5
    assert ask(ann, EXTEND, handle).json == reply.json
    assert "has not run out of moves" in attempt.ask(EXTEND).json["message"]
    assert attempt.coins == WELCOME - COINS["extension"]

    # Even a par that allowed this many moves would not make it a plain win.
    store.database.run("UPDATE levels SET par = 100")
    assert attempt.play(last_moves)["status"] == "STATUS_WON"
    assert attempt.stars == 1


def test_more_moves_are_not_sold_for_a_game_that_would_be_stuck(link, store, clock):
    # With this seed, no pair is left to take once the stock has been drawn.
    one_pass = {"rows": 2, "drawCount": 5, "passes": 1, "challenge": {"moveLimit": 10}}
    app = build_app(link, store, "secret", clock, [chapter("One pass", "b", one_pass)])
    attempt = Attempt(signed_in(app, "Ann"), store)
    assert attempt.play([DRAW] * 10)["loss"] == "LOSS_OUT_OF_MOVES"
    assert "would not help" in attempt.ask(EXTEND).json["message"]
    assert attempt.coins == WELCOME


def test_a_level_that_was_given_only_more_time_earns_one_star(server, attempt, store):
    timed = json.loads(attempt.game.day) | {"timeAllowed": "600s"}
    token = call(server, "/v1/games", timed, API_KEY)["game"]["state"]["sealed"]
    state = extended(server, token, expiresAt=in_an_hour())["state"]
    store.database.run("UPDATE games SET token = ?", (state["sealed"],))
    game_id = attempt.game.id
    won = play_on(attempt.browser, game_id, shortest_win(server, state), CAMPAIGN)
    assert won["moveCount"] <= attempt.par
    assert attempt.stars == 1


@pytest.fixture(params=["hint", "extension"])
def purchase(request, attempt):
    """The route and the name of something that the attempt is ready to buy."""
    if request.param == "extension":
        request.getfixturevalue("last_moves")
    return {"hint": HINT, "extension": EXTEND}[request.param], request.param


def test_a_double_click_is_charged_once(app, attempt, purchase, intercept):
    (path, item), handle = purchase, attempt.game.handle
    tabs, both_asking = [signed_in(app, "Ann") for _ in range(2)], Barrier(2, timeout=30)
    intercept(lambda method: both_asking.wait())
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(ask, tabs, [path] * 2, [handle] * 2)
    assert (first.status_code, second.status_code) == (200, 200)
    assert first.json == second.json
    assert attempt.coins == WELCOME - COINS[item]


def test_a_purchase_that_fails_charges_nothing(attempt, purchase, intercept):
    before = attempt.game
    intercept(be_away)
    assert attempt.ask(purchase[0]).status_code == 503
    assert (attempt.game, attempt.coins) == (before, WELCOME)


def test_a_player_who_cannot_pay_gets_nothing(attempt, purchase, monkeypatch):
    (path, item), before = purchase, attempt.game
    monkeypatch.setitem(COINS, item, WELCOME + 1)
    refused = attempt.ask(path)
    assert (refused.status_code, set(refused.json)) == (402, {"code", "message", "details"})
    assert (attempt.game, attempt.coins) == (before, WELCOME)
    monkeypatch.setitem(COINS, item, WELCOME)
    assert (attempt.ask(path).status_code, attempt.coins) == (200, 0)


def test_the_token_stays_in_the_portal(ann, attempt, last_moves):
    before = attempt.game.token
    seen = ann.get(attempt.page).text + attempt.ask(EXTEND).text
    seen += attempt.ask(HINT).text + attempt.ask(CAMPAIGN + "GetGame").text
    assert before not in seen
    assert attempt.game.token not in seen


def test_the_shop_serves_only_the_players_own_levels(app, ann, attempt):
    contest = state_on(ann, "/tournament") + ".0"
    for path in (HINT, EXTEND, CAMPAIGN + "GetGame"):
        assert ask(ann, path, contest).status_code == 404
        assert ask(signed_in(app, "Bob"), path, attempt.game.handle).status_code == 404
        assert ask(app.test_client(), path, attempt.game.handle).status_code == 401
    ask(ann, GIVE_UP, contest)
    assert look(ann, contest).status_code == 200
    assert move(ann, attempt.game.handle, DRAW).status_code == 404


@pytest.mark.parametrize("path", [HINT, EXTEND, GIVE_UP, CAMPAIGN + "ApplyMoves"])
def test_malformed_calls_are_refused(ann, path):
    for body in (b"", b"\xff", b"[]", b'{"state": {"sealed": 1}}'):
        assert ann.post(path, data=body).json["code"] == "invalid_argument"


def test_levels_stars_and_coins_outlast_the_key(server, ann, attempt, store, clock):
    table = attempt.play([])["table"]
    attempt.win(server)
    levels, coins = open_levels(ann), attempt.coins
    with running_server(keys=OTHER_KEY, api_keys=API_KEYS, allow_as_tenant=True) as rotated:
        app = build_app(GameServer(rotated.url, TENANT, API_KEY), store, "secret", clock, CHAPTERS)
        later = Attempt(signed_in(app, "Ann"), store)
        assert (open_levels(later.browser), later.coins) == (levels, coins)
        assert "INVALID_STATE" in later.ask(CAMPAIGN + "GetGame").text
        later.ask(GIVE_UP)
        assert later.play([])["table"] == table
