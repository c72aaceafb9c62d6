import type { Game, HintResponse, Move, NewGameRequestJson } from "kingtut-client";
import { Overtaken } from "../model/failures.js";
import { isSameTable } from "../model/places.js";
import type { Actions } from "./actions.js";
import { dealByRequest, dealBySetup } from "./dealing.js";
import { type Action, refusalOf } from "./permissions.js";
import { begin } from "./replacing.js";

/**
 * The host's calls to one game, done in the order made. They are allowed as the player's actions
 * are, but `controls` does not bind them, and the host is not asked for its own consent.
 */
export class Commands {
  #last: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(readonly actions: Actions) {}

  /** The attributes now describe another game, for which the calls that wait were not meant. */
  close(): void {
    this.#isClosed = true;
  }

  /** Without a request, the deal is the one that the attributes describe. */
  newGame(request: NewGameRequestJson | undefined): Promise<Game> {
    const { play } = this.actions;
    const deal = async () => {
      begin(play, await (request === undefined ? dealBySetup(play) : dealByRequest(play, request)));
    };
    return this.#change("new", () => play.turns.next(deal));
  }

  move(move: Move): Promise<Game> {
    const { play, coach, hand } = this.actions;
    return this.#change("move", async (known) => {
      const game = play.shown;
      // The host chose its move before it heard of the player's.
      if (!game || (known && !isSameTable(known, game))) throw new Overtaken();
      coach.stop();
      await hand.mover.make(game, move);
    });
  }

  travel(control: "undo" | "redo" | "restart"): Promise<Game> {
    return this.#change(control, () => this.actions.perform(control));
  }

  /** Later calls do not wait for the answer. One that changes the game drops the question. */
  async hint(): Promise<HintResponse> {
    const { answer } = await this.#inOrder("hint", () => ({ answer: this.actions.coach.hint() }));
    return this.#withoutRetry(answer);
  }

  #change(action: Action, run: (known: Game | undefined) => Promise<unknown>): Promise<Game> {
    const { play } = this.actions;
    return this.#inOrder(action, async (known) => {
      await this.#withoutRetry(run(known));
      if (!play.session || (this.#isClosed && play.hasUntoldChange)) throw new Overtaken();
      return play.session.game;
    });
  }

  /** `run` is given the game as the host's earlier calls left it. */
  #inOrder<Result>(
    action: Action,
    run: (known: Game | undefined) => Result | Promise<Result>,
  ): Promise<Result> {
    const { play } = this.actions;
    const result = this.#last.then(async () => {
      const known = play.session?.game;
      while (play.turns.busy) await play.turns.idle;
      if (this.#isClosed || (play.follow() && action !== "new")) throw new Overtaken();
      const refusal = refusalOf(action, play);
      if (refusal) throw refusal;
      return run(known);
    });
    this.#last = result.catch(() => {});
    return result;
  }

  /** Whether to try again is the host's to say, since it may charge for the call. */
  async #withoutRetry<Result>(call: Promise<Result>): Promise<Result> {
    const { play } = this.actions;
    try {
      return await call;
    } catch (error) {
      if (play.notice?.offer?.name === "tryAgain") play.say({ ...play.notice, offer: undefined });
      throw error;
    }
  }
}
