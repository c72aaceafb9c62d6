"""A game server that is away, behind a failing gateway, or not set up as the portal needs."""

import re
from contextlib import contextmanager
from threading import Thread

import httpx
import pytest
from werkzeug import Response
from werkzeug.serving import make_server

from portal import create_app
from portal.game_server import GameServer
from portal.routes import build_app
from tests.clients.portal.support import (
    API_KEY,
    DRAW,
    RIVAL_KEY,
    TENANT,
    TODAY,
    move,
    signed_in,
    state_on,
    submit,
    won,
)
from tests.servers import free_ports, running_server


@pytest.fixture
def ann_at(store, clock):
    def browser(url, api_key=API_KEY):
        return signed_in(build_app(GameServer(url, TENANT, api_key), store, "secret", clock), "Ann")

    return browser


@contextmanager
def gateway(status, body):
    """The address of a gateway that gives this one answer. With no status, nothing listens."""
    if status is None:
        yield f"http://127.0.0.1:{free_ports(1)[0]}"
        return
    listener = make_server("127.0.0.1", 0, Response(body, status))
    Thread(target=listener.serve_forever, args=(0.01,)).start()
    try:
        yield f"http://127.0.0.1:{listener.port}"
    finally:
        listener.shutdown()


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (None, ""),
        (502, '{"message": "Bad Gateway"}'),
        (503, '{"error": {"code": 503}}'),
        (503, '{"code": 14, "message": "no healthy upstream", "details": []}'),
        (503, '{"reason": "ServiceUnavailable"}'),
        (404, '["no route"]'),
        (504, "<h1>Gateway Time-out</h1>"),
        (200, "<h1>Down for maintenance</h1>"),
        (200, '{"status": "maintenance"}'),
    ],
)
def test_a_server_that_is_away_is_named_and_loses_no_game(server, ann, ann_at, status, body):
    receipt = won(server, state_on(ann, "/daily"))["receipt"]
    handle = state_on(ann, "/ranked") + ".0"
    with gateway(status, body) as url:
        cut_off = ann_at(url)
        replies = [submit(cut_off, receipt), move(cut_off, handle, DRAW)]
        for reply in [*replies, cut_off.get("/tournament")]:
            assert (reply.status_code, "The game server is away." in reply.text) == (503, True)
        assert 'data-source="/tournament"' in cut_off.get("/tournament").text
        assert "Waiting for the game server." in cut_off.get("/daily").text
    assert submit(ann, receipt).status_code == move(ann, handle, DRAW).status_code == 200


def test_a_server_without_api_keys_is_named_at_the_first_deal(ann_at, store):
    with running_server() as keyless:
        browser = ann_at(keyless.url)
        for mode in ("daily", "ranked", "tournament"):
            assert "Start it with KINGTUT_API_KEYS" in browser.get(f"/{mode}").text
    assert store.game_of("daily", TODAY, "Ann") is None


@pytest.mark.parametrize(
    ("api_key", "fault"),
    [(RIVAL_KEY, "PORTAL_TENANT is arcade"), ("x" * 20, "does not know PORTAL_API_KEY")],
)
def test_the_wrong_key_is_named_at_the_first_deal(server, ann_at, api_key, fault):
    for page in ("/daily", "/campaign"):
        assert fault in ann_at(server.url, api_key).get(page).text


def test_the_set_up_is_checked_once_since_the_server_counts_that_as_a_win(server, ann_at):
    def wins():
        metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
        return re.findall(r"^kingtut_games_won_total.*", metrics, re.MULTILINE)

    browser = ann_at(server.url)
    state_on(browser, "/daily")
    before = wins()
    state_on(browser, "/ranked")
    assert wins() == before != []


def test_missing_settings_are_named(monkeypatch):
    monkeypatch.setenv("PORTAL_TENANT", TENANT)
    for name in ("PORTAL_API_KEY", "PORTAL_COOKIE_SECRET"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SystemExit, match="Set PORTAL_API_KEY, PORTAL_COOKIE_SECRET"):
        create_app()
