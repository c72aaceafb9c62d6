"""A reply, in the shape of its proto3 JSON, to binary protobuf.

Building a message only to serialise it costs more than the move that it reports. So this writes
the bytes directly, guided by the schema's descriptors, and Cython compiles it.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

_VARINT, _LENGTH_DELIMITED = 0, 2
"""The two wire types that our fields have."""
_NUMBERS = (FieldDescriptor.TYPE_INT32, FieldDescriptor.TYPE_BOOL, FieldDescriptor.TYPE_ENUM)
_TIME_TYPES: dict[str, type[Duration | Timestamp]] = {
    kind.DESCRIPTOR.full_name: kind for kind in (Duration, Timestamp)
}


class Encoder:
    """Encodes the replies of one type. Making it fails if the type has a field that it cannot."""

    def __init__(self, descriptor: Descriptor) -> None:
        self._fields = _fields(descriptor)

    def encode(self, reply: dict[str, Any]) -> bytes:
        writer = Writer()
        writer.message(self._fields, reply)
        return bytes(writer.out[: writer.size])


@cache
def _fields(descriptor: Descriptor) -> dict[str, Field]:
    return {field.json_name: Field(field) for field in descriptor.fields}


class Field:
    """What the writer needs to know of a field."""

    def __init__(self, field: FieldDescriptor) -> None:
        message, enum = field.message_type, field.enum_type
        self.is_number = field.type in _NUMBERS
        if not (self.is_number or message or field.type == field.TYPE_STRING):
            raise NotImplementedError(f"{field.full_name} has a type that is not written yet")
        self.is_repeated = field.is_repeated
        self.has_presence = field.has_presence
        is_varint = self.is_number and not self.is_repeated
        self.tag = field.number << 3 | (_VARINT if is_varint else _LENGTH_DELIMITED)
        self.enum_numbers = {each.name: each.number for each in enum.values} if enum else None
        self.time_type = _TIME_TYPES.get(message.full_name) if message else None
        self.fields = _fields(message) if message and not self.time_type else None


class Writer:
    def __init__(self) -> None:
        self.size, self.room = 0, 1024
        self.out = bytearray(self.room)

    def message(self, fields: dict[str, Field], values: dict[str, Any]) -> None:
        for name, value in values.items():
            field = fields[name]
            if field.is_repeated:
                self.repeated(field, value)
            elif field.is_number:
                number = self.number_of(field, value)
                if number or field.has_presence:
                    self.varint(field.tag)
                    self.varint(number)
            elif field.has_presence or value:
                self.delimited(field, value)

    def repeated(self, field: Field, values: Any) -> None:
        """Numbers are packed behind one tag; strings and messages each have their own."""
        if not field.is_number:
            for value in values:
                self.delimited(field, value)
        elif values:
            start = self.open(field)
            for value in values:
                self.varint(self.number_of(field, value))
            self.close(start)

    def number_of(self, field: Field, value: Any) -> int:
        return value if field.enum_numbers is None else field.enum_numbers[value]

    def delimited(self, field: Field, value: Any) -> None:
        start = self.open(field)
        if field.fields is not None:
            self.message(field.fields, value)
        elif field.time_type is None:
            self.put(str.encode(value))
        else:
            time = field.time_type()
            time.FromJsonString(value)
            self.put(time.SerializeToString())
        self.close(start)

    def open(self, field: Field) -> int:
        """Write a tag, keep one byte for a length, and give the start of what it will measure."""
        self.varint(field.tag)
        self.put_byte(0)
        return self.size

    def close(self, start: int) -> None:
        """Fill in the length of what was written since `open`."""
        length = self.size - start
        if length < 0x80:
            self.out[start - 1] = length
        else:
            contents = bytes(self.out[start : self.size])
            self.size = start - 1
            self.varint(length)
            self.put(contents)

    def varint(self, number: int) -> None:
        """Seven bits a byte, lowest first. A negative number is written as 64 bits."""
        bits = number & 0xFFFF_FFFF_FFFF_FFFF if number < 0 else number
        while bits >= 0x80:
            self.put_byte(bits & 0x7F | 0x80)
            bits >>= 7
        self.put_byte(bits)

    def put(self, data: bytes) -> None:
        # Compiled, these are plain stores. Appending to the bytearray would be a call each time.
        size, out = self.size, self.out
        self.extend(len(data))
        for index in range(len(data)):
            out[size + index] = data[index]

    def put_byte(self, byte: int) -> None:
        self.extend(1)
        self.out[self.size - 1] = byte

    def extend(self, count: int) -> None:
        self.size += count
        while self.size > self.room:
            self.room *= 2
            self.out *= 2
