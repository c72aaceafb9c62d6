"""The portal's database: when it is in use, when it fails, and when an earlier release made it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from portal import database
from portal.routes import build_app
from portal.store import Store
from tests.clients.portal.support import (
    API_KEY,
    DRAW,
    TODAY,
    board,
    call,
    look,
    move,
    signed_in,
    state_on,
)


@pytest.fixture
def other_worker(tmp_path, store):
    with closing(sqlite3.connect(tmp_path / "portal.sqlite", isolation_level=None)) as connection:
        yield connection


def test_a_reader_holds_up_no_move(ann, other_worker):
    handle = state_on(ann, "/ranked") + ".0"
    other_worker.execute("BEGIN")
    other_worker.execute("SELECT * FROM games").fetchall()
    assert move(ann, handle, DRAW).status_code == 200


def test_a_writer_holds_up_no_page_and_a_move_can_be_tried_again(
    link, clock, tmp_path, other_worker, monkeypatch
):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    ann = signed_in(build_app(link, Store(tmp_path / "portal.sqlite"), "secret", clock), "Ann")
    game_id = state_on(ann, "/ranked")
    other_worker.execute("BEGIN EXCLUSIVE")
    assert state_on(ann, "/ranked") == game_id
    refused = move(ann, f"{game_id}.0", DRAW)
    assert (refused.status_code, refused.json["code"]) == (503, "unavailable")
    other_worker.execute("COMMIT")
    assert move(ann, f"{game_id}.0", DRAW).json["game"]["moveCount"] == 1


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_an_earlier_releases_games_and_wins_are_kept(server, link, clock, tmp_path, release):
    game = call(server, "/v1/games", {"playerId": "Ann"}, API_KEY)["game"]
    rows = [
        (game["id"], "Ann", game["state"]["sealed"], None, None),
        ("won", "Bob", "token", 900, 41),
    ]
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old, old:
        old.executescript(Path(__file__).with_name(f"tables-{release}.sql").read_text())
        old.executemany(f"INSERT INTO games VALUES (?,'ranked','{TODAY}',?,?,0,'','',?,?)", rows)

    app = build_app(link, Store(tmp_path / "old.sqlite"), "secret", clock)
    ann = signed_in(app, "Ann")
    assert state_on(ann, "/ranked") == game["id"]
    assert move(ann, f"{game['id']}.0", DRAW).status_code == 200
    assert look(ann, game["id"]).json["game"]["moveCount"] == 1
    assert board(ann, "ranked") == [("Bob", "900", "41")]
    assert "You won in 41 moves." in signed_in(app, "Bob").get("/ranked").text
