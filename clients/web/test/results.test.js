// The player's wins, streaks and records.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  call,
  DRAW,
  gameOn,
  makeMoves,
  movesAt,
  newPage,
  routeOnce,
  solution,
  visit,
} from "./harness.js";

// In King Tut's deal 1, this pair scores 5.
const PAIR = { remove: { slots: [21, 27] } };
const challenge = (challenge) => ({ number: "1", houseRules: { challenge } });

async function playOut(page, request, moves) {
  await call(page, "newGame", request);
  for (const move of moves) await call(page, "play", move);
}

const win = (page) => playOut(page, challenge({ score: 5 }), [PAIR]);
const lose = (page) => playOut(page, challenge({ score: 5, moveLimit: 1 }), [DRAW]);

async function results(page) {
  await page.keyboard.press("n");
  const text = await page.locator("dialog .results").textContent();
  await button(page, "Close").click();
  return text;
}

test("results are kept for each variant, and a win counts once", async () => {
  const page = await visit("/?number=28");
  const moves = await solution({ number: "28" });
  await makeMoves(page, moves);
  await page.keyboard.press("u");
  await page.keyboard.press("r");
  const best = `Best score: ${(await gameOn(page)).score.toLocaleString("en")} points. Shortest win: 30 moves.`;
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

test("an earlier game that is unfinished does not break a streak", async () => {
  const page = await visit("/?number=1&challenge=score:5");
  await call(page, "play", DRAW);
  await movesAt(page, "/?number=2");
  await call(page, "play", DRAW);
  await movesAt(page, "/?number=1&challenge=score:5");
  await call(page, "play", PAIR);
  await movesAt(page, "/?number=2");
  await call(page, "play", DRAW);
  await win(page);
  assert.equal(await results(page), "Played 3, won 2. Streak 2, at best 2.");
});

test("a loss ends the streak at once, unless undo turns it into a win", async () => {
  const page = await visit("/?number=1");
  await win(page);
  await lose(page);
  assert.equal(await results(page), "Played 2, won 1. Streak 0, at best 1.");
  await call(page, "undo");
  await call(page, "play", PAIR);
  assert.equal(await results(page), "Played 2, won 2. Streak 2, at best 2.");
  await lose(page);
  await win(page);
  assert.equal(await results(page), "Played 4, won 3. Streak 1, at best 2.");
});

test("a timed game sets no record", async () => {
  const page = await visit("/?number=1");
  await playOut(page, { number: "28", timeAllowed: "3600s" }, await solution({ number: "28" }));
  assert.equal(await results(page), "Played 1, won 1. Streak 1, at best 1.");
});

test("a win sets a record although the list of variants failed at first", async () => {
  const page = await newPage();
  await routeOnce(page, "**/ListVariants", (route) => route.fulfill({ status: 500 }));
  await movesAt(page, "/?number=28");
  for (const move of await solution({ number: "28" })) await call(page, "play", move);
  assert.match(await page.locator(".results").textContent(), /Shortest win: 30 moves/);
});
