// The shapes that a table's slots can take, whatever the board's size. Lengths are in card widths.

/** A card's place in the layout: `x` is in half cards, and `y` in lines. */
export interface Point {
  x: number;
  y: number;
  /** How many whole cards higher than its line it lies. */
  lift?: number;
}

export type Shape = readonly Point[];

export const HEIGHT = 1.4;
export const PITCH = 1.06;
export const GAP = 0.11;
/** From one line to the next: enough to show a rank, enough to look well, and the most of use. */
export const STEP = { least: 0.58, good: 0.7, most: 1 };
/** In half cards, from the last card of one part to the first of the part beside it. */
const PART_PITCH = 2.5;

/** The layout's width. */
export function breadth(slots: Shape): number {
  const xs = slots.map(({ x }) => x);
  return 1 + ((Math.max(...xs) - Math.min(...xs)) / 2) * PITCH;
}

/** How far down each line of cards starts. Parts that an empty line divides do not overlap. */
export function lineTops(slots: Shape, step: number): Map<number, number> {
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
export function depth(slots: Shape, step: number): number {
  return Math.max(...lineTops(slots, step).values()) + HEIGHT;
}

/** Whether empty lines divide the layout. */
export function hasParts(layout: Shape): boolean {
  const lines = new Set(layout.map(({ y }) => y));
  return Math.max(...lines) - Math.min(...lines) >= lines.size;
}

/** The parts that empty lines divide, moved to stand in a row with their last lines level. */
export function sideBySide(slots: Shape): Shape {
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

/** The ways to add `count` slots of a reserve and cells to a layout: under it, or to its right. */
export function withBlock(layout: Shape, count: number): Shape[] {
  if (!count) return [layout];
  const height = depth(layout, STEP.least);
  // One row comes last, since it would look like more of the layout's last line.
  const beside = [2, 3, 1]
    .filter((rows) => rows <= count && rows * (HEIGHT + GAP) - GAP <= height)
    .map((rows) => blockBeside(layout, count, rows));
  return [blockUnder(layout, count), ...beside].map((block) => [...layout, ...block]);
}

function blockUnder(layout: Shape, count: number): Shape {
  const { left, right, bottom } = edgesOf(layout);
  // A line holds as many as the layout's width, or else half of them.
  const fitting = Math.floor((right - left) / 2) + 1;
  const columns = Math.min(count, Math.max(fitting, Math.ceil(count / 2)));
  return grid(count, columns).map(({ row, column }) => {
    const inRow = Math.min(columns, count - row * columns);
    return { x: (left + right) / 2 - (inRow - 1) + 2 * column, y: bottom + 2 * (row + 1) };
  });
}

function blockBeside(layout: Shape, count: number, rows: number): Shape {
  const { right, bottom } = edgesOf(layout);
  return grid(count, Math.ceil(count / rows)).map(({ row, column }) => ({
    x: right + PART_PITCH + 2 * column,
    y: bottom,
    lift: rows - 1 - row,
  }));
}

function grid(count: number, columns: number): { row: number; column: number }[] {
  return Array.from({ length: count }, (_, nth) => ({
    row: Math.floor(nth / columns),
    column: nth % columns,
  }));
}

function edgesOf(layout: Shape): { left: number; right: number; bottom: number } {
  const xs = layout.map(({ x }) => x);
  const bottom = Math.max(...layout.map(({ y }) => y));
  return { left: Math.min(...xs), right: Math.max(...xs), bottom };
}
