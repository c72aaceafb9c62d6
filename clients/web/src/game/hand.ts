import { draw, type Game, type Move, type Place, redeal, remove } from "kingtut-client";
import { cardName, named } from "../words/names.js";
import { NO_STOCK, narrateMove, narrateObstacle } from "../words/narration.js";
import { foresee, foreseenEvent } from "./foresight.js";
import { mayPass } from "./notices.js";
import { CALL_TIMEOUT_MS } from "./opening.js";
import {
  cardAt,
  hasStock,
  holdsSameCard,
  isOver,
  isPlayable,
  isSameTable,
  legalRemoval,
  stockMove,
} from "./places.js";
import type { Play } from "./play.js";

/** Whether an action is sure of its result, so that it need not wait for replies still to come. */
type Certainty = (game: Game) => boolean;
const ALWAYS: Certainty = () => true;
const NEVER: Certainty = () => false;

/**
 * The player's choice of cards, and the moves that it makes. A move that the server has listed as
 * legal is shown at once. Any other is sent all the same, so that the server says what is wrong.
 */
export class Hand {
  /** The first card of a pair. */
  chosen: Place | undefined;
  /** The moves that are on screen and not yet answered, and the game as they leave it. */
  #pending: Move[] = [];
  #foreseen: Game | undefined;

  constructor(readonly play: Play) {}

  /** The game to draw. */
  get game(): Game | undefined {
    return this.#foreseen ?? this.play.session?.game;
  }

  reset(): void {
    this.#pending = [];
    this.chosen = this.#foreseen = undefined;
  }

  /** Chooses a card, or takes it with the one already chosen. */
  pick(place: Place): void {
    const isCertain = (game: Game) =>
      isPlayable(game, place) &&
      (this.chosen === undefined ||
        this.chosen === place ||
        Boolean(legalRemoval(game, place) ?? legalRemoval(game, this.chosen, place)));
    this.#withCards([place], isCertain, (game) => {
      const first = this.chosen;
      if (!isPlayable(game, place)) return this.refuseCovered(cardAt(game, place));
      if (first === place) return this.#putBack(game);
      if (legalRemoval(game, place)) return this.#take(game, [place]);
      if (first === undefined) return this.#choose(place, `Chose ${this.#named(game, place)}.`);
      return this.#take(game, [first, place], () =>
        this.#choose(place, `You now hold ${this.#named(game, place)}.`),
      );
    });
  }

  /** Takes a dragged card, with the card that it was dropped on if there is one. */
  drop(...places: Place[]): void {
    const isCertain = (game: Game) => legalRemoval(game, ...places) !== undefined;
    this.#withCards(places, isCertain, (game) => this.#take(game, places));
  }

  putBack(): void {
    this.#withCards([], ALWAYS, (game) => this.#putBack(game));
  }

  refuseCovered(card: string): void {
    this.play.say({ text: `The ${cardName(card)} is covered.`, tone: "problem" });
  }

  /** Draws, or turns the waste over. */
  turnStock(): void {
    const isCertain = (game: Game) => stockMove(game) !== undefined;
    this.#withCards([], isCertain, (game) => {
      const legal = stockMove(game);
      if (legal) return this.#show(game, legal);
      if (!hasStock(game)) return this.play.say({ text: NO_STOCK, tone: "problem" });
      return this.#send(game.table?.stockCount ? draw() : redeal());
    });
  }

  /** Acts at once where no reply that is still to come can matter, and otherwise in turn. */
  #withCards(places: Place[], isCertain: Certainty, action: (game: Game) => unknown): void {
    const { play } = this;
    const seen = play.session?.game;
    if (!seen || play.follow()) return;
    // While a reply is still to come, its own words will say how things stand.
    const obstacle = play.turns.busy ? "" : narrateObstacle(seen, places);
    if (obstacle) {
      play.narrate(obstacle);
      return;
    }
    // A click that waited for its turn must not land on a card that the player has not seen.
    const isOpen = (game: Game | undefined): game is Game =>
      game !== undefined &&
      !isOver(game) &&
      places.every((place) => holdsSameCard(seen, game, place));
    if (play.turns.allShown && isOpen(this.game) && isCertain(this.game)) action(this.game);
    else play.turns.wait(() => isOpen(this.game) && action(this.game));
  }

  #named(game: Game, place: Place): string {
    return named({ game, slots: this.play.session?.slots ?? [] }, place);
  }

  #choose(place: Place | undefined, narration: string): void {
    this.chosen = place;
    // A hint stays while the player follows it.
    if (this.play.notice?.tone === "problem") this.play.say(undefined);
    this.play.narrate(narration);
  }

  #putBack(game: Game): void {
    const { chosen } = this;
    const narration =
      chosen === undefined ? "No card is chosen." : `Put back ${this.#named(game, chosen)}.`;
    this.#choose(undefined, narration);
  }

  #take(game: Game, places: Place[], refused?: () => void): unknown {
    const legal = legalRemoval(game, ...places);
    return legal ? this.#show(game, legal) : this.#send(remove(...places), refused);
  }

  #show(before: Game, move: Move): void {
    const after = foresee(before, move);
    this.#pending.push(move);
    this.#foreseen = after;
    this.chosen = undefined;
    this.play.say(undefined);
    this.play.listener.moving({ before, after, events: [foreseenEvent(before, move)] });
    this.play.turns.call(() => this.#send(move));
  }

  async #send(move: Move, refused?: () => void): Promise<void> {
    const { play } = this;
    const { session } = play;
    if (!session) return;
    const before = session.game;
    try {
      await session.play(move, { timeoutMs: CALL_TIMEOUT_MS });
    } catch (error) {
      if (session === play.session) await this.#takeBack(move, before, error, refused);
      return;
    }
    if (session !== play.session) return;
    const shown = this.#foreseen ?? before;
    const wasShown = this.#pending.shift() !== undefined;
    if (isOver(session.game)) play.turns.drop();
    if (isOver(session.game) || !wasShown) this.reset();
    this.#foreseen = this.#pending.length ? this.#pending.reduce(foresee, session.game) : undefined;
    const events = session.events.slice(wasShown ? 1 : 0);
    play.listener.moving({ before: shown, after: this.game ?? shown, events });
    play.changed(narrateMove(before, session));
  }

  async #takeBack(move: Move, game: Game, error: unknown, refused?: () => void): Promise<void> {
    const { play } = this;
    const shown = this.#foreseen;
    // What was clicked since relied on this move.
    if (shown || mayPass(error)) play.turns.drop();
    if (shown) {
      this.reset();
      play.listener.moving({ before: shown, after: game, events: [] });
    }
    if (await play.watch.explains(error, shown !== undefined)) return;
    if (!shown && !mayPass(error)) refused?.();
    const again = (now: Game) => isSameTable(now, game) && this.#send(move, refused);
    play.fail(error, () => this.#withCards([], NEVER, again));
  }
}
