import type { Rules } from "kingtut-client";
import { html, type TemplateResult } from "lit";
import { ruleSentences } from "../game/words.js";
import type { Commands } from "./bars.js";

export function help(rules: Rules, commands: Commands): TemplateResult {
  const keys = [
    ["← →", "Move between cards"],
    ["Enter", "Choose a card"],
    ["Esc", "Put it back"],
    ["D", "Draw"],
    ["W", "Choose the waste"],
    rules.stockPlayable && ["S", "Choose the stock"],
    commands.undo && ["U", "Undo"],
    commands.redo && ["R", "Redo"],
    commands.hint && ["H", "Hint"],
    commands.newGame && ["N", "New game"],
  ].filter((row) => Array.isArray(row));
  return html`
    <ul>${ruleSentences(rules).map((sentence) => html`<li>${sentence}</li>`)}</ul>
    <p>Choose a card, then its partner. The arrow beside the stock draws.</p>
    <dl class="keys">${keys.map(([key, action]) => html`<div><dt><kbd>${key}</kbd></dt><dd>${action}</dd></div>`)}</dl>`;
}
