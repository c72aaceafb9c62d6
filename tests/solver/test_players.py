import random

import pytest
from hypothesis import given, settings

from kingtut import VARIANTS, Rules, Win, play
from kingtut.rules.cards import RANK_OF, parse_cards
from kingtut.rules.deals import lay_out, numbered_deck
from kingtut.rules.position import STOCK, WASTE, removal
from kingtut.solver import Verdict, solve
from kingtut.solver.players import Player, count_wins
from kingtut.solver.table import Table
from tests.strategies import any_rules, deal_numbers, house_rules


def removals(table):
    def place(card):
        return card - 1 if card <= table.slot_count else WASTE if card == table.waste_top else STOCK

    return [
        removal(*sorted({place(table.first[pair]), place(table.second[pair])}))
        for pair in range(table.find_pairs())
    ]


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


@settings(max_examples=150)
@given(any_rules, deal_numbers)
def test_the_table_follows_the_rules_engine(rules, number):
    deck, chance = numbered_deck(number, rules.decks), random.Random(number)
    table, position = Table(rules, deck), lay_out(rules, deck)
    start = snapshot(table)
    for _ in range(120):
        _, slots, talon, cursor, pass_number, _ = position
        ranks = slots.translate(RANK_OF), talon.translate(RANK_OF)
        assert snapshot(table) == (*ranks, cursor, pass_number)
        assert table.is_won() == position.is_won
        if not (legal := position.legal_moves):
            break
        listed = removals(table)
        assert sorted(listed) == sorted(move for move in legal if move.kind == "remove")
        assert table.can_turn() == (legal[-1].kind != "remove")
        move = chance.choice(legal)
        if move in listed:
            table.take(listed.index(move))
        else:
            table.turn()
        position = play(position, move)
    table.restart()
    assert snapshot(table) == start


@settings(max_examples=60)
@given(house_rules(max_rows=4), deal_numbers)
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
