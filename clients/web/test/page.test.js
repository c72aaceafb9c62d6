// The language of the server's own page.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  blockStorage,
  DRAW,
  dealt,
  gameOn,
  hostSite,
  makeMoves,
  newPage,
  SERVER,
  tool,
  visit,
} from "./harness.js";
import { LANGUAGES, messagesOf } from "./room.js";

const picker = (page) => page.locator(".language select");

async function assertShownIn(page, tag) {
  const [language] = tag.split("-");
  const messages = messagesOf(language);
  await tool(page, messages["action.undo"]).waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), tag);
  assert.equal(await page.locator("king-tut-game").getAttribute("lang"), tag);
  assert.equal(await page.title(), messages["page.title"]);
  assert.equal(await page.locator("h1").textContent(), messages["page.title"]);
  const named = page.getByRole("combobox", { name: messages["page.language"], exact: true });
  assert.equal(await named.inputValue(), language);
  const label = await picker(page).locator("optgroup").getAttribute("label");
  assert.equal(label, messages["page.modelTranslated"]);
}

test("the page takes the first of the browser's languages that it has, behind a prefix", async (t) => {
  const site = await hostSite(t, "", async (request, response) => {
    const [, path] = request.url.split("/cards/");
    if (path === undefined) return response.writeHead(404).end();
    const { method, headers } = request;
    const reply = await fetch(`${SERVER}/${path}`, {
      method,
      headers: { "content-type": headers["content-type"] ?? "" },
      ...(method === "POST" && { body: request, duplex: "half" }),
    });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") });
    response.end(await reply.text());
  });
  const page = await newPage();
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "languages", { value: ["it-IT", "de-AT", "en"] });
  });
  await page.goto(`${site}cards/?number=1`);
  await dealt(page);
  await assertShownIn(page, "de-AT");
});

test("an Italian browser gets English, fetches no catalogue, and is offered them all", async () => {
  const page = await newPage({ locale: "it-IT" });
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(`${SERVER}/?number=1`);
  await dealt(page);
  await assertShownIn(page, "en");
  assert.doesNotMatch(fetched.join(), /messages/);
  assert.equal(await picker(page).locator("> option").textContent(), "English");
  const names = await picker(page).locator("optgroup option").allTextContents();
  assert.equal(names.length, LANGUAGES.length - 1);
  assert.ok(names.includes("Deutsch") && names.includes("日本語"), names.join());
});

test("a pick keeps the game, and outlasts a reload", async () => {
  const page = await visit("/?number=1", { locale: "de-AT" });
  await assertShownIn(page, "de-AT");
  await assertAccessible(page);
  await makeMoves(page, [DRAW]);
  const game = await gameOn(page);
  await picker(page).selectOption("ja");
  await assertShownIn(page, "ja");
  assert.deepEqual(await gameOn(page), game);
  const stored = await page.evaluate(() => localStorage.getItem("kingtut language"));
  assert.deepEqual(JSON.parse(stored), { version: 1, language: "ja" });
  await page.reload();
  await dealt(page);
  await assertShownIn(page, "ja");
  assert.equal((await gameOn(page)).moveCount, 1);
  await picker(page).selectOption("de");
  await assertShownIn(page, "de-AT");
});

test("the picker works by keyboard, with storage blocked and an unknown language in it", async () => {
  const page = await newPage({ locale: "fr" });
  await page.addInitScript(() => {
    localStorage["kingtut language"] = '{"version": 1, "language": "tlh"}';
  });
  await blockStorage(page);
  await page.goto(`${SERVER}/?number=1`);
  await dealt(page);
  await assertShownIn(page, "fr");
  await picker(page).press("d");
  await assertShownIn(page, "de");
  assert.equal((await gameOn(page)).moveCount, 0);
  const ring = await page.locator(".language").evaluate((it) => getComputedStyle(it).outlineStyle);
  assert.equal(ring, "solid");
});
