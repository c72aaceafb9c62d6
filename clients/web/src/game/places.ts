// Reading the server's table and legal moves. Nothing here knows a rule.
import { type Game, type Move, type Place, placesOf } from "kingtut-client";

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

export function goesAlone(game: Game, place: Place): boolean {
  return game.legalMoves.map(placesIn).some((places) => places.length === 1 && places[0] === place);
}

/** The legal draw or redeal, if there is one. */
export function stockMove(game: Game): Move | undefined {
  return game.legalMoves.find(({ kind }) => kind.case === "draw" || kind.case === "redeal");
}
