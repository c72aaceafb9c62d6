// Going back and forth through the moves of the game on the table. None of it calls the server.
import type { Session } from "kingtut-client";
import { moveText } from "../words/names.js";
import { narrateTable } from "../words/narration.js";
import type { Notice } from "./notices.js";
import type { Play } from "./play.js";

export function undo(play: Play): void {
  travel(play, async (session) => {
    const move = session.moves.at(-1);
    if (!move || !(await session.undo())) return "Nothing to undo.";
    return `Undid move ${session.game.moveCount + 1}: ${moveText(session, move)}.`;
  });
}

export function redo(play: Play): void {
  travel(play, async (session) => {
    const before = { game: session.game, slots: session.slots };
    const move = (await session.redo()) && session.moves.at(-1);
    if (!move) return "Nothing to redo.";
    return `Redid move ${session.game.moveCount}: ${moveText(before, move)}.`;
  });
}

/** Undoes all but the first `count` moves, and then shows `notice`. Redo brings them back. */
export function rewind(play: Play, count: number, notice?: Notice): void {
  const back = async (session: Session) => {
    while (session.moves.length > count) await session.undo();
    return count ? `Back after move ${count}.` : "Back at the deal.";
  };
  travel(play, back, notice);
}

/** `go` returns what to tell a screen reader. */
function travel(play: Play, go: (session: Session) => Promise<string>, notice?: Notice): void {
  play.turns.wait(async () => {
    const { session } = play;
    if (!session || play.follow()) return;
    const before = session.game;
    const narration = await go(session);
    if (session.game === before) return play.narrate(narration);
    play.hand.reset();
    play.listener.moving({ before, after: session.game, events: [] });
    play.changed(`${narration} ${narrateTable(session)}`);
    play.say(play.notice ?? notice);
  });
}
