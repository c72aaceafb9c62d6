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
import { cardAt, FACE_DOWN, holdsSameCard, placesIn } from "./places.js";

/** `game` with the cards of `move` moved. Its legal moves are those that `move` does not touch. */
export function foresee(game: Game, move: Move): Game {
  const after = clone(GameSchema, game);
  if (after.table) moveCards(after.table, move, drawnBy(game));
  const pilesAreAlike =
    after.table?.stockCount === game.table?.stockCount &&
    after.table?.waste.length === game.table?.waste.length;
  after.legalMoves = game.legalMoves.filter((legal) =>
    legal.kind.case === "remove"
      ? placesIn(legal).every((place) => holdsSameCard(game, after, place))
      : pilesAreAlike,
  );
  return after;
}

/** The event that the reply to `move` will begin with, as far as it can be known. */
export function foreseenEvent(game: Game, move: Move): Event {
  const { kind } = move;
  if (kind.case === "remove") {
    const { slots, waste, stock } = kind.value;
    const cards = placesIn(move).map((place) => cardAt(game, place));
    return create(EventSchema, {
      kind: { case: "removed", value: { cards, slots, waste, stock } },
    });
  }
  if (kind.case === "redeal") return create(EventSchema, { kind: { case: "redealt", value: {} } });
  return create(EventSchema, { kind: { case: "drawn", value: { cards: drawnBy(game) } } });
}

function moveCards(table: Table, move: Move, drawn: string[]): void {
  if (move.kind.case === "draw") {
    table.waste.push(...drawn);
    takeFromStock(table, drawn.length);
  }
  if (move.kind.case === "redeal") table.stockCount = table.waste.splice(0).length;
  for (const place of placesIn(move)) {
    if (place === "waste") table.waste.pop();
    else if (place === "stock") takeFromStock(table, 1);
    else table.pyramid[place] = "";
    table.discardCount++;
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
