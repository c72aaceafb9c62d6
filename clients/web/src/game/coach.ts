import {
  Assistance,
  DealKind,
  type Game,
  Goal,
  HintReason,
  type Session,
  type SolveResponse,
  Status,
  Verdict,
} from "kingtut-client";
import { capitalized, moveText } from "../words/names.js";
import { narrateObstacle, narrateTable } from "../words/narration.js";
import { Demo } from "./demo.js";
import { rewind } from "./history.js";
import type { Notice } from "./notices.js";
import type { Play } from "./play.js";

const TIME_LIMIT_MS = 10_000;
const REASONS = new Map([
  [HintReason.KEEPS_WIN, "The game can still be won after that."],
  [HintReason.EXPLORES_STOCK, "That shows more of the stock and loses nothing."],
  [HintReason.BEST_GUESS, "That looks best, but it is a guess."],
]);
const HINTS_ONLY =
  "A daily deal gives hints only, so that its solution stays secret. Deal it again in three days for full help.";
const NO_SOLVER = "This game was dealt without the solver's help.";
const UNDECIDED = "The solver ran out of time before it could tell.";
const HOPELESS = "This deal could not be won, however it was played.";

type Question = (session: Session, signal: AbortSignal) => Promise<Notice | undefined>;

/** The solver's help. The player can go on while it thinks, which drops the question. */
export class Coach {
  demo: Demo | undefined;
  #question: AbortController | undefined;

  constructor(
    readonly play: Play,
    readonly mayReview: () => boolean,
  ) {}

  get thinking(): boolean {
    return this.#question !== undefined;
  }

  /** Drops the open question, and ends the demonstration. */
  stop(): void {
    this.#question?.abort();
    this.demo?.end();
    this.#question = this.demo = undefined;
  }

  /** Ends the demonstration at the player's wish. */
  leaveDemo(): void {
    const { session } = this.play;
    this.stop();
    if (session) this.play.narrate(`Back to your game. ${narrateTable(session)}`);
  }

  hint(): void {
    this.#ask("Thinking…", async (session, signal) => {
      const { move, reason } = await session.hint({ signal });
      if (move) {
        const text = `${capitalized(moveText(session, move))}. ${REASONS.get(reason) ?? ""}`;
        return { text, move };
      }
      const review = this.mayReview() && session.game.assistance === Assistance.FULL;
      const action = review
        ? { label: "Where did I go wrong?", run: () => this.review() }
        : undefined;
      return { text: "This game cannot be won from here.", action };
    });
  }

  review(): void {
    this.#ask("Going over your moves…", async (session, signal) => {
      if (session.game.assistance !== Assistance.FULL) return whyNot(session.game);
      const review = await session.review({ signal, timeLimitMs: TIME_LIMIT_MS });
      const { losingMoveIndex: index, betterMove: better } = review;
      const played = index === undefined ? undefined : session.moves[index];
      if (index === undefined || !played) {
        if (review.verdict === Verdict.UNWINNABLE) return { text: HOPELESS };
        const isStillWinnable = review.complete || review.winnableAfter === session.moves.length;
        if (isStillWinnable) return { text: "Nowhere yet: this game can still be won." };
        return this.#lastWinnable(review.winnableAfter);
      }
      const then = this.#copy(session, index);
      const advice: Notice | undefined = better && {
        text: `${capitalized(moveText(then, better))} instead. That keeps the win.`,
        tone: "advice",
        move: better,
      };
      return {
        text: `The win was lost at move ${index + 1}, when you chose to ${moveText(then, played)}.`,
        action: { label: "Go back to it", run: () => rewind(this.play, index, advice) },
      };
    });
  }

  showWin(): void {
    this.#ask("Looking for a win…", async (session, signal) => {
      if (session.game.assistance !== Assistance.FULL) return whyNot(session.game);
      const here = session.moves.length;
      let verdict = Verdict.UNKNOWN;
      for (const start of new Set([here, 0])) {
        const lost = verdict === Verdict.UNWINNABLE ? "Your game is lost. " : "";
        const copy = this.#copy(session, start);
        const solution = await shortWin(copy, signal);
        verdict = solution.verdict;
        if (verdict !== Verdict.WINNABLE || signal.aborted) continue;
        const title = `${lost}A win from ${start === here ? "here" : "the deal"}`;
        this.demo = new Demo(this.play, copy, solution.moves, title);
        this.demo.run();
        return undefined;
      }
      return { text: verdict === Verdict.UNWINNABLE ? HOPELESS : UNDECIDED };
    });
  }

  /** What a review that ran out of time can still offer. */
  #lastWinnable(count: number | undefined): Notice {
    if (count === undefined) {
      return { text: UNDECIDED, action: { label: "Try again", run: () => this.review() } };
    }
    const when = count ? `after move ${count}` : "at the deal";
    return {
      text: `The solver ran out of time, but the game could still be won ${when}.`,
      action: { label: "Go back to it", run: () => rewind(this.play, count) },
    };
  }

  /** The game after `count` moves, in a session of its own. The component plays one move a step. */
  #copy(session: Session, count: number): Session {
    return this.play.client.restore({ ...session.toJSON(), at: count });
  }

  async #ask(waiting: string, question: Question): Promise<void> {
    const { session } = this.play;
    if (!session) return;
    if (session.game.status === Status.WON)
      return this.play.narrate(narrateObstacle(session.game, []));
    this.stop();
    this.#question = new AbortController();
    const { signal } = this.#question;
    this.play.say({ text: waiting });
    try {
      const answer = await question(session, signal);
      if (!signal.aborted) this.play.say(answer && { ...answer, tone: "advice" });
    } catch (error) {
      if (!signal.aborted) this.play.fail(error, () => this.#ask(waiting, question));
    }
    if (!signal.aborted) this.#question = undefined;
    this.play.listener.update();
  }
}

function whyNot({ deal }: Game): Notice {
  return { text: deal?.kind === DealKind.DAILY ? HINTS_ONLY : NO_SOLVER };
}

/** The shortest win is the nicest to watch, but any win is worth a longer search. */
async function shortWin(session: Session, signal: AbortSignal): Promise<SolveResponse> {
  const short = await session.solve({ signal, goal: Goal.FEWEST_MOVES });
  if (short.verdict !== Verdict.UNKNOWN) return short;
  return session.solve({ signal, timeLimitMs: TIME_LIMIT_MS });
}
