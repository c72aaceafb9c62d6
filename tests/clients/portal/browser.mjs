// Players on the example portal, by clicks. test_browser.py runs one story and judges what it saw.
import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

const task = JSON.parse(readFileSync(0, "utf8"));
const DESKTOP = { width: 1366, height: 768 };
const PHONE = { width: 360, height: 640 };
const SHORT = { width: 740, height: 360 };
const NARROW = { width: 320, height: 568 };
const called = new Set();
const browser = await chromium.launch({ executablePath: task.executablePath });

function setPortalClock(time) {
  writeFileSync(`${task.clockFile}.new`, `${time}Z`);
  renameSync(`${task.clockFile}.new`, task.clockFile);
}

/** Runs `during` while nginx cannot reach the "game" server or the "portal". */
async function outage(of, during) {
  writeFileSync(`${task.outages}/${of}`, "");
  await during().finally(() => rmSync(`${task.outages}/${of}`));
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

async function play(page, moves, before = 0) {
  const movesMade = (count) => page.waitForFunction((n) => window.moveCount === n, before + count);
  for (const [made, { remove }] of moves.entries()) {
    await movesMade(made);
    if (made === 5) {
      await page.reload();
      await movesMade(made);
      await look(page, "playing");
    }
    if (!remove) await page.locator("button.turn").click();
    const piles = ["waste", "stock"].filter((pile) => remove?.[pile]);
    for (const place of [...(remove?.slots ?? []), ...piles]) {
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

async function lookAtEachSize(page, name) {
  const own = page.viewportSize();
  for (const size of [DESKTOP, SHORT, NARROW, own]) {
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise((drawn) => setTimeout(drawn, 100)));
    await look(page, name);
  }
}

const seeTrouble = (page) => page.locator("#outage", { hasText: "Trying again" }).waitFor();

async function secondsLeft(page) {
  const time = await page.locator("[data-until]").filter({ hasText: ":" }).innerText();
  return time.split(":").reduce((total, part) => 60 * total + Number(part), 0);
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
  await loser.getByRole("link", { name: "Pyramid Club" }).click();
  await loser.getByRole("heading", { name: "Pair the cards" }).waitFor();
  await passTime("09:58", "01:00");
  await loser.goBack();
  const secondsAfterBack = await secondsLeft(loser);

  // In a sleep the time passes and no timer runs. The network is not back at once.
  let secondsAfterSleep;
  await outage("portal", async () => {
    setPortalClock(`${task.day}T09:59`);
    await loser.clock.setSystemTime((await loser.evaluate(() => Date.now())) + 65_000);
    await loser.clock.runFor(500);
    await seeTrouble(loser);
    secondsAfterSleep = await secondsLeft(loser);
  });

  await outage("game", async () => {
    await passTime("10:00", "02:00");
    await seeTrouble(winner);
    await loser.reload();
    await loser.getByText("This page keeps trying").waitFor();
    await look(loser, "waiting");
  });
  for (const page of [winner, loser]) await page.waitForFunction(() => window.moveCount === 0);

  // The page comes, but its game does not open at first.
  await winner.route("**/GetGame", (route) => route.fulfill({ status: 500 }), { times: 1 });
  await winner.reload();

  setPortalClock(`${task.day}T10:03:20`);
  await Promise.all([play(winner, task.win), play(loser, task.loss)]);
  await seeMessage(winner, "Your win is on the leaderboard.");
  await loser.clock.fastForward("00:07");
  const leaderboards = [await leaderboard(winner), await leaderboard(loser)];
  await look(winner, "won");
  await winner.reload();
  const beforeClose = await winner.locator(".result").innerText();

  await outage("portal", async () => {
    await passTime("10:12", "12:00");
    await seeTrouble(loser);
    await look(loser, "outage");
    await winner.reload();
    await winner.getByText("The portal is away.").waitFor();
  });
  const results = [];
  for (const page of [winner, loser]) {
    results.push(await page.locator(".result", { hasText: "no win is shorter" }).innerText());
    await look(page, "closed");
  }
  leaderboards.push(await leaderboard(loser));
  const seen = { secondsAfterBack, secondsAfterSleep, leaderboards, beforeClose };
  return { ...seen, winner: results[0], loser: results[1] };
}

async function ranked() {
  const result = (page) => page.locator("main:has(.result)").innerText();
  const page = await device(PHONE);
  await signIn(page, "Stuck", "/ranked");
  await page.waitForFunction(() => window.moveCount === 0);
  await page.locator("king-tut-game").evaluate(async (table, moves) => {
    for (const move of moves) await table.play(move);
  }, task.moves);
  await page.clock.fastForward("00:03");
  const stuck = await result(page);
  await look(page, "stuck");

  await page.getByRole("button", { name: "Sign out" }).click();
  await signIn(page, "Slow", "/ranked");
  await page.waitForFunction(() => window.moveCount === 0);
  setPortalClock(new Date(Date.parse(task.day) + 36 * 3_600_000).toISOString().slice(0, -1));
  // The page may have found that out by itself already.
  await page.evaluate(() => {
    const table = document.querySelector("king-tut-game");
    return table?.play({ draw: {} }).catch(() => {});
  });
  const closed = await result(page);
  await page.reload();
  return { stuck, closed, reloaded: await result(page) };
}

async function campaign() {
  const page = await device(PHONE);
  const ending = page.locator("#ending");
  const starsShown = () => ending.locator(".stars").getAttribute("aria-label");
  const purse = async () => {
    await page.locator('[slot=toolbar][data-action=restart][aria-disabled="false"]').waitFor();
    return Number(await page.locator("#purse").getAttribute("data-coins"));
  };
  /** The portal gets the next such call, but its reply is lost. */
  const loseReply = (url) =>
    page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const [coins, stars] = [{}, []];

  await signIn(page, "Ann", "/campaign");
  await lookAtEachSize(page, "map");
  await page.getByRole("link", { name: "Level 1" }).click();
  await loseReply("**/Hint");
  await page.getByRole("button", { name: "Hint" }).dblclick();
  await page.locator('[part~="hinted"]').first().waitFor();
  coins.hinted = await purse();
  await lookAtEachSize(page, "hint");
  await page.reload();

  await play(page, task.first);
  const offer = ending.getByRole("button", { name: "5 more moves" });
  await offer.waitFor();
  await lookAtEachSize(page, "offer");
  await loseReply("**/extend");
  await offer.dblclick();
  await page.getByRole("button", { name: "Hint" }).waitFor();
  coins.extended = await purse();
  await play(page, task.last, task.first.length);
  stars.push(await starsShown());
  coins.won = await purse();

  await ending.getByRole("button", { name: "Play again" }).click();
  await play(page, task.win);
  stars.push(await starsShown());
  coins.wonAgain = await purse();
  await lookAtEachSize(page, "stars");
  await ending.getByRole("link", { name: "Next level" }).click();
  await page.getByRole("heading", { name: "Level 2" }).waitFor();
  await page.getByRole("link", { name: "Map" }).click();
  await page.getByRole("heading", { name: "The road" }).waitFor();
  await look(page, "progress");
  return { coins, stars, openLevels: await page.locator("a.stop").allTextContents() };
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
  const seen = await { tournament, daily, ranked, campaign }[task.story]();
  console.log(JSON.stringify({ ...seen, called: [...called].sort() }));
} finally {
  await browser.close();
}
