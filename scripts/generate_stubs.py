"""Regenerate the Python stubs of the server and of the client, and the schema's image."""

import re
import shutil
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

from scripts.copy_imports import ERROR_DETAILS, PROTO, copy_imports

ROOT = Path(__file__).resolve().parent.parent
SERVER = ROOT / "service/kingtut/generated"
CLIENT = ROOT / "clients/python/src/kingtut_client/generated"
NOTICE = '"""Generated from proto/ by `make proto`. Do not edit."""\n'

# Stubs refuse a protobuf or grpcio older than their generator, though they use nothing of the newer
# ones. The client must install beside older ones, so its floors are declared and tested instead.
VERSION_CHECKS = re.compile(
    r"^from google\.protobuf import runtime_version .*?\n"
    r"|^_runtime_version\.ValidateProtobufRuntimeVersion\(.*?^\)\n"
    r"|^GRPC_GENERATED_VERSION = .*?^    \)\n",
    re.MULTILINE | re.DOTALL,
)


def compile_schema(*options: str) -> None:
    includes = [PROTO, files("grpc_tools") / "_proto"]
    sources = sorted(map(str, PROTO.glob("kingtut/v1/*.proto")))
    plugins = [
        f"--plugin={Path(sys.executable).parent / name}"
        for name in ("protoc-gen-mypy", "protoc-gen-mypy_grpc")
    ]
    if protoc.main(["protoc", *(f"-I{path}" for path in includes), *plugins, *options, *sources]):
        sys.exit("protoc failed")


def install(stubs: Path, target: Path) -> None:
    """Copy the stubs under their own import path, so that server and client can share a process."""
    package = f"{target.parent.name}.generated"
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    (target / "__init__.py").write_text(NOTICE)
    for source in stubs.iterdir():
        if "_grpc" in source.name and "service" not in source.name:
            continue
        code = re.sub(
            r"(?<=from )kingtut\.v1(?= import)|kingtut\.v1(?=\.\w+_pb2)",
            package,
            source.read_text("utf-8"),
        )
        if target == CLIENT and source.suffix == ".py":
            code = VERSION_CHECKS.sub("", code)
        (target / source.name).write_text(code, "utf-8")


def main() -> None:
    copy_imports()
    with tempfile.TemporaryDirectory() as out:
        compile_schema(
            f"--python_out={out}",
            f"--grpc_python_out={out}",
            f"--mypy_out=quiet:{out}",
            f"--mypy_grpc_out=quiet:{out}",
        )
        for target in (SERVER, CLIENT):
            install(Path(out, "kingtut/v1"), target)
    # Stubs drop the comments. The image keeps them, for OpenAPI, buf and other generators.
    compile_schema(
        f"--descriptor_set_out={SERVER / 'schema.binpb'}",
        "--include_imports",
        "--include_source_info",
        *ERROR_DETAILS,
    )


if __name__ == "__main__":
    main()
