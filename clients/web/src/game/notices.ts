import { KingTutError, type Move } from "kingtut-client";

/** What the line under the table says. */
export interface Notice {
  text: string;
  tone?: "advice" | "problem";
  /** A move to point out on the table. */
  move?: Move;
  /** An address for the player to copy. */
  link?: string;
  action?: { label: string; run: () => void };
}

const NO_ANSWER = ["UNAVAILABLE", "DEADLINE_EXCEEDED"];
const FAULTS = ["UNKNOWN", "INTERNAL", "DATA_LOSS"];

/** The server or something on the way to it is at fault, so the call may or may not have run. */
export function isUnanswered(error: unknown): boolean {
  return error instanceof KingTutError && (NO_ANSWER.includes(error.code) || isFault(error));
}

/** The same call may work later. */
export function mayPass(error: unknown): boolean {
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

/** A failure in a player's words. The host gets the developer's, in `kingtut-error`. */
export function problemText(error: unknown): string {
  if (!(error instanceof KingTutError)) return (error as Error).message;
  if (NO_ANSWER.includes(error.code)) return "The server is not answering. Nothing is lost.";
  if (isFault(error)) return "Something went wrong on the server. Nothing is lost.";
  if (needsKey(error)) return "Games here are dealt by the site that you play on. Start one there.";
  const gaveNoMessage = error.message === error.code;
  return gaveNoMessage ? "The server did not allow that." : error.playerMessage;
}

export function problemNotice(error: unknown, retry: (() => void) | undefined): Notice {
  const action = retry && { label: "Try again", run: retry };
  return { text: problemText(error), tone: "problem", action };
}

/** A proxy's error page reaches us as a message such as "HTTP 404". */
function isFault({ code, message }: KingTutError): boolean {
  return FAULTS.includes(code) || /^HTTP \d+/.test(message);
}
