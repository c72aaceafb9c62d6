import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  DRAW,
  deal,
  gameOn,
  makeMoves,
  movesAt,
  narration,
  newPage,
  PHONE,
  SERVER,
  solution,
  tool,
  visit,
} from "./harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const goals = (page) => page.locator(".goals li").allTextContents();

/** Faults of the table as drawn: what is off screen, hides a rank, or lies on a free card. */
function faultsOn(page) {
  return page.locator(".game").evaluate((game) => {
    const at = (x, y) => game.getRootNode().elementFromPoint(x, y)?.closest("button");
    return [...game.querySelectorAll(".pyramid .card, .turn")].flatMap((card) => {
      const { left, top, width, height } = card.getBoundingClientRect();
      const down = card.matches(".covered") ? [0.1, 0.38] : [0.1, 0.5, 0.75];
      const isSeen = down.every((part) => at(left + width / 2, top + part * height) === card);
      return isSeen && width >= 22 ? [] : [`${card.ariaLabel}, ${width} px`];
    });
  });
}

test("every layout can be read on a phone, and the widest asks to be turned", async () => {
  const page = await newPage(PHONE);
  const cues = [];
  for (const variant of ["triangle", "giza", "pharaohs", "two-pyramids", "up-and-down"]) {
    await page.setViewportSize({ width: 360, height: 640 });
    await movesAt(page, `/?variant=${variant}&number=1`);
    assert.deepEqual(await faultsOn(page), [], variant);
    if (await page.getByText("Turn your screen sideways").count()) cues.push(variant);
    await page.setViewportSize({ width: 640, height: 360 });
    await movesAt(page, page.url());
    assert.deepEqual(await faultsOn(page), [], `${variant}, sideways`);
    assert.equal(await page.getByText("Turn your screen sideways").count(), 0);
  }
  assert.deepEqual(cues, ["two-pyramids", "up-and-down"]);
});

test("a layout from a link is drawn with each card over those that it covers", async () => {
  const page = await visit("/?number=1&layout=.c/b.b/./a/a");
  assert.deepEqual(await faultsOn(page), []);
  assert.equal(await page.locator(".pyramid .covered").count(), 2);
  assert.equal((await deal(page, ["Random"])).rules.layout, ".c/b.b/./a/a");
});

test("a ready challenge shows its progress up to the win", async () => {
  const page = await visit("/?number=1");
  await page.keyboard.press("n");
  await page.getByText("Challenges").click();
  await page.getByRole("button", { name: /^Four aces/ }).click();
  await page.locator(".goals").waitFor();
  assert.deepEqual(await goals(page), ["Aces: 0 of 4", "20 moves left"]);
  assert.equal(await page.locator(".turn").count(), 0);
  await assertAccessible(page);
  const moves = await solution(await gameOn(page));
  await makeMoves(page, moves);
  await page.getByRole("heading", { name: "You won" }).waitFor();
  assert.match((await goals(page)).join(), new RegExp(`^Aces: 4 of 4 ✓,${20 - moves.length} move`));
});

test("every ready challenge can be dealt", async () => {
  const page = await visit("/?number=1&timeAllowed=600");
  for (const name of [/^Tomb robber/, /^Short cut/, /^Hourglass/]) {
    await page.keyboard.press("n");
    await page.getByRole("button", { name }).click();
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.equal((await gameOn(page)).deal.kind, "DEAL_KIND_WINNABLE");
    assert.notDeepEqual(await goals(page), []);
  }
});

test("a game that runs out of moves says so, and undo takes that back", async () => {
  const page = await visit("/?number=1&challenge=score:500,moveLimit:2");
  await makeMoves(page, [{ remove: { slots: [21, 27] } }]);
  assert.match(await narration(page), /Points: 5 of 500\. 1 move left\.$/);
  await makeMoves(page, [DRAW]);
  await page.getByRole("heading", { name: "Out of moves" }).waitFor();
  await assertAccessible(page);
  await tool(page, "Undo").click();
  assert.equal((await gameOn(page)).status, "STATUS_PLAYING");
});

test("the clock counts down, and the server says when the time is up", async () => {
  const page = await visit("/?number=1&timeAllowed=3600");
  const timer = page.getByRole("timer");
  await timer.getByText(/^59:[0-5]\d left$/).waitFor();
  await movesAt(page, "/?number=1&timeAllowed=1");
  await page.getByRole("heading", { name: "Time is up" }).waitFor();
  assert.equal(await timer.textContent(), "0:00 left");
  assert.equal((await gameOn(page)).loss, "LOSS_TIME_UP");
  assert.deepEqual(await page.locator(".ending .pill").allTextContents(), ["New game"]);
});

test("a secret shuffle is shared in the link's fragment, unless it has a clock", async () => {
  const page = await visit("/?random&passes=2", CLIPBOARD);
  const start = await gameOn(page);
  await makeMoves(page, [DRAW]);
  await button(page, "Share this deal").click();
  await page.getByText("Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${SERVER}/#sameDealAs=${start.state.sealed}`);

  // The friend has the page open, so only its fragment changes.
  const friend = await visit("/");
  await friend.goto(link);
  await friend.getByText("Shared deal · house rules").waitFor();
  const copy = await gameOn(friend);
  assert.deepEqual(
    [copy.table, copy.rules, copy.deal.copyOf],
    [start.table, start.rules, start.id],
  );
  await makeMoves(friend, [DRAW]);
  await friend.goBack();
  await friend.getByText("Winnable deal", { exact: true }).waitFor();
  await friend.goForward();
  await friend.reload();
  await friend.locator('.moves:text-is("1")').waitFor();
  await deal(friend, ["Random"]);
  assert.equal(friend.url(), `${SERVER}/`);

  await movesAt(page, "/?random&timeAllowed=600");
  await button(page, "Share this deal").click();
  await page.getByText(/timed shuffle cannot be shared/).waitFor();
});

test("results are kept for each variant, and a win counts once", async () => {
  const page = await visit("/?number=28");
  const moves = await solution({ number: "28" });
  await makeMoves(page, moves);
  await page.keyboard.press("u");
  await page.keyboard.press("r");
  const best = `Best: ${(await gameOn(page)).score.toLocaleString("en")} points, 30 moves.`;
  await movesAt(page, page.url());
  assert.equal(
    await page.locator(".results").textContent(),
    `Played 1, won 1. Streak 1, at best 1. ${best}`,
  );
  for (const number of [1, 2]) {
    await movesAt(page, `/?number=${number}`);
    await makeMoves(page, [DRAW]);
  }
  await page.keyboard.press("n");
  assert.equal(
    await page.locator(".results").textContent(),
    `Played 3, won 1. Streak 0, at best 1. ${best}`,
  );
  await page.getByRole("radio", { name: "Giza" }).check();
  assert.equal(await page.locator(".results").count(), 0);
});
