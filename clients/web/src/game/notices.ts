import { KingTutError, type Move } from "kingtut-client";

/** What the line under the table says. */
export interface Notice {
  text: string;
  tone?: "advice" | "problem";
  /** A move to point out on the table. */
  move?: Move;
  action?: { label: string; run: () => void };
}

/** The server did not answer, or was too busy to. The same call may work later. */
export function mayPass(error: unknown): boolean {
  if (!(error instanceof KingTutError)) return false;
  return (
    error.reason === "SOLVER_BUSY" || ["UNAVAILABLE", "DEADLINE_EXCEEDED"].includes(error.code)
  );
}

export function problemText(error: unknown): string {
  const unanswered = mayPass(error) && !(error as KingTutError).reason;
  return unanswered ? "The server is not answering. Nothing is lost." : (error as Error).message;
}

export function problemNotice(error: unknown, retry: () => void): Notice {
  const action = mayPass(error) ? { label: "Try again", run: retry } : undefined;
  return { text: problemText(error), tone: "problem", action };
}
