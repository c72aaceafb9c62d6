// Where each card goes, in pixels, on a board of a given size.
import type { Game, Place, PlacedSlot } from "kingtut-client";
import { hasStock } from "../../model/places.js";

/** A card's top left corner and its width. */
export interface Box {
  x: number;
  y: number;
  w: number;
}

export interface Geometry {
  /** The width of the layout's cards. */
  w: number;
  slots: Box[];
  hasStock: boolean;
  stock: Box;
  /** The button between the stock and the waste. */
  turn: Box;
  /** The bottom card of the waste. */
  waste: Box;
  discard: Box;
  /** How many waste cards show. */
  fan: number;
}

/** A card's place in the layout: `x` is in half cards, and `y` in lines. */
type Point = Pick<PlacedSlot, "x" | "y">;

/** What is to be arranged, and the room for it. */
interface Room {
  width: number;
  height: number;
  slots: readonly Point[];
  hasStock: boolean;
  fan: number;
}

type Arrangement = Pick<Geometry, "slots" | "stock" | "turn" | "waste" | "discard">;

// Lengths are in card widths, except those in pixels.
export const HEIGHT = 1.4;
const PITCH = 1.06;
const FAN_STEP = 0.44;
const GAP = 0.11;
/** From one line to the next: enough to show a rank, enough to look well, and the most of use. */
const STEP = { least: 0.58, good: 0.7, most: 1 };
/** In half cards, from the last card of one part to the first of the part beside it. */
const PART_PITCH = 2.5;
const LABEL_PX = 22;
const CAPTION_WIDTH_PX = 84;
const CAPTION_OVERHANG_PX = 10;
const LARGEST_PX = 136;
const SMALLEST_PX = 8;
const ROOMY_PX = 56;
const THUMB_PX = 72;
const FINGER_PX = 44;

/** The arrangement that leaves the cards largest. */
export function arrange(
  width: number,
  height: number,
  slots: readonly PlacedSlot[],
  game: Game,
): Geometry {
  const fan = Math.max(3, game.rules?.drawCount ?? 0);
  const room = { width, height, slots, hasStock: hasStock(game), fan };
  const stacked = largest(room);
  if (stacked.w >= FINGER_PX) return stacked;
  const abreast = largest({ ...room, slots: sideBySide(slots) });
  return abreast.w > stacked.w ? abreast : stacked;
}

/** The parts that empty lines divide, moved to stand in a row with their last lines level. */
function sideBySide(slots: readonly Point[]): Point[] {
  const lines = new Set(slots.map(({ y }) => y));
  const lastLine = (y: number): number => (lines.has(y + 1) ? lastLine(y + 1) : y);
  const shifts = new Map<number, number>();
  let left = 0;
  for (const last of [...new Set([...lines].map(lastLine))].sort((a, b) => a - b)) {
    const xs = slots.filter(({ y }) => lastLine(y) === last).map(({ x }) => x);
    const shift = left - Math.min(...xs);
    shifts.set(last, shift);
    left = Math.max(...xs) + shift + PART_PITCH;
  }
  return slots.map(({ x, y }) => ({ x: x + (shifts.get(lastLine(y)) ?? 0), y: y - lastLine(y) }));
}

function largest(room: Room): Geometry {
  const piles = { hasStock: room.hasStock, fan: room.fan };
  for (let w = LARGEST_PX; w > SMALLEST_PX; w--) {
    const found = inCorners(room, w) ?? underneath(room, w) ?? alongside(room, w);
    if (found) return { ...found, w, ...piles };
  }
  const w = SMALLEST_PX;
  const slots = lay(room, w, STEP.least, 0, 0);
  return { ...pileRow(room, w, 0, room.width), slots, w, ...piles };
}

/** The piles stand left and right of the layout's top. */
function inCorners(room: Room, w: number): Arrangement | undefined {
  const step = stepFor(room, w, room.height);
  const pileHeight = HEIGHT * w + LABEL_PX;
  if (!step || breadth(room) * w > room.width || pileHeight > room.height) return undefined;
  const top = Math.max(0, (room.height - LABEL_PX - depth(room, step) * w) / 2);
  const slots = lay(room, w, step, room.width / 2, top);
  const beside = slots.filter(({ y }) => y < top + pileHeight);
  const left = Math.min(...beside.map(({ x }) => x)) - pilesWidth(room, w) - 2 * GAP * w;
  const right = Math.max(...beside.map(({ x }) => x)) + (2 + 2 * GAP) * w;
  const reach = Math.max(room.width / 2 - left, right - room.width / 2);
  if (reach > room.width / 2) return undefined;
  // Small piles stand further off, so that their captions keep clear of the cards.
  const clearance = Math.max(w / 2, CAPTION_WIDTH_PX - fanWidth(room, w));
  const span = Math.min(room.width, Math.max(2 * (reach + clearance), breadth(room) * w));
  return { slots, ...pileRow(room, w, top, span) };
}

/** The piles stand in a row under the layout. */
function underneath(room: Room, w: number): Arrangement | undefined {
  const rowWidth = (pile: number) => pilesWidth(room, pile) + (1 + 2 * GAP) * pile;
  const rowHeight = (pile: number) => (HEIGHT + 2 * GAP) * pile + LABEL_PX;
  const fits = (pile: number) =>
    rowWidth(pile) <= room.width && stepFor(room, w, room.height - rowHeight(pile));
  if (breadth(room) * w > room.width || !fits(w)) return undefined;
  // Height to spare goes first to piles that suit a thumb, then to showing more of each card.
  const leavesGoodStep = (pile: number) => Number(fits(pile)) >= STEP.good;
  let pile = w;
  while (room.hasStock && pile < THUMB_PX && leavesGoodStep(pile + 1)) pile++;
  const step = Number(fits(pile));
  const spare = room.height - rowHeight(pile) - depth(room, step) * w;
  const y = room.height - LABEL_PX - HEIGHT * pile - spare / 4;
  const span = Math.max(rowWidth(pile), breadth(room) * w);
  return {
    slots: lay(room, w, step, room.width / 2, spare * 0.4),
    ...pileRow(room, pile, y, span),
  };
}

/** The piles stand in a column, left of the layout. */
function alongside(room: Room, w: number): Arrangement | undefined {
  const step = stepFor(room, w, room.height);
  const piles = room.hasStock ? 3 : 1;
  const pile = Math.min(w, Math.floor((room.height / piles - LABEL_PX) / HEIGHT));
  const widest = Math.max((1 + GAP) * pile + turnWidth(pile), fanWidth(room, pile));
  const column = CAPTION_OVERHANG_PX + (room.hasStock ? widest : pile) + 2 * GAP * w;
  const spare = room.width - column - breadth(room) * w;
  if (!step || spare < 0 || pile < 0.75 * w) return undefined;
  const top = (room.height - depth(room, step) * w) / 2;
  const at = (index: number) => ({
    x: spare / 2 + CAPTION_OVERHANG_PX,
    y: (room.height - (piles - 2 * index) * (HEIGHT * pile + LABEL_PX)) / 2,
    w: pile,
  });
  const slots = lay(room, w, step, (room.width + column) / 2, top);
  return { slots, stock: at(0), turn: turnBeside(at(0)), waste: at(1), discard: at(piles - 1) };
}

function pileRow(room: Room, w: number, y: number, span: number): Omit<Arrangement, "slots"> {
  const stock = { x: (room.width - span) / 2, y, w };
  const turn = turnBeside(stock);
  const waste = { ...stock, x: turn.x + turn.w + GAP * w };
  return { stock, turn, waste, discard: { ...stock, x: stock.x + span - w } };
}

function turnBeside({ x, y, w }: Box): Box {
  const size = turnWidth(w);
  return { x: x + (1 + GAP) * w, y: y + (HEIGHT * w - size) / 2, w: size };
}

function turnWidth(w: number): number {
  return Math.max(FINGER_PX, 0.58 * w);
}

function fanWidth({ fan }: Room, w: number): number {
  return (1 + (fan - 1) * FAN_STEP) * w;
}

/** The stock, its button and the waste, side by side. */
function pilesWidth(room: Room, w: number): number {
  return room.hasStock ? (1 + 2 * GAP) * w + turnWidth(w) + fanWidth(room, w) : 0;
}

/** The layout's width. */
function breadth({ slots }: Room): number {
  const xs = slots.map(({ x }) => x);
  return 1 + ((Math.max(...xs) - Math.min(...xs)) / 2) * PITCH;
}

/** How far down each line of cards starts. Parts that an empty line divides do not overlap. */
function lineTops({ slots }: Room, step: number): Map<number, number> {
  const lines = [...new Set(slots.map(({ y }) => y))].sort((a, b) => a - b);
  const tops = new Map<number, number>();
  let top = 0;
  for (const line of lines) {
    if (tops.size) top += tops.has(line - 1) ? step : HEIGHT + GAP;
    tops.set(line, top);
  }
  return tops;
}

/** The layout's height. */
function depth(room: Room, step: number): number {
  return Math.max(...lineTops(room, step).values()) + HEIGHT;
}

/** The longest step that fits `height`; 0 if that is too short. Only small cards are crowded. */
function stepFor(room: Room, w: number, height: number): number {
  const fixed = depth(room, 0);
  const steps = depth(room, 1) - fixed;
  if (height < fixed * w) return 0;
  const step = steps ? Math.min(STEP.most, (height / w - fixed) / steps) : STEP.most;
  return step >= (w > ROOMY_PX ? STEP.good : STEP.least) ? step : 0;
}

function lay(room: Room, w: number, step: number, centre: number, top: number): Box[] {
  const tops = lineTops(room, step);
  const first = Math.min(...room.slots.map(({ x }) => x));
  const left = centre - (breadth(room) * w) / 2;
  return room.slots.map(({ x, y }) => ({
    x: left + ((x - first) / 2) * PITCH * w,
    y: top + (tops.get(y) ?? 0) * w,
    w,
  }));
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
