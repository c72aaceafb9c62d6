import { fromJson, toJson } from "@bufbuild/protobuf";
import {
  type Game,
  type GameJson,
  GameSchema,
  type Move,
  type MoveJson,
  MoveSchema,
  type SlotJson,
  SlotSchema,
} from "./generated/kingtut/v1/game_pb.js";
import {
  type RulePhrase,
  type RulePhraseJson,
  RulePhraseSchema,
} from "./generated/kingtut/v1/game_service_pb.js";
import { type PlacedSlot, placed } from "./slots.js";

/** A game that a session has been at, with the moves that led there from the one before. */
export interface Step {
  moves: Move[];
  game: Game;
}

export interface History {
  slots: PlacedSlot[];
  ruleSentences: string[];
  rulePhrases: RulePhrase[];
  steps: Step[];
  /** The current step. Those after it are what redo brings back. */
  at: number;
}

/** A session as plain JSON. Within a version, fields are only ever added. */
export interface SavedSession {
  version: 1;
  slots: SlotJson[];
  /** Release 1.0 did not save them. */
  ruleSentences?: string[];
  /** Absent if there are none, as before release 1.2. */
  rulePhrases?: RulePhraseJson[];
  steps: { moves: MoveJson[]; game: GameJson }[];
  at: number;
}

export function writeSaved({
  slots,
  ruleSentences,
  rulePhrases,
  steps,
  at,
}: History): SavedSession {
  return {
    version: 1,
    slots: slots.map((slot) => toJson(SlotSchema, slot)),
    ruleSentences,
    ...(rulePhrases.length > 0 && {
      rulePhrases: rulePhrases.map((phrase) => toJson(RulePhraseSchema, phrase)),
    }),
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
    const slots = placed(saved.slots.map((slot) => fromJson(SlotSchema, slot, lenient)));
    const ruleSentences = saved.ruleSentences?.map(String) ?? [];
    const rulePhrases =
      saved.rulePhrases?.map((phrase) => fromJson(RulePhraseSchema, phrase, lenient)) ?? [];
    const steps = saved.steps.map(({ moves, game }) => ({
      moves: moves.map((move) => fromJson(MoveSchema, move, lenient)),
      game: fromJson(GameSchema, game, lenient),
    }));
    if (!Number.isInteger(saved.at) || !steps[saved.at]) throw new Error("it has no current step");
    if (!steps.every(({ game }) => game.state && game.table)) throw new Error("a game is missing");
    return { slots, ruleSentences, rulePhrases, steps, at: saved.at };
  } catch (cause) {
    throw new TypeError(`This is not a saved session: ${(cause as Error).message}.`, { cause });
  }
}
