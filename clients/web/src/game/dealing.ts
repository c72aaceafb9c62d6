// Asking the server for a new game.
import {
  type KingTutClient,
  KingTutError,
  type NewGameRequestJson,
  NewGameRequestSchema,
  type Session,
} from "kingtut-client";
import { COPY, requestFor } from "../model/deals.js";
import { isGone, Refusal } from "../model/failures.js";
import { text } from "../model/text.js";
import type { Setup } from "./play.js";

/** The server gives up on a winnable shuffle after 10 s. */
const TIMEOUT_MS = 12_000;
/** It looks for 30 s for a daily deal, which can take that long under house rules. */
const HOUSE_DAILY_TIMEOUT_MS = 32_000;

/** Deals what a query describes. `terms` are what a query cannot say. */
export async function dealByQuery(
  client: KingTutClient,
  deal: string,
  signal?: AbortSignal,
  terms: Pick<NewGameRequestJson, "assistance" | "playerId"> = {},
): Promise<Session> {
  const query = new URLSearchParams(deal);
  const sealed = query.get(COPY);
  if (sealed === null) return dealGame(client, { ...requestFor(query), ...terms }, signal);
  try {
    return await dealGame(client, { sameDealAs: { sealed }, playerId: terms.playerId }, signal);
  } catch (error) {
    throw isGone(error) || !sealed ? new Refusal("INVALID_STATE", text("link.damaged")) : error;
  }
}

/** Deals what the `variant` and `deal` attributes describe. */
export async function dealBySetup(client: KingTutClient, setup: Setup): Promise<Session> {
  if (setup.misspelling) throw setup.misspelling;
  return dealByQuery(client, setup.deal);
}

/** Deals what a host asks for. As over REST, a field that is not known is refused. */
export async function dealByRequest(
  client: KingTutClient,
  request: NewGameRequestJson,
): Promise<Session> {
  const fields = NewGameRequestSchema.fields.flatMap(({ name, jsonName }) => [name, jsonName]);
  const isUnknown = (key: string) => !fields.includes(key);
  const name = typeof request === "object" ? Object.keys(request).find(isUnknown) : String(request);
  if (name !== undefined) throw new Refusal("INVALID_REQUEST", text("link.unknownName", { name }));
  return dealGame(client, request);
}

/** Unless the request says how much help, it is every kind, or hints where no more is allowed. */
async function dealGame(
  client: KingTutClient,
  request: NewGameRequestJson,
  signal?: AbortSignal,
): Promise<Session> {
  const hasHouseRules =
    "house_rules" in request || Object.keys(request.houseRules ?? {}).length > 0;
  const timeoutMs = request.daily && hasHouseRules ? HOUSE_DAILY_TIMEOUT_MS : TIMEOUT_MS;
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
