import { KingTutError } from "kingtut-client";
import { isUnanswered, mayPass } from "./notices.js";
import { confirmed } from "./opening.js";
import { isOver } from "./places.js";
import type { Play } from "./play.js";

const TICK_MS = 250;
const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 15_000;

/**
 * Keeps the table in step with what happens out of sight: a clock runs out, or a portal that keeps
 * the token has made a move whose reply was lost.
 */
export class Watch {
  #inDoubt = false;
  #asking = false;
  #pause = FIRST_PAUSE_MS;
  #nextQuestion = 0;
  #secondsShown: number | undefined;

  constructor(readonly play: Play) {}

  run(signal: AbortSignal): void {
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Has the server asked how the game stands, again and again until it answers. */
  doubt(): void {
    this.#inDoubt = true;
    this.#pause = FIRST_PAUSE_MS;
    this.#nextQuestion = 0;
  }

  /** Whether a move failed because the table was out of date. If so, the table has caught up. */
  async explains(error: unknown, wasLegal: boolean): Promise<boolean> {
    if (!(error instanceof KingTutError)) return false;
    if (error.reason === "TIME_UP") return this.#catchUp();
    if (!this.play.setup.state) return false;
    if (!isUnanswered(error)) return (wasLegal || error.code === "ABORTED") && this.#catchUp();
    this.doubt();
    return false;
  }

  async #tick(): Promise<void> {
    const { session, turns, listener } = this.play;
    if (!session) return;
    const { timeLeftMs } = session;
    const seconds = timeLeftMs === undefined ? undefined : Math.ceil(timeLeftMs / 1000);
    if (seconds !== this.#secondsShown) listener.update();
    this.#secondsShown = seconds;

    const mustAsk = this.#inDoubt || (seconds === 0 && !isOver(session.game));
    if (!mustAsk || turns.busy || this.#asking || Date.now() < this.#nextQuestion) return;
    this.#asking = true;
    await this.#catchUp(() => !turns.busy);
    this.#asking = false;
    this.#nextQuestion = Date.now() + this.#pause;
    this.#pause = Math.min(LONGEST_PAUSE_MS, 2 * this.#pause);
  }

  async #catchUp(isQuiet = () => true): Promise<boolean> {
    const { play } = this;
    const [session, game] = [play.session, play.session?.game];
    try {
      const current = session && (await confirmed(play.client, session));
      if (!current || play.session?.game !== game || !isQuiet()) return false;
      this.#inDoubt = false;
      return play.catchUp(current);
    } catch (error) {
      // The player's next move reports this failure, if it lasts.
      this.#inDoubt &&= mayPass(error);
      return false;
    }
  }
}
