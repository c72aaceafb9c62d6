import pytest

from tests.contract.setups import secured_server


@pytest.fixture(scope="session")
def secured(tmp_path_factory):
    settings = {"solver_threads": 1, "solver_queue": 0, "allow_as_tenant": True}
    with secured_server(tmp_path_factory.mktemp("tls"), **settings) as server:
        yield server


@pytest.fixture(autouse=True)
def no_keys_from_outside(monkeypatch):
    monkeypatch.delenv("KINGTUT_API_KEY", raising=False)
    monkeypatch.delenv("KINGTUT_OTHER_API_KEY", raising=False)
