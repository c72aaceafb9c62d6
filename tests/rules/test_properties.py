"""One suite of invariants, over every variant and random house rules.

What a test expects is worked out here from the written rules, not by the engine.
"""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

from kingtut import (
    DRAW,
    REDEAL,
    Drawn,
    KingTutError,
    Pairing,
    Redealt,
    Removed,
    Revealed,
    RowCleared,
    Rules,
    Scoring,
    Status,
    Stored,
    Win,
    Won,
    deal,
    find_variant,
    play,
    remove,
    setup,
    store,
)
from kingtut.rules.cards import CODES, RANKS
from kingtut.rules.events import points_of
from kingtut.rules.sight import table_of, unseen_places
from tests.strategies import (
    any_level,
    deal_numbers,
    random_game,
    tables,
    with_unseen_cards_shuffled,
)

USUAL = Scoring(removal=5, rows=[500, 250, 150, 100, 75, 50, 25])
TOPS = ["waste", "pile0", "pile1", "pile2", "stock"]

# Small tables are often won, stuck or out of cells.
any_game = any_level | tables(max_rows=3, max_cards=6)


def taking(make, places):
    return make(
        *(place for place in places if place not in TOPS),
        waste="waste" in places,
        stock="stock" in places,
        piles=[pile for pile in range(3) if f"pile{pile}" in places],
    )


def every_move(rules):
    places = [*range(rules.slot_count), *TOPS]
    singles = list(combinations(places, 1))
    removals = [taking(remove, chosen) for chosen in (*singles, *combinations(places, 2))]
    return [DRAW, REDEAL, *removals, *(taking(store, chosen) for chosen in singles)]


def layout_of(position):
    return position.pyramid[: len(position.rules.level.layout.slots)]


def cells_of(position):
    return range(len(position.pyramid))[len(layout_of(position)) + position.rules.reserve :]


def cards_of(position):
    """The slots, the waste or the piles from the last, and the stock."""
    piles = [card for pile in reversed(position.piles) for card in pile]
    return position.pyramid + position.waste + piles + position.stock


def playable_cards(position):
    """By place, in the order in which automatic kings leave."""
    slots, layout = position.pyramid, position.rules.level.layout.slots
    covered = [n for n, slot in enumerate(layout) if any(slots[by] for by in slot.covered_by)]
    cards = {slot: card for slot, card in enumerate(slots) if card and slot not in covered}
    piles = {"waste": position.waste} | {f"pile{n}": pile for n, pile in enumerate(position.piles)}
    piles["stock"] = position.stock[:1] * position.rules.stock_playable
    return cards | {place: pile[-1] for place, pile in piles.items() if pile}


def go_together(rules, cards):
    ranks = [RANKS.index(card[0]) + 1 for card in cards]
    if rules.pairing is Pairing.SUM_13:
        return sum(ranks) == 13
    return len(ranks) == 2 and abs(ranks[0] - ranks[1]) <= 1


def moves_by_the_book(position):
    rules, slots, cards = position.rules, position.pyramid, playable_cards(position)
    groups = [*combinations(cards, 1), *combinations(cards, 2)]
    for slot, spot in enumerate(rules.level.layout.slots):
        covers = [by for by in spot.covered_by if slots[by]]
        if rules.cover_pairs and len(covers) == 1 and covers[0] in cards:
            groups.append((slot, *covers))
    at = dict(enumerate(slots)) | cards
    moves = [taking(remove, each) for each in groups if go_together(rules, map(at.get, each))]
    if not all(slots[cell] for cell in cells_of(position)):
        moves += [taking(store, [place]) for place in cards if place not in cells_of(position)]
    if position.stock:
        moves.append(DRAW)
    elif (position.waste or any(position.piles)) and position.pass_number != rules.passes:
        moves.append(REDEAL)
    return moves


def nth(values, index):
    return (values + values[-1:] * index)[index] if values else 0


def points_for_play(position, removals):
    """The score without `win` and `stock_card`."""
    rules, layout = position.rules, layout_of(position)
    scoring = rules.scoring or USUAL
    rows_in_use = {rules.level.layout.slots[slot].row for slot, card in enumerate(layout) if card}
    return (
        scoring.start
        + scoring.removal * removals
        + scoring.card * (52 * rules.decks - sum(map(bool, cards_of(position))))
        + scoring.layout_card * layout.count("")
        + sum(nth(scoring.rows, row) for row in range(rules.rows) if row not in rows_in_use)
        - scoring.move_cost * position.move_count
        - scoring.redeal_cost * (position.pass_number - 1)
    )


def history(rules, number):
    """Each position of a random game, with all the events so far."""
    events = []
    position = deal(rules, number=number, events=events)
    yield position, events
    for move in random_game(rules, number)[1]:
        position = play(position, move, events)
        yield position, events


def count_of(kind, events):
    return sum(isinstance(event, kind) for event in events)


@given(any_game, deal_numbers)
def test_events_account_for_every_card_and_every_point(rules, number):
    scoring = rules.scoring or USUAL
    for position, events in history(rules, number):
        gone = [card for event in events if isinstance(event, Removed) for card in event.cards]
        assert Counter(filter(None, cards_of(position) + gone)) == dict.fromkeys(CODES, rules.decks)
        assert position.discard_count == len(gone)
        assert count_of(RowCleared, events) == len(position.outline.cleared_rows)
        assert count_of(Won, events) == position.is_won
        score = points_for_play(position, count_of(Removed, events))
        assert score <= rules.level.max_score
        if position.is_won:
            score += nth(scoring.win, position.pass_number - 1)
            score += scoring.stock_card * len(position.stock)
        assert position.score == score
        assert sum(points_of(event, position) for event in events) == score - scoring.start


class Cards:
    """A frontend's table, on which only events move cards."""

    def __init__(self, rules, number):
        plain = deal(Rules(decks=rules.decks), number=number)
        deck, dealt = plain.pyramid + plain.stock, len(rules.level.layout.slots) + rules.reserve
        self.slots, self.stock = deck[:dealt] + [""] * rules.cells, deck[dealt:]
        self.piles = [[] for _ in range(rules.waste_piles)]
        self.rules = rules

    def follow(self, event):
        if isinstance(event, Drawn):
            assert list(event.cards) == self.stock[: self.rules.draw_count]
            for index in range(len(event.cards)):
                self.piles[index % len(self.piles)].append(self.stock.pop(0))
        elif isinstance(event, Redealt):
            self.stock = [card for pile in reversed(self.piles) for card in pile]
            self.piles = [[] for _ in self.piles]
        elif isinstance(event, Removed):
            assert self.take(event) == list(event.cards)
        elif isinstance(event, Stored):
            assert event.slot == self.slots.index("", -self.rules.cells)
            assert self.take(event.source) == [event.card]
            self.slots[event.slot] = event.card

    def take(self, places):
        cards = [self.slots[slot] for slot in places.slots]
        self.slots = ["" if slot in places.slots else card for slot, card in enumerate(self.slots)]
        cards += [self.piles[pile].pop() for pile in ([0] if places.waste else places.piles)]
        return cards + ([self.stock.pop(0)] if places.stock else [])


@given(any_game, deal_numbers)
def test_the_events_lead_from_the_deck_to_each_position(rules, number):
    cards, followed = Cards(rules, number), 0
    for position, events in history(rules, number):
        for event in events[followed:]:
            cards.follow(event)
        followed = len(events)
        assert (position.pyramid, position.stock) == (cards.slots, cards.stock)
        one_waste = rules.waste_piles == 1
        assert position.waste == (cards.piles[0] if one_waste else [])
        assert position.piles == ([] if one_waste else cards.piles)


@given(any_game, deal_numbers)
def test_a_game_ends_as_its_rules_say(rules, number):
    challenge = rules.challenge
    for position, events in history(rules, number):
        cleared = not any(layout_of(position) if rules.win is Win.PYRAMID else cards_of(position))
        targets = []
        if challenge and challenge.count:
            left = sum(card[:1] == RANKS[challenge.rank - 1] for card in cards_of(position))
            targets.append(4 * rules.decks - left >= challenge.count)
        if challenge and challenge.score:
            points = points_for_play(position, count_of(Removed, events))
            assert position.progress.score.reached == points
            targets.append(points >= challenge.score)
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
        assert unseen_places(position) == tuple(
            place for place, card in enumerate(cards_of(position)) if card and card not in seen
        )


def all_that_is_told(position, move):
    """A refusal, or the events of a move that turns up no card."""
    events = []
    try:
        play(position, move, events)
    except KingTutError as error:
        return error.reason, error.message, error.player_message, error.metadata
    return "a card is turned" if count_of(Drawn | Revealed, events) else events


@settings(max_examples=60)
@given(any_game, deal_numbers)
def test_no_refusal_or_event_tells_an_unseen_card(rules, number):
    chance = random.Random(number)
    position = chance.choice(random_game(rules, number, length=15)[0])
    twin = with_unseen_cards_shuffled(position, chance)
    assert (table_of(twin), twin.status) == (table_of(position), position.status)
    for move in every_move(rules):
        assert all_that_is_told(twin, move) == all_that_is_told(position, move)


@given(any_game, deal_numbers)
def test_the_legal_moves_are_the_removals_the_stores_and_then_the_turn(rules, number):
    for position in random_game(rules, number)[0][::-3]:
        if not position.is_over:
            listed, expected = position.legal_moves, moves_by_the_book(position)
            assert Counter(listed) == Counter(expected)
            assert [move.kind for move in listed] == [move.kind for move in expected]
            if rules.auto_kings:
                assert not [
                    move for move in listed if move.kind == "remove" and move.card_count == 1
                ]


@settings(max_examples=60)
@given(any_game, deal_numbers)
def test_listed_moves_are_accepted_and_all_others_refused(rules, number):
    moves = every_move(rules)
    for position in random_game(rules, number)[0][::-15]:
        legal = position.legal_moves
        assert set(legal) <= set(moves)
        for move in moves:
            if move in legal:
                assert play(position, move).move_count == position.move_count + 1
            else:
                with pytest.raises(KingTutError):
                    play(position, move)


def card_can_be_taken(position):
    """Draw and redeal through ten whole passes, watching for any removal or store."""
    last_pass, discards = position.pass_number + 10, position.discard_count
    while position.pass_number <= last_pass:
        moves = moves_by_the_book(position)
        if position.discard_count > discards or any(move.card_count for move in moves):
            return True
        if not moves:
            break
        position = play(position, moves[0])
    return False


@given(any_game, deal_numbers)
def test_stuck_means_no_run_of_draws_leads_to_a_removal_or_a_store(rules, number):
    # Whether a game is stuck does not hang on a challenge, whose move limit would end the run.
    endless = rules.with_house_rules(challenge=None)
    for position in random_game(rules, number)[0][::-8]:
        if not position.is_over:
            seen = position.pass_number > 1 or not position.stock
            is_stuck = seen and not card_can_be_taken(position._replace(rules=endless))
            assert (position.status is Status.STUCK) == is_stuck


@given(any_game, deal_numbers)
def test_a_position_met_in_play_is_consistent(rules, number):
    for position in random_game(rules, number)[0][::-5]:
        assert position == setup(
            rules,
            pyramid=position.pyramid,
            stock=position.stock,
            waste=position.waste,
            piles=position.piles,
            pass_number=position.pass_number,
            move_count=position.move_count,
        )
