"""Proto3 JSON to a request message, with errors that name the field at fault.

It follows the schema's descriptors, as `json_format` does, at a fraction of the cost.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from kingtut.api.reading import invalid_request
from kingtut.rules.errors import InvalidError, quoted
from kingtut.transport.protojson.limits import LIST_LIMITS, check_value_count
from kingtut.transport.schema_image import PACKAGE

M = TypeVar("M", bound=Message)
Reader = Callable[[Any], Any]

# Objects arrive as tuples of pairs, so that a key given twice is seen and not silently dropped.
# Not being strict lets a deck that was pasted over several lines through.
_parse = json.JSONDecoder(object_pairs_hook=tuple, strict=False).decode
_DURATION = re.compile(r"(-?)([0-9]{1,12})(?:\.([0-9]{1,9}))?s")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:[0-5]\d)", re.ASCII)
_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40})?([eE][+-]?[0-9]{1,4})?")
_DEAL_NUMBER = "kingtut.v1.NewGameRequest.number"


class _FieldError(Exception):
    """A fault in a value. The path grows as the error travels outward."""

    def __init__(self, complaint: str) -> None:
        self.complaint = complaint
        self.path = ""


def read_json(data: bytes, message_type: type[M]) -> M:
    try:
        text = data.decode(json.detect_encoding(data))
        check_value_count(text)
        value = _parse(text) if text.strip() else ()
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        fault = error.msg.removesuffix(" starting at")
        raise invalid_request(f"The body is not valid JSON at {where}: {fault}.") from None
    except UnicodeError:
        raise invalid_request("The body is not text in UTF-8.") from None
    except InvalidError:
        raise
    except (RecursionError, ValueError):
        raise invalid_request("The body is nested too deeply, or has a huge number.") from None
    try:
        return message_type(**_message(message_type.DESCRIPTOR)(value))
    except _FieldError as error:
        raise invalid_request(f"{error.path[1:] or 'The body'} {error.complaint}.") from None


@cache
def _message(descriptor: Descriptor) -> Reader:
    if descriptor.full_name == "google.protobuf.Duration":
        return _duration
    if descriptor.full_name == "google.protobuf.Timestamp":
        return _timestamp
    # Fields that exclude each other share a group: the members of a oneof, or two spellings.
    fields = {
        key: (field.name, (field.containing_oneof or field).name, _field(field))
        for field in descriptor.fields
        for key in (field.name, field.json_name)
    }
    known = ", ".join(field.json_name for field in descriptor.fields)
    choices = f"Its fields are {known}" if known else "It takes none"

    def read(pairs: Any) -> dict[str, Any]:
        if type(pairs) is not tuple:
            raise _wrong("an object", pairs)
        values = {}
        taken: dict[str, str] = {}
        for key, value in pairs:
            if key not in fields:
                raise _FieldError(f"has an unknown field {quoted(key)}. {choices}")
            if value is None:
                continue
            name, group, read_value = fields[key]
            if group in taken:
                twice = name in values
                raise _FieldError(
                    f"has {key} twice" if twice else f"takes {taken[group]} or {key}, not both"
                )
            taken[group] = key
            try:
                values[name] = read_value(value)
            except _FieldError as error:
                error.path = f".{key}{error.path}"
                raise
        return values

    return read


def _field(field: FieldDescriptor) -> Reader:
    if field.message_type:
        read = _message(field.message_type)
    elif field.enum_type:
        read = _enum(field.enum_type)
    elif field.full_name == _DEAL_NUMBER:
        read = _deal_number
    else:
        read = {field.TYPE_STRING: _string, field.TYPE_INT32: _int32, field.TYPE_BOOL: _bool}[
            field.type
        ]
    return (
        _repeated(field.full_name.removeprefix(f"{PACKAGE}."), read) if field.is_repeated else read
    )


def _repeated(name: str, read_item: Reader) -> Reader:
    most, reason, complaint, metadata = LIST_LIMITS[name]

    def read(items: Any) -> list[Any]:
        if type(items) is not list:
            raise _wrong("a list", items)
        if len(items) > most:
            message = complaint.format(most=most, count=len(items))
            raise InvalidError(reason, message, metadata=metadata)
        values: list[Any] = []
        try:
            for item in items:
                values.append(read_item(item))
        except _FieldError as error:
            error.path = f"[{len(values)}]{error.path}"
            raise
        except InvalidError as error:
            raise error.at_move(len(values)) if name.endswith(".moves") else error from None
        return values

    return read


def _enum(enum: EnumDescriptor) -> Reader:
    numbers = {key: each.number for each in enum.values for key in (each.name, each.number)}

    def read(value: Any) -> int:
        if type(value) in (str, int) and value in numbers:
            return numbers[value]
        raise _wrong(f"one of {', '.join(enum.values_by_name)}", value)

    return read


def _string(value: Any) -> str:
    if type(value) is not str:
        raise _wrong("a string", value)
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise _FieldError("has half of a surrogate pair")
    return value


def _bool(value: Any) -> bool:
    if type(value) is not bool:
        raise _wrong("true or false", value)
    return value


def _int32(value: Any) -> int:
    number = _whole(float(value) if type(value) is str and _NUMBER.fullmatch(value) else value)
    if number is None or not -(2**31) <= number < 2**31:
        raise _wrong("a 32-bit integer", value)
    return number


def _deal_number(value: Any) -> str:
    if type(value) is str:
        return _string(value)
    number = _whole(value)
    # From 2^53 up, JavaScript has already rounded the number, so it would be another deal.
    if number is None or abs(number) >= 2**53:
        raise _wrong("a string of digits, or an integer below 2^53", value)
    return str(number)


def _whole(value: Any) -> int | None:
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    return None


def _duration(value: Any) -> dict[str, int]:
    match = _DURATION.fullmatch(value) if type(value) is str else None
    if not match:
        raise _wrong('a duration such as "2s" or "0.5s"', value)
    sign = -1 if match[1] else 1
    return {"seconds": sign * int(match[2]), "nanos": sign * int((match[3] or "").ljust(9, "0"))}


def _timestamp(value: Any) -> datetime:
    time = parse_time(value) if type(value) is str else None
    if time is None:
        raise _wrong('a time such as "2026-01-31T12:00:00Z"', value)
    return time


def parse_time(text: str) -> datetime | None:
    """A time as RFC 3339 writes it, or None. Python alone would also take one without a zone."""
    with suppress(ValueError, OverflowError):
        if _RFC_3339.fullmatch(text.upper()):
            return datetime.fromisoformat(text.upper()).astimezone(UTC)
    return None


def _wrong(wanted: str, value: Any) -> _FieldError:
    if type(value) is str:
        given = quoted(value)
    elif type(value) in (tuple, list):
        given = "a list" if type(value) is list else "an object"
    else:
        given = json.dumps(value)[:40]
    return _FieldError(f"takes {wanted}, not {given}")
