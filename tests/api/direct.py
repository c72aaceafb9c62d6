"""The calls without a transport, in the words of REST."""

from datetime import datetime

import jwt
from google.protobuf.json_format import MessageToDict, ParseDict

from kingtut import KingTutError, Move
from kingtut.api.access import identify
from kingtut.api.calls import CALLS
from kingtut.api.config import Config
from kingtut.api.pool import Search
from kingtut.api.views import move_message
from kingtut.solver import Budget
from kingtut.trust.keys import Keyring, parse_key
from kingtut.trust.receipts import jwks
from tests.servers import DAILY_SECRET, KEY

BY_NAME = {call.name: call for call in CALLS}


def configure(now="2026-06-15T13:00Z", **changes):
    usual = {
        "keyring": Keyring([parse_key(KEY)]),
        "daily_secret": parse_key(DAILY_SECRET),
        "clock": datetime.fromisoformat(now).timestamp,
    }
    return Config(**usual | changes)


CONFIG = configure()


def call(name, request, config=CONFIG, api_key=""):
    """The reply; or for a refusal its reason, message and move index."""
    found = BY_NAME[name]
    try:
        tenant = identify(config, found.access, api_key)
        reply = found.handle(config, ParseDict(request, found.request_type()), tenant)
        if isinstance(reply, Search):
            reply = reply.run(Budget(reply.seconds))
    except KingTutError as error:
        return {"reason": error.reason, "message": error.message, "moveIndex": error.move_index}
    return MessageToDict(reply, always_print_fields_with_no_presence=True)


def new_game(config=CONFIG, api_key="", **request):
    return call("NewGame", request, config, api_key)["game"]


def as_json(moves):
    parsed = (Move.parse(move) if isinstance(move, str) else move for move in moves)
    return [MessageToDict(move_message(move)) for move in parsed]


def verify(receipt, keyring):
    key = jwt.PyJWKSet.from_dict(jwks(keyring))[jwt.get_unverified_header(receipt)["kid"]]
    return jwt.decode(receipt, key, algorithms=["EdDSA"], issuer="kingtut")
