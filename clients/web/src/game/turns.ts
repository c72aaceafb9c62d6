type Action = () => unknown;

/**
 * What the player has asked for, done one thing at a time. Each action is judged against the table
 * as it has become, so fast clicks act once each and in order.
 */
export class Turns {
  /** The calls for moves that are already on screen. They come before all that waits. */
  #calls: Action[] = [];
  #waiting: Action[] = [];
  #running: "call" | "waiting" | undefined;

  constructor(
    readonly update: () => void,
    readonly failed: (error: unknown, action: Action) => void,
  ) {}

  get busy(): boolean {
    return this.#running !== undefined;
  }

  /** The screen shows all that was asked for, though the server may not have answered yet. */
  get allShown(): boolean {
    return this.#running !== "waiting" && this.#waiting.length === 0;
  }

  /** Runs `action` once all that the player did before it is done. */
  wait(action: Action): void {
    this.#waiting.push(action);
    this.#run();
  }

  call(action: Action): void {
    this.#calls.push(action);
    this.#run();
  }

  /** Forgets all that has not begun. */
  drop(): void {
    this.#calls = [];
    this.#waiting = [];
  }

  async #run(): Promise<void> {
    if (this.busy) return;
    for (let action = this.#next(); action; action = this.#next()) {
      this.update();
      try {
        await action();
      } catch (error) {
        this.failed(error, action);
      }
    }
    this.#running = undefined;
    this.update();
  }

  #next(): Action | undefined {
    this.#running = this.#calls.length ? "call" : "waiting";
    return this.#calls.shift() ?? this.#waiting.shift();
  }
}
