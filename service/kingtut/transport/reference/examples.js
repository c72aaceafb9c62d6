// Sends the examples to this server, and carries the reader's game from one to the next.
const base = new URL(".", location.href).href.slice(0, -1);
const keyInput = document.getElementById("api-key");
const examples = [...document.querySelectorAll(".example")];

const LIMITED_DEAL = { number: "1", houseRules: { challenge: { moveLimit: 60 } } };
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

// What a call may require of a game, and what to tell the reader of a game that falls short.
const UNFINISHED = { test: (game) => game.legalMoves.length > 0, otherwise: "is over" };
const NOT_WON = { test: (game) => game.status !== "STATUS_WON", otherwise: "is won" };
const SEALED = { test: (game) => game.state.sealed, otherwise: "is open" };
const LIMITED = {
  test: (game) => Object.values(raisedLimits(game)).some(Boolean),
  otherwise: "has no limit that can be raised",
};
const HINTS = {
  test: (game) => game.assistance !== "ASSISTANCE_NONE",
  otherwise: "was dealt with ASSISTANCE_NONE",
};
const FULL_HELP = {
  test: (game) => game.assistance === "ASSISTANCE_FULL",
  otherwise: "was dealt without ASSISTANCE_FULL",
};

/** The calls that take a game: what each requires of it, and any other fields that depend on it. */
const TAKERS = {
  GetGame: { requires: [] },
  ApplyMoves: { requires: [UNFINISHED], fields: firstMove },
  ExtendGame: { requires: [SEALED, NOT_WON, LIMITED], fields: raisedLimits },
  Solve: { requires: [FULL_HELP] },
  Hint: { requires: [HINTS, UNFINISHED] },
  RateMoves: { requires: [FULL_HELP] },
  ReviewGame: { requires: [FULL_HELP, UNFINISHED], fields: firstMove },
  RateDeal: { requires: [FULL_HELP] },
};

function firstMove(game) {
  return { moves: game.legalMoves.slice(0, 1) };
}

/** Each limit of a game, a little higher, or undefined if it is absent or near its maximum. */
function raisedLimits({ rules, clock }) {
  const raised = (limit, step, most) => (limit && limit + step <= most ? limit + step : undefined);
  const latestEnd = Date.parse(clock?.dealtAt) + 366 * DAY;
  const end = raised(Date.parse(clock?.expiresAt), 5 * MINUTE, latestEnd);
  return {
    expiresAt: end && new Date(end).toISOString(),
    moveLimit: raised(rules.challenge?.moveLimit, 5, 2000),
    passes: raised(rules.passes, 1, rules.wastePiles > 1 ? 10 : 100),
  };
}

const editor = (example) => example.querySelector("textarea");
const apiKey = () => keyInput.value.trim();

/** The edited request on one line. JSON has no line ends inside a string, so it means the same. */
const requestText = (example) => editor(example).value.trim().replace(/\n\s*/g, " ");

/** Text that a shell reads unchanged between single quotes. */
const forShell = (text) => text.replaceAll("'", "'\\''");

/** Indented JSON, in which a list of cards or slots stays on one line. */
function laidOut(value) {
  const onOneLine = (list) => list.replace(/,\n */g, ", ").replace(/\n */g, "");
  return JSON.stringify(value, null, 2).replace(/\[\n[^[\]{}]*\]/g, onOneLine);
}

/** The value of some JSON, or null for a query or a body that the reader is still writing. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Brings the curl commands, and the buttons that wait for a key, up to date with what is typed. */
function refresh() {
  const keyOption = apiKey() && ` \\\n  -H 'X-Api-Key: ${forShell(apiKey())}'`;
  for (const example of examples) {
    example.querySelector(".origin").textContent = forShell(base);
    example.querySelector(".key").textContent = keyOption;
    example.querySelector(".sent").textContent = forShell(requestText(example));
  }
  for (const button of document.querySelectorAll("button.keyed")) button.disabled = !apiKey();
}

/** The state of the game that each example last took, as JSON. */
const carried = new Map();
const stateIn = (text) => JSON.stringify(parsed(text)?.state);

/** Whether the reader has put a state of their own into an example, which must not be lost. */
function isHandWritten(example) {
  const { value, defaultValue } = editor(example);
  const state = stateIn(value);
  return !state || (state !== stateIn(defaultValue) && state !== carried.get(example));
}

/** Puts a game into an example if its call would accept it, and returns a note on the outcome. */
function offer(game, example, mayOverwrite) {
  const { requires, fields } = TAKERS[example.dataset.call];
  if (!mayOverwrite && isHandWritten(example)) return "This keeps what you wrote, until Reset.";
  const unmet = requires.find(({ test }) => !test(game));
  if (unmet) {
    const kept = carried.has(example) ? "an earlier state" : "its own state";
    return `This keeps ${kept}, since your latest game ${unmet.otherwise}.`;
  }
  const request = { ...parsed(editor(example).value), state: game.state, ...fields?.(game) };
  editor(example).value = laidOut(request);
  carried.set(example, JSON.stringify(game.state));
  return "This holds your latest game.";
}

/** Offers a game to each call's first example. The later ones show cases of their own. */
function follow(game, sender) {
  for (const call of Object.keys(TAKERS)) {
    const example = examples.find(({ dataset }) => dataset.call === call);
    example.querySelector(".note").textContent = offer(game, example, example === sender);
  }
  refresh();
}

function fetchReply({ method, path }, text) {
  const headers = apiKey() ? { "X-Api-Key": apiKey() } : {};
  if (method === "GET") return fetch(`${base}${path}?${text}`, { headers });
  headers["Content-Type"] = "application/json";
  return fetch(base + path, { method, headers, body: text });
}

/** Makes a call and shows its reply under an example. It returns the reply's game, if any. */
async function send(example, route, text) {
  const status = example.querySelector("[role=status]");
  const shown = example.querySelector(".reply");
  status.textContent = "Sending…";
  shown.hidden = true;
  try {
    const response = await fetchReply(route, text);
    const reply = await response.json();
    shown.textContent = laidOut(reply);
    shown.hidden = false;
    status.textContent = `HTTP ${response.status}`;
    return reply.game;
  } catch (error) {
    status.textContent = `The call failed: ${error.message}`;
  }
}

async function sendExample(example) {
  const { value, defaultValue } = editor(example);
  // The tiny position that an example comes with must not displace the reader's game.
  const isIllustration = value === defaultValue && parsed(value)?.state?.position;
  const game = await send(example, example.dataset, requestText(example));
  if (game && !isIllustration) follow(game, editor(example).value === value ? example : null);
}

async function dealToExtend(example) {
  const newGame = examples.find(({ dataset }) => dataset.call === "NewGame");
  const game = await send(example, newGame.dataset, JSON.stringify(LIMITED_DEAL));
  if (!game) return;
  reset(example);
  follow(game, example);
  example.querySelector("[role=status]").textContent = "Dealt. Send extends it.";
}

function reset(example) {
  example.reset();
  carried.delete(example);
  example.querySelector(".reply").hidden = true;
  for (const line of example.querySelectorAll(".note, [role=status]")) line.textContent = "";
  refresh();
}

refresh();
document.addEventListener("input", refresh);
for (const example of examples) {
  example.addEventListener("submit", (event) => {
    event.preventDefault();
    sendExample(example);
  });
  example.querySelector(".reset").addEventListener("click", () => reset(example));
  example.querySelector(".deal")?.addEventListener("click", () => dealToExtend(example));
}
