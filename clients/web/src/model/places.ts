// Reading the server's table and legal moves. Nothing here knows a rule.
import { equals } from "@bufbuild/protobuf";
import {
  type Game,
  Loss,
  type Move,
  type Place,
  placesOf,
  Status,
  TableSchema,
} from "kingtut-client";

export const FACE_DOWN = "??";

/** The card that the player sees at a place; "" if there is none. */
export function cardAt({ table }: Game, place: Place): string {
  if (place === "waste") return table?.waste.at(-1) ?? "";
  return (place === "stock" ? table?.stockTop : table?.pyramid[place]) ?? "";
}

/** Two decks can stack twins, so a pile must also have kept its height. */
export function holdsSameCard(before: Game, after: Game, place: Place): boolean {
  const height = ({ table }: Game) => (place === "waste" ? table?.waste.length : table?.stockCount);
  const card = cardAt(before, place);
  if (!card || card !== cardAt(after, place)) return false;
  return typeof place === "number" || height(before) === height(after);
}

export function placesIn(move: Move | undefined): Place[] {
  return move?.kind.case === "remove" ? placesOf(move.kind.value) : [];
}

/** A covered card counts where a legal move takes it, as under `cover_pairs`. */
export function isPlayable(game: Game, place: Place): boolean {
  if (typeof place !== "number") return cardAt(game, place) !== "";
  if (game.table?.exposed.includes(place)) return true;
  return game.legalMoves.some((move) => placesIn(move).includes(place));
}

/** The legal move that takes just these places, if there is one. */
export function legalRemoval(game: Game, ...places: Place[]): Move | undefined {
  return game.legalMoves.find((move) => {
    const taken = placesIn(move);
    const isSameCount = taken.length > 0 && taken.length === places.length;
    return isSameCount && taken.every((place) => places.includes(place));
  });
}

/** `move` as the server lists it, if it is legal. */
export function asLegal(game: Game, move: Move): Move | undefined {
  if (move.kind.case === "remove") return legalRemoval(game, ...placesIn(move));
  return game.legalMoves.find(({ kind }) => kind.case === move.kind.case);
}

/** The legal draw or redeal, if there is one. */
export function stockMove(game: Game): Move | undefined {
  return game.legalMoves.find(({ kind }) => kind.case === "draw" || kind.case === "redeal");
}

export function isOver({ status }: Game): boolean {
  return status === Status.WON || status === Status.LOST;
}

/** Undo can save a game that is stuck or out of moves, but not one that is won or out of time. */
export function isFinished({ status, loss }: Game): boolean {
  return status === Status.WON || loss === Loss.TIME_UP;
}

/** The same game after the same moves, whatever its clock says. */
export function isSameTable(one: Game, other: Game): boolean {
  if (one.id !== other.id || one.moveCount !== other.moveCount) return false;
  return Boolean(one.table && other.table && equals(TableSchema, one.table, other.table));
}

/** False where the layout takes every card, so that there is neither stock nor waste. */
export function hasStock({ table }: Game): boolean {
  if (!table) return false;
  const emptySlots = table.pyramid.filter((card) => !card).length;
  return table.stockCount + table.waste.length + table.discardCount > emptySlots;
}
