import pytest

from tests.sandbox.support import running_sandbox


@pytest.fixture(scope="session")
def sandbox():
    with running_sandbox() as running:
        yield running
