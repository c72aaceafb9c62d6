import { html, type TemplateResult } from "lit";
import { hasStock } from "../../game/places.js";
import type { Play } from "../../game/play.js";
import type { Commands } from "../commands.js";

export function help(play: Play, commands: Commands): TemplateResult {
  const { game, ruleSentences = [] } = play.session ?? {};
  const draws = game && hasStock(game);
  const keys = [
    ["← →", "Move between cards"],
    ["Enter", "Choose a card"],
    ["Esc", "Put it back"],
    draws && ["D", "Draw"],
    draws && ["W", "Choose the waste"],
    draws && game.rules?.stockPlayable && ["S", "Choose the stock"],
    ["T", "Have a screen reader read the table"],
    commands.undo && ["U", "Undo"],
    commands.redo && ["R", "Redo"],
    commands.hint && ["H", "Hint"],
    commands.newGame && ["N", "New game"],
  ].filter((row) => Array.isArray(row));
  return html`
    <div class="body" role="document" tabindex="0" autofocus>
      <ul>${ruleSentences.map((sentence) => html`<li>${sentence}</li>`)}</ul>
      <p>Choose a card and then its partner, or drag one onto the other.
        ${draws ? "The arrow beside the stock draws." : ""}</p>
      <dl class="keys">${keys.map(([key, action]) => html`<div><dt><kbd>${key}</kbd></dt><dd>${action}</dd></div>`)}</dl>
    </div>`;
}
