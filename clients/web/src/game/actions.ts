import { KingTutError } from "kingtut-client";
import type { ActionName, Control } from "../api.js";
import { isCopy } from "../model/deals.js";
import { Refusal } from "../model/failures.js";
import { isFinished } from "../model/places.js";
import type { Kept } from "../storage/shelf.js";
import { narrateInFull } from "../words/narration.js";
import { Coach } from "./coach.js";
import { dealByQuery } from "./dealing.js";
import { Hand } from "./hand.js";
import { goBack, redo, restart, undo } from "./history.js";
import { share } from "./links.js";
import { Mover } from "./moving.js";
import type { Offer } from "./notices.js";
import { type Action, isOffered, refusalOf } from "./permissions.js";
import { type Limits, type Listener, Play, type Setup } from "./play.js";
import { begin, bringBack, dealAgain } from "./replacing.js";
import { Watch } from "./watch.js";

/** What the actions need from the component. */
export interface Surroundings extends Listener {
  limits(): Limits;
  /** Asks the host, which may cancel what the player is about to do. */
  consents(action: ActionName): boolean;
  openDialog(dialog: "new" | "help"): void;
}

/** These do not depend on the moves that are still on their way, so they do not wait for them. */
const AT_ONCE: Control[] = ["new", "share", "help"];

/** The control that each offer is a case of. Trying again repeats what was allowed already. */
const CONTROL_OF: Record<Offer["name"], Control | undefined> = {
  review: "review",
  goBack: "undo",
  bringBack: "new",
  dealAgain: "new",
  playAgain: "new",
  tryAgain: undefined,
};

/** The one way into a game, for buttons, keys, gestures and the host's `Commands`. */
export class Actions {
  readonly play: Play;
  readonly hand: Hand;
  readonly coach: Coach;
  readonly watch: Watch;

  constructor(
    setup: Setup,
    readonly surroundings: Surroundings,
  ) {
    this.play = new Play(setup, surroundings.limits, {
      ...surroundings,
      changed: (game, change) => {
        this.coach.stop();
        surroundings.changed(game, change);
      },
    });
    this.watch = new Watch(this.play);
    this.hand = new Hand(this.play, new Mover(this.play, this.watch));
    this.coach = new Coach(this.play);
  }

  /** The component is on the page until `signal` aborts. */
  attach(signal: AbortSignal): void {
    signal.addEventListener("abort", () => this.coach.stop());
    this.watch.run(signal);
    this.play.attach(signal);
  }

  allows(action: Action): boolean {
    return !refusalOf(action, this.play);
  }

  offers(control: Control): boolean {
    return isOffered(control, this.play);
  }

  /** A button or a key. `run` takes the place of the control's usual effect. */
  press(control: Control, run = () => this.perform(control)): void {
    if (!this.offers(control)) return;
    const attempt = () => {
      if (this.play.follow()) return;
      const refusal = refusalOf(control, this.play);
      if (refusal) this.play.narrate(refusal.text);
      else if (control === "help" || this.surroundings.consents(control)) run().catch(toldAlready);
    };
    if (AT_ONCE.includes(control)) attempt();
    else this.play.turns.wait(attempt);
  }

  /** What taking up `offer` does; undefined if the player is not offered its control. */
  takingUp(offer: Offer): (() => void) | undefined {
    const control = CONTROL_OF[offer.name];
    if (!control) return () => this.#carryOut(offer).catch(toldAlready);
    return this.offers(control)
      ? () => this.press(control, () => this.#carryOut(offer))
      : undefined;
  }

  /** The offer of a finished game's cards once more, which a link or a reload would not give. */
  get rematch(): Offer | undefined {
    const { session, link = "" } = this.play.kept ?? {};
    const deal =
      session && isFinished(session.game) && (isCopy(link) ? link : this.play.dealOf(session.game));
    return deal ? { name: "playAgain", deal } : undefined;
  }

  /** The dialog's choice. The player has been let in to the dialog, so the host is not asked again. */
  async deal(query: string, signal: AbortSignal): Promise<void> {
    begin(this.play, await dealByQuery(this.play, query, signal));
  }

  /** The dialog's other choice. */
  bringBack(kept: Kept): void {
    bringBack(this.play, kept);
  }

  readTable(): void {
    const { play } = this;
    play.turns.wait(() => play.session && play.narrate(narrateInFull(play.session, play.chosen)));
  }

  /** Does what `control` stands for. The caller has checked that it is allowed. */
  async perform(control: Control): Promise<unknown> {
    const { play, coach } = this;
    const { session } = play;
    switch (control) {
      case "undo":
        return undo(play);
      case "redo":
        return redo(play);
      case "restart":
        return restart(play);
      case "hint":
        return coach.hint();
      case "review":
        return coach.review();
      case "solution":
        return coach.showWin();
      case "share":
        return session && play.say(await share(session, play.variantOf(session.game)?.rules));
      default:
        return this.surroundings.openDialog(control);
    }
  }

  async #carryOut(offer: Offer): Promise<unknown> {
    const { play } = this;
    switch (offer.name) {
      case "review":
        return this.perform("review");
      case "goBack":
        return goBack(play, offer.count, offer.advice);
      case "bringBack":
        return bringBack(play, offer.kept);
      case "tryAgain":
        play.say(undefined);
        return offer.retry();
      default:
        return dealAgain(play, offer.deal);
    }
  }
}

/** A refusal is shown to the player where it happens. Anything else is a bug, and must not be hidden. */
function toldAlready(error: unknown): void {
  if (!(error instanceof Refusal || error instanceof KingTutError)) throw error;
}
