"""gRPC-Web's framing, beyond the contract cases."""

import gzip
from base64 import b64decode, b64encode

import httpx
import pytest

from kingtut.generated.game_service_pb2 import NewGameRequest, NewGameResponse
from tests.transport.wire import NEW_GAME, SOLVE, endless_search, in_binary

DEAL = NewGameRequest(number="7").SerializeToString()
TEXT = {"content-type": "application/grpc-web-text"}


def frame(message, flags=0):
    return bytes([flags]) + len(message).to_bytes(4) + message


def call(server, body, headers, path=NEW_GAME):
    """The frames of the answer, by their flags."""
    headers = {"content-type": "application/grpc-web+proto"} | headers
    response = httpx.post(server.url + path, content=body, headers=headers, trust_env=False)
    assert response.status_code == 200
    is_text = "text" in response.headers["content-type"]
    data, frames = b64decode(response.content) if is_text else response.content, {}
    while data:
        end = 5 + int.from_bytes(data[1:5])
        frames[data[0]], data = data[5:end], data[end:]
    return frames


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (frame(DEAL), {}),
        (frame(gzip.compress(DEAL), 1), {"grpc-encoding": "gzip"}),
        (b64encode(frame(DEAL)), TEXT),
        (b64encode(frame(DEAL)).rstrip(b"="), TEXT),
        (b64encode(frame(DEAL)[:4]) + b64encode(frame(DEAL)[4:]), TEXT),
    ],
    ids=["binary", "gzip", "text", "unpadded text", "text in parts"],
)
def test_accepted_forms(server, body, headers):
    frames = call(server, body, headers)
    assert NewGameResponse.FromString(frames[0]).game.deal.number == "7"
    assert frames[0x80] == b"grpc-status:0\r\n"


@pytest.mark.parametrize(
    ("body", "headers", "code"),
    [
        (b"", {}, 3),
        (b"\0\0", {}, 3),
        (frame(DEAL)[:-1], {}, 3),
        (frame(DEAL) * 2, {}, 3),
        (frame(DEAL, 0x80), {}, 3),
        (b"not base64!", TEXT, 3),
        (frame(DEAL), {"grpc-timeout": "soon"}, 3),
        (frame(DEAL, 1), {"grpc-encoding": "snappy"}, 12),
        (frame(gzip.compress(bytes(10**6)), 1), {"grpc-encoding": "gzip"}, 8),
    ],
    ids=["empty", "no head", "cut", "two", "trailers", "text", "timeout", "encoding", "swelling"],
)
def test_refused_forms(server, body, headers, code):
    frames = call(server, body, headers)
    assert list(frames) == [0x80] and frames[0x80].startswith(b"grpc-status:%d\r\n" % code)


def test_an_unknown_method_and_a_deadline(server):
    unknown = call(server, frame(b""), {}, "/kingtut.v1.GameService/Shuffle")
    assert unknown[0x80].startswith(b"grpc-status:12\r\n")
    late = call(server, frame(in_binary(endless_search(server))), {"grpc-timeout": "50m"}, SOLVE)
    assert late[0x80].startswith(b"grpc-status:4\r\n")
