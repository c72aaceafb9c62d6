"""No field of any reply can go missing without a case that notices."""

import json
from contextlib import closing

import pytest

from kingtut.contract.steps import Steps, Subject
from kingtut.contract.suite import all_cases
from kingtut.contract.values import MismatchError
from kingtut.remote import adapter_for
from kingtut.remote.base import Endpoint, RefusalError
from kingtut.remote.schema import METHODS, from_json
from tests.contract.setups import API_KEY

IN_REQUESTS_ONLY = {"kingtut.v1.Position.removed"}


def has_fields(field):
    """In JSON, a Timestamp, a Duration or a map has no fields to drop."""
    kind = field.message_type
    return kind and kind.file.package == "kingtut.v1" and not kind.GetOptions().map_entry


def fields_under(descriptor):
    for field in descriptor.fields:
        yield field
        if has_fields(field):
            yield from fields_under(field.message_type)


def drop(field, descriptor, message):
    """Take a field out of a message and of those in it. Returns whether it was anywhere."""
    found = descriptor is field.containing_type and message.pop(field.json_name, None) is not None
    for child in descriptor.fields:
        if has_fields(child) and child.json_name in message:
            value = message[child.json_name]
            for item in value if child.is_repeated else [value]:
                found |= drop(field, child.message_type, item)
    return found


class Recorder:
    def __init__(self, adapter):
        self.adapter, self.answers = adapter, []

    def call(self, method, request, api_key):
        try:
            self.answers.append(json.dumps(self.adapter.call(method, request, api_key)))
        except RefusalError as error:
            self.answers.append(error)
            raise
        return json.loads(self.answers[-1])


class Replay:
    """The recorded server, less one field, which over gRPC then reads as its default."""

    def __init__(self, answers, field):
        self.answers, self.field = iter(answers), field

    def call(self, method, *_):
        answer = next(self.answers)
        if isinstance(answer, RefusalError):
            raise answer
        reply = json.loads(answer)
        is_changed = drop(self.field, METHODS[method].output_type, reply)
        return from_json(method, reply) if is_changed else reply


def notices(case, adapter):
    try:
        Steps(Subject("grpc", adapter, API_KEY), case.variables).run(case.steps)
    except MismatchError:
        return True
    return False


@pytest.mark.system
def test_each_dropped_field_fails_a_case(secured):
    fields = {field for method in METHODS.values() for field in fields_under(method.output_type)}
    fields = {field for field in fields if field.full_name not in IN_REQUESTS_ONLY}
    cases = [c for c in all_cases() if "grpc" in c.over and set(c.needs) <= {"daily", "as-tenant"}]
    cases += [case for case in all_cases() if "difficulty can be won [easy]" in case.name]
    endpoint = Endpoint.parse(f"grpcs://{secured.grpc_address}", secured.ca_file, 40)
    with closing(adapter_for("grpc", endpoint)) as adapter:
        recorded = [(case, Recorder(adapter)) for case in cases]
        assert not any(notices(case, recorder) for case, recorder in recorded)
    recorded.sort(key=lambda pair: sum(len(str(answer)) for answer in pair[1].answers))
    unnoticed = [
        field.full_name
        for field in fields
        if not any(
            notices(case, Replay(recorder.answers, field))
            for case, recorder in recorded
            if f'"{field.json_name}":' in "".join(map(str, recorder.answers))
        )
    ]
    assert not unnoticed
