// Cards, moves and games by name.
import {
  DealKind,
  Difficulty,
  type Game,
  type Move,
  type Place,
  type Slot,
  type Variant,
} from "kingtut-client";
import { cardAt, FACE_DOWN, placesIn } from "../game/places.js";

const RANKS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** A game and its layout. A `Session` is one. */
export interface View {
  game: Game;
  slots: readonly Slot[];
}

export function cardName(card: string): string {
  if (card === FACE_DOWN) return "face-down card";
  const [rank = "", suit = ""] = card;
  return `${RANKS[rank] ?? rank} of ${SUITS[suit] ?? suit}`;
}

export function listed(phrases: string[]): string {
  return new Intl.ListFormat("en-GB").format(phrases);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function placeName({ slots }: View, place: Place): string {
  if (typeof place !== "number") return `top of the ${place}`;
  const { row = 0, column = 0 } = slots[place] ?? {};
  return `row ${row + 1}, place ${column + 1}`;
}

/** "the 9 of hearts", with its place if its twin from another deck is also to be seen. */
export function named(view: View, place: Place): string {
  const { pyramid = [], waste = [], stockTop } = view.game.table ?? {};
  const card = cardAt(view.game, place);
  const hasTwin = [...pyramid, ...waste, stockTop].filter((each) => each === card).length > 1;
  return `the ${cardName(card)}${hasTwin ? ` (${placeName(view, place)})` : ""}`;
}

/** A move as an instruction: "take the 9 of hearts and the 4 of clubs". */
export function moveText(view: View, move: Move): string {
  if (move.kind.case === "draw") return "draw from the stock";
  if (move.kind.case === "redeal") return "turn the waste over";
  return `take ${listed(placesIn(move).map((place) => named(view, place)))}`;
}

export function dealName({ deal }: Game): string {
  if (deal?.copyOf && !deal.number && !deal.date) return "Shared deal";
  switch (deal?.kind) {
    case DealKind.NUMBERED:
      return `Deal ${deal.number}`;
    case DealKind.DAILY:
      return `Daily deal, ${deal.date}`;
    case DealKind.WINNABLE: {
      const grade = deal.difficulty && Difficulty[deal.difficulty]?.toLowerCase();
      return grade ? `Winnable deal, ${grade}` : "Winnable deal";
    }
    case DealKind.RANDOM:
      return "Random deal";
    default:
      return "Prepared deal";
  }
}

export function variantName(game: Game, variant: Variant | undefined): string {
  return variant?.name ?? capitalized(game.variant.replaceAll("-", " "));
}

/** "King Tut, Deal 7, 12 moves" */
export function gameName(game: Game, variant: Variant | undefined): string {
  const moves = game.moveCount ? `, ${counted(game.moveCount, "move")}` : "";
  return `${variantName(game, variant)}, ${dealName(game)}${moves}`;
}
