// Real Chromium against real servers, which tests/clients/test_web.py starts.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const SERVER = process.env.SERVER_URL;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    )
    .find(existsSync);
assert.ok(executablePath, "Put chromium on PATH, or set CHROMIUM to its path.");

const browser = await chromium.launch({
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ],
});
const crashes = [];
after(() => browser.close());
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(crashes.splice(0), []);
});

/** A page in a new profile. It records the component's events in `window.heard`. */
export async function newPage(options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(30_000);
  await context.addInitScript(() => {
    window.heard = [];
    for (const type of ["kingtut-change", "kingtut-won", "kingtut-error"]) {
      document.addEventListener(type, ({ detail }) => window.heard.push({ type, ...detail }));
    }
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => crashes.push(error.message));
  return page;
}

export async function visit(address, options) {
  const page = await newPage(options);
  await page.goto(new URL(address, SERVER).href);
  await dealt(page);
  return page;
}

export async function dealt(page) {
  await page.locator("button.card").first().waitFor();
  await settled(page);
}

export function settled(page) {
  return page.locator(".game:not([data-busy])").waitFor();
}

export function heard(page, type) {
  return page.evaluate((type) => window.heard.filter((event) => event.type === type), type);
}

/** The game of the latest `kingtut-change`, once all that was asked for is done. */
export async function gameOn(page) {
  await settled(page);
  return (await heard(page, "kingtut-change")).at(-1).game;
}

export async function notice(page) {
  await settled(page);
  return page.locator(".notice [role=status]").textContent();
}

export const cardAt = (page, place) => page.locator(`[data-place="${place}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tool = (page, name) => button(page.locator(".tools"), name);

export function placesOf({ remove }) {
  return [...remove.slots, ...["waste", "stock"].filter((pile) => remove[pile])];
}

/** Makes moves as a player would, by "click" or by "tap". */
export async function makeMoves(page, moves, gesture = "click") {
  for (const move of moves) {
    const targets = move.remove
      ? placesOf(move).map((place) => cardAt(page, place))
      : [page.locator(".turn")];
    // Near the top, where even a covered card shows.
    for (const target of targets) await target[gesture]({ position: { x: 16, y: 12 } });
    await settled(page);
  }
}

export async function rest(path, body, { server = SERVER, headers } = {}) {
  const reply = await fetch(`${server}/v1/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  assert.equal(reply.status, 200, await reply.clone().text());
  return reply.json();
}

export async function solution(request, goal = "GOAL_FEWEST_MOVES") {
  const { game } = await rest("games", { ...request, open: true });
  const { verdict, moves } = await rest("games:solve", {
    state: game.state,
    goal,
    timeLimit: "20s",
  });
  assert.equal(verdict, "VERDICT_WINNABLE");
  return moves;
}

/** A site of another origin, with a strict content policy. `handle` takes all paths but "/". */
export async function hostSite(test, body, handle) {
  const site = createServer((request, response) => {
    if (request.url !== "/")
      return handle ? handle(request, response) : response.writeHead(404).end();
    response.writeHead(200, {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": "default-src 'self' http://127.0.0.1:*",
    });
    response.end(
      `<!doctype html><html lang="en"><title>Portal</title><main><h1>Portal</h1>${body}</main>`,
    );
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  test.after(() => site.close().closeAllConnections());
  return `http://127.0.0.1:${site.address().port}/`;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  assert.deepEqual(found, []);
  assert.ok(
    passes.some(({ id }) => id === "button-name"),
    "axe did not see into the component",
  );
}
