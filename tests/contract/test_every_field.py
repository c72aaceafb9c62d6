"""No field of any reply can go missing without a case that notices."""

import copy
from contextlib import closing

import pytest

from kingtut.contract.adapters import adapter_for
from kingtut.contract.adapters.base import Endpoint, RefusalError
from kingtut.contract.adapters.schema import METHODS, from_json
from kingtut.contract.steps import Steps, Target
from kingtut.contract.suite import all_cases
from kingtut.contract.values import MismatchError


def fields_under(descriptor):
    for field in descriptor.fields:
        yield field
        if field.message_type:
            yield from fields_under(field.message_type)


def drop(field, descriptor, message):
    if descriptor is field.containing_type:
        message.pop(field.json_name, None)
    for child in descriptor.fields:
        if child.message_type and child.json_name in message:
            value = message[child.json_name]
            for item in value if child.is_repeated else [value]:
                drop(field, child.message_type, item)


class Dropping:
    """A server that never sets one field, which over gRPC reads as the field's default."""

    def __init__(self, adapter, field):
        self.adapter, self.field = adapter, field

    def call(self, method, request, api_key):
        reply = copy.deepcopy(self.adapter.call(method, request, api_key))
        drop(self.field, METHODS[method].output_type, reply)
        return from_json(method, reply)


def notices(case, adapter):
    try:
        Steps(Target("grpc", adapter), case.variables).run(case.steps)
    except (MismatchError, RefusalError):
        return True
    return False


@pytest.mark.system
def test_each_dropped_field_fails_a_case(server):
    fields = {field for method in METHODS.values() for field in fields_under(method.output_type)}
    cases = [c for c in all_cases() if "grpc" in c.over and set(c.needs) <= {"daily", "heavy"}]
    cases.sort(key=lambda case: ("heavy" in case.needs, case.name.startswith("games")))
    endpoint = Endpoint.parse(f"grpc://{server.grpc_address}", None, 40)
    with closing(adapter_for("grpc", endpoint)) as adapter:
        assert not any(notices(case, adapter) for case in cases)
        unnoticed = [
            field.full_name
            for field in fields
            if not any(notices(case, Dropping(adapter, field)) for case in cases)
        ]
    assert not unnoticed
