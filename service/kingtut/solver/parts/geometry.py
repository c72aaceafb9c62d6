"""What compiled code needs to know of a layout, whatever its cards are."""

from functools import lru_cache

from kingtut.rules.layout import Layout
from kingtut.rules.scoring import USUAL_SCORING
from kingtut.solver import capacity, native
from kingtut.solver.bits import masks
from kingtut.solver.bits.masks import Mask


class Geometry:
    """Masks of slots. For each slot:

    - `covers`: those that lie directly on it.
    - `beneath`: those that it lies directly on.
    - `blocks`: itself, and all that cannot leave before it does.
    - `can_meet`: those whose cards could be playable together with its own.

    `blocked_counts` and `lies_on` are `blocks` and `beneath` again, in the form that is quickest to
    use: a count, and two slots, with the slot itself for any that is missing.

    The `tips` lie on no card. For each row, `rows` has its slots, and `row_work` those that must
    go for it to clear.
    """

    def __init__(self, layout: Layout, cover_pairs: bool) -> None:
        self.slot_count, self.row_count = len(layout.slots), len(layout.rows)
        self.covers, self.beneath = native.array(capacity.SLOTS), native.array(capacity.SLOTS)
        self.blocks, self.can_meet = native.array(capacity.SLOTS), native.array(capacity.SLOTS)
        self.rows, self.row_work = native.array(capacity.ROWS), native.array(capacity.ROWS)
        self.bonuses = native.array(capacity.ROWS)
        self.lies_on = native.array(capacity.COVERS * capacity.SLOTS)
        self.tips, self.blocked_counts = 0, native.array(capacity.SLOTS)
        self._read_graph(layout)
        self._derive_masks(cover_pairs)

    def _read_graph(self, layout: Layout) -> None:
        for row in range(self.row_count):  # From the top, so that `blocks` is passed down.
            self.bonuses[row] = USUAL_SCORING.for_row(row)
            for slot in layout.rows[row]:
                self.rows[row] |= masks.bit(slot)
                self.blocks[slot] |= masks.bit(slot)
                for cover in layout.slots[slot].covered_by:
                    self.covers[slot] |= masks.bit(cover)
                    self.beneath[cover] |= masks.bit(slot)
                    self.blocks[cover] |= self.blocks[slot]

    def _derive_masks(self, cover_pairs: bool) -> None:
        for slot in range(self.slot_count):
            self.blocked_counts[slot] = masks.size(self.blocks[slot])
            beneath = self.beneath[slot] or masks.bit(slot)
            self.lies_on[capacity.COVERS * slot] = masks.lowest(beneath)
            self.lies_on[capacity.COVERS * slot + 1] = masks.highest(beneath)
            self.tips |= masks.bit_if(slot, not self.beneath[slot])
            for other in range(self.slot_count):
                if not self._blocks(slot, other) and not self._blocks(other, slot):
                    self.can_meet[slot] |= masks.bit(other)
            if cover_pairs:
                self.can_meet[slot] |= self.covers[slot] | self.beneath[slot]
            for row in range(self.row_count):
                if self.blocks[slot] & self.rows[row]:
                    self.row_work[row] |= masks.bit(slot)

    def _blocks(self, slot: int, other: int) -> bool:
        return masks.has(self.blocks[slot], other)

    def exposed_after(self, slot: int, exposed: Mask, slots: Mask) -> Mask:
        """What is exposed once the card in `slot` has gone and left only `slots`."""
        for side in range(capacity.COVERS):
            under = self.lies_on[capacity.COVERS * slot + side]
            exposed |= masks.bit_if(under, not self.covers[under] & slots)
        return exposed & slots

    def bonus(self, slots: Mask) -> int:
        """The usual scoring's points for the rows that have none of these slots."""
        points = 0
        for row in range(self.row_count):
            if not self.rows[row] & slots:
                points += self.bonuses[row]
        return points


@lru_cache(maxsize=256)
def geometry_of(layout: Layout, cover_pairs: bool) -> Geometry:
    return Geometry(layout, cover_pairs)
