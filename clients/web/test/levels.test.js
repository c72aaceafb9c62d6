import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertAccessible,
  button,
  call,
  DRAW,
  deal,
  dealt,
  gameOn,
  heard,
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
  assert.equal(await page.locator(".title p").textContent(), "Four aces · Winnable deal");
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
  const { game, cause } = (await heard(page, "kingtut-change")).at(-1);
  assert.deepEqual([game.loss, cause], ["LOSS_TIME_UP", "clock"]);
  assert.deepEqual(await page.locator(".ending .pill").allTextContents(), [
    "New game",
    "Play it again",
  ]);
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
  assert.equal(await button(page, "Share this deal").count(), 0);
});

test("the dialog keeps a challenge and its clock, unless it shows that it will not", async () => {
  const page = await visit("/?number=1&challenge=moveLimit:90&timeAllowed=600");
  const keep = page.getByLabel("Keep the challenge");
  const kept = await deal(page, ["Random"], async () => assert.ok(await keep.isChecked()));
  assert.equal(kept.rules.challenge.moveLimit, 90);
  assert.equal(Date.parse(kept.clock.expiresAt) - Date.parse(kept.clock.dealtAt), 600_000);
  assert.equal(await page.locator(".title b").textContent(), "Challenge");
  const plain = await deal(page, ["Pyramid"], async () => assert.ok(!(await keep.isChecked())));
  assert.deepEqual([plain.rules.challenge, plain.clock], [undefined, undefined]);
});

const QUICK_WIN = "/?number=1&challenge=score:5&timeAllowed=2";
const PAIR = { remove: { slots: [21, 27] } };

/** Has the server's own clock pass the end of a game's time. */
const outlast = ({ clock }) => sleep(Date.parse(clock.expiresAt) - Date.now() + 50);

/** A busy machine may let so short a clock run out first. */
async function winAgainstTheClock() {
  const page = await visit(QUICK_WIN);
  for (let tries = 0; tries < 10; tries++) {
    const won = await call(page, "play", PAIR);
    if (won.status === "STATUS_WON") return { page, won };
    await button(page, "Play it again").click();
  }
  assert.fail("The clock ran out each time.");
}

test("a win against the clock cannot be lost by going back", async () => {
  const { page, won } = await winAgainstTheClock();
  await outlast(won);
  for (const name of ["Undo", "Start over"]) await tool(page, name).click({ force: true });
  await page.keyboard.press("u");
  assert.match(await narration(page), /win against the clock stands/);
  assert.equal(await call(page, "undo"), "GAME_OVER");
  assert.equal((await gameOn(page)).receipt, won.receipt);

  // An earlier release let the player undo it, and saved the game like that.
  await page.evaluate(() => {
    for (const [key, text] of Object.entries(localStorage))
      localStorage.setItem(key, text.replace('"at":1', '"at":0'));
  });
  await page.reload();
  await dealt(page);
  await page.getByRole("heading", { name: "You won" }).waitFor();
  const changes = await heard(page, "kingtut-change");
  assert.deepEqual(
    changes.map(({ cause, game }) => [cause, game.receipt]),
    [
      ["open", ""],
      ["clock", won.receipt],
    ],
  );
});
