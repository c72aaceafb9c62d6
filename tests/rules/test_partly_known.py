"""Positions with "??" for the cards that a player has not seen."""

import pytest
from hypothesis import given, settings

from kingtut import InvalidError, PartlyKnown, Rules, deal, partly_known, setup
from kingtut.rules.cards import FULL_DECK, names
from kingtut.rules.partly_known import knowledge_of, written_out
from tests.strategies import any_level, deal_numbers, random_game

FRESH = deal(number=1)
PYRAMID, STOCK = FRESH.pyramid, FRESH.stock


def all_but(cards):
    return [card for card in names(FULL_DECK) if card not in cards.split()]


@settings(max_examples=60)
@given(any_level, deal_numbers)
def test_a_typed_game_is_what_its_player_knows(rules, number):
    position = random_game(rules, number, number % 20)[0][-1]
    known = knowledge_of(position)
    assert partly_known(**written_out(known)) == known
    assert partly_known(**written_out(PartlyKnown(position))) == PartlyKnown(position, ())


@pytest.mark.parametrize("stock", [["??"] * 24, "?? " * 24, "??" * 24])
def test_a_fresh_deal_needs_only_its_pyramid(stock):
    assert partly_known(pyramid=PYRAMID, stock=stock) == knowledge_of(FRESH)


def test_with_nothing_unknown_the_removed_cards_may_be_left_out():
    table = {"rules": Rules(rows=1), "pyramid": ["6H"], "stock": ["7D"]}
    assert partly_known(**table) == PartlyKnown(setup(**table), ())


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"pyramid": [*PYRAMID[:27], "??"]}, "Slot 27 is not covered"),
        ({"waste": ["??"], "stock": ["??"] * 23}, "drawn have been seen"),
        (
            {"rules": "apophis", "piles": [["??"], [], []], "stock": "??" * 23},
            "drawn have been seen",
        ),
        ({"rules": "pyramid"}, "top card is playable"),
        ({"stock": ["??"] * 22}, r'22 "\?\?", but 24 cards appear nowhere \(AC .*`removed`'),
        ({"stock": ["??"] * 25}, r'25 "\?\?", but 24 cards .* Write 1 fewer'),
        ({"stock": ["?"] * 24}, r'"\?" is not a card.* An unknown card is "\?\?"'),
        ({"removed": ["??"]}, "name it in `removed`"),
        ({"removed": ["JD"]}, "JD appears 2 times in one deck, counting the removed"),
        ({"removed": ["4H"], "stock": ["??"] * 23}, "do not divide into removals"),
        ({"removed": ["JD"], "stock": STOCK}, "JD appears 2 times"),
        ({"removed": ["4H"], "stock": STOCK[2:]}, r'no "\?\?", but 1 card appears nowhere \(AC\)'),
    ],
)
def test_each_fault_is_named(changes, fault):
    with pytest.raises(InvalidError, match=fault) as refusal:
        partly_known(**{"pyramid": PYRAMID, "stock": ["??"] * 24} | changes)
    assert refusal.value.reason == "INVALID_POSITION"


def test_setup_says_what_takes_unknown_cards():
    with pytest.raises(InvalidError, match=r"Hint and RateMoves.*partly_known") as refusal:
        setup(pyramid=PYRAMID, stock=["??"] * 24)
    assert refusal.value.reason == "INVALID_POSITION"


def test_a_king_leaves_by_itself_only_if_it_turns_up_no_unknown_card():
    rules = Rules(rows=2, auto_kings=True)
    known = partly_known(
        rules, pyramid=["??", "KS", "6H"], stock=["??"], removed=all_but("KS KH 6H 7D")
    )
    assert known == (setup(rules, pyramid=["7D", "", "6H"], stock=["KH"]), (0, 3))
    with pytest.raises(InvalidError, match=r'turns up the "\?\?" in slot 0'):
        partly_known(rules, pyramid=["??", "KS", ""], removed=all_but("KS KH"))


@pytest.mark.parametrize(("other", "moves"), [("8C", ["draw"]), ("7C", ["0+1", "draw"])])
def test_a_cover_pairs_with_an_unknown_card_only_if_it_must(other, moves):
    partner = "5C" if other == "8C" else "6C"
    known = partly_known(
        Rules(rows=2, cover_pairs=True),
        pyramid=["??", "6H", ""],
        stock=["??", partner],
        removed=all_but(f"6H 7D {other} {partner}"),
    )
    assert [str(move) for move in known.legal_moves] == moves
