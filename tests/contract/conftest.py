import pytest

from tests.contract.setups import secured_server


@pytest.fixture(scope="session")
def secured(tmp_path_factory):
    with secured_server(tmp_path_factory.mktemp("tls"), solver_threads=1, solver_queue=0) as server:
        yield server


@pytest.fixture(autouse=True)
def no_keys_from_outside(monkeypatch):
    monkeypatch.delenv("KINGTUT_API_KEY", raising=False)
    monkeypatch.delenv("KINGTUT_OTHER_API_KEY", raising=False)
