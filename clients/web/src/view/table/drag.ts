// Dragging a card onto its partner or an empty cell, with a mouse, a finger or a pen.
import { type AnyPlace, remove, store } from "kingtut-client";
import type { Hand } from "../../game/hand.js";
import { asLegal } from "../../model/places.js";
import { PLAYABLE, placeOf } from "./focus.js";

/** A press that wanders less than this is a click. */
const SLOP_PX = 8;
/** How much of a target a card must hide. A store is never a near miss, so a cell needs more. */
const HIDDEN = { card: 0.2, cell: 0.5 };
const EMPTY_CELL = "button.cell";

/** How far from its place a card was let go. */
export interface Drop {
  place: AnyPlace;
  dx: number;
  dy: number;
}

interface Grip {
  card: HTMLElement;
  /** Which card of which game the element showed when it was picked up. */
  showed: string;
  pointer: number;
  x: number;
  y: number;
  /** Aborts when the card is let go. */
  held: AbortController;
  /** Set once the card has left its place. */
  drop?: Drop;
}

/** Listens to the pointer events of the board. */
export class Drag {
  #grip: Grip | undefined;
  #target: HTMLElement | undefined;
  #dropped: Drop | undefined;
  #swallowClick = false;

  constructor(readonly hand: () => Hand | undefined) {}

  listenTo(board: HTMLElement): void {
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#move(board, event));
    board.addEventListener("pointerup", (event) => this.#release(event));
    // This follows a cancelled touch, and a card that has left the table in mid-drag.
    board.addEventListener("lostpointercapture", () => this.#letGo());
    // Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
    board.addEventListener("touchmove", (event) => this.#grip && event.preventDefault(), {
      passive: false,
    });
    board.addEventListener("click", (event) => this.#click(event), { capture: true });
  }

  /** The drop that made the move on screen, if one did. It is handed over once. */
  takeDrop(): Drop | undefined {
    const dropped = this.#dropped;
    this.#dropped = undefined;
    return dropped;
  }

  /** Call after drawing. The host or another tab may have put another card in the player's hand. */
  check(): void {
    const grip = this.#grip;
    if (grip && grip.showed !== this.#shownBy(grip.card)) this.#cancel();
  }

  #shownBy(card: HTMLElement): string {
    return `${this.hand()?.play.session?.game.id} ${card.dataset.card}`;
  }

  #cancel(): void {
    this.#swallowClick = true;
    this.#letGo();
  }

  #press(event: PointerEvent): void {
    const card = (event.target as Element).closest<HTMLElement>(PLAYABLE);
    if (!event.isPrimary || event.button !== 0) return;
    this.#letGo();
    this.#swallowClick = false;
    if (!card || card.matches(EMPTY_CELL)) return;
    const held = new AbortController();
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    this.#grip = { card, showed: this.#shownBy(card), pointer, x, y, held };
    card.setPointerCapture(event.pointerId);
    // The focus may be anywhere on the page, since not every browser gives it to a pressed button.
    addEventListener("keydown", (key) => this.#escape(key), { capture: true, signal: held.signal });
  }

  #escape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.#grip?.drop) return;
    event.preventDefault();
    this.#cancel();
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
    if (!drop || !hand) return;
    this.#swallowClick = true;
    const isShort = Math.hypot(drop.dx, drop.dy) < card.clientWidth / 3;
    if (isShort) hand.pick(drop.place);
    if (isShort || !target) return;
    const { card: code } = target.dataset;
    if (code && !target.matches(PLAYABLE)) {
      hand.refuseCovered(code);
      return;
    }
    const places = code ? [drop.place, placeOf(target)] : [drop.place];
    const stores = target.matches(EMPTY_CELL);
    const { shown } = hand.play;
    if (shown && asLegal(shown, stores ? store(drop.place) : remove(...places)))
      this.#dropped = drop;
    if (stores) hand.store(drop.place);
    else hand.drop(...places);
  }

  /** The browser may follow a drag with a click on the card. A key's click has no `detail`. */
  #click(event: MouseEvent): void {
    if (this.#swallowClick && event.detail) event.stopPropagation();
    this.#swallowClick = false;
  }

  #letGo(): void {
    this.#grip?.card.removeAttribute("data-dragged");
    this.#grip?.card.style.removeProperty("transform");
    this.#grip?.held.abort();
    this.#grip = undefined;
    this.#aimAt(undefined);
  }

  #aimAt(target: HTMLElement | undefined): void {
    this.#target?.removeAttribute("data-target");
    this.#target = target;
    target?.toggleAttribute("data-target", true);
  }

  /** The card, cell or discard pile under the pointer, or else the one that `card` hides most of. */
  #targetOf(board: HTMLElement, card: HTMLElement, at: PointerEvent): HTMLElement | undefined {
    const hidden = (target: Element) => overlap(card, target);
    const isTarget = (each: Element) =>
      each.matches(EMPTY_CELL)
        ? hidden(each) > HIDDEN.card
        : each.matches("[data-card], [data-discard]");
    const pointedAt = (board.getRootNode() as ShadowRoot)
      .elementsFromPoint(at.clientX, at.clientY)
      .find((each) => each !== card && isTarget(each));
    if (pointedAt) return pointedAt as HTMLElement;
    const needed = (target: Element) => (target.matches(EMPTY_CELL) ? HIDDEN.cell : HIDDEN.card);
    return [...board.querySelectorAll<HTMLElement>(`${PLAYABLE}, [data-discard]`)]
      .filter((target) => target !== card && hidden(target) > needed(target))
      .sort((a, b) => hidden(b) - hidden(a))[0];
  }
}

/** The share of the smaller of two cards that the other hides. */
function overlap(one: Element, other: Element): number {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  const across = Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
  const down = Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return (across * down) / Math.min(a.width * a.height, b.width * b.height);
}
