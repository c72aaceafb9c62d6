"""The example portal against a real server, with honest players and with cheats."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import jwt
import pytest

from portal import daily, ranked
from portal.game_server import GameServer
from portal.routes import build_app
from tests.clients.portal.support import (
    API_KEY,
    DRAW,
    RANKED,
    RIVAL_KEY,
    TENANT,
    TODAY,
    board,
    call,
    extended,
    in_an_hour,
    look,
    move,
    moves_to_get_stuck,
    play_on,
    shortest_win,
    signed_in,
    state_on,
    submit,
    winning_moves,
    won,
)


def entry(name, game):
    return name, str(game["score"]), str(game["moveCount"])


def test_each_player_has_one_entry_a_day_and_the_first_stands(server, app, ann, clock):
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

    clock.set("2025-03-03T00:00")
    assert board(ann, "daily") == []
    assert state_on(ann, "/daily") != token


def test_a_daily_game_begun_in_time_counts_until_its_deadline(server, app, ann, clock):
    bob, late = signed_in(app, "Bob"), signed_in(app, "Cy")
    clock.set(f"{TODAY}T23:59")
    assert 'Finish by <time datetime="2025-03-03T12:00:00+00:00">' in ann.get("/daily").text
    token = state_on(ann, "/daily")
    anns, bobs = won(server, token), won(server, state_on(bob, "/daily"))

    clock.set("2025-03-03T00:01")
    its_page = f"/daily?round={TODAY}"
    assert f'<a href="{its_page}">Finish your game' in ann.get("/daily").text
    assert state_on(ann, its_page) == token
    assert "You did not play" in late.get(its_page).text
    assert submit(ann, anns["receipt"]).status_code == 200

    clock.set("2025-03-03T12:00")
    assert submit(bob, bobs["receipt"]).json["message"] == f"The game of {TODAY} has closed."
    assert submit(ann, anns["receipt"]).status_code == 200
    assert board(ann, "daily", TODAY) == [entry("Ann", anns)]


def test_a_winner_sees_the_result_on_another_device(server, app, ann):
    game = won(server, state_on(ann, "/daily"))
    submit(ann, game["receipt"])
    page = signed_in(app, "Ann").get("/daily").text
    assert f"You won in {game['moveCount']} moves." in page
    assert "<king-tut-game" not in page


@pytest.mark.parametrize("mode", ["daily", "ranked", "tournament"])
def test_every_game_is_dealt_without_hints(server, ann, store, mode):
    ann.get(f"/{mode}")
    game = store.game_of(mode, f"{TODAY}T10:00" if mode == "tournament" else TODAY, "Ann")
    assert server.post("/v1/games:hint", {"state": {"sealed": game.token}}).status_code == 403


@pytest.mark.parametrize(
    "name", ["soon", "2025-02-30", "20250302", f"{TODAY}T10:07", "0001-01-01", "9999-12-31"]
)
def test_a_round_that_is_not_in_the_timetable_is_not_found(ann, name):
    for page in ("/daily", "/tournament", "/tournament/leaderboard"):
        assert ann.get(page, query_string={"round": name}).status_code == 404


@pytest.mark.parametrize(
    ("changes", "key", "fault"),
    [
        ({}, RIVAL_KEY, "belongs to another site"),
        ({"playerId": "Bob"}, API_KEY, "belongs to another player"),
        ({"playerId": ""}, API_KEY, "belongs to another player"),
        ({"houseRules": {"rows": 3}}, API_KEY, "is for other rules"),
        ({"variant": "relaxed-pyramid"}, API_KEY, "is for other rules"),
        ({"daily": None, "number": "1"}, API_KEY, "is not for a daily deal"),
        ({"daily": {"date": "2025-03-01"}}, API_KEY, "is not for the game that you were dealt"),
        ({"assistance": "ASSISTANCE_HINTS"}, API_KEY, "is for a game with the solver's help"),
        ({"assistance": "ASSISTANCE_FULL"}, API_KEY, "is for a game with the solver's help"),
        ({}, API_KEY, "is not for the game that you were dealt"),
    ],
)
def test_a_genuine_receipt_for_another_game_is_refused(server, ann, changes, key, fault):
    ann.get("/daily")
    deal = {"daily": {"date": TODAY}, "playerId": "Ann", "assistance": "ASSISTANCE_NONE"} | changes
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


def test_a_ranked_game_closes_at_its_deadline(ann, clock):
    game_id = state_on(ann, "/ranked")
    clock.set("2025-03-03T11:59")
    last = move(ann, f"{game_id}.0", DRAW)
    assert last.status_code == 200
    clock.set("2025-03-03T12:00")
    assert move(ann, f"{game_id}.0", DRAW).json == last.json
    assert "has closed" in move(ann, f"{game_id}.1", DRAW).json["message"]


def test_of_two_moves_at_once_one_counts_and_the_other_shows_nothing(server, store, clock):
    link = GameServer(server.url, TENANT, API_KEY)
    app = build_app(link, store, "secret", clock)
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


def test_a_stuck_ranked_game_has_a_result_and_nothing_to_finish(ann, store, clock):
    game_id = state_on(ann, "/ranked")
    game = play_on(ann, game_id, moves_to_get_stuck(store.game_of("ranked", TODAY, "Ann").token))
    page = ann.get("/ranked").text
    assert f"after move {game['moveCount']}. Your score was {game['score']}." in page
    assert "Finish by" not in page
    clock.set("2025-03-03T00:01")
    assert "Finish your game" not in ann.get("/ranked").text


def test_a_page_follows_its_own_round_to_the_results(ann, clock):
    source = re.search(r'data-source="(.*?)"', ann.get("/ranked").text)[1]
    clock.set("2025-03-03T12:00")
    assert "No win this time." in ann.get(source).text


@pytest.mark.parametrize(
    "page", ["/", "/daily", "/ranked", "/tournament", "/daily/leaderboard", "/daily?round=x"]
)
def test_no_page_is_kept_for_the_back_button(ann, page):
    assert ann.get(page).headers["Cache-Control"] == "no-store"


def test_the_receipt_of_a_daily_game_that_was_given_more_time_is_refused(server, ann, monkeypatch):
    untimed = daily.deal
    monkeypatch.setattr(daily, "deal", lambda day: untimed(day) | {"timeAllowed": "600s"})
    token = state_on(ann, "/daily")
    receipt = won(server, extended(server, token, expiresAt=in_an_hour())["state"]["sealed"])[
        "receipt"
    ]
    assert submit(ann, receipt).json["message"] == "This receipt is for a game that was extended."
    assert board(ann, "daily") == []
    assert submit(ann, won(server, token)["receipt"]).status_code == 200


def test_a_ranked_game_that_was_given_more_passes_is_not_ranked(server, ann, store, monkeypatch):
    deal = {"winnable": True, "houseRules": {"rows": 3, "passes": 1}}
    monkeypatch.setattr(ranked, "DEAL", deal)
    game_id = state_on(ann, "/ranked")
    state = extended(server, store.game_of("ranked", TODAY, "Ann").token, passes=2)["state"]
    store.database.run("UPDATE games SET token = ?", (state["sealed"],))
    assert play_on(ann, game_id, shortest_win(server, state))["status"] == "STATUS_WON"
    assert board(ann, "ranked") == []
    assert "You won, with an extension." in ann.get("/ranked").text
