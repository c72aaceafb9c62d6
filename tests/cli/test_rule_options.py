import argparse

import pytest

from kingtut import InvalidError, Scoring
from kingtut.cli.rule_options import add_rule_options, chosen_rules

BY_PASS = Scoring(layout_card=1, win=(50, 35, 20))


def rules(*flags):
    parser = argparse.ArgumentParser(exit_on_error=False)
    add_rule_options(parser)
    return chosen_rules(parser.parse_args(flags))


@pytest.mark.parametrize(
    ("text", "scoring"),
    [
        ("layout-card=1,win=50/35/20", BY_PASS),
        ("win=[50, 35, 20], layout_card=1, rows=", BY_PASS),
        ('{\n  "layoutCard": 1,\n  "rows": [],\n  "win": [\n 50,\n 35,\n 20\n]\n}\n', BY_PASS),
        ("win=50", Scoring(win=(50,))),
        ("none", Scoring()),
        ("{}", Scoring()),
    ],
)
def test_ways_to_write_a_scoring(text, scoring):
    assert rules("--scoring", text).scoring == scoring


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "Write PART=NUMBER"),
        ("win=1,000", "Write a list as win=50/35/20"),
        ("win=5,win=6", "once for each part"),
        ("win=50//20", "win takes a list"),
        ("card=1/2", "card takes a whole number"),
        ("move-cost=-1", "from 0 to 1000, not -1"),
    ],
)
def test_a_bad_scoring_is_refused_by_name(text, told):
    with pytest.raises(argparse.ArgumentError, match=told):
        rules("--scoring", text)


def test_piles_alone_are_told_what_to_add():
    with pytest.raises(InvalidError, match=r"Add --draw-count 2 --passes N\.$"):
        rules("--waste-piles", "2")
    with pytest.raises(InvalidError, match=r"passes must be from 1 to 10, not 11\.$"):
        rules("--waste-piles", "3", "--passes", "11")
