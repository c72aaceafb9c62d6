import type { Control } from "../api.js";
import { pressing, type Ui } from "./buttons.js";
import { closeEnding } from "./ending.js";
import { moveFocus, placeOf } from "./table/focus.js";

const CONTROL_KEYS: Record<string, Control> = {
  u: "undo",
  r: "redo",
  h: "hint",
  n: "new",
  "?": "help",
};
const HAS_OWN_KEYS = "input, textarea, select, :read-write, dialog, [popover]";
const OTHER_SCRIPT = /^[^\p{Script=Latin}\p{ASCII}]/u;

export function handleKey(event: KeyboardEvent, root: ShadowRoot, ui: Ui): void {
  const path = event.composedPath() as Element[];
  const within = path.slice(0, path.indexOf(event.currentTarget as Element));
  const isTaken = event.defaultPrevented || within.some((node) => node.matches?.(HAS_OWN_KEYS));
  if (event.altKey || isTaken) return;
  const key = keyOf(event);
  if (ui.actions.coach.demo && key !== "escape") return;
  const modified = event.ctrlKey || event.metaKey;
  const control = modified ? chordOf(key, event.shiftKey) : CONTROL_KEYS[key];
  const run = control ? pressing(ui, control) : !modified && tableKeys(ui, root)[key];
  // The host's own controls keep their arrows.
  const movesFocus = !modified && root.contains(event.target as Node) && moveFocus(root, event.key);
  if (run || movesFocus) event.preventDefault();
  // A held key may run back through the history, but must not burn through the stock.
  if (event.repeat && key === "enter") event.preventDefault();
  if (run && (!event.repeat || control === "undo" || control === "redo")) run();
}

/** On a keyboard for another script, such as Russian, a key stands for its Latin letter. */
function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  if (!OTHER_SCRIPT.test(key) && key !== "Process") return key.toLowerCase();
  return code === "Slash" && shiftKey ? "?" : code.replace(/^(Key|Digit)/, "").toLowerCase();
}

function chordOf(key: string, shift: boolean): Control | undefined {
  if (key !== "z") return undefined;
  return shift ? "redo" : "undo";
}

function tableKeys(ui: Ui, root: ShadowRoot): Record<string, (() => void) | undefined> {
  const { actions } = ui;
  const { hand, coach, play } = actions;
  const piles = play.shown?.table?.piles ?? [];
  const pileKeys = piles.map((_, pile) => [pile + 1, () => hand.pick(`pile${pile}`)]);
  // A king cannot be chosen, since it goes at once, so the key also stores the card in focus.
  const store = () => {
    const focused = root.querySelector<HTMLElement>("[data-card][data-place]:focus");
    hand.store(play.chosen === undefined && focused ? placeOf(focused) : undefined);
  };
  return {
    ...Object.fromEntries(pileKeys),
    c: play.shown?.rules?.cells ? store : undefined,
    d: () => hand.turnStock(),
    w: () => hand.pick("waste"),
    s: () => hand.pick("stock"),
    t: () => actions.readTable(),
    escape: () => {
      if (coach.demo) coach.leaveDemo();
      else if (play.shownResult) closeEnding(ui);
      else hand.putBack();
    },
  };
}
