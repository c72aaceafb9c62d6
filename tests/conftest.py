import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.servers import running_sandbox, running_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# `make test-system` installs the programs of requirements/conda.txt here.
os.environ["PATH"] += os.pathsep + str(Path(sys.prefix, "tools/bin"))
# The environments that tests install are used once, and most of their modules never.
os.environ["PIP_COMPILE"] = "no"

# The system tests of these files take longest. They start first, so that no core idles at the end.
LONGEST = [
    "test_web.py",
    "test_pruning.py",
    "test_image.py",
    "test_languages.py",
    "test_grpc.py",
    "test_install.py",
    "test_scale_out.py",
    "test_python_wheel.py",
    "test_openapi_fuzz.py",
    "test_daily.py",
]


def pytest_collection_modifyitems(items):
    def turn(item):
        is_long = item.path.name in LONGEST and item.get_closest_marker("system")
        return LONGEST.index(item.path.name) if is_long else len(LONGEST)

    items.sort(key=turn)


@pytest.fixture(scope="session")
def server():
    """One default server, shared by the tests that do not change or stop it."""
    with running_server() as running:
        yield running


@pytest.fixture(scope="session")
def sandbox():
    with running_sandbox() as running:
        yield running
