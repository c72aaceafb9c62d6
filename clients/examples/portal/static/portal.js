// What the page of a daily game, a ranked game or a tournament does about its game.
import { askIn, refresh } from "./live.js";
import { say } from "./table.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 30_000;
/** How long a finished table is left for the player to see. */
const LAST_LOOK_MS = 2500;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends a receipt until the portal accepts or refuses it. Sending one twice is harmless. */
async function record(receipt) {
  say("Recording your win…", "good");
  for (;;) {
    try {
      const response = await fetch("/daily/wins", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ receipt }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const { message } = await response.json();
      if (response.ok) return say(message, "good");
      if (response.status < 429) return say(`This win was not recorded. ${message}`);
    } catch {
      // No answer, or a gateway's page in place of one.
    }
    say("Your win is not recorded yet. Keep this page open: trying again…");
    await pause(RETRY_MS);
  }
}

document.addEventListener("kingtut-won", async ({ target: table, detail: { game } }) => {
  // The portal has to be told of a daily win. Any other it saw happen.
  if (table.dataset.mode === "daily") await record(game.receipt);
  else if (!game.extended) say("Your win is on the leaderboard.", "good");
});
document.addEventListener("kingtut-change", ({ detail: { game } }) => {
  if (game.status !== "STATUS_PLAYING") askIn(LAST_LOOK_MS);
});
// A refusal without a reason is the portal's own, such as "This game has closed."
document.addEventListener("kingtut-error", ({ detail }) => detail.reason || refresh());

// "/ranked" means another round tomorrow, so a reload or Back needs the address of this one.
history.replaceState(null, "", document.querySelector("main").dataset.source);
