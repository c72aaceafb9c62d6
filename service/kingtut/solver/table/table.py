"""A position on a mutable table, for playing games by the thousand.

Daily deals depend on the order in which `find_moves` lists moves and on the numbers that `roll`
gives, so neither may ever change.
"""

from kingtut.rules import places
from kingtut.rules.cards import RANK_OF
from kingtut.rules.level import Level
from kingtut.rules.moves import DRAW, REDEAL, Move, removal, storing
from kingtut.rules.piles import PiledPosition
from kingtut.rules.position import Position
from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.known_rules import ONE_TALON, TABLES_AND_SCORING, KnownRules, check_capacity
from kingtut.solver.parts.geometry import geometry_of
from kingtut.solver.table import states, talons
from kingtut.solver.table.points import Points

KNOWN_RULES = KnownRules("The solver", ONE_TALON + TABLES_AND_SCORING)

TURN = -1
"""In a recorded line a move is its index in the table's list, and this is a draw or a redeal."""

# Park and Miller's generator.
_MODULUS = 2**31 - 1
_MULTIPLIER = 48271


class Table:
    """The rules and the cards of one game, and the `state` that they are played in.

    To keep a state, give the table a copy with `go_on_in`. To go back, set `state` again.
    """

    def __init__(self, position: Position) -> None:
        KNOWN_RULES.check(position.rules)
        check_capacity(position)
        if not native.COMPILED:
            self.rank, self.alike = native.array(capacity.CARDS), native.array(capacity.CARDS)
            self.takers, self.taken = native.array(capacity.RANKS), native.array(capacity.CARDS)
            self.first, self.second = native.array(capacity.MOVES), native.array(capacity.MOVES)
            self._loose_places = native.array(capacity.LOOSE)
            self._loose_ranks = native.array(capacity.LOOSE)
        self._read_rules(position)
        self._read_ending(position.rules.level)
        self._block = bytearray(2 * states.BYTES)
        self._start = states.state_at(native.address(self._block), 0)
        self._own = states.state_at(native.address(self._block), 1)
        self._read_cards(position)
        self.read_ranks()
        deck = position.slots[: self.first_cell] + position.talon
        self._seed = 1 + int.from_bytes(deck, "big") % (_MODULUS - 1)
        self.restart()

    def _read_rules(self, position: Position) -> None:
        rules, level = position.rules, position.rules.level
        self.geometry = geometry_of(level.layout, rules.cover_pairs)
        self.points = Points(level, self.geometry)
        self.layout = masks.EMPTY  # The mask of its slots.
        for row in range(self.geometry.row_count):
            self.layout |= self.geometry.rows[row]
        self.first_cell, self.cell_count = level.cells.start, rules.cells
        self.draw_count, self.pile_count = rules.draw_count, rules.waste_piles
        self.passes, self.stock_playable = rules.passes, rules.stock_playable
        self.cover_pairs, self.auto_kings = rules.cover_pairs, level.auto_kings
        self.partners, self.loners = list(level.partners), level.loners

    def _read_ending(self, level: Level) -> None:
        self.must_clear_all, self.has_target = level.must_clear_all, level.has_target
        self.target_rank, self.target_score = level.target_rank, level.target_score
        self.spare = level.copies_of_rank - level.target_count  # Of the target rank, may stay.
        self.move_limit = level.move_limit

    def _read_cards(self, position: Position) -> None:
        start, slots = self._start, position.slots.translate(RANK_OF)
        talon = position.talon.translate(RANK_OF)
        # The cards of the talon are numbered on from the reserve's, so those in cells come last.
        ranks = slots[: self.first_cell] + talon + slots[self.first_cell :]
        self.last_card = len(ranks)
        for card in range(1, self.last_card + 1):
            self.rank[card], self.alike[card] = ranks[card - 1], card
        start.card_count = len(ranks) - ranks.count(0)
        for slot in range(self.first_cell):
            start.slots |= masks.bit_if(slot, slots[slot] != 0)
        start.talon_size = len(talon)
        for index in range(start.talon_size):
            start.talon[index] = self.first_cell + index + 1
        for cell in range(self.cell_count):
            if slots[self.first_cell + cell]:
                start.cells[cell] = self.first_cell + start.talon_size + cell + 1
        start.ends[0] = position.cursor
        if isinstance(position, PiledPosition):
            for pile in range(1, self.pile_count):
                start.ends[pile] = start.ends[pile - 1] - position.pile_sizes[pile - 1]
        start.pass_number, start.move_count = position.pass_number, position.move_count
        self.words = states.HEAD_WORDS + (start.talon_size + 7) // 8

    def read_ranks(self) -> None:
        """Work out what follows from `rank` and `partners`. Call it after changing either."""
        start = self._start
        start.tally = start.layout_tally = start.exposed = self.kings = 0
        for card in range(1, self.last_card + 1):
            start.tally += tallies.one(self.rank[card])
        for rank in range(capacity.RANKS):
            self.takers[rank] = masks.EMPTY
        rest = start.slots
        while rest:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            self._read_slot(slot, self.rank[slot + 1])

    def _read_slot(self, slot: int, rank: int) -> None:
        start = self._start
        start.exposed |= masks.bit_if(slot, not self.geometry.covers[slot] & start.slots)
        if masks.has(self.layout, slot):
            start.layout_tally += tallies.one(rank)
        self.kings |= masks.bit_if(slot, masks.has(self.loners, rank))
        for other in range(capacity.RANKS):
            self.takers[other] |= masks.bit_if(slot, masks.has(self.partners[other], rank))

    def forget_suits(self) -> None:
        """Let one card stand for its rank in the talon and the cells, so that more states match."""
        for card in range(1, self.last_card + 1):
            self.alike[card] = 1
            while self.rank[self.alike[card]] != self.rank[card]:
                self.alike[card] += 1
        for index in range(self._start.talon_size):
            self._start.talon[index] = self.alike[self._start.talon[index]]
        for cell in range(self.cell_count):
            self._start.cells[cell] = self.alike[self._start.cells[cell]]
        self.restart()

    def restart(self) -> None:
        self.state = self._start
        self.go_on_in(self._own)
        self._take_auto_kings()

    def go_on_in(self, state: states.State) -> None:
        """Play on in a copy, which is written to `state`. The state so far stays as it is."""
        states.copy(self.state, state, self.words)
        self.state = state

    def is_cleared(self) -> bool:
        if self.must_clear_all:
            return not self.state.card_count
        return not self.state.slots & self.layout

    def is_won(self) -> bool:
        if 0 < self.move_limit < self.state.move_count:
            return False
        if not self.has_target:
            return self.is_cleared()
        if self.target_cards_to_go() > 0:
            return False
        return not self.target_score or self.points.for_play(self.state) >= self.target_score

    def is_over(self) -> bool:
        """Whether the game is won or lost."""
        return self.is_won() or self.is_cleared() or 0 < self.move_limit <= self.state.move_count

    def target_cards_to_go(self) -> int:
        """How many more cards of the target rank must leave. It may be below zero."""
        return tallies.count(self.state.tally, self.target_rank) - self.spare

    def score(self) -> int:
        bonus = self.points.for_win(self.state) if self.is_won() else 0
        return self.points.for_play(self.state) + bonus

    def card_at(self, place: int) -> int:
        """The card of a slot that has one, or what lies in a cell or on top; 0 for none."""
        if place < self.first_cell:
            return place + 1
        if place < states.FIRST_PILE:
            return self.state.cells[place - self.first_cell]
        index = states.top_index(self.state, place)
        return self.state.talon[index] if index >= 0 else 0

    def rank_at(self, place: int) -> int:
        return self.rank[self.card_at(place)]

    def free_cell(self) -> int:
        """The lowest empty cell, counted from 0; or -1."""
        for cell in range(self.cell_count):
            if not self.state.cells[cell]:
                return cell
        return -1

    def find_moves(self, tops_only: bool) -> int:
        """List the removals and then the stores in `first` and `second`, and count them.

        With `tops_only`, it lists those that take a card from the talon.
        """
        self._listed = 0
        exposed = rest = self.state.exposed
        while rest and not tops_only:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            self._list_with_slots(slot, self.rank[slot + 1], exposed & masks.below(slot))
        loose = self._find_loose()
        for nth in range(loose):
            place, rank = self._loose_places[nth], self._loose_ranks[nth]
            if place >= states.FIRST_PILE or not tops_only:
                self._list_with_slots(place, rank, exposed)
                for earlier in range(nth):
                    if masks.has(self.partners[rank], self._loose_ranks[earlier]):
                        self._list(self._loose_places[earlier], place)
        if self.cover_pairs and not tops_only:
            self._list_cover_pairs()
        self.removal_count = self._listed
        if self.free_cell() >= 0:
            self._list_stores(masks.EMPTY if tops_only else exposed, loose)
        return self._listed

    def _find_loose(self) -> int:
        """Note the playable cards of the cells, the piles and the stock, and count them."""
        count = 0
        for cell in range(self.cell_count):
            count = self._note_loose(count, self.first_cell + cell)
        for pile in range(self.pile_count):
            count = self._note_loose(count, states.FIRST_PILE + pile)
        return self._note_loose(count, states.STOCK) if self.stock_playable else count

    def _note_loose(self, count: int, place: int) -> int:
        card = self.card_at(place)
        self._loose_places[count], self._loose_ranks[count] = place, self.rank[card]
        return count + (card != 0)

    def _list_with_slots(self, place: int, rank: int, slots: Mask) -> None:
        """List a card alone if it is a king, or with each of these slots that pairs with it."""
        if masks.has(self.loners, rank):
            self._list(place, place)
        slots &= self.takers[rank]
        while slots:
            self._list(masks.lowest(slots), place)
            slots = masks.without_lowest(slots)

    def _list_cover_pairs(self) -> None:
        covered = self.state.slots & ~self.state.exposed
        while covered:
            slot = masks.lowest(covered)
            covered = masks.without_lowest(covered)
            covers = self.geometry.covers[slot] & self.state.slots
            is_alone = not masks.without_lowest(covers)
            if is_alone and covers & self.state.exposed & self.takers[self.rank[slot + 1]]:
                self._list(slot, masks.lowest(covers))

    def _list_stores(self, slots: Mask, loose: int) -> None:
        while slots:
            self._list(masks.lowest(slots), states.INTO_CELL)
            slots = masks.without_lowest(slots)
        for nth in range(loose):
            if self._loose_places[nth] >= states.FIRST_PILE:
                self._list(self._loose_places[nth], states.INTO_CELL)

    def _list(self, first: int, second: int) -> None:
        self.first[self._listed], self.second[self._listed] = first, second
        self._listed += 1

    def take(self, first: int, second: int) -> None:
        """Make a legal removal or store."""
        if second == states.INTO_CELL:
            cell = self.free_cell()
            self.state.cells[cell] = self.alike[self._lift(first)]
        else:
            self._discard(first)
            if second != first:
                self._discard(second)
        self.state.move_count += 1
        self._take_auto_kings()

    def can_draw(self) -> bool:
        return states.stock_count(self.state) > 0

    def can_turn(self) -> bool:
        return self.can_draw() or (self.state.talon_size > 0 and not self.is_last_pass())

    def is_last_pass(self) -> bool:
        return self.state.pass_number == self.passes

    def turn(self) -> None:
        """Draw, or redeal if the stock is empty."""
        cards = min(self.draw_count, states.stock_count(self.state))
        if not cards:
            talons.redeal(self.state)
        elif self.pile_count == 1:
            self.state.ends[0] += cards
        else:
            for pile in range(cards):
                talons.draw_onto(self.state, pile)
        self.state.move_count += 1
        self._take_auto_kings()

    def _lift(self, place: int) -> int:
        """Take the card from a place, and return it."""
        state, card = self.state, self.card_at(place)
        if place >= states.FIRST_PILE:
            talons.cut(state, states.top_index(state, place))
        elif place >= self.first_cell:
            state.cells[place - self.first_cell] = 0
        else:
            state.slots &= ~masks.bit(place)
            state.exposed = self.geometry.exposed_after(place, state.exposed, state.slots)
            if masks.has(self.layout, place):
                state.layout_tally -= tallies.one(self.rank[card])
        return card

    def _discard(self, place: int) -> None:
        card = self._lift(place)
        self.state.tally -= tallies.one(self.rank[card])
        self.state.card_count -= 1
        self.taken[self.state.card_count] = card  # So the cards that are gone form a stack.

    def _take_auto_kings(self) -> None:
        while self.auto_kings and not (self.is_won() or self.is_cleared()):
            king = self.first_king(self.kings, True, True)
            if king == states.NOWHERE:
                return
            self._discard(king)

    def first_king(self, slots: Mask, in_cells: bool, on_tops: bool) -> int:
        """The first playable king among these places, in the order of `auto_kings`, or NOWHERE."""
        if self.state.exposed & self.kings & slots:
            return masks.lowest(self.state.exposed & self.kings & slots)
        if not (in_cells or on_tops):
            return states.NOWHERE
        for nth in range(self._find_loose()):
            place = self._loose_places[nth]
            is_wanted = on_tops if place >= states.FIRST_PILE else in_cells
            if is_wanted and masks.has(self.loners, self._loose_ranks[nth]):
                return place
        return states.NOWHERE

    def roll(self, sides: int) -> int:
        """A number below `sides`, from a generator that the cards seed."""
        self._seed = self._seed * _MULTIPLIER % _MODULUS
        return self._seed * sides >> 31

    def move_for(self, first: int, second: int) -> Move:
        """The rules engine's move for these two places."""
        tops = [places.WASTE] if self.pile_count == 1 else places.PILES
        named = {states.STOCK: places.STOCK, **dict(enumerate(tops, states.FIRST_PILE))}
        if second == states.INTO_CELL:
            return storing(named.get(first, first))
        return removal(*sorted({named.get(first, first), named.get(second, second)}))

    def next_turn(self) -> Move:
        return DRAW if self.can_draw() else REDEAL

    def replay(self, line: list[int]) -> list[tuple[Move, int, int]]:
        """Play a recorded line from the start. Each move comes with the cards that it removes."""
        self.restart()
        moves = []
        for listed in line:
            if listed == TURN:
                moves.append((self.next_turn(), 0, 0))
                self.turn()
                continue
            self.find_moves(False)
            first, second = self.first[listed], self.second[listed]
            move = self.move_for(first, second)
            if second == states.INTO_CELL:
                moves.append((move, 0, 0))
            else:
                moves.append((move, self.card_at(first), self.card_at(second)))
            self.take(first, second)
        return moves
