// Asking the server for a new game.
import {
  KingTutError,
  type NewGameRequestJson,
  NewGameRequestSchema,
  type Session,
} from "kingtut-client";
import { COPY, requestFor } from "../model/deals.js";
import {
  blamingServer,
  isGone,
  Overtaken,
  ofFairDeal,
  ofSeededDeal,
  Refusal,
} from "../model/failures.js";
import { text } from "../model/text.js";
import type { Play } from "./play.js";

/** The server gives up on a winnable shuffle after 10 s. */
const TIMEOUT_MS = 12_000;
/** A fair deal, or a daily or seeded one under house rules, may take 30 s, after 3 s in a queue. */
const LONG_TIMEOUT_MS = 35_000;

/** Deals what a query describes. `terms` are what a query cannot say. */
export async function dealByQuery(
  play: Play,
  deal: string,
  signal?: AbortSignal,
  terms: Pick<NewGameRequestJson, "assistance" | "playerId"> = {},
): Promise<Session> {
  const query = new URLSearchParams(deal);
  const sealed = query.get(COPY);
  if (sealed === null) return dealGame(play, { ...requestFor(query), ...terms }, signal);
  try {
    return await dealGame(play, { sameDealAs: { sealed }, playerId: terms.playerId }, signal);
  } catch (error) {
    if (isGone(error) || !sealed) throw new Refusal("INVALID_STATE", text("link.damaged"));
    throw blamingServer(error);
  }
}

/** Deals what the `variant` and `deal` attributes describe. */
export async function dealBySetup(play: Play): Promise<Session> {
  const { misspelling, deal } = play.setup;
  if (misspelling) throw misspelling;
  return dealByQuery(play, deal);
}

/** Deals what a host asks for. As over REST, a field that is not known is refused. */
export async function dealByRequest(play: Play, request: NewGameRequestJson): Promise<Session> {
  const fields = NewGameRequestSchema.fields.flatMap(({ name, jsonName }) => [name, jsonName]);
  const isUnknown = (key: string) => !fields.includes(key);
  const name = typeof request === "object" ? Object.keys(request).find(isUnknown) : String(request);
  if (name !== undefined) throw new Refusal("INVALID_REQUEST", text("link.unknownName", { name }));
  return dealGame(play, request);
}

/** A search can be long, so by default it ends when another game is put on the table. */
async function dealGame(
  play: Play,
  request: NewGameRequestJson,
  signal = play.untilReplaced,
): Promise<Session> {
  const [before, seeking] = [play.notice, { text: text("notice.seekingFair") }];
  if (request.fair) play.say(seeking);
  try {
    return await dealWithHelp(play, request, signal);
  } catch (error) {
    if (signal.aborted) throw new Overtaken();
    if (request.seed) throw ofSeededDeal(error);
    throw request.fair ? ofFairDeal(error) : error;
  } finally {
    if (play.notice === seeking) play.say(before);
  }
}

/** Unless the request says how much help, it is every kind, or hints where no more is allowed. */
async function dealWithHelp(
  { client }: Play,
  request: NewGameRequestJson,
  signal: AbortSignal,
): Promise<Session> {
  const hasHouseRules =
    "house_rules" in request || Object.keys(request.houseRules ?? {}).length > 0;
  const isPinned = request.daily || request.seed;
  const timeoutMs = request.fair || (isPinned && hasHouseRules) ? LONG_TIMEOUT_MS : TIMEOUT_MS;
  const deal = (more: NewGameRequestJson) =>
    client.newGame({ ...request, ...more }, { signal, timeoutMs });
  // A copy has the assistance of its original.
  if (request.assistance || "sameDealAs" in request || "same_deal_as" in request) return deal({});
  try {
    return await deal({ assistance: "ASSISTANCE_FULL" });
  } catch (error) {
    if (!(error instanceof KingTutError && error.reason === "ASSISTANCE_NOT_ALLOWED")) throw error;
    return deal({ assistance: "ASSISTANCE_HINTS" });
  }
}
