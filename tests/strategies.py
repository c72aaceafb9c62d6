"""Hypothesis strategies for rules and for positions met in play."""

import random

from hypothesis import strategies as st

from kingtut import VARIANTS, Pairing, Rules, Win, deal, play


@st.composite
def house_rules(draw, max_rows=9):
    face_down, cover_pairs = draw(st.sampled_from([(False, False), (True, False), (False, True)]))
    return Rules(
        rows=draw(st.integers(1, max_rows)),
        decks=draw(st.integers(1, 2)),
        draw_count=draw(st.integers(1, 5)),
        passes=draw(st.sampled_from([0, 1, 2, 3, 100])),
        pairing=draw(st.sampled_from(Pairing)),
        win=draw(st.sampled_from(Win)),
        stock_playable=draw(st.booleans()),
        auto_kings=draw(st.booleans()),
        face_down=face_down,
        cover_pairs=cover_pairs,
    )


any_rules = st.sampled_from([variant.rules for variant in VARIANTS.values()]) | house_rules()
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
    rules, slots, talon, cursor, pass_number, _ = position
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
