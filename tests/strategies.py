"""Random rules, drawn from their declaration, and positions met in play.

`any_rules` are on a plain pyramid with no challenge. `any_level` adds layouts and challenges, and
`tables`: piles, a reserve, cells and scorings.
"""

import random
from contextlib import suppress
from enum import Enum

from hypothesis import strategies as st

from kingtut import VARIANTS, Challenge, InvalidError, Rules, Scoring, deal, play
from kingtut.rules.fields import declared
from kingtut.rules.layout import MAX_LINE_WIDTH, MAX_LINES, MAX_SLOTS
from kingtut.rules.variants import VARIANTS_BY_ID

LATER_RULES = ("layout", "challenge", "reserve", "cells", "waste_piles", "scoring")

chances = st.integers(0, 2**32).map(random.Random)


def random_value(chance, field):
    """Any value of a rule. A number is most often the default, a small one or the largest."""
    if field.kind is bool:
        return chance.random() < 0.4
    if issubclass(field.kind, Enum):
        return chance.choice([field.default, *field.kind])
    assert field.range, f"Teach this function to draw {field.name}."
    numbers = range(field.range[0], field.range[1] + 1)
    return chance.choice([int(field.default), *numbers[:4], numbers[-1], chance.choice(numbers)])


def random_values(chance, rules_class, **fixed):
    """Valid rules, or a valid challenge, with every field drawn that is not `fixed`."""
    fields = [field for field in declared(rules_class) if field.name not in fixed]
    for _ in range(100):
        drawn = {field.name: random_value(chance, field) for field in fields}
        with suppress(InvalidError):
            return rules_class(**drawn, **fixed)
    raise AssertionError(f"Nothing valid goes with {fixed}.")


def random_rules(chance, **fixed):
    """Rules that 1.0 knows. `random_level` and `random_table` add the others."""
    later = {field.name: field.default for field in declared(Rules) if field.name in LATER_RULES}
    return random_values(chance, Rules, **later | fixed)


def house_rules(max_rows=9):
    return st.builds(random_rules, chances, rows=st.integers(1, max_rows))


def random_layout(chance, max_cards=MAX_SLOTS):
    """A picture with gaps, piles, empty lines, and letters that deal it out of reading order."""
    cards = chance.randint(1, max_cards)
    width = min(chance.randint(1, cards + 4), MAX_LINE_WIDTH)
    letters, lines = chance.choice(["a", "ab", "abz"]), []
    while cards and len(lines) < MAX_LINES:
        line = ""
        is_empty = lines and chance.random() < 0.1
        while cards and len(line) < width and not is_empty:
            if chance.random() < 0.7:
                line += chance.choice(letters)
                cards -= 1
            line += "."
        lines.append(line.rstrip(".") or ".")
    return "/".join(lines) if any(line != "." for line in lines) else "a"


def random_challenge(chance, rules, max_moves=60):
    """Any mix of the three parts, with targets that short games sometimes meet."""
    parts = chance.sample(["cards", "score", "moves"], chance.choice([1, 1, 2, 3]))
    most = rules.level.max_score or 1
    return random_values(
        chance,
        Challenge,
        rank=chance.choice([13, chance.randint(1, 13)]) if "cards" in parts else 0,
        count=chance.randint(1, 4 * rules.decks) if "cards" in parts else 0,
        score=chance.randint(1, min(most, chance.choice([60, 300, most])))
        if "score" in parts
        else 0,
        move_limit=chance.randint(1, max_moves) if "moves" in parts else 0,
    )


def random_level(chance, rules, max_cards=MAX_SLOTS, max_moves=60):
    """These rules with a random layout, a random challenge, or both."""
    kind = chance.choice(["layout", "challenge", "both"])
    if kind != "challenge":
        layout = random_layout(chance, min(max_cards, rules.level.card_count))
        rules = rules.with_house_rules(layout=layout)
    if kind != "layout":
        rules = rules.with_house_rules(challenge=random_challenge(chance, rules, max_moves))
    return rules


def random_scoring(chance):
    """Any mix of the parts, with values that compete, and lists that fall or rise."""

    def value(field):
        if field.kind is tuple:
            return [chance.choice([0, 3, 20, 100]) for _ in range(chance.randint(1, 4))]
        return chance.choice([1, 2, 5, 15, 40, field.range[1]])

    share = chance.choice([0.2, 0.5, 0.9])
    return Scoring(**{f.name: value(f) for f in declared(Scoring) if chance.random() < share})


def random_table(chance, rules, parts=None):
    """These rules with some `parts` of "reserve", "cells", "piles" and "scoring", as far as fit."""
    parts = parts or chance.sample(["reserve", "cells", "piles", "scoring"], chance.randint(1, 3))
    piles = chance.randint(2, 3)
    changes = {
        "reserve": {"reserve": chance.choice([1, 2, 3, 7])},
        "cells": {"cells": chance.randint(1, 2)},
        "piles": {
            "waste_piles": piles,
            "draw_count": piles,
            "passes": chance.choice([1, 2, 3, 10]),
        },
        "scoring": {"scoring": random_scoring(chance)},
    }
    for part in parts:
        with suppress(InvalidError):
            rules = rules.with_house_rules(**changes[part])
    return rules


def tables(max_rows=9, max_cards=MAX_SLOTS, max_moves=60):
    """Rules with piles, a reserve, cells or a scoring, and at times a layout or a challenge."""

    def build(chance, rules):
        rules = random_table(chance, rules)
        if chance.random() < 0.5:
            with suppress(InvalidError):
                return random_level(chance, rules, max_cards, max_moves)
        return rules

    return st.builds(build, chances, house_rules(max_rows))


def levels(max_rows=9, max_cards=MAX_SLOTS, max_moves=60):
    limits = st.just(max_cards), st.just(max_moves)
    return st.builds(random_level, chances, house_rules(max_rows), *limits)


any_rules = st.sampled_from([variant.rules for variant in VARIANTS.values()]) | house_rules()
any_level = st.one_of(
    st.sampled_from([variant.rules for variant in VARIANTS_BY_ID.values()]),
    house_rules(),
    levels(),
    tables(),
)
deal_numbers = st.integers(1, 10**6)


def random_game(rules, number, length=120):
    """The positions of one seeded game that prefers removals, and the moves between them."""
    chance = random.Random(number)
    positions, moves = [deal(rules, number=number)], []
    while len(moves) < length and (legal := positions[-1].legal_moves):
        removals = [move for move in legal if move.kind == "remove"]
        moves.append(chance.choice(removals if removals and chance.random() < 0.8 else legal))
        positions.append(play(positions[-1], moves[-1]))
    return positions, moves


def with_unseen_cards_shuffled(position, chance):
    rules, slots, talon, cursor, pass_number = position[:5]
    cards = bytearray(slots + talon)
    unseen = [i for i, card in enumerate(slots) if card and i not in position.exposed]
    unseen *= rules.face_down
    if pass_number == 1:
        unseen += range(len(slots) + cursor + rules.stock_playable, len(cards))
    for place, card in zip(
        unseen, chance.sample([cards[i] for i in unseen], len(unseen)), strict=True
    ):
        cards[place] = card
    return position._replace(slots=bytes(cards[: len(slots)]), talon=bytes(cards[len(slots) :]))


def hideable(position):
    """The indexes into the slots and the talon at which a card may be unknown."""
    slots = position.slots
    covered = [slot for slot, card in enumerate(slots) if card and slot not in position.exposed]
    first = len(slots) + position.cursor + position.rules.stock_playable
    return covered + list(range(first, len(slots) + len(position.talon)))
