import type { Slot } from "./generated/kingtut/v1/game_pb.js";

/** A slot whose `x` and `y` are set. */
export type PlacedSlot = Slot & { x: number; y: number };

/** Release 1.0 served and saved only plain pyramids, whose coordinates follow from their rows. */
export function placed(slots: readonly Slot[]): PlacedSlot[] {
  const bottomRow = Math.max(...slots.map(({ row }) => row));
  return slots.map((slot) => ({
    ...slot,
    x: slot.x ?? bottomRow - slot.row + 2 * slot.column,
    y: slot.y ?? slot.row,
  }));
}
