import itertools

import pytest

from kingtut import VARIANTS, KingTutError, Rules, Win, replay
from kingtut.rules.cards import FULL_DECK
from kingtut.rules.deals import lay_out, numbered_deck
from kingtut.solver import Budget, Difficulty, picking, solve, winnable_deck
from kingtut.solver.players import Player, count_wins
from kingtut.solver.table import Table

# One card has one partner, and the rest of the deck can never go.
HOPELESS = Rules(rows=1, win=Win.ALL_CARDS)


@pytest.fixture
def numbered_shuffles(monkeypatch):
    numbers = itertools.count(1)
    monkeypatch.setattr(picking, "secret_deck", lambda decks: numbered_deck(next(numbers), decks))


def wins(rules, deck, player, games):
    return count_wins(Table(rules, deck), player, games)


@pytest.mark.usefixtures("numbered_shuffles")
@pytest.mark.parametrize("difficulty", [None, *Difficulty])
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_winnable_deals_of_every_grade(variant, difficulty):
    rules = VARIANTS[variant].rules
    deck = winnable_deck(rules, difficulty, Budget(None))
    assert sorted(deck) == sorted(FULL_DECK * rules.decks)
    hasty_wins = wins(rules, deck, Player.HASTY, picking.GRADING_GAMES)
    assert difficulty in (None, picking.grade(rules, hasty_wins))
    if not hasty_wins:
        start = lay_out(rules, deck)
        assert replay(start, solve(start, budget=Budget(None)).moves).is_won


def test_the_grades_are_as_documented():
    one, two = ([picking.grade(Rules(decks=d), n).name[0] for n in range(201)] for d in (1, 2))
    assert "".join(one) == "H" + "M" * 19 + "E" * 181
    assert "".join(two) == "H" + "M" * 9 + "E" * 191


@pytest.mark.usefixtures("numbered_shuffles")
def test_the_grades_differ_for_another_player():
    rules = Rules()
    easy, medium, hard = (
        sum(wins(rules, winnable_deck(rules, grade), Player.RANDOM, 100) for _ in range(20))
        for grade in Difficulty
    )
    assert easy > 2 * medium > 4 * hard


def test_each_deal_is_a_new_one():
    assert len({winnable_deck(Rules()) for _ in range(5)}) == 5


@pytest.mark.parametrize(
    ("difficulty", "words"), [(None, "deal turned"), (Difficulty.EASY, "easy")]
)
def test_rules_with_no_winnable_deal_get_a_clear_error(difficulty, words):
    with pytest.raises(KingTutError, match=words) as refusal:
        winnable_deck(HOPELESS, difficulty, Budget(0.05))
    assert refusal.value.reason == "NO_WINNABLE_DEAL"


def test_the_shuffles_end_even_if_the_budget_does_not(monkeypatch):
    monkeypatch.setattr(picking, "_MAX_CANDIDATES", 30)
    with pytest.raises(KingTutError, match="in 30 shuffles"):
        winnable_deck(HOPELESS, None, Budget(None))
