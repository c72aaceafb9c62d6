const CONTROLS = "button, input, select, summary, label, a, [data-does]";
/** Quick taps on two neighbouring cards also count as double, but they are further apart. */
const SAME_SPOT_PX = 12;

/**
 * Keeps the second half of a double click from pressing what the first half has uncovered. It
 * passes only on the same control, or on one with the same `data-does`. It never passes on a card,
 * which may be another card by then.
 */
export function guardDoubleClicks(root: ShadowRoot): void {
  let last: { control: unknown; x: number; y: number } | undefined;
  const guard = (event: MouseEvent) => {
    if (!event.detail) return; // A key made this click.
    const element = (event.target as Element).closest<HTMLElement>(CONTROLS);
    const control = element?.dataset.does ?? element?.closest("label") ?? element;
    const first = last;
    last = { control, x: event.clientX, y: event.clientY };
    const isSecond =
      first && event.detail > 1 && Math.hypot(last.x - first.x, last.y - first.y) < SAME_SPOT_PX;
    if (!isSecond || (control === first.control && !element?.matches("button.card"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", guard as EventListener, { capture: true });
}
