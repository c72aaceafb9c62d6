"""In Chromium, the embedded component wins both of the portal's games."""

import json

import httpx
import pytest

from portal.routes import utc_today
from portal.store import Store
from tests.clients.portal_support import API_KEY, API_KEYS, TENANT, winning_moves
from tests.deploy.tools import ROOT, run, started, tool
from tests.servers import free_ports, running_server, wait_until


@pytest.mark.system
def test_the_component_plays_through_the_portal(tmp_path, monkeypatch):
    (port,) = free_ports(1)
    url, database, log = f"http://127.0.0.1:{port}", tmp_path / "portal.sqlite", tmp_path / "log"
    with running_server(api_keys=API_KEYS, allowed_origins=url) as server:
        monkeypatch.setenv("PORTAL_GAME_SERVER", server.url)
        monkeypatch.setenv("PORTAL_TENANT", TENANT)
        monkeypatch.setenv("PORTAL_API_KEY", API_KEY)
        monkeypatch.setenv("PORTAL_COOKIE_SECRET", "cookie secret")
        monkeypatch.setenv("PORTAL_DATABASE", str(database))
        command = ("flask", "--app", ROOT / "clients/examples/portal", "run", f"--port={port}")
        with started(*command, log=log), httpx.Client(base_url=url, trust_env=False) as ann:
            wait_until(lambda: "Running on" in log.read_text())
            ann.post("/sign-in", data={"name": "Ann"})
            games = {}
            for mode in ("daily", "ranked"):
                ann.get(f"/{mode}", timeout=60).raise_for_status()
                token = Store(database).game_of(mode, utc_today(), "Ann").token
                games[mode] = winning_moves(server, token)
            task = {"executablePath": tool("chromium"), "url": url, "games": games}
            task["screenshots"] = str(tmp_path)
            script = ROOT / "tests/clients/portal_browser.mjs"
            seen = json.loads(run("node", script, input=json.dumps(task), timeout=240))

    for mode, moves in games.items():
        name, score, move_count = seen[mode]["entry"]
        assert (name, int(move_count)) == ("Ann", len(moves))
        assert int(score) > 1150  # The bonus for the seven rows.
    assert seen["daily"]["called"] == sorted([url, server.url])
    assert seen["ranked"]["called"] == [url]
