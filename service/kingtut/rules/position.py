"""A position, and everything that can be read from it: legal moves, status and score."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from kingtut.rules.cards import KING, RANK_OF, names
from kingtut.rules.challenge import Loss, Progress, Target
from kingtut.rules.layout import Outline
from kingtut.rules.moves import DRAW, REDEAL, Move, removal, storing
from kingtut.rules.places import STOCK, WASTE, Place
from kingtut.rules.rule_set import Rules

MAX_MOVES = 1_000_000


class Status(IntEnum):
    PLAYING = 1
    WON = 2
    STUCK = 3
    LOST = 4


class Position(NamedTuple):
    """One moment of a game. It is immutable, so an undo is an older position.

    Get one from `deal` or `setup`, which check their input, and the next from `play`. Read
    `pyramid`, `stock`, `waste` and `piles`: `slots`, `talon` and `cursor` are the engine's own.
    """

    rules: Rules
    slots: bytes
    talon: bytes
    """The waste from its bottom card, then the stock from its top. Draws never reorder it."""
    cursor: int
    """How much of the talon is waste."""
    pass_number: int
    move_count: int

    @property
    def pyramid(self) -> list[str]:
        """Each slot's card, face down or not; "" for an empty slot."""
        return names(self.slots)

    @property
    def stock(self) -> list[str]:
        """The stock, next card first."""
        return names(self.talon[self.cursor :])

    @property
    def waste(self) -> list[str]:
        """The waste, top card last."""
        return names(self.talon[: self.cursor])

    @property
    def piles(self) -> list[list[str]]:
        """In a game with several waste piles, each one, top card last."""
        return []

    @property
    def stock_count(self) -> int:
        return len(self.talon) - self.cursor

    @property
    def outline(self) -> Outline:
        return self.rules.level.layout.outline(self.slots)

    @property
    def exposed(self) -> tuple[int, ...]:
        """The slots whose card nothing covers, ascending."""
        return self.outline.exposed

    @property
    def discard_count(self) -> int:
        on_table = len(self.slots) - self.slots.count(0) + len(self.talon)
        return self.rules.level.card_count - on_table

    def discards_of(self, rank: int) -> int:
        """How many cards of this rank have left the table."""
        on_table = (self.slots + self.talon).translate(RANK_OF).count(rank)
        return self.rules.level.copies_of_rank - on_table

    @property
    def score(self) -> int:
        scoring, points = self.rules.level.scoring, _points_for_play(self)
        if scoring.has_win_bonus and self.is_won:
            return points + scoring.for_win(self.pass_number, self.stock_count)
        return points

    @property
    def progress(self) -> Progress | None:
        """How far the challenge has come, if there is one."""
        challenge = self.rules.challenge
        if challenge is None:
            return None
        count, limit = challenge.count, challenge.move_limit
        return Progress(
            cards=Target(self.discards_of(challenge.rank), count) if count else None,
            score=Target(_points_for_play(self), challenge.score) if challenge.score else None,
            moves_left=max(limit - self.move_count, 0) if limit else None,
        )

    @property
    def is_cleared(self) -> bool:
        """Whether all that the rule `win` names is gone."""
        if self.slots[0]:  # In most layouts this card is the last to go.
            return False
        level = self.rules.level
        if level.must_clear_all:
            return not any(self.slots) and not self.talon
        return not any(self.slots[: len(level.layout.slots)])

    @property
    def is_won(self) -> bool:
        level = self.rules.level
        if level.move_limit and self.move_count > level.move_limit:
            return False
        return _meets_targets(self) if level.has_target else self.is_cleared

    @property
    def loss(self) -> Loss | None:
        """Why the challenge has failed, if it has."""
        if self.rules.challenge is None or self.is_won:
            return None
        if self.is_cleared and not _meets_targets(self):
            return Loss.TARGET_MISSED
        limit = self.rules.level.move_limit
        return Loss.OUT_OF_MOVES if limit and self.move_count >= limit else None

    @property
    def is_over(self) -> bool:
        """Whether the game is won or lost. A stuck game is not over: draws stay legal."""
        if self.rules.challenge is None:
            return self.is_cleared
        return self.is_won or self.loss is not None

    @property
    def has_spare_pass(self) -> bool:
        return self.pass_number != self.rules.passes

    @property
    def has_seen_stock(self) -> bool:
        return self.pass_number > 1 or not self.stock_count

    @property
    def status(self) -> Status:
        if self.is_over:
            return Status.WON if self.is_won else Status.LOST
        # Before the whole stock is seen, "stuck" would tell the player about cards in it.
        if self.has_seen_stock and not (self.can_reach_removal() or _can_reach_store(self)):
            return Status.STUCK
        return Status.PLAYING

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal move: the removals, the stores, then the draw or the redeal."""
        if self.is_over or self.move_count >= MAX_MOVES:
            return []
        moves = removals(self)
        if self.rules.cells and self.free_cell is not None:
            cells = self.rules.level.cells
            moves += [storing(place) for place in self.playable() if place not in cells]
        if turn := self.next_turn:
            moves.append(turn)
        return moves

    @property
    def next_turn(self) -> Move | None:
        """The draw or the redeal that the stock allows, if either."""
        if self.cursor < len(self.talon):
            return DRAW
        return REDEAL if self.talon and self.has_spare_pass else None

    @property
    def free_cell(self) -> int | None:
        """The slot of the lowest empty cell."""
        return next((cell for cell in self.rules.level.cells if not self.slots[cell]), None)

    def playable(self) -> dict[Place, int]:
        """Each place that holds a playable card, in their order, with that card."""
        slots = self.slots
        cards = {slot: slots[slot] for slot in self.outline.exposed}
        for place, index in self.tops().items():
            if place != STOCK or self.rules.stock_playable:
                cards[place] = self.talon[index]
        return cards

    def card_at(self, place: Place) -> int:
        """The card in a slot or on top of a pile, playable or not; 0 for none."""
        if place < WASTE:
            return self.slots[place]
        index = self.tops().get(place)
        return 0 if index is None else self.talon[index]

    # A game with several piles overrides the rest.

    def without(self, places: Sequence[Place], moves: int) -> "Position":
        """The position without the cards in these places, and this many moves later."""
        rules, slots, talon, cursor, pass_number, move_count = self
        start, end = cursor - (WASTE in places), cursor + (STOCK in places)
        slots, talon = emptied(slots, places), talon[:start] + talon[end:]
        return Position(rules, slots, talon, start, pass_number, move_count + moves)

    def tops(self) -> dict[Place, int]:
        """Where in the talon the top cards of the waste and the stock lie, if they have one."""
        tops = {WASTE: self.cursor - 1} if self.cursor else {}
        if self.cursor < len(self.talon):
            tops[STOCK] = self.cursor
        return tops

    def turned(self) -> "Position":
        """The position after a draw, or after a redeal if the stock is empty. No king leaves."""
        rules, slots, talon, cursor, pass_number, move_count = self
        if cursor < len(talon):
            cursor = min(cursor + rules.draw_count, len(talon))
            return Position(rules, slots, talon, cursor, pass_number, move_count + 1)
        return Position(rules, slots, talon, 0, pass_number + 1, move_count + 1)

    def can_reach_removal(self) -> bool:
        """Whether there is a removal here, or after any run of draws and redeals."""
        partners, wanted = self.rules.level.partners, self.rules.level.loners
        for slot in self.outline.exposed:
            wanted |= partners[RANK_OF[self.slots[slot]]]
        # Rank 0 pads both ends: an empty pile's top, which pairs with nothing.
        ranks = b"\0" + self.talon.translate(RANK_OF) + b"\0"
        for cursor in _reachable_cursors(self):
            waste_top, stock_top = ranks[cursor], ranks[cursor + 1]
            if wanted >> waste_top & 1:
                return True
            if self.rules.stock_playable and (wanted | partners[waste_top]) >> stock_top & 1:
                return True
        return bool(removals(self))


def emptied(slots: bytes, places: Sequence[Place]) -> bytes:
    """The slots, with no card in those that are among these places."""
    cards = bytearray(slots)
    for place in places:
        if place < WASTE:
            cards[place] = 0
    return bytes(cards)


def _points_for_play(position: Position) -> int:
    """The score without the points for a win, which is what a challenge counts."""
    level, outline, cards = position.rules.level, position.outline, position.discard_count
    scoring = level.scoring
    lone_kings = position.discards_of(KING) if level.loners else 0
    points = scoring.start + scoring.for_cards((cards + lone_kings) // 2, cards, outline.emptied)
    for row in outline.cleared_rows:
        points += scoring.for_row(row)
    return points - scoring.cost(position.move_count, position.pass_number - 1)


def _meets_targets(position: Position) -> bool:
    level = position.rules.level
    if level.target_count and position.discards_of(level.target_rank) < level.target_count:
        return False
    return not level.target_score or _points_for_play(position) >= level.target_score


def removals(position: Position) -> list[Move]:
    rules, slots = position.rules, position.slots
    partners, loners = rules.level.partners, rules.level.loners
    cards = position.playable().items()
    moves = []
    earlier = 0
    for place, card in cards:
        rank = RANK_OF[card]
        if loners >> rank & 1:
            moves.append(removal(place))
        elif partners[rank] & earlier:
            for other, other_card in cards:
                if other < place and partners[rank] >> RANK_OF[other_card] & 1:
                    moves.append(removal(other, place))
        earlier |= 1 << rank
    if rules.cover_pairs:
        for first, second in position.outline.cover_pairs:
            if partners[RANK_OF[slots[first]]] >> RANK_OF[slots[second]] & 1:
                moves.append(removal(first, second))
    return moves


def _can_reach_store(position: Position) -> bool:
    """Whether a cell is free while any card is not in one. Such a card is, or can be, playable."""
    outside_cells = position.slots[: position.rules.level.cells.start] + position.talon
    return position.free_cell is not None and any(outside_cells)


def _reachable_cursors(position: Position) -> Iterator[int]:
    """Every length of waste that draws and redeals alone lead to, nearest first, with repeats."""
    size, step = len(position.talon), position.rules.draw_count
    yield from range(position.cursor, size, step)
    yield size
    if position.has_spare_pass:
        yield from range(0, size, step)
