// Seeded deals, and games that a portal extends.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import {
  button,
  call,
  configure,
  DRAW,
  dealt,
  focused,
  forgetInStorage,
  gameOn,
  heard,
  hostSite,
  makeMoves,
  movesAt,
  newPage,
  notice,
  refusal,
  rest,
  routeOnce,
  SERVER,
  script,
  siteWith,
  tool,
  visit,
} from "./harness.js";

const TENANT = {
  server: process.env.KEYED_SERVER_URL,
  headers: { authorization: `Bearer ${process.env.API_KEY}` },
};
// In King Tut's deal 1, this pair scores 5.
const PAIR = { remove: { slots: [21, 27] } };
const ONE_MOVE = { number: "1", houseRules: { challenge: { score: 5, moveLimit: 1 } } };

const dealAsPortal = async (request) => (await rest("games", request, TENANT)).game;
const extend = async ({ state }, limits) =>
  (await rest("games:extend", { state, ...limits }, TENANT)).game;
const dealName = (page) => page.locator(".title p span").textContent();
const goals = (page) => page.locator(".goals li").allTextContents();
const ending = (page, name) => page.getByRole("heading", { name }).waitFor();

async function portalPage(t, request, inside = "") {
  const { state } = await dealAsPortal(request);
  const tag = `<king-tut-game state="${state.sealed}">${inside}</king-tut-game>`;
  return visit(await hostSite(t, script(TENANT.server) + tag));
}

/** Extends the game on the table, and gives its new state to the component. */
async function extendOn(page, limits) {
  const { state } = await extend(await gameOn(page), limits);
  await configure(page, { state: state.sealed });
  await dealt(page);
}

async function rulesOn(page) {
  await button(page, "Rules and keys").click();
  const rules = await page.locator("dialog ul").textContent();
  await button(page, "Close").click();
  return rules;
}

test("a seeded deal is named, saved, restarted and shared by its seed", async () => {
  const page = await visit("/?number=1", { permissions: ["clipboard-read", "clipboard-write"] });
  const game = await call(page, "newGame", { seed: "level 17 ", houseRules: { passes: 4 } });
  assert.equal(await dealName(page), "Deal “level 17 ” · house rules");
  await makeMoves(page, [DRAW]);
  assert.equal(await movesAt(page, page.url()), 1);
  await tool(page, "Start over").click();
  assert.deepEqual(await gameOn(page), game);

  await button(page, "Share this deal").click();
  await page.getByText("Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${SERVER}/?variant=king-tut&seed=level+17+&passes=4`);
  assert.deepEqual((await gameOn(await visit(link))).table, game.table);
});

test("a seeded win counts, and can be played again", async (t) => {
  const page = await visit(await siteWith(t, 'deal="seed=first&rows=1"'));
  const opening = await gameOn(page);
  while ((await gameOn(page)).status === "STATUS_PLAYING") {
    await call(page, "play", (await call(page, "hint")).move);
  }
  assert.match(await page.locator(".results").textContent(), /^Played 1, won 1\./);
  await button(page, "Play it again").click();
  const again = await gameOn(page);
  assert.deepEqual([again.table, again.deal], [opening.table, opening.deal]);
});

test("a long seed is shortened, and a portal's copy keeps the name", async (t) => {
  const { state } = await dealAsPortal({ seed: "valley-of-the-kings/2026/level-17" });
  const page = await portalPage(t, { sameDealAs: state });
  assert.equal(await dealName(page), "Deal “valley-of-…6/level-17”");
});

test("a seed that cannot be dealt gives a reason in the player's language, and no other deal", async () => {
  const dropSeed = (route) => route.continue({ postData: { winnable: true } });
  for (const [seed, server, told] of [
    ["", (route) => route.continue(), /leer oder zu lang/],
    ["a", refusal("INVALID_REQUEST", 'There is an unknown field "seed".'), /nicht bereit/],
    ["a", refusal("DAILY_NOT_CONFIGURED", "It has no secret."), /nicht bereit/],
    ["a", dropSeed, /Regeln/],
  ]) {
    const page = await newPage({ locale: "de" });
    await routeOnce(page, "**/NewGame", server);
    await page.goto(`${SERVER}/?seed=${seed}`);
    assert.match(await notice(page), told);
    assert.deepEqual(await heard(page, "kingtut-change"), []);
  }
});

test("a seeded game that an older script saved without its seed gets it back", async () => {
  const page = await visit("/?seed=first");
  await makeMoves(page, [DRAW]);
  await forgetInStorage(page, ["seed", "rulePhrases"]);
  await page.reload();
  await page.getByText("Deal “first”", { exact: true }).waitFor();
  assert.equal((await call(page, "undo")).deal.seed, "first");
});

test("a game that was out of moves goes on, and undo cannot take the extension back", async (t) => {
  const page = await portalPage(t, ONE_MOVE, '<button slot="ending">More moves</button>');
  await makeMoves(page, [DRAW]);
  await button(page, "More moves").focus();
  await extendOn(page, { moveLimit: 3 });
  assert.equal(await page.locator(".ending").count(), 0);
  assert.equal(await focused(page).count(), 1);
  assert.deepEqual(await goals(page), ["Points: 0 of 5", "2 moves left"]);
  assert.equal(await dealName(page), " · Deal 1 · extended");
  assert.match(await rulesOn(page), /\b3 moves/);
  assert.equal(await call(page, "undo"), "NOTHING_TO_UNDO");

  await makeMoves(page, [DRAW, DRAW]);
  await button(page, "More moves").waitFor();
  const { moveCount, extended } = await call(page, "restart");
  assert.deepEqual([moveCount, extended], [1, true]);
  await makeMoves(page, [PAIR]);
  assert.equal((await heard(page, "kingtut-won"))[0].game.extended, true);
});

test("a game whose time was up goes on against its new clock", async (t) => {
  const page = await portalPage(t, { number: "1", timeAllowed: "1s" });
  await ending(page, "Time is up");
  await extendOn(page, { expiresAt: new Date(Date.now() + 3_000_000) });
  assert.match(await page.getByRole("timer").textContent(), /^(50|4\d):\d\d left$/);
  assert.equal(await page.locator(".ending").count(), 0);
  assert.equal((await call(page, "play", PAIR)).score, 5);
});

test("a game that was stuck gets another pass", async (t) => {
  const page = await portalPage(t, { number: "1", houseRules: { passes: 1 } });
  for (let game = await gameOn(page); game.status === "STATUS_PLAYING"; ) {
    game = await call(page, "play", game.legalMoves.at(-1));
  }
  await ending(page, "No moves left");
  const rules = await rulesOn(page);
  await extendOn(page, { passes: 2 });
  assert.equal(await page.locator(".ending").count(), 0);
  assert.notEqual(await rulesOn(page), rules);
  await makeMoves(page, [{ redeal: {} }]);
  await page.getByText("Pass 2 of 2").waitFor();
});

test("a portal that keeps the token may give the same handle again", async (t) => {
  let game = await dealAsPortal(ONE_MOVE);
  const paths = { GetGame: "games:get", ApplyMoves: "games:applyMoves" };
  const tag = '<king-tut-game server="/level" state="after 0" no-undo></king-tut-game>';
  const site = await hostSite(t, script() + tag, async (request, response) => {
    const path = paths[request.url.split("/").at(-1)];
    if (!path) return response.writeHead(404).end();
    const reply = await rest(path, { ...(await json(request)), state: game.state }, TENANT);
    game = reply.game;
    const shown = { ...reply, game: { ...game, state: { sealed: `after ${game.moveCount}` } } };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(shown));
  });
  const page = await visit(site);
  await makeMoves(page, [DRAW]);
  // First the handle of the game on the table, and then the one that the attribute already has.
  for (const moveLimit of [2, 3]) {
    await ending(page, "Out of moves");
    game = await extend(game, { moveLimit });
    await configure(page, { state: "after 1" });
    await page.getByText("1 move left", { exact: true }).waitFor();
    const { cause, game: told } = (await heard(page, "kingtut-change")).at(-1);
    assert.deepEqual([cause, told.status], ["open", "STATUS_PLAYING"]);
    assert.match(await rulesOn(page), new RegExp(`\\b${moveLimit} moves`));
    await makeMoves(page, [DRAW]);
  }
});

test("the player's own extended game is left out of the results", async () => {
  const { state } = await extend(await dealAsPortal(ONE_MOVE), { moveLimit: 2 });
  // As behind a gateway that adds the key.
  const page = await visit(`${TENANT.server}/?number=1`, { extraHTTPHeaders: TENANT.headers });
  await call(page, "newGame", { sameDealAs: state });
  await makeMoves(page, [DRAW, PAIR]);
  await ending(page, "You won");
  assert.equal(await page.locator(".results").count(), 0);
});
