import { type Asked, askedBy, checkAsAsked } from "./as-asked.js";
import { type CallOptions, type ClientOptions, Connection, gameOf } from "./connection.js";
import type { KingTutError } from "./errors.js";
import {
  ExtendGameRequestSchema,
  type ExtendGameResponse,
  GetGameRequestSchema,
  type GetGameResponse,
  ListVariantsRequestSchema,
  type ListVariantsResponse,
  NewGameRequestSchema,
  type NewGameResponse,
  type Variant,
} from "./generated/kingtut/v1/game_service_pb.js";
import {
  HintRequestSchema,
  type HintResponse,
  RateMovesRequestSchema,
  type RateMovesResponse,
} from "./generated/kingtut/v1/solver_service_pb.js";
import { type DealRequest, type Extension, requestFrom, type StateInput } from "./requests.js";
import { readSaved, type SavedSession } from "./saved.js";
import { type SearchOptions, searchRequest } from "./searches.js";
import { Session } from "./session.js";
import { type PlacedSlot, placed } from "./slots.js";

/** A kingtut server, reached over Connect. Every failed call throws a `KingTutError`. */
export class KingTutClient {
  readonly #connection: Connection;

  /** `baseUrl` is the server's HTTP address. It may have a path. */
  constructor(baseUrl: string, options: ClientOptions = {}) {
    this.#connection = new Connection(baseUrl, options);
  }

  /**
   * The variants that need no later rule than those in `rulesKnown`, the default first. `all` means
   * "layout", which is the only one that a 1.1 server has.
   */
  async listVariants(
    options: CallOptions & { all?: boolean; rulesKnown?: readonly string[] } = {},
  ): Promise<(Omit<Variant, "slots"> & { slots: PlacedSlot[] })[]> {
    const connection = this.#connection;
    const list = (all: boolean, rulesKnown: string[]): Promise<ListVariantsResponse> =>
      connection
        .call(connection.games.listVariants, { all, rulesKnown }, options)
        .catch((error: KingTutError) => {
          // An older server refuses a field that it does not know, and lists all it has without it.
          if (error.reason !== "INVALID_REQUEST") throw error;
          if (rulesKnown.length && /unknown field/.test(error.message)) return list(all, []);
          if (all && !rulesKnown.length) return list(false, []);
          throw error;
        });
    const { all, rulesKnown } = requestFrom(ListVariantsRequestSchema, { ...options });
    const { variants } = await list(all || rulesKnown.includes("layout"), rulesKnown);
    return variants.map((variant) => ({ ...variant, slots: placed(variant.slots) }));
  }

  /** Deals a game: by default, a secret shuffle of King Tut. */
  async newGame(deal?: DealRequest, options?: CallOptions): Promise<Session> {
    const connection = this.#connection;
    const request = requestFrom(NewGameRequestSchema, deal ?? {});
    const reply = await connection.call(connection.games.newGame, request, options);
    return this.#sessionFrom(reply, request);
  }

  /** Goes on from a sealed token or any `GameState`. Undo reaches back to here. */
  async resume(state: StateInput, options?: CallOptions): Promise<Session> {
    const connection = this.#connection;
    const request = requestFrom(GetGameRequestSchema, { state });
    const reply = await connection.call(connection.games.getGame, request, options);
    return this.#sessionFrom(reply, askedBy(request.state));
  }

  /**
   * Goes on from a sealed state with higher limits. Only the tenant that dealt it may. Undo reaches
   * back to here, since older states keep the old limits.
   */
  async extend(state: StateInput, limits: Extension, options?: CallOptions): Promise<Session> {
    const connection = this.#connection;
    const request = requestFrom(ExtendGameRequestSchema, { ...limits, state });
    const reply = await connection
      .call(connection.games.extendGame, request, options)
      .catch((error: KingTutError) => {
        if (error.code === "UNIMPLEMENTED") {
          error.message = `ExtendGame needs a server of release 1.2 or later. ${error.message}`;
        }
        throw error;
      });
    return this.#sessionFrom(reply, {});
  }

  /** Rebuilds a session from `session.toJSON()`, with its undo history. It makes no call. */
  restore(saved: SavedSession): Session {
    return new Session(this.#connection, readSaved(saved));
  }

  /** A hint for any state, such as a position with "??", which `resume` does not take. */
  async hint(state: StateInput, options?: CallOptions): Promise<HintResponse> {
    const request = requestFrom(HintRequestSchema, { state });
    return this.#connection.call(this.#connection.solver.hint, request, options);
  }

  /** The `ratings` of any state's moves, and for a position with "??" its `arrangements`. */
  async rateMoves(state: StateInput, options: SearchOptions = {}): Promise<RateMovesResponse> {
    const request = searchRequest(RateMovesRequestSchema, { ...options, state });
    return this.#connection.call(this.#connection.solver.rateMoves, request, options);
  }

  #sessionFrom(
    reply: NewGameResponse | GetGameResponse | ExtendGameResponse,
    asked: Asked,
  ): Session {
    const game = gameOf(reply);
    checkAsAsked(asked, game);
    const history = {
      slots: placed(reply.slots),
      ruleSentences: reply.ruleSentences,
      rulePhrases: reply.rulePhrases,
      steps: [{ moves: [], game }],
      at: 0,
    };
    const events = "events" in reply ? reply.events : [];
    return new Session(this.#connection, history, { game, events });
  }
}
