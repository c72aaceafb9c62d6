// Where each card goes, in pixels, on a board of a given size.
import type { AnyPlace, Game, PlacedSlot } from "kingtut-client";
import { hasStock, pileOf } from "../../model/places.js";
import {
  breadth,
  depth,
  GAP,
  HEIGHT,
  hasParts,
  lineTops,
  PITCH,
  type Shape,
  STEP,
  sideBySide,
  withBlock,
} from "./shapes.js";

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
  /** The bottom card of the waste, or of the first of several piles. */
  waste: Box;
  discard: Box;
  /** How many waste cards show. */
  fan: number;
}

/** What is to be arranged, and the room for it. */
interface Room {
  width: number;
  height: number;
  slots: Shape;
  hasStock: boolean;
  fan: number;
  /** How many waste piles there are. */
  wastes: number;
}

type Arrangement = Pick<Geometry, "slots" | "stock" | "turn" | "waste" | "discard">;

// Lengths are in card widths, except those in pixels.
const FAN_STEP = 0.44;
/** A reserve or cells leave their place under the layout only for cards this much larger. */
const WORTH_MOVING = 1.1;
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
  const wastes = game.table?.piles.length || 1;
  const fan = wastes > 1 ? 1 : Math.max(3, game.rules?.drawCount ?? 0);
  const room = { width, height, slots, hasStock: hasStock(game), fan, wastes };
  const layout = slots.filter(({ kind }) => !kind);
  const others = slots.length - layout.length;

  let found = largest(room);
  if (others && found.w < THUMB_PX) {
    const moved = largestOf(room, withBlock(layout, others));
    if (moved.w >= WORTH_MOVING * found.w) found = moved;
  }
  if (hasParts(layout) && found.w < FINGER_PX) {
    const abreast = largestOf(room, withBlock(sideBySide(layout), others));
    if (abreast.w > found.w) found = abreast;
  }
  return found;
}

/** Of shapes that give cards of one size, the first. */
function largestOf(room: Room, shapes: Shape[]): Geometry {
  return shapes
    .map((slots) => largest({ ...room, slots }))
    .reduce((best, next) => (next.w > best.w ? next : best));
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
  if (!step || breadth(room.slots) * w > room.width || pileHeight > room.height) return undefined;
  const top = Math.max(0, (room.height - LABEL_PX - depth(room.slots, step) * w) / 2);
  const slots = lay(room, w, step, room.width / 2, top);
  const beside = slots.filter(({ y }) => y < top + pileHeight);
  const left = Math.min(...beside.map(({ x }) => x)) - pilesWidth(room, w) - 2 * GAP * w;
  const right = Math.max(...beside.map(({ x }) => x)) + (2 + 2 * GAP) * w;
  const reach = Math.max(room.width / 2 - left, right - room.width / 2);
  // Small piles stand further off, so that their captions keep clear of the cards.
  const forCaption = captionBeyond(wasteWidth(room, w));
  if (isLopsided(room) && reach + forCaption > room.width / 2) {
    return offCentre(room, slots, top, left - forCaption, right + captionBeyond(w));
  }
  if (reach > room.width / 2) return undefined;
  const clearance = Math.max(w / 2, forCaption);
  const span = Math.min(room.width, Math.max(2 * (reach + clearance), breadth(room.slots) * w));
  return { slots, ...pileRow(room, w, top, span) };
}

/** How far a caption may reach beyond a pile of this width. */
function captionBeyond(width: number): number {
  return Math.max(0, CAPTION_WIDTH_PX - width);
}

/** Several piles, or slots beside the layout, make a table wider on one side. */
function isLopsided({ wastes, slots }: Room): boolean {
  return wastes > 1 || slots.some(({ lift }) => lift !== undefined);
}

/** The table is moved over, until all from `left` to `right` is in sight. */
function offCentre(
  room: Room,
  slots: Box[],
  top: number,
  left: number,
  right: number,
): Arrangement | undefined {
  const w = slots[0]?.w ?? 0;
  const first = Math.min(left, ...slots.map(({ x }) => x));
  const span = Math.max(right, ...slots.map(({ x }) => x + w)) - first;
  if (span + 2 * CAPTION_OVERHANG_PX > room.width) return undefined;
  const shift = (room.width - span) / 2 - first;
  return {
    slots: slots.map((box) => ({ ...box, x: box.x + shift })),
    ...pileRow(room, w, top, span),
  };
}

/** The piles stand in a row under the layout. */
function underneath(room: Room, w: number): Arrangement | undefined {
  const rowWidth = (pile: number) => pilesWidth(room, pile) + (1 + 2 * GAP) * pile;
  const rowHeight = (pile: number) => (HEIGHT + 2 * GAP) * pile + LABEL_PX;
  const fits = (pile: number) =>
    rowWidth(pile) <= room.width && stepFor(room, w, room.height - rowHeight(pile));
  if (breadth(room.slots) * w > room.width || !fits(w)) return undefined;
  // Height to spare goes first to piles that suit a thumb, then to showing more of each card.
  const leavesGoodStep = (pile: number) => Number(fits(pile)) >= STEP.good;
  let pile = w;
  while (room.hasStock && pile < THUMB_PX && leavesGoodStep(pile + 1)) pile++;
  const step = Number(fits(pile));
  const spare = room.height - rowHeight(pile) - depth(room.slots, step) * w;
  const y = room.height - LABEL_PX - HEIGHT * pile - spare / 4;
  const span = Math.max(rowWidth(pile), breadth(room.slots) * w);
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
  const widest = Math.max((1 + GAP) * pile + turnWidth(pile), wasteWidth(room, pile));
  const column = CAPTION_OVERHANG_PX + (room.hasStock ? widest : pile) + 2 * GAP * w;
  const spare = room.width - column - breadth(room.slots) * w;
  if (!step || spare < 0 || pile < 0.75 * w) return undefined;
  const top = (room.height - depth(room.slots, step) * w) / 2;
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

function wasteWidth({ fan, wastes }: Room, w: number): number {
  return (1 + (fan - 1) * FAN_STEP + (wastes - 1) * PITCH) * w;
}

/** The stock, its button and the waste, side by side. */
function pilesWidth(room: Room, w: number): number {
  return room.hasStock ? (1 + 2 * GAP) * w + turnWidth(w) + wasteWidth(room, w) : 0;
}

/** The longest step that fits `height`; 0 if that is too short. Only small cards are crowded. */
function stepFor(room: Room, w: number, height: number): number {
  const fixed = depth(room.slots, 0);
  const steps = depth(room.slots, 1) - fixed;
  if (height < fixed * w) return 0;
  const step = steps ? Math.min(STEP.most, (height / w - fixed) / steps) : STEP.most;
  return step >= (w > ROOMY_PX ? STEP.good : STEP.least) ? step : 0;
}

function lay(room: Room, w: number, step: number, centre: number, top: number): Box[] {
  const tops = lineTops(room.slots, step);
  const first = Math.min(...room.slots.map(({ x }) => x));
  const left = centre - (breadth(room.slots) * w) / 2;
  return room.slots.map(({ x, y, lift = 0 }) => ({
    x: left + ((x - first) / 2) * PITCH * w,
    y: top + ((tops.get(y) ?? 0) - lift * (HEIGHT + GAP)) * w,
    w,
  }));
}

/** The card at `index` of the waste or of a pile, when that holds `count`. */
export function wasteBox(
  { waste, fan }: Geometry,
  place: AnyPlace,
  index: number,
  count: number,
): Box {
  const inFan = Math.max(0, index - Math.max(0, count - fan));
  return { ...waste, x: waste.x + (inFan * FAN_STEP + (pileOf(place) ?? 0) * PITCH) * waste.w };
}

/** `count` matters only to the waste, whose top card moves along as its fan grows. */
export function boxAt(geometry: Geometry, place: AnyPlace, count: number): Box {
  if (typeof place === "number") return geometry.slots[place] ?? geometry.stock;
  return place === "stock" ? geometry.stock : wasteBox(geometry, place, count - 1, count);
}

/** Whole pixels keep a card's edges and lettering crisp. */
export function styleOf({ x, y, w }: Box): string {
  return `translate:${Math.round(x)}px ${Math.round(y)}px;--w:${Math.round(w)}px`;
}
