// Keeps a page up to date without leaving it, so that an outage never ends on an error page.
//
// If <main> has `data-source`, that address is fetched every `data-every` seconds, and when a
// countdown ends. Each element with `data-live` is then replaced by its namesake, if that differs:
// in the attribute's value if it has one, or else in its HTML.
const TICK_MS = 200;
const RETRY_MS = 1000;
const PATIENCE_MS = 15_000;

/** The version of each live part on screen, by its id. */
const versions = new Map();
/** How far the portal's clock is ahead of this device's, which may be wrong. */
let lead = 0;
/** When the portal was last heard from, and how long after that to ask again. */
let heardAt = 0;
let interval = 0;
let question;

/** Asks the portal now. The answer to an earlier question would be stale, so it is dropped. */
export async function refresh() {
  question?.abort();
  const own = new AbortController();
  question = own;
  const askedAt = Date.now();
  const page = await fetchPage(own.signal);
  if (own.signal.aborted) return;
  question = undefined;
  if (!page) waitOut("The portal cannot be reached.");
  else if (kindOf(page) === "waiting") waitOut("The game is not answering.");
  else if (kindOf(page) === kindOf(document)) show(page, askedAt);
  // The wait is over, or the player has signed out in another tab.
  else reload();
}

async function fetchPage(dropped) {
  try {
    const signal = AbortSignal.any([dropped, AbortSignal.timeout(PATIENCE_MS)]);
    const response = await fetch(document.querySelector("main").dataset.source, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A gateway's error page has no such element.
    return page.getElementById("outage") ? page : undefined;
  } catch {
    return undefined;
  }
}

const kindOf = (page) => page.querySelector("main").dataset.page;

function reload() {
  askIn(PATIENCE_MS);
  location.reload();
}

function show(page, askedAt) {
  const { now, every } = page.querySelector("main").dataset;
  for (const part of page.querySelectorAll("[data-live]")) {
    const version = part.dataset.live || part.outerHTML;
    const hasChanged = versions.has(part.id) && versions.get(part.id) !== version;
    if (hasChanged) document.getElementById(part.id).replaceWith(part);
    versions.set(part.id, version);
  }
  if (now) setClock(Date.parse(now), askedAt);
  // Chance keeps a crowd from asking in step.
  const usual = every * 1000 * (0.75 + Math.random() / 2);
  askIn(Math.min(usual, ...timers().map(timeLeft)));
  document.getElementById("outage").textContent = "";
  showLocalTimes();
  showCountdowns();
  document.dispatchEvent(new Event("portal-refresh"));
}

/** The portal read its clock between the question and now, and the tab may have slept since. */
function setClock(portalTime, askedAt) {
  const [least, most] = [portalTime - Date.now(), portalTime - askedAt];
  lead = Math.min(Math.max(lead, least), most);
}

function waitOut(trouble) {
  document.getElementById("outage").textContent = `${trouble} Trying again…`;
  askIn(RETRY_MS);
}

export function askIn(ms) {
  heardAt = Date.now();
  interval = ms;
}

/** Timeouts stand still while a page sleeps or waits for Back, so each tick reads the clock. */
function tick() {
  showCountdowns();
  // The clock may also have been set back.
  const isDue = Math.abs(Date.now() - heardAt) >= interval;
  if (isDue && !question && !document.hidden) refresh();
}

const timers = () => [...document.querySelectorAll("[data-until]")];
const timeLeft = (timer) => Math.max(0, Date.parse(timer.dataset.until) - Date.now() - lead);

function showCountdowns() {
  for (const timer of timers()) {
    const seconds = Math.ceil(timeLeft(timer) / 1000);
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    const digits = parts.map((part) => String(Math.floor(part)).padStart(2, "0"));
    timer.textContent = digits.join(":").replace(/^(00:)?0?/, "");
  }
}

function showLocalTimes() {
  const style = { weekday: "short", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}

if (document.querySelector("main[data-source]")) {
  show(document, Date.now());
  // The page may have been slow to load, so its time is checked at once.
  if (timers().length) askIn(0);
  setInterval(tick, TICK_MS);
}
