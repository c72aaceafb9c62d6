"""`kingtut solve` with piles, a reserve, cells and scorings."""

import json
import re

import pytest

from kingtut import DRAW, REDEAL, Win, deal, find_variant, play, replay
from kingtut.rules.cards import parse_cards
from kingtut.rules.moves import removal, storing
from kingtut.shapes import move_from_json
from tests.api.direct import call
from tests.cli.test_solve import solve
from tests.cli.test_solve_files import CARDS, IN_PLAY, PICTURE, PYRAMID, STOCK, read, tables


def cards(start, stop=None):
    return " ".join(CARDS[0][start:stop])


RESERVE, REST = cards(28, 35), cards(35)
SEVEN = {"variant": "pyramid-seven", "cells": 1}
APOPHIS = {"variant": "apophis"}
DRAWN = f"{IN_PLAY}\nStock: {cards(31)}"


@pytest.mark.parametrize(
    "text",
    [
        cards(0),
        f"{PICTURE}\n{RESERVE}\n{REST}",
        f"{PYRAMID}\n{RESERVE}\nStock: {REST}",
        f"Pyramid: {PYRAMID} {RESERVE}\nStock: {REST}",
        f"Free cell: empty\nStock: {cards(35, 51)}\n{cards(51)}\nReserve\n{RESERVE}\n{PICTURE}",
        f"pyramid,reserve,stock\n{PYRAMID},{RESERVE},{REST}",
        json.dumps({"deck": CARDS[0]}),
    ],
    ids=lambda text: text[:12],
)
def test_a_deck_deals_the_layout_then_the_reserve_then_the_stock(text):
    table = deal(find_variant("pyramid-seven").rules.with_house_rules(cells=1), number=1)
    assert [(game.table, game.warning) for game in read(text, **SEVEN)] == [(table, "")]


@pytest.mark.parametrize("label", ["Pile ", "waste pile ", "Waste"])
def test_piles_are_counted_from_1(label):
    text = f"{DRAWN}\n{label}3: 4D\n{label}1: 4H\n{label}2: AC"
    table = replay(deal("apophis", number=1), ["23+26", "draw"])
    assert tables(text, **APOPHIS) == [table._replace(move_count=0)]


def test_a_reply_of_the_api_is_read_with_its_piles_and_cells():
    house_rules = {"cells": 1, "reserve": 2, "scoring": {"win": [5, 3]}}
    game = call("NewGame", {**APOPHIS, "houseRules": house_rules, "number": "1", "open": True})
    moves = [{"draw": {}}, {"store": {"piles": [1]}}]
    reply = call("ApplyMoves", {"state": game["game"]["state"], "moves": moves})
    start = deal(find_variant("apophis").rules.with_house_rules(**house_rules), number=1)
    assert tables(json.dumps(reply)) == [replay(start, ["draw", "store+pile1"])]


def test_broken_json_is_one_fault_though_its_piles_are_objects_too():
    piles = [{"cards": [card]} for card in CARDS[0][28:31]]
    broken = json.dumps({"pyramid": PYRAMID, "piles": piles}, indent=1).replace(",", "", 1)
    bad, good = read(f"{broken}\n{json.dumps({'deck': CARDS[0]})}", **APOPHIS)
    assert (bad.source, good.table) == ((1, broken.count("\n") + 1), deal("apophis", number=1))


def as_json(**fields):
    return json.dumps({"pyramid": PYRAMID, "stock": cards(31), **fields})


@pytest.mark.parametrize(
    ("rules", "text", "fault"),
    [
        (SEVEN, f"{PICTURE}\n{REST}\n{RESERVE}", "last line may be the reserve"),
        (SEVEN, f"pyramid,stock,reserve\n{PYRAMID},{REST},{RESERVE}", "header on line 1"),
        (SEVEN, f"{PICTURE}\nStock: {STOCK}", "has no reserve"),
        (SEVEN, f"{PICTURE}\nReserve: {STOCK}", "reserve has 24 cards, not 7"),
        (SEVEN, f"{IN_PLAY}\n{RESERVE}", "Label the reserve and the stock"),
        (SEVEN, f"{IN_PLAY}\nReserve: 4H AC\nStock: {REST}", "where its gaps are"),
        (SEVEN, f"{IN_PLAY}\nReserve: {RESERVE}\nCell: KS KD", "has 2 cards, not 1"),
        ({"cells": 1}, f"{' '.join(IN_PLAY.split())} 4H", "Label the cells and the stock"),
        ({"cells": 1}, as_json(), "with its cells has 28 cards, not 29"),
        ({"cells": 1}, as_json(cells=["KS"]), 'at the end of "pyramid"'),
        (APOPHIS, f"{DRAWN}\nWaste: 4H AC 4D", 'from "pile 1" to "pile 3"'),
        (APOPHIS, f"{DRAWN}\nPile 0: 4H\nPile 1: AC\nPile 2: 4D", 'from "pile 1" to "pile 3"'),
        (APOPHIS, f"{DRAWN}\n\nPile: 4H\nPile: AC\nPile: 4D", '"Pile" is not a label'),
        (APOPHIS, f"pyramid,stock,pile 1,pile 2\n{cards(0)}", "header on line 1"),
        (APOPHIS, as_json(waste=["4H", "AC", "4D"]), "give `piles`, not `waste`"),
        (APOPHIS, as_json(piles=["4H", "AC 4D"]), "has 3 piles"),
        (APOPHIS, as_json(piles=[{"top": "4H"}] * 3), '"piles" is a list'),
        ({}, as_json(piles=[{"cards": [card]} for card in CARDS[0][28:31]]), "one waste"),
        ({}, f"{DRAWN}\nPile 1: 4H\nPile 2: AC\nPile 3: 4D", "check the variant"),
        ({"scoring": {"move_cost": 1}}, f"{IN_PLAY}\nStock: {STOCK}", "Moves cost points"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_could_be_another_game_is_refused(rules, text, fault):
    assert fault in " ".join(game.fault for game in read(text, **rules))


SMALL = {"rows": 4, "reserve": 1, "cells": 1, "win": Win.PYRAMID, "scoring": {"move_cost": 2}}
SMALL_DEAL = deal(find_variant("apophis").rules.with_house_rules(**SMALL), number=1)
SMALL_FLAGS = "--variant apophis --rows 4 --reserve 1 --cells 1 --win pyramid --scoring move-cost=2"


@pytest.mark.parametrize("goal", ["win", "fewest-moves", "best-score"])
def test_json_moves_replay_to_their_score(capsys, goal):
    out = solve(capsys, *SMALL_FLAGS.split(), "--numbers", "1", "--goal", goal, "--json")[1]
    reply = json.loads(out)
    end = replay(SMALL_DEAL, map(move_from_json, reply["moves"]))
    assert end.is_won and reply["score"] == end.score < 0


def test_a_person_can_follow_stores_and_piles(capsys):
    out = solve(capsys, *SMALL_FLAGS.split(), "--numbers", "1", "--goal", "fewest-moves")[1]
    assert "(pile " in out and "Store " in out
    position = SMALL_DEAL
    for first, last, step in re.findall(r"^ *(\d+)-?(\d*)\. (.*)", out, re.MULTILINE):
        step = step.replace("10", "T")
        if step.startswith("Draw"):
            position = replay(position, [DRAW] * (int(last or first) - int(first) + 1))
        for card, pile in re.findall(r"(\w\w) (?:on |\()pile (\d)", step):
            assert position.piles[int(pile) - 1][-1] == card
        if step.startswith("Stack"):
            position = play(position, REDEAL)
        elif named := parse_cards(" ".join(re.findall(r"(\w\w) \(", step))):
            places = [place for place, card in position.playable().items() if card in named]
            position = play(position, (storing if "Store" in step else removal)(*places))
    assert position.is_won
    assert f"for {position.score} points." in out


def test_next_card_last_leaves_the_piles_as_they_are(capsys, tmp_path):
    file = tmp_path / "game.txt"
    file.write_text("Row 1: KS\nStock: 6H 7C\nPile 1: 2C JD\nPile 2:\nPile 3: KD")
    out = solve(capsys, str(file), "--variant", "apophis", "--rows", "1", "--next-card-last")[1]
    assert out.startswith("The game in progress on lines 1-5: winnable")
    assert re.search(r"Stock: 7C 6H .*\n  Pile 1: 2C JD .*\n  Pile 2:\n  Pile 3: KD ", out)
