// What surrounds the table: the heading, the line of advice and the tools.
import { type Game, type Session, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { houseRulesOf } from "../game/deals.js";
import type { Demo } from "../game/demo.js";
import type { Notice } from "../game/notices.js";
import { isOver } from "../game/places.js";
import type { Play } from "../game/play.js";
import { clockText, endingOf, goalsOf, pairingText } from "../words/goals.js";
import { dealName, variantName } from "../words/names.js";
import { icon } from "./art.js";
import { iconButton, pill, tool } from "./buttons.js";
import type { Commands } from "./commands.js";

export function heading(play: Play, shown: Session | undefined, commands: Commands) {
  const game = shown?.game;
  const variant = play.variantOf(game);
  const houseRules = game && variant ? houseRulesOf(game, variant.rules) : [];
  const changed = houseRules.some(([name]) => name !== "challenge");
  return html`
    <div class="heading">
      <div class="title">
        <h2>${game ? variantName(game, variant) : "King Tut"}</h2>
        <p>${game ? dealName(game) : "Solitaire"}${changed ? " · house rules" : ""}</p>
      </div>
      ${shown ? goals(shown) : nothing}
      <dl ?hidden=${!game}>
        <div><dt>Score</dt><dd class="score">${game?.score ?? 0}</dd></div>
        <div><dt>Moves</dt><dd class="moves">${game?.moveCount ?? 0}</dd></div>
      </dl>
      ${iconButton("share", "Share this deal", commands.share)}
      ${iconButton("help", "Rules and keys", commands.help)}
    </div>`;
}

function goals({ game, timeLeftMs }: Session) {
  const items = goalsOf(game).map(
    ({ text, met }) => html`<li class=${met ? "met" : ""}>${text}${met ? " ✓" : ""}</li>`,
  );
  if (timeLeftMs !== undefined) {
    items.push(html`<li><span role="timer">${clockText(timeLeftMs)} left</span></li>`);
  }
  return items.length ? html`<ul class="goals" aria-label="Challenge">${items}</ul>` : nothing;
}

/** `cue` takes the place of the usual reminder while there is no notice. */
export function noticeLine(notice: Notice | undefined, game: Game | undefined, cue: string) {
  const { link, action } = notice ?? {};
  const select = ({ target }: Event) => (target as HTMLInputElement).select();
  return html`
    <div class="notice">
      ${game ? nothing : html`<div class="emblem">${icon("win")}</div>`}
      <div class="bubble ${notice?.tone ?? ""}">
        <p role="status">${spoken(notice)}</p>
        ${notice ? nothing : html`<p>${cue || reminder(game)}</p>`}
        ${link ? html`<input readonly aria-label="Link" .value=${link} @focus=${select}>` : nothing}
        ${pill(action?.label ?? "", action?.run, true)}
      </div>
    </div>`;
}

/** A live region speaks only of changes, so each message gets a node of its own. */
export function spoken(message: { text: string } | undefined) {
  return message ? keyed(message, html`<span>${message.text}</span>`) : nothing;
}

function reminder(game: Game | undefined): string {
  if (!game?.rules || game.status === Status.WON) return "";
  return game.status === Status.PLAYING ? pairingText(game.rules) : endingOf(game).cause;
}

export function tools({ session }: Play, commands: Commands): TemplateResult {
  const { canUndo = false, canRedo = false, game } = session ?? {};
  const isUnwon = game !== undefined && game.status !== Status.WON;
  return html`
    <div class="tools" role="group" aria-label="Tools">
      ${tool("undo", "Undo", commands.undo, canUndo)}
      ${tool("redo", "Redo", commands.redo, canRedo)}
      ${tool("restart", "Start over", commands.restart, canUndo, "Restart")}
      ${tool("hint", "Hint", commands.hint, isUnwon && !isOver(game))}
      ${tool("review", "Where did I go wrong?", commands.review, isUnwon, "Review")}
      ${tool("win", "Show me the win", commands.showWin, isUnwon, "Solve")}
      ${tool("deal", "New game", commands.newGame, true, "New")}
    </div>`;
}

export function demoTools(demo: Demo, leave: () => void): TemplateResult {
  const more = demo.next !== undefined;
  const toggle = () => (demo.running ? demo.pause() : demo.run());
  const step = () => {
    demo.pause();
    demo.step();
  };
  return html`
    <div class="tools" role="group" aria-label="Solution">
      ${tool(demo.running ? "pause" : "run", demo.running ? "Pause" : "Play", toggle, more)}
      ${tool("step", "Next move", step, more, "Next")}
      ${tool("close", "Back to my game", leave, true, "Back")}
    </div>`;
}
