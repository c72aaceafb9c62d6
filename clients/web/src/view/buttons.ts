// Each of these draws nothing for a command that is not offered.
import { html, nothing } from "lit";
import { type Icon, icon } from "./art.js";

type Run = (() => void) | undefined;

export function iconButton(name: Icon, label: string, run: Run) {
  if (!run) return nothing;
  return html`<button type="button" class="round" aria-label=${label} title=${label} @click=${run}>${icon(name)}</button>`;
}

export function pill(label: string, run: Run, isMain = false) {
  if (!run) return nothing;
  return html`<button type="button" class="pill ${isMain ? "main" : ""}" @click=${run}>${label}</button>`;
}

// A disabled button would drop the keyboard's focus, so a tool only says that it is.
export function tool(name: Icon, label: string, run: Run, enabled: boolean, short = label) {
  if (!run) return nothing;
  return html`
    <button class="tool" aria-disabled=${!enabled} @click=${() => enabled && run()}>
      ${icon(name)}<span class="long">${label}</span><span class="short">${short}</span>
    </button>`;
}
