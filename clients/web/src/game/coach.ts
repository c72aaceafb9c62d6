import {
  Assistance,
  Goal,
  HintReason,
  type HintResponse,
  type ReviewGameResponse,
  type Session,
  type SolveResponse,
  Verdict,
} from "kingtut-client";
import { blamingServer, Overtaken } from "../model/failures.js";
import { placesIn } from "../model/places.js";
import { type MessageId, text } from "../model/text.js";
import { moveArgs, named } from "../words/names.js";
import { narrateTable } from "../words/narration.js";
import { Demo } from "./demo.js";
import type { Notice } from "./notices.js";
import type { Play } from "./play.js";

const LONG_SEARCH = { timeLimitMs: 10_000, timeoutMs: 15_000 };
const REASONS = new Map([
  [HintReason.KEEPS_WIN, text("hint.keepsWin")],
  [HintReason.EXPLORES_STOCK, text("hint.exploresStock")],
  [HintReason.BEST_GUESS, text("hint.bestGuess")],
]);
const HINTS_ONLY: Notice = { text: text("review.hintsOnly") };
const UNDECIDED: Notice = { text: text("review.undecided") };
const HOPELESS: Notice = { text: text("review.hopeless") };

/** A call to the solver, and what to say of its answer. */
interface Question<Answer> {
  waiting: MessageId;
  ask(session: Session, signal: AbortSignal): Promise<Answer>;
  tell(answer: Answer, session: Session): Notice | undefined;
}

/** The solver's help. The player can go on while it thinks, which drops the question. */
export class Coach {
  demo: Demo | undefined;
  #question: AbortController | undefined;
  #waiting: Notice | undefined;

  constructor(readonly play: Play) {}

  get thinking(): boolean {
    return this.#question !== undefined;
  }

  /** Drops the open question, and ends the demonstration. */
  stop(): void {
    if (this.thinking && this.play.notice === this.#waiting) this.play.say(undefined);
    this.#question?.abort();
    this.demo?.end();
    this.#question = this.demo = undefined;
  }

  /** Ends the demonstration at the player's wish. */
  leaveDemo(): void {
    const { session } = this.play;
    this.stop();
    if (session) this.play.narrate([text("say.backToGame"), narrateTable(session)]);
  }

  hint(): Promise<HintResponse> {
    return this.#ask({
      waiting: "hint.thinking",
      ask: (session, signal) => session.hint({ signal }),
      tell: (hint, session) => this.#pointOut(hint, session),
    });
  }

  async review(): Promise<void> {
    if (this.#explainHintsOnly()) return;
    await this.#ask({
      waiting: "review.thinking",
      ask: (session, signal) => session.review({ signal, ...LONG_SEARCH }),
      tell: (review, session) => this.#blame(review, session) ?? this.#acquit(review, session),
    });
  }

  async showWin(): Promise<void> {
    if (this.#explainHintsOnly()) return;
    await this.#ask({
      waiting: "solution.thinking",
      ask: (session, signal) => this.#findWin(session, signal),
      tell: (found) => {
        if (!(found instanceof Demo)) return found === Verdict.UNWINNABLE ? HOPELESS : UNDECIDED;
        this.demo = found;
        found.run();
        return undefined;
      },
    });
  }

  #pointOut({ move, reason }: HintResponse, session: Session): Notice {
    if (!move) {
      const canReview = session.game.assistance === Assistance.FULL;
      return { text: text("hint.lost"), offer: canReview ? { name: "review" } : undefined };
    }
    const hint = { text: [text("hint.move", moveArgs(session, move)), REASONS.get(reason)], move };
    // A click on a hinted card would otherwise pair it with the card in hand.
    const { chosen } = this.play;
    if (chosen === undefined || placesIn(move).includes(chosen)) return hint;
    this.play.chosen = undefined;
    return { ...hint, aside: text("say.putBack", { card: named(session, chosen) }) };
  }

  /** The move that lost the win, if the review found one. */
  #blame(review: ReviewGameResponse, session: Session): Notice | undefined {
    const { losingMoveIndex: count, betterMove: better } = review;
    const played = count !== undefined && session.moves[count];
    if (!played) return undefined;
    const then = this.#copy(session, count);
    const advice: Notice | undefined = better && {
      text: text("review.better", moveArgs(then, better)),
      tone: "advice",
      move: better,
    };
    return {
      text: text("review.lostAt", { number: count + 1, ...moveArgs(then, played) }),
      offer: { name: "goBack", count, advice },
    };
  }

  /** What there is to say when no move is known to have lost the win. */
  #acquit(
    { verdict, complete, winnableAfter: count }: ReviewGameResponse,
    session: Session,
  ): Notice {
    if (verdict === Verdict.UNWINNABLE) return HOPELESS;
    if (complete || count === session.moves.length) return { text: text("review.stillWinnable") };
    if (count === undefined) {
      return { ...UNDECIDED, offer: { name: "tryAgain", retry: () => this.review() } };
    }
    return {
      text: text("review.lastWinnable", { number: count }),
      offer: { name: "goBack", count },
    };
  }

  /** A win from here, or else from the deal. Without one, the last verdict. */
  async #findWin(session: Session, signal: AbortSignal): Promise<Demo | Verdict> {
    const here = session.moves.length;
    let verdict = Verdict.UNKNOWN;
    for (const count of new Set([here, 0])) {
      const copy = this.#copy(session, count);
      const solution = await shortWin(copy, signal);
      if (solution.verdict === Verdict.WINNABLE) {
        const from = count === here ? "fromHere" : "fromDeal";
        const isLost = verdict === Verdict.UNWINNABLE;
        return new Demo(this.play.listener, copy, solution.moves, { from, isLost });
      }
      verdict = solution.verdict;
    }
    return verdict;
  }

  #explainHintsOnly(): boolean {
    if (this.play.session?.game.assistance === Assistance.FULL) return false;
    this.stop();
    this.play.closeResult();
    this.play.say({ ...HINTS_ONLY, tone: "advice" });
    return true;
  }

  /** The game after `count` moves, in a session of its own. The component plays one move a step. */
  #copy(session: Session, count: number): Session {
    return this.play.client.restore({ ...session.toJSON(), at: count });
  }

  async #ask<Answer>(question: Question<Answer>): Promise<Answer> {
    const { play } = this;
    const { session } = play;
    if (!session) throw new Overtaken();
    this.stop();
    this.#question = new AbortController();
    const { signal } = this.#question;
    // The panel of a game that has ended would hide the answer.
    play.closeResult();
    this.#waiting = { text: text(question.waiting) };
    play.say(this.#waiting);
    try {
      const answer = await question.ask(session, signal);
      // A move that is on screen and not yet answered outdates the answer too.
      if (signal.aborted || play.pending.length) throw new Overtaken();
      const notice = question.tell(answer, session);
      play.say(notice && { ...notice, tone: "advice" });
      return answer;
    } catch (error) {
      if (signal.aborted) throw new Overtaken();
      const failure = blamingServer(error);
      play.fail(failure, () => this.#ask(question));
      throw failure;
    } finally {
      if (!signal.aborted) this.#question = undefined;
      play.listener.update();
    }
  }
}

/** The shortest win is the nicest to watch, but any win is worth a longer search. */
async function shortWin(session: Session, signal: AbortSignal): Promise<SolveResponse> {
  const short = await session.solve({ signal, goal: Goal.FEWEST_MOVES });
  return short.verdict === Verdict.UNKNOWN ? session.solve({ signal, ...LONG_SEARCH }) : short;
}
