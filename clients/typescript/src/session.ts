import { type Duration, durationFromMs } from "@bufbuild/protobuf/wkt";
import { type CallOptions, type Connection, gameOf } from "./connection.js";
import type { Event, Game, Move, Slot } from "./generated/kingtut/v1/game_pb.js";
import type {
  Goal,
  HintResponse,
  Rating,
  ReviewGameResponse,
  SolveResponse,
} from "./generated/kingtut/v1/solver_service_pb.js";
import { type History, type SavedSession, writeSaved } from "./saved.js";

export interface SearchOptions extends CallOptions {
  /** How long the solver may search. Default: 2,000. */
  timeLimitMs?: number;
}

/**
 * One game in play: it carries the state from call to call, and keeps the old ones for undo.
 * Calls take effect in the order made, awaited or not, and one that fails changes nothing.
 */
export class Session {
  readonly #connection: Connection;
  readonly #history: History;
  #events: Event[];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection, history: History, events: Event[] = []) {
    this.#connection = connection;
    this.#history = history;
    this.#events = events;
  }

  /** The game as it stands. */
  get game(): Game {
    return this.#gameAt(this.#history.at);
  }

  /** The pyramid's layout. */
  get slots(): readonly Slot[] {
    return this.#history.slots;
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
  play(move: Move | readonly Move[], options?: CallOptions): Promise<readonly Event[]> {
    const moves = [move].flat();
    const history = this.#history;
    return this.#inTurn(async () => {
      const request = { state: this.game.state, moves };
      const reply = await this.#connection.call(
        this.#connection.games.applyMoves,
        request,
        options,
      );
      const game = gameOf(reply);
      if (moves.length) history.steps.splice(++history.at, Infinity, { moves, game });
      this.#events = reply.events;
      return reply.events;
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

  /** Whether the game can be won from here, and how. It needs full assistance. */
  async solve(options: SearchOptions & { goal?: Goal } = {}): Promise<SolveResponse> {
    const { state } = await this.#inTurn(() => this.game);
    const request = { state, goal: options.goal, timeLimit: timeLimit(options) };
    return this.#connection.call(this.#connection.solver.solve, request, options);
  }

  /** A verdict for each legal move. It needs full assistance. */
  async rateMoves(options: SearchOptions = {}): Promise<Rating[]> {
    const { state } = await this.#inTurn(() => this.game);
    const request = { state, timeLimit: timeLimit(options) };
    const reply = await this.#connection.call(this.#connection.solver.rateMoves, request, options);
    return reply.ratings;
  }

  /** Which of `moves` threw the win away. It needs full assistance. */
  async review(options: SearchOptions = {}): Promise<ReviewGameResponse> {
    const moves = await this.#inTurn(() => this.moves);
    const request = { state: this.#gameAt(0).state, moves, timeLimit: timeLimit(options) };
    return this.#connection.call(this.#connection.solver.reviewGame, request, options);
  }

  /** The session with its history, for `client.restore`. `JSON.stringify` calls it. */
  toJSON(): SavedSession {
    return writeSaved(this.#history);
  }

  #gameAt(index: number): Game {
    const step = this.#history.steps[index];
    if (!step) throw new RangeError(`The history has no step ${index}.`);
    return step.game;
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

function timeLimit({ timeLimitMs }: SearchOptions): Duration | undefined {
  return timeLimitMs === undefined ? undefined : durationFromMs(timeLimitMs);
}
