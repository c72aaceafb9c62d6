import { Assistance, Loss } from "kingtut-client";
import type { Coach } from "../game/coach.js";
import { redo, rewind, undo } from "../game/history.js";
import { share } from "../game/links.js";
import type { Dialogs } from "./dialog/dialogs.js";

/** What the player may do in this game. What is missing is not offered. */
export type Commands = Partial<
  Record<
    "undo" | "redo" | "restart" | "hint" | "review" | "showWin" | "newGame" | "share" | "help",
    () => void
  >
>;

export interface Context {
  coach: Coach;
  dialogs: Dialogs;
  noUndo: boolean;
  /** Clears the final panel away, so that the answer to a question can be seen. */
  showTable: () => void;
}

export function commandsIn({ coach, dialogs, noUndo, showTable }: Context): Commands {
  const { play } = coach;
  const { session, setup } = play;
  const game = session?.game;
  const ask = (question: () => void) => () => {
    showTable();
    play.turns.wait(question);
  };
  // A portal's page has no API key, and dealing and solving may need one.
  const own = setup.state === undefined;
  const commands: Commands = {};
  if (game) commands.help = () => dialogs.showHelp();
  if (own && play.mayDeal) commands.newGame = () => dialogs.showDealForm(play);
  if (setup.links && session) {
    commands.share = async () => play.say(await share(session, play.variantOf(game)?.rules, !own));
  }
  // Once the time is up, it is up in every earlier position too.
  if (game?.loss === Loss.TIME_UP || !(game || play.mayDeal)) return commands;
  if (game?.assistance !== Assistance.NONE) commands.hint = ask(() => coach.hint());
  if (noUndo) return commands;
  commands.undo = () => undo(play);
  commands.redo = () => redo(play);
  commands.restart = () => rewind(play, 0);
  if (own) commands.review = ask(() => coach.review());
  if (own) commands.showWin = ask(() => coach.showWin());
  return commands;
}
