// What a screen reader says in place of what a sighted player sees happen.
import { type Event, type Game, type Place, placesOf, type Session, Status } from "kingtut-client";
import { cardAt, hasStock, isOver } from "../game/places.js";
import { clockText, endingOf, goalsOf } from "./goals.js";
import { cardName, listed, named, type View } from "./names.js";

export const NO_STOCK = "This game has no stock or waste.";

/** The move that took `session` from `before`: what it did, and what can be played because of it. */
export function narrateMove(before: Game, session: Session): string {
  const { game, slots, events } = session;
  const drew = events.some(({ kind }) => kind.case === "drawn");
  const freed = game.table?.exposed.filter((slot) => !before.table?.exposed.includes(slot)) ?? [];
  const tookFromWaste = events.some(({ kind }) => kind.case === "removed" && kind.value.waste);
  return sentences([
    ...events.map((event) => narrateEvent({ game: before, slots }, game, event)),
    game.score !== before.score && `Score ${game.score}.`,
    freed.length > 0 && `Freed ${namesOf(session, freed)}.`,
    (drew || tookFromWaste) && wasteTop(game),
    drew && !game.table?.stockCount && "The stock is empty.",
    ...standing(game),
  ]);
}

/** The cards that can be played, for a table that the player has just come to. */
export function narrateTable(session: Session): string {
  const { game, timeLeftMs } = session;
  const free = game.table?.exposed ?? [];
  const stockTop = cardAt(game, "stock");
  return sentences([
    free.length > 0 && `Free: ${namesOf(session, free)}.`,
    cardAt(game, "waste") && wasteTop(game),
    stockTop && `The stock shows the ${cardName(stockTop)}.`,
    ...standing(game),
    timeLeftMs !== undefined && !isOver(game) && `${clockText(timeLeftMs)} left on the clock.`,
  ]);
}

/** Why a key that asks for these places can do nothing; "" if it can. */
export function narrateObstacle(game: Game, places: Place[]): string {
  if (isOver(game)) return sentences(standing(game));
  const empty = places.find((place) => !cardAt(game, place));
  if (empty !== "waste" && empty !== "stock") return "";
  if (!hasStock(game)) return NO_STOCK;
  return empty === "waste" ? wasteTop(game) : "No card of the stock can be chosen.";
}

function narrateEvent(before: View, after: Game, { kind }: Event): string {
  switch (kind.case) {
    case "drawn":
      return `Drew ${listed(kind.value.cards.map((card) => `the ${cardName(card)}`))}.`;
    case "redealt":
      return `Turned the waste over for pass ${after.table?.passNumber}.`;
    case "removed": {
      // A king that leaves by itself may not have been in sight before the move.
      const [first = ""] = kind.value.cards;
      if (kind.value.automatic) return `The ${cardName(first)} left by itself.`;
      return `Took ${namesOf(before, placesOf(kind.value))}.`;
    }
    case "revealed":
      // A card of the layout is named when it is freed.
      return kind.value.slot === undefined
        ? `The stock shows the ${cardName(kind.value.card)}.`
        : "";
    case "rowCleared":
      return `Row ${kind.value.row + 1} is cleared.`;
    default:
      return "";
  }
}

function wasteTop(game: Game): string {
  const card = cardAt(game, "waste");
  return card ? `The waste shows the ${cardName(card)}.` : "The waste is empty.";
}

/** How the game has ended, or else how its challenge stands. */
function standing(game: Game): string[] {
  if (game.status === Status.PLAYING) return goalsOf(game).map(({ text }) => `${text}.`);
  const { title, cause } = endingOf(game);
  return [`${title}.`, cause];
}

function namesOf(view: View, places: Place[]): string {
  return listed(places.map((place) => named(view, place)));
}

function sentences(parts: (string | false)[]): string {
  return parts.filter(Boolean).join(" ");
}
