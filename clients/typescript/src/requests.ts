/**
 * Requests from what callers write: protobuf-es's shapes, the REST manual's, or a mix of the two.
 *
 * Both are turned into the manual's JSON, which protobuf-es checks. Its `create` would check
 * nothing, and drop every key that it does not know.
 */
import {
  create,
  type DescField,
  type DescMessage,
  type DescOneof,
  fromJson,
  type JsonValue,
  type MessageInitShape,
  type MessageJsonType,
  type MessageShape,
  toJson,
} from "@bufbuild/protobuf";
import { DurationSchema, type Timestamp, TimestampSchema } from "@bufbuild/protobuf/wkt";
import { invalidRequest } from "./errors.js";
import { GameStateSchema } from "./generated/kingtut/v1/game_pb.js";
import { NewGameRequestSchema } from "./generated/kingtut/v1/game_service_pb.js";
import { meantName } from "./spelling.js";

type Either<A, B> = {
  [Key in keyof A | keyof B]?:
    | (Key extends keyof A ? A[Key] : never)
    | (Key extends keyof B ? B[Key] : never);
};

/** A message with each field as protobuf-es or as the REST manual writes it. */
export type Input<Schema extends DescMessage> = Either<
  MessageInitShape<Schema>,
  MessageJsonType<Schema>
>;

/** A `GameState`, or a sealed token. */
export type StateInput = Input<typeof GameStateSchema> | string;

/** What to deal. */
export type DealRequest = Omit<Input<typeof NewGameRequestSchema>, "number" | "sameDealAs"> & {
  number?: string | number | bigint;
  sameDealAs?: StateInput;
};

/** The limits to raise: at least one. Moves and passes count from the deal. */
export interface Extension {
  /** When a timed game is to end. A string is in RFC 3339. */
  expiresAt?: Date | string | Timestamp;
  moveLimit?: number;
  passes?: number;
}

/** Throws on a field that is misshapen or misspelt, and ignores other keys. */
export function requestFrom<Schema extends DescMessage>(
  schema: Schema,
  input: unknown,
): MessageShape<Schema> {
  try {
    return fromJson(schema, messageJson(schema, input, "request") as JsonValue);
  } catch (cause) {
    throw invalidRequest(`The request is not valid: ${(cause as Error).message}.`);
  }
}

function messageJson(schema: DescMessage, input: unknown, path: string): unknown {
  if (schema === DurationSchema) return durationJson(input, path);
  if (schema === TimestampSchema) return timestampJson(input, path);
  if (schema === GameStateSchema && typeof input === "string") return { sealed: input };
  if (!isRecord(input)) throw new Error(`${path} must be an object`);
  checkSpelling(schema, input, path);

  const json: Record<string, unknown> = {};
  for (const [field, value] of givenFields(schema, input, path)) {
    const fieldPath = `${path}.${field.jsonName}`;
    if (field.jsonName in json) throw new Error(`${fieldPath} is given twice`);
    json[field.jsonName] = fieldJson(field, value, fieldPath);
  }
  return json;
}

function* givenFields(
  schema: DescMessage,
  input: Record<string, unknown>,
  path: string,
): Generator<[DescField, unknown]> {
  for (const member of [...schema.fields, ...schema.oneofs]) {
    for (const name of namesOf(member)) {
      const value = input[name];
      if (value === undefined || value === null) continue;
      if (member.kind === "field") yield [member, value];
      else yield* chosenField(member, value, `${path}.${name}`);
    }
  }
}

/**
 * protobuf-es writes a oneof as `{ case, value }`. The case is undefined if nothing is chosen, and
 * an empty message needs no value.
 */
function chosenField(oneof: DescOneof, choice: unknown, path: string): [DescField, unknown][] {
  if (isRecord(choice)) {
    const field = oneof.fields.find(({ localName }) => localName === choice.case);
    const value = choice.value ?? (field?.message && {});
    if (field && value !== undefined) return [[field, value]];
    const isUnset = "case" in choice ? choice.case === undefined : !Object.keys(choice).length;
    if (isUnset) return [];
  }
  const cases = oneof.fields.map(({ localName }) => localName).join(", ");
  throw new Error(`${path} must be { case, value }, with one of these cases: ${cases}`);
}

function fieldJson(field: DescField, value: unknown, path: string): unknown {
  if (field === NewGameRequestSchema.field.number) return dealNumber(value, path);
  const { message } = field;
  if (!message) return value;
  if (field.fieldKind === "message") return messageJson(message, value, path);
  if (!Array.isArray(value)) throw new Error(`${path} must be an array`);
  return value.map((item, index) => messageJson(message, item, `${path}[${index}]`));
}

function dealNumber(value: unknown, path: string): string {
  if (typeof value === "string" || typeof value === "bigint" || Number.isSafeInteger(value)) {
    return String(value);
  }
  throw new Error(`${path} must be a string of digits, a bigint, or an integer below 2^53`);
}

function durationJson(input: unknown, path: string): string {
  if (typeof input === "string") return input;
  if (isRecord(input) && ("seconds" in input || "nanos" in input)) {
    return toJson(DurationSchema, create(DurationSchema, input));
  }
  throw new Error(`${path} must be a Duration or a string such as "90s"`);
}

/** JavaScript would read 31 February as 3 March. */
function startsWithRealDay(time: string): boolean {
  const day = time.slice(0, "YYYY-MM-DD".length);
  return new Date(day).toJSON() === `${day}T00:00:00.000Z`;
}

function timestampJson(input: unknown, path: string): string {
  if (typeof input === "string" && startsWithRealDay(input)) return input;
  if (input instanceof Date && !Number.isNaN(input.getTime())) return input.toISOString();
  if (isRecord(input) && "seconds" in input) {
    return toJson(TimestampSchema, create(TimestampSchema, input));
  }
  throw new Error(
    `${path} must be a valid Date, a Timestamp or a string such as "2026-01-31T12:00:00Z"`,
  );
}

/** A key that is close to the name of a field that is not given was meant for that field. */
function checkSpelling(schema: DescMessage, input: Record<string, unknown>, path: string): void {
  const known = [...schema.fields, ...schema.oneofs].flatMap(namesOf);
  const absent = schema.fields
    .filter((field) => namesOf(field).every((name) => input[name] === undefined))
    .map(({ localName }) => localName);
  for (const [key, value] of Object.entries(input)) {
    const meant = value !== undefined && !known.includes(key) && meantName(key, absent);
    if (meant) throw new Error(`${path}.${key} should be spelt ${meant}`);
  }
}

/** A field has two spellings, such as `drawCount` and `draw_count`. */
function namesOf(member: DescField | DescOneof): string[] {
  return [...new Set([member.localName, member.name])];
}

/** Arrays, dates, maps and promises are objects too, but hold no fields. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}
