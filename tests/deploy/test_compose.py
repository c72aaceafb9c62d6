"""The compose file, as Docker Compose itself reads it. This needs no engine."""

import json
import re
import shutil

import pytest

from tests.deploy.tools import DEPLOY, run
from tests.servers import KEY, OTHER_KEY

pytestmark = pytest.mark.system


def test_compose_runs_the_replicas_that_nginx_expects(tmp_path):
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy")
    (folder / "kingtut.env").write_text(f"KINGTUT_KEYS={KEY},{OTHER_KEY}\n")
    services = json.loads(run("docker-compose", "config", "--format=json", cwd=folder))["services"]

    addresses = {service["networks"]["default"]["ipv4_address"] for service in services.values()}
    assert len(addresses) == len(services)
    assert all(service["read_only"] for service in services.values())

    nginx = services.pop("nginx")
    (mounted,) = nginx["volumes"]
    config = (folder / mounted["source"]).read_text()
    assert set(re.findall(r"server ([\w-]+):", config)) == set(services) == set(nginx["depends_on"])
    assert [str(port["target"]) for port in nginx["ports"]] == re.findall(r"listen (\d+)", config)
    for replica in services.values():
        assert replica["build"]["context"] == str(tmp_path)
        assert replica["environment"] == {"KINGTUT_KEYS": f"{KEY},{OTHER_KEY}"}
        assert "ports" not in replica
