"""A reply message to proto3 JSON, with scalar and repeated fields at their defaults included.

It follows the schema's descriptors, as `json_format` does, at a fraction of the cost.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import orjson
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

Writer = Callable[[Any], Any]


def write_json(message: Message) -> bytes:
    return orjson.dumps(_message(message.DESCRIPTOR)(message))


@cache
def _message(descriptor: Descriptor) -> Writer:
    fields = [(f.name, f.json_name, f.has_presence, _field(f)) for f in descriptor.fields]

    def write(message: Message) -> dict[str, Any]:
        values = {}
        for name, key, optional, write_value in fields:
            if not optional or message.HasField(name):
                value = getattr(message, name)
                values[key] = write_value(value) if write_value else value
        return values

    return write


def _field(field: FieldDescriptor) -> Writer | None:
    """What makes the field's value plain data, or None if it is that already."""
    if field.message_type:
        write = _message(field.message_type)
    elif field.enum_type:
        write = {value.number: value.name for value in field.enum_type.values}.__getitem__
    else:
        return (lambda items: items[:]) if field.is_repeated else None
    return (lambda items: list(map(write, items[:]))) if field.is_repeated else write
