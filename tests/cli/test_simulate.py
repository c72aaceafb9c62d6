import json
import re

import pytest

from kingtut.cli import main
from kingtut.cli.simulate import win_rate
from tests import vectors


def simulate(capsys, *words):
    assert main(["simulate", "--jobs", "1", "--time-limit", "60", *words]) == 0
    return capsys.readouterr()


def players(capsys, *words):
    return {
        row["player"]: row for row in json.loads(simulate(capsys, "--json", *words).out)["players"]
    }


def test_perfect_play_wins_the_winnable_deals_on_any_number_of_cores(capsys):
    fewest = vectors.load("solutions")[0]["fewestMoves"][:60]
    rows = players(capsys, "--numbers", "1-60")
    assert (rows["perfect"]["lost"], rows["perfect"]["undecided"]) == (fewest.count(None), 0)
    assert rows["tips"]["won"] < rows["perfect"]["won"] == 60 - fewest.count(None)
    assert players(capsys, "--numbers", "1-60", "--jobs", "2") == rows


def test_undecided_deals_are_counted_apart(capsys):
    words = "--variant", "double-pyramid", "--numbers", "1-10", "--time-limit", "1e-9"
    perfect = players(capsys, *words)["perfect"]
    assert perfect["undecided"] > 0
    assert perfect["won"] + perfect["lost"] + perfect["undecided"] == 10


def test_the_table_names_the_rules_and_the_players(capsys):
    out = simulate(capsys, "--numbers", "1-20", "--rows", "1", "--draw-count", "1").out
    assert out.startswith("King Tut with house rules, deals 1 to 20")
    for player in ("perfect", "tips", "random"):
        assert re.search(rf"{player} +20 +0 +0 +100.0% +83.9% to 100.0%", out)


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    assert "Playing" not in simulate(capsys, "--numbers", "1-5").err
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "Playing" in simulate(capsys, "--numbers", "1-5").err


@pytest.mark.parametrize(
    ("counts", "interval"),
    [((50, 50, 0), (0.4038, 0.5962)), ((0, 10, 0), (0, 0.2775)), ((50, 0, 50), (0.4038, 1))],
)
def test_intervals_are_wilsons_widened_by_the_undecided(counts, interval):
    rate = win_rate("perfect", *counts)
    assert (rate.low, rate.high) == pytest.approx(interval, abs=1e-4)


def test_a_layout_with_no_stock_is_simulated(capsys):
    vector = next(each for each in vectors.load("levels-solutions") if each["variant"] == "giza")
    assert not vector["houseRules"]
    rows = players(capsys, "--variant", "giza", "--numbers", "1-20")
    assert rows["perfect"]["lost"] == vector["fewestMoves"][:20].count(None)
    assert rows["random"]["won"] < rows["perfect"]["won"]


def test_a_move_limit_binds_every_player(capsys):
    def wins(limit):
        words = "--layout", "a/a", "--challenge", f"rank=1,count=1,move-limit={limit}"
        return [row["won"] for row in players(capsys, "--numbers", "1-60", *words).values()]

    assert all(tight < loose for tight, loose in zip(wins(2), wins(50), strict=True))


@pytest.mark.parametrize("more", [["--cells", "1"], ["--reserve", "4"]], ids=" ".join)
def test_cells_and_a_reserve_help_in_a_game_with_piles(capsys, more):
    words = "--variant", "apophis", "--win", "pyramid", "--passes", "1", "--numbers", "1-20"
    without, helped = players(capsys, *words), players(capsys, *words, *more)
    assert without["perfect"]["won"] < helped["perfect"]["won"] >= helped["tips"]["won"] > 0
