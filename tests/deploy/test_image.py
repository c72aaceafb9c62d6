"""The Dockerfile lints clean, and its steps make a server that runs on a read-only file system."""

import os
import signal
import subprocess

import httpx
import psutil
import pytest
import yaml

from tests.deploy.image import build, steps
from tests.deploy.tools import DEPLOY, ROOT, run
from tests.servers import environment, running_server, wait_until

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    return build(tmp_path_factory.mktemp("docker"))


def test_hadolint_finds_nothing():
    assert run("hadolint", "--failure-threshold=style", ROOT / "Dockerfile") == ""


def test_the_image_holds_the_locked_dependencies_and_no_build_tools(stages):
    sandbox = stages["image"].sandbox(writable=False)
    installed = run(*sandbox, "/app/bin/pip", "freeze", "--exclude=kingtut").lower()
    locked = (ROOT / "requirements/run.txt").read_text().splitlines()
    assert set(installed.replace("_", "-").split()) <= {line.split()[0] for line in locked}
    assert "grpcio==" in installed


def test_it_serves_as_the_pod_would(stages):
    image = stages["image"]
    pod = yaml.safe_load((DEPLOY / "kubernetes/deployment.yaml").read_text())["spec"]["template"]
    (container,) = pod["spec"]["containers"]
    assert image.settings["USER"].startswith(f"{pod['spec']['securityContext']['runAsUser']}:")
    assert image.settings["EXPOSE"].split() == [str(p["containerPort"]) for p in container["ports"]]
    env = image.env | {each["name"]: each["value"] for each in container["env"]}
    env["KINGTUT_HOST"] = "127.0.0.1"  # This is the machine's network, not a container's.

    command = image.command("ENTRYPOINT", "CMD")
    with running_server(command=command, env=env, workers=2) as server:

        def is_healthy():
            settings = environment(http_port=server.http_port) | image.env
            check = subprocess.run(image.command("HEALTHCHECK"), env=settings, capture_output=True)
            return check.returncode == 0

        assert is_healthy()
        probes = [value["httpGet"]["path"] for key, value in container.items() if "Probe" in key]
        for path in (*probes, "/", "/king-tut-game.js", "/docs", "/openapi.json", "/metrics"):
            assert httpx.get(server.url + path, trust_env=False).status_code == 200
        assert server.post("/v1/games", {"daily": {}}).status_code == 200

        (inside,) = psutil.Process(server.process.pid).children()
        os.kill(inside.pid, signal.SIGTERM)
        wait_until(lambda: not is_healthy())
        assert server.process.wait(30) == 0


def test_the_build_fails_without_the_compiled_solver(stages):
    stage = stages["build"]
    last_step = [value for instruction, value in steps() if instruction == "RUN"][-1]
    stage.execute("rm -r build wheels && /app/bin/pip uninstall --yes kingtut")
    with pytest.raises(AssertionError, match="AssertionError: the solver did not compile"):
        stage.execute(f"export CC=false; {last_step}")
