import { Code, ConnectError } from "@connectrpc/connect";
import { detailsOf } from "./details.js";
import type { ErrorReason } from "./generated/kingtut/v1/errors_pb.js";

/** Stands for the reasons of later servers. Unlike `string`, it equals no literal. */
declare enum LaterReason {
  Any = "(a later reason)",
}

/**
 * Why a call was refused; "" if no answer said. Comparing it with a misspelt reason does not
 * compile, and a `switch` over it still needs a default for the reasons of later servers.
 */
export type Reason = Exclude<keyof typeof ErrorReason, "UNSPECIFIED"> | "" | LaterReason;

const NO_ANSWER = "The game cannot be reached. Please try again in a moment.";

/** A call that was refused, or that got no answer. */
export class KingTutError extends Error {
  override name = "KingTutError";
  /** The gRPC status name, such as "FAILED_PRECONDITION". No answer is "UNAVAILABLE". */
  readonly code: string;
  /** An `ErrorReason` less its prefix, such as "CARD_COVERED"; "" if no answer gave one. */
  readonly reason: Reason;
  /** The failure in players' words alone; `message` where an answer has no such words. */
  readonly playerMessage: string;
  /** The facts of a refusal, such as a move's cards, for a frontend that words it itself. */
  readonly metadata: Readonly<Record<string, string>>;
  /** Which of the call's moves was refused. */
  readonly moveIndex: number | undefined;
  /** The server is away, busy or rate limited, so the same call may pass later. */
  readonly retryable: boolean;
  /** How long the answer asked the caller to wait before trying again. */
  readonly retryAfterMs: number | undefined;

  constructor(cause: unknown) {
    const error = ConnectError.from(cause);
    // fetch rejects with a TypeError when the network fails, and Connect calls that unknown.
    const unreachable = error.code === Code.Unknown && error.cause instanceof TypeError;
    const code = statusName(unreachable ? Code.Unavailable : error.code);
    const message = unreachable
      ? `The server cannot be reached: ${rootCause(error)}`
      : error.rawMessage || code;
    super(message, { cause });

    const { reason, metadata, localizedMessage, retryDelayMs } = detailsOf(error);
    this.code = code;
    this.reason = reason as Reason;
    const unanswered = unreachable || code === "DEADLINE_EXCEEDED";
    this.playerMessage = localizedMessage || (unanswered ? NO_ANSWER : message);
    this.metadata = metadata;
    this.moveIndex = metadata.moveIndex ? Number(metadata.moveIndex) : undefined;
    // A proxy's rate limit may have no reason.
    const rateLimited = code === "RESOURCE_EXHAUSTED" && !reason;
    this.retryable = rateLimited || code === "UNAVAILABLE" || reason === "SOLVER_BUSY";
    this.retryAfterMs = retryAfterMs(error.metadata) ?? retryDelayMs;
  }
}

/** Refuses a request before it is sent, as the server would refuse it over REST. */
export function invalidRequest(message: string): KingTutError {
  const error = new KingTutError(new ConnectError(message, Code.InvalidArgument));
  return Object.assign(error, {
    reason: "INVALID_REQUEST",
    playerMessage: "The game could not understand that request.",
  });
}

/** Node's fetch says only "fetch failed", and keeps the refused connection or certificate below. */
function rootCause(error: Error): string {
  return (error.cause instanceof Error && rootCause(error.cause)) || error.message;
}

function statusName(code: Code): string {
  if (code === Code.Canceled) return "CANCELLED"; // gRPC and Connect spell it differently.
  return Code[code].replace(/\B[A-Z]/g, "_$&").toUpperCase();
}

/** Retry-After is a number of seconds or a date. */
function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get("Retry-After") ?? "";
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
