// Players on the example portal, by clicks. test_browser.py runs one story and judges what it saw.
import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

const task = JSON.parse(readFileSync(0, "utf8"));
const DESKTOP = { width: 1366, height: 768 };
const PHONE = { width: 360, height: 640 };
const called = new Set();
const browser = await chromium.launch({ executablePath: task.executablePath });

function setPortalClock(time) {
  writeFileSync(`${task.clockFile}.new`, `${time}Z`);
  renameSync(`${task.clockFile}.new`, task.clockFile);
}

async function device(viewport) {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  page.setDefaultTimeout(90_000);
  page.on("request", (call) => call.method() === "POST" && called.add(new URL(call.url()).origin));
  await page.clock.install();
  await page.addInitScript(() => {
    document.addEventListener("kingtut-change", (event) => {
      window.moveCount = event.detail.game.moveCount;
    });
  });
  return page;
}

async function signIn(page, name, path) {
  await page.goto(task.url + path);
  await look(page, "sign-in");
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

async function play(page, moves) {
  const movesMade = (count) => page.waitForFunction((n) => window.moveCount === n, count);
  for (const [made, { remove }] of moves.entries()) {
    await movesMade(made);
    if (made === 5) {
      await page.reload();
      await movesMade(made);
      await look(page, "playing");
    }
    if (!remove) await page.locator("button.turn").click();
    for (const place of remove ? [...remove.slots, ...(remove.waste ? ["waste"] : [])] : []) {
      await page.locator(`[data-place="${place}"]`).click();
    }
  }
  await movesMade(moves.length);
}

/** Takes a screenshot, and fails if the page is wider than the screen. */
async function look(page, name) {
  const { width } = page.viewportSize();
  await page.screenshot({ path: `${task.screenshots}/${name}-${width}.png` });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, name);
}

/** Waits for a message, and fails if the player would have to scroll to it. */
async function seeMessage(page, text) {
  const message = page.locator("#message", { hasText: text });
  const { y, height } = await message.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, text);
}

async function leaderboard(page) {
  await page.waitForSelector("#leaderboard td");
  return page.locator("#leaderboard td").allTextContents();
}

async function tournament() {
  const [winner, loser] = [await device(DESKTOP), await device(PHONE)];
  const passTime = async (until, span) => {
    setPortalClock(`${task.day}T${until}`);
    for (const page of [winner, loser]) await page.clock.fastForward(span);
  };

  setPortalClock(`${task.day}T09:57`);
  for (const [page, name] of [
    [winner, "O’Brien"],
    [loser, "राहुल"],
  ]) {
    await signIn(page, name, "/tournament");
    await page.getByRole("link", { name: "Join the next" }).click();
    await page.getByRole("timer").filter({ hasText: ":" }).waitFor();
    await look(page, "lobby");
  }
  await passTime("10:00", "03:00");
  for (const page of [winner, loser]) await page.waitForFunction(() => window.moveCount === 0);

  setPortalClock(`${task.day}T10:03:20`);
  await Promise.all([play(winner, task.win), play(loser, task.loss)]);
  await seeMessage(winner, "Your win is on the leaderboard.");
  const leaderboards = [await leaderboard(winner)];
  await look(winner, "won");
  await winner.reload();
  const beforeClose = await winner.locator(".result").innerText();

  await passTime("10:12", "12:00");
  const results = [];
  for (const page of [winner, loser]) {
    results.push(await page.locator(".result", { hasText: "no win is shorter" }).innerText());
    await look(page, "closed");
  }
  leaderboards.push(await leaderboard(loser));
  return { leaderboards, beforeClose, winner: results[0], loser: results[1] };
}

async function daily() {
  const phone = await device(PHONE);
  await phone.route("**/king-tut-game.js", (route) => route.abort());
  await signIn(phone, task.name, "/daily");
  await seeMessage(phone, "The game server is away.");
  await look(phone, "away");
  await phone.unrouteAll();

  const gatewayError = { status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" };
  await phone.route("**/daily/wins", (route) => route.fulfill(gatewayError));
  await play(phone, task.win);
  await seeMessage(phone, "Your win is not recorded yet.");
  await look(phone, "unrecorded");
  setPortalClock(new Date(Date.parse(task.day) + 86_460_000).toISOString().slice(0, -1));
  await phone.unrouteAll();
  await seeMessage(phone, "Your win is on the leaderboard.");
  const entry = await leaderboard(phone);
  await phone.locator("#leaderboard").scrollIntoViewIfNeeded();
  await seeMessage(phone, "Your win is on the leaderboard.");
  await look(phone, "recorded");

  const desktop = await device(DESKTOP);
  await signIn(desktop, task.name, `/daily?round=${task.day}`);
  const secondDevice = await desktop.locator(".result").innerText();
  await desktop.getByRole("button", { name: "Sign out" }).click();
  await desktop.getByLabel("Your name").waitFor();
  return { leaderboard: entry, secondDevice };
}

try {
  const seen = await { tournament, daily }[task.story]();
  console.log(JSON.stringify({ ...seen, called: [...called].sort() }));
} finally {
  await browser.close();
}
