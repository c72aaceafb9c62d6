import type { Move, Session } from "kingtut-client";
import { blamingServer } from "../model/failures.js";
import { turnsStock } from "../model/places.js";
import { text } from "../model/text.js";
import { moveArgs } from "../words/names.js";
import { narrateMove } from "../words/narration.js";
import { problemText } from "../words/problems.js";
import type { Notice } from "./notices.js";
import type { Listener } from "./play.js";

const REMOVAL_PAUSE_MS = 950;
const DRAW_PAUSE_MS = 550;

/** Where a win that is shown starts from, and why. */
export interface Start {
  from: "fromHere" | "fromDeal";
  isLost: boolean;
}

/** A solution played out on a copy of the game, so the player's own stays as it was. */
export class Demo {
  running = false;
  notice: Notice;
  #done = 0;
  #ended = false;
  #stepping = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly listener: Listener,
    readonly session: Session,
    readonly moves: Move[],
    readonly start: Start,
  ) {
    this.notice = this.#progress();
  }

  get next(): Move | undefined {
    return this.moves[this.#done];
  }

  run(): void {
    clearTimeout(this.#timer);
    this.running = this.next !== undefined;
    const pause = turnsStock(this.next) ? DRAW_PAUSE_MS : REMOVAL_PAUSE_MS;
    if (this.running) this.#timer = setTimeout(() => this.step(), pause);
    this.listener.update();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.running = false;
    this.listener.update();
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
      const events = await this.session.play(move);
      if (this.#ended) return;
      this.#done++;
      this.notice = { ...this.#progress(), aside: narrateMove(before, this.session) };
      this.listener.moving({ before, after: this.session.game, events });
    } catch (error) {
      this.notice = { text: problemText(blamingServer(error)), tone: "problem" };
      this.running = false;
    }
    this.#stepping = false;
    if (this.running) this.run();
    else this.pause();
  }

  #progress(): Notice {
    const { next: move, session, start } = this;
    if (!move)
      return { text: text("solution.done", { score: session.game.score }), tone: "advice" };
    const step = { number: this.#done + 1, total: this.moves.length, ...moveArgs(session, move) };
    const said = [start.isLost && text("solution.lost"), text(`solution.${start.from}`, step)];
    return { text: said, tone: "advice", move };
  }
}
