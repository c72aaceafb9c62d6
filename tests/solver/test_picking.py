from random import Random

import pytest

from kingtut import Challenge, KingTutError, Rules, Win, deal, replay
from kingtut.rules.cards import FULL_DECK
from kingtut.rules.deals import dealt, lay_out, numbered_deck
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import Budget, Difficulty, solve, winnable_deck
from kingtut.solver.dealing import picking
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table

# One card has one partner, and the rest of the deck can never go.
HOPELESS = Rules(rows=1, win=Win.ALL_CARDS)


def wins(rules, deck, player, games):
    return count_wins(Table(dealt(rules, deck)), player, games)


@pytest.mark.usefixtures("numbered_shuffles")
@pytest.mark.parametrize("difficulty", [None, *Difficulty])
@pytest.mark.parametrize("variant", VARIANTS_BY_ID)
def test_every_variant_has_winnable_deals_of_every_grade(variant, difficulty):
    rules = VARIANTS_BY_ID[variant].rules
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


@pytest.mark.parametrize("rules", [HOPELESS, Rules(challenge=Challenge(move_limit=14))])
def test_the_search_ends_even_if_the_budget_does_not(rules):
    with pytest.raises(KingTutError) as refusal:
        winnable_deck(rules, None, Budget(None))
    assert refusal.value.reason == "NO_WINNABLE_DEAL"


@pytest.mark.usefixtures("numbered_shuffles")
@pytest.mark.parametrize("difficulty", [None, *Difficulty])
def test_a_challenge_that_few_shuffles_can_meet_has_deals_of_every_grade(difficulty):
    rules = Rules(challenge=Challenge(rank=1, count=4, move_limit=7))
    deck = winnable_deck(rules, difficulty, Budget(None))
    start = lay_out(rules, deck)
    assert replay(start, solve(start, budget=Budget(None)).moves).is_won
    hasty_wins = wins(rules, deck, Player.HASTY, picking.GRADING_GAMES)
    assert difficulty in (None, picking.grade(rules, hasty_wins))


@pytest.mark.system
@pytest.mark.usefixtures("numbered_shuffles")
def test_a_grade_that_has_no_deals_is_refused():
    rules = Rules(challenge=Challenge(rank=1, count=4, move_limit=4))
    with pytest.raises(KingTutError, match="graded hard"):
        winnable_deck(rules, Difficulty.HARD, Budget(None))


def test_built_deals_are_new_ones_too(monkeypatch):
    monkeypatch.setattr(picking, "_MOST_SHUFFLES", 0)
    assert len({winnable_deck(VARIANTS_BY_ID["pharaohs"].rules) for _ in range(5)}) == 5


def test_a_picked_deck_can_be_dealt():
    rules = VARIANTS_BY_ID["pyramid"].rules
    deck = winnable_deck(rules)
    assert deal(rules, deck=deck) == lay_out(rules, deck)


@pytest.mark.parametrize("deck", [b"", b"AS 2S", numbered_deck(1, 2), numbered_deck(1, 1)[1:] * 2])
def test_bytes_that_are_no_deck_for_the_rules_are_refused(deck):
    with pytest.raises(KingTutError, match="not a deck for these rules") as refusal:
        deal("pyramid", deck=deck)
    assert refusal.value.reason == "INVALID_DECK"


def test_seeded_chance_gives_the_same_deck_however_slow_the_machine(monkeypatch):
    first = winnable_deck(Rules(), chance=Random(1))
    monkeypatch.setattr(picking, "_SHUFFLING_SHARE", 0.0)  # As if that time had gone at once.
    assert winnable_deck(Rules(), chance=Random(1)) == first
    assert winnable_deck(Rules(), chance=Random(2)) != first
