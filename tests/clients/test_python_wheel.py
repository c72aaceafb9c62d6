"""The Python client as users get it: a built wheel, installed in an empty environment."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "clients/python"
BUILT = shutil.ignore_patterns("build", "*.egg-info", "__pycache__", "*.so", "*.c")
BOTH = """
import {}.generated.solver_service_pb2, {}.generated.solver_service_pb2
import kingtut, kingtut_client
game = kingtut_client.Client({address!r}).new_game(number=7)
assert game.table.pyramid == kingtut.deal(number=7).pyramid
"""


def run(*command, cwd, **env):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel_of(source):
    run(sys.executable, "-m", "build", "--no-isolation", source, cwd=source.parent)
    return next((source / "dist").glob("*.whl"))


def readme_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (CLIENT / "README.md").read_text(), re.DOTALL)


def run_the_readme(python, server, folder):
    script = "\n".join(readme_blocks("python")).replace("localhost:50051", server.grpc_address)
    assert "covered" in run(python, "-I", "-W", "error", "-c", script, cwd=folder)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return wheel_of(
        shutil.copytree(CLIENT, tmp_path_factory.mktemp("wheel") / "client", ignore=BUILT)
    )


@pytest.fixture
def python(tmp_path):
    """An environment with nothing but pip. uv makes one in a fraction of venv's time."""
    uv, python = [sys.executable, "-m", "uv"], tmp_path / "venv/bin/python"
    run(*uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(*uv, "pip", "install", "--python", python, "pip", cwd=tmp_path)
    return python


def test_the_wheel_under_its_oldest_dependencies(server, wheel, python, tmp_path):
    floors = tomllib.loads((CLIENT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = [floor.replace(">=", "==") for floor in floors]
    assert "protobuf==5.29" in pins
    run(python, "-m", "pip", "install", wheel, *pins, "pytest", cwd=tmp_path)
    run_the_readme(python, server, tmp_path)

    # The server cannot share such an environment, so the fixture has to find it on PATH.
    for code in readme_blocks("py"):
        with (tmp_path / ("test_game.py" if "def test" in code else "conftest.py")).open(
            "a"
        ) as file:
            file.write(code)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    assert "3 passed" in run(python, "-m", "pytest", "test_game.py", cwd=tmp_path, PATH=path)


def test_the_wheel_alone_and_beside_the_server(server, wheel, python, tmp_path):
    run(python, "-m", "pip", "install", wheel, cwd=tmp_path)

    listed = json.loads(run(python, "-m", "pip", "list", "--format=json", cwd=tmp_path))
    names = {package["name"].replace("_", "-") for package in listed}
    assert names - {"pip", "setuptools", "typing-extensions"} == {
        "googleapis-common-protos",
        "grpcio",
        "kingtut-client",
        "protobuf",
    }
    run_the_readme(python, server, tmp_path)

    # A type checker must find the hints in the installed package.
    (tmp_path / "typed.py").write_text(
        "import kingtut_client as kt\nreveal_type(kt.Client().new_game().hint().move.remove.waste)"
    )
    mypy = [sys.executable, "-m", "mypy", "--python-executable", python, "typed.py"]
    assert re.search(r'Revealed type is "(builtins\.)?bool"', run(*mypy, cwd=tmp_path))

    service = tmp_path / "server"
    shutil.copytree(ROOT / "service", service / "service", ignore=BUILT)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, service)
    # Without setup.py the solver stays interpreted, which is all that this needs.
    run(python, "-m", "pip", "install", wheel_of(service), cwd=tmp_path)
    for order in [("kingtut", "kingtut_client"), ("kingtut_client", "kingtut")]:
        run(python, "-I", "-c", BOTH.format(*order, address=server.grpc_address), cwd=tmp_path)
    checked = run(python.with_name("kingtut"), "check", server.url, "--match=moves:", cwd=tmp_path)
    assert " 0 failed" in checked
