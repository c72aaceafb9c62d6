import type { MessageInitShape } from "@bufbuild/protobuf";
import { type CallOptions, type ClientOptions, Connection, gameOf } from "./connection.js";
import type { GameStateSchema } from "./generated/kingtut/v1/game_pb.js";
import type { NewGameRequestSchema, Variant } from "./generated/kingtut/v1/game_service_pb.js";
import { readSaved, type SavedSession } from "./saved.js";
import { Session } from "./session.js";

/** A kingtut server, reached over Connect. Every failed call throws a `KingTutError`. */
export class KingTutClient {
  readonly #connection: Connection;

  /** `baseUrl` is the server's HTTP address. It may have a path. */
  constructor(baseUrl: string, options: ClientOptions = {}) {
    this.#connection = new Connection(baseUrl, options);
  }

  /** Every variant, the default first. */
  async listVariants(options?: CallOptions): Promise<Variant[]> {
    const connection = this.#connection;
    return (await connection.call(connection.games.listVariants, {}, options)).variants;
  }

  /** Deals a game: by default, a secret shuffle of King Tut. */
  async newGame(
    request: MessageInitShape<typeof NewGameRequestSchema> = {},
    options?: CallOptions,
  ): Promise<Session> {
    const connection = this.#connection;
    const reply = await connection.call(connection.games.newGame, request, options);
    const steps = [{ moves: [], game: gameOf(reply) }];
    return new Session(connection, { slots: reply.slots, steps, at: 0 }, reply.events);
  }

  /** Goes on from a sealed token or any `GameState`. Undo reaches back to here. */
  async resume(
    from: string | MessageInitShape<typeof GameStateSchema>,
    options?: CallOptions,
  ): Promise<Session> {
    const connection = this.#connection;
    const state =
      typeof from === "string" ? { form: { case: "sealed" as const, value: from } } : from;
    const reply = await connection.call(connection.games.getGame, { state }, options);
    const steps = [{ moves: [], game: gameOf(reply) }];
    return new Session(connection, { slots: reply.slots, steps, at: 0 });
  }

  /** Rebuilds a session from `session.toJSON()`, with its undo history. It makes no call. */
  restore(saved: SavedSession): Session {
    return new Session(this.#connection, readSaved(saved));
  }
}
