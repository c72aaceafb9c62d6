// Each of these draws nothing for what is not offered.
import { html, nothing } from "lit";
import type { Control } from "../api.js";
import type { Actions } from "../game/actions.js";
import type { Words } from "../words/words.js";
import { type Icon, icon } from "./art.js";

/** What every part of the screen draws with. */
export interface Ui {
  actions: Actions;
  words: Words;
}

type Run = (() => void) | undefined;

/** What a control's button does; undefined if the player is not offered it. */
export function pressing({ actions }: Ui, control: Control): Run {
  return actions.offers(control) ? () => actions.press(control) : undefined;
}

export function iconButton(name: Icon, label: string, run: Run) {
  if (!run) return nothing;
  return html`<button type="button" class="round" part="button" aria-label=${label} title=${label} @click=${run}>${icon(name)}</button>`;
}

export function pill(label: string, run: Run, isMain = false) {
  if (!run) return nothing;
  const main = isMain ? "main" : "";
  return html`<button type="button" class="pill ${main}" part="button ${main}" @click=${run}>${label}</button>`;
}

// A disabled button would drop the keyboard's focus, so a tool only says that it is.
export function tool(name: Icon, [label, short = label]: string[], run: Run, enabled: boolean) {
  if (!run) return nothing;
  return html`
    <button class="tool" part="button tool ${enabled ? "" : "disabled"}" aria-disabled=${!enabled} @click=${run}>
      ${icon(name)}<span class="long">${label}</span><span class="short">${short}</span>
    </button>`;
}
