import { type Event, type Game, KingTutClient, type Session, type Variant } from "kingtut-client";
import { keyFor, Saves } from "../storage/saves.js";
import type { Kept } from "../storage/shelf.js";
import { Statistics } from "../storage/statistics.js";
import { onChange } from "../storage/store.js";
import { gameName } from "../words/names.js";
import { narrateTable } from "../words/narration.js";
import { houseRulesOf } from "./deals.js";
import { Hand } from "./hand.js";
import { showInAddress } from "./links.js";
import { isGone, mayPass, type Notice, needsKey, problemNotice } from "./notices.js";
import { CALL_TIMEOUT_MS, openGame, type Setup } from "./opening.js";
import { isSameTable } from "./places.js";
import { dealingAgain } from "./replacing.js";
import { Turns } from "./turns.js";
import { Watch } from "./watch.js";

const NOT_SAVING = "This browser is not saving the game, so a reload will lose it.";

/** A change of the table. `before` is missing when a game opens. */
export interface Change {
  before: Game | undefined;
  after: Game;
  events: readonly Event[];
}

/** What a `Play` tells the component. */
export interface Listener {
  update(): void;
  /** Cards are to move on screen, perhaps ahead of the server's reply. */
  moving(change: Change): void;
  /** The game has changed, and is saved. */
  changed(game: Game): void;
  failed(error: unknown): void;
}

/** The game on the table: how it gets there, and how it is saved and told of as it changes. */
export class Play {
  readonly hand = new Hand(this);
  readonly watch = new Watch(this);
  readonly turns = new Turns(
    () => this.listener.update(),
    (error, action) => this.fail(error, () => this.turns.wait(action)),
  );
  variants: Variant[] = [];
  /** False once the server has said that it deals only for a portal. */
  mayDeal = true;
  notice: Notice | undefined;
  /** For screen readers only. Each is a new object, so that the same words can be said again. */
  narration = { text: "" };
  #kept: Kept | undefined;
  #attached: AbortController | undefined;
  #changedWhileDetached = false;
  #warnedOfStorage = false;

  constructor(
    readonly setup: Setup,
    readonly listener: Listener,
  ) {}

  /** Made on use, so that a bad `server` attribute is reported like any other failure. */
  get client(): KingTutClient {
    const { server } = this.setup;
    const url = URL.canParse(server, document.baseURI) && new URL(server, document.baseURI);
    return new KingTutClient(url ? url.href : server);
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

  variantOf(game: Game | undefined): Variant | undefined {
    return this.variants.find(({ id }) => id === game?.variant);
  }

  /** The component is on the page. From here on it saves, and follows other tabs. */
  attach(): void {
    this.#attached = new AbortController();
    onChange(() => this.follow(), this.#attached.signal);
    this.watch.run(this.#attached.signal);
    if (!this.follow() && this.#changedWhileDetached) this.changed("");
    this.#changedWhileDetached = false;
  }

  /** After this, a late reply neither saves nor announces anything. */
  detach(): void {
    this.#attached?.abort();
    this.#attached = undefined;
  }

  open(): void {
    this.turns.wait(async () => {
      // A game is playable without the variants' names, so their failure must not stop it.
      const variants = this.loadVariants().catch(() => {});
      try {
        const kept = await openGame(this.saves, this.setup);
        await variants;
        if (!this.#kept) this.show(kept, "");
      } catch (error) {
        this.mayDeal = !needsKey(error);
        // A portal's player cannot deal another game, so trying again is the only way on.
        this.fail(error, () => this.open(), this.setup.state ? !isGone(error) : mayPass(error));
      }
    });
  }

  async loadVariants(): Promise<void> {
    if (this.variants.length) return;
    this.variants = await this.client.listVariants({ all: true, timeoutMs: CALL_TIMEOUT_MS });
  }

  /** If another tab has gone on with the game, shows where it has got to and returns true. */
  follow(): boolean {
    const old = this.#kept;
    const newer = old && this.#attached && this.saves.successorOf(old);
    if (!newer) return false;
    if (this.setup.links && newer.link !== old.link) showInAddress(newer.link);
    this.#put(newer);
    this.#announce(this.#description);
    this.say({ text: "The game went on in another tab." });
    return true;
  }

  /** Takes the server's word for how the game stands. True if that is news. */
  catchUp(session: Session): boolean {
    const kept = this.#kept;
    if (!kept) return false;
    const known = kept.session.game;
    const hasMoved = !isSameTable(known, session.game);
    if (!hasMoved && known.status === session.game.status) {
      kept.session = session;
      return false;
    }
    this.show({ ...kept, session }, hasMoved ? "Caught up with your game." : "");
    return true;
  }

  /** Puts a game on the table, and describes it after `narration`. */
  show(kept: Kept, narration: string): void {
    this.#put(kept);
    this.changed(`${narration} ${this.#description}`.trim());
  }

  /** Saves the game as it stands, counts it and announces it, unless another tab is ahead. */
  changed(narration: string): void {
    const kept = this.#kept;
    this.#changedWhileDetached = !this.#attached;
    if (!kept || !this.#attached || this.follow()) return;
    const isSaved = this.saves.save(kept);
    const { game } = kept.session;
    const hasHouseRules = houseRulesOf(game, this.variantOf(game)?.rules).length > 0;
    if (!this.setup.state) this.statistics.count(game, hasHouseRules);
    this.#announce(narration);
    if (!isSaved && !this.#warnedOfStorage) this.say({ text: NOT_SAVING });
    this.#warnedOfStorage ||= !isSaved;
  }

  say(notice: Notice | undefined): void {
    this.notice = notice;
    this.listener.update();
  }

  narrate(text: string): void {
    this.narration = { text };
    this.listener.update();
  }

  fail(error: unknown, retry: () => void, worthRetrying = mayPass(error)): void {
    if (this.#attached) this.listener.failed(error);
    const notice = problemNotice(error, worthRetrying ? retry : undefined);
    if (isGone(error)) notice.action ??= dealingAgain(this);
    this.say(notice);
  }

  get #description(): string {
    const { session } = this;
    if (!session) return "";
    return `${gameName(session.game, this.variantOf(session.game))}. ${narrateTable(session)}`;
  }

  #put(kept: Kept): void {
    const { game, events, ruleSentences } = kept.session;
    const before = this.session?.game.id === game.id ? this.hand.game : undefined;
    this.#kept = kept;
    this.turns.drop();
    this.hand.reset();
    this.listener.moving({ before, after: game, events });
    // A save does not say how this device's clock differs, and those of 1.0 lack the sentences.
    if (game.clock || !ruleSentences.length) this.watch.doubt();
  }

  #announce(narration: string): void {
    this.notice = undefined;
    this.narrate(narration);
    if (this.session) this.listener.changed(this.session.game);
  }
}
