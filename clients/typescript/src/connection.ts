import { type Client, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { invalidRequest, KingTutError } from "./errors.js";
import { GameService } from "./generated/kingtut/v1/game_service_pb.js";
import { SolverService } from "./generated/kingtut/v1/solver_service_pb.js";

export interface ClientOptions {
  /** Sent as a bearer token. Keep it out of browsers. */
  apiKey?: string;
  /**
   * The deadline of each call, retries included. `Infinity` waits as long as it takes, and 0 or
   * less has already passed. Default: 40,000, above the longest search.
   */
  timeoutMs?: number;
  /** How often to try again when the server is away, busy or rate limited. Default: 3. */
  retries?: number;
  /** Sent with every call, as for a gateway or the sandbox. */
  headers?: Readonly<Record<string, string>>;
  /** Replaces the global `fetch`, to add cookies or trust a private certificate authority. */
  fetch?: typeof fetch;
}

export interface CallOptions {
  /** Replaces the client's deadline for this call. */
  timeoutMs?: number;
  /** Cancels the call, and the server's search with it. */
  signal?: AbortSignal;
}

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 3200;
/** The longest wait that a timer can hold, which is over 24 days. It serves for any longer one. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The generated stubs, and what every call shares: the key, headers, the deadline and retries. */
export class Connection {
  readonly games: Client<typeof GameService>;
  readonly solver: Client<typeof SolverService>;
  readonly #options: ClientOptions;

  constructor(baseUrl: string, options: ClientOptions) {
    if (!/^(https?:\/\/|\/)/i.test(baseUrl)) {
      throw new TypeError(
        `The server's URL must start with http:// or https://, not "${baseUrl}".`,
      );
    }
    const headers = new Headers(options.headers);
    const transport = createConnectTransport({
      baseUrl,
      fetch: withoutFalseJson(options.fetch),
      interceptors: [
        (next) => (request) => {
          for (const [name, value] of headers) request.header.set(name, value);
          if (options.apiKey) request.header.set("Authorization", `Bearer ${options.apiKey}`);
          return next(request);
        },
      ],
    });
    this.games = createClient(GameService, transport);
    this.solver = createClient(SolverService, transport);
    this.#options = options;
  }

  /** Every call is safe to repeat, because the server keeps nothing. */
  async call<Request, Reply>(
    method: (request: Request, options: CallOptions) => Promise<Reply>,
    request: NoInfer<Request>,
    { timeoutMs, signal }: CallOptions = {},
  ): Promise<Reply> {
    const deadline = deadlineAfter(timeoutMs ?? this.#options.timeoutMs ?? 40_000);
    for (let attempt = 0; ; attempt++) {
      try {
        // Connect reads 0 as no deadline.
        const left = Math.max(1, Math.ceil(deadline - performance.now()));
        return await method(request, { timeoutMs: left, signal });
      } catch (cause) {
        const error = new KingTutError(cause);
        const backoff = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_PAUSE_MS);
        // The backoff comes on top of the wait that was asked for, to spread out a crowd.
        const pause = (error.retryAfterMs ?? 0) + backoff * (0.75 + Math.random() / 2);
        const spent = attempt >= (this.#options.retries ?? 3);
        if (!error.retryable || spent || performance.now() + pause >= deadline) throw error;
        await sleep(pause, signal);
      }
      if (signal?.aborted) throw new KingTutError(ConnectError.from(signal.reason, Code.Canceled));
    }
  }
}

function deadlineAfter(timeoutMs: number): number {
  const milliseconds = Math.min(timeoutMs, LONGEST_TIMEOUT_MS);
  if (Number.isNaN(milliseconds)) throw invalidRequest("timeoutMs must be a number.");
  if (milliseconds <= 0) {
    const message = `timeoutMs is ${timeoutMs}, which leaves no time. For no deadline, give Infinity.`;
    throw new KingTutError(new ConnectError(message, Code.DeadlineExceeded));
  }
  return performance.now() + milliseconds;
}

/**
 * A gateway's error may claim to be JSON and be empty or a web page, which Connect reports as a
 * syntax error. With the claim removed, Connect goes by the HTTP status.
 */
function withoutFalseJson(ownFetch: typeof fetch | undefined): typeof fetch {
  return async (url, init) => {
    const response = await (ownFetch ?? fetch)(url, init);
    if (response.status < 400) return response;
    const body = await response.text();
    const headers = new Headers(response.headers);
    try {
      JSON.parse(body);
    } catch {
      headers.delete("Content-Type");
    }
    return new Response(body, { status: response.status, headers });
  };
}

function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

/** The game of a reply. Only something that is not a kingtut server leaves it out. */
export function gameOf<Game>(reply: { game?: Game }): Game {
  if (reply.game) return reply.game;
  throw new KingTutError(new ConnectError("The server's reply holds no game.", Code.Internal));
}
