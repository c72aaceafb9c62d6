import type { Slot } from "kingtut-client";
import { html, svg, type TemplateResult } from "lit";

/** A layout in small: a card is 2 wide and 2.8 high, and a line is 1.4 below the one before. */
export function picture(slots: readonly Slot[], faceDown = false): TemplateResult {
  const cards = slots
    .map(({ x = 0, y = 0, coveredBy }) => ({ x, y: y * 1.4, isCovered: coveredBy.length > 0 }))
    .sort((a, b) => a.y - b.y);
  const width = Math.max(0, ...cards.map(({ x }) => x)) + 2;
  const height = Math.max(0, ...cards.map(({ y }) => y)) + 2.8;
  const draw = ({ x, y, isCovered }: (typeof cards)[number]) =>
    svg`<rect class=${isCovered ? (faceDown ? "hidden" : "under") : ""} x=${x} y=${y} width="2" height="2.8" rx=".3" />`;
  return html`<svg class="picture" viewBox="0 0 ${width} ${height}" aria-hidden="true">${cards.map(draw)}</svg>`;
}
