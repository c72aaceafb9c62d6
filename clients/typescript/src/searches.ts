// What the solver's calls share.
import type { DescMessage, MessageShape } from "@bufbuild/protobuf";
import { type Duration, durationFromMs } from "@bufbuild/protobuf/wkt";
import type { CallOptions } from "./connection.js";
import { invalidRequest } from "./errors.js";
import { requestFrom } from "./requests.js";

const DAY_MS = 86_400_000;

export interface SearchOptions extends CallOptions {
  /**
   * How long the solver may search; `Infinity` for as long as the server allows. Default: 2,000, or
   * 10,000 for `rateDeal`.
   */
  timeLimitMs?: number;
  /** The same limit as the REST manual writes it, such as "0.5s". */
  timeLimit?: string | Duration;
  /** Lifts the game's assistance. It needs the tenant's API key, and a server that allows it. */
  asTenant?: boolean;
}

export function searchRequest<Schema extends DescMessage>(
  schema: Schema,
  { timeLimitMs, ...fields }: SearchOptions & Record<string, unknown>,
): MessageShape<Schema> {
  if (timeLimitMs === undefined) return requestFrom(schema, fields);
  // The server clamps a time limit, so a day serves for infinity.
  const milliseconds = Math.min(timeLimitMs, DAY_MS);
  if (!(milliseconds >= 0)) throw invalidRequest("timeLimitMs must be a number, 0 or more.");
  return requestFrom(schema, { ...fields, timeLimit: durationFromMs(milliseconds) });
}
