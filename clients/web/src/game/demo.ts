import type { Move, Session } from "kingtut-client";
import { type Notice, problemText } from "./notices.js";
import { type Change, MOVE_TIMEOUT_MS, type Play } from "./play.js";
import { moveText } from "./words.js";

const REMOVAL_PAUSE_MS = 950;
const DRAW_PAUSE_MS = 550;

/** A solution played out on a copy of the game, so the player's own stays as it was. */
export class Demo {
  running = false;
  #done = 0;
  #problem = "";
  #stepping = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly play: Play,
    readonly session: Session,
    readonly moves: Move[],
    readonly title: string,
    readonly animate: (change: Change) => void,
  ) {}

  get next(): Move | undefined {
    return this.moves[this.#done];
  }

  get notice(): Notice {
    const move = this.next;
    if (this.#problem) return { text: this.#problem, tone: "problem" };
    if (!move)
      return { text: `That is the win, for ${this.session.game.score} points.`, tone: "advice" };
    const progress = `move ${this.#done + 1} of ${this.moves.length}`;
    return {
      text: `${this.title}, ${progress}: ${moveText(this.session.game, move)}.`,
      tone: "advice",
      move,
    };
  }

  run(): void {
    clearTimeout(this.#timer);
    this.running = this.next !== undefined;
    const pause = this.next?.kind.case === "remove" ? REMOVAL_PAUSE_MS : DRAW_PAUSE_MS;
    if (this.running) this.#timer = setTimeout(() => this.step(), pause);
    this.play.listener.update();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.running = false;
    this.play.listener.update();
  }

  async step(): Promise<void> {
    const move = this.next;
    if (!move || this.#stepping) return;
    this.#stepping = true;
    const before = this.session.game;
    try {
      const events = await this.session.play(move, { timeoutMs: MOVE_TIMEOUT_MS });
      this.#done++;
      this.#problem = "";
      this.animate({ before, after: this.session.game, events });
    } catch (error) {
      this.#problem = problemText(error);
      this.running = false;
    }
    this.#stepping = false;
    if (this.running) this.run();
    else this.pause();
  }
}
