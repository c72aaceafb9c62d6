"""200 games go on while a replica is killed and the keys are rotated. None is lost."""

import asyncio
import signal
from collections import Counter
from itertools import cycle, islice

import grpc
import httpx
import jwt
import pytest
from google.protobuf import json_format

from kingtut import Move
from kingtut.generated import game_service_pb2, game_service_pb2_grpc
from tests.deploy.cluster import nginx_with_replicas
from tests.servers import KEY, OTHER_KEY
from tests.vectors import load

pytestmark = pytest.mark.system

OLD, NEW = KEY, OTHER_KEY
VECTORS = [vector for vector in load("games") if len(vector["moves"].split()) >= 20]
REST_PATHS = {"NewGame": "/v1/games", "ApplyMoves": "/v1/games:applyMoves"}


class Caller:
    """Calls through nginx. It repeats only the calls that nginx cannot."""

    def __init__(self, http, channel):
        self.http, self.stub = http, game_service_pb2_grpc.GameServiceStub(channel)
        self.may_repeat = False
        self.counts = Counter()
        self.slots = asyncio.Semaphore(16)

    async def call(self, transport, method, request):
        async with self.slots:
            self.counts[transport] += 1
            try:
                return await self._send(transport, method, request)
            except (httpx.TransportError, grpc.RpcError) as error:
                if isinstance(error, grpc.RpcError) and error.code() is grpc.StatusCode.CANCELLED:
                    self.counts["cancelled"] += 1  # It came in the instant that a replica stopped.
                elif self.may_repeat:
                    self.counts["repeated"] += 1  # The killed replica had sent half a reply.
                else:
                    raise
                return await self._send(transport, method, request)

    async def _send(self, transport, method, request):
        if transport == "grpc":
            kind = getattr(game_service_pb2, f"{method}Request")
            reply = await getattr(self.stub, method)(json_format.ParseDict(request, kind()))
            return json_format.MessageToDict(reply.game, always_print_fields_with_no_presence=True)
        path = REST_PATHS[method] if transport == "rest" else f"/kingtut.v1.GameService/{method}"
        response = await self.http.post(path, json=request)
        assert response.status_code == 200, response.text
        return response.json()["game"]


class Player:
    """Replays one game of the vectors, a move a call."""

    def __init__(self, caller, name, transport, vector):
        self.caller, self.name, self.transport, self.vector = caller, name, transport, vector
        self.moves = [Move.parse(text) for text in vector["moves"].split()]
        self.made = 0

    async def deal(self):
        deal = {key: self.vector[key] for key in ("variant", "houseRules", "number")}
        deal["playerId"] = self.name
        self.game = await self.caller.call(self.transport, "NewGame", deal)

    async def play(self, share, until):
        """Play this share of the game. Then stay busy by repeating the last call, as a retry."""
        while self.made < round(share * len(self.moves)):
            move = self.moves[self.made]
            places = {"slots": list(move.slots), "waste": move.waste, "stock": move.stock}
            moves = [{move.kind: places if move.kind == "remove" else {}}]
            request = {"state": self.game["state"], "moves": moves}
            self.game = await self.caller.call(self.transport, "ApplyMoves", request)
            self.made += 1
            assert self.game["moveCount"] == self.made
        while not until.done():
            again = await self.caller.call(self.transport, "ApplyMoves", request)
            assert again["table"] == self.game["table"]


def roll(replicas, keys):
    for replica in replicas:
        stopping = replica.server.process
        was_running = stopping.poll() is None
        replica.restart(keys=keys)
        assert stopping.returncode == (0 if was_running else -signal.SIGKILL)


async def play_through_trouble(proxy):
    async with (
        httpx.AsyncClient(base_url=proxy.url, timeout=60, trust_env=False) as http,
        grpc.aio.insecure_channel(proxy.grpc_address) as channel,
    ):
        caller = Caller(http, channel)
        seats = zip(cycle(["grpc", "rest", "grpc", "connect"]), cycle(VECTORS))
        players = [Player(caller, f"p{i}", *seat) for i, seat in enumerate(islice(seats, 200))]

        async def play_during(share, trouble):
            task = asyncio.create_task(trouble)
            try:
                await asyncio.gather(*(player.play(share, task) for player in players))
            finally:
                await task

        async def kill():
            # Stopped first, so that calls are sure to be in flight there when it dies.
            process = proxy.replicas[1].server.process
            process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(2)
            process.kill()
            process.wait()

        await asyncio.gather(*(player.deal() for player in players))
        first_state = players[0].game["state"]
        caller.may_repeat = True
        await play_during(0.2, kill())
        caller.may_repeat = False
        await play_during(0.4, asyncio.to_thread(roll, proxy.replicas, f"{OLD},{NEW}"))
        await play_during(0.6, asyncio.to_thread(roll, proxy.replicas, f"{NEW},{OLD}"))
        # Each game moves once more, which seals it with the new key. Then the old key can go.
        await play_during(0.8, asyncio.sleep(0))
        await play_during(1.0, asyncio.to_thread(roll, proxy.replicas, NEW))
        return players, first_state, caller.counts


def test_no_game_is_lost():
    with nginx_with_replicas(exempt=True) as proxy:
        for replica in proxy.replicas:
            replica.restart(keys=OLD)
        players, first_state, counts = asyncio.run(play_through_trouble(proxy))
        with httpx.Client(base_url=proxy.url, trust_env=False) as http:
            (key,) = jwt.PyJWKSet.from_dict(http.get("/.well-known/jwks.json").json()).keys
            stale = http.post("/v1/games:get", json={"state": first_state})
        log = proxy.log_file.read_text()
    print(f"calls: {dict(counts)}")

    assert len({player.game["id"] for player in players}) == 200
    for player in players:
        assert player.game["table"].items() >= player.vector["table"].items()
        for field in ("status", "score"):
            assert player.game[field] == player.vector[field]
        if player.vector["status"] == "STATUS_WON":
            claims = jwt.decode(player.game["receipt"], key, algorithms=["EdDSA"])
            assert (claims["sub"], claims["score"]) == (player.name, player.vector["score"])

    # The trouble was real: the old key is gone, and nginx had to pass calls on from the victim.
    assert stale.json()["error"]["details"][0]["reason"] == "INVALID_STATE"
    for port in proxy.replicas[1].ports.values():
        assert f'"replicas":"127.0.0.1:{port}, ' in log
    assert counts["repeated"] <= 2
    assert counts["cancelled"] <= 8  # One for each replica that was stopped gracefully.
