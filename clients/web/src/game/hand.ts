import { type AnyPlace, draw, type Game, redeal, remove, store } from "kingtut-client";
import {
  asLegal,
  cardAt,
  hasStock,
  holdsSameCard,
  isCell,
  isPlayable,
  legalRemoval,
  stockMove,
} from "../model/places.js";
import { text } from "../model/text.js";
import { cardName, named } from "../words/names.js";
import { narrateEmptyPile } from "../words/narration.js";
import type { Mover } from "./moving.js";
import { refusalOf } from "./permissions.js";
import type { Play } from "./play.js";

/** Whether a gesture is sure of its result, so that it need not wait for replies still to come. */
type Certainty = (game: Game) => boolean;
const ALWAYS: Certainty = () => true;

/** Turns the player's clicks, drags and keys into moves. */
export class Hand {
  constructor(
    readonly play: Play,
    readonly mover: Mover,
  ) {}

  /** Chooses a card, or takes it with the one already chosen. */
  pick(place: AnyPlace): void {
    const { play, mover } = this;
    const isCertain = (game: Game) =>
      isPlayable(game, place) &&
      (play.chosen === undefined ||
        play.chosen === place ||
        Boolean(legalRemoval(game, place) ?? legalRemoval(game, play.chosen, place)));
    this.#withCards([place], isCertain, (game) => {
      const first = play.chosen;
      if (!isPlayable(game, place)) this.refuseCovered(cardAt(game, place));
      else if (first === place) this.#putBack(game);
      else if (legalRemoval(game, place)) mover.make(game, remove(place));
      else if (first === undefined) this.#choose(game, place);
      else mover.make(game, remove(first, place), () => this.#holdInstead(game, place));
    });
  }

  /** Takes a dragged card, with the card that it was dropped on if there is one. */
  drop(...places: AnyPlace[]): void {
    const isCertain = (game: Game) => legalRemoval(game, ...places) !== undefined;
    this.#withCards(places, isCertain, (game) => this.mover.make(game, remove(...places)));
  }

  /** Puts a card into a cell: the one at `place`, or else the chosen one. */
  store(place?: AnyPlace): void {
    const { play } = this;
    const isCertain = (game: Game) => {
      const from = place ?? play.chosen;
      return from !== undefined && asLegal(game, store(from)) !== undefined;
    };
    this.#withCards(place === undefined ? [] : [place], isCertain, (game) => {
      const from = place ?? play.chosen;
      if (from === undefined) play.say({ text: text("help.store"), tone: "problem" });
      else if (isCell(game, from)) play.say({ text: text("say.inCell"), tone: "problem" });
      else this.mover.make(game, store(from));
    });
  }

  putBack(): void {
    this.#withCards([], ALWAYS, (game) => this.#putBack(game));
  }

  refuseCovered(card: string): void {
    const covered = text("refusal.CARD_COVERED.card", { name: cardName(card) });
    this.play.say({ text: covered, tone: "problem" });
  }

  /** Draws, or turns the waste over. */
  turnStock(): void {
    const isCertain = (game: Game) => stockMove(game) !== undefined;
    this.#withCards([], isCertain, (game) => {
      if (hasStock(game)) this.mover.make(game, game.table?.stockCount ? draw() : redeal());
      else this.play.say({ text: text("say.noStock"), tone: "problem" });
    });
  }

  /** Acts at once where no reply that is still to come can matter, and otherwise in turn. */
  #withCards(places: AnyPlace[], isCertain: Certainty, gesture: (game: Game) => void): void {
    const { play } = this;
    const seen = play.session?.game;
    if (!seen || play.follow()) return;
    // While a reply is still to come, its own words will say how things stand.
    const obstacle = refusalOf("move", play)?.text ?? narrateEmptyPile(seen, places);
    if (obstacle && !play.turns.busy) {
      play.narrate(obstacle);
      return;
    }
    // A click that waited for its turn must not land on a card that the player has not seen.
    const now = play.shown;
    const seenAt = (place: AnyPlace) => (now && isCell(now, place) ? now : seen);
    const isOpen = (game: Game | undefined): game is Game =>
      game !== undefined &&
      !refusalOf("move", play) &&
      places.every((place) => holdsSameCard(seenAt(place), game, place));
    if (play.turns.allShown && isOpen(now) && isCertain(now)) gesture(now);
    else {
      play.turns.wait(() => {
        const later = play.shown;
        if (isOpen(later)) gesture(later);
      });
    }
  }

  #choose(game: Game, place: AnyPlace): void {
    this.#clearProblem();
    this.play.chosen = place;
    this.play.narrate(text("say.chose", { card: this.#named(game, place) }));
  }

  /** Of two cards that do not pair, the second is the one that the player is now thinking of. */
  #holdInstead(game: Game, place: AnyPlace): void {
    this.play.chosen = place;
    this.play.narrate(text("say.nowHolding", { card: this.#named(game, place) }));
  }

  #putBack(game: Game): void {
    const { chosen } = this.play;
    this.#clearProblem();
    this.play.chosen = undefined;
    if (chosen === undefined) this.play.narrate(text("say.noneChosen"));
    else this.play.narrate(text("say.putBack", { card: this.#named(game, chosen) }));
  }

  /** Any other notice stays, so that a hint can be followed. */
  #clearProblem(): void {
    if (this.play.notice?.tone === "problem") this.play.say(undefined);
  }

  #named(game: Game, place: AnyPlace) {
    return named({ game, slots: this.play.session?.slots ?? [] }, place);
  }
}
