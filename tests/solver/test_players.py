import math
import random
from collections import Counter
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings

from kingtut import VARIANTS, Challenge, InvalidError, Pairing, Rules, Win, play
from kingtut.rules import layout
from kingtut.rules.cards import CODES, MAX_CARDS, parse_cards, rank_of
from kingtut.rules.challenge import MAX_MOVE_LIMIT
from kingtut.rules.deals import dealt, lay_out, numbered_deck
from kingtut.rules.places import MAX_CELLS, MAX_PILES, STOCK
from kingtut.solver import Verdict, capacity, solve
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table import states
from kingtut.solver.table.table import Table
from tests.strategies import any_level, deal_numbers, house_rules, levels, tables


def table_of(rules, deck):
    return Table(dealt(rules, deck))


def listed_moves(table):
    """The table's removals and stores, each with the two places that make it."""
    count = table.find_moves(False)
    pairs = zip(table.first[:count], table.second[:count], strict=True)
    moves = {table.move_for(*places): places for places in pairs}
    assert len(moves) == count, "A move is listed twice."
    return moves


def assert_same_state(table, position):
    assert (table.is_won(), table.is_over()) == (position.is_won, position.is_over)
    assert table.score() == position.score
    cells = position.rules.level.cells
    held = {slot: card for slot, card in enumerate(position.slots) if card or slot in cells}
    for place, pile in enumerate(position.piles or [position.waste], states.FIRST_PILE):
        held[place] = CODES[pile[-1]] if pile else 0
    held[states.STOCK] = position.card_at(STOCK)
    assert [table.rank_at(place) for place in held] == [rank_of(card) for card in held.values()]
    for move, places in listed_moves(table).items():
        ranks = {table.rank_at(place) for place in places if place != states.INTO_CELL}
        assert ranks == {rank_of(position.card_at(place)) for place in move.places}


@settings(max_examples=300)
@given(any_level, deal_numbers)
def test_the_table_follows_the_rules_engine(rules, number):
    deck, chance = numbered_deck(number, rules.decks), random.Random(number)
    table, position = table_of(rules, deck), lay_out(rules, deck)
    for _ in range(120):
        assert_same_state(table, position)
        if not (legal := position.legal_moves):
            break
        listed = listed_moves(table)
        turns = [table.next_turn()] if table.can_turn() else []
        assert Counter([*listed, *turns]) == Counter(legal)
        removals = [move for move in legal if move.kind == "remove"]
        move = chance.choice(removals if removals and chance.random() < 0.8 else legal)
        if move in listed:
            table.take(*listed[move])
        else:
            table.turn()
        position = play(position, move)
    table.restart()
    assert_same_state(table, lay_out(rules, deck))


@settings(max_examples=60)
@given(house_rules(max_rows=4) | levels(4, 12) | tables(4, 12), deal_numbers)
def test_players_finish_and_win_only_what_can_be_won(rules, number):
    deck = numbered_deck(number, rules.decks)
    if any(count_wins(table_of(rules, deck), player, 2) for player in Player):
        assert solve(lay_out(rules, deck)).verdict is not Verdict.UNWINNABLE


@pytest.mark.parametrize("player", Player)
def test_a_deal_gives_the_same_count_every_time(player):
    rules = VARIANTS["relaxed-pyramid"].rules

    def counts():
        return [count_wins(table_of(rules, numbered_deck(n, 1)), player, 10) for n in range(1, 21)]

    assert counts() == counts()
    assert 0 < sum(counts()) < 200


def test_tips_take_the_pyramid_pair_before_the_stock():
    # Either seven pairs with the six, but the one in the pyramid has no other partner.
    deck = parse_cards("KC 6C 7C 7D")
    rules = Rules(rows=2, stock_playable=True, passes=1, win=Win.PYRAMID)
    assert count_wins(table_of(rules, deck), Player.TIPS, 20) == 20
    assert 0 < count_wins(table_of(rules, deck), Player.HASTY, 20) < 20


def test_players_who_look_at_the_cards_take_the_target_first():
    deck = parse_cards("KC 6C 7C AC QC AD AH AS")
    challenge = Challenge(rank=1, count=1, move_limit=1)
    rules = Rules(layout="a.a.a.a.a", challenge=challenge)
    wins = {player: count_wins(table_of(rules, deck), player, 30) for player in Player}
    assert 0 < wins[Player.RANDOM] < 20 < wins[Player.HASTY] == wins[Player.TIPS] == 30


def test_the_table_lists_every_move_of_the_widest_position():
    rules = Rules(decks=2, stock_playable=True, pairing=Pairing.NEIGHBORS, passes=1)
    rules = rules.with_house_rules(layout="/./".join(["a." * 11] * 5), reserve=7, cells=2)
    table = table_of(rules.with_house_rules(waste_piles=3), parse_cards("5C" * 104))
    table.turn()
    playable = 55 + 7 + 3 + 1
    assert len(listed_moves(table)) == math.comb(playable, 2) + playable


def test_a_player_stores_a_card_when_nothing_else_is_left():
    # The seven lies on its only partner.
    rules = Rules(layout="a/a", cells=1, passes=1)
    for player in Player:
        assert count_wins(table_of(rules, parse_cards("6C 7C")), player, 20) == 20


def test_the_capacities_hold_the_largest_level():
    assert (capacity.TALON, capacity.BLANK_MOVES) == (MAX_CARDS, MAX_MOVE_LIMIT)
    assert (capacity.SLOTS, capacity.ROWS) == (layout.MAX_SLOTS, layout.MAX_LINES)
    assert (capacity.CELLS, capacity.PILES) == (MAX_CELLS, MAX_PILES)


@pytest.mark.parametrize(
    ("deck", "words"),
    [(b"\4" * (28 + 105), "104 cards"), (b"\4" * 27, "27 slots"), (b"\xff" * 52, "13 ranks")],
)
def test_a_deck_that_does_not_fit_is_refused(deck, words):
    with pytest.raises(InvalidError, match=words):
        table_of(Rules(), deck)


def test_compiled_code_has_the_same_capacities():
    declared = Path(capacity.__file__).with_suffix(".pxd").read_text()
    compiled = {}
    exec(dedent(declared.removeprefix("cdef enum:\n")), {}, compiled)
    assert compiled == {name: size for name, size in vars(capacity).items() if name.isupper()}
