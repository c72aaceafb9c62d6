// Dragging a card onto its partner, with a mouse, a finger or a pen.
import type { Place } from "kingtut-client";
import type { Hand } from "../../game/hand.js";
import { legalRemoval } from "../../game/places.js";
import { PLAYABLE } from "./focus.js";

/** A press that wanders less than this is a click. */
const SLOP_PX = 8;

/** How far from its place a card was let go. */
export interface Drop {
  place: Place;
  dx: number;
  dy: number;
}

interface Grip {
  card: HTMLElement;
  pointer: number;
  x: number;
  y: number;
  /** Set once the card has left its place. */
  drop?: Drop;
}

/** Listens to the pointer events of the board. */
export class Drag {
  #grip: Grip | undefined;
  #target: HTMLElement | undefined;
  #dropped: Drop | undefined;
  #swallowClick = false;

  constructor(readonly hand: () => Hand) {}

  listenTo(board: HTMLElement): void {
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#move(board, event));
    board.addEventListener("pointerup", (event) => this.#release(event));
    // This follows a cancelled touch, and a card that has left the table in mid-drag.
    board.addEventListener("lostpointercapture", () => this.#letGo());
    board.addEventListener("click", (event) => this.#click(event), { capture: true });
  }

  /** The drop that made the move on screen, if one did. It is handed over once. */
  takeDrop(): Drop | undefined {
    const dropped = this.#dropped;
    this.#dropped = undefined;
    return dropped;
  }

  #press(event: PointerEvent): void {
    const card = (event.target as Element).closest<HTMLElement>(PLAYABLE);
    if (!event.isPrimary || event.button !== 0) return;
    this.#letGo();
    this.#swallowClick = false;
    if (!card) return;
    this.#grip = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY };
    card.setPointerCapture(event.pointerId);
  }

  #move(board: HTMLElement, event: PointerEvent): void {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    if (!grip.drop && Math.hypot(dx, dy) < SLOP_PX) return;
    grip.drop = { place: placeOf(grip.card), dx, dy };
    grip.card.toggleAttribute("data-dragged", true);
    grip.card.style.transform = `translate(${dx}px, ${dy}px)`;
    this.#aimAt(this.#targetOf(board, grip.card, event));
  }

  #release(event: PointerEvent): void {
    const [grip, target, hand] = [this.#grip, this.#target, this.hand()];
    if (grip?.pointer !== event.pointerId) return;
    this.#letGo();
    const { drop, card } = grip;
    if (!drop) return;
    this.#swallowClick = true;
    const isShort = Math.hypot(drop.dx, drop.dy) < card.clientWidth / 3;
    if (isShort) hand.pick(drop.place);
    if (isShort || !target) return;
    const places = target.dataset.place ? [drop.place, placeOf(target)] : [drop.place];
    if (hand.game && legalRemoval(hand.game, ...places)) this.#dropped = drop;
    hand.drop(...places);
  }

  /** The browser may follow a drag with a click on the card. A key's click has no `detail`. */
  #click(event: MouseEvent): void {
    if (this.#swallowClick && event.detail) event.stopPropagation();
    this.#swallowClick = false;
  }

  #letGo(): void {
    this.#grip?.card.removeAttribute("data-dragged");
    this.#grip?.card.style.removeProperty("transform");
    this.#grip = undefined;
    this.#aimAt(undefined);
  }

  #aimAt(target: HTMLElement | undefined): void {
    this.#target?.removeAttribute("data-target");
    this.#target = target;
    target?.toggleAttribute("data-target", true);
  }

  /** The card or discard pile under the pointer, or else the one that `card` hides most of. */
  #targetOf(board: HTMLElement, card: HTMLElement, at: PointerEvent): HTMLElement | undefined {
    const held = card.getBoundingClientRect();
    const closeness = (target: HTMLElement) => {
      const { left, right, top, bottom } = target.getBoundingClientRect();
      const { clientX: x, clientY: y } = at;
      const across = Math.max(0, Math.min(right, held.right) - Math.max(left, held.left));
      const down = Math.max(0, Math.min(bottom, held.bottom) - Math.max(top, held.top));
      const isUnderPointer = left <= x && x <= right && top <= y && y <= bottom;
      return Number(isUnderPointer) + (across * down) / (held.width * held.height);
    };
    return [...board.querySelectorAll<HTMLElement>(`${PLAYABLE}, [data-discard]`)]
      .filter((target) => target !== card && closeness(target) > 0.2)
      .sort((a, b) => closeness(b) - closeness(a))[0];
  }
}

function placeOf({ dataset: { place } }: HTMLElement): Place {
  return place === "waste" || place === "stock" ? place : Number(place);
}
