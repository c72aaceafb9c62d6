// What a legal move looks like before the server answers: its cards go where the move says. All
// that follows from it, such as freed cards, points or a win, waits for the reply.
import { clone, create } from "@bufbuild/protobuf";
import {
  type Event,
  EventSchema,
  type Game,
  GameSchema,
  type Move,
  type Table,
} from "kingtut-client";
import {
  cardAt,
  drawnCards,
  FACE_DOWN,
  freeCell,
  holdsSameCard,
  placesIn,
  turnsStock,
  wastesOf,
} from "./places.js";

/** `game` with the cards of `move` moved. Its legal moves are those that `move` does not touch. */
export function foresee(game: Game, move: Move): Game {
  const after = clone(GameSchema, game);
  moveCards(after, move);
  const pilesAreAlike =
    after.table?.stockCount === game.table?.stockCount &&
    drawnCards(after).length === drawnCards(game).length;
  after.legalMoves = game.legalMoves.filter((legal) => {
    if (turnsStock(legal)) return pilesAreAlike;
    if (legal.kind.case === "store" && freeCell(after) === undefined) return false;
    return placesIn(legal).every((place) => holdsSameCard(game, after, place));
  });
  return after;
}

/** The event that the reply to `move` will begin with, as far as it can be known. */
export function foreseenEvent(game: Game, move: Move): Event {
  const { kind } = move;
  const cards = placesIn(move).map((place) => cardAt(game, place));
  if (kind.case === "remove") {
    const { slots, waste, stock, piles } = kind.value;
    return create(EventSchema, {
      kind: { case: "removed", value: { cards, slots, waste, stock, piles } },
    });
  }
  if (kind.case === "store") {
    const value = { card: cards[0], source: kind.value, slot: freeCell(game) };
    return create(EventSchema, { kind: { case: "stored", value } });
  }
  if (kind.case === "redeal") return create(EventSchema, { kind: { case: "redealt", value: {} } });
  return create(EventSchema, { kind: { case: "drawn", value: { cards: drawnBy(game) } } });
}

function moveCards(game: Game, move: Move): void {
  const { table } = game;
  if (!table) return;
  const wastes = [...wastesOf(game).values()];
  if (move.kind.case === "draw") {
    const drawn = drawnBy(game);
    for (const [order, card] of drawn.entries()) wastes[order % wastes.length]?.push(card);
    takeFromStock(table, drawn.length);
  }
  if (move.kind.case === "redeal") {
    table.stockCount = wastes.flatMap((cards) => cards.splice(0)).length;
  }
  const cell = move.kind.case === "store" ? freeCell(game) : undefined;
  for (const place of placesIn(move)) {
    if (cell === undefined) table.discardCount++;
    else {
      table.pyramid[cell] = cardAt(game, place);
      table.exposed.push(cell);
    }
    if (typeof place === "number") table.pyramid[place] = "";
    else if (place === "stock") takeFromStock(table, 1);
    else wastesOf(game).get(place)?.pop();
  }
}

function takeFromStock(table: Table, count: number): void {
  table.stockCount -= count;
  table.stockTop = "";
}

/** The cards that a draw moves. They travel face down until the server says what they are. */
function drawnBy({ table, rules }: Game): string[] {
  const length = Math.min(rules?.drawCount ?? 1, table?.stockCount ?? 0);
  return Array.from({ length }, (_, index) => (index === 0 && table?.stockTop) || FACE_DOWN);
}
