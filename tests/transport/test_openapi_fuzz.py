"""Schemathesis finds no request that makes a real server fail or contradict its document."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import running_server


@pytest.mark.system
def test_schemathesis_finds_no_fault(tmp_path):
    options = [
        "--seed=13",
        "--max-examples=100",
        "--generation-database=none",
        "--suppress-health-check=all",
        "--checks=all",
        # No JSON Schema can say which moves are legal, and proto3 JSON forgives more than the
        # document shows: null for unset, "7" for 7, and enum values by number.
        "--exclude-checks=positive_data_acceptance,negative_data_rejection",
    ]
    hooks = {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("schemathesis_hooks.py"))}
    with running_server(max_time_limit=0.1) as server:
        done = subprocess.run(
            [
                sys.executable,
                "-m",
                "schemathesis.cli",
                "run",
                f"{server.url}/openapi.json",
                *options,
            ],
            cwd=tmp_path,
            env=os.environ | hooks,
            capture_output=True,
            text=True,
        )
    print(done.stdout)
    assert done.returncode == 0, done.stderr
    assert "Tested: 10" in done.stdout
