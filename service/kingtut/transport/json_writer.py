"""A reply message to proto3 JSON, with scalar and repeated fields at their defaults included.

Reading a message's fields from Python costs more than the move that it reports. So this walks the
message's binary form, guided by the schema's descriptors, and Cython compiles the walk. It only
ever reads what protobuf has just written, which is well formed and in order of field number.
"""

from __future__ import annotations

from functools import cache

import orjson
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message


def write_json(message: Message) -> bytes:
    writer = Writer(message.SerializeToString())
    writer.message(_fields(message.DESCRIPTOR), len(writer.data))
    return bytes(writer.out[: writer.size])


@cache
def _fields(descriptor: Descriptor) -> tuple[Field, ...]:
    return tuple(Field(field) for field in sorted(descriptor.fields, key=lambda f: f.number))


class Field:
    """What the walk needs to know of a field."""

    def __init__(self, field: FieldDescriptor) -> None:
        self.number = field.number
        self.key = orjson.dumps(field.json_name) + b":"
        self.is_repeated = field.is_repeated
        self.is_string = field.type == field.TYPE_STRING
        self.fields = _fields(field.message_type) if field.message_type else None
        self.words: dict[int, bytes] | None = None
        if field.enum_type:
            self.words = {each.number: orjson.dumps(each.name) for each in field.enum_type.values}
        elif field.type == field.TYPE_BOOL:
            self.words = {0: b"false", 1: b"true"}
        elif field.type not in (field.TYPE_MESSAGE, field.TYPE_STRING, field.TYPE_INT32):
            raise NotImplementedError(f"{field.full_name} has a type that is not written yet")
        default = self.words[0] if self.words else orjson.dumps(field.default_value)
        self.when_absent = None if field.has_presence else self.key + default


class Writer:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0
        self.size, self.room = 0, 2048
        self.out = bytearray(self.room)

    def message(self, fields: tuple[Field, ...], end: int) -> None:
        empty = True
        for field in fields:
            if self.take_tag(field, end):
                self.put(b"{" if empty else b",")
                self.put(field.key)
                if field.is_repeated:
                    self.items(field, end)
                else:
                    self.value(field)
            elif field.when_absent is not None:
                self.put(b"{" if empty else b",")
                self.put(field.when_absent)
            else:
                continue
            empty = False
        self.put(b"{}" if empty else b"}")

    def items(self, field: Field, end: int) -> None:
        """Numbers are packed behind one tag; strings and messages each have their own."""
        packed = field.fields is None and not field.is_string
        if packed:
            end = self.take_length()
        self.put(b"[")
        self.value(field)
        while self.at < end if packed else self.take_tag(field, end):
            self.put(b",")
            self.value(field)
        self.put(b"]")

    def value(self, field: Field) -> None:
        if field.fields is not None:
            self.message(field.fields, self.take_length())
        elif field.is_string:
            self.string(self.take_length())
        elif field.words is not None:
            self.put(field.words[self.take_number()])
        else:
            self.integer(self.take_number())

    def integer(self, number: int) -> None:
        if number < 0:
            self.put(b"-")
            number = -number
        if number > 9:
            self.integer(number // 10)
        self.put_byte(0x30 + number % 10)

    def string(self, end: int) -> None:
        self.put(b'"')
        for at in range(self.at, end):
            byte = self.data[at]
            if byte < 0x20 or byte in b'"\\':
                self.put(b"\\u%04x" % byte)
            else:
                self.put_byte(byte)
        self.put(b'"')
        self.at = end

    def put(self, text: bytes) -> None:
        # Compiled, these are plain stores. Appending to the bytearray would be a call each time.
        size, out = self.size, self.out
        self.extend(len(text))
        for index in range(len(text)):
            out[size + index] = text[index]

    def put_byte(self, byte: int) -> None:
        self.extend(1)
        self.out[self.size - 1] = byte

    def extend(self, count: int) -> None:
        self.size += count
        while self.size > self.room:
            self.room *= 2
            self.out *= 2

    def take_tag(self, field: Field, end: int) -> bool:
        """Step over the next tag, if it is this field's."""
        start = self.at
        if start < end and self.take_number() >> 3 == field.number:
            return True
        self.at = start
        return False

    def take_length(self) -> int:
        """Step over a length, and give the end of what it measures."""
        length = self.take_number()
        return self.at + length

    def take_number(self) -> int:
        """Step over a varint, and give it as a signed 32-bit integer."""
        number = shift = 0
        byte = 0x80
        while byte & 0x80:
            byte = self.data[self.at]
            self.at += 1
            if shift < 32:
                number |= (byte & 0x7F) << shift
            shift += 7
        return (number & 0x7FFFFFFF) - (number >> 31 & 1) * 2 * 0x40000000
