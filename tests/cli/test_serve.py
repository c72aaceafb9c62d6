"""`kingtut serve` and `kingtut keygen`, as processes."""

import subprocess
import sys

import jwt
import pytest

from tests.servers import KEY, environment, free_ports, running_server
from tests.transport.wire import get

DEAL = {"number": "1", "houseRules": {"rows": 1, "drawCount": 1}}
DRAW, TAKE = {"draw": {}}, {"remove": {"slots": [0], "waste": True}}


def kingtut(*words, stdin="", **settings):
    command = [sys.executable, "-m", "kingtut", *map(str, words)]
    return subprocess.run(
        command,
        env=environment(**settings),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=60,
    )


def move(server, game, made):
    reply = server.post("/v1/games:applyMoves", {"state": game["state"], "moves": [made]})
    return reply.json()["game"]


def test_a_game_crosses_processes_and_its_receipt_outlives_the_key():
    old, new = (kingtut("keygen").stdout.removesuffix("\n") for _ in range(2))
    with running_server(keys=old) as first:
        game = move(first, first.post("/v1/games", DEAL).json()["game"], DRAW)
    with running_server(keys=f"{old},{new}", daily_secret=None) as second:
        receipt = move(second, game, TAKE)["receipt"]
    retired = kingtut("keygen", "--public", stdin=old).stdout
    with running_server(keys=new, retired_keys=retired) as third:
        keys = jwt.PyJWKSet.from_dict(get(third, "/.well-known/jwks.json").json())
        assert third.post("/v1/games:get", {"state": game["state"]}).status_code == 400
    key = keys[jwt.get_unverified_header(receipt)["kid"]]
    assert jwt.decode(receipt, key, algorithms=["EdDSA"])["jti"] == game["id"]


def test_with_no_keys_set_games_survive_a_restart(tmp_path):
    options = {"keys": None, "daily_secret": None, "env": {"XDG_STATE_HOME": str(tmp_path)}}
    with running_server(**options) as first:
        game = first.post("/v1/games", {"daily": {"date": "2026-01-01"}}).json()["game"]
    with running_server(**options) as second:
        again = second.post("/v1/games", {"daily": {"date": "2026-01-01"}}).json()["game"]
        assert move(second, game, DRAW)["table"] == move(second, again, DRAW)["table"]


@pytest.mark.parametrize(("port", "workers"), [("http_port", 1), ("grpc_port", 2)])
def test_a_busy_port_is_one_line(server, port, workers):
    ports = dict(zip(("http_port", "grpc_port"), free_ports(2), strict=True))
    taken = getattr(server, port)
    ended = kingtut(
        "serve", "--workers", workers, keys=KEY, daily_secret=KEY, **ports | {port: taken}
    )
    assert ended.returncode == 2
    assert ended.stderr == (
        f"kingtut: cannot listen on 127.0.0.1:{taken}: address already in use; "
        f"choose another --{port.replace('_', '-')}\n"
    )
