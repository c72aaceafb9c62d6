// The page in clients/examples/host, served as plain files from another origin.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  call,
  DRAW,
  gameOn,
  heard,
  hostSite,
  makeMoves,
  newPage,
  routeOnce,
  SERVER,
  solution,
  visit,
} from "./harness.js";

const FOLDER = new URL("../../examples/host/", import.meta.url);
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** The example's address. Its first deal is one with a short win. */
async function example(t) {
  const site = await hostSite(t, "", (request, response) => {
    const name = request.url.slice(1);
    if (!readdirSync(FOLDER).includes(name)) return response.writeHead(404).end();
    const text = readFileSync(new URL(name, FOLDER), "utf8")
      .replaceAll("http://localhost:8080", SERVER)
      .replace("<king-tut-game ", '<king-tut-game deal="number=28" ');
    response.writeHead(200, { "content-type": TYPES[extname(name)] }).end(text);
  });
  return `${site}index.html`;
}

const shows = (page, id, text) => page.locator(`#${id}:text-is("${text}")`).waitFor();

/** The component's own buttons, cards aside. `turn` draws, and `round` closes the panel. */
const ownButtons = (page) =>
  page.locator(".game button:not(.card)").evaluateAll((all) => all.map((it) => it.classList[0]));

test("a game is won on the host's cards, and its prize is paid once", async (t) => {
  const page = await visit(await example(t));
  await page.locator('button.card img[src*="cards.svg#"]').nth(27).waitFor();
  assert.equal(await page.locator(".card svg.art").count(), 0);
  assert.deepEqual(await ownButtons(page), ["turn"]);
  await assertAccessible(page);

  const moves = await solution({ number: "28" });
  await makeMoves(page, moves.slice(0, 2));
  await page
    .locator("king-tut-game")
    .evaluate((game, moves) => Promise.all(moves.map((it) => game.play(it))), moves.slice(2, -1));
  await makeMoves(page, moves.slice(-1));
  await page.getByRole("heading", { name: "You reached the top!" }).waitFor();
  await shows(page, "score", (await gameOn(page)).score);
  await shows(page, "coins", 55);
  assert.deepEqual(await ownButtons(page), ["turn", "round"]);
  await assertAccessible(page);

  await button(page, "Undo").click();
  await button(page, "Redo").click();
  await shows(page, "moves", moves.length);
  assert.equal((await heard(page, "kingtut-won")).length, 2);
  await shows(page, "coins", 55);
  await button(page, "Play again").click();
  await shows(page, "moves", 0);
  assert.deepEqual(await heard(page, "kingtut-error"), []);
});

test("the host's buttons work, and a hint is charged only when it is given", async (t) => {
  const page = await visit(await example(t));
  for (const name of ["Undo", "Redo", "Restart"]) assert.ok(await button(page, name).isDisabled());
  await makeMoves(page, [DRAW, DRAW]);
  for (const [name, moveCount] of Object.entries({ Undo: 1, Redo: 2, Restart: 0 })) {
    await button(page, name).click();
    await shows(page, "moves", moveCount);
  }

  const hint = button(page, "Hint for 10 coins");
  await routeOnce(page, "**/Hint", (route) =>
    route.fulfill({ status: 400, json: { code: "invalid_argument" } }),
  );
  await hint.click();
  await page.locator("#failure:not(:empty)").waitFor();
  await shows(page, "coins", 30);
  for (const coins of [20, 10, 0]) {
    await hint.click();
    await shows(page, "coins", coins);
  }
  await page.locator(".marked").first().waitFor();
  assert.ok(await hint.isDisabled());
  assert.equal(await page.locator("#failure").textContent(), "");

  await button(page, "New foggy peak").click();
  await page.waitForFunction(() => window.heard.at(-1).game?.variant === "dark-pyramid");
  assert.deepEqual(await ownButtons(page), ["turn"]);
});

test("the page says so when the server is away", async (t) => {
  const page = await newPage();
  await page.route(`${SERVER}/**`, (route) => route.abort());
  await page.goto(await example(t));
  await page.getByRole("alert").getByText("We cannot reach the game.").waitFor();
  assert.ok(await button(page, "New sunny peak").isDisabled());
});

test("piles, a reserve and a cell show on the host's cards", async (t) => {
  const page = await visit(await example(t));
  const houseRules = { reserve: 7, cells: 1 };
  await call(page, "newGame", { variant: "apophis", number: "1", houseRules });
  await makeMoves(page, [DRAW, { store: { slots: [], piles: [1] } }]);
  await page.locator('.cells img[src$="#8H"]').waitFor();
  await shows(page, "moves", "2");
  await assertAccessible(page);
});
