"""One suite of invariants, over every variant and random house rules."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

from kingtut import (
    DRAW,
    REDEAL,
    KingTutError,
    Removed,
    RowCleared,
    Status,
    deal,
    play,
    remove,
    setup,
)
from kingtut.rules.cards import CODES
from kingtut.rules.layout import ROW_BONUS
from tests.strategies import any_rules, deal_numbers, random_game


def every_move(rules):
    places = [*range(rules.slot_count), "waste", "stock"]
    yield from (DRAW, REDEAL)
    for chosen in (*combinations(places, 1), *combinations(places, 2)):
        slots = [place for place in chosen if isinstance(place, int)]
        yield remove(*slots, waste="waste" in chosen, stock="stock" in chosen)


@given(any_rules, deal_numbers)
def test_events_account_for_every_card_and_every_point(rules, number):
    events = []
    position = deal(rules, number=number, events=events)
    for move in random_game(rules, number)[1]:
        position = play(position, move, events)
        removals = [event.cards for event in events if isinstance(event, Removed)]
        gone = [card for cards in removals for card in cards]
        table = [card for card in position.pyramid if card] + position.stock + position.waste
        assert Counter(table + gone) == dict.fromkeys(CODES, rules.decks)
        assert position.discard_count == len(gone)
        bonus = sum(ROW_BONUS[event.row] for event in events if isinstance(event, RowCleared))
        assert position.score == 5 * len(removals) + bonus


@settings(max_examples=60)
@given(any_rules, deal_numbers)
def test_listed_moves_are_accepted_and_all_others_refused(rules, number):
    positions = random_game(rules, number)[0]
    for position in positions[::-15]:
        legal = position.legal_moves
        assert len(set(legal)) == len(legal)
        assert set(legal) <= set(every_move(rules))
        for move in every_move(rules):
            if move in legal:
                assert play(position, move).move_count == position.move_count + 1
            else:
                with pytest.raises(KingTutError):
                    play(position, move)


def removal_in_reach(position):
    """Draw and redeal through two whole passes, watching for any removal."""
    last_pass, discards = position.pass_number + 2, position.discard_count
    while position.pass_number <= last_pass:
        moves = position.legal_moves
        if position.discard_count > discards or any(move.kind == "remove" for move in moves):
            return True
        if not moves:
            break
        position = play(position, moves[0])
    return False


@given(any_rules, deal_numbers)
def test_stuck_means_no_run_of_draws_leads_to_a_removal(rules, number):
    for position in random_game(rules, number)[0][::-4]:
        if not position.is_won:
            seen = position.pass_number > 1 or not position.stock
            assert (position.status is Status.STUCK) == (seen and not removal_in_reach(position))


@given(any_rules, deal_numbers)
def test_a_position_met_in_play_is_consistent(rules, number):
    for position in random_game(rules, number)[0][::-5]:
        assert position == setup(
            rules,
            pyramid=position.pyramid,
            stock=position.stock,
            waste=position.waste,
            pass_number=position.pass_number,
            move_count=position.move_count,
        )
