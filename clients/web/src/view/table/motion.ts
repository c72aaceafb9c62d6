// Animations run over a table that already shows the result, so they never hold up the player.
import { type Event, type Game, type Place, placesOf } from "kingtut-client";
import { render } from "lit";
import type { Motion } from "../../game/play.js";
import { FACE_DOWN } from "../../model/places.js";
import type { Scene } from "./board.js";
import type { Drop } from "./drag.js";
import { type Box, boxAt, styleOf, wasteBox } from "./geometry.js";

const FLIGHT_MS = 320;
const STAGGER_MS = 60;

interface Stage extends Scene {
  board: HTMLElement;
  /** A dragged card flies on from where it was let go. */
  drop: Drop | undefined;
}

export function animate(stage: Stage, { before, after, events }: Motion): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { geometry } = stage;
  const deck = geometry.hasStock ? geometry.stock : geometry.discard;
  // Cards that appear without an event were dealt, or came back by an undo or a failed call.
  const arrivals = (after.table?.pyramid ?? []).flatMap((card, slot) =>
    card && !before?.table?.pyramid[slot] ? [slot] : [],
  );
  for (const [order, slot] of arrivals.entries()) {
    arrive(cardIn(stage, slot), before ? geometry.discard : deck, order * 14);
  }
  if (!before) return;
  if (!events.length) movePiles(stage, before, after);
  let wasteCount = before.table?.waste.length ?? 0;
  let delay = 0;
  for (const event of events) {
    delay += show(stage, event, wasteCount, delay);
    if (event.kind.case === "drawn") wasteCount += event.kind.value.cards.length;
    if (event.kind.case === "redealt") wasteCount = 0;
    if (event.kind.case === "removed" && event.kind.value.waste) wasteCount--;
  }
  const gain = after.score - before.score;
  const { discard } = geometry;
  const overDiscard = { ...discard, y: discard.y + discard.w / 2 };
  if (gain > 0) announce(stage, stage.words.of("table.gain", { score: gain }), overDiscard, 0);
}

/** Shows the waste growing or shrinking where no event says why. */
function movePiles(stage: Stage, { table: before }: Game, { table: after }: Game): void {
  if (!before || !after) return;
  const { stock, discard } = stage.geometry;
  const otherPile = after.discardCount === before.discardCount ? stock : discard;
  const count = before.waste.length;
  if (after.waste.length > count) arrive(cardIn(stage, "waste"), otherPile, 0);
  if (after.waste.length < count) {
    const card = otherPile === stock ? FACE_DOWN : (before.waste.at(-1) ?? FACE_DOWN);
    depart(stage, card, boxAt(stage.geometry, "waste", count), otherPile, 0);
  }
}

/** Returns how long the next event should wait. */
function show(stage: Stage, { kind }: Event, wasteCount: number, delay: number): number {
  const { board, geometry, drop } = stage;
  switch (kind.case) {
    case "drawn": {
      const drawn = [...board.querySelectorAll(".waste button")].slice(-kind.value.cards.length);
      for (const [order, card] of drawn.entries())
        arrive(card, geometry.stock, delay + order * STAGGER_MS);
      return drawn.length * STAGGER_MS;
    }
    case "redealt":
      for (let depth = 0; depth < Math.min(wasteCount, geometry.fan); depth++) {
        const from = wasteBox(geometry, wasteCount - 1 - depth, wasteCount);
        depart(stage, FACE_DOWN, from, geometry.stock, delay + depth * STAGGER_MS);
      }
      return STAGGER_MS;
    case "removed":
      for (const [order, place] of placesOf(kind.value).entries()) {
        const box = boxAt(geometry, place, wasteCount);
        const from =
          drop?.place === place ? { ...box, x: box.x + drop.dx, y: box.y + drop.dy } : box;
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

function cardIn({ board }: Stage, place: Place): Element | null {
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
