// The coins live in this page. A site that sells hints keeps them on its server, with the state.
const HINT_PRICE = 10;
const PRIZE = 25;

const table = document.querySelector("king-tut-game");
const buttons = document.querySelectorAll("[data-action]");
const paidGames = new Set();
let coins = 30;
let isAwaitingHint = false;

const actions = {
  new: ({ variant = table.game.variant }) =>
    table.newGame({ variant, winnable: true, assistance: "ASSISTANCE_FULL" }),
  undo: () => table.undo(),
  redo: () => table.redo(),
  restart: () => table.restart(),
  async hint() {
    // A second click, while the first hint is on its way, must not be charged too.
    if (isAwaitingHint) return;
    isAwaitingHint = true;
    const { move } = await table.hint().finally(() => {
      isAwaitingHint = false;
    });
    if (move) coins -= HINT_PRICE;
  },
};

function write(id, text) {
  document.getElementById(id).textContent = text;
}

function isAllowed(action) {
  return table.can?.(action) && (action !== "hint" || coins >= HINT_PRICE);
}

function draw() {
  const { score = 0, moveCount = 0, status } = table.game ?? {};
  const isWon = status === "STATUS_WON";
  write("score", score);
  write("moves", moveCount);
  write("coins", coins);
  write("verdict", isWon ? "You reached the top!" : "No way up from here");
  write(
    "summary",
    isWon ? `${score} points, and ${PRIZE} coins for you.` : "Undo, or try new cards.",
  );
  // A disabled button would drop the keyboard's focus, so these only say that they are.
  for (const button of buttons) button.ariaDisabled = !isAllowed(button.dataset.action);
}

async function press({ currentTarget: { dataset } }) {
  if (!isAllowed(dataset.action)) return;
  write("failure", "");
  try {
    await actions[dataset.action](dataset);
  } catch (failure) {
    showFailure(failure);
  }
  draw();
}

/** A failure's `message` is for developers. A host words it for players by its `reason`. */
function showFailure({ reason, message }) {
  console.warn(reason, message);
  write(
    "failure",
    reason ? "Oops, that did not work." : "We cannot reach the game. Try again soon.",
  );
  draw();
}

for (const button of buttons) button.addEventListener("click", press);
table.addEventListener("kingtut-error", ({ detail }) => {
  // A refusal, such as a wrong pair, has a reason, and the game explains it under the cards.
  if (!detail.reason) showFailure(detail);
});
table.addEventListener("kingtut-change", () => {
  write("failure", "");
  draw();
});
table.addEventListener("kingtut-won", ({ detail: { game } }) => {
  // A win is announced again when it is redone.
  if (!paidGames.has(game.id)) coins += PRIZE;
  paidGames.add(game.id);
  draw();
});
addEventListener("load", () => {
  if (!customElements.get("king-tut-game"))
    showFailure({ reason: "", message: "The script did not load." });
});
draw();
