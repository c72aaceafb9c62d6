"""A reply of `api/replies.py` as bytes: JSON, or binary protobuf."""

from datetime import datetime, timedelta

import orjson
from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessages

from kingtut.shapes import Json
from kingtut.transport.schema_image import PACKAGE, schema_files


def write_json(reply: Json) -> bytes:
    return orjson.dumps(reply, _time_text, orjson.OPT_PASSTHROUGH_DATETIME)


def _time_text(time: datetime | timedelta) -> str:
    """A Timestamp or a Duration as proto3 JSON spells it. Ours are whole milliseconds, in UTC."""
    if isinstance(time, timedelta):
        return f"{time.total_seconds():.3f}".removesuffix(".000") + "s"
    return time.isoformat(timespec="milliseconds").replace(".000", "").replace("+00:00", "Z")


def write_binary(reply: Json, reply_type: Descriptor) -> bytes:
    # Otherwise the entries of a map come in an order that differs from process to process.
    return _CLASSES[reply_type.full_name](**reply).SerializeToString(deterministic=True)


def _classes_with_json_names() -> dict[str, type[Message]]:
    """A copy of each message class whose fields have their JSON names. The wire is the same.

    So a constructor takes a reply directly, in C. `json_format.ParseDict` would cost more than the
    rest of a move.
    """
    files = schema_files()
    for file in files:
        if file.package == PACKAGE:
            for message in file.message_type:
                for field in message.field:
                    field.name = field.json_name
    return GetMessages(files, DescriptorPool())


# All are kept, since protobuf would otherwise build the inner ones again after each collection.
_CLASSES = _classes_with_json_names()
