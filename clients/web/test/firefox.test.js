// Playwright drives only its own build of Firefox. Puppeteer drives Debian's, over WebDriver BiDi.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram } from "./browsers.js";
import { placesOf, SERVER, solution } from "./server.js";

test("a game is won in Firefox, by drags and clicks and across a reload", async (t) => {
  const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const crashes = [];
  page.on("pageerror", (error) => crashes.push(error.message));

  const shadow = () =>
    page.waitForFunction(() => document.querySelector("king-tut-game")?.shadowRoot);
  const reaches = async (count) =>
    page.waitForFunction(
      (root, count) =>
        root.querySelector(".turn") &&
        root.querySelector(".moves").textContent === String(count) &&
        root.getAnimations().every(({ effect }) => effect.target.closest(".effects")),
      { polling: 50 },
      await shadow(),
      count,
    );
  const middleOf = async (selector) =>
    (await shadow()).evaluate((root, selector) => {
      const { x, y, width, height } = root.querySelector(selector).getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector);

  await page.goto(`${SERVER}/?number=28`);
  const moves = await solution({ number: "28" });
  for (const [count, move] of moves.entries()) {
    if (count === 10) await page.reload();
    await reaches(count);
    const targets = move.remove
      ? placesOf(move).map((place) => `[data-place="${place}"]`)
      : [".turn"];
    const [from, to] = await Promise.all(targets.map(middleOf));
    await page.mouse.move(...from);
    await page.mouse.down();
    if (to) await page.mouse.move(...to, { steps: 2 });
    await page.mouse.up();
    await page.waitForFunction(
      (root, count) => root.querySelector(".moves").textContent > count,
      { polling: 50 },
      await shadow(),
      count,
    );
  }
  const title = await (await shadow()).evaluate((root) => root.querySelector("h3").textContent);
  assert.equal(title, "You won");
  assert.deepEqual(crashes, []);
});
