// A deal is always a query string here: in a link, in the `deal` attribute and in the dialog's form.
import {
  create,
  type DescField,
  equals,
  fromJson,
  type JsonValue,
  ScalarType,
  toJson,
} from "@bufbuild/protobuf";
import { durationFromMs, timestampMs } from "@bufbuild/protobuf/wkt";
import {
  Assistance,
  ChallengeSchema,
  DailySchema,
  DealKind,
  DealSchema,
  Difficulty,
  type Game,
  type KingTutClient,
  KingTutError,
  type NewGameRequest,
  NewGameRequestSchema,
  type Rules,
  RulesSchema,
  type Session,
} from "kingtut-client";

const KINDS = ["number", "daily", "winnable", "random"];
const RULES = RulesSchema.fields.map((field) => field.jsonName);
export const PARAMETERS = ["variant", ...KINDS, ...RULES, "timeAllowed"];
/** A deal that has this parameter has no other: it is a copy of the game of that sealed state. */
export const COPY = "sameDealAs";
const GRADES = new Map([
  ["", Difficulty.UNSPECIFIED],
  ["easy", Difficulty.EASY],
  ["medium", Difficulty.MEDIUM],
  ["hard", Difficulty.HARD],
]);

/** The player's own date, which is always current somewhere on Earth. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The part of a query that describes a deal, spelt so that equal deals compare equal. */
export function dealIn(query: URLSearchParams): string {
  const deal = new URLSearchParams();
  for (const name of PARAMETERS) {
    const value = query.get(name)?.trim();
    if (value !== undefined) deal.set(name, name === "daily" ? value || today() : value);
  }
  return deal.toString();
}

/** Deals with every kind of help, or with hints alone where the server allows no more. */
export async function dealGame(
  client: KingTutClient,
  deal: string,
  signal?: AbortSignal,
): Promise<Session> {
  const query = new URLSearchParams(deal);
  const original = query.get(COPY);
  if (original !== null) return client.newGame({ sameDealAs: original }, { signal });
  const request = requestFor(query);
  try {
    return await client.newGame({ ...request, assistance: Assistance.FULL }, { signal });
  } catch (error) {
    if (!(error instanceof KingTutError && error.reason === "ASSISTANCE_NOT_ALLOWED")) throw error;
    return client.newGame({ ...request, assistance: Assistance.HINTS }, { signal });
  }
}

function requestFor(query: URLSearchParams): NewGameRequest {
  const kinds = KINDS.filter((kind) => query.has(kind));
  if (kinds.length > 1) throw new Error(`A deal cannot be both ${kinds.join(" and ")}.`);
  const [kind = "winnable"] = kinds;
  const value = query.get(kind) ?? "";
  const request = create(NewGameRequestSchema, { variant: query.get("variant") ?? "" });
  request.houseRules = houseRules(query);
  const seconds = query.get("timeAllowed");
  if (seconds !== null) {
    request.timeAllowed = durationFromMs(1000 * wholeNumber("timeAllowed", seconds));
  }
  if (kind === "number") request.deal = { case: "number", value };
  if (kind === "daily") {
    request.deal = { case: "daily", value: create(DailySchema, { date: value }) };
  }
  if (kind === "winnable") {
    const grade = GRADES.get(value.toLowerCase());
    if (grade === undefined) throw misspelt(kind, "easy, medium or hard", value);
    request.winnable = true;
    request.difficulty = grade;
  }
  return request;
}

function houseRules(query: URLSearchParams): Rules {
  const given = RulesSchema.fields.flatMap((field) => {
    const text = query.get(field.jsonName);
    return text === null ? [] : [[field.jsonName, ruleValue(field, text)]];
  });
  return fromJson(RulesSchema, Object.fromEntries(given));
}

function ruleValue(field: DescField, text: string): JsonValue {
  if (field.enum) {
    const names = field.enum.values.slice(1).map((value) => value.name);
    if (!names.includes(text)) throw misspelt(field.jsonName, names.join(" or "), text);
    return text;
  }
  if (field.scalar === ScalarType.BOOL) {
    if (text !== "true" && text !== "false") throw misspelt(field.jsonName, "true or false", text);
    return text === "true";
  }
  if (field.message) return challengeIn(text);
  return field.scalar === ScalarType.STRING ? text : wholeNumber(field.jsonName, text);
}

/** Reads "rank:1,count:4,moveLimit:20". */
function challengeIn(text: string): JsonValue {
  const names = ChallengeSchema.fields.map((field) => field.jsonName);
  const parts = text.split(",").map((part) => {
    const [, name = "", number = ""] = /^(\w+):(.*)$/.exec(part.trim()) ?? [];
    if (!names.includes(name))
      throw misspelt("challenge", "like rank:1,count:4,moveLimit:20", text);
    return [name, wholeNumber(name, number)];
  });
  return Object.fromEntries(parts);
}

function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw misspelt(name, "a whole number", text);
  return Number(text);
}

function misspelt(name: string, expected: string, text: string): Error {
  return new Error(`“${name}” must be ${expected}, not “${text.slice(0, 40)}”.`);
}

/** Each rule as a query writes it. */
export function ruleTexts(rules: Rules | undefined): Map<string, string> {
  const json = rules ? toJson(RulesSchema, rules) : {};
  const textOf = (value: unknown) =>
    value instanceof Object
      ? Object.entries(value)
          .map((part) => part.join(":"))
          .join(",")
      : String(value);
  return new Map(Object.entries(json).map(([name, value]) => [name, textOf(value)]));
}

/** The house rules that turn the `usual` rules into the `wanted` ones. */
export function differences(
  wanted: Map<string, string>,
  usual: Map<string, string>,
): [string, string][] {
  // `rows` alone is how a variant's layout is replaced by a plain pyramid.
  const dropsLayout = usual.has("layout") && !wanted.has("layout");
  return [...wanted].filter(
    ([name, text]) => usual.get(name) !== text || (name === "rows" && dropsLayout),
  );
}

/** The rules of `game` that differ from its variant's; all of them if those are not known. */
export function houseRulesOf(game: Game, variantRules: Rules | undefined): [string, string][] {
  return differences(ruleTexts(game.rules), ruleTexts(variantRules));
}

/** 0 for a game with no clock. */
export function secondsAllowed({ clock }: Game): number {
  if (!clock?.dealtAt || !clock.expiresAt) return 0;
  return Math.round((timestampMs(clock.expiresAt) - timestampMs(clock.dealtAt)) / 1000);
}

/** Whether two games are known to have the same cards, rules and time. */
export function isSameDeal(one: Game, other: Game): boolean {
  if (!one.deal || !other.deal || !one.rules || !other.rules) return false;
  const isRepeatable =
    [DealKind.NUMBERED, DealKind.DAILY].includes(one.deal.kind) || Boolean(one.deal.copyOf);
  return (
    isRepeatable &&
    one.variant === other.variant &&
    secondsAllowed(one) === secondsAllowed(other) &&
    equals(DealSchema, one.deal, other.deal) &&
    equals(RulesSchema, one.rules, other.rules)
  );
}
