import { create } from "@bufbuild/protobuf";
import { type Move, MoveSchema } from "./generated/kingtut/v1/game_pb.js";

/** Where a card lies in a game with one waste: a slot, or the top of the waste or the stock. */
export type Place = number | "waste" | "stock";

/** Where a card lies in any game. "pile0" is the top of the first of several waste piles. */
export type AnyPlace = Place | `pile${number}`;

/** Turns cards from the stock onto the waste, or one onto each pile. */
export function draw(): Move {
  return create(MoveSchema, { kind: { case: "draw", value: {} } });
}

/** Turns the waste over to make a new stock. */
export function redeal(): Move {
  return create(MoveSchema, { kind: { case: "redeal", value: {} } });
}

/** Takes a pair or a king, as in `remove(21, "waste")` or `remove("pile0", "pile2")`. */
export function remove(...places: AnyPlace[]): Move {
  return taking("remove", places);
}

/** Puts a card into the lowest empty cell, as in `store(21)`. */
export function store(place: AnyPlace): Move {
  return taking("store", [place]);
}

function taking(kind: "remove" | "store", places: AnyPlace[]): Move {
  const isPile = (place: AnyPlace) => /^pile\d+$/.test(String(place));
  // Whatever is no top card goes among the slots, so that a misspelt place is refused.
  const isSlot = (place: AnyPlace): place is number =>
    place !== "waste" && place !== "stock" && !isPile(place);
  const value = {
    slots: places.filter(isSlot),
    piles: places.filter(isPile).map((pile) => Number(String(pile).replace("pile", ""))),
    waste: places.includes("waste"),
    stock: places.includes("stock"),
  };
  return create(MoveSchema, { kind: { case: kind, value } });
}

/**
 * The places of a `Remove` or a `Removed`, in the order of the event's `cards`. A program that
 * plays games with several waste piles gets their type with `placesOf<AnyPlace>`.
 */
export function placesOf<Found extends AnyPlace = Place>(removal: {
  slots: number[];
  waste: boolean;
  stock: boolean;
  piles?: number[];
}): Found[] {
  const { slots, waste, stock, piles = [] } = removal;
  const tops = [waste && "waste", ...piles.map((pile) => `pile${pile}`), stock && "stock"];
  return [...slots, ...tops.filter(Boolean)] as Found[];
}
