"""One suite of invariants, over every variant and random house rules."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

from kingtut import (
    DRAW,
    REDEAL,
    Drawn,
    KingTutError,
    Removed,
    Revealed,
    RowCleared,
    Status,
    Win,
    Won,
    deal,
    find_variant,
    play,
    remove,
    setup,
)
from kingtut.rules.cards import CODES, RANKS
from kingtut.rules.events import points_of
from kingtut.rules.layout import ROW_BONUS
from kingtut.rules.sight import table_of, unseen_places
from tests.strategies import any_level, deal_numbers, random_game


def every_move(rules):
    places = [*range(rules.slot_count), "waste", "stock"]
    yield from (DRAW, REDEAL)
    for chosen in (*combinations(places, 1), *combinations(places, 2)):
        slots = [place for place in chosen if isinstance(place, int)]
        yield remove(*slots, waste="waste" in chosen, stock="stock" in chosen)


@given(any_level, deal_numbers)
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
        assert position.score == 5 * len(removals) + bonus == sum(map(points_of, events))
        assert position.score <= rules.level.max_score
        assert events.count(Won()) == position.is_won


@given(any_level, deal_numbers)
def test_a_game_ends_as_its_rules_say(rules, number):
    challenge = rules.challenge
    for position in random_game(rules, number)[0]:
        talon = position.stock + position.waste
        cleared = not any(position.pyramid) and (rules.win is Win.PYRAMID or not talon)
        targets = []
        if challenge and challenge.count:
            left = sum(card[:1] == RANKS[challenge.rank - 1] for card in position.pyramid + talon)
            targets.append(4 * rules.decks - left >= challenge.count)
        if challenge and challenge.score:
            targets.append(position.score >= challenge.score)
        won = all(targets) if targets else cleared
        spent = bool(challenge) and 0 < challenge.move_limit <= position.move_count
        assert (position.status is Status.WON) == won
        assert (position.status is Status.LOST) == (not won and (cleared or spent))
        assert not (position.is_over and position.legal_moves)


@given(any_level, deal_numbers)
def test_a_card_is_unseen_until_the_table_or_an_event_shows_it(rules, number):
    rules = rules if rules.decks == 1 else find_variant("dark-pyramid").rules
    position = deal(rules, number=number)
    table = table_of(position)
    seen = {*table.pyramid, table.stock_top}
    for move in random_game(rules, number, length=40)[1]:
        events = []
        position = play(position, move, events)
        seen.update(event.card for event in events if isinstance(event, Revealed))
        seen.update(card for event in events if isinstance(event, Drawn) for card in event.cards)
        cards = position.pyramid + position.waste + position.stock
        assert unseen_places(position) == tuple(
            place for place, card in enumerate(cards) if card and card not in seen
        )


@settings(max_examples=60)
@given(any_level, deal_numbers)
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


@given(any_level, deal_numbers)
def test_stuck_means_no_run_of_draws_leads_to_a_removal(rules, number):
    for position in random_game(rules, number)[0][::-4]:
        if not position.is_over:
            seen = position.pass_number > 1 or not position.stock
            assert (position.status is Status.STUCK) == (seen and not removal_in_reach(position))


@given(any_level, deal_numbers)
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
