"""Talking to a server below the level of a client library."""

import json
import re
import socket
from contextlib import suppress
from http.client import HTTPResponse
from pathlib import Path

import grpc
import httpx
from google.protobuf.json_format import ParseDict
from google.rpc import error_details_pb2, status_pb2
from prometheus_client.parser import text_string_to_metric_families

from kingtut.generated.solver_service_pb2 import SolveRequest

NEW_GAME = "/kingtut.v1.GameService/NewGame"
SOLVE = "/kingtut.v1.SolverService/Solve"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.http_port), timeout=60)


def channel(server, **options):
    own_connection = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    return grpc.insecure_channel(server.grpc_address, own_connection, **options)


def get(server, path, **options):
    return httpx.get(server.url + path, trust_env=False, **options)


def rest_reason(response):
    error = response.json()["error"]
    assert error["code"] == response.status_code
    return error["details"][0]["reason"]


def grpc_details(error):
    trailer = dict(error.trailing_metadata())["grpc-status-details-bin"]
    return status_pb2.Status.FromString(trailer).details


def grpc_reason(error):
    return error_details_pb2.ErrorInfo.FromString(grpc_details(error)[0].value).reason


def raw(server, data):
    """The status and the body of the answer to these bytes."""
    with connect(server) as connection:
        with suppress(ConnectionError):
            connection.sendall(data)
        response = HTTPResponse(connection)
        response.begin()
        return response.status, response.read()


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) << 10


def metric(server, name, **labels):
    families = text_string_to_metric_families(get(server, "/metrics").text)
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


def calls_counted(server, **labels):
    return metric(server, "kingtut_calls_total", **labels)


def searches(server):
    return metric(server, "kingtut_searches")


def log_lines(server, message):
    lines = map(json.loads, server.log.rpartition("\n")[0].splitlines())
    return [line for line in lines if line["message"] == message]


def endless_search(server, seconds=30):
    """A Solve request that no machine finishes: the proof of a shortest win with two decks."""
    rules = {"passes": 0, "pairing": "PAIRING_NEIGHBORS", "drawCount": 3, "win": "WIN_PYRAMID"}
    deal = {"variant": "double-pyramid", "houseRules": rules, "number": "1", "open": True}
    state = server.post("/v1/games", deal).json()["game"]["state"]
    return {"state": state, "goal": "GOAL_FEWEST_MOVES", "timeLimit": f"{seconds}s"}


def in_binary(solve_request):
    return ParseDict(solve_request, SolveRequest()).SerializeToString()
