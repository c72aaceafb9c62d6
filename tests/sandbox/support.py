import grpc
from google.protobuf.json_format import ParseDict

from kingtut.transport.routes import rpc_path
from tests.api.direct import BY_NAME
from tests.transport.wire import channel

TENANT = {"authorization": "Bearer kingtut-sandbox-key"}
NAMES = ("dealt", "one-move-from-win", "won", "stuck", "out-of-moves", "time-up")


def ready(name):
    return {"sealed": f"sandbox:{name}"}


def game(server, path, request, headers=None):
    response = server.post(path, request, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()["game"]


def over_grpc(server, name, request, headers=None):
    """The reply's bytes, or None for a refusal; and the call, which has its status and metadata."""
    call = BY_NAME[name]
    data = ParseDict(request, call.request_type()).SerializeToString()
    with channel(server) as connection:
        send = connection.unary_unary(rpc_path(call))
        try:
            return send.with_call(data, 40, tuple((headers or {}).items()))
        except grpc.RpcError as refusal:
            return None, refusal
