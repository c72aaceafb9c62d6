import type { Move, Session } from "kingtut-client";
import { moveText } from "../words/names.js";
import { narrateMove } from "../words/narration.js";
import { type Notice, problemText } from "./notices.js";
import { CALL_TIMEOUT_MS } from "./opening.js";
import type { Play } from "./play.js";

const REMOVAL_PAUSE_MS = 950;
const DRAW_PAUSE_MS = 550;

/** A solution played out on a copy of the game, so the player's own stays as it was. */
export class Demo {
  running = false;
  notice: Notice;
  #done = 0;
  #ended = false;
  #stepping = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly play: Play,
    readonly session: Session,
    readonly moves: Move[],
    readonly title: string,
  ) {
    this.notice = this.#progress();
  }

  get next(): Move | undefined {
    return this.moves[this.#done];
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

  end(): void {
    this.#ended = true;
    this.pause();
  }

  async step(): Promise<void> {
    const move = this.next;
    if (!move || this.#stepping) return;
    this.#stepping = true;
    const before = this.session.game;
    try {
      const events = await this.session.play(move, { timeoutMs: CALL_TIMEOUT_MS });
      if (this.#ended) return;
      this.#done++;
      this.notice = this.#progress();
      this.play.listener.moving({ before, after: this.session.game, events });
      this.play.narrate(narrateMove(before, this.session));
    } catch (error) {
      this.notice = { text: problemText(error), tone: "problem" };
      this.running = false;
    }
    this.#stepping = false;
    if (this.running) this.run();
    else this.pause();
  }

  #progress(): Notice {
    const [move, { game }] = [this.next, this.session];
    if (!move) return { text: `That is the win, for ${game.score} points.`, tone: "advice" };
    const progress = `move ${this.#done + 1} of ${this.moves.length}`;
    return {
      text: `${this.title}, ${progress}: ${moveText(this.session, move)}.`,
      tone: "advice",
      move,
    };
  }
}
