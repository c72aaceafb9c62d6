// Dragging a card onto its partner, with a mouse, a finger or a pen.
import type { Place } from "kingtut-client";
import type { Hand } from "../../game/hand.js";
import { legalRemoval } from "../../model/places.js";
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
    if (!card) return;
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
    const { shown } = hand.play;
    if (shown && legalRemoval(shown, ...places)) this.#dropped = drop;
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
    this.#grip?.held.abort();
    this.#grip = undefined;
    this.#aimAt(undefined);
  }

  #aimAt(target: HTMLElement | undefined): void {
    this.#target?.removeAttribute("data-target");
    this.#target = target;
    target?.toggleAttribute("data-target", true);
  }

  /** The card or discard pile under the pointer, or else the playable one that `card` hides most of. */
  #targetOf(board: HTMLElement, card: HTMLElement, at: PointerEvent): HTMLElement | undefined {
    const pointedAt = (board.getRootNode() as ShadowRoot)
      .elementsFromPoint(at.clientX, at.clientY)
      .find((each) => each !== card && each.matches("[data-card], [data-discard]"));
    if (pointedAt) return pointedAt as HTMLElement;
    const held = card.getBoundingClientRect();
    const hidden = (target: HTMLElement) => {
      const { left, right, top, bottom } = target.getBoundingClientRect();
      const across = Math.max(0, Math.min(right, held.right) - Math.max(left, held.left));
      const down = Math.max(0, Math.min(bottom, held.bottom) - Math.max(top, held.top));
      return (across * down) / (held.width * held.height);
    };
    return [...board.querySelectorAll<HTMLElement>(`${PLAYABLE}, [data-discard]`)]
      .filter((target) => target !== card && hidden(target) > 0.2)
      .sort((a, b) => hidden(b) - hidden(a))[0];
  }
}

function placeOf({ dataset: { place } }: HTMLElement): Place {
  return place === "waste" || place === "stock" ? place : Number(place);
}
