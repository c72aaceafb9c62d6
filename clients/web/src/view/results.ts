import { html, nothing } from "lit";
import { join } from "lit/directives/join.js";
import type { Results } from "../storage/statistics.js";
import type { Words } from "../words/words.js";

/** How the player has done at a variant; nothing before their first game. */
export function results(words: Words, figures: Results) {
  const { played, won, streak, bestStreak, bestScore, fewestMoves } = figures;
  if (!played) return nothing;
  const sentences = [
    words.of("results.played", { played, won }),
    won && words.of("results.streak", { streak, best: bestStreak }),
    bestScore && words.of("results.bestScore", { score: bestScore }),
    fewestMoves && words.of("results.fewestMoves", { moves: fewestMoves }),
  ].filter(Boolean);
  return html`<p class="results">${join(
    sentences.map((text) => html`<span>${text}</span>`),
    " ",
  )}</p>`;
}
