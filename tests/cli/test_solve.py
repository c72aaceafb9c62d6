import io
import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from kingtut import DRAW, REDEAL, Rules, deal, play, remove, replay
from kingtut.cli import main
from kingtut.rules.cards import names
from kingtut.rules.deals import numbered_deck
from tests import vectors

FEWEST = vectors.load("solutions")[0]["fewestMoves"]
KINGTUT = [sys.executable, "-m", "kingtut"]


def deck(number):
    return " ".join(names(numbered_deck(number, 1)))


def solve(capsys, *words):
    status = main(["solve", "--jobs", "1", "--time-limit", "60", *words])
    return status, *capsys.readouterr()


def move_of(message):
    ((kind, places),) = message.items()
    if kind == "remove":
        return remove(*places["slots"], waste=places["waste"], stock=places["stock"])
    return {"draw": DRAW, "redeal": REDEAL}[kind]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_json_lines_come_in_order_and_replay(capsys, jobs):
    status, out, _ = solve(capsys, "--json", "--numbers", "1-60", "--jobs", jobs)
    assert status == 0
    for number, (line, fewest) in enumerate(zip(out.splitlines(), FEWEST[:60], strict=True), 1):
        reply = json.loads(line)
        assert list(reply) == ["verdict", "moves", "score", "optimal"]
        assert reply["verdict"] == ("VERDICT_WINNABLE" if fewest else "VERDICT_UNWINNABLE")
        end = replay(deal(number=number), map(move_of, reply["moves"]))
        assert (end.is_won, end.score) == (bool(fewest), reply["score"])


def test_goals_variants_and_house_rules_reach_the_search(capsys):
    def first(*words):
        return json.loads(solve(capsys, "--json", *words)[1])

    fewest = ("--goal", "fewest-moves", "--numbers", "2")
    assert len(first(*fewest)["moves"]) == 34
    assert len(first(*fewest, "--auto-kings")["moves"]) == 31
    assert len(first(*fewest, "--variant", "pyramid")["moves"]) == 38
    best = first("--goal", "best-score", "--numbers", "5")
    assert (best["verdict"], best["optimal"]) == ("VERDICT_UNWINNABLE", True)
    assert replay(deal(number=5), map(move_of, best["moves"])).score == best["score"] > 0


def test_a_bad_deck_is_reported_and_the_rest_are_solved(capsys, tmp_path):
    file = tmp_path / "decks.txt"
    file.write_text(f"My deals\r\n{deck(1)}\r\n{deck(2)[3:]}\r\n{deck(5)}\r\n", "utf-16")
    status, out, err = solve(capsys, "--json", str(file))
    assert status == 1
    verdicts = [json.loads(line)["verdict"] for line in out.splitlines()]
    assert verdicts == ["VERDICT_WINNABLE", "VERDICT_UNWINNABLE"]
    assert f"{file}, line 3: The deck has 51 cards" in err


def test_standard_input_is_read(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(deck(5).encode())))
    assert solve(capsys, "-")[:2] == (0, "The deck on line 1: cannot be won.\n")


@pytest.mark.parametrize("auto_kings", [False, True])
def test_a_person_can_follow_the_printed_moves(capsys, auto_kings):
    _, out, _ = solve(capsys, "--numbers", "1", *["--auto-kings"] * auto_kings)
    assert out.startswith("Deal 1: winnable in ")
    assert re.search(r"Row 1: +JD\n +Row 2: +2D +9H\n", out)
    assert ("leaves by itself" in out) == auto_kings
    position = deal(Rules(auto_kings=auto_kings), number=1)
    for first, last, step in re.findall(r"^ *(\d+)-?(\d*)\. ([^.]*)", out, re.MULTILINE):
        assert int(first) == position.move_count + 1
        cards = [card.replace("10", "T") for card in re.findall(r"\b\w+[CDHS]\b", step)]
        if step.startswith("Remove"):
            slots = [position.pyramid.index(card) for card in cards if card in position.pyramid]
            position = play(position, remove(*slots, waste="waste" in step))
        elif step.startswith("Draw"):
            position = replay(position, [DRAW] * (int(last or first) - int(first) + 1))
            assert auto_kings or position.waste[-1:] == cards
        else:
            position = play(position, REDEAL)
    assert position.is_won


def test_an_undecided_deal_says_what_to_do(capsys):
    words = "--variant", "double-pyramid", "--numbers", "1", "--time-limit", "1e-9"
    assert "undecided within the limits; try a longer --time-limit" in solve(capsys, *words)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "FILE --numbers is required"),
        (["decks.txt", "--numbers", "1"], "not allowed with"),
        (["--numbers", "9-1"], "runs backwards"),
        (["--numbers", "0-5"], "whole number from 1"),
        (["--numbers", "1", "--time-limit", "nan"], "seconds above 0"),
        (["--numbers", "1", "--jobs", "0"], "from 1 to 1024"),
        (["--numbers", "1", "--variant", "klondike"], "no variant"),
        (["--numbers", "1", "--rows", "10"], "rows must be"),
        (["no such file"], "Cannot read no such file: No such file"),
        ([os.devnull], "holds no cards"),
    ],
)
def test_bad_arguments_are_refused_by_name(capsys, words, message):
    with pytest.raises(SystemExit) as end:
        sys.exit(main(["solve", *words]))
    assert end.value.code == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("how", "status"), [("pipe", 141), ("SIGINT", 130), ("SIGKILL", -9)])
def test_an_endless_run_stops_quietly_and_leaves_no_process(how, status):
    words = ["solve", "--json", "--jobs", "2", "--numbers", f"1-{10**20 - 1}"]
    with subprocess.Popen(
        KINGTUT + words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background job ignores SIGINT, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert json.loads(run.stdout.readline())["verdict"] == "VERDICT_WINNABLE"
        assert len(psutil.Process(run.pid).children()) >= 2
        if how == "pipe":
            run.stdout.close()
        else:
            run.send_signal(signal.Signals[how])
        # The workers hold standard error too, so it ends only when all of them have.
        _, err = run.communicate(timeout=60)
    assert run.returncode == status
    assert b"Traceback" not in err


def test_solving_loads_no_server_library():
    code = "import sys, kingtut.cli.solve; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"grpc", "google.protobuf", "rich"} & set(modules)
