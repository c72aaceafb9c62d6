"""Messages between their JSON shape and their binary form, by the schema."""

from typing import Any, cast

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from kingtut.generated import game_service_pb2, solver_service_pb2
from kingtut.generated.game_pb2 import FieldDocs
from kingtut.remote.base import BadReplyError, Request
from kingtut.shapes import Json

METHODS = {
    method.name: method
    for module in (game_service_pb2, solver_service_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}

_JSON_TYPES: dict[int, type] = {
    FieldDescriptor.TYPE_BOOL: bool,
    FieldDescriptor.TYPE_ENUM: str,
    FieldDescriptor.TYPE_INT32: int,
    FieldDescriptor.TYPE_STRING: str,
}
_WRITTEN_AS_TEXT = {"google.protobuf.Duration", "google.protobuf.Timestamp"}
ADDED_IN_1_1 = {
    "kingtut.v1.GetGameResponse.rule_sentences",
    "kingtut.v1.NewGameResponse.rule_sentences",
    "kingtut.v1.Variant.rule_sentences",
}
"""The fields that every reply of 1.1 has, and a server of 1.0 leaves out."""
ADDED_IN_1_2 = {
    "kingtut.v1.GetGameResponse.rule_phrases",
    "kingtut.v1.NewGameResponse.rule_phrases",
    "kingtut.v1.Variant.rule_phrases",
}
ADDED_LATER = ADDED_IN_1_1 | ADDED_IN_1_2


def rpc_path(method: str) -> str:
    return f"/{METHODS[method].containing_service.full_name}/{method}"


def to_binary(method: str, request: Request) -> bytes:
    if isinstance(request, bytes):
        return request
    message = GetMessageClass(METHODS[method].input_type)()
    return json_format.ParseDict(request, message).SerializeToString()


def from_binary(method: str, reply: bytes) -> Json:
    try:
        return _with_defaults(GetMessageClass(METHODS[method].output_type).FromString(reply))
    except DecodeError:
        raise BadReplyError(f"The reply is not a {method}Response.") from None


def from_json(method: str, reply: Json) -> Json:
    """A reply in any spelling that proto3 JSON allows, brought to the one shape."""
    message = GetMessageClass(METHODS[method].output_type)()
    try:
        return _with_defaults(json_format.ParseDict(reply, message, ignore_unknown_fields=True))
    except (json_format.ParseError, TypeError) as error:
        raise BadReplyError(f"The reply is not a {method}Response: {error}") from None


def _with_defaults(message: Message) -> Json:
    reply = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
    _omit_empty_lists(cast(Descriptor, message.DESCRIPTOR), reply)
    return reply


def _omit_empty_lists(descriptor: Descriptor, reply: Json) -> None:
    """Leave out the lists that REST leaves out when they are empty."""
    for name, value in list(reply.items()):
        field = descriptor.fields_by_camelcase_name[name]
        if value == [] and _is_omitted_if_empty(field):
            del reply[name]
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for item in value if field.is_repeated else [value]:
                if isinstance(item, dict):
                    _omit_empty_lists(field.message_type, item)


def _is_omitted_if_empty(field: FieldDescriptor) -> bool:
    return field.GetOptions().Extensions[FieldDocs.omitted_if_empty]


def may_be_absent(field: FieldDescriptor) -> bool:
    """Whether a reply over REST may leave this field out, in this release or an earlier one."""
    return field.has_presence or _is_omitted_if_empty(field) or field.full_name in ADDED_LATER


def check_fields(descriptor: Descriptor, reply: Any, path: str = "") -> None:
    """REST promises more than proto3 JSON: lowerCamelCase names, and fields at their defaults."""
    _check_type(dict, reply, path)
    for field in descriptor.fields:
        value, where = reply.get(field.json_name), f"{path}.{field.json_name}".lstrip(".")
        if value is None:
            if not may_be_absent(field):
                raise BadReplyError(f"The reply has no {where}.")
            reply.pop(field.json_name, None)
            continue
        if field.message_type and field.message_type.GetOptions().map_entry:
            _check_type(dict, value, where)
            kind = _JSON_TYPES[field.message_type.fields_by_name["value"].type]
            for key, item in value.items():
                _check_type(kind, item, f"{where}.{key}")
            continue
        if field.is_repeated:
            _check_type(list, value, where)
        for item in value if field.is_repeated else [value]:
            if field.message_type and field.message_type.full_name in _WRITTEN_AS_TEXT:
                _check_text(field.message_type, item, where)
            elif field.message_type:
                check_fields(field.message_type, item, where)
            else:
                _check_type(_JSON_TYPES[field.type], item, where)


def _check_text(descriptor: Descriptor, value: Any, path: str) -> None:
    try:
        json_format.ParseDict(value, GetMessageClass(descriptor)())
    except json_format.ParseError:
        raise BadReplyError(
            f"The reply's {path} is {value!r:.80}, not a {descriptor.name}."
        ) from None


def _check_type(kind: type, value: Any, path: str) -> None:
    if type(value) is not kind:
        raise BadReplyError(f"The reply's {path} is {value!r:.80}, not of type {kind.__name__}.")
