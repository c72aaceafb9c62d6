// Animations run over a table that already shows the result, so they never hold up the player.
import { type Event, type Place, placesOf } from "kingtut-client";
import { render } from "lit";
import { FACE_DOWN } from "../game/places.js";
import type { Change } from "../game/play.js";
import { cardArt } from "./art.js";
import { type Box, boxAt, type Geometry, styleOf, wasteBox } from "./geometry.js";

const FLIGHT_MS = 320;
const STAGGER_MS = 60;

interface Stage {
  board: HTMLElement;
  geometry: Geometry;
}

export function animate(
  board: HTMLElement,
  geometry: Geometry,
  { before, after, events }: Change,
): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const stage = { board, geometry };
  // Cards that appear without an event were dealt, or came back by an undo.
  const arrivals = (after.table?.pyramid ?? []).flatMap((card, slot) =>
    card && !before?.table?.pyramid[slot] ? [slot] : [],
  );
  for (const [order, slot] of arrivals.entries()) {
    arrive(cardIn(stage, slot), before ? geometry.discard : geometry.stock, order * 14);
  }
  if (!before) return;
  let wasteCount = before.table?.waste.length ?? 0;
  let delay = 0;
  for (const event of events) {
    delay += show(stage, event, wasteCount, delay);
    if (event.kind.case === "drawn") wasteCount += event.kind.value.cards.length;
    if (event.kind.case === "redealt") wasteCount = 0;
    if (event.kind.case === "removed" && event.kind.value.waste) wasteCount--;
  }
  const gain = after.score - before.score;
  if (gain > 0)
    announce(
      stage,
      `+${gain}`,
      { ...geometry.discard, y: geometry.discard.y + geometry.discard.w / 2 },
      200,
    );
}

/** Returns how long the next event should wait. */
function show(stage: Stage, { kind }: Event, wasteCount: number, delay: number): number {
  const { board, geometry } = stage;
  switch (kind.case) {
    case "drawn": {
      const drawn = [...board.querySelectorAll(".waste button")].slice(-kind.value.cards.length);
      for (const [order, card] of drawn.entries())
        arrive(card, geometry.stock, delay + order * STAGGER_MS);
      return drawn.length * STAGGER_MS;
    }
    case "redealt":
      for (let index = Math.max(0, wasteCount - geometry.fan); index < wasteCount; index++) {
        const from = wasteBox(geometry, index, wasteCount);
        depart(stage, FACE_DOWN, from, geometry.stock, delay + (wasteCount - index) * STAGGER_MS);
      }
      return STAGGER_MS;
    case "removed":
      for (const [order, place] of placesOf(kind.value).entries()) {
        const from = boxAt(geometry, place, wasteCount);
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
      const [apex = geometry.stock] = geometry.slots;
      const { y } = geometry.slots[(kind.value.row * (kind.value.row + 1)) / 2] ?? apex;
      if (kind.value.row) announce(stage, "Row cleared", { ...apex, y: y + apex.w }, delay);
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
  render(cardArt(card), ghost);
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
