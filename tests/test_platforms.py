"""What can be shown on Linux about installing and running on Windows and macOS."""

import sys

import pytest

from tests.deploy import tools

PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
PORTABLE_PACKAGES = ["rules", "solver", "cli.solve", "cli.play", "cli.check"]

# A module that is None in sys.modules cannot be imported.
WITHOUT_POSIX = """
import sys
sys.modules.update(dict.fromkeys(
    "curses fcntl grp pty pwd readline resource syslog termios tty uvloop".split()
))
from kingtut.cli import main
sys.exit(main())
"""


def run(*command, input=""):
    return tools.run(sys.executable, *command, cwd=tools.ROOT, input=input)


@pytest.mark.system
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    "source", ["pyproject.toml", "requirements/run.txt", "clients/python/pyproject.toml"]
)
def test_every_dependency_has_a_wheel(source, platform):
    """pip takes the newest version even if it must be compiled, so that version needs a wheel."""
    resolve = [
        "-m",
        "uv",
        "pip",
        "compile",
        "--no-header",
        "--no-annotate",
        "--python-version=3.11",
    ]
    resolve.append(f"--python-platform={platform}")
    newest = run(*resolve, source)
    assert "protobuf==" in newest
    assert run(*resolve, "--only-binary=:all:", "-", input=newest) == newest


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("solve --numbers 1-2 --jobs 2", "winnable"),
        ("play --number 1", "Score"),
        ("check {url} --match=moves:", " 0 failed"),
    ],
    ids=["solve", "play", "check"],
)
def test_commands_run_without_posix_modules(server, arguments, printed):
    words = arguments.format(url=server.url).split()
    assert printed.lower() in run("-c", WITHOUT_POSIX, *words, input="q\n").lower()


@pytest.mark.system
def test_portable_code_uses_only_what_windows_has(tmp_path):
    """mypy knows which names Windows lacks, also in branches that no test here takes."""
    packages = [f"--package=kingtut.{name}" for name in PORTABLE_PACKAGES]
    options = ["--platform=win32", f"--cache-dir={tmp_path}"]
    run("-m", "mypy", *options, *packages, "--package=kingtut_client")
