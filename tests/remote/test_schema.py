"""REST replies are held to the schema, less what a released server does not have."""

import json

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from kingtut.generated import game_pb2, game_service_pb2
from kingtut.remote.base import BadReplyError
from kingtut.remote.schema import check_fields, may_be_absent
from kingtut.transport.reference.schema import PACKAGE, reference
from tests.deploy.tools import ROOT

CLOCK = {"dealtAt": "2024-02-29T00:00:00Z", "remaining": "1.500s"}


def fields_of_each_release():
    """The names of each message's fields, in the earlier releases and in the last one."""
    last = FileDescriptorSet.FromString((ROOT / "proto/released.binpb").read_bytes())
    messages = [each for file in last.file if file.package == PACKAGE for each in file.message_type]
    earlier = json.loads((ROOT / "tests/frozen/fields.json").read_text()).values()
    return [*earlier, {each.name: [field.name for field in each.field] for each in messages}]


def test_a_released_server_may_lack_every_later_field():
    later = {
        field
        for release in fields_of_each_release()
        for message, names in release.items()
        if reference().in_replies(message)
        for field in game_pb2.DESCRIPTOR.pool.FindMessageTypeByName(f"{PACKAGE}.{message}").fields
        if field.name not in names
    }
    assert later
    assert [field.full_name for field in later if not may_be_absent(field)] == []


@pytest.mark.parametrize("fault", [{"dealtAt": "yesterday"}, {"remaining": 1.5}, {"remaining": {}}])
def test_times_are_text_in_their_own_form(fault):
    check_fields(game_pb2.Clock.DESCRIPTOR, dict(CLOCK))
    with pytest.raises(BadReplyError, match=next(iter(fault))):
        check_fields(game_pb2.Clock.DESCRIPTOR, CLOCK | fault)


@pytest.mark.parametrize("args", [None, [], [{"key": "cards", "value": "3"}], {"cards": 3}])
def test_a_map_is_an_object_of_strings(args):
    phrase = game_service_pb2.RulePhrase.DESCRIPTOR
    check_fields(phrase, {"id": "rule.draw", "args": {"cards": "3"}})
    with pytest.raises(BadReplyError, match="args"):
        check_fields(phrase, {"id": "rule.draw", "args": args})
