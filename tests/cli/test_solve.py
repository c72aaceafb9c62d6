import gzip
import io
import json
import os
import re
import resource
import select
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import fill

import psutil
import pytest

from kingtut import DRAW, REDEAL, Rules, deal, play, remove, replay
from kingtut.cli import main
from kingtut.cli.solve.narration import picture
from kingtut.rules.cards import names
from kingtut.rules.deals import numbered_deck
from kingtut.shapes import move_from_json
from tests import vectors

FEWEST = vectors.load("solutions")[0]["fewestMoves"]
SAMPLES = Path(__file__).with_name("games")
KINGTUT = [sys.executable, "-m", "kingtut"]


def deck(number):
    return " ".join(names(numbered_deck(number, 1)))


def solve(capsys, *words):
    status = main(["solve", "--jobs", "1", "--time-limit", "60", *words])
    return status, *capsys.readouterr()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_json_lines_come_in_order_and_replay(capsys, jobs):
    status, out, _ = solve(capsys, "--json", "--numbers", "1-60", "--jobs", jobs)
    assert status == 0
    for number, (line, fewest) in enumerate(zip(out.splitlines(), FEWEST[:60], strict=True), 1):
        reply = json.loads(line)
        assert list(reply) == ["verdict", "moves", "score", "optimal"]
        assert reply["verdict"] == ("VERDICT_WINNABLE" if fewest else "VERDICT_UNWINNABLE")
        end = replay(deal(number=number), map(move_from_json, reply["moves"]))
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
    assert replay(deal(number=5), map(move_from_json, best["moves"])).score == best["score"] > 0


def test_a_bad_deck_is_reported_and_the_rest_are_solved(capsys, tmp_path):
    file = tmp_path / "decks.txt"
    file.write_text(f"My deals\r\n{deck(1)}\r\n{deck(2)[3:]}\r\n{deck(5)}\r\n", "utf-16")
    status, out, err = solve(capsys, "--json", str(file))
    assert status == 1
    verdicts = [json.loads(line)["verdict"] for line in out.splitlines()]
    assert verdicts == ["VERDICT_WINNABLE", "VERDICT_UNWINNABLE"]
    assert f"{file}, line 3: The deck has 51 cards" in err


def test_complaints_come_in_the_order_of_the_file(tmp_path):
    file = tmp_path / "decks.txt"
    file.write_text(f"{deck(1)}\ntoo hard\n{deck(2)}\n{deck(3)[3:]}\n{deck(4)}\n")
    words = ["solve", "--json", "--jobs", "1", str(file)]
    run = subprocess.run(KINGTUT + words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    told = re.findall(rb"verdict|line \d", run.stdout)
    assert told == [b"verdict", b"line 2", b"verdict", b"line 4", b"verdict"]


@pytest.mark.parametrize("notes", [1, 1500])
@pytest.mark.parametrize(("width", "expected"), [(200, 1), (40, 0)], ids=["one line", "wrapped"])
def test_a_note_fails_only_a_file_of_one_deck_a_line(capsys, tmp_path, notes, width, expected):
    file = tmp_path / "decks.txt"
    file.write_text(f"{deck(1)}\n" + "too hard\n" * notes + fill(deck(2), width))
    status, out, err = solve(capsys, "--json", str(file))
    assert (status, len(out.splitlines()), len(err.splitlines())) == (expected, 2, notes)
    assert 'line 2: "too hard" is not a card or a label' in err


def test_standard_input_is_read(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(deck(5).encode())))
    assert solve(capsys, "-")[:2] == (
        0,
        "The deck on line 1: cannot be won.\n\n" + "\n".join(picture(deal(number=5))) + "\n\n",
    )


def solve_sample(capsys, name, *words):
    """The status, the output from the verdict on, and the errors."""
    (path,) = SAMPLES.glob(f"{name}-*")
    status, out, err = solve(capsys, str(path), *words)
    return status, out.partition(":")[2], err


def numbered(capsys, number, *words):
    return solve(capsys, "--numbers", str(number), *words)[1].partition(":")[2]


def test_a_stock_that_is_listed_from_the_bottom(capsys):
    variant = "--variant", "relaxed-pyramid"
    out = solve_sample(capsys, "7a", *variant)[1]
    assert re.search(r"cannot be won.*Stock: 9S [^\n]* KS  # next card first", out, re.DOTALL)
    expected = numbered(capsys, 1014, *variant)
    assert solve_sample(capsys, "7a", *variant, "--next-card-last") == (0, expected, "")


def test_next_card_last_leaves_the_waste_as_it_is(capsys):
    out = solve_sample(capsys, "2c", "--next-card-last")[1]
    assert "Stock: 6H 2H 9C " in out
    assert "Waste: 4H AC 4D  # top card last" in out


def test_the_rows_of_another_layout_get_a_warning(capsys):
    status, out, err = solve_sample(capsys, "7b")
    assert (status, out) == (0, numbered(capsys, 1))
    assert "lines 1-5: Warning: Its lines have 3, 6, 9, 10 and 24 cards" in err


@pytest.mark.parametrize("name", ["6a", "7c"])
def test_ranks_alone_are_solved_and_printed_without_suits(capsys, name):
    status, out, err = solve_sample(capsys, name)
    expected = re.sub(r"\b(10|\w)[CDHS]\b", r"\1", numbered(capsys, 1))
    assert (status, re.sub(r", place \d", "", out).split(), err) == (0, expected.split(), "")
    # The bottom row starts with two aces.
    assert "A (row 7, place 1)" in out


def test_whole_numbers_with_a_point(capsys):
    expected = numbered(capsys, 1, "--passes", "3", "--json")
    assert solve_sample(capsys, "7d", "--json") == (0, expected, "")


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("as_json", [True, False])
def test_answers_come_while_a_pipe_is_still_open(jobs, as_json):
    """JSON is answered at once, and text when the next deck shows where it ends."""
    words = ["solve", "-", "--json", "--source", "--jobs", jobs]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(KINGTUT + words, bufsize=0, **pipes) as run:
        if not as_json:
            run.stdin.write(f"{deck(9)}\n".encode())
        for number in range(1, 6):
            game = json.dumps({"deck": deck(number)}) if as_json else deck(number)
            run.stdin.write(f"{game}\n".encode())
            assert select.select([run.stdout], [], [], 60)[0]
            assert json.loads(run.stdout.readline())["source"]["firstLine"] == number
        out, err = run.communicate(timeout=60)
    assert (len(out.splitlines()), err) == (0 if as_json else 1, b"")
    assert run.returncode == 0


def test_an_object_that_does_not_fit_in_memory_ends_without_a_traceback():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (80 * 2**20, 80 * 2**20))

    text = json.dumps({"deck": deck(1)}) + '\n{"decks": [' + "[]," * 1_000_000
    words = ["solve", "-", "--jobs", "1"]
    run = subprocess.run(
        KINGTUT + words, input=text, text=True, capture_output=True, preexec_fn=cap
    )
    assert (run.returncode, run.stdout[:28]) == (2, "The deck on line 1: winnable")
    assert run.stderr == "kingtut: There is not enough memory.\n"


@pytest.mark.parametrize("variant", ["king-tut", "relaxed-pyramid"])
def test_the_steps_can_be_followed_where_the_deal_makes_the_first_draw(capsys, variant):
    """The manual's recipe for PySolFC."""
    openings = set()
    lines = solve(capsys, "--json", "--variant", variant, "--numbers", "1-20")[1].splitlines()
    for number, line in enumerate(lines, 1):
        if moves := [move_from_json(each) for each in json.loads(line)["moves"]]:
            index, first = next((n, m) for n, m in enumerate(moves) if m == DRAW or m.stock)
            moves[index : index + 1] = [] if first == DRAW else [remove(*first.slots, waste=True)]
            assert replay(deal(variant, number=number), [DRAW, *moves]).is_won
            openings.add(first.kind)
    assert openings == ({"draw"} if variant == "king-tut" else {"draw", "remove"})


def test_closed_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert solve(capsys, "-") == (2, "", "kingtut: Cannot read standard input: it is closed.\n")


def test_escape_codes_in_names_never_reach_the_terminal(capsys, tmp_path):
    file = tmp_path / "\x1b[2J\x9b.txt"
    errors = [solve(capsys, str(file))[2]]
    file.write_text("JD 2D")
    errors.append(solve(capsys, str(file))[2])
    with pytest.raises(SystemExit):
        solve(capsys, "first.txt", str(file))
    for error in [*errors, capsys.readouterr().err]:
        assert r"\x1b[2J\x9b.txt" in error
        assert "\x1b" not in error


@pytest.mark.parametrize(
    ("zipped_at", "advice"),
    # The time in a gzip header can make so short a file pass for text, which then holds no cards.
    [(1_790_000_000, "Save it as UTF-8."), (0, "and save as UTF-8.")],
)
def test_a_file_that_is_not_text(capsys, tmp_path, zipped_at, advice):
    file = tmp_path / "decks.txt.gz"
    file.write_bytes(gzip.compress(deck(1).encode(), mtime=zipped_at))
    status, _, err = solve(capsys, str(file))
    assert (status, err.rstrip().endswith(advice)) == (2, True)


def test_the_source_of_each_line(capsys, tmp_path):
    def sources(*words):
        out = solve(capsys, "--json", "--source", *words)[1]
        return [json.loads(line)["source"] for line in out.splitlines()]

    file = tmp_path / "decks.txt"
    file.write_text(f"{deck(1)[3:]}\n{deck(2)}\n\n" + "\n".join(picture(deal(number=3))))
    assert sources(str(file)) == [{"firstLine": 2, "lastLine": 2}, {"firstLine": 4, "lastLine": 11}]
    assert sources("--numbers", "#ms12,345-12 346") == [{"number": "12345"}, {"number": "12346"}]
    assert sources("--numbers", "#37500088040934891520") == [{"number": "37500088040934891520"}]


def test_the_default_jobs_follow_the_affinity():
    code = (
        "import os; from kingtut.cli.parallel import map_in_order;"
        "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "print({*map_in_order(lambda _: os.getpid(), range(9), None)} == {os.getpid()})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"


def test_a_layout_and_a_challenge_are_shown_and_narrated(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(deck(1).encode())))
    level = "--layout", ".b/b.b/./a.a", "--challenge", "rank=11,count=1,move-limit=1"
    assert solve(capsys, "-", "--goal", "fewest-moves", *level)[1].count("\n      1. ") == 1
    out = solve(capsys, "--numbers", "1", *level)[1]
    assert "To win, remove 1 jack within 1 move." in out
    assert "  Row 1:    9H\n  Row 2:  JC  5D\n\n  Row 3:  JD  2D\n" in out
    assert re.search(
        r"1\. Remove (JD \(row 3\) and 2D \(row 3\)|2D \(row 3\) and JC \(row 2\))", out
    )


@pytest.mark.parametrize("variant", ["triangle", "giza", "two-pyramids", "up-and-down"])
def test_steps_name_the_places_of_the_printed_picture(capsys, variant):
    challenge = "rank=13,count=3"
    out = solve(capsys, "--variant", variant, "--challenge", challenge, "--numbers", "1-4")[1]
    removals = 0
    for game in out.split("Deal ")[1:]:
        rows = [row.split() for row in re.findall(r"Row +\d+: (.*)", game)]
        for card, row, place in re.findall(r"(\w+) \(row (\d+)(?:, place (\d+))?\)", game):
            cards = rows[int(row) - 1]
            assert card == cards[int(place) - 1] if place else cards.count(card) == 1
            removals += 1
    assert removals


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
        (["--numbers", "ms32000"], "ms32000"),
        (["--numbers", "1", "--win", "some"], "choose pyramid or all-cards"),
        (["--numbers", "1", "--layout", "aa"], "overlap"),
        (["--numbers", "1", "--challenge", "rank=1"], "go together"),
        (["--numbers", "1", "--challenge", "moves=1"], "rank, count, score, move-limit"),
        (["--numbers", "1", "--next-card-last"], "is for a FILE"),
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
    assert not {"grpc", "google.protobuf", "rich", "chardet"} & set(modules)
