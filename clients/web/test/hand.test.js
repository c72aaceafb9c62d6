// Moves show before the server answers, and cards can be dragged. bench/moves.js has the times.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  button,
  cardAt,
  gameOn,
  heard,
  held,
  middleOf,
  notice,
  PHONE,
  settled,
  tool,
  visit,
} from "./harness.js";

// King Tut's deal 1 has AS AH 3C 4C 5C TS QH in slots 21 to 27.

const cardsOn = (page) => page.locator(".pyramid .card").count();

async function clickAll(page, places) {
  for (const place of places) await cardAt(page, place).click();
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
  await drag(21, page.locator("h2"));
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

test("a tap right after a quick drag is not lost", async () => {
  const page = await visit("/?number=1", PHONE);
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    input.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [from, to, next] = await Promise.all(
    [21, 27, 24].map((slot) => middleOf(cardAt(page, slot))),
  );
  await touch("touchStart", from);
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await touch("touchMove", { x: from.x + part * (to.x - from.x), y: from.y });
  }
  await touch("touchEnd");
  await touch("touchStart", next);
  await touch("touchEnd");
  await page.locator('.chosen[data-place="24"]').waitFor();
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("a card dropped on a covered one says so, and does not pair with a neighbour", async () => {
  const page = await visit("/?number=1");
  await page.keyboard.press("d");
  await settled(page);
  const dropOn = async (target, x, y) => {
    const [from, box] = [await middleOf(cardAt(page, 21)), await target.boundingBox()];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 3 });
    await page.mouse.up();
    return notice(page);
  };
  // Here the ace also lies over much of the queen, which it would pair with.
  assert.equal(await dropOn(cardAt(page, 20), 0.9, 0.45), "The jack of spades is covered.");
  assert.match(
    await dropOn(page.locator(".waste .covered").first(), 0.2, 0.5),
    /4 of .* is covered/,
  );
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("Escape ends a drag, and letting go then does nothing", async () => {
  const page = await visit("/?number=1");
  const [from, to] = [await middleOf(cardAt(page, 21)), await middleOf(cardAt(page, 27))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.locator("[data-dragged]").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("[data-dragged], [data-target]").count(), 0);
  await page.mouse.up();
  assert.equal((await gameOn(page)).moveCount, 0);
  assert.equal(await page.locator(".chosen").count(), 0);
  await clickAll(page, [21, 27]);
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("a hint puts back a chosen card that it does not use, and keeps one that it does", async () => {
  const page = await visit("/?number=50");
  const card = (name) => page.getByRole("button", { name: new RegExp(`^${name}`) });
  await card("jack of clubs").click();
  await tool(page, "Hint").click();
  assert.match(await notice(page), /2 of hearts/);
  assert.match(
    await page.locator(".notice [role=status]").textContent(),
    /Put back the jack of clubs/,
  );
  await card("2 of hearts").click();
  await tool(page, "Hint").click();
  assert.equal((await gameOn(page)).moveCount, 0);
  await page.locator(".marked:not(.chosen)").click();
  assert.equal((await gameOn(page)).moveCount, 1);
  assert.equal(await card("jack of clubs").count(), 1);
});

test("a double click on the stock's king does not draw too, but one on Draw draws twice", async () => {
  const page = await visit("/?variant=pyramid&number=6");
  await page.route("**/ApplyMoves", (route) => sleep(200).then(() => route.continue()));
  await cardAt(page, "stock").dblclick();
  const { moveCount, table } = await gameOn(page);
  assert.deepEqual([moveCount, table.discardCount, table.waste], [1, 1, []]);
  await button(page, "Draw").dblclick();
  assert.equal((await gameOn(page)).moveCount, 3);
  await tool(page, "Undo").dblclick();
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("a double click or tap does not press what appears under it", async () => {
  for (const device of [{}, PHONE]) {
    const page = await visit("/?number=28", device);
    const twice = async (target) => {
      if (device !== PHONE) return target.dblclick();
      const { x, y } = await middleOf(target);
      for (const _ of [1, 2]) await page.touchscreen.tap(x, y);
    };
    await page.locator(".tool:has([data-icon=solution])").click();
    await twice(page.locator(".tool:has([data-icon=close])"));
    await settled(page);
    assert.deepEqual(
      (await heard(page, "kingtut-action")).map(({ action }) => action),
      ["solution"],
    );
    assert.equal(await page.locator(".tool").count(), 7);
  }
});

test("letter keys work on a Russian keyboard, and by their letters on a Latin one", async () => {
  const page = await visit("/?number=1");
  const input = await page.context().newCDPSession(page);
  const movesAfter = async (key, code, modifiers = 0) => {
    await input.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, modifiers });
    return (await gameOn(page)).moveCount;
  };
  const CONTROL = 2;
  assert.equal(await movesAfter("в", "KeyD"), 1);
  assert.equal(await movesAfter("г", "KeyU"), 0);
  assert.equal(await movesAfter("к", "KeyR"), 1);
  assert.equal(await movesAfter("я", "KeyZ", CONTROL), 0);
  // Dvorak has E where others have D, and D where they have H.
  assert.equal(await movesAfter("e", "KeyD"), 0);
  assert.equal(await movesAfter("d", "KeyH"), 1);
});
