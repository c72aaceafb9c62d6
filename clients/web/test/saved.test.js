import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  button,
  dealt,
  gameOn,
  heard,
  hostSite,
  makeMoves,
  newPage,
  notice,
  rest,
  SERVER,
  tool,
  visit,
} from "./harness.js";

const GET_GAME = "**/GetGame";
const DRAW = { draw: {} };
const TOO_MANY = { status: 429, json: { code: "resource_exhausted", message: "Too many calls." } };

const site = (t, attributes) =>
  hostSite(
    t,
    `<script src="${SERVER}/king-tut-game.js"></script><king-tut-game ${attributes}></king-tut-game>`,
  );
const token = async () => (await rest("games", { number: "1" })).game.state.sealed;
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

async function movesAt(page, address) {
  await page.goto(new URL(address, SERVER).href);
  await dealt(page);
  return (await gameOn(page)).moveCount;
}

test("a portal's game outlasts a failure to confirm it", async (t) => {
  const page = await visit(await site(t, `state="${await token()}"`));
  await makeMoves(page, [DRAW, DRAW, DRAW]);
  const before = await stored(page);
  const signedOut = { status: 401, json: { code: "unauthenticated", message: "Sign in." } };
  for (const [failure, times, text] of [
    [{ status: 500, body: "oops" }, 1, /500/],
    [signedOut, 1, /Sign in/],
    [TOO_MANY, 4, /Too many calls/],
  ]) {
    await page.route(GET_GAME, (route) => route.fulfill(failure), { times });
    await page.reload();
    assert.match(await notice(page), text);
    assert.deepEqual(await stored(page), before);
    await button(page, "Try again").click();
    assert.equal((await gameOn(page)).moveCount, 3);
  }
});

test("a saved game that is refused for good gives way to the portal's state", async (t) => {
  const address = await site(t, `state="${await token()}"`);
  const page = await visit(address);
  for (const refuse of [
    (route) => route.continue({ postData: { state: { sealed: "nonsense" } } }),
    (route) => route.fulfill({ status: 404, json: { code: "not_found" } }),
    (route) => route.fulfill({ status: 409, json: { code: "aborted" } }),
  ]) {
    await makeMoves(page, [DRAW]);
    await page.route(GET_GAME, refuse, { times: 1 });
    assert.equal(await movesAt(page, address), 0);
  }
});

test("each state keeps its own game", async (t) => {
  const [first, second] = [await token(), await token()];
  const page = await visit(await site(t, `state="${first}"`));
  const movesOf = async (state) => {
    await page.locator("king-tut-game").evaluate((element, state) => {
      element.state = state;
      return element.updateComplete;
    }, state);
    return (await gameOn(page)).moveCount;
  };
  await makeMoves(page, [DRAW, DRAW]);
  assert.equal(await movesOf(second), 0);
  await makeMoves(page, [DRAW]);
  assert.deepEqual([await movesOf(first), await movesOf(second)], [2, 1]);
});

test("the five links last played keep their games", async () => {
  const page = await newPage();
  for (const number of [1, 2, 3, 4, 5]) {
    await movesAt(page, `/?number=${number}`);
    await makeMoves(page, [DRAW]);
  }
  const counts = [];
  for (const number of [1, 6, 1, 3, 2]) counts.push(await movesAt(page, `/?number=${number}`));
  assert.deepEqual(counts, [1, 0, 1, 1, 0]);
});

test("in full storage, an older game makes room for the one in play", async () => {
  const page = await visit("/?number=1");
  await movesAt(page, "/?number=2");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await makeMoves(page, [DRAW]);
  assert.equal(await notice(page), "");
  assert.equal(await movesAt(page, "/?number=2"), 1);
});

test("games stored by release 1.0 still open, with their undo history", async (t) => {
  const sample = await readFile(new URL("stored-1.0.json", import.meta.url), "utf8");
  const items = JSON.parse(sample.replaceAll("https://cards.example.com", SERVER));
  for (const address of [
    await site(t, 'id="lobby" variant="king-tut"'),
    await site(t, 'state="handle"'),
    `${SERVER}/?variant=king-tut&number=1`,
  ]) {
    const page = await newPage();
    await page.addInitScript((items) => {
      for (const [key, value] of Object.entries(items))
        localStorage.setItem(key, JSON.stringify(value));
    }, items);
    assert.equal(await movesAt(page, address), 1);
    await tool(page, "Undo").click();
    assert.deepEqual((await gameOn(page)).table.pyramid, ["KS", "6H", "7C"]);
    assert.deepEqual(await heard(page, "kingtut-error"), []);
  }
});
