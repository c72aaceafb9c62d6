import json
import os
import signal
import subprocess
from functools import partial

import pytest

from kingtut import deal
from kingtut.cli import main
from kingtut.solver import Budget, rate_deal
from tests.cli.test_solve import FEWEST, KINGTUT


def rate(capsys, *words):
    assert main(["rate", "--jobs", "1", "--time-limit", "60", *words]) == 0
    out, err = capsys.readouterr()
    return [json.loads(line) for line in out.splitlines()], err


def test_each_deal_is_a_line_in_order_on_any_number_of_cores(capsys):
    lines, err = rate(capsys, "--numbers", "2-5")
    assert [(line["number"], line.get("fewestMoves")) for line in lines] == [
        (str(number), FEWEST[number - 1]) for number in range(2, 6)
    ]
    assert list(lines[-1]) == ["number", "verdict", "ease", "complete"]
    assert rate(capsys, "--numbers", "2-5", "--jobs", "2") == (lines, err) == (lines, "")


def test_a_line_is_the_rating_under_the_chosen_rules(capsys):
    (line,), _ = rate(capsys, "--numbers", "4", "--rows", "3")
    rating = rate_deal(deal(deal().rules.with_house_rules(rows=3), number=4), Budget(None))
    assert line == {
        "number": "4",
        "verdict": "VERDICT_WINNABLE",
        "fewestMoves": 11,
        "fairMoves": rating.fair_moves,
        "ease": rating.ease,
        "complete": True,
    }


def test_what_time_did_not_allow_is_left_out(capsys):
    (line,), _ = rate(capsys, "--numbers", "1", "--time-limit", "1e-9")
    assert line["complete"] is False
    assert "fairMoves" not in line and None not in line.values()


def test_the_progress_bar_leaves_the_lines_on_standard_output(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    lines, err = rate(capsys, "--numbers", "1-2", "--rows", "2")
    assert len(lines) == 2
    assert "Rating" in err and "verdict" not in err


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda run: run.stdout.close(), 141), (lambda run: os.kill(run.pid, signal.SIGINT), 130)],
    ids=["broken pipe", "ctrl-c"],
)
def test_an_endless_run_stops_quietly(stop, status):
    words = ["rate", "--numbers", f"1-{10**19}", "--rows", "2", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores SIGINT, and would pass that on.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(KINGTUT + words, preexec_fn=heed, **pipes) as run:
        assert b'"number":"1"' in run.stdout.readline()
        stop(run)
        assert (run.wait(30), run.stderr.read()) == (status, b"")
