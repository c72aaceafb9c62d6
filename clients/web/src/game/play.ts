import {
  draw,
  type Event,
  type Game,
  KingTutClient,
  type Move,
  type Place,
  redeal,
  remove,
  type Session,
  Status,
  type Variant,
} from "kingtut-client";
import { addressWith, dealGame, shareableDeal } from "./deals.js";
import { isGone, mayPass, type Notice, problemNotice } from "./notices.js";
import { type Opened, openGame, ownShelf, type Setup } from "./opening.js";
import { cardAt, goesAlone, holdsSameCard, isPlayable } from "./places.js";
import { cardName, narrate } from "./words.js";

export const MOVE_TIMEOUT_MS = 10_000;

/** A change of the table. `before` is missing when a game opens. */
export interface Change {
  before: Game | undefined;
  after: Game;
  events: readonly Event[];
}

/** What a `Play` tells the component. */
export interface Listener {
  update(): void;
  changed(change: Change): void;
  failed(error: unknown): void;
}

/**
 * The player's game. Each thing that the player does waits for the one before, and is then judged
 * against the table as it has become, so fast clicks act once each and in order.
 */
export class Play {
  variants: Variant[] = [];
  /** The first card of a pair. */
  chosen: Place | undefined;
  notice: Notice | undefined;
  /** For screen readers only. */
  narration = "";
  #opened: Opened | undefined;
  #waiting: (() => unknown)[] = [];
  #busy = false;
  #closed = false;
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

  get session(): Session | undefined {
    return this.#opened?.session;
  }

  get variant(): Variant | undefined {
    return this.variants.find(({ id }) => id === this.session?.game.variant);
  }

  get busy(): boolean {
    return this.#busy;
  }

  /** The query that deals this game again, if any can. */
  get link(): string {
    return this.session ? shareableDeal(this.session.game, this.variant?.rules) : "";
  }

  open(): void {
    this.inTurn(async () => {
      // A game is playable without the variants' names, so their failure must not stop it.
      const variants = this.loadVariants().catch(() => {});
      try {
        const opened = await openGame(this.client, this.setup);
        await variants;
        if (!this.#opened) this.#show(opened);
      } catch (error) {
        // A portal's player cannot deal another game, so trying again is the only way on.
        this.fail(error, () => this.open(), this.setup.state ? !isGone(error) : mayPass(error));
      }
    });
  }

  /** After this, a late reply neither saves nor announces anything. */
  close(): void {
    this.#closed = true;
    this.#waiting = [];
  }

  async loadVariants(): Promise<void> {
    if (this.variants.length) return;
    this.variants = await this.client.listVariants({ timeoutMs: MOVE_TIMEOUT_MS });
  }

  /** Replaces the game. If that fails or is cancelled, it throws and the old game stays. */
  async deal(deal: string, signal: AbortSignal): Promise<void> {
    const session = await dealGame(this.client, deal, signal);
    this.#waiting = [];
    const variant = this.variants.find(({ id }) => id === session.game.variant);
    const link = shareableDeal(session.game, variant?.rules);
    if (this.setup.links) history.replaceState(history.state, "", addressWith(link));
    this.#show({ session, link, shelf: ownShelf(this.setup) });
  }

  async share(): Promise<void> {
    const address = addressWith(this.link);
    try {
      await navigator.clipboard.writeText(address);
      this.say({ text: `Copied ${address}`, tone: "advice" });
    } catch {
      this.say({ text: `Share this link: ${address}`, tone: "advice" });
    }
  }

  /** Chooses a card, or takes it with the one already chosen. */
  pick(place: Place): void {
    const seen = this.session?.game;
    this.#withGame(async (game) => {
      // A click that waited for its turn must not land on a card that the player has not seen.
      if (!seen || !holdsSameCard(seen, game, place)) return;
      const card = cardAt(game, place);
      if (!isPlayable(game, place)) return this.refuseCovered(card);
      const first = this.chosen;
      if (first === place) return this.#choose(undefined, "Put back.");
      if (goesAlone(game, place)) return this.#move(remove(place));
      if (first === undefined) return this.#choose(place, `Chose the ${cardName(card)}.`);
      // The server judges the pair. If it says no, the new card is the one that the player holds.
      await this.#move(remove(first, place), () => {
        this.chosen = place;
      });
    });
  }

  putBack(): void {
    this.inTurn(() => this.#choose(undefined, ""));
  }

  refuseCovered(card: string): void {
    this.say({ text: `The ${cardName(card)} is covered.`, tone: "problem" });
  }

  /** Draws, or turns the waste over. */
  turnStock(): void {
    this.#withGame((game) => this.#move(game.table?.stockCount ? draw() : redeal()));
  }

  undo(): void {
    this.#travel("Undone.", (session) => session.undo());
  }

  redo(): void {
    this.#travel("Redone.", (session) => session.redo());
  }

  /** Undoes all but the first `count` moves. */
  rewind(count: number, notice?: Notice): void {
    const back = async (session: Session) => {
      while (session.moves.length > count) await session.undo();
      return true;
    };
    this.#travel(count ? `Back after move ${count}.` : "Back at the deal.", back, notice);
  }

  say(notice: Notice | undefined): void {
    this.notice = notice;
    this.listener.update();
  }

  fail(error: unknown, retry: () => void, worthRetrying = mayPass(error)): void {
    if (this.#closed) return;
    this.listener.failed(error);
    this.say(problemNotice(error, worthRetrying ? retry : undefined));
  }

  #choose(place: Place | undefined, narration: string): void {
    this.chosen = place;
    this.narration = narration;
    // A hint stays while the player follows it.
    if (this.notice?.tone === "problem") this.notice = undefined;
  }

  async #move(move: Move, refused?: () => void): Promise<void> {
    const session = this.session;
    if (!session) return;
    const before = session.game;
    try {
      await session.play(move, { timeoutMs: MOVE_TIMEOUT_MS });
    } catch (error) {
      if (session !== this.session) return;
      if (mayPass(error))
        this.#waiting = []; // What was clicked since relied on this move.
      else refused?.();
      const again = () => this.#withGame((game) => game === before && this.#move(move, refused));
      return this.fail(error, again);
    }
    if (session === this.session) this.#changed(before);
  }

  #travel(narration: string, go: (session: Session) => Promise<boolean>, notice?: Notice): void {
    this.inTurn(async () => {
      const before = this.session?.game;
      if (!this.session || !(await go(this.session))) return;
      this.#changed(before);
      this.narration = narration;
      this.notice ??= notice;
    });
  }

  #show(opened: Opened): void {
    this.#opened = opened;
    this.#changed(undefined);
  }

  #changed(before: Game | undefined): void {
    if (!this.#opened || this.#closed) return;
    const { session, link, shelf } = this.#opened;
    this.chosen = this.notice = undefined;
    this.narration = narrate(session.game, session.events);
    if (!shelf.save(session, link) && !this.#warnedOfStorage) {
      this.#warnedOfStorage = true;
      this.notice = { text: "This browser is not saving the game, so a reload will lose it." };
    }
    this.listener.changed({ before, after: session.game, events: session.events });
  }

  #withGame(action: (game: Game) => unknown): void {
    this.inTurn(() => {
      const game = this.session?.game;
      return game && game.status !== Status.WON && action(game);
    });
  }

  /** Runs `action` once all that the player did before it is done. */
  async inTurn(action: () => unknown): Promise<void> {
    this.#waiting.push(action);
    if (this.#busy) return;
    this.#busy = true;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      this.listener.update();
      try {
        await next();
      } catch (error) {
        this.fail(error, () => this.inTurn(next));
      }
    }
    this.#busy = false;
    this.listener.update();
  }
}
