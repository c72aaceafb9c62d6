"""The recipes of docs/portal.md, as they are printed there."""

import re
import shlex

import pytest

from portal.game_server import GameServer
from portal.refusal import Refusal
from portal.routes import build_app
from portal.store import Game
from tests.clients.portal.support import (
    API_KEY,
    API_KEYS,
    DRAW,
    TENANT,
    be_away,
    late_win,
    look,
    play_on,
    settings_for,
    shortest_win,
    signed_in,
    state_on,
)
from tests.deploy.tools import ROOT, run
from tests.servers import KEY, OTHER_KEY, environment, running_server, wait_until

MANUAL = (ROOT / "docs/portal.md").read_text()


def recipe(name):
    names = {}
    exec(re.search(rf"```python\n(def {name}\(.*?)```", MANUAL, re.DOTALL)[1], names)
    return names[name]


def test_replaying_a_game_whose_time_is_up(server, link):
    opening = link.deal({"number": "1", "timeAllowed": "1s"})["state"]
    moves = shortest_win(server, opening)
    wait_until(lambda: link.call("GetGame", {"state": opening})["game"].get("loss"))
    with pytest.raises(Refusal, match=r"(?i)time"):
        link.call("ApplyMoves", {"state": opening, "moves": moves})

    games = list(recipe("replay")(link, opening, moves))
    assert [game["moveCount"] for game in games] == list(range(1, len(moves) + 1))
    assert games[-1]["status"] == "STATUS_WON"


def test_replaying_an_extended_game(server, link):
    opening = link.deal({"number": "1", "houseRules": {"challenge": {"moveLimit": 38}}})["state"]
    first, last = late_win(server, opening["sealed"])
    *_, end = recipe("replay")(link, opening, first + last, moveLimit=43)
    assert (end["status"], end["extended"]) == ("STATUS_WON", True)


def test_going_on_from_another_device(server, link):
    dealt, other = link.deal({"number": "1"}), link.deal({"number": "1"})

    def draw(state):
        return server.post("/v1/games:applyMoves", {"state": state, "moves": [DRAW]}).json()["game"]

    game = recipe("checked")(link, draw(dealt["state"])["state"]["sealed"], dealt["id"])
    assert draw(game["state"])["table"]["stockCount"] == 18
    with pytest.raises(PermissionError):
        recipe("checked")(link, other["state"]["sealed"], dealt["id"])


def test_a_kept_game_needs_only_a_sign_in(app, ann):
    game = play_on(ann, state_on(ann, "/ranked"), [DRAW])
    phone = signed_in(app, "Ann")
    assert look(phone, state_on(phone, "/ranked")).json["game"] == game


def test_resealing_before_a_key_is_retired(ann, store, clock, tmp_path):
    game = play_on(ann, state_on(ann, "/tournament"), [DRAW])
    store.add(Game("old", "ranked", "2020-01-01", "Ann", "sealed by a key that is long gone"))
    _, *arguments = shlex.split(re.search(r"^\.venv/bin/flask .* reseal$", MANUAL, re.M)[0])
    with running_server(keys=f"{OTHER_KEY},{KEY}", api_keys=API_KEYS) as both:
        env = environment() | settings_for(both.url, tmp_path)
        printed = run("flask", *arguments, cwd=ROOT, env=env)
    assert printed == "Resealed: 2. Opened by no key: 1.\n"

    with running_server(keys=OTHER_KEY, api_keys=API_KEYS) as new:
        app = build_app(GameServer(new.url, TENANT, API_KEY), store, "secret", clock)
        assert play_on(signed_in(app, "Ann"), game["id"], [DRAW])["moveCount"] == 2
        assert state_on(signed_in(app, "Bob"), "/tournament")


def be_too_old(method):
    details = [{"type": "google.rpc.ErrorInfo", "debug": {"reason": "INVALID_RULES"}}]
    raise Refusal(400, "invalid_argument", "This game's rules need a later release.", details)


@pytest.mark.parametrize("fault", [be_away, be_too_old])
def test_resealing_stops_at_a_game_that_another_replica_may_open(app, ann, intercept, fault):
    state_on(ann, "/ranked")
    intercept(fault)
    result = app.test_cli_runner().invoke(args="reseal")
    assert (result.exit_code, "Keep the old key" in result.output) == (1, True)
