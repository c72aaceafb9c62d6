"""`kingtut serve` works when installed outside the checkout."""

import os
import subprocess
import sys

import pytest

from tests.deploy.tools import ROOT, run
from tests.servers import running_server, wait_until
from tests.transport.wire import get, log_lines

pytestmark = pytest.mark.system

PAGES = ["/", "/docs", "/openapi.json", "/king-tut-game.js", "/king-tut-game.d.ts"]
PAGES += ["/custom-elements.json", "/messages/en.json", "/messages/de.json"]


def from_wheel(folder):
    """Built from the source distribution, so that this shows it to be complete too."""
    subprocess.run(["git", "clone", "-q", ROOT, folder / "clone"], check=True)
    build = [sys.executable, "-m", "build", "--installer=uv"]
    subprocess.run([*build, "-o", folder, folder / "clone"], check=True)
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize(
    ("source", "compiler", "solver"),
    [(from_wheel, {}, "compiled"), (from_git, {"CC": "false"}, "interpreted")],
    ids=["wheel", "git with no compiler"],
)
def test_an_installed_server_serves(tmp_path, source, compiler, solver):
    tools = tmp_path / "venv/bin"
    # uv fetches the declared dependencies in a tenth of pip's time. pip installs kingtut itself.
    run("uv", "venv", "--seed", "--python", sys.executable, tools.parent)
    run("uv", "pip", "install", "--python", tools / "python", "-r", ROOT / "pyproject.toml")
    install = [tools / "pip", "install", "--quiet", source(tmp_path)]
    subprocess.run(install, check=True, env=os.environ | compiler)
    with running_server(command=[tools / "kingtut", "serve"]) as server:
        assert wait_until(lambda: log_lines(server, "serving"))[0]["solver"] == solver
        for path in PAGES:
            assert get(server, path).status_code == 200
        state = server.post("/v1/games", {"number": "1", "open": True}).json()["game"]["state"]
        solved = server.post("/v1/games:solve", {"state": state, "timeLimit": "30s"}).json()
        assert solved["verdict"] == "VERDICT_WINNABLE"
        if solver == "compiled":
            subprocess.run([tools / "kingtut", "check", server.url], check=True, cwd=tmp_path)
