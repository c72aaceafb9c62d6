import {
  type AnyPlace,
  type Event,
  type Game,
  KingTutClient,
  type Move,
  type Session,
  Status,
  type Variant,
} from "kingtut-client";
import type { Cause, Control } from "../api.js";
import { houseRulesOf, isCopy, publicDeal } from "../model/deals.js";
import { isGone, mayPass, Overtaken, Refusal } from "../model/failures.js";
import { foresee } from "../model/foresight.js";
import { type Text, text } from "../model/text.js";
import { isSameGame, keyFor, type Owner, Saves } from "../storage/saves.js";
import type { Kept } from "../storage/shelf.js";
import { Statistics } from "../storage/statistics.js";
import { onChange } from "../storage/store.js";
import { gameName } from "../words/names.js";
import { narrateTable, sentence } from "../words/narration.js";
import { problemText } from "../words/problems.js";
import { showInAddress } from "./links.js";
import type { Notice, Offer } from "./notices.js";
import { Turns } from "./turns.js";

const CALL_TIMEOUT_MS = 10_000;
const RULES_DRAWN = ["layout", "reserve", "cells", "waste_piles"];

/** What the component's attributes ask for. */
export interface Setup extends Owner {
  state: string | undefined;
  links: boolean;
  /** What is wrong with the `deal` attribute. */
  misspelling: Refusal | undefined;
}

/** The attributes that may change while a game goes on. */
export interface Limits {
  noUndo: boolean;
  controls: readonly Control[];
}

/** Cards that are to move on screen. `before` is missing when a game opens. */
export interface Motion {
  before: Game | undefined;
  after: Game;
  events: readonly Event[];
}

/** How the game on the table came to be as it is. */
export interface Change {
  cause: Cause;
  move?: Move;
  events?: readonly Event[];
}

/** What a `Play` tells the component. */
export interface Listener {
  update(): void;
  /** Cards are to move on screen, perhaps ahead of the server's reply. */
  moving(motion: Motion): void;
  /** The game has changed, and is saved. */
  changed(game: Game, change: Change): void;
  failed(error: unknown): void;
}

/** The game on the table, and how it is saved and told of as it changes. */
export class Play {
  readonly turns = new Turns(
    () => this.listener.update(),
    (error, work) => this.fail(error, () => this.turns.wait(work)),
  );
  variants: Variant[] = [];
  /** False once the server has said that it deals only for a portal. */
  mayDeal = true;
  /** The last attempt to save the game failed. */
  isUnsaved = false;
  /** The first card of a pair. */
  chosen: AnyPlace | undefined;
  /** The moves that are on screen and not yet answered. */
  pending: Move[] = [];
  notice: Notice | undefined;
  /** For screen readers only. Each is a new object, so that the same words can be said again. */
  narration: { text: Text } = { text: [] };
  #kept: Kept | undefined;
  #replacement = new AbortController();
  #isAttached = false;
  #changeWhileDetached: Change | undefined;
  /** The game and status whose result the player has closed. */
  #closedResult = "";

  constructor(
    readonly setup: Setup,
    readonly limits: () => Limits,
    readonly listener: Listener,
  ) {}

  /** Made on use, so that a bad `server` attribute is reported like any other failure. */
  get client(): KingTutClient {
    const { server } = this.setup;
    const url = URL.canParse(server, document.baseURI) && new URL(server, document.baseURI);
    try {
      return new KingTutClient(url ? url.href : server, { timeoutMs: CALL_TIMEOUT_MS });
    } catch (error) {
      throw new Refusal("", problemText(error));
    }
  }

  get saves(): Saves {
    return new Saves(this.setup, this.client);
  }

  get statistics(): Statistics {
    return new Statistics(keyFor(this.setup, "statistics"));
  }

  get kept(): Kept | undefined {
    return this.#kept;
  }

  get session(): Session | undefined {
    return this.#kept?.session;
  }

  /** The game to draw, which may be ahead of the server's replies. */
  get shown(): Game | undefined {
    return this.session && this.pending.reduce(foresee, this.session.game);
  }

  /** Aborts when another game is put on the table. */
  get untilReplaced(): AbortSignal {
    return this.#replacement.signal;
  }

  get isAttached(): boolean {
    return this.#isAttached;
  }

  /** The game has changed while the component was off the page, and is neither saved nor announced. */
  get hasUntoldChange(): boolean {
    return this.#changeWhileDetached !== undefined;
  }

  /** Names the game and how it has ended; "" if it has not, or the player has closed the result. */
  get shownResult(): string {
    return this.#result === this.#closedResult ? "" : this.#result;
  }

  closeResult(): void {
    this.#closedResult = this.#result;
    this.listener.update();
  }

  variantOf(game: Game | undefined): Variant | undefined {
    return this.variants.find(({ id }) => id === game?.variant);
  }

  /** The query that deals `game` again; "" if none can. */
  dealOf(game: Game): string {
    return publicDeal(game, this.variantOf(game)?.rules);
  }

  async loadVariants(): Promise<void> {
    if (this.variants.length) return;
    this.variants = await this.client.listVariants({ rulesKnown: RULES_DRAWN });
    this.listener.update();
  }

  /** Until `signal` aborts, it saves and follows other tabs. After, a late reply does neither. */
  attach(signal: AbortSignal): void {
    this.#isAttached = true;
    signal.addEventListener("abort", () => {
      this.#isAttached = false;
    });
    onChange(() => this.follow(), signal);
    const missed = this.#changeWhileDetached;
    if (!this.follow() && missed) this.changed(missed, []);
    this.#changeWhileDetached = undefined;
  }

  /** If another tab has saved something in this game's place, shows that and returns true. */
  follow(): boolean {
    const old = this.#kept;
    const newer = old && this.#isAttached && this.saves.successorOf(old);
    if (!newer) return false;
    if (this.setup.links && newer.link !== old.link) showInAddress(newer.link);
    this.#put(newer);
    this.isUnsaved = false;
    this.#announce({ cause: "tab" }, this.#description);
    const { game } = old.session;
    const replaced: Notice = {
      text: text("notice.otherTab.replaced", { game: gameName(game, this.variantOf(game)) }),
      offer: { name: "bringBack", kept: old },
    };
    const wentOn = isSameGame(old.session, newer.session);
    this.say(wentOn ? { text: text("notice.otherTab.moved") } : replaced);
    return true;
  }

  /** Puts a game on the table, and describes it after `narration`. */
  show(kept: Kept, cause: Cause, narration: Text = []): void {
    this.#put(kept);
    const { canUndo, events } = kept.session;
    this.changed({ cause, events: canUndo ? [] : events }, [narration, this.#description]);
  }

  /** Saves the game as it stands, counts it and announces it, unless another tab is ahead. */
  changed(change: Change, narration: Text): void {
    const kept = this.#kept;
    this.#changeWhileDetached = this.#isAttached ? undefined : change;
    if (!kept || !this.#isAttached || this.follow()) return;
    this.isUnsaved = !this.saves.save(kept);
    const { game } = kept.session;
    if (!this.setup.state) this.#count(game, change);
    this.#announce(change, narration);
  }

  /** Puts back the chosen card, and the moves that are only on screen. */
  clearHand(): void {
    this.pending = [];
    this.chosen = undefined;
  }

  say(notice: Notice | undefined): void {
    this.notice = notice;
    this.listener.update();
  }

  narrate(text: Text): void {
    this.narration = { text };
    this.listener.update();
  }

  /** Tells the player and the host. */
  fail(error: unknown, retry: () => Promise<unknown>, worthRetrying = mayPass(error)): void {
    if (error instanceof Overtaken) return;
    if (this.#isAttached) this.listener.failed(error);
    const offer = worthRetrying ? ({ name: "tryAgain", retry } as const) : this.#wayOnFrom(error);
    this.say({ text: problemText(error), tone: "problem", offer });
  }

  #count(game: Game, { cause }: Change): void {
    const hasOwnRules = houseRulesOf(game, this.variantOf(game)?.rules).length === 0;
    this.statistics.count(game, hasOwnRules);
    // Without the variants a win would set no record, so a list that failed is asked for again.
    if (cause === "move") this.loadVariants().catch(() => {});
  }

  /** A game that the server no longer accepts is dealt again, as its link would only reopen it. */
  #wayOnFrom(error: unknown): Offer | undefined {
    const kept = this.#kept;
    const deal = kept && isGone(error) && (kept.link || this.dealOf(kept.session.game));
    return deal && !isCopy(deal) ? { name: "dealAgain", deal } : undefined;
  }

  /** How the game has ended; "" if it has not. */
  get #result(): string {
    const game = this.session?.game;
    return game && game.status !== Status.PLAYING ? `${game.id} ${game.status}` : "";
  }

  get #description(): Text {
    const { session } = this;
    if (!session) return [];
    return [sentence(gameName(session.game, this.variantOf(session.game))), narrateTable(session)];
  }

  #put(kept: Kept): void {
    const { game, events } = kept.session;
    const before = this.session?.game.id === game.id ? this.shown : undefined;
    if (!before) {
      this.#replacement.abort();
      this.#replacement = new AbortController();
    }
    this.#kept = kept;
    this.turns.drop();
    this.clearHand();
    this.listener.moving({ before, after: game, events });
  }

  #announce(change: Change, narration: Text): void {
    this.notice = undefined;
    if (!this.#result) this.#closedResult = "";
    this.narrate(narration);
    if (this.session) this.listener.changed(this.session.game, change);
  }
}
