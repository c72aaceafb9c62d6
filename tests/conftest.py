import pytest
from hypothesis import HealthCheck, settings

from tests.servers import running_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    """One default server, shared by the tests that do not change or stop it."""
    with running_server() as running:
        yield running
