"""The example portal against a real server, with honest players and with cheats."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import jwt
import pytest

from portal import create_app
from portal.game_server import GameServer
from portal.routes import build_app
from portal.store import Store
from tests.clients.portal_support import API_KEY, API_KEYS, RIVAL_KEY, TENANT, call, winning_moves
from tests.servers import free_ports, running_server

# A past date, whose deal never changes, and which a cheat can get with the solver's help.
TODAY, YESTERDAY = "2025-03-02", "2025-03-01"
RANKED = "/ranked/kingtut.v1.GameService/"
DRAW = {"draw": {}}


@pytest.fixture(scope="module")
def server():
    with running_server(api_keys=API_KEYS) as running:
        yield running


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "portal.sqlite")


@pytest.fixture(scope="module")
def link(server):
    return GameServer(server.url, TENANT, API_KEY)


@pytest.fixture
def app(link, store):
    return build_app(link, store, "cookie secret", today=lambda: TODAY)


@pytest.fixture
def ann(app):
    return signed_in(app, "Ann")


def signed_in(app, name):
    browser = app.test_client()
    assert browser.post("/sign-in", data={"name": name}).status_code == 303
    return browser


def state_on(browser, page):
    return re.search(r'<king-tut-game [^>]*state="([^"]+)"', browser.get(page).text)[1]


def board(browser, mode):
    return re.findall(
        r"<td>(.*?)</td><td>(\d+)</td><td>(\d+)</td>", browser.get(f"/{mode}/leaderboard").text
    )


def entry(name, game):
    return name, str(game["score"]), str(game["moveCount"])


def won(server, token, detour=()):
    moves = [*detour, *winning_moves(server, token)]
    request = {"state": {"sealed": token}, "moves": moves}
    return call(server, "/v1/games:applyMoves", request)["game"]


def submit(browser, receipt):
    return browser.post("/daily/wins", json={"receipt": receipt})


def move(browser, handle, *moves):
    return browser.post(RANKED + "ApplyMoves", json={"state": {"sealed": handle}, "moves": moves})


def look(browser, handle):
    return browser.post(RANKED + "GetGame", json={"state": {"sealed": handle}})


def test_each_player_has_one_entry_a_day_and_the_first_stands(server, app, ann, link, store):
    token = state_on(ann, "/daily")
    assert state_on(ann, "/daily") == token
    slow, quick = won(server, token, [*[DRAW] * 8, {"redeal": {}}]), won(server, token)
    assert submit(ann, slow["receipt"]).status_code == 200
    assert submit(ann, slow["receipt"]).status_code == 200
    assert submit(ann, quick["receipt"]).status_code == 409

    bob = signed_in(app, "Bob")
    bobs = won(server, state_on(bob, "/daily"))
    assert submit(bob, bobs["receipt"]).status_code == 200
    assert board(ann, "daily") == [entry("Bob", bobs), entry("Ann", slow)]

    next_day = signed_in(build_app(link, store, "secret", today=lambda: "2025-03-03"), "Ann")
    assert board(next_day, "daily") == []
    assert state_on(next_day, "/daily") != token


@pytest.mark.parametrize(
    ("changes", "key", "fault"),
    [
        ({}, RIVAL_KEY, "belongs to another site"),
        ({"playerId": "Bob"}, API_KEY, "belongs to another player"),
        ({"playerId": ""}, API_KEY, "belongs to another player"),
        ({"houseRules": {"rows": 3}}, API_KEY, "is for other rules"),
        ({"variant": "relaxed-pyramid"}, API_KEY, "is for other rules"),
        ({"daily": None, "number": "1"}, API_KEY, "is not for a daily deal"),
        ({"daily": {"date": YESTERDAY}}, API_KEY, "is not for today's deal"),
        ({"assistance": "ASSISTANCE_FULL"}, API_KEY, "is for a game with the solver's help"),
        ({}, API_KEY, "is not for the game that you were dealt"),
    ],
)
def test_a_genuine_receipt_for_another_game_is_refused(server, ann, changes, key, fault):
    ann.get("/daily")
    deal = {"daily": {"date": TODAY}, "playerId": "Ann"} | changes
    game = won(server, call(server, "/v1/games", deal, key)["game"]["state"]["sealed"])
    refused = submit(ann, game["receipt"])
    assert (refused.status_code, refused.json["message"]) == (403, f"This receipt {fault}.")
    assert board(ann, "daily") == []


def test_a_forged_receipt_is_refused(server, ann):
    receipt = won(server, state_on(ann, "/daily"))["receipt"]
    header = {"kid": jwt.get_unverified_header(receipt)["kid"]}
    claims = jwt.decode(receipt, options={"verify_signature": False}) | {"score": 9999}
    unsigned = jwt.encode(claims, None, "none", header)
    head, _, signature = receipt.split(".")
    for forged in (
        f"{head}.{unsigned.split('.')[1]}.{signature}",
        unsigned,
        jwt.encode(claims, "k" * 32, "HS256", header),
        jwt.encode(claims, "k" * 32, "HS256", {"kid": "unknown"}),
        "",
        "é.é.é",
    ):
        assert submit(ann, forged).json["message"] == "This receipt is not genuine."
    assert board(ann, "daily") == []


def test_a_ranked_win_counts_and_the_token_stays_in_the_portal(server, ann, store):
    handle = look(ann, state_on(ann, "/ranked")).json["game"]["state"]["sealed"]
    for step in winning_moves(server, store.game_of("ranked", TODAY, "Ann").token):
        reply = move(ann, handle, step)
        game = reply.json["game"]
        handle = game["state"]["sealed"]
        seen = reply.text + look(ann, handle).text + ann.get("/ranked").text
        assert store.game_of("ranked", TODAY, "Ann").token not in seen
    assert game["status"] == "STATUS_WON"
    assert board(ann, "ranked") == [entry("Ann", game)]
    assert move(ann, handle, DRAW).json["code"] == "failed_precondition"
    assert submit(ann, game["receipt"]).status_code == 403


def test_ranked_play_has_no_undo_and_no_second_deal(ann):
    game_id = state_on(ann, "/ranked")
    first = move(ann, f"{game_id}.0", DRAW)
    assert move(ann, f"{game_id}.0", DRAW).json == first.json  # A retry, which draws nothing.
    assert move(ann, f"{game_id}.0", {"remove": {"slots": [21]}}).status_code == 409
    assert move(ann, f"{game_id}.1", DRAW).status_code == 200
    assert move(ann, f"{game_id}.0", DRAW).status_code == 409
    assert move(ann, f"{game_id}.3", DRAW).status_code == 409
    assert look(ann, f"{game_id}.0").json["game"]["moveCount"] == 2
    assert state_on(ann, "/ranked") == game_id


def test_a_ranked_game_closes_with_its_day(ann, link, store):
    handle = f"{state_on(ann, '/ranked')}.0"
    next_day = signed_in(build_app(link, store, "secret", today=lambda: "2025-03-03"), "Ann")
    assert "day is over" in move(next_day, handle, DRAW).json["message"]


def test_of_two_moves_at_once_one_counts_and_the_other_shows_nothing(server, store):
    link = GameServer(server.url, TENANT, API_KEY)
    app = build_app(link, store, "secret", today=lambda: TODAY)
    tabs = [signed_in(app, "Ann") for _ in range(2)]
    handle = state_on(tabs[0], "/ranked") + ".0"
    steps = iter(winning_moves(server, store.game_of("ranked", TODAY, "Ann").token))
    while len((game := look(tabs[0], handle).json["game"])["legalMoves"]) < 2:
        handle = move(tabs[0], handle, next(steps)).json["game"]["state"]["sealed"]

    both_answered, forward = Barrier(2, timeout=30), link.call
    link.call = lambda *request: (forward(*request), both_answered.wait())[0]
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(move, tabs, [handle] * 2, game["legalMoves"])
        winner, loser = sorted(replies, key=lambda reply: reply.status_code)
    link.call = forward

    assert (winner.status_code, loser.status_code) == (200, 409)
    assert "game" not in loser.json
    assert look(tabs[0], handle).json["game"] == winner.json["game"]


def test_a_batch_or_an_illegal_move_changes_nothing(ann):
    handle = state_on(ann, "/ranked") + ".0"
    assert "at most 1 item" in move(ann, handle, DRAW, DRAW).json["message"]
    assert "at least 1 item" in move(ann, handle).json["message"]
    assert move(ann, handle, {"remove": {"slots": [0]}}).json["message"].endswith("is covered.")
    assert "undo" in move(ann, handle, {"undo": {}}).json["message"]
    assert look(ann, handle).json["game"]["moveCount"] == 0


def test_a_ranked_game_is_its_players_alone(server, app, ann):
    handle = state_on(ann, "/ranked") + ".0"
    assert move(signed_in(app, "Bob"), handle, DRAW).status_code == 404
    assert move(app.test_client(), handle, DRAW).status_code == 401
    assert server.post("/v1/games:get", {"state": {"sealed": handle}}).status_code == 400


@pytest.mark.parametrize("path", ["/daily/wins", RANKED + "GetGame", RANKED + "ApplyMoves"])
def test_malformed_calls_are_refused(ann, path):
    for body in (b"", b"\xff", b"[]", b"[" * 4000, b'{"receipt": 1, "state": {"sealed": 1}}'):
        assert ann.post(path, data=body).json["code"] == "invalid_argument"


def test_games_need_a_name(app):
    browser = app.test_client()
    assert browser.post("/sign-in", data={"name": "<b>"}).status_code == 400
    assert "Sign in to play." in browser.get("/daily").text


def test_a_server_that_is_away_loses_no_game(server, ann, store):
    receipt = won(server, state_on(ann, "/daily"))["receipt"]
    handle = state_on(ann, "/ranked") + ".0"
    away = GameServer(f"http://127.0.0.1:{free_ports(1)[0]}", TENANT, API_KEY)
    cut_off = signed_in(build_app(away, store, "secret", today=lambda: TODAY), "Ann")
    assert submit(cut_off, receipt).status_code == move(cut_off, handle, DRAW).status_code == 503
    assert submit(ann, receipt).status_code == move(ann, handle, DRAW).status_code == 200


def test_missing_settings_are_named(monkeypatch):
    monkeypatch.setenv("PORTAL_TENANT", TENANT)
    for name in ("PORTAL_API_KEY", "PORTAL_COOKIE_SECRET"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SystemExit, match="Set PORTAL_API_KEY, PORTAL_COOKIE_SECRET"):
        create_app()
