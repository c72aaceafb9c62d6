import { html, nothing } from "lit";
import type { Actions } from "../../game/actions.js";
import { iconButton, type Ui } from "../buttons.js";
import { DealForm } from "./deal-form.js";
import { help } from "./help.js";

/** The one modal dialog, which holds the help or the form for a new game. */
export class Dialogs {
  #content: DealForm | "help" | undefined;

  constructor(
    readonly element: () => HTMLDialogElement | null,
    readonly update: () => void,
  ) {}

  get shown(): "new" | "help" | undefined {
    return this.#content instanceof DealForm ? "new" : this.#content;
  }

  open(dialog: "new" | "help", actions: Actions): void {
    this.#content = dialog === "help" ? dialog : new DealForm(actions, () => this.close());
    this.update();
  }

  close(): void {
    if (this.#content instanceof DealForm) this.#content.cancel();
    this.#content = undefined;
    // Closing it before it is removed gives the focus back to what opened it.
    this.element()?.close();
    this.update();
  }

  render(ui: Ui) {
    const [content, { words }] = [this.#content, ui];
    if (!content) return nothing;
    return html`
      <dialog part="dialog" aria-labelledby="dialog" lang=${words.lang} dir=${words.dir} @close=${() => this.close()}>
        <h2 id="dialog" part="title">${words.of(content === "help" ? "help.title" : "action.new")}</h2>
        ${iconButton("close", words.of("dialog.close"), () => this.close())}
        ${content === "help" ? help(ui) : content.render(ui)}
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
