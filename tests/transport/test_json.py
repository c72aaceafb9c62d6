"""Our JSON reader, beside protobuf's own."""

import json

import pytest
from google.protobuf.json_format import MessageToDict, Parse, ParseDict
from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import InvalidError
from kingtut.api.calls import CALLS
from kingtut.generated.game_service_pb2 import ApplyMovesRequest, ExtendGameRequest, NewGameRequest
from kingtut.generated.solver_service_pb2 import SolveRequest
from kingtut.transport.protojson.reader import read_json


@st.composite
def messages(draw, descriptor):
    """Any message of this type, as a JSON value."""
    if descriptor.name == "Duration":
        return draw(st.sampled_from(["0s", "2s", "0.000000001s", "1.25s", "-3.5s"]))
    if descriptor.name == "Timestamp":
        return draw(st.datetimes()).isoformat() + "Z"
    known = list(descriptor.fields)
    fields = draw(st.lists(st.sampled_from(known), max_size=6)) if known else []
    chosen = {(field.containing_oneof or field).name: field for field in fields}
    return {field.json_name: draw(values(field)) for field in chosen.values()}


def values(field):
    if field.message_type:
        single = messages(field.message_type)
    elif field.enum_type:
        single = st.sampled_from([value.name for value in field.enum_type.values])
    else:
        scalars = {
            field.TYPE_STRING: st.text(max_size=4) | st.just("é" * 9000),
            field.TYPE_BOOL: st.booleans(),
        }
        single = scalars.get(field.type, st.integers(-(2**31), 2**31 - 1))
    return st.lists(single, max_size=3) if field.is_repeated else single


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.name)
@settings(max_examples=40)
@given(data=st.data())
def test_a_request_reads_as_json_format_reads_it(call, data):
    request = ParseDict(data.draw(messages(call.method.input_type)), call.request_type())
    snake, numbers = data.draw(st.booleans()), data.draw(st.booleans())
    text = json.dumps(
        MessageToDict(request, preserving_proto_field_name=snake, use_integers_for_enums=numbers)
    )
    assert read_json(text.encode(), call.request_type) == request


@pytest.mark.parametrize(
    ("body", "meaning"),
    [
        (b"", "{}"),
        (b'{"deck": "AS\n\t2S"}', '{"deck": "AS\\n\\t2S"}'),
        (b' {"variant": null, "daily": null}\n', "{}"),
        (b'{"number": 9007199254740991}', '{"number": "9007199254740991"}'),
        (b'{"house_rules": {"rows": "3", "passes": 2.0}}', '{"houseRules":{"rows":3,"passes":2}}'),
        (
            b'{"houseRules": {"rows": "1.0", "passes": "1e2"}}',
            '{"houseRules":{"rows":1,"passes":100}}',
        ),
        ('\ufeff{"playerId": "é"}'.encode(), '{"playerId": "é"}'),
        ('{"playerId": "é"}'.encode("utf-16"), '{"playerId": "é"}'),
    ],
)
def test_accepted_spellings(body, meaning):
    assert read_json(body, NewGameRequest) == Parse(meaning, NewGameRequest())


@pytest.mark.parametrize(
    ("kind", "body", "named"),
    [
        (NewGameRequest, b"{'number': 1}", "line 1, column 2"),
        (NewGameRequest, b"[]", "takes an object"),
        (NewGameRequest, b'{"variant": "\xff"}', "UTF-8"),
        (NewGameRequest, b"[" * 100_000, "nested"),
        (NewGameRequest, b'{"number": %s}' % (b"9" * 5000), "huge"),
        (NewGameRequest, b'{"number": 9007199254740992}', "2^53"),
        (NewGameRequest, b'{"number": 1e999}', "number"),
        (NewGameRequest, b'{"number": true}', "number"),
        (NewGameRequest, b'{"numbr": 1}', '"numbr"'),
        (
            NewGameRequest,
            b'{"houseRules": {"jokers": null}}',
            'houseRules has an unknown field "jo',
        ),
        (NewGameRequest, b'{"houseRules": {"rows": 2147483648}}', "houseRules.rows"),
        (NewGameRequest, b'{"houseRules": {"rows": NaN}}', "houseRules.rows"),
        (NewGameRequest, b'{"houseRules": {"rows": "1.5"}}', "houseRules.rows"),
        (NewGameRequest, b'{"houseRules": {"rows": "1e999"}}', "houseRules.rows"),
        (NewGameRequest, b"[" * 5000, "nested"),
        (NewGameRequest, b'{"number": "1", "daily": {}}', "number or daily"),
        (NewGameRequest, b'{"playerId": "a", "player_id": "b"}', "twice"),
        (NewGameRequest, b'{"playerId": "\\ud800"}', "playerId"),
        (NewGameRequest, b'{"\\ud800": 1}', "unknown field"),
        (NewGameRequest, b'{"assistance": "FULL"}', "ASSISTANCE_FULL"),
        (NewGameRequest, b'{"assistance": 9}', "assistance"),
        (NewGameRequest, b'{"open": "yes"}', "true or false"),
        (ApplyMovesRequest, b'{"moves": [], "moves": []}', "moves twice"),
        (ApplyMovesRequest, b'{"moves": {"draw": {}}}', "moves takes a list"),
        (
            ApplyMovesRequest,
            b'{"moves": [{}, {"remove": {"slots": [1.5]}}]}',
            "[1].remove.slots[0]",
        ),
        (SolveRequest, b'{"timeLimit": 2}', '"2s"'),
        (ExtendGameRequest, b'{"expiresAt": 1767268800}', "expiresAt takes a time"),
        (ExtendGameRequest, b'{"expiresAt": "2026-01-01T12:00:00"}', "expiresAt takes a time"),
        (ExtendGameRequest, b'{"expiresAt": "2026-02-30T12:00:00Z"}', "expiresAt takes a time"),
        (ExtendGameRequest, b'{"expiresAt": "0001-01-01T00:00:00+14:00"}', "expiresAt takes"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_refusal_names_the_fault(kind, body, named):
    with pytest.raises(InvalidError) as caught:
        read_json(body, kind)
    assert caught.value.reason == "INVALID_REQUEST"
    assert named in caught.value.message
    assert caught.value.message.isprintable()
