// Where each card goes, in pixels, on a board of a given size.
import type { AnyPlace, Game, PlacedSlot } from "kingtut-client";
import { hasStock, pileOf } from "../../model/places.js";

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

/** A card's place in the layout: `x` is in half cards, and `y` in lines. */
interface Point {
  x: number;
  y: number;
  /** How many whole cards higher than its line it lies. */
  lift?: number;
}

/** What is to be arranged, and the room for it. */
interface Room {
  width: number;
  height: number;
  slots: readonly Point[];
  hasStock: boolean;
  fan: number;
  /** How many waste piles there are. */
  wastes: number;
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
  const best = (ways: Point[][]) =>
    ways.map((slots) => largest({ ...room, slots })).sort((a, b) => b.w - a.w)[0];
  const layout = slots.filter(({ kind }) => !kind);
  const others = slots.length - layout.length;

  let found = largest(room);
  const moved = others && found.w < THUMB_PX && best(withBlock(layout, others));
  if (moved && moved.w >= WORTH_MOVING * found.w) found = moved;
  const lines = new Set(layout.map(({ y }) => y));
  const hasParts = Math.max(...lines) - Math.min(...lines) >= lines.size;
  const abreast = hasParts && found.w < FINGER_PX && best(withBlock(sideBySide(layout), others));
  return abreast && abreast.w > found.w ? abreast : found;
}

/** The ways to add `count` slots of a reserve and cells to a layout: under it, or to its right. */
function withBlock(layout: Point[], count: number): Point[][] {
  if (!count) return [layout];
  const xs = layout.map(({ x }) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const bottom = Math.max(...layout.map(({ y }) => y));
  const block = (columns: number, at: (row: number, column: number) => Point) => [
    ...layout,
    ...Array.from({ length: count }, (_, nth) => at(Math.floor(nth / columns), nth % columns)),
  ];
  // A line under the layout holds as many as its width, or else half of them.
  const perLine = Math.min(
    count,
    Math.max(Math.floor((right - left) / 2) + 1, Math.ceil(count / 2)),
  );
  const under = block(perLine, (row, column) => {
    const inRow = Math.min(perLine, count - row * perLine);
    return { x: (left + right) / 2 - (inRow - 1) + 2 * column, y: bottom + 2 * (row + 1) };
  });
  const height = depth({ slots: layout }, STEP.least);
  // One row comes last, since it would look like more of the layout's last line.
  const beside = [2, 3, 1]
    .filter((rows) => rows <= count && rows * (HEIGHT + GAP) - GAP <= height)
    .map((rows) =>
      block(Math.ceil(count / rows), (row, column) => ({
        x: right + PART_PITCH + 2 * column,
        y: bottom,
        lift: rows - 1 - row,
      })),
    );
  return [under, ...beside];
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
  if (reach > room.width / 2) return offCentre(room, slots, top, left, right);
  // Small piles stand further off, so that their captions keep clear of the cards.
  const clearance = Math.max(w / 2, CAPTION_WIDTH_PX - wasteWidth(room, w));
  const span = Math.min(room.width, Math.max(2 * (reach + clearance), breadth(room) * w));
  return { slots, ...pileRow(room, w, top, span) };
}

/** A table that is wider on one side is moved over, until all from `left` to `right` is in sight. */
function offCentre(
  room: Room,
  slots: Box[],
  top: number,
  left: number,
  right: number,
): Arrangement | undefined {
  const isLopsided = room.wastes > 1 || room.slots.some(({ lift }) => lift !== undefined);
  const w = slots[0]?.w ?? 0;
  const first = Math.min(left, ...slots.map(({ x }) => x));
  const span = Math.max(right, ...slots.map(({ x }) => x + w)) - first;
  if (!isLopsided || span + 2 * CAPTION_OVERHANG_PX > room.width) return undefined;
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
  const widest = Math.max((1 + GAP) * pile + turnWidth(pile), wasteWidth(room, pile));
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

function wasteWidth({ fan, wastes }: Room, w: number): number {
  return (1 + (fan - 1) * FAN_STEP + (wastes - 1) * PITCH) * w;
}

/** The stock, its button and the waste, side by side. */
function pilesWidth(room: Room, w: number): number {
  return room.hasStock ? (1 + 2 * GAP) * w + turnWidth(w) + wasteWidth(room, w) : 0;
}

/** The layout's width. */
function breadth({ slots }: Room): number {
  const xs = slots.map(({ x }) => x);
  return 1 + ((Math.max(...xs) - Math.min(...xs)) / 2) * PITCH;
}

/** How far down each line of cards starts. Parts that an empty line divides do not overlap. */
function lineTops({ slots }: Pick<Room, "slots">, step: number): Map<number, number> {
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
function depth(room: Pick<Room, "slots">, step: number): number {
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
