// What the portal's pages do in the browser: load the game, record a win and keep time.
const RETRY_MS = 3000;
const PATIENCE_MS = 30_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function say(text, tone = "") {
  Object.assign(document.getElementById("message"), { textContent: text, className: tone });
}

/** The component comes from the game server, which may be away. */
function loadComponent(src) {
  const script = Object.assign(document.createElement("script"), { src });
  script.onload = () => say("");
  script.onerror = () => {
    script.remove();
    say("The game server is away. Trying again…");
    setTimeout(loadComponent, RETRY_MS, src);
  };
  document.head.append(script);
}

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

async function refreshLeaderboard() {
  const board = document.getElementById("leaderboard");
  const response = await fetch(board.dataset.source).catch(() => undefined);
  if (response?.ok) board.innerHTML = await response.text();
}

/** Counts down from the portal's own figure, so a device whose clock is wrong loses no time. */
async function countDown(timer) {
  const end = Date.now() + timer.dataset.seconds * 1000;
  for (let left = end - Date.now(); left > 0; left = end - Date.now()) {
    const seconds = Math.ceil(left / 1000);
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    const digits = parts.map((part) => String(Math.floor(part)).padStart(2, "0"));
    timer.textContent = digits.join(":").replace(/^(00:)?0?/, "");
    await pause(left % 1000 || 1000);
  }
  location.replace(timer.dataset.then);
}

const table = document.querySelector("king-tut-game");
if (table) {
  loadComponent(table.dataset.script);
  table.addEventListener("kingtut-won", async (event) => {
    // The portal has to be told of a daily win. Any other it saw happen.
    if (table.dataset.mode === "daily") await record(event.detail.game.receipt);
    else say("Your win is on the leaderboard.", "good");
    await refreshLeaderboard();
  });
}
document.querySelectorAll("[role=timer]").forEach(countDown);
for (const time of document.querySelectorAll("time")) {
  const style = { weekday: "short", hour: "numeric", minute: "2-digit" };
  time.textContent = new Date(time.dateTime).toLocaleString([], style);
}
