import { Assistance, type Game, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import type { Play } from "../game/play.js";
import { endingOf } from "../words/goals.js";
import { counted } from "../words/names.js";
import { icon } from "./art.js";
import { iconButton, pill } from "./buttons.js";
import type { Commands } from "./commands.js";
import { results } from "./results.js";

/** The panel over a game that is won, lost or stuck. */
export function ending(
  play: Play,
  game: Game,
  commands: Commands,
  dismiss: () => void,
): TemplateResult {
  const won = game.status === Status.WON;
  const { title, cause } = endingOf(game);
  const tally = `${counted(game.score, "point")} in ${counted(game.moveCount, "move")}`;
  const choices = waysOn(game, commands).filter(([, run]) => run);
  return html`
    <div class="ending ${won ? "won" : "stuck"}" role="group" aria-labelledby="ending" aria-describedby="tally" tabindex="-1">
      ${iconButton("close", "Look at the table", dismiss)}
      ${won ? html`<div class="emblem">${icon("win")}</div>` : nothing}
      <h3 id="ending">${title}</h3>
      <p id="tally">${cause} You made ${tally}.</p>
      ${won && !play.setup.state ? results(play.statistics.of(game.variant)) : nothing}
      <div class="choices">${choices.map(([label, run], index) => pill(label, run, index === 0))}</div>
    </div>`;
}

/** The most useful first. Nothing is offered that the server is sure to refuse. */
function waysOn(game: Game, commands: Commands): [string, (() => void) | undefined][] {
  if (game.status === Status.WON) {
    return [
      ["New game", commands.newGame],
      ["Share this deal", commands.newGame && commands.share],
    ];
  }
  const solver = game.assistance === Assistance.FULL ? commands : {};
  return [
    ["Where did I go wrong?", solver.review],
    ["Show me the win", solver.showWin],
    ["Start over", game.moveCount ? commands.restart : undefined],
    ["New game", commands.newGame],
  ];
}
