import { html, type TemplateResult } from "lit";
import { hasStock } from "../../model/places.js";
import { type MessageId, text } from "../../model/text.js";
import { rulesOf } from "../../words/goals.js";
import type { Ui } from "../buttons.js";

export function help({ actions, words }: Ui): TemplateResult {
  const { session } = actions.play;
  const rules = session ? rulesOf(session) : [];
  const draws = session !== undefined && hasStock(session.game);
  const { cells = 0, wastePiles = 1 } = session?.game.rules ?? {};
  const key = (key: string, does: MessageId, isUsed = true) =>
    isUsed ? html`<div><dt><kbd dir="ltr">${key}</kbd></dt><dd>${words.of(does)}</dd></div>` : [];
  return html`
    <div class="body" role="document" tabindex="0" autofocus>
      <ul>${rules.map((rule) => html`<li>${words.say(rule)}</li>`)}</ul>
      <p>${words.say([text("help.choose"), cells > 0 && text("help.store"), draws && text("help.draw")])}</p>
      <dl class="keys">
        ${key("← →", "key.move")}
        ${key(words.of("key.enter"), "key.choose")}
        ${key(words.of("key.escape"), "key.putBack")}
        ${key("D", "table.draw", draws)}
        ${key("W", "key.waste", draws && wastePiles === 1)}
        ${key(`1–${wastePiles}`, "key.pile", draws && wastePiles > 1)}
        ${key("S", "key.stock", draws && session.game.rules?.stockPlayable === true)}
        ${key("C", "key.store", cells > 0)}
        ${key("T", "key.read")}
        ${key("U", "action.undo", actions.offers("undo"))}
        ${key("R", "action.redo", actions.offers("redo"))}
        ${key("H", "action.hint", actions.offers("hint"))}
        ${key("N", "action.new", actions.offers("new"))}
      </dl>
    </div>`;
}
