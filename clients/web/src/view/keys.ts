import type { Coach } from "../game/coach.js";
import type { Commands } from "./bars.js";
import { moveFocus } from "./focus.js";

export function handleKey(
  event: KeyboardEvent,
  root: ShadowRoot,
  coach: Coach,
  commands: Commands,
): void {
  if (event.altKey) return;
  const modified = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  const action = modified ? chords(event, commands)[key] : shortcuts(coach, commands)[key];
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

function shortcuts(coach: Coach, commands: Commands): Bindings {
  const { play } = coach;
  return {
    d: () => play.turnStock(),
    w: () => play.pick("waste"),
    s: () => play.pick("stock"),
    escape: () => (coach.demo ? coach.stop() : play.putBack()),
    u: commands.undo,
    r: commands.redo,
    h: commands.hint,
    n: commands.newGame,
    "?": commands.help,
  };
}
