"""Values that a program pickled with a release of the library, and how they printed there."""

import json
import pickle
from base64 import b64decode
from pathlib import Path

import pytest

import kingtut.solver

SAMPLES = {
    name: sample
    for file in ("pickles-1.json", "pickles-tables.json")
    for name, sample in json.loads((Path(__file__).parent / "frozen" / file).read_text()).items()
}


def load(name):
    return pickle.loads(b64decode(SAMPLES[name]["pickle"]))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stored_value_loads_whole_and_can_be_stored_again(name):
    value = load(name)
    assert repr(value) == repr(pickle.loads(pickle.dumps(value))) == SAMPLES[name]["repr"]


def test_stored_rules_equal_new_ones_and_play_on():
    assert load("variant").rules in {kingtut.find_variant("cheops").rules}
    assert kingtut.replay(load("position"), load("solution").moves).is_won


def test_a_stored_game_with_piles_a_cell_and_a_scoring_plays_on():
    position, events = load("position with piles"), []
    assert position.rules.scoring == load("scoring")
    for move in load("moves with piles and a store"):
        assert move in position.legal_moves
        position = kingtut.play(position, move, events)
    assert events == load("events with piles and a store")
    assert position == load("position with a stored card")


def test_a_review_keeps_how_far_it_proved_the_win():
    review = kingtut.solver.review(load("position"), load("solution").moves)
    assert pickle.loads(pickle.dumps(review)).winnable_after == review.winnable_after == 3
    assert load("review").winnable_after is None
