import { Assistance, type Game, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import type { Control } from "../api.js";
import { text } from "../model/text.js";
import { endingOf } from "../words/goals.js";
import { icon } from "./art.js";
import { iconButton, pill, pressing, type Ui } from "./buttons.js";
import { offerLabel } from "./notice-line.js";
import { results } from "./results.js";

/** The panel over a game that is won, lost or stuck. `isSlotted` says that the host fills it. */
export function ending(ui: Ui, game: Game, isSlotted: boolean): TemplateResult {
  const { actions, words } = ui;
  const { play } = actions;
  const won = game.status === Status.WON;
  const { title, cause } = endingOf(game);
  const tally = text("ending.tally", { score: game.score, moves: game.moveCount });
  const choices = waysOn(ui, game).filter(({ run }) => run);
  return html`
    <div class="ending ${won ? "won" : "stuck"} ${isSlotted ? "slotted" : ""}" part="ending" role="group" tabindex="-1"
      aria-label=${words.say(title)} aria-describedby=${isSlotted ? nothing : "tally"}>
      ${iconButton("close", words.of("ending.close"), () => closeEnding(ui))}
      <slot name="ending">
        ${won ? html`<div class="emblem">${icon("solution")}</div>` : nothing}
        <h3 part="title">${words.say(title)}</h3>
        <p id="tally">${words.say([cause, tally])}</p>
        ${won && !play.setup.state ? results(words, play.statistics.of(game.variant)) : nothing}
        <div class="choices">${choices.map(({ label, run }, index) => pill(label, run, index === 0))}</div>
      </slot>
    </div>`;
}

export function closeEnding({ actions: { play } }: Ui): void {
  play.closeResult();
  play.narrate(text("say.closedResult"));
}

/** The most useful first. Nothing is offered that is sure to be refused. */
function waysOn(ui: Ui, game: Game): { label: string; run: (() => void) | undefined }[] {
  const { actions, words } = ui;
  const way = (control: Control) => ({
    label: words.of(`action.${control}`),
    run: actions.allows(control) ? pressing(ui, control) : undefined,
  });
  const { rematch } = actions;
  const again = rematch
    ? [{ label: words.say(offerLabel(rematch)), run: actions.takingUp(rematch) }]
    : [];
  if (game.status === Status.WON) return [way("new"), ...again, way("share")];
  const solver = game.assistance === Assistance.FULL ? [way("review"), way("solution")] : [];
  return [...solver, way("restart"), way("new"), ...again];
}
