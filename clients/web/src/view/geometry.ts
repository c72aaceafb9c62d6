// Where each card goes, in pixels, on a board of a given size.
import type { Game, Place, Slot } from "kingtut-client";

/** A card's top left corner and its width. */
export interface Box {
  x: number;
  y: number;
  w: number;
}

export interface Geometry {
  slots: Box[];
  stock: Box;
  /** The button between the stock and the waste. */
  turn: Box;
  /** The bottom card of the waste. */
  waste: Box;
  discard: Box;
  /** How many waste cards show. */
  fan: number;
}

// Lengths are in card widths, except those in pixels.
const HEIGHT = 1.4;
const PITCH = 1.06;
const STEP = 0.7;
const WIDEST_STEP = 1;
const FAN_STEP = 0.44;
const TURN = 0.64;
const GAP = 0.11;
const LABEL_PX = 24;
const LARGEST_PX = 136;
const THUMB_PX = 72;

export function arrange(
  width: number,
  height: number,
  slots: readonly Slot[],
  game: Game,
): Geometry {
  const rows = Math.max(...slots.map((slot) => slot.row)) + 1;
  const fan = Math.max(3, game.rules?.drawCount ?? 0);
  const piles = 2 + TURN + 2 * GAP + (fan - 1) * FAN_STEP;
  const pileRow = piles + 1.25;
  const tall = HEIGHT + (rows - 1) * STEP;
  const widest = Math.min(LARGEST_PX, width / (rows * PITCH));
  // The piles go beside the apex or under the pyramid, whichever leaves the cards larger.
  const cornerRow = 2 * (piles + 2 * GAP) + Math.min(rows, 3) * PITCH;
  const beside = Math.min(widest, width / cornerRow, height / tall, (height - LABEL_PX) / HEIGHT);
  const under = Math.min(widest, width / pileRow, (height - LABEL_PX) / (tall + HEIGHT + 2 * GAP));

  const lay = (w: number, step: number, top: number, pile: Box, span: number): Geometry => {
    const left = (width - span) / 2;
    const at = (offset: number) => ({ ...pile, x: left + offset * pile.w });
    return {
      slots: slots.map(({ row, column }) => ({
        x: width / 2 + (column - row / 2) * PITCH * w - w / 2,
        y: top + row * step,
        w,
      })),
      stock: at(0),
      turn: { ...at(1 + GAP), y: pile.y + ((HEIGHT - TURN) / 2) * pile.w, w: TURN * pile.w },
      waste: at(1 + TURN + 2 * GAP),
      discard: at(span / pile.w - 1),
      fan,
    };
  };

  if (beside >= under) {
    const step = Math.min(WIDEST_STEP * beside, (height - HEIGHT * beside) / Math.max(1, rows - 1));
    const top = Math.max(0, (height - LABEL_PX - HEIGHT * beside - (rows - 1) * step) / 2);
    const span = Math.min(width, (cornerRow + 0.5) * beside);
    return lay(beside, step, top, { x: 0, y: top, w: beside }, span);
  }
  // Height to spare goes first to piles that suit a thumb, then to showing more of each card.
  let spare = height - LABEL_PX - (tall + HEIGHT + 2 * GAP) * under;
  const pile = Math.max(under, Math.min(THUMB_PX, width / pileRow, under + spare / (2 * HEIGHT)));
  spare -= (pile - under) * HEIGHT;
  const stretch = Math.min((WIDEST_STEP - STEP) * under, spare / rows);
  spare -= stretch * (rows - 1);
  const span = Math.min(width, Math.max(pileRow * pile, (rows * PITCH - 0.06) * under));
  const y = height - LABEL_PX - HEIGHT * pile - spare / 4;
  return lay(under, STEP * under + stretch, spare * 0.4, { x: 0, y, w: pile }, span);
}

/** The waste's card at `index`, when it holds `count`. */
export function wasteBox({ waste, fan }: Geometry, index: number, count: number): Box {
  const place = Math.max(0, index - Math.max(0, count - fan));
  return { ...waste, x: waste.x + place * FAN_STEP * waste.w };
}

export function boxAt(geometry: Geometry, place: Place, wasteCount: number): Box {
  if (place === "waste") return wasteBox(geometry, wasteCount - 1, wasteCount);
  return (place === "stock" ? undefined : geometry.slots[place]) ?? geometry.stock;
}

/** Whole pixels keep a card's edges and lettering crisp. */
export function styleOf({ x, y, w }: Box): string {
  return `translate:${Math.round(x)}px ${Math.round(y)}px;--w:${Math.round(w)}px`;
}
