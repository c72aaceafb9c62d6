// A level's page. The portal decides on coins and stars, and this script only asks and shows.
import { refresh } from "./live.js";
import { say } from "./table.js";

const PATIENCE_MS = 15_000;

const table = () => document.querySelector("king-tut-game");
const coins = () => Number(document.getElementById("purse").dataset.coins);
const handle = () => table().game?.state.sealed ?? table().getAttribute("state");
const gameIdIn = (handle) => handle.split(".")[0];

let isWaiting = false;

const actions = {
  hint: {
    isPossible: () => table().can?.("hint"),
    // This calls the portal's own Hint route, and shows the hint or the refusal under the cards.
    run: () => table().hint().catch(console.warn),
  },
  extend: {
    isPossible: () => table().game?.loss === "LOSS_OUT_OF_MOVES",
    run: () => ask("/campaign/attempts/extend"),
  },
  restart: {
    isPossible: () => true,
    run: () => ask("/campaign/attempts/give-up"),
  },
};

/** The request names the turn, so sending it twice changes the game, and charges, only once. */
async function ask(path) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ state: { sealed: handle() } }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { message } = await response.json();
    if (!response.ok) say(message);
  } catch {
    say("The portal did not answer. Try again: you never pay twice.");
  }
}

async function press({ target, detail: clicks }) {
  const action = actions[target.closest("[data-action]")?.dataset.action];
  // The second half of a double click may land on another button, since the first moves them.
  if (!action?.isPossible() || isWaiting || clicks > 1) return;
  say("");
  isWaiting = true;
  drawButtons();
  await action.run();
  await refresh();
  isWaiting = false;
  drawButtons();
  table().focus({ preventScroll: true });
}

function drawButtons() {
  for (const button of document.querySelectorAll("[data-action]")) {
    const { action, price = 0 } = button.dataset;
    button.hidden = !actions[action].isPossible();
    // A disabled button would drop the keyboard's focus, so this only says that it is.
    button.ariaDisabled = isWaiting || coins() < price;
  }
}

/** Opens the portal's game if it is a new attempt, or has been given more moves, in any tab. */
function followPortal() {
  const latest = document.getElementById("ending").dataset.handle;
  const isNewAttempt = gameIdIn(latest) !== gameIdIn(handle());
  const hasGoneOn = actions.extend.isPossible() && latest !== handle();
  if (isNewAttempt || hasGoneOn) {
    table().setAttribute("state", latest);
    say("");
  }
  drawButtons();
}

document.addEventListener("click", press);
document.addEventListener("portal-refresh", followPortal);
document.addEventListener("kingtut-change", ({ detail: { game } }) => {
  drawButtons();
  // The portal fills the panel of a finished game.
  if (game.status !== "STATUS_PLAYING") refresh();
});
document.addEventListener("kingtut-error", ({ detail: { reason } }) => {
  // The key that sealed this attempt has been retired. The level needs only its seed.
  if (reason === "INVALID_STATE")
    say("Start over to play this level. Your stars and coins are kept.");
  else if (!reason) refresh();
});
drawButtons();
