// Sends the examples to this server, and carries the visitor's game from one to the next.
const base = new URL(".", location.href).href.slice(0, -1);
const keyInput = document.getElementById("api-key");
const examples = [...document.querySelectorAll(".example")];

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

function showCommands() {
  const keyOption = apiKey() && ` \\\n  -H 'X-Api-Key: ${forShell(apiKey())}'`;
  for (const example of examples) {
    example.querySelector(".origin").textContent = forShell(base);
    example.querySelector(".key").textContent = keyOption;
    example.querySelector(".sent").textContent = forShell(requestText(example));
  }
}

/** Puts a game's state, and its first legal move, into each example that takes them. */
function follow(game) {
  for (const example of examples) {
    let request;
    try {
      request = JSON.parse(editor(example).value);
    } catch {
      continue; // A query, or a body that the visitor is still writing.
    }
    if (!request?.state) continue;
    request.state = game.state;
    if (request.moves) request.moves = game.legalMoves.slice(0, 1);
    editor(example).value = laidOut(request);
  }
  showCommands();
}

function call(example) {
  const { method, path } = example.dataset;
  const headers = apiKey() ? { "X-Api-Key": apiKey() } : {};
  if (method === "GET") return fetch(`${base}${path}?${requestText(example)}`, { headers });
  headers["Content-Type"] = "application/json";
  return fetch(base + path, { method, headers, body: requestText(example) });
}

async function send(example) {
  const status = example.querySelector("[role=status]");
  const shown = example.querySelector(".reply");
  status.textContent = "Sending…";
  shown.hidden = true;
  try {
    const response = await call(example);
    const reply = await response.json();
    shown.textContent = laidOut(reply);
    shown.hidden = false;
    status.textContent = `HTTP ${response.status}`;
    if (reply.game) {
      follow(reply.game);
      status.textContent += ". The examples hold this game.";
    }
  } catch (error) {
    status.textContent = `The call failed: ${error.message}`;
  }
}

showCommands();
document.addEventListener("input", showCommands);
document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
