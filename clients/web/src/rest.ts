// Values as a host gives and gets them, which is as REST spells them.
import {
  type DescMessage,
  fromJson,
  type MessageJsonType,
  type MessageShape,
  toJson,
} from "@bufbuild/protobuf";
import { KingTutError, type Move, type MoveJson, MoveSchema } from "kingtut-client";
import type { Failure } from "./api.js";
import { Refusal, Setback } from "./model/failures.js";
import { served } from "./model/text.js";
import { Words } from "./words/words.js";

/** The lists that the schema marks `omitted_if_empty`. An older server refuses even an empty one. */
const OMITTED_IF_EMPTY = ["piles", "removed", "rows", "win"];

export function asRest<Schema extends DescMessage>(
  schema: Schema,
  message: MessageShape<Schema>,
): MessageJsonType<Schema> {
  const json = toJson(schema, message, { alwaysEmitImplicit: true });
  const isOmitted = (name: string, value: unknown) =>
    OMITTED_IF_EMPTY.includes(name) && Array.isArray(value) && !value.length;
  return JSON.parse(JSON.stringify(json), (name, value) =>
    isOmitted(name, value) ? undefined : value,
  );
}

export function readMove(move: MoveJson): Move {
  try {
    return fromJson(MoveSchema, move);
  } catch (error) {
    const cause = `The move is not valid: ${(error as Error).message}.`;
    throw new Refusal("INVALID_REQUEST", served("refusal.INVALID_REQUEST", {}, cause));
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Setback) return failureOf(error.answer);
  if (error instanceof Refusal)
    return { reason: error.reason, message: new Words().say(error.text) };
  const { reason = "", message } = error as KingTutError;
  return { reason, message };
}

/** What a method rejects with. The server's refusals keep their code and metadata. */
export function rejectionOf(error: unknown): Error & Failure {
  if (error instanceof Setback) return error.answer;
  if (error instanceof KingTutError) return error;
  const { reason, message } = failureOf(error);
  return Object.assign(new Error(message), { reason });
}
