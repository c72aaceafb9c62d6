// The one place that says whether an action is allowed, whoever asks for it.
import { Assistance, DealKind, type Game, Loss, type Session, Status } from "kingtut-client";
import type { Control } from "../api.js";
import { Refusal } from "../model/failures.js";
import { isOver } from "../model/places.js";
import { text } from "../model/text.js";
import { standing } from "../words/narration.js";
import { canBeShared } from "./links.js";
import type { Play } from "./play.js";

export type Action = Control | "move";

export const CONTROLS: readonly Control[] = [
  "new",
  "undo",
  "redo",
  "restart",
  "hint",
  "review",
  "solution",
  "share",
  "help",
];

/** These take moves back, or show what taking them back would find out. */
const RETRACE: Action[] = ["undo", "redo", "restart", "review", "solution"];
/** These deal or solve. That may need an API key, which a portal's page does not have. */
const OWN_GAMES_ONLY: Action[] = ["new", "review", "solution", "share"];

const NO_GAME = new Refusal("NO_GAME", text("cannot.noGame"));
const NO_UNDO = new Refusal("NO_UNDO", text("cannot.noUndo"));
const DEALT_BY_HOST = new Refusal("DEALT_BY_HOST", text("cannot.dealtByHost"));
const NEEDS_KEY = new Refusal("API_KEY_REQUIRED", text("problem.needsKey"));
const NO_HELP = new Refusal("ASSISTANCE_NOT_ALLOWED", text("refusal.ASSISTANCE_NOT_ALLOWED"));
const NOT_SHARED = new Refusal("NOT_SHARED", text("cannot.share"));
const NOTHING_TO_UNDO = new Refusal("NOTHING_TO_UNDO", text("cannot.undo"));
const NOTHING_TO_REDO = new Refusal("NOTHING_TO_REDO", text("cannot.redo"));
const WIN_STANDS = new Refusal("GAME_OVER", text("cannot.undoTimedWin"));

/** Why `action` cannot be done now; undefined if it can. */
export function refusalOf(action: Action, play: Play): Refusal | undefined {
  const lasting = ruledOut(action, play);
  if (lasting || action === "new") return lasting;
  return play.session ? notNow(action, play.session) : NO_GAME;
}

/** Whether the player has a button and a key for it, though they may be out of use just now. */
export function isOffered(control: Control, play: Play): boolean {
  return play.limits().controls.includes(control) && !ruledOut(control, play);
}

/** Why `action` cannot be done in this game, however it goes on. */
function ruledOut(action: Action, play: Play): Refusal | undefined {
  const { setup, session, mayDeal } = play;
  if (setup.state !== undefined && OWN_GAMES_ONLY.includes(action)) return DEALT_BY_HOST;
  if (play.limits().noUndo && RETRACE.includes(action)) return NO_UNDO;
  if (action === "new") return mayDeal ? undefined : NEEDS_KEY;
  if (action === "share")
    return setup.links && session && canBeShared(session) ? undefined : NOT_SHARED;
  if (!session) return action === "help" || !mayDeal ? NO_GAME : undefined;
  if (action === "help") return undefined;
  const { game } = session;
  // Once the time is up, it is up in every earlier position too.
  if (game.loss === Loss.TIME_UP) return new Refusal("TIME_UP", standing(game));
  return allowsHelp(game, action) ? undefined : NO_HELP;
}

function allowsHelp({ assistance, deal }: Game, action: Action): boolean {
  if (assistance === Assistance.FULL) return true;
  if (action === "hint") return assistance !== Assistance.NONE;
  if (action !== "review" && action !== "solution") return true;
  // For a daily deal, these two explain when the player can have them.
  return assistance === Assistance.HINTS && deal?.kind === DealKind.DAILY;
}

function notNow(action: Action, { game, canUndo, canRedo }: Session): Refusal | undefined {
  const isWon = game.status === Status.WON;
  const gameOver = () => new Refusal("GAME_OVER", standing(game));
  switch (action) {
    case "undo":
    case "restart":
      // The clock would run on in the earlier position, and the win would be lost to it.
      if (isWon && game.clock) return WIN_STANDS;
      return canUndo ? undefined : NOTHING_TO_UNDO;
    case "redo":
      return canRedo ? undefined : NOTHING_TO_REDO;
    case "move":
    case "hint":
      return isOver(game) ? gameOver() : undefined;
    case "review":
    case "solution":
      return isWon ? gameOver() : undefined;
    default:
      return undefined;
  }
}
