"""The committed page and component in real browsers. The cases are in clients/web/test."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.servers import running_server

pytestmark = pytest.mark.system

CASES = sorted((Path(__file__).parents[2] / "clients/web/test").glob("*.test.js"))
API_KEY = "web-component-test-key"


@pytest.fixture(scope="module")
def keyed_server():
    with running_server(api_keys=f"portal:{API_KEY}", allow_as_tenant=True) as running:
        yield running


@pytest.mark.parametrize("cases", CASES, ids=lambda path: path.name)
def test_in_a_browser(cases, server, keyed_server):
    env = {"SERVER_URL": server.url, "KEYED_SERVER_URL": keyed_server.url, "API_KEY": API_KEY}
    done = subprocess.run(
        ["node", "--test-reporter=spec", cases],
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=600,
    )
    print(done.stdout, done.stderr)
    assert done.returncode == 0
