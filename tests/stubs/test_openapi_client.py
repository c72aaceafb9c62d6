"""A client generated from /openapi.json wins a game, and survives values that are added later."""

from pathlib import Path

import pytest

from tests.contract.proxies import http_proxy
from tests.deploy.tools import run

# It needs an older httpx than ours, so uv gives it an environment of its own.
GENERATOR = ("uv", "run", "--no-project", "--isolated", "--with", "openapi-python-client==0.29.1")
PLAYER = Path(__file__).with_name("openapi_player.py")


def from_the_future(body):
    return body.replace(b"CARD_COVERED", b"CARD_CURSED").replace(b"STATUS_WON", b"STATUS_CROWNED")


@pytest.mark.system
def test_openapi_python_client(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1", prepend=",")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    options = ["--url", server.url + "/openapi.json", "--meta", "none", "--fail-on-warning"]
    run(*GENERATOR, "openapi-python-client", "generate", *options)

    assert run(*GENERATOR, "python", PLAYER, server.url).splitlines() == [
        "True",
        "<ErrorReason.CARD_COVERED: 'CARD_COVERED'> True",
        "<Status.STATUS_WON: 'STATUS_WON'> True",
    ]
    with http_proxy(server, reply=from_the_future) as url:
        told = run(*GENERATOR, "python", PLAYER, url)
    assert told.splitlines() == ["True", "'CARD_CURSED' True", "'STATUS_CROWNED' True"]
