"""The careful player, and its weights."""

import json
import random
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import PartlyKnown, deal
from kingtut.rules.partly_known import knowledge_of
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import Budget, Verdict, solve
from kingtut.solver.careful import traits, weights
from kingtut.solver.careful.player import CarefulPlayer
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table
from scripts import learn_weights
from tests.strategies import any_level, deal_numbers, random_game, with_unseen_cards_shuffled


def player_at(position, fallibility=0):
    as_it_lies = PartlyKnown(position, knowledge_of(position).unseen)
    return CarefulPlayer(as_it_lies, weights.weights_for(position.rules), fallibility)


@settings(max_examples=200)
@given(any_level, deal_numbers, st.integers(0, 40))
def test_unseen_cards_never_change_what_a_move_is_worth(rules, number, length):
    position = random_game(rules, number, length)[0][-1]
    twin = with_unseen_cards_shuffled(position, random.Random(number))
    moves = knowledge_of(position).legal_moves
    here, there = ([*map(player_at(game).worth_of, moves)] for game in (position, twin))
    assert here == there


@settings(max_examples=200)
@given(any_level, deal_numbers, st.integers(0, 60))
def test_it_never_wins_a_game_that_is_proved_lost(rules, number, length):
    position = random_game(rules, number, length)[0][-1]
    wins = player_at(position, fallibility=8).count_wins(10, 3)
    verdict = solve(position, budget=Budget(None, nodes=5000)).verdict
    assert not (wins and verdict is Verdict.UNWINNABLE)


@pytest.mark.parametrize("variant", ["pyramid", "dark-pyramid", "cheops", "double-pyramid"])
def test_it_wins_more_than_tips_do(variant):
    starts = [deal(VARIANTS_BY_ID[variant].rules, number=number) for number in range(1, 501)]
    careful = sum(player_at(start).count_wins(1, 0) for start in starts)
    assert careful > sum(count_wins(Table(start), Player.TIPS, 1) for start in starts)


def test_compiled_code_has_the_same_traits():
    declared = Path(traits.__file__).with_suffix(".pxd").read_text()
    compiled = {}
    exec(dedent(declared.removeprefix("cdef enum:\n")), {}, compiled)
    numbers = {name: value for name, value in vars(traits).items() if isinstance(value, int)}
    assert compiled == numbers


def test_each_family_is_learned_on_games_of_its_own():
    assert json.loads(weights.FILE.read_bytes()).keys() == learn_weights.COURSES.keys()
    for family, course in learn_weights.COURSES.items():
        assert set(map(weights.family_of, course.games)) == {family}


@pytest.mark.system
def test_the_script_learns_the_weights_that_are_shipped():
    assert learn_weights.learn(learn_weights.COURSES["target"]) == weights.weights_of("target")
