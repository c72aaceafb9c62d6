import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  button,
  cardAt,
  dealt,
  gameOn,
  newPage,
  notice,
  rest,
  routeOnce,
  SERVER,
  settled,
  siteWith,
  tool,
  visit,
} from "./harness.js";

const CALLS = "**/kingtut.v1.*/*";

/** Clicks in one burst, before any reply can come. */
function burst(page, selectors) {
  return page.locator(".game").evaluate((game, selectors) => {
    for (const selector of selectors) game.querySelector(selector).click();
  }, selectors);
}

test("fast clicks on a slow server apply once each, in order", async () => {
  const page = await visit("/?number=1");
  const sent = [];
  await page.route(CALLS, async (route) => {
    sent.push(...route.request().postDataJSON().moves);
    await sleep(400 / sent.length); // Later replies would overtake earlier ones if they could.
    await route.continue();
  });
  const [ace, queen, three, ten] = [21, 27, 23, 26].map((slot) => `[data-place="${slot}"]`);
  await burst(page, [ace, queen, queen, ".turn", three, ten, ten, ".turn"]);
  const game = await gameOn(page);
  const moves = [
    { remove: { slots: [21, 27] } },
    { draw: {} },
    { remove: { slots: [23, 26] } },
    { draw: {} },
  ];
  assert.deepEqual(sent, moves);
  const start = (await rest("games", { number: "1" })).game;
  assert.deepEqual(
    game.table,
    (await rest("games:applyMoves", { state: start.state, moves })).game.table,
  );
});

test("a double click on the waste's king leaves the card under it alone", async () => {
  const page = await visit("/?number=1&rows=2&drawCount=1");
  // This stock has the kings of diamonds and clubs in a row.
  while ((await gameOn(page)).table.waste.at(-1) !== "KC") await page.keyboard.press("d");
  await burst(page, ["[data-place=waste]", "[data-place=waste]"]);
  assert.equal((await gameOn(page)).table.waste.at(-1), "KD");
  // A quick server answers between the two halves.
  await page.keyboard.press("u");
  await cardAt(page, "waste").click();
  await settled(page);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal((await gameOn(page)).table.waste.at(-1), "KD");
});

test("a move whose reply is lost is made once", async () => {
  const page = await visit("/?number=1");
  await routeOnce(page, CALLS, (route) => route.fetch().then(() => route.abort()));
  await page.keyboard.press("d");
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("a server that is away loses no game, even over a reload", async () => {
  const page = await visit("/?number=1");
  await page.keyboard.press("d");
  const game = await gameOn(page);
  await page.route(CALLS, (route) => route.abort("connectionrefused"));
  await page.reload();
  await dealt(page);
  assert.deepEqual(await gameOn(page), game);
  await burst(page, [".turn", ".turn", ".turn"]);
  assert.equal(await notice(page), "The server is not answering. Nothing is lost.");
  assert.deepEqual(await gameOn(page), game);
  await page.unroute(CALLS);
  await button(page, "Try again").dblclick();
  assert.equal((await gameOn(page)).moveCount, 2);
});

test("a first deal that fails can be tried again", async () => {
  const page = await visit("/?number=1");
  await page.route(CALLS, (route) => route.fulfill({ status: 502, body: "Bad Gateway" }));
  await page.goto(`${SERVER}/?number=2`);
  assert.match(await notice(page), /not answering/);
  await page.unroute(CALLS);
  await button(page, "Try again").click();
  assert.equal((await gameOn(page)).deal.number, "2");
});

test("a hint that comes after the next move is dropped", async () => {
  const page = await visit("/?number=1");
  const asked = new Promise((resolve) => page.route("**/Hint", resolve));
  await tool(page, "Hint").click();
  const route = await asked;
  await button(page, "Draw").click();
  await cardAt(page, "waste").waitFor();
  await route.fulfill({ json: { move: { draw: {} }, reason: "HINT_REASON_KEEPS_WIN" } });
  assert.equal(await notice(page), "");
  assert.equal(await page.locator(".marked").count(), 0);
});

test("a newer server's fields and events are passed over, and its text stays text", async () => {
  const page = await visit("/?number=1", { reducedMotion: "no-preference" });
  await page.route(CALLS, async (route) => {
    const json = await (await route.fetch()).json();
    json.events.unshift({ sandstorm: {} });
    json.game.weather = "fine";
    json.game.deal.number = "<b>1</b>";
    await route.fulfill({ json });
  });
  await page.keyboard.press("d");
  assert.equal((await gameOn(page)).moveCount, 1);
  assert.equal(await page.locator(".title p").textContent(), "Deal <b>1</b>");
});

test("a fault on the way is told in a player's words, and the move can be tried again", async () => {
  const page = await visit("/?number=1");
  const faults = [
    { status: 500, body: "oops" },
    { status: 404, body: "<h1>Not Found</h1>" },
    { status: 200, contentType: "application/json", body: "{" },
  ];
  for (const [count, fault] of faults.entries()) {
    await routeOnce(page, CALLS, (route) => route.fulfill(fault));
    await page.keyboard.press("d");
    assert.equal(await notice(page), "Something went wrong on the server. Nothing is lost.");
    await button(page, "Try again").click();
    assert.equal((await gameOn(page)).moveCount, count + 1);
  }
});

test("a server that hangs is called slow after 3 s, and given up after 12", async (t) => {
  for (const attributes of ["", 'state="handle"']) {
    const page = await newPage();
    await page.clock.install();
    const hung = new Promise((resolve) => page.route(CALLS, resolve));
    await page.goto(await siteWith(t, attributes));
    await hung;
    await page.clock.runFor(3_000);
    await page.getByText("slow to answer").waitFor();
    await page.clock.runFor(9_000);
    await button(page, "Try again").waitFor({ timeout: 5_000 });
    assert.match(await notice(page), /not answering/);
  }
});

test("a list of variants that hangs does not hold up the game", async () => {
  const page = await newPage();
  let hasEnded = false;
  page.on("requestfailed", () => {
    hasEnded = true;
  });
  await page.route("**/ListVariants", () => {});
  await page.goto(`${SERVER}/?number=1`);
  await dealt(page);
  assert.ok(!hasEnded);
});
