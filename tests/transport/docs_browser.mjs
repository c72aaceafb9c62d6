// A visitor's first minutes on /docs. Run by test_openapi_page.py.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import AxeCore from "axe-core";
import { chromium } from "playwright-core";

const { executablePath, url, apiKey, screenshots } = JSON.parse(readFileSync(0, "utf8"));
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  page.on("pageerror", assert.ifError);
  await page.goto(`${url}/docs`);

  const example = (call) => page.locator(`#${call} .example`).first();
  const edit = (call, text) => example(call).getByRole("textbox").fill(text);
  async function send(call) {
    await example(call).getByRole("button", { name: "Send" }).click();
    return JSON.parse(await example(call).locator(".reply:visible").textContent());
  }
  async function curl(call) {
    const command = await example(call).locator(".curl").textContent();
    return JSON.parse(execSync(command, { stdio: "pipe" }));
  }
  const reason = (reply) => reply.error?.details[0].reason;

  assert.equal(reason(await send("NewGame")), "API_KEY_REQUIRED");
  await page.getByLabel("API key").fill(apiKey);

  // A deal and two moves take nothing but Send, and every other call then takes that game.
  const { id } = (await send("NewGame")).game;
  await send("ApplyMoves");
  const { game } = await send("ApplyMoves");
  assert.deepEqual([game.id, game.moveCount], [id, 2]);
  await page.screenshot({ path: `${screenshots}/played.png` });
  assert.equal((await curl("GetGame")).game.moveCount, 2);
  for (const call of ["GetGame", "Solve", "Hint", "RateMoves", "ReviewGame", "RateDeal"]) {
    assert.ok((await example(call).getByRole("textbox").inputValue()).includes(game.state.sealed));
    assert.equal(reason(await send(call)), undefined, call);
  }

  // Edits reach both the server and the curl command, which needs the key to deal.
  await edit("NewGame", `{"variant": "pyramid",\n "playerId": "O'Hara <b>"}`);
  assert.equal((await send("NewGame")).game.variant, "pyramid");
  assert.equal((await curl("NewGame")).game.playerId, "O'Hara <b>");
  const all = (await send("ListVariants")).variants;
  await edit("ListVariants", "");
  assert.ok((await send("ListVariants")).variants.length < all.length);

  // A body that is half written is refused, and outlives the next deal.
  await edit("Hint", '{"state": ');
  assert.equal(reason(await send("Hint")), "INVALID_REQUEST");
  await send("NewGame");
  assert.equal(await example("Hint").getByRole("textbox").inputValue(), '{"state": ');

  await page.evaluate(AxeCore.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id }) => id), []);

  await page.setViewportSize({ width: 375, height: 900 });
  await example("ApplyMoves").scrollIntoViewIfNeeded();
  await page.screenshot({ path: `${screenshots}/phone.png` });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
} finally {
  await browser.close();
}
