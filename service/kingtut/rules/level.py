"""The level: rules compiled into the one value that the engines, the API and the screens read."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING

from kingtut.rules.cards import DECK_SIZE, KING, SUITS
from kingtut.rules.fields import terms_in_use
from kingtut.rules.layout import Layout, SideSlot, pyramid_layout, read_layout
from kingtut.rules.scoring import USUAL_SCORING, Scoring

if TYPE_CHECKING:
    from kingtut.rules.rule_set import Rules

_RANKS = range(1, KING + 1)


class Pairing(IntEnum):
    SUM_13 = 1
    NEIGHBORS = 2


class Win(IntEnum):
    PYRAMID = 1
    ALL_CARDS = 2


def _pairs(pairing: Pairing, rank: int, other: int) -> bool:
    return rank + other == KING if pairing is Pairing.SUM_13 else abs(rank - other) <= 1


PARTNERS = {
    pairing: (0, *(sum(1 << b for b in _RANKS if _pairs(pairing, a, b)) for a in _RANKS))
    for pairing in Pairing
}
LONERS = {Pairing.SUM_13: 1 << KING, Pairing.NEIGHBORS: 0}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Level:
    """Read it as `rules.level`. A set of ranks is a mask, with bit `r` for rank `r`."""

    terms: frozenset[str]
    """The rules in use, all of which an engine must know."""

    layout: Layout
    side_slots: tuple[SideSlot, ...]
    """The reserve's slots and then the cells, which are numbered on from the layout's."""
    cells: range
    """The cells' slot numbers. It starts at the count of the slots that are dealt a card."""
    card_count: int
    copies_of_rank: int
    stock_size: int
    """Cards in the stock at the deal."""

    partners: tuple[int, ...]
    """For each rank, the ranks that pair with it. Rank 0, which is no card, has none."""
    loners: int
    """The ranks that go alone."""
    auto_kings: bool
    """Whether kings leave by themselves, which they do only where they go alone."""

    must_clear_all: bool
    """Whether the table counts as cleared only once every card is gone."""
    has_target: bool
    """With a target, meeting it wins and clearing the table loses. Without, clearing it wins."""
    target_rank: int
    target_count: int
    target_score: int
    move_limit: int
    """These four are the challenge's parts, each 0 when unused."""

    scoring: Scoring
    max_score: int
    """The start and all that can be gained, but for the points for a win."""

    hides_covered_cards: bool
    shows_stock_top: bool


@lru_cache(maxsize=256)
def compile_level(rules: "Rules") -> Level:
    layout = pyramid_layout(rules.rows) if rules.layout is None else read_layout(rules.layout)
    challenge, loners = rules.challenge, LONERS[rules.pairing]
    card_count, copies_of_rank = DECK_SIZE * rules.decks, len(SUITS) * rules.decks
    lone_cards = loners.bit_count() * copies_of_rank
    most_removals = lone_cards + (card_count - lone_cards) // 2
    scoring, layout_size = rules.scoring or USUAL_SCORING, len(layout.slots)
    for_cards = scoring.for_cards(most_removals, card_count, layout_size)
    for_rows = sum(map(scoring.for_row, range(len(layout.rows))))
    slots_dealt = layout_size + rules.reserve
    return Level(
        terms=terms_in_use(rules),
        layout=layout,
        side_slots=layout.side_slots(rules.reserve, rules.cells),
        cells=range(slots_dealt, slots_dealt + rules.cells),
        card_count=card_count,
        copies_of_rank=copies_of_rank,
        stock_size=card_count - slots_dealt,
        partners=PARTNERS[rules.pairing],
        loners=loners,
        auto_kings=rules.auto_kings and bool(loners),
        must_clear_all=rules.win is Win.ALL_CARDS,
        has_target=bool(challenge and (challenge.count or challenge.score)),
        target_rank=challenge.rank if challenge else 0,
        target_count=challenge.count if challenge else 0,
        target_score=challenge.score if challenge else 0,
        move_limit=challenge.move_limit if challenge else 0,
        scoring=scoring,
        max_score=scoring.start + for_cards + for_rows,
        hides_covered_cards=rules.face_down,
        shows_stock_top=rules.stock_playable,
    )
