import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { askedBy, checkAsAsked } from "./as-asked.js";
import { type CallOptions, type Connection, gameOf } from "./connection.js";
import type { Event, Game, Move, MoveSchema } from "./generated/kingtut/v1/game_pb.js";
import {
  ApplyMovesRequestSchema,
  type RulePhrase,
} from "./generated/kingtut/v1/game_service_pb.js";
import {
  type Goal,
  type GoalJson,
  type HintResponse,
  RateDealRequestSchema,
  type RateDealResponse,
  RateMovesRequestSchema,
  type Rating,
  ReviewGameRequestSchema,
  type ReviewGameResponse,
  SolveRequestSchema,
  type SolveResponse,
} from "./generated/kingtut/v1/solver_service_pb.js";
import { type Input, requestFrom } from "./requests.js";
import { type History, type SavedSession, type Step, writeSaved } from "./saved.js";
import { type SearchOptions, searchRequest } from "./searches.js";
import type { PlacedSlot } from "./slots.js";

type MoveInput = Input<typeof MoveSchema>;

/**
 * One game in play: it carries the state from call to call, and keeps the old ones for undo.
 * Calls take effect in the order made, awaited or not, and one that fails changes nothing.
 */
export class Session {
  readonly #connection: Connection;
  readonly #history: History;
  #events: Event[] = [];
  /** When the game's time is up by this device's clock, which may differ from the server's. */
  #localExpiry: number | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  /** `reply` is the server's answer that starts the session. A restored session has none. */
  constructor(connection: Connection, history: History, reply?: { game: Game; events: Event[] }) {
    this.#connection = connection;
    this.#history = history;
    if (!reply) return;
    this.#events = reply.events;
    this.#setClock(reply.game);
  }

  /** The game as it stands. */
  get game(): Game {
    return this.#stepAt(this.#history.at).game;
  }

  /** Draw each `x` half cards from the left, on line `y`. A reserve's and a cell have a `kind`. */
  get slots(): readonly PlacedSlot[] {
    return this.#history.slots;
  }

  /** The rules in force, in a few plain sentences. Release 1.0 neither served nor saved them. */
  get ruleSentences(): readonly string[] {
    return this.#history.ruleSentences;
  }

  /** An id and arguments for each of `ruleSentences`. Releases before 1.2 gave and saved none. */
  get rulePhrases(): readonly RulePhrase[] {
    return this.#history.rulePhrases;
  }

  /** A timed game's time left. It counts down between calls, and stops at the win. */
  get timeLeftMs(): number | undefined {
    const { expiresAt, remaining, wonAt } = this.game.clock ?? {};
    if (!expiresAt) return undefined;
    if (wonAt && remaining) return durationMs(remaining);
    return Math.max(0, (this.#localExpiry ?? timestampMs(expiresAt)) - Date.now());
  }

  /** What the deal or the last `play` caused; nothing after an undo or a redo. */
  get events(): readonly Event[] {
    return this.#events;
  }

  /** The moves from the session's start to `game`. */
  get moves(): Move[] {
    return this.#history.steps.slice(0, this.#history.at + 1).flatMap((step) => step.moves);
  }

  get canUndo(): boolean {
    return this.#history.at > 0;
  }

  get canRedo(): boolean {
    return this.#history.at < this.#history.steps.length - 1;
  }

  /** Makes a move, or several that stand or fall together and are undone together. */
  play(move: MoveInput | readonly MoveInput[], options?: CallOptions): Promise<readonly Event[]> {
    const given = [move].flat();
    const history = this.#history;
    return this.#inTurn(async () => {
      const { state } = this.game;
      const request = requestFrom(ApplyMovesRequestSchema, { state, moves: given });
      const { moves } = request;
      const reply = await this.#connection.call(
        this.#connection.games.applyMoves,
        request,
        options,
      );
      const game = gameOf(reply);
      checkAsAsked(askedBy(state), game);
      if (moves.length) history.steps.splice(++history.at, Infinity, { moves, game });
      this.#events = reply.events;
      this.#setClock(game);
      return reply.events;
    });
  }

  /** Asks the server how the game stands, as when its time has run out. The history is kept. */
  refresh(options?: CallOptions): Promise<Game> {
    const connection = this.#connection;
    return this.#inTurn(async () => {
      const step = this.#stepAt(this.#history.at);
      const { state } = step.game;
      const reply = await connection.call(connection.games.getGame, { state }, options);
      const game = gameOf(reply);
      checkAsAsked(askedBy(state), game);
      step.game = game;
      this.#mendMarks(game);
      this.#history.ruleSentences = reply.ruleSentences;
      this.#history.rulePhrases = reply.rulePhrases;
      this.#setClock(step.game);
      return step.game;
    });
  }

  /** Takes back the last `play`, without a call. False if there is none. */
  undo(): Promise<boolean> {
    return this.#inTurn(() => this.canUndo && this.#step(-1));
  }

  /** Brings back what `undo` took, without a call. False if there is nothing. */
  redo(): Promise<boolean> {
    return this.#inTurn(() => this.canRedo && this.#step(1));
  }

  /** A move to make, and why. */
  async hint(options?: CallOptions): Promise<HintResponse> {
    const { state } = await this.#inTurn(() => this.game);
    return this.#connection.call(this.#connection.solver.hint, { state }, options);
  }

  /** Whether the game can be won from here, and how. It needs full assistance or `asTenant`. */
  async solve(options: SearchOptions & { goal?: Goal | GoalJson } = {}): Promise<SolveResponse> {
    const { state } = await this.#inTurn(() => this.game);
    const request = searchRequest(SolveRequestSchema, { ...options, state });
    return this.#connection.call(this.#connection.solver.solve, request, options);
  }

  /** A verdict for each legal move. It needs full assistance or `asTenant`. */
  async rateMoves(options: SearchOptions = {}): Promise<Rating[]> {
    const { state } = await this.#inTurn(() => this.game);
    const request = searchRequest(RateMovesRequestSchema, { ...options, state });
    const reply = await this.#connection.call(this.#connection.solver.rateMoves, request, options);
    return reply.ratings;
  }

  /** How hard the game is from here, and a par. It needs full assistance or `asTenant`. */
  async rateDeal(options: SearchOptions = {}): Promise<RateDealResponse> {
    const { state } = await this.#inTurn(() => this.game);
    const request = searchRequest(RateDealRequestSchema, { ...options, state });
    return this.#connection.call(this.#connection.solver.rateDeal, request, options);
  }

  /** Which of `moves` threw the win away. It needs full assistance or `asTenant`. */
  async review(options: SearchOptions = {}): Promise<ReviewGameResponse> {
    const moves = await this.#inTurn(() => this.moves);
    const { state } = this.#stepAt(0).game;
    const request = searchRequest(ReviewGameRequestSchema, { ...options, state, moves });
    return this.#connection.call(this.#connection.solver.reviewGame, request, options);
  }

  /** The session with its history, for `client.restore`. `JSON.stringify` calls it. */
  toJSON(): SavedSession {
    return writeSaved(this.#history);
  }

  #stepAt(index: number): Step {
    const step = this.#history.steps[index];
    if (!step) throw new RangeError(`The history has no step ${index}.`);
    return step;
  }

  /** Release 1.1 saves each step without the marks of a fair, a seeded or an extended game. */
  #mendMarks({ deal, extended }: Game): void {
    for (const { game } of this.#history.steps) {
      if (deal?.fair || deal?.seed) game.deal = deal;
      if (extended) game.extended = true;
    }
  }

  #setClock({ clock }: Game): void {
    if (clock?.remaining && !clock.wonAt) {
      this.#localExpiry = Date.now() + durationMs(clock.remaining);
    }
  }

  #step(by: 1 | -1): true {
    this.#history.at += by;
    this.#events = [];
    return true;
  }

  #inTurn<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#turn.then(action);
    this.#turn = result.catch(() => {}); // The caller hears of a failure through `result`.
    return result;
  }
}
