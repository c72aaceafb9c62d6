// The line under the table.
import { type Game, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Notice, Offer } from "../game/notices.js";
import { type Text, text } from "../model/text.js";
import { endingOf, pairingText } from "../words/goals.js";
import { icon } from "./art.js";
import { pill, type Ui } from "./buttons.js";

/** `cue` takes the place of the usual reminder while there is no notice. */
export function noticeLine(
  ui: Ui,
  notice: Notice | undefined,
  game: Game | undefined,
  cue: Text | undefined,
): TemplateResult {
  const { actions, words } = ui;
  const { isUnsaved } = actions.play;
  // A live region speaks only of changes, so each notice gets nodes of its own.
  return html`
    <div class="notice" part="notice">
      ${game ? nothing : html`<div class="emblem">${icon("solution")}</div>`}
      <div class="bubble ${notice?.tone ?? ""}">
        <div role="status" aria-atomic="false">
          ${notice ? keyed(notice, told(ui, notice)) : nothing}
          ${isUnsaved ? html`<p class="warning">${words.of("notice.notSaving")}</p>` : nothing}
        </div>
        ${notice || isUnsaved ? nothing : html`<p>${words.say(cue ?? reminder(game))}</p>`}
      </div>
    </div>`;
}

export function offerLabel({ name }: Offer): Text {
  return text(name === "review" ? "action.review" : `offer.${name}`);
}

function told({ actions, words }: Ui, { text, aside, link, offer }: Notice): TemplateResult {
  const select = ({ target }: Event) => (target as HTMLInputElement).select();
  const label = words.of("notice.linkLabel");
  return html`
    <div class="told">
      ${aside ? html`<span class="aside">${words.say(aside)}</span>` : nothing}
      <p>${words.say(text)}</p>
      ${link ? html`<input readonly dir="ltr" aria-label=${label} .value=${link} @focus=${select}>` : nothing}
      ${offer ? pill(words.say(offerLabel(offer)), actions.takingUp(offer), true) : nothing}
    </div>`;
}

function reminder(game: Game | undefined): Text {
  if (!game?.rules || game.status === Status.WON) return [];
  return game.status === Status.PLAYING ? pairingText(game.rules) : endingOf(game).cause;
}
