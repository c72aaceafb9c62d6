import random
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings

from kingtut import VARIANTS, Challenge, Pairing, Rules, Win, play
from kingtut.rules import layout
from kingtut.rules.cards import MAX_CARDS, RANK_OF, parse_cards
from kingtut.rules.challenge import MAX_MOVE_LIMIT
from kingtut.rules.deals import lay_out, numbered_deck
from kingtut.solver import Verdict, capacity, solve
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table
from tests.strategies import any_level, deal_numbers, house_rules, levels


def removals(table):
    count = table.find_removals()
    return [*map(table.move_for, table.first[:count], table.second[:count])]


def snapshot(table):
    """The ranks in the slots and in the talon, the length of the waste, and the pass."""
    talon, card = [], 0
    while card := table.following[card]:
        talon.append(card)
    rank, present = table.rank, table.present
    return (
        bytes(rank[slot] * present[slot] for slot in range(1, table.slot_count + 1)),
        bytes(rank[card] for card in talon),
        [0, *talon].index(table.waste_top),
        table.pass_number,
    )


@settings(max_examples=200)
@given(any_level, deal_numbers)
def test_the_table_follows_the_rules_engine(rules, number):
    deck, chance = numbered_deck(number, rules.decks), random.Random(number)
    table, position = Table(rules, deck), lay_out(rules, deck)
    start = snapshot(table)
    for _ in range(120):
        _, slots, talon, cursor, pass_number, _ = position
        ranks = slots.translate(RANK_OF), talon.translate(RANK_OF)
        assert snapshot(table) == (*ranks, cursor, pass_number)
        assert (table.is_won(), table.is_over()) == (position.is_won, position.is_over)
        assert (table.score(), table.move_count) == (position.score, position.move_count)
        if not (legal := position.legal_moves):
            break
        listed = removals(table)
        assert sorted(listed) == sorted(move for move in legal if move.kind == "remove")
        assert table.can_turn() == (legal[-1].kind != "remove")
        move = chance.choice(listed if listed and chance.random() < 0.8 else legal)
        if move in listed:
            table.take(listed.index(move))
        else:
            table.turn()
        position = play(position, move)
    table.restart()
    assert snapshot(table) == start


@settings(max_examples=60)
@given(house_rules(max_rows=4) | levels(max_rows=4, max_cards=12), deal_numbers)
def test_players_finish_and_win_only_what_can_be_won(rules, number):
    deck = numbered_deck(number, rules.decks)
    if any(count_wins(Table(rules, deck), player, 2) for player in Player):
        assert solve(lay_out(rules, deck)).verdict is not Verdict.UNWINNABLE


@pytest.mark.parametrize("player", Player)
def test_a_deal_gives_the_same_count_every_time(player):
    rules = VARIANTS["relaxed-pyramid"].rules

    def counts():
        return [count_wins(Table(rules, numbered_deck(n, 1)), player, 10) for n in range(1, 21)]

    assert counts() == counts()
    assert 0 < sum(counts()) < 200


def test_tips_take_the_pyramid_pair_before_the_stock():
    # Either seven pairs with the six, but the one in the pyramid has no other partner.
    deck = parse_cards("KC 6C 7C 7D")
    rules = Rules(rows=2, stock_playable=True, passes=1, win=Win.PYRAMID)
    assert count_wins(Table(rules, deck), Player.TIPS, 20) == 20
    assert 0 < count_wins(Table(rules, deck), Player.HASTY, 20) < 20


def test_players_who_look_at_the_cards_take_the_target_first():
    deck = parse_cards("KC 6C 7C AC QC")
    challenge = Challenge(rank=1, count=1, move_limit=1)
    rules = Rules(layout="a.a.a.a.a", challenge=challenge)
    wins = {player: count_wins(Table(rules, deck), player, 30) for player in Player}
    assert 0 < wins[Player.RANDOM] < 20 < wins[Player.HASTY] == wins[Player.TIPS] == 30


def test_the_table_holds_the_largest_level():
    assert (capacity.CARDS, capacity.BLANK_MOVES) == (MAX_CARDS, MAX_MOVE_LIMIT)
    assert (capacity.SLOTS, capacity.ROWS) == (layout.MAX_SLOTS, layout.MAX_LINES)
    rules = Rules(decks=2, layout="/./".join(["a." * 16] * 4), stock_playable=True)
    table = Table(rules.with_house_rules(pairing=Pairing.NEIGHBORS), parse_cards("5C" * 104))
    table.turn()
    assert table.find_removals() == 66 * 65 // 2
    assert (len(table.first), len(table.rank)) == (capacity.REMOVALS, capacity.PLACES)


@pytest.mark.parametrize(
    ("deck", "words"),
    [(b"\4" * 105, "104 cards"), (b"\4" * 27, "27 slots"), (b"\xff" * 52, "13 ranks")],
)
def test_a_deck_that_does_not_fit_is_refused(deck, words):
    with pytest.raises(ValueError, match=words):
        Table(Rules(), deck)


def test_compiled_code_has_the_same_capacities():
    declared = Path(capacity.__file__).with_suffix(".pxd").read_text()
    compiled = {}
    exec(dedent(declared.removeprefix("cdef enum:\n")), {}, compiled)
    assert compiled == {name: size for name, size in vars(capacity).items() if name.isupper()}
