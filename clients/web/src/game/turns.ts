import { Overtaken } from "../model/failures.js";

type Work<Result = unknown> = () => Result | Promise<Result>;

interface Turn {
  work: Work;
  settle(outcome: Promise<unknown>): void;
}

/**
 * What has been asked for, done one thing at a time. Each piece of work is judged against the table
 * as it has become, so fast clicks act once each and in order.
 */
export class Turns {
  /** Resolves when nothing is left to do. */
  idle = Promise.resolve();
  /** The calls for moves that are already on screen. They come before all that waits. */
  readonly #calls: Turn[] = [];
  readonly #waiting: Turn[] = [];
  #running: "call" | "waiting" | undefined;

  constructor(
    readonly update: () => void,
    readonly failed: (error: unknown, work: Work) => void,
  ) {}

  get busy(): boolean {
    return this.#running !== undefined;
  }

  /** The screen shows all that was asked for, though the server may not have answered yet. */
  get allShown(): boolean {
    return this.#running !== "waiting" && this.#waiting.length === 0;
  }

  /** Does `work` once all that was asked for before it is done. */
  wait<Result>(work: Work<Result>): Promise<Result> {
    return this.#add(work, (turn) => this.#waiting.push(turn));
  }

  /** Does `work` ahead of all that waits, because it belongs to the turn that is running. */
  next<Result>(work: Work<Result>): Promise<Result> {
    return this.#add(work, (turn) => this.#waiting.unshift(turn));
  }

  call<Result>(work: Work<Result>): Promise<Result> {
    return this.#add(work, (turn) => this.#calls.push(turn));
  }

  /** Forgets all that has not begun. */
  drop(): void {
    const dropped = [...this.#calls.splice(0), ...this.#waiting.splice(0)];
    for (const turn of dropped) turn.settle(Promise.reject(new Overtaken()));
  }

  #add<Result>(work: Work<Result>, enqueue: (turn: Turn) => void): Promise<Result> {
    const outcome = new Promise<unknown>((settle) => enqueue({ work, settle }));
    // `failed` tells of each failure, so the caller is free to ignore it.
    outcome.catch(() => {});
    if (!this.busy) this.idle = this.#run();
    return outcome as Promise<Result>;
  }

  async #run(): Promise<void> {
    for (let turn = this.#take(); turn; turn = this.#take()) {
      const { work, settle } = turn;
      this.update();
      const outcome = (async () => work())();
      await outcome.catch((error) => this.failed(error, work));
      settle(outcome);
    }
    this.#running = undefined;
    this.update();
  }

  #take(): Turn | undefined {
    this.#running = this.#calls.length ? "call" : "waiting";
    return this.#calls.shift() ?? this.#waiting.shift();
  }
}
