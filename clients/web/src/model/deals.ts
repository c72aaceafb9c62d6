// A deal is always a query string here: in a link, in the `deal` attribute and in the dialog's form.
import {
  type DescField,
  type DescMessage,
  equals,
  type JsonValue,
  ScalarType,
  toJson,
} from "@bufbuild/protobuf";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import {
  DealKind,
  DealSchema,
  type DifficultyJson,
  type Game,
  type NewGameRequestJson,
  type Rules,
  type RulesJson,
  RulesSchema,
} from "kingtut-client";
import { Refusal } from "./failures.js";
import { type Args, allOf, type MessageId, oneOf, text } from "./text.js";

const KINDS = ["number", "daily", "seed", "winnable", "fair", "random"];
const RULES = RulesSchema.fields.map((field) => field.jsonName);
export const PARAMETERS = ["variant", ...KINDS, ...RULES, "timeAllowed"];
/** A deal that has this parameter has no other: it is a copy of the game of that sealed state. */
export const COPY = "sameDealAs";
const GRADES = new Map<string, DifficultyJson>([
  ["easy", "DIFFICULTY_EASY"],
  ["medium", "DIFFICULTY_MEDIUM"],
  ["hard", "DIFFICULTY_HARD"],
]);

const EXAMPLES: Record<string, string> = {
  challenge: "rank:1,count:4,moveLimit:20",
  scoring: "layoutCard:1,win:50/35/20",
};
/** A scoring that gives no points. */
const NO_PARTS = "none";
/** A game's rules leave these out while they have these values. */
const UNUSED = { reserve: "0", cells: "0", wastePiles: "1" };

/** The player's own date, which is always current somewhere on Earth. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The part of a query that describes a deal, spelt so that equal deals compare equal. */
export function dealIn(query: URLSearchParams): string {
  const deal = new URLSearchParams();
  for (const name of PARAMETERS) {
    // A seed with a space at its end is another seed.
    const value = name === "seed" ? (query.get(name) ?? undefined) : query.get(name)?.trim();
    if (value !== undefined) deal.set(name, name === "daily" ? value || today() : value);
  }
  return deal.toString();
}

/** What is wrong with a query that should hold a deal and nothing else. */
export function misspellingIn(query: URLSearchParams): Refusal | undefined {
  const name = [...query.keys()].find((name) => !PARAMETERS.includes(name));
  return name === undefined ? undefined : badDeal("link.unknownName", { name });
}

export function requestFor(query: URLSearchParams): NewGameRequestJson {
  const kind = kindIn(query);
  const value = query.get(kind) ?? "";
  const request: NewGameRequestJson = {
    variant: query.get("variant") ?? "",
    houseRules: houseRules(query),
  };
  const seconds = query.get("timeAllowed");
  if (seconds !== null) request.timeAllowed = `${wholeNumber("timeAllowed", seconds)}s`;
  if (kind === "number") request.number = value;
  if (kind === "seed") request.seed = value;
  if (kind === "daily") request.daily = { date: value };
  if (kind === "winnable" || kind === "fair") {
    request[kind] = true;
    request.difficulty = gradeIn(query, value ? kind : "winnable");
  }
  return request;
}

function kindIn(query: URLSearchParams): string {
  // A fair deal is winnable too, so both may be named, if only one of them has a grade.
  const isImplied = query.has("fair") && !(query.get("fair") && query.get("winnable"));
  const kinds = KINDS.filter((kind) => query.has(kind) && !(kind === "winnable" && isImplied));
  if (kinds.length > 1) throw badDeal("link.twoKinds", { kinds: allOf(kinds) });
  return kinds[0] ?? "winnable";
}

function gradeIn(query: URLSearchParams, name: string): DifficultyJson | undefined {
  const given = query.get(name) ?? "";
  const grade = GRADES.get(given.toLowerCase());
  if (given && !grade) throw notOneOf(name, [...GRADES.keys()], given);
  return grade;
}

function houseRules(query: URLSearchParams): RulesJson {
  const given = RulesSchema.fields.flatMap((field) => {
    const value = query.get(field.jsonName);
    return value === null ? [] : [[field.jsonName, ruleValue(field, value)]];
  });
  return Object.fromEntries(given);
}

function ruleValue(field: DescField, given: string): JsonValue {
  const name = field.jsonName;
  if (field.enum) {
    const choices = field.enum.values.slice(1).map((value) => value.name);
    if (!choices.includes(given)) throw notOneOf(name, choices, given);
    return given;
  }
  if (field.scalar === ScalarType.BOOL) {
    if (given !== "true" && given !== "false") throw notOneOf(name, ["true", "false"], given);
    return given === "true";
  }
  if (field.message) return partsIn(name, field.message, given);
  return field.scalar === ScalarType.STRING ? given : wholeNumber(name, given);
}

/** A challenge or a scoring. */
function partsIn(rule: string, schema: DescMessage, given: string): JsonValue {
  const parts: Record<string, JsonValue> = {};
  for (const part of given === NO_PARTS ? [] : given.split(",")) {
    const [, name = "", value = ""] = /^(\w+):(.*)$/.exec(part.trim()) ?? [];
    const field = schema.fields.find(({ jsonName }) => jsonName === name);
    if (!field) throw badDeal("link.notLike", { name: rule, example: EXAMPLES[rule] ?? "", given });
    const read = (number: string) => wholeNumber(name, number);
    parts[name] = field.fieldKind === "list" ? value.split("/").map(read) : read(value);
  }
  return parts;
}

function wholeNumber(name: string, given: string): number {
  if (!/^\d{1,9}$/.test(given)) throw badDeal("link.notANumber", { name, given });
  return Number(given);
}

function notOneOf(name: string, choices: string[], given: string): Refusal {
  return badDeal("link.notOneOf", { name, choices: oneOf(choices), given });
}

/** What a link says is quoted, but not at any length. */
function badDeal(id: MessageId, args: Args): Refusal {
  const shortened = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "string" ? value.slice(0, 40) : value,
  ]);
  return new Refusal("INVALID_REQUEST", text(id, Object.fromEntries(shortened)));
}

/** Each rule as a query writes it. */
export function ruleTexts(rules: Rules | undefined): Map<string, string> {
  const json = rules ? { ...UNUSED, ...toJson(RulesSchema, rules) } : {};
  const textOf = (value: unknown) =>
    value instanceof Object
      ? Object.entries(value)
          .map(([name, numbers]) => `${name}:${[numbers].flat().join("/")}`)
          .join(",") || NO_PARTS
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

/** The parameters that give a deal the goal and the clock of `game`. */
export function challengeOf(game: Game): [string, string][] {
  const parameters = [...ruleTexts(game.rules)].filter(([name]) => name === "challenge");
  if (game.clock) parameters.push(["timeAllowed", String(secondsAllowed(game))]);
  return parameters;
}

/** The parameter that asks for the game's cards, if there is one. */
function cardsOf({ deal, extended }: Game): [string, string] | undefined {
  // An extended game has lost the limits that it was dealt with, and others may give other cards.
  if (extended) return undefined;
  if (deal?.kind === DealKind.NUMBERED) return ["number", deal.number];
  if (deal?.kind === DealKind.DAILY) return ["daily", deal.date];
  return deal?.seed ? ["seed", deal.seed] : undefined;
}

/** Whether anyone who may deal can ask for the game's cards, by a number, a date or a seed. */
export function isPublic(game: Game): boolean {
  return cardsOf(game) !== undefined;
}

/** The query that deals this game again; "" if no query can, as for a secret shuffle. */
export function publicDeal(game: Game, variantRules: Rules | undefined): string {
  const cards = cardsOf(game);
  if (!cards) return "";
  const query = new URLSearchParams([
    ["variant", game.variant],
    cards,
    ...houseRulesOf(game, variantRules),
    ...challengeOf(game),
  ]);
  return dealIn(query);
}

export function isCopy(deal: string): boolean {
  return new URLSearchParams(deal).has(COPY);
}

/** 0 for a game with no clock. */
function secondsAllowed({ clock }: Game): number {
  if (!clock?.dealtAt || !clock.expiresAt) return 0;
  return Math.round((timestampMs(clock.expiresAt) - timestampMs(clock.dealtAt)) / 1000);
}

/** Whether two games have the same rules, and the same time to be played in. */
export function hasSameTerms(one: Game, other: Game): boolean {
  if (!one.rules || !other.rules) return false;
  return (
    equals(RulesSchema, one.rules, other.rules) && secondsAllowed(one) === secondsAllowed(other)
  );
}

/** Whether two games are known to have the same cards, rules, time and player. */
export function isSameDeal(one: Game, other: Game): boolean {
  if (!one.deal || !other.deal) return false;
  const isRepeatable = isPublic(one) || Boolean(one.deal.copyOf);
  return (
    isRepeatable &&
    one.variant === other.variant &&
    one.playerId === other.playerId &&
    equals(DealSchema, one.deal, other.deal) &&
    hasSameTerms(one, other)
  );
}
