import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  call,
  DRAW,
  deal,
  dealt,
  forgetInStorage,
  gameOn,
  heard,
  held,
  makeMoves,
  movesAt,
  newPage,
  notice,
  refusal,
  routeOnce,
  SERVER,
  settled,
  siteWith,
  tool,
  visit,
} from "./harness.js";

const SEEKING = "Looking for a fair deal…";

const dealName = (page) => page.locator(".title p").textContent();
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** Clicks what the hint points out, or the draw button if it points out no card. */
async function followHint(page) {
  await page.keyboard.press("h");
  if (/^(Draw|Turn)/.test(await notice(page))) await page.locator(".turn").click();
  const hinted = await page.locator("[part~=hinted]").elementHandles();
  for (const target of hinted) await target.click({ position: { x: 16, y: 12 } });
  await settled(page);
}

test("following Hint wins a fair game", async () => {
  const page = await visit("/?variant=dark-pyramid&fair&rows=4&passes=1&autoKings=true");
  for (let moves = 0; (await gameOn(page)).status === "STATUS_PLAYING"; moves++) {
    await followHint(page);
    assert.equal((await gameOn(page)).moveCount, moves + 1);
  }
  const [{ game }] = await heard(page, "kingtut-won");
  assert.equal(game.deal.fair, true);
});

test("a fair deal is explained, and stays fair when restarted, shared and followed by another", async () => {
  const page = await visit("/?number=1", { permissions: ["clipboard-read", "clipboard-write"] });
  const game = await deal(page, ["Fair", "Easy"], async () => {
    await page.getByText("without knowing the hidden cards").waitFor();
    await assertAccessible(page);
  });
  await makeMoves(page, [DRAW]);
  assert.equal(await movesAt(page, page.url()), 1);
  await tool(page, "Start over").click();
  assert.deepEqual(await gameOn(page), game);
  assert.equal(await dealName(page), "Fair deal, easy");

  await button(page, "Share this deal").click();
  await page.getByText("Copied").waitFor();
  const other = await visit(await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual((await gameOn(other)).table, game.table);
  assert.equal(await dealName(other), "Shared fair deal");

  assert.notEqual((await deal(page)).id, game.id);
  assert.equal(await dealName(page), "Fair deal, easy");
  await deal(page, ["Winnable"]);
  assert.equal(await dealName(page), "Winnable deal, easy");
});

test("a link, the attribute and the host ask for a fair deal", async (t) => {
  const page = await newPage();
  for (const address of [
    "/?fair=easy",
    "/?winnable=easy&fair",
    await siteWith(t, 'deal="fair=easy"'),
  ]) {
    await movesAt(page, address);
    assert.equal(await dealName(page), "Fair deal, easy");
  }
  assert.equal((await call(page, "newGame", { fair: true })).deal.fair, true);
  assert.equal(await call(page, "newGame", { fair: true, number: "1" }), "INVALID_REQUEST");
});

test("a long search is shown, and is waited for", async () => {
  const page = await newPage();
  await page.clock.install();
  const search = await held(page, "NewGame", () => page.goto(`${SERVER}/?fair`));
  await page.clock.runFor(30_000);
  await page.getByText(SEEKING).waitFor();
  await search.continue();
  await dealt(page);
  assert.deepEqual([await notice(page), await heard(page, "kingtut-error")], ["", []]);
});

test("a player who tires of waiting plays another deal at once", async () => {
  const page = await newPage();
  await held(page, "NewGame", () => page.goto(`${SERVER}/?fair`));
  await tool(page, "New game").click();
  await choose(page, "Fair");
  await held(page, "NewGame", () => button(page, "Deal").click());
  await button(page, SEEKING).waitFor();
  await choose(page, "Random");
  await button(page, "Deal").click();
  await dealt(page);
  await makeMoves(page, [DRAW]);
  assert.equal((await gameOn(page)).moveCount, 1);
  assert.equal(await dealName(page), "Random deal");
  assert.deepEqual([await notice(page), await heard(page, "kingtut-error")], ["", []]);
});

test("when no fair deal is found, or the replica is too old, the player can try again", async () => {
  for (const [reason, message, told] of [
    ["NO_WINNABLE_DEAL", "No fair deal turned up.", /No fair deal was found/],
    ["INVALID_REQUEST", 'The request has an unknown field "fair".', /not ready for this kind/],
  ]) {
    const page = await newPage();
    const refuseOnce = () => routeOnce(page, "**/NewGame", refusal(reason, message));
    await refuseOnce();
    await page.goto(`${SERVER}/?fair`);
    assert.match(await notice(page), told);
    assert.equal((await heard(page, "kingtut-error"))[0].reason, reason);
    await button(page, "Try again").click();
    await dealt(page);

    const game = await gameOn(page);
    await refuseOnce();
    await tool(page, "New game").click();
    await button(page, "Deal").click();
    await page.getByRole("alert").getByText(told).waitFor();
    assert.deepEqual([await gameOn(page), await notice(page)], [game, ""]);
  }
});

test("a fair game that an older script saved as winnable is fair again, back to its deal", async () => {
  const page = await visit("/?fair");
  await makeMoves(page, [DRAW]);
  await forgetInStorage(page, ["fair", "rulePhrases"]);
  await page.reload();
  await page.getByText(/^Fair deal/).waitFor();
  assert.equal((await call(page, "undo")).deal.fair, true);
});
