// The server's values as sentences.
import {
  DealKind,
  Difficulty,
  type Event,
  type Game,
  type Move,
  Pairing,
  type Rules,
  Win,
} from "kingtut-client";
import { cardAt, FACE_DOWN, placesIn } from "./places.js";

const RANKS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export function cardName(card: string): string {
  if (card === FACE_DOWN) return "face-down card";
  const [rank = "", suit = ""] = card;
  return `${RANKS[rank] ?? rank} of ${SUITS[suit] ?? suit}`;
}

function listed(cards: string[]): string {
  return new Intl.ListFormat("en-GB").format(cards.map((card) => `the ${cardName(card)}`));
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A move as an instruction: "take the 9 of hearts and the 4 of clubs". */
export function moveText(game: Game, move: Move): string {
  if (move.kind.case === "draw") return "draw from the stock";
  if (move.kind.case === "redeal") return "turn the waste over";
  return `take ${listed(placesIn(move).map((place) => cardAt(game, place)))}`;
}

/** What a screen reader says in place of an animation. */
export function narrate(game: Game, events: readonly Event[]): string {
  const sentences = events.map(({ kind }) => {
    switch (kind.case) {
      case "drawn":
        return `Drew ${listed(kind.value.cards)}.`;
      case "redealt":
        return `Turned the waste over for pass ${game.table?.passNumber}.`;
      case "removed":
        return `Took ${listed(kind.value.cards)}. Score ${game.score}.`;
      case "revealed":
        return `Turned up ${listed([kind.value.card])}.`;
      case "rowCleared":
        return `Row ${kind.value.row + 1} is cleared.`;
      default:
        return "";
    }
  });
  return sentences.join(" ");
}

export function dealName({ deal }: Game): string {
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

export function pairingText(rules: Rules): string {
  return rules.pairing === Pairing.NEIGHBORS
    ? "Pair cards of equal or neighbouring rank."
    : "Pair cards that total 13. Kings go alone.";
}

export function ruleSentences(rules: Rules): string[] {
  const passes = rules.passes === 1 ? "once" : `up to ${rules.passes} times`;
  const sentences = [
    rules.win === Win.ALL_CARDS
      ? "Clear the pyramid, the stock and the waste to win."
      : "Clear the pyramid to win.",
    pairingText(rules),
    rules.pairing === Pairing.NEIGHBORS
      ? "Aces are low, and do not pair with kings. Suits do not matter."
      : "An ace is 1, a jack 11 and a queen 12. Suits do not matter.",
    `You can play any uncovered card and the top of the waste${rules.stockPlayable ? " or of the stock" : ""}.`,
    `A draw turns ${counted(rules.drawCount ?? 0, "card")}. ` +
      `You can go through the stock ${rules.passes ? passes : "as often as you like"}.`,
    rules.coverPairs && "A card can also pair with the one card that still covers it.",
    rules.faceDown && "A card lies face down until it is uncovered.",
    rules.autoKings && rules.pairing !== Pairing.NEIGHBORS && "Playable kings leave by themselves.",
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}
