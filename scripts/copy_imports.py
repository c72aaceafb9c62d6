"""Put Google's files into proto/google, which git ignores, so that protoc and buf find them.

They come from the installed package googleapis-common-protos.
"""

import shutil
from importlib.metadata import distribution
from pathlib import Path

PROTO = Path(__file__).resolve().parent.parent / "proto"

ANNOTATIONS = ("google/api/annotations.proto", "google/api/http.proto")
"""What the schema imports."""
ERROR_DETAILS = ("google/rpc/status.proto", "google/rpc/error_details.proto")
"""What a client needs to read a refusal."""


def copy_imports() -> None:
    package = distribution("googleapis-common-protos")
    for name in (*ANNOTATIONS, *ERROR_DETAILS):
        (PROTO / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(str(package.locate_file(name)), PROTO / name)


if __name__ == "__main__":
    copy_imports()
