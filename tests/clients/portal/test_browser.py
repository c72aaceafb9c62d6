"""Chromium plays on the portal, which gunicorn serves behind the shipped nginx."""

import json
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from portal.campaign.attempts import COINS
from portal.campaign.records import Records
from portal.store import Store
from tests.clients.portal.support import (
    API_KEY,
    API_KEYS,
    TODAY,
    call,
    late_win,
    moves_to_get_stuck,
    random_game,
    settings_for,
    shortest_win,
    winning_moves,
)
from tests.deploy.cluster import nginx_with_replicas
from tests.deploy.tools import ROOT, chromium, run, started
from tests.servers import free_ports, wait_until

pytestmark = pytest.mark.system

ROUND = f"{TODAY}T10:00"
PORTAL = ROOT / "clients/examples/portal"


def away_while(file):
    """Takes the place of `proxy_pass`, and fails as a dead upstream does while the file exists."""
    return f"if (-f {file}) {{ return 502; }} proxy_pass"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portal")
    port, gunicorn_port = free_ports(2)
    url, clock, log = f"http://127.0.0.1:{port}", folder / "clock", folder / "gunicorn.log"
    block = (PORTAL / "nginx.conf").read_text()
    block = block.replace("8000", f"127.0.0.1:{port}").replace(":5000;", f":{gunicorn_port};")
    with ExitStack() as stack:
        outages = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        outages.chmod(0o755)  # nginx's workers may run as another user.
        block = block.replace("proxy_pass", away_while(outages / "portal"))
        to_replicas = "proxy_pass http://http_replicas"
        changes = {to_replicas: to_replicas.replace("proxy_pass", away_while(outages / "game"))}
        proxy = stack.enter_context(
            nginx_with_replicas(exempt=True, other_site=block, changes=changes)
        )
        for replica in proxy.replicas:
            replica.restart(api_keys=API_KEYS, allowed_origins=url, allow_as_tenant=True)
        settings = settings_for(proxy.url, folder) | {"PORTAL_TEST_CLOCK": clock}
        options = [f"--env={name}={value}" for name, value in settings.items()]
        options += [f"--bind=127.0.0.1:{gunicorn_port}", "--workers=2", "--threads=4"]
        options += [f"--pythonpath={ROOT},{PORTAL.parent}", "tests.clients.portal.wsgi:app"]
        stack.enter_context(started("gunicorn", *options, log=log))
        wait_until(lambda: httpx.get(url, timeout=60, trust_env=False).is_success)
        store = Store(settings["PORTAL_DATABASE"])
        yield SimpleNamespace(url=url, proxy=proxy, clock=clock, outages=outages, store=store)
    assert "Traceback" not in log.read_text()


def visit(site, name, page):
    """Have a game dealt before the browser comes, so that the test can work out its moves."""
    site.clock.write_text(f"{ROUND}Z")
    with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as client:
        client.post("/sign-in", data={"name": name})
        client.get(page).raise_for_status()


def in_chromium(site, screenshots, story, **task):
    task |= {"story": story, "url": site.url, "clockFile": str(site.clock), "day": TODAY}
    task |= {"executablePath": chromium(), "screenshots": str(screenshots)}
    task |= {"outages": str(site.outages)}
    script = ROOT / "tests/clients/portal/browser.mjs"
    return json.loads(run("node", script, input=json.dumps(task), timeout=400))


def losing_moves(server, token):
    """Random moves, of which the last throws the win away."""
    seeds = count()
    while True:
        moves, _ = random_game(token, next(seeds))
        request = {"state": {"sealed": token}, "moves": moves, "asTenant": True}
        review = call(server, "/v1/games:review", request | {"timeLimit": "30s"}, API_KEY)
        if review.get("losingMoveIndex", 100) < min(60, len(moves) - 1):
            return moves[: review["losingMoveIndex"] + 1]


def test_two_players_through_a_tournament_with_outages_at_its_start_and_close(site, tmp_path):
    visit(site, "Scout", "/tournament")
    token = site.store.tournament(ROUND).token
    win, loss = winning_moves(site.proxy, token), losing_moves(site.proxy, token)
    seen = in_chromium(site, tmp_path, "tournament", win=win, loss=loss)

    par = site.store.tournament(ROUND).par
    assert par <= len(win)
    assert seen["leaderboards"] == [["1", "O’Brien", "3:20.0", str(len(win))]] * 3
    assert 60 < seen["secondsAfterBack"] <= 120
    assert 0 < seen["secondsAfterSleep"] <= 60
    assert "Par is shown at the close." in seen["beforeClose"]
    assert f"You won in {len(win)} moves." in seen["winner"]
    assert f"Par is {par} moves" in seen["winner"]
    assert f"Move {len(loss)}, " in seen["loser"]
    assert seen["called"] == [site.url]


def test_a_daily_win_is_recorded_through_outages_and_past_midnight(site, tmp_path):
    name = "W" * 30
    visit(site, name, "/daily")
    win = winning_moves(site.proxy, site.store.game_of("daily", TODAY, name).token)
    seen = in_chromium(site, tmp_path, "daily", name=name, win=win)

    assert (seen["leaderboard"][1], seen["leaderboard"][3]) == (name, str(len(win)))
    assert f"You won in {len(win)} moves." in seen["secondDevice"]
    assert seen["called"] == sorted([site.url, site.proxy.url])


def test_a_ranked_page_shows_a_stuck_games_result_and_the_close(site, tmp_path):
    for name in ("Stuck", "Slow"):
        visit(site, name, "/ranked")
    moves = moves_to_get_stuck(site.store.game_of("ranked", TODAY, "Stuck").token)
    seen = in_chromium(site, tmp_path, "ranked", moves=moves)

    assert f"No more cards could be taken after move {len(moves)}." in seen["stuck"]
    assert "Finish by" not in seen["stuck"]
    for page in (seen["closed"], seen["reloaded"]):
        assert f"Ranked game of {TODAY}" in page
        assert "No win this time." in page


def test_a_level_is_won_with_bought_help_and_then_within_par(site, tmp_path):
    visit(site, "Scout", "/campaign")
    level = next(iter(Records(site.store.database).levels().values()))
    state = call(site.proxy, "/v1/games", json.loads(level.deal), API_KEY)["game"]["state"]
    first, last = late_win(site.proxy, state["sealed"])
    win = shortest_win(site.proxy, state)
    seen = in_chromium(site, tmp_path, "campaign", first=first, last=last, win=win)

    helped = COINS["welcome"] - COINS["hint"] - COINS["extension"]
    assert seen["coins"] == {
        "hinted": COINS["welcome"] - COINS["hint"],
        "extended": helped,
        "won": helped + COINS["star"],
        "wonAgain": helped + 3 * COINS["star"],
    }
    assert seen["stars"] == ["1 of 3 stars", "3 of 3 stars"]
    assert seen["openLevels"] == ["1", "2", "3"]
    assert seen["called"] == [site.url]
