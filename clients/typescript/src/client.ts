import { type CallOptions, type ClientOptions, Connection, gameOf } from "./connection.js";
import type { KingTutError } from "./errors.js";
import {
  GetGameRequestSchema,
  type GetGameResponse,
  ListVariantsRequestSchema,
  NewGameRequestSchema,
  type NewGameResponse,
  type Variant,
} from "./generated/kingtut/v1/game_service_pb.js";
import { type DealRequest, requestFrom, type StateInput } from "./requests.js";
import { readSaved, type SavedSession } from "./saved.js";
import { Session } from "./session.js";
import { type PlacedSlot, placed } from "./slots.js";

/** A kingtut server, reached over Connect. Every failed call throws a `KingTutError`. */
export class KingTutClient {
  readonly #connection: Connection;

  /** `baseUrl` is the server's HTTP address. It may have a path. */
  constructor(baseUrl: string, options: ClientOptions = {}) {
    this.#connection = new Connection(baseUrl, options);
  }

  /** The variants, the default first. Those that are not plain pyramids are listed with `all`. */
  async listVariants(
    options: CallOptions & { all?: boolean } = {},
  ): Promise<(Omit<Variant, "slots"> & { slots: PlacedSlot[] })[]> {
    const connection = this.#connection;
    const list = (all: boolean) => connection.call(connection.games.listVariants, { all }, options);
    const { all } = requestFrom(ListVariantsRequestSchema, { ...options });
    const { variants } = await list(all).catch((error: KingTutError) => {
      // A 1.0 server refuses `all`, and lists every variant that it has without it.
      if (all && error.reason === "INVALID_REQUEST") return list(false);
      throw error;
    });
    return variants.map((variant) => ({ ...variant, slots: placed(variant.slots) }));
  }

  /** Deals a game: by default, a secret shuffle of King Tut. */
  async newGame(deal?: DealRequest, options?: CallOptions): Promise<Session> {
    const connection = this.#connection;
    const request = requestFrom(NewGameRequestSchema, deal ?? {});
    return this.#sessionFrom(await connection.call(connection.games.newGame, request, options));
  }

  /** Goes on from a sealed token or any `GameState`. Undo reaches back to here. */
  async resume(state: StateInput, options?: CallOptions): Promise<Session> {
    const connection = this.#connection;
    const request = requestFrom(GetGameRequestSchema, { state });
    return this.#sessionFrom(await connection.call(connection.games.getGame, request, options));
  }

  /** Rebuilds a session from `session.toJSON()`, with its undo history. It makes no call. */
  restore(saved: SavedSession): Session {
    return new Session(this.#connection, readSaved(saved));
  }

  #sessionFrom(reply: NewGameResponse | GetGameResponse): Session {
    const game = gameOf(reply);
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
