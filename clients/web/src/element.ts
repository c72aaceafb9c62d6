import { toJson } from "@bufbuild/protobuf";
import { type Game, GameSchema, type KingTutError, Status } from "kingtut-client";
import {
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type TemplateResult,
  unsafeCSS,
} from "lit";
import { Coach } from "./game/coach.js";
import { dealIn } from "./game/deals.js";
import { dealInAddress } from "./game/links.js";
import type { Notice } from "./game/notices.js";
import { isOver } from "./game/places.js";
import { Play } from "./game/play.js";
import { SCRIPT_FOLDER } from "./script-folder.js";
import barsCss from "./styles/bars.css";
import boardCss from "./styles/board.css";
import dialogCss from "./styles/dialog.css";
import endingCss from "./styles/ending.css";
import frameCss from "./styles/frame.css";
import { demoTools, heading, noticeLine, spoken, tools } from "./view/bars.js";
import { type Commands, commandsIn } from "./view/commands.js";
import { Dialogs } from "./view/dialog/dialogs.js";
import { ending } from "./view/ending.js";
import { handleKey } from "./view/keys.js";
import { holdFocus } from "./view/table/focus.js";
import { Table } from "./view/table/table.js";

const DEALING: Notice = { text: "Dealing…" };

/** React 18 writes `false` as an attribute with that text, and React 19 sets "" as a property. */
function isOn(flag: boolean | string | null | undefined): boolean {
  return String(flag ?? false) !== "false";
}

/** `<king-tut-game>`. docs/web.md describes its attributes, events and CSS variables. */
export class KingTutGame extends LitElement {
  static override styles = [frameCss, barsCss, boardCss, endingCss, dialogCss].map(unsafeCSS);
  static override properties = {
    server: {},
    state: {},
    variant: {},
    deal: {},
    noUndo: { converter: isOn, attribute: "no-undo" },
    links: { converter: isOn },
  };

  declare server?: string | null;
  declare state?: string | null;
  declare variant?: string | null;
  declare deal?: string | null;
  declare noUndo?: boolean;
  declare links?: boolean;

  #play!: Play;
  #coach!: Coach;
  readonly #update = () => this.requestUpdate();
  readonly #table = new Table(() => this.#play.hand, this.#update);
  readonly #dialogs = new Dialogs(() => this.#find("dialog"), this.#update);
  /** The game and status whose final panel the player has closed. */
  #dismissed = "";
  #hadPanel = false;
  #restoreFocus = () => {};

  override focus(options?: FocusOptions): void {
    this.#find(".game")?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#play?.attach();
    addEventListener("hashchange", this.#onHashChange);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#leave();
    removeEventListener("hashchange", this.#onHashChange);
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#restoreFocus = holdFocus(this.renderRoot as ShadowRoot);
    // A host may copy each new state into the attribute. That is the same game, so it goes on.
    const isNewState =
      changed.has("state") && this.state !== this.#play?.session?.game.state?.form.value;
    if (
      !this.hasUpdated ||
      isNewState ||
      ["server", "variant", "deal"].some((name) => changed.has(name))
    ) {
      this.#open();
    }
  }

  protected override firstUpdated(): void {
    const board = this.#find(".board");
    if (board) this.#table.mount(board);
    if (this.autofocus) this.focus({ preventScroll: true });
  }

  protected override updated(): void {
    this.#restoreFocus();
    this.#dialogs.raise();
    this.#table.animate();
    const panel = this.#find(".ending");
    if (!this.#hadPanel && this.matches(":focus-within")) panel?.focus({ preventScroll: true });
    this.#hadPanel = panel !== null;
  }

  protected override render(): TemplateResult {
    const [play, coach, table, commands] = [this.#play, this.#coach, this.#table, this.#commands];
    const { demo } = coach;
    // A demonstration shows its own copy of the game.
    const session = demo?.session ?? play.session;
    const game = demo?.session.game ?? play.hand.game;
    const notice = demo?.notice ?? play.notice ?? (!game && play.turns.busy ? DEALING : undefined);
    const hand = demo || !game || isOver(game) ? undefined : play.hand;
    const cards = session && game && table.render(game, session.slots, notice?.move, hand);
    const closePanel = this.#hasPanel ? () => this.#closePanel() : undefined;
    const onKey = (event: KeyboardEvent) =>
      handleKey(event, this.renderRoot as ShadowRoot, coach, commands, closePanel);
    return html`
      <div class="frame"><div class="room">
        <div class="game" role="group" aria-label="Solitaire" tabindex="-1" lang="en"
          ?data-busy=${play.turns.busy || coach.thinking} @keydown=${onKey}>
          ${heading(play, session, commands)}
          <div class="board" ?data-narrow=${table.isNarrow}>
            ${cards}
            <div class="effects" aria-hidden="true"></div>
            ${game && closePanel ? ending(play, game, commands, closePanel) : nothing}
          </div>
          ${noticeLine(notice, game, table.cue)}
          ${demo ? demoTools(demo, () => coach.leaveDemo()) : tools(play, commands)}
          <p class="unseen" role="status">${spoken(play.narration)}</p>
        </div>
      </div></div>
      ${this.#dialogs.render(play, commands)}`;
  }

  get #commands(): Commands {
    return commandsIn({
      coach: this.#coach,
      dialogs: this.#dialogs,
      noUndo: isOn(this.noUndo),
      showTable: () => this.#dismiss(),
    });
  }

  /** How the game has ended; "" if it has not. */
  get #outcome(): string {
    const game = this.#play.session?.game;
    return game && game.status !== Status.PLAYING ? `${game.id} ${game.status}` : "";
  }

  get #hasPanel(): boolean {
    return !this.#coach.demo && this.#outcome !== "" && this.#outcome !== this.#dismissed;
  }

  #dismiss(): void {
    this.#dismissed = this.#outcome;
    this.requestUpdate();
  }

  #closePanel(): void {
    this.#dismiss();
    this.#play.narrate("Closed the result.");
  }

  /** A shared link that differs only in its fragment does not reload the page. */
  readonly #onHashChange = ({ oldURL, newURL }: HashChangeEvent): void => {
    const isOtherDeal = dealInAddress(oldURL) !== dealInAddress(newURL);
    if (isOn(this.links) && !this.state && isOtherDeal) this.#open();
  };

  #open(): void {
    this.#leave();
    const deal = new URLSearchParams(this.deal ?? "");
    if (this.variant) deal.set("variant", this.variant);
    const setup = {
      server: this.server?.trim() || SCRIPT_FOLDER,
      id: this.id,
      state: this.state?.trim(),
      deal: dealIn(deal),
      links: isOn(this.links),
    };
    const play: Play = new Play(setup, {
      update: this.#update,
      moving: (change) => play === this.#play && this.#table.queue(change),
      changed: (game) => this.#changed(game),
      failed: (error) => {
        const { reason = "", message } = error as KingTutError;
        this.#emit("kingtut-error", { reason, message });
      },
    });
    this.#play = play;
    this.#coach = new Coach(play, () => this.#commands.review !== undefined);
    if (this.isConnected) play.attach();
    if (setup.state !== "") play.open();
  }

  #leave(): void {
    this.#play?.detach();
    this.#coach?.stop();
    this.#dialogs.close();
  }

  #changed(changed: Game): void {
    this.#coach.stop();
    if (!this.#outcome) this.#dismissed = "";
    const game = toJson(GameSchema, changed, { alwaysEmitImplicit: true });
    this.#emit("kingtut-change", { game });
    if (changed.status === Status.WON) this.#emit("kingtut-won", { game });
  }

  #emit(name: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #find<Found extends HTMLElement>(selector: string): Found | null {
    return this.renderRoot?.querySelector<Found>(selector) ?? null;
  }
}
