import { type Game, KingTutError, type Move, type Session } from "kingtut-client";
import { blamingServer, mayPass, Overtaken } from "../model/failures.js";
import { foresee, foreseenEvent } from "../model/foresight.js";
import { asLegal, isOver, isSameTable } from "../model/places.js";
import { narrateMove } from "../words/narration.js";
import type { Play } from "./play.js";
import type { Watch } from "./watch.js";

/**
 * Makes moves. One that the server has listed as legal is shown at once. Any other is sent all the
 * same, so that the server says what is wrong.
 */
export class Mover {
  constructor(
    readonly play: Play,
    readonly watch: Watch,
  ) {}

  /** `game` is the one on screen. `refused` follows the news that the rules do not allow it. */
  make(game: Game, move: Move, refused?: () => void): Promise<void> {
    const { play } = this;
    const legal = asLegal(game, move);
    if (!legal) return play.turns.next(this.#sending(move, refused));
    play.pending.push(legal);
    play.chosen = undefined;
    play.say(undefined);
    const events = [foreseenEvent(game, legal)];
    play.listener.moving({ before: game, after: play.shown ?? game, events });
    return play.turns.call(this.#sending(legal));
  }

  /** If the work is tried again, it makes the move only on the table that it was meant for. */
  #sending(move: Move, refused?: () => void): () => Promise<void> {
    let meantFor: Game | undefined;
    return () => {
      const { session } = this.play;
      meantFor ??= session?.game;
      if (!session || !meantFor || !isSameTable(session.game, meantFor)) throw new Overtaken();
      return this.#send(session, move, refused);
    };
  }

  async #send(session: Session, move: Move, refused?: () => void): Promise<void> {
    const { play } = this;
    const before = session.game;
    try {
      await session.play(move);
    } catch (error) {
      if (session !== play.session) throw new Overtaken();
      const failure = asLegal(before, move) ? blamingServer(error) : error;
      throw await this.#takeBack(before, failure, refused);
    }
    if (session !== play.session) throw new Overtaken();
    const shown = play.pending.reduce(foresee, before);
    const wasShown = play.pending.shift() !== undefined;
    if (isOver(session.game)) play.turns.drop();
    if (isOver(session.game) || !wasShown) play.clearHand();
    const { events } = session;
    const unseen = events.slice(wasShown ? 1 : 0);
    play.listener.moving({ before: shown, after: play.shown ?? shown, events: unseen });
    play.changed({ cause: "move", move, events }, narrateMove(before, session));
    if (session !== play.session) throw new Overtaken();
  }

  /** Returns the failure to pass on. */
  async #takeBack(game: Game, error: unknown, refused?: () => void): Promise<unknown> {
    const { play } = this;
    const wasShown = play.pending.length > 0;
    // What was clicked since relied on this move.
    if (wasShown || mayPass(error)) play.turns.drop();
    if (wasShown) {
      play.listener.moving({ before: play.shown, after: game, events: [] });
      play.clearHand();
    }
    if (await this.watch.explains(error, wasShown)) {
      return new Overtaken((error instanceof KingTutError && error.reason) || undefined);
    }
    if (refused && !mayPass(error)) play.turns.next(refused);
    return error;
  }
}
