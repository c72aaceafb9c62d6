// Moves show before the server answers, and cards can be dragged. bench/moves.js has the times.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cardAt, gameOn, heard, held, notice, PHONE, settled, visit } from "./harness.js";

// King Tut's deal 1 has AS AH 3C 4C 5C TS QH in slots 21 to 27.

const cardsOn = (page) => page.locator(".pyramid .card").count();

async function clickAll(page, places) {
  for (const place of places) await cardAt(page, place).click();
}

async function middleOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("legal moves show while the first reply is still to come, and are told once made", async () => {
  const page = await visit("/?number=1");
  const call = await held(page, "ApplyMoves", () => clickAll(page, [21, 27, 23, 26]));
  await page.keyboard.press("d");
  await cardAt(page, 24).click();
  assert.equal(await cardsOn(page), 24);
  assert.equal(await page.locator(".waste .back").count(), 3);
  assert.equal((await heard(page, "kingtut-change")).length, 1);
  await call.continue();
  const game = await gameOn(page);
  assert.deepEqual([game.moveCount, game.table.discardCount], [3, 4]);
  assert.equal(await page.locator(".waste .back").count(), 0);
  assert.equal(await cardAt(page, 24).getAttribute("aria-pressed"), "true");
});

test("moves go back if the call fails", async () => {
  const page = await visit("/?number=1", { reducedMotion: "no-preference" });
  const call = await held(page, "ApplyMoves", () => clickAll(page, [21, 27, 23, 26]));
  await call.fulfill({ status: 500 });
  assert.match(await notice(page), /Nothing is lost/);
  assert.equal(await cardsOn(page), 28);
  await button(page, "Try again").click();
  assert.equal((await gameOn(page)).moveCount, 1);
  assert.equal(await cardsOn(page), 26);
});

test("a mouse drags a card onto its partner, and nowhere else", async () => {
  const page = await visit("/?number=1");
  const drag = async (place, target) => {
    const [from, to] = [await middleOf(cardAt(page, place)), await middleOf(target)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    assert.ok(Math.abs((await middleOf(cardAt(page, place))).x - to.x) < 2, "the card follows");
    await page.mouse.up();
    await settled(page);
  };
  await drag(21, cardAt(page, 0));
  assert.equal(await notice(page), "");
  await drag(21, cardAt(page, 23));
  assert.match(await notice(page), /total 4, not 13/);
  assert.equal(await page.locator(".chosen, [data-dragged]").count(), 0);
  await drag(21, cardAt(page, 27));
  assert.equal(await cardsOn(page), 26);
  await clickAll(page, [23, 26]);
  assert.equal((await gameOn(page)).moveCount, 2);
});

test("a finger drags a card onto its partner, and a king onto the pile", async () => {
  const page = await visit("/?number=7", PHONE);
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    input.send("Input.dispatchTouchEvent", { type, touchPoints });
  const drag = async (place, target) => {
    await touch("touchStart", await middleOf(cardAt(page, place)));
    await touch("touchMove", await middleOf(target));
    await touch("touchEnd");
  };
  await drag(21, page.locator("[data-discard]"));
  await page.locator('.moves:text-is("1")').waitFor();
  await page.goto(new URL("/?number=1", page.url()).href);
  await drag(27, cardAt(page, 21));
  await page.locator('.moves:text-is("1")').waitFor();
  assert.equal(await cardsOn(page), 26);
});
