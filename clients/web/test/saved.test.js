import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  button,
  configure,
  DRAW,
  dealt,
  gameOn,
  heard,
  makeMoves,
  movesAt,
  newPage,
  notice,
  rest,
  routeOnce,
  row,
  SERVER,
  settled,
  siteWith,
  tool,
  visit,
} from "./harness.js";

const GET_GAME = "**/GetGame";
const TOO_MANY = { status: 429, json: { code: "resource_exhausted", message: "Too many calls." } };

const token = async () => (await rest("games", { number: "1" })).game.state.sealed;
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

async function pageWithStored(name) {
  const sample = await readFile(new URL(name, import.meta.url), "utf8");
  const items = JSON.parse(sample.replaceAll("https://cards.example.com", SERVER));
  const page = await newPage();
  await page.addInitScript((items) => {
    for (const [key, value] of Object.entries(items))
      localStorage.setItem(key, JSON.stringify(value));
  }, items);
  return page;
}

test("a portal's game outlasts a failure to confirm it", async (t) => {
  const page = await visit(await siteWith(t, `state="${await token()}"`));
  await makeMoves(page, [DRAW, DRAW, DRAW]);
  const before = await stored(page);
  const signedOut = { status: 401, json: { code: "unauthenticated", message: "Sign in." } };
  for (const [failure, times, text] of [
    [{ status: 500, body: "oops" }, 1, /Something went wrong/],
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
  const address = await siteWith(t, `state="${await token()}"`);
  const page = await visit(address);
  for (const refuse of [
    (route) => route.continue({ postData: { state: { sealed: "nonsense" } } }),
    (route) => route.fulfill({ status: 404, json: { code: "not_found" } }),
    (route) => route.fulfill({ status: 409, json: { code: "aborted" } }),
  ]) {
    await makeMoves(page, [DRAW]);
    await routeOnce(page, GET_GAME, refuse);
    assert.equal(await movesAt(page, address), 0);
  }
});

test("each state keeps its own game", async (t) => {
  const [first, second] = [await token(), await token()];
  const page = await visit(await siteWith(t, `state="${first}"`));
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

test("a link keeps its game, also when later links have taken its place", async () => {
  const page = await newPage();
  for (const number of [1, 2, 3, 4, 5]) {
    await movesAt(page, `/?number=${number}`);
    await makeMoves(page, [DRAW]);
  }
  const counts = [];
  for (const number of [1, 6, 1, 3, 2]) counts.push(await movesAt(page, `/?number=${number}`));
  assert.deepEqual(counts, [1, 0, 1, 1, 1]);
});

test("a game is put aside when later settings of `variant` have taken its place", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'));
  await makeMoves(page, [DRAW]);
  for (const variant of ["pyramid", "cheops", "giza", "triangle", "pharaohs"]) {
    await page.locator("king-tut-game").evaluate((element, variant) => {
      element.variant = variant;
      return element.updateComplete;
    }, variant);
    await dealt(page);
  }
  await tool(page, "New game").click();
  await page.getByText("Bring back a game (1)").click();
  await row(page, "King Tut( · house rules)? Deal 1, 1 move").click();
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("a deal whose saved game the server no longer accepts can be dealt again", async () => {
  for (const link of ["/?daily", "/?variant=triangle&random"]) {
    const page = await visit(link);
    await makeMoves(page, [DRAW]);
    const { state, variant } = await gameOn(page);
    await page.evaluate((sealed) => {
      for (const [key, text] of Object.entries(localStorage))
        localStorage.setItem(key, text.replace(sealed, "sealed-with-a-lost-key"));
    }, state.sealed);
    await movesAt(page, link);
    await makeMoves(page, [DRAW]);
    assert.match(await notice(page), /cannot be continued/);
    await button(page, "Deal again").click();
    await settled(page);
    await makeMoves(page, [DRAW, DRAW]);
    assert.equal(await movesAt(page, link), 2);
    assert.equal((await gameOn(page)).variant, variant);
  }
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
  for (const address of [
    await siteWith(t, 'id="lobby" variant="king-tut"'),
    await siteWith(t, 'state="handle"'),
    `${SERVER}/?variant=king-tut&number=1`,
  ]) {
    const page = await pageWithStored("stored-1.0.json");
    assert.equal(await movesAt(page, address), 1);
    await tool(page, "Undo").click();
    assert.deepEqual((await gameOn(page)).table.pyramid, ["KS", "6H", "7C"]);
    assert.deepEqual(await heard(page, "kingtut-error"), []);
  }
});

test("a level, a replaced game and results stored by release 1.1 still open", async (t) => {
  const page = await pageWithStored("stored-1.1.json");
  assert.equal(await movesAt(page, await siteWith(t, 'id="lobby"')), 1);
  assert.deepEqual(await page.locator(".goals li").allTextContents(), ["8 moves left"]);
  await tool(page, "New game").click();
  assert.match(
    await page.locator(".results").textContent(),
    /^Played 3, won 1\. Streak 0, at best 1\./,
  );
  await page.getByText("Bring back a game").click();
  await row(page, "King Tut( · house rules)? Deal 1, 1 move").click();
  await tool(page, "Undo").click();
  assert.deepEqual((await gameOn(page)).table.pyramid, ["JD", "2D", "9H"]);
});

test("games with piles, a reserve and a cell stored by release 1.2 still open", async () => {
  const page = await pageWithStored("stored-1.2-tables.json");
  assert.equal(await movesAt(page, "/"), 2);
  assert.equal(await page.locator(".score").textContent(), "-4");
  await button(page, "jack of clubs, cell 1").waitFor();
  await tool(page, "Undo").click();
  await button(page, "jack of clubs, top of pile 2").waitFor();
  await tool(page, "New game").click();
  await page.getByText("Bring back a game").click();
  await row(page, "Pyramid Seven · house rules Deal 2, 1 move").click();
  await page.locator(".reserve .card").nth(1).waitFor();
});

test("a fair game stored by release 1.2 still opens", async () => {
  const page = await pageWithStored("stored-1.2-fair.json");
  assert.equal(await movesAt(page, "/?fair&rows=2&drawCount=1"), 1);
  await tool(page, "Undo").click();
  const { moveCount, deal } = await gameOn(page);
  assert.deepEqual([moveCount, deal.fair], [0, true]);
});

test("a seeded and an extended game stored by release 1.2 still open", async () => {
  const page = await pageWithStored("stored-1.2-campaigns.json");
  for (const [address, extended] of [
    ["/", true],
    ["/?seed=level-17&rows=2&drawCount=1", undefined],
  ]) {
    assert.equal(await movesAt(page, address), 1);
    await tool(page, "Undo").click();
    const game = await gameOn(page);
    assert.deepEqual([game.moveCount, game.deal.seed, game.extended], [0, "level-17", extended]);
  }
});

test("games, a loss and the page's language stored by release 1.2 still open", async (t) => {
  const page = await pageWithStored("stored-1.2.json");
  const deal = "number=1&rows=2&challenge=score:5,moveLimit:1";
  assert.equal(await movesAt(page, await siteWith(t, `id="lobby" deal="${deal}"`)), 1);
  await page.getByRole("heading", { name: "Out of moves" }).waitFor();
  await tool(page, "New game").click();
  assert.equal(await page.locator(".results").textContent(), "Played 3, won 0.");
  await page.getByText("Bring back a game (2)").click();
  assert.match(
    await row(page, "King Tut · house rules Deal 2,").textContent(),
    /Last played .*2026/,
  );

  // The sample's tokens open on no server, so these words can only come from its saved phrases.
  await button(page, "Close").click();
  await button(page, "Rules and keys").click();
  await configure(page, { messages: { "rule.king.alone": "Kings need no one." } });
  await page.getByText("Kings need no one.").waitFor();
  await page.goto(SERVER);
  await page.locator('.game[lang="ja"]').waitFor();
});
