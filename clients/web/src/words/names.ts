// Cards, moves and games by name.
import {
  type AnyPlace,
  DealKind,
  Difficulty,
  type Game,
  type Move,
  type Slot,
  SlotKind,
  type Variant,
} from "kingtut-client";
import { readyChallengeOf } from "../model/challenges.js";
import { houseRulesOf } from "../model/deals.js";
import { cardAt, drawnCards, FACE_DOWN, pileOf, placesIn } from "../model/places.js";
import { type Args, allOf, type List, type Message, served, text } from "../model/text.js";
import { isKnown } from "./words.js";

/** How many letters of each end of a long seed are shown. */
const SEED_END = 10;

/** A game and its layout. A `Session` is one. */
export interface View {
  game: Game;
  slots: readonly Slot[];
}

/** "9 of hearts", or in the form for a sentence, "the 9 of hearts". */
export function cardName(card: string, form: "name" | "the" = "name"): Message {
  const [rank = "", suit = ""] = card;
  return card === FACE_DOWN ? text(`card.faceDown.${form}`) : text(`card.${form}`, { rank, suit });
}

export function placeName({ slots }: View, place: AnyPlace): Message {
  if (place === "waste" || place === "stock") return text(`place.${place}`);
  if (typeof place !== "number") return text("place.pile", { pile: (pileOf(place) ?? 0) + 1 });
  const { row = 0, column = 0, kind } = slots[place] ?? {};
  if (kind === SlotKind.CELL) return text("place.cell", { cell: column + 1 });
  if (kind) return text("place.reserve", { column: column + 1 });
  return text("place.slot", { row: row + 1, column: column + 1 });
}

/** "the 9 of hearts", with its place if its twin from another deck is also to be seen. */
export function named(view: View, place: AnyPlace): Message {
  const { pyramid = [], stockTop } = view.game.table ?? {};
  const code = cardAt(view.game, place);
  const seen = [...pyramid, ...drawnCards(view.game), stockTop];
  const hasTwin = seen.filter((each) => each === code).length > 1;
  const card = cardName(code, "the");
  return hasTwin ? text("card.withPlace", { card, place: placeName(view, place) }) : card;
}

export function namesOf(view: View, places: AnyPlace[]): List {
  return allOf(places.map((place) => named(view, place)));
}

/** What a sentence about a move needs: the kind of move, and the cards that it takes. */
export function moveArgs(view: View, move: Move): Args {
  return { move: move.kind.case ?? "", cards: namesOf(view, placesIn(move)) };
}

export function gradeOf({ deal }: Game): string {
  return (deal?.difficulty && Difficulty[deal.difficulty]?.toLowerCase()) || "";
}

export function dealName(game: Game): Message {
  const { deal } = game;
  if (deal?.seed) return text("deal.seeded", { seed: shortened(deal.seed) });
  if (deal?.copyOf && !deal.number && !deal.date)
    return text(deal.fair ? "deal.sharedFair" : "deal.shared");
  switch (deal?.kind) {
    case DealKind.NUMBERED:
      return text("deal.numbered", { number: deal.number });
    case DealKind.DAILY:
      return text("deal.daily", { date: { day: deal.date } });
    case DealKind.WINNABLE:
      return text(deal.fair ? "deal.fair" : "deal.winnable", { grade: gradeOf(game) });
    case DealKind.RANDOM:
      return text("deal.random");
    default:
      return text("deal.prepared");
  }
}

/** A long seed keeps both of its ends, since a level's number is often at the last. */
function shortened(seed: string): string {
  const letters = [...seed];
  if (letters.length <= 2 * SEED_END + 1) return seed;
  return [...letters.slice(0, SEED_END), "…", ...letters.slice(-SEED_END)].join("");
}

/** `variant` is missing if the server has not listed it. */
export function variantName(id: string, variant: Variant | undefined): Message {
  const messageId = `variant.${id}.name`;
  return served(messageId, {}, variant?.name ?? (isKnown(messageId) ? "" : id));
}

export function challengeName(game: Game): Message | undefined {
  const ready = readyChallengeOf(game);
  if (ready) return text(`challenge.${ready.id}.name`);
  return game.rules?.challenge ? text("challenge.other") : game.clock && text("challenge.timed");
}

/** A challenge has a name of its own, so it does not count. */
export function hasHouseRules(game: Game, variant: Variant | undefined): boolean {
  const changed = variant ? houseRulesOf(game, variant.rules) : [];
  return changed.some(([name]) => name !== "challenge");
}

/** "King Tut, Deal 7, 12 moves" */
export function gameName(game: Game, variant: Variant | undefined): Message {
  return text("game.name", {
    variant: variantName(game.variant, variant),
    deal: dealName(game),
    moves: game.moveCount,
  });
}
