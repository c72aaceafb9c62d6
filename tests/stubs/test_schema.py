"""The names that generators take from the schema, which users' code depends on."""

from importlib.resources import files

import pytest
from google.protobuf import descriptor_pb2, json_format

IMAGE = descriptor_pb2.FileDescriptorSet.FromString(
    (files("kingtut.generated") / "schema.binpb").read_bytes()
)
OURS = [file for file in IMAGE.file if file.package == "kingtut.v1"]


@pytest.mark.parametrize("file", OURS, ids=lambda file: file.name)
def test_the_options(file):
    assert json_format.MessageToDict(file.options) == {
        "csharpNamespace": "Kingtut.V1",
        "goPackage": "kingtut/v1;kingtutv1",
        "javaPackage": "kingtut.v1",
    }
