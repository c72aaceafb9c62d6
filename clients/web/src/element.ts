import { toJson } from "@bufbuild/protobuf";
import {
  Assistance,
  GameSchema,
  type KingTutError,
  type Move,
  type Session,
  Status,
} from "kingtut-client";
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
import { type Change, Play } from "./game/play.js";
import barsCss from "./styles/bars.css";
import boardCss from "./styles/board.css";
import dialogCss from "./styles/dialog.css";
import frameCss from "./styles/frame.css";
import {
  type Commands,
  demoTools,
  ending,
  heading,
  iconButton,
  noticeLine,
  tools,
} from "./view/bars.js";
import { board } from "./view/board.js";
import { DealForm } from "./view/deal-form.js";
import { holdFocus } from "./view/focus.js";
import { arrange, type Geometry } from "./view/geometry.js";
import { help } from "./view/help.js";
import { handleKey } from "./view/keys.js";
import { animate } from "./view/motion.js";

// A module has no currentScript, and a classic script has one only while it first runs.
const script = document.currentScript ?? document.querySelector("script[src*='king-tut-game']");
const SCRIPT_FOLDER = new URL(".", (script as HTMLScriptElement | null)?.src || document.baseURI)
  .href;

/** `<king-tut-game>`. docs/web.md describes its attributes, events and CSS variables. */
export class KingTutGame extends LitElement {
  static override styles = [frameCss, barsCss, boardCss, dialogCss].map(unsafeCSS);
  static override properties = {
    server: {},
    state: {},
    variant: {},
    deal: {},
    noUndo: { type: Boolean, attribute: "no-undo" },
    links: { type: Boolean },
  };

  declare server?: string | null;
  declare state?: string | null;
  declare variant?: string | null;
  declare deal?: string | null;
  declare noUndo?: boolean;
  declare links?: boolean;

  #play!: Play;
  #coach!: Coach;
  #dialog: DealForm | "help" | undefined;
  #unanimated: Change | undefined;
  #endingDismissed = false;
  #size: DOMRectReadOnly | undefined;
  #geometry: Geometry | undefined;
  #restoreFocus = () => {};
  readonly #resizing = new ResizeObserver(([entry]) => {
    this.#size = entry?.contentRect;
    this.requestUpdate();
  });

  override focus(options?: FocusOptions): void {
    this.#find(".game")?.focus(options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#coach?.stop();
    this.#closeDialog();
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
    const table = this.#find(".board");
    if (table) this.#resizing.observe(table);
    if (this.autofocus) this.focus({ preventScroll: true });
  }

  protected override updated(): void {
    const dialog = this.#find<HTMLDialogElement>("dialog");
    this.#restoreFocus();
    if (dialog && !dialog.open && this.isConnected) dialog.showModal();
    const [table, change] = [this.#find(".board"), this.#unanimated];
    if (!table || !change || !this.#geometry) return;
    this.#unanimated = undefined;
    if (change.after !== this.#shown?.game) return;
    animate(table, this.#geometry, change);
    if (this.matches(":focus-within") && change.after.status !== change.before?.status) {
      this.#find(".ending")?.focus({ preventScroll: true });
    }
  }

  protected override render(): TemplateResult {
    const [play, { demo, thinking }, commands] = [this.#play, this.#coach, this.#commands];
    const game = this.#shown?.game;
    const notice =
      demo?.notice ?? play.notice ?? (!game && play.busy ? { text: "Dealing…" } : undefined);
    const over =
      game?.status === Status.WON || (game?.status === Status.STUCK && !this.#endingDismissed);
    return html`
      <div class="game" role="group" aria-label="Solitaire" tabindex="-1" lang="en"
        ?data-busy=${play.busy || thinking} @keydown=${this.#onKey}>
        ${heading(play, game, commands)}
        <div class="board">
          ${this.#renderTable(notice?.move)}
          <div class="effects" aria-hidden="true"></div>
          ${over && !demo ? ending(game, commands, () => this.#dismissEnding()) : nothing}
        </div>
        ${noticeLine(notice, game, demo?.running ?? false)}
        ${demo ? demoTools(demo, () => this.#coach.stop()) : tools(play, commands)}
        <p class="unseen" role="status">${play.narration}</p>
      </div>
      ${this.#renderDialog()}`;
  }

  #renderTable(marked: Move | undefined) {
    const [session, size] = [this.#shown, this.#size];
    if (!session || !size?.width) return nothing;
    const { game, slots } = session;
    this.#geometry = arrange(size.width, size.height, slots, game);
    const play = this.#coach.demo || game.status === Status.WON ? undefined : this.#play;
    return board({ game, slots, geometry: this.#geometry, marked, play });
  }

  #renderDialog() {
    const [dialog, rules] = [this.#dialog, this.#shown?.game.rules];
    if (!dialog) return nothing;
    return html`
      <dialog aria-labelledby="dialog" lang="en" @close=${() => this.#closeDialog()}>
        <h2 id="dialog">${dialog === "help" ? "How to play" : "New game"}</h2>
        ${iconButton("close", "Close", () => this.#closeDialog())}
        ${dialog === "help" ? rules && help(rules, this.#commands) : dialog.render()}
      </dialog>`;
  }

  /** The game on the table: the player's, or the copy that shows a win. */
  get #shown(): Session | undefined {
    return this.#coach.demo?.session ?? this.#play.session;
  }

  get #commands(): Commands {
    const [play, coach] = [this.#play, this.#coach];
    const game = play.session?.game;
    const ask = (question: () => void) => () => {
      this.#dismissEnding();
      play.inTurn(question);
    };
    // A portal's page has no API key, and dealing and solving may need one.
    const own = play.setup.state === undefined;
    const commands: Commands = {};
    if (game) commands.help = () => this.#showDialog("help");
    if (game?.assistance !== Assistance.NONE) commands.hint = ask(() => coach.hint());
    if (own)
      commands.newGame = () => this.#showDialog(new DealForm(play, () => this.#closeDialog()));
    if (own && this.links && play.link) commands.share = () => play.share();
    if (this.noUndo) return commands;
    commands.undo = () => play.undo();
    commands.redo = () => play.redo();
    commands.restart = () => play.rewind(0);
    if (own) commands.review = ask(() => coach.review());
    if (own) commands.showWin = ask(() => coach.showWin());
    return commands;
  }

  #open(): void {
    this.#play?.close();
    this.#coach?.stop();
    this.#closeDialog();
    const deal = new URLSearchParams(this.deal ?? "");
    if (this.variant) deal.set("variant", this.variant);
    const setup = {
      server: this.server?.trim() || SCRIPT_FOLDER,
      id: this.id,
      state: this.state?.trim(),
      deal: dealIn(deal),
      links: this.links ?? false,
    };
    const play = new Play(setup, {
      update: () => this.requestUpdate(),
      changed: (change) => this.#changed(change),
      failed: (error) => {
        const { reason = "", message } = error as KingTutError;
        this.#emit("kingtut-error", { reason, message });
      },
    });
    this.#play = play;
    this.#coach = new Coach(
      play,
      (change) => this.#animate(change),
      () => this.#commands.review !== undefined,
    );
    if (setup.state !== "") play.open();
  }

  #changed(change: Change): void {
    this.#coach.stop();
    if (!change.before || change.after.status !== Status.STUCK) this.#endingDismissed = false;
    this.#animate(change);
    const game = toJson(GameSchema, change.after, { alwaysEmitImplicit: true });
    this.#emit("kingtut-change", { game });
    if (change.after.status === Status.WON) this.#emit("kingtut-won", { game });
  }

  #animate(change: Change): void {
    this.#unanimated = change;
    this.requestUpdate();
  }

  #emit(name: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #dismissEnding(): void {
    this.#endingDismissed = this.#shown?.game.status === Status.STUCK;
    this.requestUpdate();
  }

  #showDialog(dialog: DealForm | "help"): void {
    this.#dialog = dialog;
    this.requestUpdate();
  }

  #closeDialog(): void {
    if (this.#dialog instanceof DealForm) this.#dialog.cancel();
    this.#dialog = undefined;
    // Closing it before it is removed gives the focus back to what opened it.
    this.#find<HTMLDialogElement>("dialog")?.close();
    this.requestUpdate();
  }

  #onKey(event: KeyboardEvent): void {
    handleKey(event, this.renderRoot as ShadowRoot, this.#coach, this.#commands);
  }

  #find<Found extends HTMLElement>(selector: string): Found | null {
    return this.renderRoot?.querySelector<Found>(selector) ?? null;
  }
}
