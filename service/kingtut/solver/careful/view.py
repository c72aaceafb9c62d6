"""Where the cards lie, as far as a player knows who counts them."""

from kingtut.solver import native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.careful import traits
from kingtut.solver.table import states
from kingtut.solver.table.table import Table


class View:
    """The layout's `visible` slots, the `exposed` among them, and a tally of `cards` by source.

    Until the stock is seen, a face-down card may as well be in it, and is counted there.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.visible = self.exposed = masks.EMPTY
        if not native.COMPILED:
            self.cards = native.array(traits.SOURCES)

    def look(self, hidden: Mask, knows_stock: bool) -> None:
        state = self.table.state
        self.exposed = state.exposed & self.table.layout
        self.visible = self.exposed | state.slots & self.table.layout & ~hidden
        waste = tallies.EMPTY
        for index in range(state.ends[0]):
            waste += tallies.one(self.table.rank[state.talon[index]])
        layout = state.layout_tally
        face_down = masks.EMPTY if knows_stock else state.slots & hidden & ~self.exposed
        while face_down:
            layout -= tallies.one(self.table.rank[masks.lowest(face_down) + 1])
            face_down = masks.without_lowest(face_down)
        self.cards[traits.FROM_LAYOUT], self.cards[traits.FROM_WASTE] = layout, waste
        self.cards[traits.FROM_STOCK] = state.tally - layout - waste

    def start_from(self, view: "View") -> None:
        self.visible, self.exposed = view.visible, view.exposed
        for source in range(traits.SOURCES):
            self.cards[source] = view.cards[source]

    def remove(self, source: int, rank: int) -> None:
        self.cards[source] -= tallies.one(rank)

    def source_of(self, place: int) -> int:
        if place < self.table.geometry.slot_count:
            return traits.FROM_LAYOUT
        is_pile = states.FIRST_PILE <= place < states.STOCK
        return traits.FROM_WASTE if is_pile else traits.FROM_STOCK

    def all_cards(self) -> Tally:
        return self.outside_waste() + self.cards[traits.FROM_WASTE]

    def outside_waste(self) -> Tally:
        return self.cards[traits.FROM_LAYOUT] + self.cards[traits.FROM_STOCK]
