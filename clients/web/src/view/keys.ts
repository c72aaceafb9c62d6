import type { Coach } from "../game/coach.js";
import { narrateTable } from "../words/narration.js";
import type { Commands } from "./commands.js";
import { moveFocus } from "./table/focus.js";

/** `closePanel` is given while the final panel is up. */
export function handleKey(
  event: KeyboardEvent,
  root: ShadowRoot,
  coach: Coach,
  commands: Commands,
  closePanel: (() => void) | undefined,
): void {
  if (event.altKey || event.target instanceof HTMLInputElement) return;
  const modified = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  const action = (modified ? chords(event, commands) : shortcuts(coach, commands, closePanel))[key];
  if (coach.demo && key !== "escape") return;
  if (action || (!modified && moveFocus(root, event.key))) event.preventDefault();
  // A held key may run back through the history, but must not burn through the stock.
  if (event.repeat && key === "enter") event.preventDefault();
  if (!event.repeat || action === commands.undo || action === commands.redo) action?.();
}

type Bindings = Record<string, (() => void) | undefined>;

function chords(event: KeyboardEvent, { undo, redo }: Commands): Bindings {
  return { z: event.shiftKey ? redo : undo };
}

function shortcuts(coach: Coach, commands: Commands, closePanel?: () => void): Bindings {
  const { play } = coach;
  const { hand } = play;
  return {
    d: () => hand.turnStock(),
    w: () => hand.pick("waste"),
    s: () => hand.pick("stock"),
    t: () => play.turns.wait(() => play.session && play.narrate(narrateTable(play.session))),
    escape: closePanel ?? (() => (coach.demo ? coach.leaveDemo() : hand.putBack())),
    u: commands.undo,
    r: commands.redo,
    h: commands.hint,
    n: commands.newGame,
    "?": commands.help,
  };
}
