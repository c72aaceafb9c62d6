// Reading the server's table and legal moves. Nothing here knows a rule.
import { equals } from "@bufbuild/protobuf";
import {
  type AnyPlace,
  type Event,
  type Game,
  Loss,
  type Move,
  placesOf,
  remove,
  Status,
  TableSchema,
} from "kingtut-client";

export const FACE_DOWN = "??";

/** The waste, or each of several piles, with its cards. The lists are the table's own. */
export function wastesOf({ table }: Game): Map<AnyPlace, string[]> {
  if (!table?.piles.length) return new Map([["waste", table?.waste ?? []]]);
  return new Map(table.piles.map(({ cards }, pile) => [`pile${pile}`, cards]));
}

/** Which of several waste piles a place is, from 0; undefined for any other place. */
export function pileOf(place: AnyPlace): number | undefined {
  const [, pile] = String(place).split("pile");
  return pile ? Number(pile) : undefined;
}

/** The slots that are cells, which are a table's last. */
export function cellsOf({ table, rules }: Game): number[] {
  const slots = [...(table?.pyramid.keys() ?? [])];
  return slots.slice(slots.length - (rules?.cells ?? 0));
}

export function isCell(game: Game, place: AnyPlace): boolean {
  return cellsOf(game).some((cell) => cell === place);
}

/** The cell that a store would fill. */
export function freeCell(game: Game): number | undefined {
  return cellsOf(game).find((cell) => !cardAt(game, cell));
}

/** The card that the player sees at a place; "" if there is none. */
export function cardAt(game: Game, place: AnyPlace): string {
  if (typeof place === "number") return game.table?.pyramid[place] ?? "";
  return (place === "stock" ? game.table?.stockTop : wastesOf(game).get(place)?.at(-1)) ?? "";
}

/** How many cards the stock or a waste holds. It is 0 for a slot. */
export function heightOf(game: Game, place: AnyPlace): number {
  return (place === "stock" ? game.table?.stockCount : wastesOf(game).get(place)?.length) ?? 0;
}

/** Two decks can stack twins, so a pile must also have kept its height. */
export function holdsSameCard(before: Game, after: Game, place: AnyPlace): boolean {
  const card = cardAt(before, place);
  if (!card || card !== cardAt(after, place)) return false;
  return heightOf(before, place) === heightOf(after, place);
}

/** The places of the cards that a removal or a store takes. */
export function placesIn(move: Move | undefined): AnyPlace[] {
  const { kind } = move ?? {};
  return kind?.case === "remove" || kind?.case === "store" ? placesOf(kind.value) : [];
}

/** The places that an event took cards from, to remove or to store them. */
export function placesTakenBy({ kind }: Event): AnyPlace[] {
  if (kind.case === "removed") return placesOf(kind.value);
  return kind.case === "stored" && kind.value.source ? placesOf(kind.value.source) : [];
}

/** Whether it is a draw or a redeal. */
export function turnsStock(move: Move | undefined): boolean {
  return move?.kind.case === "draw" || move?.kind.case === "redeal";
}

/** A covered card counts where a legal move takes it, as under `cover_pairs`. */
export function isPlayable(game: Game, place: AnyPlace): boolean {
  if (typeof place !== "number") return cardAt(game, place) !== "";
  if (game.table?.exposed.includes(place)) return true;
  return game.legalMoves.some((move) => placesIn(move).includes(place));
}

/** The legal move that removes just these places, if there is one. */
export function legalRemoval(game: Game, ...places: AnyPlace[]): Move | undefined {
  return asLegal(game, remove(...places));
}

/** `move` as the server lists it, if it is legal. */
export function asLegal(game: Game, move: Move): Move | undefined {
  const places = placesIn(move);
  return game.legalMoves.find((legal) => {
    const taken = placesIn(legal);
    const isAlike = legal.kind.case === move.kind.case && taken.length === places.length;
    return isAlike && taken.every((place) => places.includes(place));
  });
}

/** The legal draw or redeal, if there is one. */
export function stockMove(game: Game): Move | undefined {
  return game.legalMoves.find(turnsStock);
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

/** The cards of the waste, or of all the piles. */
export function drawnCards(game: Game): string[] {
  return [...wastesOf(game).values()].flat();
}

/** False where the deal fills slots with every card, so that there is neither stock nor waste. */
export function hasStock(game: Game): boolean {
  if (!game.table) return false;
  const { pyramid, stockCount, discardCount } = game.table;
  const leftSlots = pyramid.filter((card) => !card).length - cellsOf(game).length;
  return stockCount + drawnCards(game).length + discardCount > leftSlots;
}
