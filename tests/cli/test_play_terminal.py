"""`kingtut play` as a process on a real pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import sys

import pytest

# Tests that run as a background job pass on an ignored SIGINT, which a player's shell does not.
KINGTUT = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("kingtut", run_name="__main__")
"""


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 65536)
    return seen


@pytest.mark.parametrize(
    ("settings", "card", "ending", "status"),
    [
        ({}, "\x1b[38;5;160;48;5;231m  Q♥ \x1b[0m", "Ctrl-D", 0),
        ({"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}, "[ QH]", "Ctrl-C", 130),
    ],
    ids=["colour and Ctrl-D", "plain ASCII and Ctrl-C"],
)
def test_drawing_and_leaving(settings, card, ending, status):
    terminal, inside = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", KINGTUT, "play", "--number", "1"],
        stdin=inside,
        stdout=inside,
        stderr=subprocess.PIPE,
        env={"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | settings,
    ) as game:
        try:
            assert card.encode() in read_until(terminal, b"> ")
            os.write(terminal, "♥\n".encode())
            assert b"neither a card" in read_until(terminal, b"> ")
            os.write(terminal, b"\n")
            assert b"Moves 1" in read_until(terminal, b"> ")
            for _ in range(60):
                # The game may not be waiting for input yet, and would miss a first try.
                if ending == "Ctrl-C":
                    game.send_signal(signal.SIGINT)
                else:
                    os.write(terminal, b"\x04")
                if select.select([game.stderr], [], [], 2)[0]:
                    break
            assert (game.wait(30), game.stderr.read()) == (status, b"")
        finally:
            game.kill()
            os.close(terminal)
            os.close(inside)
