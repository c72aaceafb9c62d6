import { KingTutError, type Session, Status } from "kingtut-client";
import { hasSameTerms } from "../model/deals.js";
import { isUnanswered, mayPass } from "../model/failures.js";
import { isOver, isSameTable } from "../model/places.js";
import { text } from "../model/text.js";
import type { Kept } from "../storage/shelf.js";
import { confirmed } from "./opening.js";
import type { Play } from "./play.js";

const TICK_MS = 250;
const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 15_000;

/**
 * Keeps the table in step with what happens out of sight: a clock runs out, or a portal that keeps
 * the token has extended the game, or made a move whose reply was lost.
 */
export class Watch {
  #watched: Kept | undefined;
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

  /** Whether a move failed because the table was out of date. If so, the table has caught up. */
  async explains(error: unknown, wasLegal: boolean): Promise<boolean> {
    if (!(error instanceof KingTutError)) return false;
    if (error.reason === "TIME_UP") return this.#catchUp();
    if (!this.play.setup.state) return false;
    if (!isUnanswered(error)) return (wasLegal || error.code === "ABORTED") && this.#catchUp();
    this.#doubt();
    return false;
  }

  /** Asks whether a game that is lost or stuck has been extended, and so goes on. */
  lookForExtension(): void {
    const status = this.play.session?.game.status;
    if (status === Status.LOST || status === Status.STUCK) this.#doubt();
  }

  /** Has the server asked how the game stands, again and again until it answers. */
  #doubt(): void {
    this.#inDoubt = true;
    this.#pause = FIRST_PAUSE_MS;
    this.#nextQuestion = 0;
  }

  async #tick(): Promise<void> {
    const { kept, turns, listener } = this.play;
    if (!kept) return;
    const { game, timeLeftMs, rulePhrases } = kept.session;
    // A save does not say how this device's clock differs, and those before 1.2 lack the phrases.
    if (kept !== this.#watched && (game.clock || !rulePhrases.length)) this.#doubt();
    this.#watched = kept;

    const seconds = timeLeftMs === undefined ? undefined : Math.ceil(timeLeftMs / 1000);
    if (seconds !== this.#secondsShown) listener.update();
    this.#secondsShown = seconds;

    const mustAsk = this.#inDoubt || (seconds === 0 && !isOver(game));
    if (!mustAsk || turns.busy || this.#asking || Date.now() < this.#nextQuestion) return;
    this.#asking = true;
    await this.#catchUp(() => !turns.busy);
    this.#asking = false;
    this.#nextQuestion = Date.now() + this.#pause;
    this.#pause = Math.min(LONGEST_PAUSE_MS, 2 * this.#pause);
  }

  async #catchUp(isQuiet = () => true): Promise<boolean> {
    const { play } = this;
    const [kept, game] = [play.kept, play.session?.game];
    if (!kept) return false;
    try {
      const current = await confirmed(play.client, kept.session);
      if (play.session?.game !== game || !isQuiet()) return false;
      this.#inDoubt = false;
      return this.#adopt(kept, current);
    } catch (error) {
      // The player's next move reports this failure, if it lasts.
      this.#inDoubt &&= mayPass(error);
      return false;
    }
  }

  /** Takes the server's word for how the game stands. True if that is news. */
  #adopt(kept: Kept, session: Session): boolean {
    const known = kept.session.game;
    if (session.game.extended && !hasSameTerms(known, session.game)) {
      this.play.show({ ...kept, session }, "open");
      return true;
    }
    const hasMoved = !isSameTable(known, session.game);
    if (!hasMoved && known.status === session.game.status) {
      kept.session = session;
      this.play.listener.update();
      return false;
    }
    // Moves that were made elsewhere come without their history.
    const cause = hasMoved && !session.canUndo ? "tab" : "clock";
    this.play.show({ ...kept, session }, cause, [hasMoved && text("say.caughtUp")]);
    return true;
  }
}
