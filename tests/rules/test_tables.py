"""Piles, a reserve and cells, by example. test_properties.py has their invariants."""

import pytest

from kingtut import (
    DRAW,
    InvalidError,
    KingTutError,
    Move,
    Position,
    Removed,
    RowCleared,
    Rules,
    Status,
    Stored,
    Win,
    Won,
    deal,
    find_variant,
    play,
    remove,
    replay,
    setup,
    store,
)
from kingtut.rules.sentences import rule_sentences

APOPHIS, SEVEN = find_variant("apophis").rules, find_variant("pyramid-seven").rules
SIXTY = {"layout": "a.a.a.a.a/" * 12, "decks": 2}


def refusal(function, *arguments, **options):
    with pytest.raises(KingTutError) as caught:
        function(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    ("values", "cause", "metadata"),
    [
        ({"reserve": 8}, "reserve must be from 0 to 7, not 8", "reserve 0 7"),
        ({"cells": -1}, "cells must be from 0 to 2, not -1", "cells 0 2"),
        ({"waste_piles": 0}, "waste_piles must be from 1 to 3, not 0", "wastePiles 1 3"),
        ({"waste_piles": 2, "passes": 1}, "draw_count must be 2, not 3", "drawCount 2 2"),
        ({"waste_piles": 3}, "passes must be from 1 to 10, not 0", "passes 1 10"),
        ({"waste_piles": 3, "passes": 11}, "passes must be from 1 to 10, not 11", "passes 1 10"),
        ({"layout": "a.a.a.a.a/" * 10, "reserve": 3}, "leaves 2 of the 52 cards", "reserve 0 2"),
        (SIXTY | {"reserve": 5}, "65 slots, and the most is 64", "reserve 0 4"),
        (SIXTY | {"reserve": 3, "cells": 2}, "65 slots, and the most is 64", "cells 0 1"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause_and_the_range(values, cause, metadata):
    error = refusal(Rules, **values)
    assert error.reason == "INVALID_RULES"
    assert cause in error.message
    assert error.metadata == dict(zip(("field", "min", "max"), metadata.split(), strict=True))
    assert "_" not in error.player_message


def test_the_fullest_tables():
    assert len(deal(Rules(**SIXTY, reserve=2, cells=2)).pyramid) == 64
    assert deal(Rules(rows=9, reserve=7, cells=2)).stock == []


# Deal 1 has the jack of diamonds at its apex, and 21+27 is a pair.
@pytest.mark.parametrize(
    ("rules", "moves", "reason", "cause"),
    [
        (Rules(), "store+21", "NO_FREE_CELL", "no cells"),
        (Rules(cells=1), "store+21 store+22", "NO_FREE_CELL", "Every cell holds a card"),
        (Rules(cells=1), "store+0", "CARD_COVERED", "slot 0 is covered"),
        (Rules(cells=1, cover_pairs=True), "21+27 store+15", "CARD_COVERED", "slot 15 is covered"),
        (Rules(cells=1), "21+27 store+21", "NO_CARD", "Slot 21 is empty"),
        (Rules(cells=1), "store+waste", "NO_CARD", "waste is empty"),
        (Rules(cells=1), "21+28", "NO_CARD", "Slot 28 is empty"),
        (Rules(cells=1), "store+stock", "STOCK_NOT_PLAYABLE", "not playable"),
        (Rules(cells=2), "store+21 store+28", "INVALID_MOVE", "Slot 28 is a cell"),
        (Rules(cells=1), "store+21 store+28", "NO_FREE_CELL", "Every cell holds a card"),
        (Rules(cells=1), "store+28", "NO_CARD", "Slot 28 is empty"),
        (Rules(cells=1), "store", "INVALID_MOVE", "one card, not 0"),
        (Rules(cells=2), "store+21+22", "INVALID_MOVE", "one card, not 2"),
        (Rules(cells=1), "store+29", "INVALID_MOVE", "the slots are 0 to 28"),
        (Rules(), "draw pile0", "INVALID_MOVE", "one waste"),
        (APOPHIS, "draw waste", "INVALID_MOVE", "several waste piles"),
        (APOPHIS, "draw pile3", "INVALID_MOVE", "the piles are 0 to 2"),
        (APOPHIS, "draw pile1+pile1", "INVALID_MOVE", "Pile 1 is named twice"),
        (APOPHIS, "draw 21+pile0+pile1", "INVALID_MOVE", "one or two cards, not 3"),
        (APOPHIS, "21+pile2", "NO_CARD", "Pile 2 is empty"),
        (APOPHIS, "draw pile0+pile2", "NOT_A_PAIR", "total 8, not 13"),
    ],
)
def test_a_refused_move_names_its_cause(rules, moves, reason, cause):
    error = refusal(replay, deal(rules, number=1), moves.split())
    assert (error.reason, error.move_index) == (reason, moves.count(" "))
    assert cause in error.message


@pytest.mark.parametrize(
    ("moves", "metadata"),
    [
        ("21+pile2", {"cards": "AS", "slots": "21", "total": "1", "pile": "2"}),
        ("draw pile2+pile1", {"cards": "AC,4D", "total": "5"}),
        ("store+0", {"cards": "??", "slots": "0", "slot": "0"}),
        ("store+21 store+22", {"cards": "AH", "slots": "22"}),
        ("store+21 store+stock", {"cards": "??"}),
    ],
)
def test_a_refused_move_has_the_facts_that_the_player_sees(moves, metadata):
    start = deal(APOPHIS.with_house_rules(cells=1, face_down=True), number=1)
    assert refusal(replay, start, moves.split()).metadata == metadata


@pytest.mark.parametrize(
    ("rules", "given", "cause"),
    [
        (Rules(rows=1), {"piles": [["KH"]]}, "give `waste`, not `piles`"),
        (Rules(rows=1, reserve=1, cells=1), {}, "with its reserve and cells has 3 slots, not 1"),
        (APOPHIS, {"waste": ["KH"]}, "give `piles`, not `waste`"),
        (APOPHIS, {"piles": [["KH"], []]}, "Give each of them"),
        (APOPHIS, {"piles": [["KH", ""], [], []]}, "blank card"),
        (APOPHIS, {"piles": [["KH"], [], ["KH"]]}, "KH appears 2 times"),
        (APOPHIS, {"piles": [[], ["6H"], []]}, "do not divide"),
    ],
)
def test_an_inconsistent_table_is_refused_with_the_cause(rules, given, cause):
    error = refusal(setup, rules.with_house_rules(rows=1), pyramid=["KS"], **given)
    assert (type(error), error.reason) == (InvalidError, "INVALID_POSITION")
    assert cause in error.message


@pytest.mark.parametrize("win", Win)
def test_a_store_that_clears_the_pyramid_wins_unless_every_card_must_go(win):
    events, rules = [], Rules(rows=1, reserve=1, cells=1, win=win)
    after = play(setup(rules, pyramid=["6H", "7H", ""]), store(0), events)
    assert events == [Stored("6H", store(0), 2), RowCleared(0), *[Won()] * (win is Win.PYRAMID)]
    assert after.legal_moves == ([] if win is Win.PYRAMID else [remove(1, 2)])


def test_automatic_kings_leave_the_slots_then_the_piles_then_the_stock():
    house_rules = {"rows": 1, "decks": 2, "reserve": 1, "auto_kings": True, "stock_playable": True}
    events, piles = [], [["KD"], [], ["KC", "KS"]]
    rules = APOPHIS.with_house_rules(**house_rules)
    setup(rules, pyramid=["KS", "KH"], piles=piles, stock=["KH"], events=events)
    places = [(e.slots, e.piles, e.stock) for e in events if isinstance(e, Removed)]
    assert places == [
        ((0,), (), False),
        ((1,), (), False),
        ((), (0,), False),
        ((), (2,), False),
        ((), (2,), False),
        ((), (), True),
    ]


@pytest.mark.parametrize(("passes", "status"), [(1, Status.STUCK), (2, Status.PLAYING)])
def test_a_game_with_piles_is_not_stuck_while_a_redeal_brings_a_pair(passes, status):
    rules = APOPHIS.with_house_rules(rows=1, passes=passes)
    position = setup(rules, pyramid=["6H"], piles=[["7C", "2S"], ["JS", "2H"], ["JH", "JC", "2C"]])
    assert position.status is status


def test_the_librarys_tuples_keep_their_fields():
    assert Position._fields == ("rules", "slots", "talon", "cursor", "pass_number", "move_count")
    assert Move._fields == ("kind", "slots", "waste", "stock")
    start = deal(Rules(reserve=1, cells=1), number=1)
    assert {type(move) for move in play(start, DRAW).legal_moves} == {Move}
    assert type(play(start, store(21))) is Position
    assert isinstance(deal(APOPHIS), Position)
    assert isinstance(remove(piles=[0]), Move)
    assert remove(1, piles=[0]) not in {remove(1), remove(1, piles=[1])}


@pytest.mark.parametrize(
    "text", ["21+pile0", "pile0+pile2", "store+21", "store+pile1", "store+stock"]
)
def test_move_notation_round_trips(text):
    assert str(Move.parse(text.upper().replace("+", " + "))) == text


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (APOPHIS, "You may use any card that nothing covers, and the top card of each waste pile."),
        (APOPHIS, "A draw puts one card on each of the 3 waste piles."),
        (APOPHIS, "A redeal gathers the piles from the last to the first."),
        (SEVEN, "You may also use the 7 cards of the reserve."),
        (
            Rules(cells=2),
            "You may store a usable card in an empty cell, and use it from there later.",
        ),
        (
            Rules(rows=9, reserve=7, cells=1, challenge={"move_limit": 30}),
            "Each removal, store, draw and redeal that you make is a move.",
        ),
    ],
)
def test_the_sentences_state_the_table(rules, sentence):
    assert sentence in rule_sentences(rules)
