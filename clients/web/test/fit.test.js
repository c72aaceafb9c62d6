// The component in small windows and in other people's pages.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  gameOn,
  hostSite,
  movesAt,
  newPage,
  SERVER,
  script,
  siteWith,
  tool,
  visit,
} from "./harness.js";
import { boxesOf } from "./room.js";

const GAME = '<king-tut-game deal="number=1"></king-tut-game>';

/** A site that serves `files` by path. */
const siteOf = (t, body, files) =>
  hostSite(t, body, (request, response) => {
    const type = { css: "text/css", js: "text/javascript", html: "text/html" };
    response.writeHead(200, {
      "content-type": type[request.url.split(".").at(-1)] ?? "text/plain",
    });
    response.end(files[request.url]);
  });

const styledSite = (t, css, body = GAME) =>
  siteOf(t, `<link rel="stylesheet" href="/site.css">${script()}${body}`, { "/site.css": css });

test("in a low window all is on screen, a finger can draw, and no notice covers a card", async () => {
  for (const height of [360, 280]) {
    const page = await visit("/?daily", { viewport: { width: 640, height } });
    await tool(page, "Solve").click();
    await page.getByText(/hints only/).waitFor();
    // The cards make room in the frame after the notice has grown.
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const [[turn], [bubble]] = [await boxesOf(page, ".turn"), await boxesOf(page, ".bubble")];
    assert.ok(turn.width >= 44 && turn.height >= 44);
    for (const card of await boxesOf(page, ".card")) assert.ok(card.bottom <= bubble.top);
    for (const box of await boxesOf(page, "button, .bubble")) {
      assert.ok(box.top >= 0 && box.bottom <= height && box.right <= 640, JSON.stringify(box));
    }
    await page.keyboard.press("n");
    for (const box of await boxesOf(page, "dialog h2, legend:text-is('Game'), .submit button")) {
      assert.ok(box.top >= 0 && box.bottom <= height, JSON.stringify(box));
    }
    assert.equal(await page.locator("dialog .body").evaluate((body) => body.scrollTop), 0);
  }
});

test("it has a width in a parent that shrinks to fit, and does not stretch a narrow one", async (t) => {
  const css = `html { font-size: 62.5% } .float { float: left }
    .grid { clear: both; display: grid; grid-template-columns: 1fr 1fr; width: 800px }`;
  const body = `<div class="float">${GAME}</div><div class="grid"><div>${GAME}</div><div></div></div>`;
  const page = await newPage();
  await page.goto(await styledSite(t, css, body));
  await page.locator(".grid button.card").first().waitFor();
  assert.deepEqual(
    (await boxesOf(page, ".game")).map(({ width }) => width),
    [736, 400],
  );
  const sizes = await page
    .locator(".float :is(.bubble, .tool, .title p)")
    .evaluateAll((all) => all.map((each) => Number.parseFloat(getComputedStyle(each).fontSize)));
  assert.ok(sizes.length > 3 && Math.min(...sizes) >= 12, String(sizes));
});

test("a light table gets light bars, and colours that can be read on them", async (t) => {
  const page = await visit(await styledSite(t, "king-tut-game { --kingtut-table: #f3ecdc }"));
  await page.keyboard.press("Tab");
  await page.keyboard.press("n");
  for (const part of [".heading", ".tools", "dialog"]) {
    const colour = await page
      .locator(part)
      .evaluate((bar) => getComputedStyle(bar).backgroundColor);
    assert.match(colour, /^oklch\(0\.9/);
  }
  await assertAccessible(page);
});

test("the default text stays opaque on a transparent table", async (t) => {
  const page = await visit(await styledSite(t, "king-tut-game { --kingtut-table: transparent }"));
  for (const part of [".score", "h2"]) {
    const colour = await page.locator(part).evaluate((text) => getComputedStyle(text).color);
    assert.match(colour, /^oklch\([^/]+\)$/);
  }
});

test("a game is dealt in a sandboxed frame that allows only scripts", async (t) => {
  const frame =
    '<iframe title="Game" sandbox="allow-scripts" src="/game.html" width="700" height="600"></iframe>';
  const page = await newPage();
  const html = `<!doctype html>${script()}<king-tut-game links deal="number=1"></king-tut-game>`;
  await page.goto(await siteOf(t, frame, { "/game.html": html }));
  const inside = page.frameLocator("iframe");
  for (const [number, send] of [
    ["2", () => button(inside, "Deal").click()],
    ["3", () => page.keyboard.press("Enter")],
  ]) {
    await tool(inside, "New").click();
    await inside.getByLabel("Deal number").fill(number);
    await send();
    await inside.getByText(`Deal ${number}`, { exact: true }).waitFor();
  }
});

test("a script that is imported calls the server that it came from", async (t) => {
  const files = { "/app.js": `import "${SERVER}/king-tut-game.js";` };
  const page = await visit(
    await siteOf(t, `<script type="module" src="/app.js"></script>${GAME}`, files),
  );
  assert.equal((await gameOn(page)).deal.number, "1");
});

test('a flag that React 18 writes as "false" is off', async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1" no-undo="false" links="false"'));
  assert.equal(await tool(page, "Undo").count(), 1);
  assert.equal(await button(page, "Share this deal").count(), 0);
  await page
    .locator("king-tut-game")
    .evaluate((element) => element.setAttribute("no-undo", "true"));
  await tool(page, "Undo").waitFor({ state: "detached" });
});

test("a flag that React 19 sets as a property means what the attribute would", async (t) => {
  const page = await visit(await siteWith(t, ""));
  await page.locator("king-tut-game").evaluate((element) => {
    Object.assign(element, { links: "", noUndo: "false", deal: "number=1" });
  });
  await page.getByText("Deal 1", { exact: true }).waitFor();
  assert.equal(await tool(page, "Undo").count(), 1);
  assert.equal(await button(page, "Share this deal").count(), 1);
});

test("in a low window the game's name is whole, also beside a challenge", async () => {
  const page = await newPage({ viewport: { width: 640, height: 360 } });
  const challenge = "challenge=rank:1,count:4,score:500,moveLimit:20&timeAllowed=600";
  for (const query of ["variant=relaxed-pyramid&passes=1", challenge]) {
    await movesAt(page, `/?number=1&${query}`);
    // A fraction of a pixel is enough for an ellipsis, and `scrollWidth` is rounded.
    const isWhole = await page.locator("h2").evaluate((name) => {
      const text = document.createRange();
      text.selectNodeContents(name);
      return text.getBoundingClientRect().width <= name.getBoundingClientRect().width;
    });
    assert.ok(isWhole, query);
  }
});
