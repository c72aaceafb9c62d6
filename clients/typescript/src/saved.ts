import { fromJson, toJson } from "@bufbuild/protobuf";
import {
  type Game,
  type GameJson,
  GameSchema,
  type Move,
  type MoveJson,
  MoveSchema,
  type Slot,
  type SlotJson,
  SlotSchema,
} from "./generated/kingtut/v1/game_pb.js";

/** Each game that a session has been at, with the moves that led there from the one before. */
export interface History {
  slots: Slot[];
  steps: { moves: Move[]; game: Game }[];
  /** The current step. Those after it are what redo brings back. */
  at: number;
}

/** A session as plain JSON. Later releases go on reading it. */
export interface SavedSession {
  version: 1;
  slots: SlotJson[];
  steps: { moves: MoveJson[]; game: GameJson }[];
  at: number;
}

export function writeSaved({ slots, steps, at }: History): SavedSession {
  return {
    version: 1,
    slots: slots.map((slot) => toJson(SlotSchema, slot)),
    steps: steps.map(({ moves, game }) => ({
      moves: moves.map((move) => toJson(MoveSchema, move)),
      game: toJson(GameSchema, game),
    })),
    at,
  };
}

export function readSaved(saved: SavedSession): History {
  const lenient = { ignoreUnknownFields: true };
  try {
    if (saved.version !== 1) throw new Error("its version is not 1");
    const slots = saved.slots.map((slot) => fromJson(SlotSchema, slot, lenient));
    const steps = saved.steps.map(({ moves, game }) => ({
      moves: moves.map((move) => fromJson(MoveSchema, move, lenient)),
      game: fromJson(GameSchema, game, lenient),
    }));
    if (!Number.isInteger(saved.at) || !steps[saved.at]) throw new Error("it has no current step");
    if (!steps.every(({ game }) => game.state && game.table)) throw new Error("a game is missing");
    return { slots, steps, at: saved.at };
  } catch (cause) {
    throw new TypeError(`This is not a saved session: ${(cause as Error).message}.`, { cause });
  }
}
