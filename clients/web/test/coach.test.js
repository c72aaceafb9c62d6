import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  gameOn,
  heard,
  makeMoves,
  notice,
  rest,
  settled,
  tool,
  visit,
} from "./harness.js";

/** A winnable deal, lost by drawing the whole stock first. */
async function stuckGame() {
  const page = await visit("/?variant=relaxed-pyramid&number=2&rows=3&passes=1&drawCount=5");
  while ((await gameOn(page)).table.stockCount) await page.keyboard.press("d");
  for (let game = await gameOn(page); game.status === "STATUS_PLAYING"; game = await gameOn(page)) {
    await makeMoves(page, [game.legalMoves[0]]);
  }
  await page.getByRole("heading", { name: "No moves left" }).waitFor();
  return page;
}

test("a hint marks its move and gives its reason", async () => {
  const page = await visit("/?number=28");
  for (let count = 0; count < 5; count++) {
    await tool(page, "Hint").click();
    assert.match(await notice(page), /^(Take the|Draw from).*can still be won/);
    for (const target of await page.locator(".marked").elementHandles()) await target.click();
    await settled(page);
  }
  const { state, moveCount, score } = await gameOn(page);
  assert.ok(moveCount === 5 && score > 0);
  assert.equal((await rest("games:solve", { state })).verdict, "VERDICT_WINNABLE");
});

test("a stuck game says where it went wrong, and going back regains the win", async () => {
  const page = await stuckGame();
  await assertAccessible(page);
  await button(page.locator(".ending"), "Where did I go wrong?").click();
  const [, number] = (await notice(page)).match(
    /^The win was lost at move (\d+), when you chose to /,
  );
  await button(page, "Go back to it").click();
  assert.equal((await gameOn(page)).moveCount, number - 1);
  assert.match(await notice(page), /instead\. That keeps the win\.$/);
  for (const target of await page.locator(".marked").elementHandles()) await target.click();
  const { state, moveCount } = await gameOn(page);
  assert.equal(moveCount, Number(number));
  assert.equal((await rest("games:solve", { state })).verdict, "VERDICT_WINNABLE");
});

test("the win is shown on a copy, from the deal when the game is lost", async () => {
  const page = await stuckGame();
  const stuck = await gameOn(page);
  await tool(page, "Show me the win").click();
  await page.getByText(/Your game is lost. A win from the deal, move 2 of/).waitFor();
  await assertAccessible(page);
  while ((await tool(page, "Next move").getAttribute("aria-disabled")) === "false") {
    await tool(page, "Next move").click({ force: true });
  }
  assert.match(await notice(page), /^That is the win/);
  assert.equal(await page.locator(".pyramid .card").count(), 0);
  await tool(page, "Back to my game").click();
  await settled(page);
  assert.equal(await page.locator(".moves").textContent(), String(stuck.moveCount));
  assert.deepEqual(await gameOn(page), stuck);
  assert.deepEqual(await heard(page, "kingtut-won"), []);
});

test("a deal that cannot be won is called so", async () => {
  const page = await visit("/?number=5");
  for (const question of ["Where did I go wrong?", "Show me the win"]) {
    await tool(page, "Hint").click();
    assert.equal(await notice(page), "This game cannot be won from here.");
    await tool(page, question).click();
    assert.match(await notice(page), /could not be won/);
  }
});

test("today's daily deal gives hints, and explains why it gives no more", async () => {
  const page = await visit("/?daily");
  assert.equal((await gameOn(page)).assistance, "ASSISTANCE_HINTS");
  await tool(page, "Show me the win").click();
  assert.match(await notice(page), /daily deal gives hints only/);
  await tool(page, "Hint").click();
  await page.locator(".marked").first().waitFor();
  assert.deepEqual(await heard(page, "kingtut-error"), []);
});
