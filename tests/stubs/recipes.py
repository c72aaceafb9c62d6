"""The commands of docs/api.md, run in the current folder."""

import re
from pathlib import Path

from tests.deploy.tools import ROOT, run

MANUAL = (ROOT / "docs/api.md").read_text()


def generate(language):
    """Runs the manual's line for a language, and returns the folder of its stubs."""
    (command,) = re.findall(rf"^buf generate.*# {language}$", MANUAL, re.MULTILINE)
    run("sh", "-ec", command, cwd="proto")
    return Path("stubs", language).resolve()


def copy_imports():
    """What `make proto-imports` does once Python's packages are installed."""
    run("python", "-m", "scripts.copy_imports")


def run_block(holding):
    blocks = re.findall(r"^```sh\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    (script,) = [block for block in blocks if holding in block]
    run("sh", "-ec", script)
