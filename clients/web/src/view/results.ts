import { html, nothing } from "lit";
import { join } from "lit/directives/join.js";
import type { Results } from "../storage/statistics.js";
import { counted } from "../words/names.js";

/** How the player has done at a variant; nothing before their first game. */
export function results({ played, won, streak, bestStreak, bestScore, fewestMoves }: Results) {
  if (!played) return nothing;
  const sentences = [
    `Played ${played}, won ${won}.`,
    won && `Streak ${streak}, at best ${bestStreak}.`,
    bestScore && `Best: ${counted(bestScore, "point")}, ${counted(fewestMoves, "move")}.`,
  ].filter(Boolean);
  return html`<p class="results">${join(
    sentences.map((text) => html`<span>${text}</span>`),
    " ",
  )}</p>`;
}
