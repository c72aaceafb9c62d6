// Keyboard focus on a table whose cards come and go.
import type { AnyPlace } from "kingtut-client";

/** The playable cards, and the empty cells. */
export const PLAYABLE = ".board button.card[tabindex='0']";

export function placeOf({ dataset: { place = "" } }: HTMLElement): AnyPlace {
  return /^\d/.test(place) ? Number(place) : (place as AnyPlace);
}

/** Those and the draw button, in the order of the arrow keys. */
function stops(root: ParentNode): HTMLElement[] {
  const all = [...root.querySelectorAll<HTMLElement>(`${PLAYABLE}, .turn`)];
  const inPyramid = (stop: HTMLElement) => stop.closest(".pyramid");
  const left = (stop: HTMLElement) => stop.getBoundingClientRect().left;
  return [
    ...all.filter(inPyramid).sort((a, b) => left(a) - left(b)),
    ...all.filter((stop) => !inPyramid(stop)),
  ];
}

/** Acts on an arrow, Home or End. False for any other key. */
export function moveFocus(root: ShadowRoot, key: string): boolean {
  const all = stops(root);
  const at = all.indexOf(root.activeElement as HTMLElement);
  const [next, previous] = [(at + 1) % all.length, Math.max(at, 0) - 1];
  const targets: Record<string, number> = {
    ArrowRight: next,
    ArrowDown: next,
    ArrowLeft: previous,
    ArrowUp: previous,
    Home: 0,
    End: -1,
  };
  const target = targets[key];
  if (target !== undefined) all.at(target)?.focus();
  return target !== undefined;
}

/**
 * Call before drawing, and call the result after. If the focused control has gone or been covered
 * by then, the focus goes to the nearest card, so that it never falls out of the game.
 */
export function holdFocus(root: ShadowRoot): () => void {
  const held = root.activeElement;
  if (!held) return holdSlottedFocus(root);
  const from = held.getBoundingClientRect();
  const { place } = (held as HTMLElement).dataset;
  const distance = (card: HTMLElement) => {
    const { x, y } = card.getBoundingClientRect();
    return card.dataset.place === place ? -1 : Math.hypot(x - from.x, y - from.y);
  };
  const wasPlayable = held.matches(PLAYABLE);
  return () => {
    if (root.activeElement === held && (!wasPlayable || held.matches(PLAYABLE))) return;
    const cards = wasPlayable ? [...root.querySelectorAll<HTMLElement>(PLAYABLE)] : [];
    const [nearest] = cards.sort((a, b) => distance(a) - distance(b));
    (nearest ?? root.querySelector<HTMLElement>(".game"))?.focus({ preventScroll: true });
  };
}

/** The host's own button in a slot loses the focus when the slot goes, as an ending's does. */
function holdSlottedFocus(root: ShadowRoot): () => void {
  const held = root.host.querySelector(":scope > :focus-within");
  const slot = held?.assignedSlot;
  return () => {
    if (slot?.isConnected === false)
      root.querySelector<HTMLElement>(".game")?.focus({ preventScroll: true });
  };
}
