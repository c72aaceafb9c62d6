import { html, nothing } from "lit";
import type { Play } from "../../game/play.js";
import { iconButton } from "../buttons.js";
import type { Commands } from "../commands.js";
import { DealForm } from "./deal-form.js";
import { help } from "./help.js";

/** The one modal dialog, which holds the help or the form for a new game. */
export class Dialogs {
  #content: DealForm | "help" | undefined;

  constructor(
    readonly element: () => HTMLDialogElement | null,
    readonly update: () => void,
  ) {}

  showHelp(): void {
    this.#content = "help";
    this.update();
  }

  showDealForm(play: Play): void {
    this.#content = new DealForm(play, () => this.close());
    this.update();
  }

  close(): void {
    if (this.#content instanceof DealForm) this.#content.cancel();
    this.#content = undefined;
    // Closing it before it is removed gives the focus back to what opened it.
    this.element()?.close();
    this.update();
  }

  render(play: Play, commands: Commands) {
    const content = this.#content;
    if (!content) return nothing;
    return html`
      <dialog aria-labelledby="dialog" lang="en" @close=${() => this.close()}>
        <h2 id="dialog">${content === "help" ? "How to play" : "New game"}</h2>
        ${iconButton("close", "Close", () => this.close())}
        ${content === "help" ? help(play, commands) : content.render()}
      </dialog>`;
  }

  /** Call after drawing. */
  raise(): void {
    const dialog = this.element();
    if (!dialog?.isConnected || dialog.open) return;
    // The browser's own controls must suit the theme, and CSS cannot choose a scheme by a colour.
    const lightness = /^oklch\(([\d.]+)/.exec(getComputedStyle(dialog).backgroundColor)?.[1];
    dialog.style.colorScheme = Number(lightness) > 0.6 ? "light" : "dark";
    dialog.showModal();
  }
}
