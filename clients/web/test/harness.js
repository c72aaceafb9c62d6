// Real Chromium against real servers, which tests/clients/test_web.py starts.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, afterEach } from "node:test";
import { launchChromium } from "./browsers.js";
import { placesOf, SERVER } from "./server.js";

export * from "./server.js";

export const DRAW = { draw: {} };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const browser = await launchChromium();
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
    for (const type of ["kingtut-change", "kingtut-won", "kingtut-action", "kingtut-error"]) {
      document.addEventListener(type, ({ detail }) => window.heard.push({ type, ...detail }));
    }
  });
  return newTab(context);
}

export async function newTab(context) {
  const page = await context.newPage();
  page.on("pageerror", (error) => crashes.push(error.message));
  return page;
}

/**
 * Playwright can miss a call made just after a page's first route, so `routed` sets one before the
 * page loads. Another origin must ask for that, since Playwright then answers CORS preflights itself.
 */
export async function visit(address, { routed = address.startsWith("/"), ...options } = {}) {
  const page = await newPage(options);
  if (routed) await page.route("**/never-asked-for", (route) => route.fallback());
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
  return (await page.locator(".notice [role=status] p").allTextContents()).join(" ");
}

/** What a screen reader was last told of the table. */
export async function narration(page) {
  await settled(page);
  return page.locator(".unseen").textContent();
}

export const cardAt = (page, place) => page.locator(`[data-place="${place}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tool = (page, name) => button(page.locator(".tools"), name);

/** The row of the dialog that brings back a game. */
export const row = (page, name) => page.getByRole("button", { name: new RegExp(`^${name} `) });

/** Calls a method of the element. It gives the result, or the reason of the rejection. */
export function call(page, method, ...args) {
  return page
    .locator("king-tut-game")
    .evaluate(
      (element, [method, args]) => element[method](...args).catch(({ reason }) => reason),
      [method, args],
    );
}

/** Sets properties of the element, and waits for it to be drawn again. */
export function configure(page, properties) {
  return page
    .locator("king-tut-game")
    .evaluate(
      (element, properties) => Object.assign(element, properties).updateComplete,
      properties,
    );
}

export function focused(page) {
  return page.locator("king-tut-game").locator(":focus");
}

export async function middleOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Makes moves as a player would, by "click" or by "tap". */
export async function makeMoves(page, moves, gesture = "click") {
  for (const move of moves) {
    const targets =
      move.remove || move.store
        ? placesOf(move).map((place) => cardAt(page, place))
        : [page.locator(".turn")];
    if (move.store) targets.push(page.locator("button.cell").first());
    // Near the top, where even a covered card shows.
    for (const target of targets) await target[gesture]({ position: { x: 16, y: 12 } });
    await settled(page);
  }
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

export const script = (server = SERVER, more = "") =>
  `<script ${more} src="${server}/king-tut-game.js"></script>`;

/** A site with one component that has these attributes. */
export function siteWith(test, attributes, handle) {
  return hostSite(test, `${script()}<king-tut-game ${attributes}></king-tut-game>`, handle);
}

export async function movesAt(page, address) {
  await page.goto(new URL(address, SERVER).href);
  await dealt(page);
  return (await gameOn(page)).moveCount;
}

/** Deals from the dialog, with these radio buttons checked. */
export async function deal(page, choices = [], fill = async () => {}) {
  await page.keyboard.press("n");
  for (const name of choices) await page.getByRole("radio", { name, exact: true }).check();
  await fill();
  await button(page, "Deal").click();
  await page.locator("dialog").waitFor({ state: "detached" });
  return gameOn(page);
}

/**
 * Has `handle` take the next request to `url`. The route then stays, and lets the rest pass: with
 * `times: 1` Playwright would switch interception off, and a route set just then can be missed.
 */
export async function routeOnce(page, url, handle) {
  const unused = [handle];
  await page.route(url, (route) => (unused.length ? unused.pop()(route) : route.fallback()));
}

/** Does `action`, and returns the call of `method` that it makes, to be continued or failed. */
export async function held(page, method, action) {
  let hold;
  const call = new Promise((resolve) => {
    hold = resolve;
  });
  await routeOnce(page, `**/${method}`, hold);
  await action();
  return call;
}

/** A route's handler that refuses the call as the server would. */
export function refusal(reason, message) {
  const value = Buffer.from([10, reason.length, ...Buffer.from(reason)]).toString("base64");
  const details = [{ type: "google.rpc.ErrorInfo", value }];
  const json = { code: "invalid_argument", message, details };
  return (route) =>
    route.fulfill({ status: 400, json, headers: { "access-control-allow-origin": "*" } });
}

/** Takes these fields out of all that is saved, as a script that does not know them would. */
export function forgetInStorage(page, names) {
  return page.evaluate((names) => {
    for (const [key, saved] of Object.entries(localStorage)) {
      localStorage[key] = JSON.stringify(JSON.parse(saved), (name, value) =>
        names.includes(name) ? undefined : value,
      );
    }
  }, names);
}

/** From its next load on, the page can store nothing. */
export async function blockStorage(page) {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
}

export async function assertAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  assert.deepEqual(found, []);
  assert.ok(
    passes.some(({ id }) => id === "button-name"),
    "axe did not see into the component",
  );
}
