import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  cardAt,
  gameOn,
  heard,
  makeMoves,
  notice,
  PHONE,
  placesOf,
  settled,
  solution,
  tool,
  visit,
} from "./harness.js";

// King Tut's deal 1 has AS AH 3C 4C 5C TS QH in slots 21 to 27. Deal 28 is won in 30 moves.

test("a game is won by clicks", async () => {
  const page = await visit("/?number=28");
  await assertAccessible(page);
  await makeMoves(page, await solution({ number: "28" }));
  await page.getByRole("heading", { name: "You won" }).waitFor();
  const wins = await heard(page, "kingtut-won");
  assert.equal(wins.length, 1);
  assert.equal(wins[0].game.moveCount, 30);
  assert.equal(wins[0].game.receipt.split(".").length, 3);
  assert.equal(await page.locator(".score").textContent(), String(wins[0].game.score));
  await assertAccessible(page);
});

test("a game is won by keys alone, and the focus ends on the result", async () => {
  const page = await visit("/?number=28");
  const focused = () =>
    page.evaluate(() => document.activeElement.shadowRoot.activeElement.dataset.place);
  for (const move of await solution({ number: "28" })) {
    if (!move.remove) await page.keyboard.press("d");
    for (const place of move.remove ? placesOf(move) : []) {
      for (let presses = 0; place !== "waste" && (await focused()) !== String(place); presses++) {
        assert.ok(presses < 10, `the arrows never reach slot ${place}`);
        await page.keyboard.press("ArrowRight");
      }
      await page.keyboard.press(place === "waste" ? "w" : "Enter");
    }
    await settled(page);
  }
  assert.equal((await gameOn(page)).status, "STATUS_WON");
  await page.locator(".ending:focus").waitFor();
});

test("a game with a playable stock, cover pairs and automatic kings is won by touch", async () => {
  const page = await visit(
    "/?variant=relaxed-pyramid&number=2&rows=5&coverPairs=true&autoKings=true",
    PHONE,
  );
  const houseRules = { rows: 5, coverPairs: true, autoKings: true };
  await makeMoves(
    page,
    await solution({ variant: "relaxed-pyramid", number: "2", houseRules }),
    "tap",
  );
  assert.equal((await gameOn(page)).status, "STATUS_WON");
});

test("a refused move says why and changes nothing", async () => {
  const page = await visit("/?number=1");
  await cardAt(page, 21).click();
  await cardAt(page, 23).click();
  assert.equal(await notice(page), "The ace of spades and the 3 of clubs total 4, not 13.");
  assert.equal(await cardAt(page, 23).getAttribute("aria-pressed"), "true");
  assert.equal((await heard(page, "kingtut-error"))[0].reason, "NOT_A_PAIR");
  await cardAt(page, 0).click({ position: { x: 16, y: 12 }, force: true });
  assert.equal(await notice(page), "The jack of diamonds is covered.");
  assert.equal((await gameOn(page)).moveCount, 0);
  await assertAccessible(page);
});

test("undo and redo reach across a reload", async () => {
  const page = await visit("/?number=1");
  await makeMoves(page, [{ remove: { slots: [21, 27] } }, { draw: {} }]);
  const drawn = await gameOn(page);
  await tool(page, "Undo").click();
  await page.reload();
  await cardAt(page, 22).waitFor();
  assert.equal((await gameOn(page)).moveCount, 1);
  await page.keyboard.press("r");
  assert.deepEqual(await gameOn(page), drawn);
  await page.keyboard.press("u");
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "ace of spades, row 7, place 1" }).waitFor();
  assert.equal(await tool(page, "Undo").getAttribute("aria-disabled"), "true");
});

test("a draw fans three cards, of which the last is playable, and is read out", async () => {
  const page = await visit("/?number=1");
  await button(page, "Draw").click();
  await settled(page);
  const fan = await page
    .locator(".waste button")
    .evaluateAll((cards) => cards.map((card) => [card.getBoundingClientRect().x, card.ariaLabel]));
  assert.ok(fan[0][0] + 20 < fan[1][0] && fan[1][0] + 20 < fan[2][0]);
  assert.deepEqual(
    fan.map(([, label]) => label.endsWith("covered")),
    [true, true, false],
  );
  assert.match(
    await page.locator(".unseen").textContent(),
    /^Drew the 4 of .*, the ace of .* and the 4 of diamonds\./,
  );
});

test("moves are animated from their events, unless motion is reduced", async () => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const page = await visit("/?number=1", { reducedMotion });
    await cardAt(page, 21).click();
    await page.evaluate(() => {
      window.animated = [];
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...frames) {
        window.animated.push(this.textContent.trim());
        return animate.apply(this, frames);
      };
    });
    await cardAt(page, 27).click();
    await settled(page);
    assert.deepEqual(
      await page.evaluate(() => window.animated),
      reducedMotion === "reduce" ? [] : ["A", "Q", "+5"],
    );
    await page.locator(".effects:empty").waitFor();
  }
});

test("at 360 px every card of Double Pyramid is on screen and can be touched", async () => {
  const page = await visit("/?variant=double-pyramid&number=5", PHONE);
  await makeMoves(page, [{ draw: {} }], "tap");
  const boxes = await page
    .locator("button")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length > 47);
  for (const box of boxes) {
    assert.ok(
      box.left >= 0 && box.right <= 360 && box.top >= 0 && box.bottom <= 640,
      JSON.stringify(box),
    );
    assert.ok(box.width >= 32 && box.height >= 32, JSON.stringify(box));
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);
});

test("the rules shown are the game's", async () => {
  const page = await visit("/?variant=cheops&number=1&drawCount=2");
  await page.keyboard.press("?");
  assert.match(
    await page.getByRole("dialog").textContent(),
    /neighbouring rank.*Draw 2 cards.*A removal scores 5/s,
  );
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.keyboard.press("d");
  assert.equal((await gameOn(page)).table.waste.length, 2);
});
