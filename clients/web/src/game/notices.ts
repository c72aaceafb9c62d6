import { KingTutError, type Move } from "kingtut-client";

/** What the line under the table says. */
export interface Notice {
  text: string;
  tone?: "advice" | "problem";
  /** A move to point out on the table. */
  move?: Move;
  action?: { label: string; run: () => void };
}

const NO_ANSWER = ["UNAVAILABLE", "DEADLINE_EXCEEDED"];

/** The server did not answer, or was too busy to. The same call may work later. */
export function mayPass(error: unknown): boolean {
  if (!(error instanceof KingTutError)) return false;
  const rateLimited = error.code === "RESOURCE_EXHAUSTED" && !error.reason;
  return rateLimited || error.reason === "SOLVER_BUSY" || NO_ANSWER.includes(error.code);
}

/** The server, or a portal that keeps the token, says that this state will never open. */
export function isGone(error: unknown): boolean {
  if (!(error instanceof KingTutError)) return false;
  if (error.reason) return error.reason === "INVALID_STATE";
  return ["NOT_FOUND", "ABORTED"].includes(error.code);
}

export function problemText(error: unknown): string {
  const unanswered = error instanceof KingTutError && NO_ANSWER.includes(error.code);
  return unanswered ? "The server is not answering. Nothing is lost." : (error as Error).message;
}

export function problemNotice(error: unknown, retry: (() => void) | undefined): Notice {
  const action = retry && { label: "Try again", run: retry };
  return { text: problemText(error), tone: "problem", action };
}
