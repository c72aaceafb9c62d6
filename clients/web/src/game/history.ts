// Going back and forth through the moves of the game on the table. None of it calls the server.
import type { Move, Session } from "kingtut-client";
import type { Cause } from "../api.js";
import { Overtaken } from "../model/failures.js";
import { type Text, text } from "../model/text.js";
import { moveArgs } from "../words/names.js";
import { narrateTable } from "../words/narration.js";
import type { Notice } from "./notices.js";
import type { Play } from "./play.js";

/** Moves a session. It returns what to tell a screen reader, and the move if it was just one. */
type Journey = (session: Session) => Promise<{ narration: Text; move?: Move }>;

export function undo(play: Play): Promise<void> {
  return travel(play, "undo", async (session) => {
    const [move, number] = [session.moves.at(-1), session.game.moveCount];
    await session.undo();
    return { move, narration: [move && text("say.undid", { number, ...moveArgs(session, move) })] };
  });
}

export function redo(play: Play): Promise<void> {
  return travel(play, "redo", async (session) => {
    const before = { game: session.game, slots: session.slots };
    await session.redo();
    const [move, number] = [session.moves.at(-1), session.game.moveCount];
    return { move, narration: [move && text("say.redid", { number, ...moveArgs(before, move) })] };
  });
}

export function restart(play: Play): Promise<void> {
  return travel(play, "restart", backTo(0));
}

/** Undoes all but the first `count` moves, and then shows `advice`. */
export async function goBack(play: Play, count: number, advice: Notice | undefined): Promise<void> {
  await travel(play, "undo", backTo(count));
  play.say(play.notice ?? advice);
}

/** A portal's game may have been opened after some moves, so its start need not be the deal. */
function backTo(count: number): Journey {
  return async (session) => {
    while (session.moves.length > count) await session.undo();
    return { narration: text("say.wentBack", { number: session.game.moveCount }) };
  };
}

function travel(play: Play, cause: Cause, go: Journey): Promise<void> {
  return play.turns.next(async () => {
    const { session } = play;
    if (!session) throw new Overtaken();
    const before = session.game;
    const { narration, move } = await go(session);
    play.clearHand();
    play.listener.moving({ before, after: session.game, events: [] });
    play.changed({ cause, move }, [narration, narrateTable(session)]);
  });
}
