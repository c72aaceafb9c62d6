"""The schema and its comments as plain values, for the OpenAPI document and the docs page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from google.api import annotations_pb2
from google.protobuf import descriptor_pb2 as pb

from kingtut.api.access import Access
from kingtut.api.calls import CALLS
from kingtut.generated.game_pb2 import CallDocs, FieldDocs
from kingtut.rules.errors import Reason
from kingtut.transport.schema_image import PACKAGE, schema_files

Comments = dict[tuple[int, ...], str]
"""A file's comments, by descriptor path: field numbers and indexes in turn."""

_File, _Field = pb.FileDescriptorProto, pb.FieldDescriptorProto
_MEMBERS = 2  # The field number of a message's fields, an enum's values and a service's methods.
_SCALARS = {_Field.TYPE_STRING: "string", _Field.TYPE_BOOL: "boolean", _Field.TYPE_INT32: "integer"}
_PUBLIC_CALLS = {call.name for call in CALLS if call.access is Access.PUBLIC}
_WELL_KNOWN = {".google.protobuf.Duration": "duration", ".google.protobuf.Timestamp": "timestamp"}


@dataclass(frozen=True)
class Field:
    name: str
    """As JSON spells it."""
    type: str
    """A scalar's JSON type, "duration", "timestamp", "map" (of strings), or the name of a
    message or an enum."""
    description: str
    repeated: bool
    oneof: str
    optional: bool
    """A reply may lack it: it is `optional`, `omitted_if_empty`, or in a oneof."""


@dataclass(frozen=True)
class Message:
    description: str
    fields: tuple[Field, ...]

    @property
    def oneofs(self) -> list[list[str]]:
        """The groups of fields that exclude each other."""
        groups = dict.fromkeys(field.oneof for field in self.fields if field.oneof)
        return [[field.name for field in self.fields if field.oneof == name] for name in groups]


@dataclass(frozen=True)
class Enum:
    description: str
    values: dict[str, str]
    """Each name's description."""


@dataclass(frozen=True)
class Operation:
    """A call as REST has it."""

    service: str
    name: str
    method: str
    path: str
    request: str
    reply: str
    description: str
    is_public: bool
    """It never needs an API key."""
    examples: tuple[str, ...]
    needs: str
    """What the examples need that a server lacks by default; usually empty."""
    refusals: tuple[Reason, ...]


@dataclass(frozen=True)
class Reference:
    services: dict[str, str]
    """Each service's description."""
    calls: tuple[Operation, ...]
    messages: dict[str, Message]
    enums: dict[str, Enum]
    reasons: dict[str, str]
    """Each error reason's description."""

    def reachable(self, roots: Iterable[str]) -> set[str]:
        """These messages, and every message that they can hold."""
        found = {name for name in roots if name in self.messages}
        held = {field.type for name in found for field in self.messages[name].fields}
        return found | self.reachable(held) if found else found

    def in_requests(self, name: str) -> bool:
        return name in self.reachable(call.request for call in self.calls)

    def in_replies(self, name: str) -> bool:
        return name in self.reachable(call.reply for call in self.calls)

    def required(self, name: str) -> list[str]:
        """The fields that a message always has.

        A request may leave out any scalar or list. A message that travels both ways follows that
        looser rule, so that a generated client has one type for it, and can send back a state or a
        legal move as it is.
        """
        fields = [field for field in self.messages[name].fields if not field.optional]
        if self.in_requests(name):
            fields = [each for each in fields if each.type in self.messages and not each.repeated]
        return [field.name for field in fields]


@cache
def reference() -> Reference:
    """What the packaged schema image says."""
    services: dict[str, str] = {}
    calls: list[Operation] = []
    messages: dict[str, Message] = {}
    enums: dict[str, Enum] = {}
    for file in (file for file in schema_files() if file.package == PACKAGE):
        comments = {
            tuple(location.path): _prose(location.leading_comments)
            for location in file.source_code_info.location
        }
        for i, message in enumerate(file.message_type):
            messages[message.name] = _message(message, comments, _File.MESSAGE_TYPE_FIELD_NUMBER, i)
        for i, enum in enumerate(file.enum_type):
            at = (_File.ENUM_TYPE_FIELD_NUMBER, i)
            values = {v.name: comments[*at, _MEMBERS, j] for j, v in enumerate(enum.value)}
            enums[enum.name] = Enum(comments[at], values)
        for i, service in enumerate(file.service):
            at = (_File.SERVICE_FIELD_NUMBER, i)
            services[service.name] = comments[at]
            calls += [
                _call(service.name, method, comments[*at, _MEMBERS, j])
                for j, method in enumerate(service.method)
            ]
    del messages[CallDocs.DESCRIPTOR.name], messages[FieldDocs.DESCRIPTOR.name]
    return Reference(services, tuple(calls), messages, enums, _reasons(enums.pop("ErrorReason")))


def _prose(comment: str) -> str:
    """A comment on one line, with the names of fields as JSON spells them."""
    return re.sub(
        r"`[a-z_]+`",
        lambda name: re.sub("_(.)", lambda letter: letter[1].upper(), name[0]),
        " ".join(comment.split()),
    )


def _message(message: pb.DescriptorProto, comments: Comments, *at: int) -> Message:
    maps = {entry.name for entry in message.nested_type if entry.options.map_entry}
    fields = []
    for j, field in enumerate(message.field):
        has_presence = field.HasField("oneof_index")
        in_oneof = has_presence and not field.proto3_optional
        is_map = field.type_name.rpartition(".")[2] in maps
        kind = _type_name(field.type_name) if field.type_name else _SCALARS[field.type]
        fields.append(
            Field(
                name=field.json_name,
                type="map" if is_map else kind,
                description=comments[*at, _MEMBERS, j],
                repeated=field.label == _Field.LABEL_REPEATED and not is_map,
                oneof=message.oneof_decl[field.oneof_index].name if in_oneof else "",
                optional=has_presence or field.options.Extensions[FieldDocs.omitted_if_empty],
            )
        )
    return Message(comments[at], tuple(fields))


def _type_name(full_name: str) -> str:
    return _WELL_KNOWN.get(full_name) or full_name.removeprefix(f".{PACKAGE}.")


def _call(service: str, method: pb.MethodDescriptorProto, comment: str) -> Operation:
    rule = method.options.Extensions[annotations_pb2.http]
    verb = rule.WhichOneof("pattern")
    docs = method.options.Extensions[CallDocs.docs]
    is_public = method.name in _PUBLIC_CALLS
    usual = [Reason.REQUEST_TOO_LARGE, Reason.INVALID_REQUEST]
    refusals = usual if is_public else [Reason.API_KEY_REQUIRED, *usual]
    return Operation(
        service=service,
        name=method.name,
        method=verb.upper(),
        path=getattr(rule, verb),
        request=_type_name(method.input_type),
        reply=_type_name(method.output_type),
        description=comment,
        is_public=is_public,
        examples=tuple(docs.examples),
        needs=docs.needs,
        refusals=(*refusals, *map(Reason, docs.refusals)),
    )


def _reasons(catalogue: Enum) -> dict[str, str]:
    """The reasons as errors spell them, with their comments."""
    return {
        name.removeprefix("ERROR_REASON_"): comment
        for name, comment in catalogue.values.items()
        if name != "ERROR_REASON_UNSPECIFIED"
    }
