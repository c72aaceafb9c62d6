// A deal is always a query string here: in a link, in the `deal` attribute and in the dialog's form.
import {
  create,
  type DescField,
  fromJson,
  type JsonValue,
  ScalarType,
  toJson,
} from "@bufbuild/protobuf";
import {
  Assistance,
  DailySchema,
  DealKind,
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
const PARAMETERS = ["variant", ...KINDS, ...RulesSchema.fields.map((field) => field.jsonName)];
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
  const request = requestFor(new URLSearchParams(deal));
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
  if (!/^\d{1,9}$/.test(text)) throw misspelt(field.jsonName, "a whole number", text);
  return Number(text);
}

function misspelt(name: string, expected: string, text: string): Error {
  return new Error(`“${name}” must be ${expected}, not “${text.slice(0, 40)}”.`);
}

/** Each rule as a query writes it. */
export function ruleTexts(rules: Rules | undefined): Map<string, string> {
  const json = rules ? toJson(RulesSchema, rules) : {};
  return new Map(Object.entries(json).map(([name, value]) => [name, String(value)]));
}

/** The rules of `game` that differ from its variant's; all of them if those are not known. */
export function houseRulesOf(game: Game, variantRules: Rules | undefined): [string, string][] {
  const usual = ruleTexts(variantRules);
  return [...ruleTexts(game.rules)].filter(([name, text]) => usual.get(name) !== text);
}

/** The query that deals this game again; "" for a secret shuffle, which nothing can repeat. */
export function shareableDeal(game: Game, variantRules: Rules | undefined): string {
  const query = new URLSearchParams([
    ["variant", game.variant],
    ...houseRulesOf(game, variantRules),
  ]);
  if (game.deal?.kind === DealKind.NUMBERED) query.set("number", game.deal.number);
  else if (game.deal?.kind === DealKind.DAILY) query.set("daily", game.deal.date);
  else return "";
  return dealIn(query);
}

/** The page's address with `deal` in place of the deal that it names now. */
export function addressWith(deal: string): string {
  const address = new URL(location.href);
  for (const name of PARAMETERS) address.searchParams.delete(name);
  for (const [name, value] of new URLSearchParams(deal)) address.searchParams.set(name, value);
  return address.href;
}
