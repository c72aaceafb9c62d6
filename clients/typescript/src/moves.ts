import { create } from "@bufbuild/protobuf";
import { type Move, MoveSchema } from "./generated/kingtut/v1/game_pb.js";

/** Where a card lies: a pyramid slot, or the top of a pile. */
export type Place = number | "waste" | "stock";

/** Turns cards from the stock onto the waste. */
export function draw(): Move {
  return create(MoveSchema, { kind: { case: "draw", value: {} } });
}

/** Turns the waste over to make a new stock. */
export function redeal(): Move {
  return create(MoveSchema, { kind: { case: "redeal", value: {} } });
}

/** Takes a pair or a king, as in `remove(21, "waste")`. */
export function remove(...places: Place[]): Move {
  const value = {
    slots: places.filter((place) => place !== "waste" && place !== "stock"),
    waste: places.includes("waste"),
    stock: places.includes("stock"),
  };
  return create(MoveSchema, { kind: { case: "remove", value } });
}

/** The places of a `Remove` or a `Removed`, in the order of the event's `cards`. */
export function placesOf(removal: { slots: number[]; waste: boolean; stock: boolean }): Place[] {
  return [...removal.slots, ...(["waste", "stock"] as const).filter((pile) => removal[pile])];
}
