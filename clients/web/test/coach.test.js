import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  DRAW,
  gameOn,
  heard,
  makeMoves,
  movesAt,
  newPage,
  notice,
  rest,
  settled,
  tool,
  visit,
} from "./harness.js";

/** A winnable deal, lost by drawing the whole stock first. */
async function stuckGame(assistance = "ASSISTANCE_FULL") {
  const page = await newPage();
  await page.route("**/NewGame", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), assistance } }),
  );
  await movesAt(page, "/?variant=relaxed-pyramid&number=2&rows=3&passes=1&drawCount=5");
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

test("stuck with hints alone, as in a daily deal, the panel offers only what can work, and Escape closes it", async () => {
  const page = await stuckGame("ASSISTANCE_HINTS");
  const choices = await page.locator(".ending .pill").allTextContents();
  assert.deepEqual(choices, ["Start over", "New game"]);
  await page.keyboard.press("Escape");
  await page.locator(".ending").waitFor({ state: "detached" });
  await tool(page, "Start over").click();
  assert.equal((await gameOn(page)).moveCount, 0);
});

test("a review that runs out of time offers the last move known to be winnable", async () => {
  const page = await visit("/?number=28");
  await makeMoves(page, [DRAW, DRAW, DRAW]);
  const json = { verdict: "VERDICT_WINNABLE", complete: false, winnableAfter: 1 };
  await page.route("**/ReviewGame", (route) => route.fulfill({ json }));
  await tool(page, "Where did I go wrong?").click();
  assert.match(await notice(page), /ran out of time.*still be won after move 1\./);
  await button(page, "Go back to it").click();
  assert.equal((await gameOn(page)).moveCount, 1);
});
