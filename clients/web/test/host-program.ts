// A host's program. published.test.js compiles it with nothing beside it but the served types.
import type { GameJson, MoveJson } from "./king-tut-game.js";

const element = document.querySelector("king-tut-game");
if (!element) throw new Error("The page has no game.");

element.noUndo = true;
element.messages = { "action.hint": "Nudge" };
const game: GameJson = await element.newGame({ variant: "pyramid", houseRules: { passes: 2 } });
const moves: MoveJson[] = [...element.moves, ...(game.legalMoves ?? [])];
await element.newGame({ variant: "apophis", houseRules: { cells: 1, scoring: { win: [50, 20] } } });
await element.play({ store: { piles: [0] } });
const { move } = await element.hint();
if (move && element.can("undo")) await element.play(move);

element.addEventListener("kingtut-change", ({ detail }) => {
  if (detail.cause === "move" && detail.move) moves.push(detail.move);
  // @ts-expect-error: there is no such cause.
  if (detail.cause === "shuffle") return;
});
document.addEventListener("kingtut-won", ({ detail }) => detail.game.receipt?.split("."));
window.addEventListener("kingtut-error", ({ detail }) => detail.reason.toLowerCase());
// @ts-expect-error: an action has no game.
element.addEventListener("kingtut-action", ({ detail }) => detail.game);

// @ts-expect-error: the game is read-only.
element.game = game;
// @ts-expect-error: slots are numbers.
element.play({ remove: { slots: ["9H"] } });
// @ts-expect-error: there is no such house rule.
element.newGame({ houseRules: { jokers: 2 } });
// @ts-expect-error: a duration is a string, such as "60s".
element.newGame({ timeAllowed: 60 });
// @ts-expect-error: there is no such action.
element.can("cheat");
// @ts-expect-error: a status has its full name.
game.status = "WON";
// @ts-expect-error: Lit's members are not the host's.
element.requestUpdate();
