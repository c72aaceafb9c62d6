"""Python clients for tests. Each test that asks for one runs on the sync and the asyncio client."""

import asyncio
import inspect

import pytest

import kingtut_client as kt
from tests.contract.setups import secured_server


class Blocking:
    """An asyncio object, driven as if it were its sync twin."""

    def __init__(self, runner, target):
        self._runner, self._target = runner, target

    def __getattr__(self, name):
        value = getattr(self._target, name)
        if not inspect.iscoroutinefunction(value):
            return value

        def call(*arguments, **options):
            result = self._runner.run(value(*arguments, **options))
            return Blocking(self._runner, result) if isinstance(result, kt.AsyncGame) else result

        return call


@pytest.fixture(params=["sync", "asyncio"])
def connect(request):
    async def make_async(address, **options):
        return kt.AsyncClient(address, **options)

    def make(address, **options):
        if request.param == "sync":
            clients.append(kt.Client(address, **options))
        else:
            clients.append(Blocking(runner, runner.run(make_async(address, **options))))
        return clients[-1]

    clients = []
    with asyncio.Runner() as runner:
        yield make
        for client in clients:
            client.close()


@pytest.fixture
def client(connect, server):
    return connect(server.grpc_address)


@pytest.fixture(scope="session")
def secured(tmp_path_factory):
    with secured_server(tmp_path_factory.mktemp("tls"), allow_as_tenant=True) as server:
        yield server
