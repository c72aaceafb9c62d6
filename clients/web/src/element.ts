import { toJson } from "@bufbuild/protobuf";
import { Assistance, GameSchema, type KingTutError, type Session, Status } from "kingtut-client";
import {
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type TemplateResult,
  unsafeCSS,
} from "lit";
import { Coach } from "./game/coach.js";
import { addressWith, dealIn } from "./game/deals.js";
import { type Change, Play } from "./game/play.js";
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
import { holdFocus, moveFocus } from "./view/focus.js";
import { arrange, type Geometry } from "./view/geometry.js";
import { help } from "./view/help.js";
import { animate } from "./view/motion.js";

// A module has no currentScript, and a classic script has one only while it first runs.
const script = document.currentScript ?? document.querySelector("script[src*='king-tut-game']");
const SCRIPT_FOLDER = new URL(
  ".",
  script?.getAttribute("src") ? (script as HTMLScriptElement).src : location.href,
).href;

/** `<king-tut-game>`. docs/web.md describes its attributes, events and CSS variables. */
export class KingTutGame extends LitElement {
  static override styles = [frameCss, boardCss, dialogCss].map(unsafeCSS);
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
    const session = this.#shown;
    const game = session?.game;
    const notice = demo?.notice ?? play.notice;
    const size = this.#size;
    const geometry =
      session && size?.width
        ? arrange(size.width, size.height, session.slots, session.game)
        : undefined;
    this.#geometry = geometry;
    const over =
      game?.status === Status.WON || (game?.status === Status.STUCK && !this.#endingDismissed);
    return html`
      <div class="game" role="group" aria-label="Solitaire" tabindex="-1" lang="en"
        ?data-busy=${play.busy || thinking} @keydown=${this.#onKey}>
        ${heading(play, game, commands)}
        <div class="board">
          ${session && geometry ? board({ game: session.game, slots: session.slots, geometry, marked: notice?.move, play: demo ? undefined : play }) : nothing}
          <div class="effects" aria-hidden="true"></div>
          ${over && !demo ? ending(game, commands, () => this.#dismissEnding()) : nothing}
        </div>
        ${noticeLine(notice ?? (!game && play.busy ? { text: "Dealing…" } : undefined), game, demo?.running ?? false)}
        ${demo ? demoTools(demo, () => this.#coach.stop()) : tools(play, commands)}
        <p class="unseen" role="status">${play.narration}</p>
      </div>
      ${this.#renderDialog()}`;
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
    // A portal's page has no API key, and dealing and solving may need one.
    const own = play.setup.state === undefined;
    const undo = !this.noUndo;
    const when = (offered: unknown, run: () => void) => (offered ? run : undefined);
    const asking = (question: () => void) => () => {
      this.#dismissEnding();
      question();
    };
    return {
      undo: when(undo, () => play.undo()),
      redo: when(undo, () => play.redo()),
      restart: when(undo, () => play.rewind(0)),
      hint: when(
        game?.assistance !== Assistance.NONE,
        asking(() => coach.hint()),
      ),
      review: when(
        own && undo,
        asking(() => coach.review()),
      ),
      showWin: when(
        own && undo,
        asking(() => coach.showWin()),
      ),
      newGame: when(own, () => this.#showDialog(new DealForm(play, () => this.#closeDialog()))),
      share: when(own && this.links && play.link, () => this.#share()),
      help: when(game, () => this.#showDialog("help")),
    };
  }

  #open(): void {
    this.#play?.close();
    this.#coach?.stop();
    this.#closeDialog();
    const deal = new URLSearchParams(this.deal ?? "");
    if (this.variant) deal.set("variant", this.variant);
    const server = URL.parse(this.server || SCRIPT_FOLDER, document.baseURI);
    const usable = server !== null && /^https?:$/.test(server.protocol);
    const setup = {
      server: usable ? server.href.replace(/\/+$/, "") : "/",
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
    if (!usable)
      play.fail(
        new Error(`The server must be an http or https URL, not “${this.server}”.`),
        () => {},
      );
    else if (setup.state !== "") play.open();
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

  async #share(): Promise<void> {
    const link = addressWith(this.#play.link);
    try {
      await navigator.clipboard.writeText(link);
      this.#play.say({ text: `Copied ${link}`, tone: "advice" });
    } catch {
      this.#play.say({ text: `Share this link: ${link}`, tone: "advice" });
    }
  }

  #onKey(event: KeyboardEvent): void {
    if (event.altKey) return;
    const modified = event.ctrlKey || event.metaKey;
    const handled = !modified && moveFocus(this.renderRoot as ShadowRoot, event.key);
    const key = event.key.toLowerCase();
    const action = this.#shortcuts(modified, event.shiftKey)[key];
    if (handled || action) event.preventDefault();
    // A held key may run back through the history, but must not burn through the stock.
    if (!event.repeat || "urz".includes(key)) action?.();
  }

  #shortcuts(modified: boolean, shifted: boolean): Record<string, (() => void) | undefined> {
    const [play, { undo, redo, hint, newGame, help }] = [this.#play, this.#commands];
    if (this.#coach.demo) return { escape: () => this.#coach.stop() };
    if (modified) return { z: shifted ? redo : undo };
    return {
      d: () => play.turnStock(),
      w: () => play.pick("waste"),
      s: () => play.pick("stock"),
      escape: () => play.putBack(),
      u: undo,
      r: redo,
      h: hint,
      n: newGame,
      "?": help,
    };
  }

  #find<Found extends HTMLElement>(selector: string): Found | null {
    return this.renderRoot?.querySelector<Found>(selector) ?? null;
  }
}
