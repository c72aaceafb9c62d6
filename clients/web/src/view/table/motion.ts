// Animations run over a table that already shows the result, so they never hold up the player.
import type { AnyPlace, Event, Game } from "kingtut-client";
import { render } from "lit";
import type { Motion } from "../../game/play.js";
import {
  cardAt,
  cellsOf,
  FACE_DOWN,
  heightOf,
  holdsSameCard,
  isCell,
  placesTakenBy,
  wastesOf,
} from "../../model/places.js";
import type { Scene } from "./board.js";
import type { Drop } from "./drag.js";
import { type Box, boxAt, styleOf, wasteBox } from "./geometry.js";

const FLIGHT_MS = 320;
const STAGGER_MS = 60;

/** How many cards the waste holds, or each pile. */
type Heights = Map<AnyPlace, number>;

interface Stage extends Scene {
  board: HTMLElement;
  /** A dragged card flies on from where it was let go. */
  drop: Drop | undefined;
}

export function animate(stage: Stage, { before, after, events }: Motion): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { geometry } = stage;
  const deck = geometry.hasStock ? geometry.stock : geometry.discard;
  const stored = before ? moveStored(stage, before, after) : [];
  // Other cards that appear were dealt, or came back by an undo or a failed call.
  const arrivals = (after.table?.pyramid ?? []).flatMap((card, slot) =>
    card && !before?.table?.pyramid[slot] && !stored.includes(slot) ? [slot] : [],
  );
  for (const [order, slot] of arrivals.entries()) {
    arrive(cardIn(stage, slot), before ? geometry.discard : deck, order * 14);
  }
  if (!before) return;
  if (!events.length && !stored.length) movePiles(stage, before, after);
  const heights = new Map([...wastesOf(before)].map(([place, cards]) => [place, cards.length]));
  let delay = 0;
  for (const event of events) {
    delay += show(stage, event, heights, delay);
    follow(heights, event);
  }
  const score = after.score - before.score;
  const { discard } = geometry;
  const overDiscard = { ...discard, y: discard.y + discard.w / 2 };
  const change = stage.words.of(score > 0 ? "table.gain" : "table.cost", { score });
  // An undo earns and costs nothing, though it changes the score.
  if (score && after.moveCount > before.moveCount) announce(stage, change, overDiscard, 0);
}

/** Keeps the wastes' heights in step with an event. */
function follow(heights: Heights, event: Event): void {
  const { kind } = event;
  const drawn = kind.case === "drawn" ? kind.value.cards.length : 0;
  for (const [order, [place, height]] of [...heights].entries()) {
    const added = heights.size > 1 ? Number(order < drawn) : drawn;
    const taken = Number(placesTakenBy(event).includes(place));
    heights.set(place, kind.case === "redealt" ? 0 : height + added - taken);
  }
}

/** Shows each card that went into a cell, or back out of one. Returns the places of both ends. */
function moveStored(stage: Stage, before: Game, after: Game): AnyPlace[] {
  if (!cellsOf(after).length) return [];
  const places: AnyPlace[] = [
    ...(after.table?.pyramid.keys() ?? []),
    ...wastesOf(after).keys(),
    "stock",
  ];
  const changed = places.filter((place) => !holdsSameCard(before, after, place));
  return changed.flatMap((to) => {
    const card = cardAt(after, to);
    const from = changed.find(
      (from) => card && cardAt(before, from) === card && isCell(after, from) !== isCell(after, to),
    );
    if (from === undefined) return [];
    arrive(cardIn(stage, to), startOf(stage, from, heightOf(before, from)), 0);
    return [from, to];
  });
}

/** Shows the wastes growing or shrinking where no event says why. */
function movePiles(stage: Stage, before: Game, after: Game): void {
  const { stock, discard } = stage.geometry;
  const otherPile = after.table?.discardCount === before.table?.discardCount ? stock : discard;
  for (const [place, { length: count }] of wastesOf(before)) {
    if (heightOf(after, place) > count) arrive(cardIn(stage, place), otherPile, 0);
    if (heightOf(after, place) < count) {
      const card = otherPile === stock ? FACE_DOWN : cardAt(before, place);
      depart(stage, card, boxAt(stage.geometry, place, count), otherPile, 0);
    }
  }
}

/** Where a card that leaves `place` sets out from. */
function startOf({ geometry, drop }: Stage, place: AnyPlace, height = 0): Box {
  const box = boxAt(geometry, place, height);
  return drop?.place === place ? { ...box, x: box.x + drop.dx, y: box.y + drop.dy } : box;
}

/** Returns how long the next event should wait. */
function show(stage: Stage, event: Event, heights: Heights, delay: number): number {
  const { board, geometry } = stage;
  const { kind } = event;
  switch (kind.case) {
    case "drawn": {
      const { length } = kind.value.cards;
      const drawn =
        heights.size > 1
          ? [...heights.keys()].slice(0, length).map((pile) => cardIn(stage, pile))
          : [...board.querySelectorAll(".waste button")].slice(-length);
      for (const [order, card] of drawn.entries())
        arrive(card, geometry.stock, delay + order * STAGGER_MS);
      return drawn.length * STAGGER_MS;
    }
    case "redealt": {
      const inSight = [...heights].flatMap(([place, count]) =>
        [...Array(count).keys()]
          .slice(-geometry.fan)
          .map((index) => wasteBox(geometry, place, index, count)),
      );
      for (const [order, from] of inSight.reverse().entries())
        depart(stage, FACE_DOWN, from, geometry.stock, delay + order * STAGGER_MS);
      return STAGGER_MS;
    }
    case "removed":
      for (const [order, place] of placesTakenBy(event).entries()) {
        const from = startOf(stage, place, heights.get(place));
        const wait = delay + order * STAGGER_MS + (kind.value.automatic ? FLIGHT_MS : 0);
        depart(stage, kind.value.cards[order] ?? FACE_DOWN, from, geometry.discard, wait);
      }
      return 2 * STAGGER_MS;
    case "revealed":
      cardIn(stage, kind.value.slot ?? "stock")?.animate(
        { transform: ["scaleX(0)", "none"] },
        timing(delay, 200),
      );
      return 0;
    case "rowCleared": {
      const row = geometry.slots.filter((_, slot) => stage.slots[slot]?.row === kind.value.row);
      const [first, last] = [row[0], row.at(-1)];
      if (first && last && kind.value.row) {
        const middle = { x: (first.x + last.x) / 2, y: first.y + first.w, w: first.w };
        announce(stage, stage.words.of("table.rowCleared"), middle, delay);
      }
      return 0;
    }
    case "won":
      celebrate(stage, delay);
      return 0;
    default:
      return 0;
  }
}

function cardIn({ board }: Stage, place: AnyPlace): Element | null {
  return board.querySelector(`[data-place="${place}"]`);
}

function timing(delay: number, duration = FLIGHT_MS): KeyframeAnimationOptions {
  return { delay, duration, easing: "cubic-bezier(.3, .1, .2, 1)", fill: "backwards" };
}

/** A keyframe that makes a card `width` wide fill `box`. Cards scale about their centres. */
function over({ x, y, w }: Box, width: number): Keyframe {
  return { translate: `${x + (w - width) / 2}px ${y + (w - width) * 0.7}px`, scale: w / width };
}

function arrive(card: Element | null, from: Box, delay: number): void {
  card?.animate([{ ...over(from, card.clientWidth), offset: 0 }], timing(delay));
}

function depart(stage: Stage, card: string, from: Box, to: Box, delay: number): void {
  const ghost = effect(stage, "card", from);
  ghost.part.value = card === FACE_DOWN ? "card back" : "card";
  render(stage.faces.of(card), ghost);
  const landed = over(to, from.w);
  vanish(
    ghost,
    [
      { ...landed, opacity: 1, offset: 0.9 },
      { ...landed, opacity: 0 },
    ],
    timing(delay, 2 * FLIGHT_MS),
  );
}

function announce(stage: Stage, text: string, at: Box, delay: number): void {
  const label = effect(stage, "cheer", at);
  label.dir = stage.words.dir;
  label.textContent = text;
  vanish(
    label,
    { opacity: [0, 1, 1, 0], transform: ["none", "translateY(-1.5em)"] },
    { delay, duration: 1100 },
  );
}

function celebrate(stage: Stage, delay: number): void {
  const { clientWidth: width, clientHeight: height } = stage.board;
  for (let count = 0; count < 48; count++) {
    const spark = effect(stage, "spark", {
      x: width / 2,
      y: height / 2,
      w: 8 + Math.random() * 14,
    });
    const [x, y] = [Math.random() * width, Math.random() * height];
    const frames = {
      translate: `${x}px ${y}px`,
      rotate: `${Math.random() * 2}turn`,
      opacity: [1, 1, 1, 0],
    };
    vanish(spark, frames, {
      delay: delay + count * 12,
      duration: 1800,
      easing: "cubic-bezier(.1, .7, .3, 1)",
    });
  }
}

function effect({ board }: Stage, className: string, box: Box): HTMLElement {
  const element = document.createElement("div");
  element.className = className;
  element.style.cssText = styleOf(box);
  board.querySelector(".effects")?.append(element);
  return element;
}

function vanish(
  element: HTMLElement,
  frames: Keyframe[] | PropertyIndexedKeyframes,
  options: KeyframeAnimationOptions,
): void {
  const animation = element.animate(frames, options);
  animation.onfinish = animation.oncancel = () => element.remove();
}
