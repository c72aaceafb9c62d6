// A gateway that was built with an older schema may drop the fields that it does not know.
import { Code, ConnectError } from "@connectrpc/connect";
import { KingTutError } from "./errors.js";
import {
  type Game,
  type GameState,
  type Rules,
  type Scoring,
  ScoringSchema,
} from "./generated/kingtut/v1/game_pb.js";
import type { NewGameRequest } from "./generated/kingtut/v1/game_service_pb.js";

/** The value that a reply means by leaving each of these rules out. */
const UNUSED = { reserve: 0, cells: 0, wastePiles: 1 };
const USUAL_SCORING: Record<string, number[]> = {
  removal: [5],
  rows: [500, 250, 150, 100, 75, 50, 25],
};

/** A request for a deal, or an open position. */
export interface Asked {
  houseRules?: Rules;
  fair?: boolean;
  deal?: NewGameRequest["deal"];
}

/** What a state asks for. Nothing in a sealed one can be ignored. */
export function askedBy(state: GameState | undefined): Asked {
  return state?.form.case === "position" ? state.form.value : {};
}

/** Throws if `game` lacks a house rule, or the fair or seeded deal, that was asked for. */
export function checkAsAsked(asked: Asked, { rules, deal }: Game): void {
  const ignored = asked.houseRules ? ignoredRules(asked.houseRules, rules) : [];
  if (asked.fair && !deal?.fair) ignored.push("fair");
  if (asked.deal?.case === "seed" && asked.deal.value !== deal?.seed) ignored.push("seed");
  if (!ignored.length) return;
  const message = `The server ignored ${ignored.join(", ")}. It needs release 1.2 or later.`;
  throw Object.assign(new KingTutError(new ConnectError(message, Code.InvalidArgument)), {
    reason: "INVALID_RULES",
    playerMessage: "A game cannot be played with those rules.",
  });
}

function ignoredRules(asked: Rules, rules: Rules | undefined): string[] {
  const ignored: string[] = (["reserve", "cells", "wastePiles"] as const).filter(
    (name) => asked[name] !== undefined && asked[name] !== (rules?.[name] ?? UNUSED[name]),
  );
  if (asked.scoring && !rules?.scoring && !isUsual(asked.scoring)) ignored.push("scoring");
  return ignored;
}

/** A reply leaves out a scoring that only spells out the usual one. */
function isUsual(scoring: Scoring): boolean {
  // A list's last value repeats, and an empty list counts as 0.
  const at = (values: number[], index: number) => values[index] ?? values.at(-1) ?? 0;
  return ScoringSchema.fields.every(({ localName }) => {
    const given = [scoring[localName as keyof Scoring] ?? []].flat() as number[];
    const usual = USUAL_SCORING[localName] ?? [];
    return [...given, ...usual].every((_, index) => at(given, index) === at(usual, index));
  });
}
