"""A position that is written down reads back as itself, and a slip never makes it another."""

import json
import random
import string
from itertools import chain

from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import Challenge
from kingtut.cli.rule_options import RuleChoice
from kingtut.cli.solve.narration import picture
from kingtut.cli.solve.reading.files import read_games
from kingtut.cli.solve.reading.games import WrittenGame, counts_moves
from kingtut.rules.cards import FULL_DECK, names
from kingtut.rules.rule_set import values_in_use
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.shapes import piles_json
from tests.strategies import any_level, deal_numbers, random_game

EXAMPLES = settings(max_examples=80, derandomize=True, deadline=None)
SPELLINGS = [str, str.lower, lambda card: card.translate({84: "10", 72: "♥", 83: "♠"})]

every_variant = st.sampled_from([variant.rules for variant in VARIANTS_BY_ID.values()])
limited = every_variant.map(lambda r: r.with_house_rules(challenge=Challenge(move_limit=90)))
chances = st.integers(0, 10**9).map(random.Random)


@st.composite
def positions(draw):
    rules = draw(every_variant | any_level | limited)
    position = random_game(rules, draw(deal_numbers), draw(st.integers(0, 60)))[0][-1]
    # Text states the count of moves only where it matters.
    return position if counts_moves(rules) else position._replace(move_count=0)


def removed(position):
    cards = names(FULL_DECK * position.rules.decks)
    for card in filter(
        None, chain(position.pyramid, position.stock, position.waste, *position.piles)
    ):
        cards.remove(card)
    return cards


def parts_of(position, chance, *, lists_removed):
    """Each part as its label and its lines of words, in any order."""
    cells = [card or "--" for card in position.pyramid]
    rows = [[cells[slot] for slot in row] for row in position.rules.level.layout.rows]
    layouts = [[("pyramid", rows)], [(f"row {n}", [row]) for n, row in enumerate(rows, 1)]]
    dealt = position.rules.level.cells.start
    sides = {"reserve": cells[dealt - position.rules.reserve : dealt], "cells": cells[dealt:]}
    for layout in layouts:
        layout += [(label, [cards]) for label, cards in sides.items() if cards]
    piles = [(f"pile {number}", [pile]) for number, pile in enumerate(position.piles, 1)]
    if len(rows) > 1:
        layouts.append([("pyramid", [cells])])
    parts = [
        *chance.choice(layouts),
        ("stock", [position.stock]),
        *(piles or [("waste", [position.waste])]),
        *[("removed", [removed(position)])] * lists_removed,
    ]
    if position.pass_number > 1 or chance.random() < 0.5:
        parts.append(("pass", [[str(position.pass_number)]]))
    if counts_moves(position.rules):
        parts.append(("moves", [[str(position.move_count)]]))
    chance.shuffle(parts)
    return parts


def written(parts, chance):
    case = chance.choice([str.lower, str.upper, str.title])
    spelling, space = chance.choice(SPELLINGS), chance.choice([" ", ", ", "\t", ";"])
    after_label = chance.choice([": ", " ", ",", ":\n", "\n"])

    def part(label, lines):
        is_counter = any(word.isdecimal() for word in lines[0])
        text = "\n".join(space.join(map(spelling, words)) for words in lines)
        return case(label) + (": " if is_counter else after_label) + text

    return chance.choice(["\n", "\r\n", "\n\n"]).join(part(*each) for each in parts)


def as_json(position, chance):
    fields = [
        ("pyramid", position.pyramid),
        ("stock", position.stock),
        ("waste", position.waste),
        ("piles", piles_json(position.piles)),
        (chance.choice(["passNumber", "pass_number"]), position.pass_number),
        ("moveCount", position.move_count),
    ]
    chance.shuffle(fields)
    return json.dumps(dict(fields), indent=chance.choice([None, 2]))


def read(text, position):
    games = read_games([text], RuleChoice("", values_in_use(position.rules)))
    return [game.table if isinstance(game, WrittenGame) else game for game in games]


def assert_refused_or_same(text, position):
    games = read(text, position)
    assert games
    assert all(game == position for game in games if type(game) is type(position)), text


@EXAMPLES
@given(positions(), chances)
def test_a_position_reads_back_as_itself(position, chance):
    parts = parts_of(position, chance, lists_removed=chance.random() < 0.5)
    for text in written(parts, chance), as_json(position, chance), "\n".join(picture(position)):
        assert read(text, position) == [position], text
        assert read(f"Game 1\n{text}\n\nGame 2\n{text}", position) == [position] * 2, text


@EXAMPLES
@given(positions())
def test_a_table_without_suits_reads_back_as_itself(position):
    shown = list(picture(position, has_suits=False))
    (table,) = read("\n".join(shown), position)
    assert list(picture(table, has_suits=False)) == shown


@EXAMPLES
@given(positions(), chances)
def test_a_title_parts_two_games_whose_labels_differ(position, chance):
    first, second = (
        written(parts_of(position, chance, lists_removed=lists), chance) for lists in (False, True)
    )
    assert read(f"Game 1\n{first}\nGame 2\n{second}", position) == [position] * 2


@EXAMPLES
@given(positions(), chances)
def test_a_mistyped_or_doubled_card_makes_no_other_game(position, chance):
    # A card in the place of a removed one, or a twin, shows only against the list of the removed.
    parts = parts_of(position, chance, lists_removed=True)
    words = chance.choice(
        [line for label, lines in parts for line in lines if line and not line[0].isdecimal()]
    )
    index = chance.randrange(len(words))
    word = words[index]
    words[index : index + 1] = chance.choice(
        [
            [word, word],
            [chance.choice(names(FULL_DECK))],
            [word[::-1]],
            [word[0]],
            [mistyped(word, chance)],
        ]
    )
    assert_refused_or_same(written(parts, chance), position)


@EXAMPLES
@given(positions(), chances)
def test_a_misspelt_label_makes_no_other_game(position, chance):
    parts = parts_of(position, chance, lists_removed=chance.random() < 0.5)
    for index, (label, lines) in enumerate(parts):
        word, *number = label.split()
        misspelt = " ".join(chain([mistyped(word, chance)], number))
        text = written([*parts[:index], (misspelt, lines), *parts[index + 1 :]], chance)
        assert_refused_or_same(text, position)


def mistyped(word, chance):
    """With one letter dropped, added, changed, or swapped with the next."""
    at, letter = chance.randrange(len(word)), chance.choice(string.ascii_lowercase)
    front, back = word[:at], word[at:]
    swapped = back[1:2] + back[0] + back[2:]
    return front + chance.choice([back[1:], letter + back, letter + back[1:], swapped])
