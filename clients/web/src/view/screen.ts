import {
  html,
  type LitElement,
  nothing,
  type ReactiveController,
  type TemplateResult,
  unsafeCSS,
} from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Actions } from "../game/actions.js";
import type { Notice } from "../game/notices.js";
import { text } from "../model/text.js";
import barsCss from "../styles/bars.css";
import boardCss from "../styles/board.css";
import dialogCss from "../styles/dialog.css";
import endingCss from "../styles/ending.css";
import frameCss from "../styles/frame.css";
import type { Words } from "../words/words.js";
import { heading, toolbar } from "./bars.js";
import { Dialogs } from "./dialog/dialogs.js";
import { guardDoubleClicks } from "./double-clicks.js";
import { ending } from "./ending.js";
import { handleKey } from "./keys.js";
import { noticeLine } from "./notice-line.js";
import { holdFocus } from "./table/focus.js";
import { Table } from "./table/table.js";

export const STYLES = [frameCss, barsCss, boardCss, endingCss, dialogCss].map(unsafeCSS);

const DEALING: Notice = { text: text("notice.dealing") };

/** All that the component draws, and where the focus goes as that changes. */
export class Screen implements ReactiveController {
  readonly table: Table;
  readonly dialogs: Dialogs;
  #restoreFocus = () => {};
  /** What is drawn that the player will want next: a selector, and what brought it up. */
  #next: { selector: string; cause: unknown } | undefined;
  #lastCause: unknown;

  constructor(readonly host: LitElement) {
    const update = () => host.requestUpdate();
    this.table = new Table(update);
    this.dialogs = new Dialogs(() => this.#find("dialog"), update);
    host.addController(this);
  }

  focus(options?: FocusOptions): void {
    this.#find(".game")?.focus(options);
  }

  hostUpdate(): void {
    this.#restoreFocus = holdFocus(this.#root);
  }

  render(actions: Actions, words: Words, cardArt: string): TemplateResult {
    const ui = { actions, words };
    const { play, coach } = actions;
    const { demo } = coach;
    // A demonstration shows its own copy of the game.
    const session = demo?.session ?? play.session;
    const game = demo?.session.game ?? play.shown;
    const notice = demo?.notice ?? play.notice ?? (!game && play.turns.busy ? DEALING : undefined);
    const cards =
      session &&
      game &&
      this.table.render(ui, { game, slots: session.slots }, notice?.move, cardArt);
    const hasEnding = game && !demo && play.shownResult;
    this.#next = undefined;
    if (demo) this.#next = { selector: ".tool", cause: demo };
    else if (hasEnding) this.#next = { selector: ".ending", cause: play.shownResult };
    else if (notice?.offer?.name === "goBack")
      this.#next = { selector: ".told .pill", cause: notice };
    const onKey = (event: KeyboardEvent) => handleKey(event, this.#root, ui);
    // A live region speaks only of changes, so each narration gets a node of its own.
    const narration = keyed(play.narration, html`<span>${words.say(play.narration.text)}</span>`);
    return html`
      <div class="frame" @slotchange=${() => this.host.requestUpdate()}>
        <div class="room">
          <div class="game" part="table" role="group" aria-label=${words.of("table.label")} tabindex="-1"
            lang=${words.lang} dir=${words.dir} ?data-empty=${!game}
            ?data-busy=${play.turns.busy || coach.thinking} @keydown=${onKey}>
            ${heading(ui, session)}
            <div class="board" dir="ltr" ?data-narrow=${this.table.isNarrow}>
              ${cards}
              <div class="effects" aria-hidden="true"></div>
            </div>
            ${hasEnding ? ending(ui, game, this.#isSlotted("ending")) : nothing}
            ${noticeLine(ui, notice, game, this.table.cue)}
            ${toolbar(ui, this.#isSlotted("toolbar"))}
            <p class="unseen" role="status">${narration}</p>
          </div>
        </div>
        ${this.dialogs.render(ui)}
      </div>`;
  }

  hostUpdated(): void {
    if (!this.host.hasUpdated) this.#mount();
    this.#restoreFocus();
    this.dialogs.raise();
    this.table.animate();
    const next = this.#next;
    if (next && next.cause !== this.#lastCause && this.host.matches(":focus-within")) {
      this.#find(next.selector)?.focus({ preventScroll: true });
    }
    this.#lastCause = next?.cause;
  }

  #mount(): void {
    const board = this.#find(".board");
    if (board) this.table.mount(board);
    guardDoubleClicks(this.#root);
    if (this.host.autofocus) this.focus({ preventScroll: true });
  }

  #isSlotted(name: string): boolean {
    return this.host.querySelector(`:scope > [slot=${name}]`) !== null;
  }

  get #root(): ShadowRoot {
    return this.host.renderRoot as ShadowRoot;
  }

  #find<Found extends HTMLElement>(selector: string): Found | null {
    return this.#root?.querySelector<Found>(selector) ?? null;
  }
}
