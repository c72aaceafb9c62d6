// What surrounds the table: the heading, the line of advice, the tools and the final panel.
import { type Game, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { houseRulesOf } from "../game/deals.js";
import type { Demo } from "../game/demo.js";
import type { Notice } from "../game/notices.js";
import type { Play } from "../game/play.js";
import { counted, dealName, pairingText } from "../game/words.js";
import { type Icon, icon } from "./art.js";

/** What the player may do in this game. What is missing is not offered. */
export type Commands = Partial<
  Record<
    "undo" | "redo" | "restart" | "hint" | "review" | "showWin" | "newGame" | "share" | "help",
    () => void
  >
>;

export function heading(play: Play, game: Game | undefined, commands: Commands): TemplateResult {
  const { variant } = play;
  const changed = game && variant && houseRulesOf(game, variant.rules).length > 0;
  return html`
    <div class="heading">
      <div class="title">
        <h2>${variant?.name ?? game?.variant.replaceAll("-", " ") ?? "King Tut"}</h2>
        <p>${game ? dealName(game) : "Solitaire"}${changed ? " · house rules" : ""}</p>
      </div>
      <dl>
        <div><dt>Score</dt><dd class="score">${game?.score ?? 0}</dd></div>
        <div><dt>Moves</dt><dd class="moves">${game?.moveCount ?? 0}</dd></div>
      </dl>
      ${iconButton("share", "Share this deal", commands.share)}
      ${iconButton("help", "Rules and keys", commands.help)}
    </div>`;
}

export function iconButton(name: Icon, label: string, run: (() => void) | undefined) {
  if (!run) return nothing;
  return html`<button type="button" class="round" aria-label=${label} title=${label} @click=${run}>${icon(name)}</button>`;
}

export function noticeLine(
  notice: Notice | undefined,
  game: Game | undefined,
  quiet: boolean,
): TemplateResult {
  let usual = game?.status === Status.PLAYING && game.rules ? pairingText(game.rules) : "";
  if (game?.status === Status.STUCK) usual = "No more cards can be taken.";
  return html`
    <div class="notice">
      <div class="bubble ${notice?.tone ?? ""}">
        <p role="status" aria-live=${quiet ? "off" : "polite"}>${notice?.text}</p>
        ${notice ? nothing : html`<p>${usual}</p>`}
        ${button(notice?.action?.label ?? "", notice?.action?.run, "main")}
      </div>
    </div>`;
}

export function tools(play: Play, commands: Commands): TemplateResult {
  const { session } = play;
  const inPlay = session !== undefined && session.game.status !== Status.WON;
  return html`
    <div class="tools" role="group" aria-label="Tools">
      ${tool("undo", "Undo", commands.undo, session?.canUndo ?? false)}
      ${tool("redo", "Redo", commands.redo, session?.canRedo ?? false)}
      ${tool("hint", "Hint", commands.hint, inPlay)}
      ${tool("review", "Where did I go wrong?", commands.review, inPlay, "Review")}
      ${tool("win", "Show me the win", commands.showWin, inPlay, "Solve")}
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
      ${tool("step", "Next move", step, more)}
      ${tool("close", "Back to my game", leave, true)}
    </div>`;
}

// A disabled button would drop the keyboard's focus, so these only say that they are.
function tool(
  name: Icon,
  label: string,
  run: (() => void) | undefined,
  enabled: boolean,
  short = label,
) {
  if (!run) return nothing;
  return html`
    <button class="tool" aria-disabled=${!enabled} @click=${() => enabled && run()}>
      ${icon(name)}<span class="long">${label}</span><span class="short">${short}</span>
    </button>`;
}

function button(label: string, run: (() => void) | undefined, kind = "") {
  return run ? html`<button class="pill ${kind}" @click=${run}>${label}</button>` : nothing;
}

export function ending(game: Game, commands: Commands, dismiss: () => void): TemplateResult {
  const won = game.status === Status.WON;
  const tally = `${counted(game.score, "point")} in ${counted(game.moveCount, "move")}`;
  const choices = won
    ? html`${button("New game", commands.newGame, "main")} ${button("Share this deal", commands.share)}`
    : html`
        ${button("Where did I go wrong?", commands.review, "main")} ${button("Show me the win", commands.showWin)}
        ${button("Start over", commands.restart)} ${button("New game", commands.newGame)}`;
  return html`
    <div class="ending ${won ? "won" : "stuck"}" role="group" aria-labelledby="ending" aria-describedby="tally" tabindex="-1">
      ${won ? html`<div class="emblem">${icon("win")}</div>` : iconButton("close", "Look at the table", dismiss)}
      <h3 id="ending">${won ? "You won" : "No moves left"}</h3>
      <p id="tally">${won ? `The tomb is open: ${tally}.` : `No draw can bring up another pair. You made ${tally}.`}</p>
      <div class="choices">${choices}</div>
    </div>`;
}
