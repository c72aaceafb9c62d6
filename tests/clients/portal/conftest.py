from datetime import datetime

import pytest

from portal.game_server import GameServer
from portal.routes import build_app
from portal.store import Store
from tests.clients.portal.support import API_KEY, API_KEYS, TENANT, TODAY, signed_in
from tests.servers import running_server


class StoppedClock:
    def set(self, utc):
        self.now = datetime.fromisoformat(utc + "Z")

    def __call__(self):
        return self.now


@pytest.fixture(scope="package")
def server():
    with running_server(api_keys=API_KEYS, allow_as_tenant=True) as running:
        yield running


@pytest.fixture(scope="package")
def link(server):
    return GameServer(server.url, TENANT, API_KEY)


@pytest.fixture
def intercept(link, monkeypatch):
    """Has `hook(method)` run before each call to the game server, and lists those methods."""

    def install(hook=lambda method: None):
        def call(method, *rest):
            methods.append(method)
            hook(method)
            return GameServer.call(link, method, *rest)

        methods = []
        monkeypatch.setattr(link, "call", call)
        return methods

    return install


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "portal.sqlite")


@pytest.fixture
def clock():
    stopped = StoppedClock()
    stopped.set(f"{TODAY}T10:00")
    return stopped


@pytest.fixture
def app(link, store, clock):
    return build_app(link, store, "cookie secret", clock)


@pytest.fixture
def ann(app):
    return signed_in(app, "Ann")
