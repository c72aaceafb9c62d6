// The ways in which an action can fail.
import { KingTutError } from "kingtut-client";
import { type Text, text } from "./text.js";

const NO_ANSWER = ["UNAVAILABLE", "DEADLINE_EXCEEDED"];
const FAULTS = ["UNKNOWN", "INTERNAL", "DATA_LOSS"];

/** The component's own "no". The host gets the `reason`, and the player the `text`. */
export class Refusal extends Error {
  constructor(
    readonly reason: string,
    readonly text: Text,
  ) {
    super(reason);
  }
}

/** The game changed before an action was done. The player can see that, so only a host is told. */
export class Overtaken extends Refusal {
  constructor(reason = "CANCELLED") {
    super(reason, text("cannot.overtaken"));
  }
}

/** The server's "no" in the component's words. The same call may yet work, as on another replica. */
export class Setback extends Refusal {
  constructor(
    readonly answer: KingTutError,
    text: Text,
  ) {
    super(answer.reason, text);
  }
}

/** The failure of a call that the game's own rules allow, such as a legal move or a hint. */
export function blamingServer(error: unknown): unknown {
  const isOlder = error instanceof KingTutError && isOfOlderServer(error);
  return isOlder ? new Setback(error, text("problem.olderServer")) : error;
}

/** The failure of a request for a fair deal, whose rules may well be at fault. */
export function ofFairDeal(error: unknown): unknown {
  if (!(error instanceof KingTutError)) return error;
  if (error.reason === "INVALID_REQUEST") return blamingServer(error);
  const foundNone = error.reason === "NO_WINNABLE_DEAL";
  return foundNone ? new Setback(error, text("refusal.NO_WINNABLE_DEAL.fair")) : error;
}

/** The failure of a request for a seeded deal. A server needs its daily secret for those too. */
export function ofSeededDeal(error: unknown): unknown {
  if (!(error instanceof KingTutError)) return error;
  if (error.reason === "INVALID_REQUEST") return blamingServer(error);
  const lacksSecret = error.reason === "DAILY_NOT_CONFIGURED";
  return lacksSecret ? new Setback(error, text("problem.olderServer")) : error;
}

/** How an older server refuses a later field, a later rule and a later variant. */
function isOfOlderServer({ reason, message }: KingTutError): boolean {
  if (reason === "INVALID_REQUEST") return message.includes("unknown field");
  return reason === "INVALID_RULES" || reason === "UNKNOWN_VARIANT";
}

export function isSilence(error: unknown): boolean {
  return error instanceof KingTutError && NO_ANSWER.includes(error.code);
}

/** A proxy's error page reaches us as a message such as "HTTP 404". */
export function isFault(error: unknown): boolean {
  if (!(error instanceof KingTutError)) return false;
  return FAULTS.includes(error.code) || /^HTTP \d+/.test(error.message);
}

/** The server or something on the way to it is at fault, so the call may or may not have run. */
export function isUnanswered(error: unknown): boolean {
  return isSilence(error) || isFault(error);
}

/** The same call may work later. */
export function mayPass(error: unknown): boolean {
  if (error instanceof Setback) return true;
  return isUnanswered(error) || (error instanceof KingTutError && error.retryable);
}

/** The server, or a portal that keeps the token, says that this state will never open. */
export function isGone(error: unknown): boolean {
  if (!(error instanceof KingTutError)) return false;
  if (error.reason) return error.reason === "INVALID_STATE";
  return ["NOT_FOUND", "ABORTED"].includes(error.code);
}

/** The server deals only for a portal's backend. */
export function needsKey(error: unknown): boolean {
  return error instanceof KingTutError && error.reason === "API_KEY_REQUIRED";
}
