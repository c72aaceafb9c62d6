import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import {
  assertAccessible,
  cardAt,
  dealt,
  gameOn,
  heard,
  hostSite,
  makeMoves,
  newPage,
  notice,
  rest,
  SERVER,
  script,
  solution,
  visit,
} from "./harness.js";

const KEYED = {
  server: process.env.KEYED_SERVER_URL,
  headers: { authorization: `Bearer ${process.env.API_KEY}` },
};
const toolNames = (page) => page.locator(".tools .long").allTextContents();

for (const type of ["", 'type="module"']) {
  test(`one script tag embeds the game on another origin ${type}`, async (t) => {
    const tag = '<king-tut-game variant="pyramid" deal="number=1&passes=2"></king-tut-game>';
    const page = await visit(await hostSite(t, script(SERVER, type) + tag));
    await makeMoves(page, [{ draw: {} }]);
    const game = await gameOn(page);
    assert.deepEqual(
      [game.variant, game.deal.number, game.rules.passes, game.moveCount],
      ["pyramid", "1", 2, 1],
    );
    await assertAccessible(page);
  });
}

test("a portal's sealed game is won without an API key, across a reload", async (t) => {
  const { game } = await rest("games", { number: "28", playerId: "p1" }, KEYED);
  const tag = `<king-tut-game state="${game.state.sealed}"></king-tut-game>`;
  const page = await visit(await hostSite(t, script(KEYED.server) + tag));
  assert.deepEqual(await toolNames(page), ["Undo", "Redo", "Start over", "Hint"]);
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator(".marked").first().waitFor();
  const moves = await solution({ number: "28" });
  await makeMoves(page, moves.slice(0, 5));
  await page.reload();
  await dealt(page);
  await makeMoves(page, moves.slice(5));
  const [{ game: won }] = await heard(page, "kingtut-won");
  const claims = JSON.parse(Buffer.from(won.receipt.split(".")[1], "base64url"));
  assert.deepEqual([claims.jti, claims.sub], [game.id, "p1"]);
  assert.deepEqual(await heard(page, "kingtut-error"), []);
});

test("a portal can keep the token, behind its own path and with undo off", async (t) => {
  let { state } = (await rest("games", { number: "1", assistance: "ASSISTANCE_NONE" }, KEYED)).game;
  const paths = { GetGame: "games:get", ApplyMoves: "games:applyMoves" };
  const tag = '<king-tut-game server="/ranked/" state="handle" no-undo></king-tut-game>';
  const site = await hostSite(t, script(SERVER) + tag, async (request, response) => {
    const path = paths[request.url.replace("/ranked/kingtut.v1.GameService/", "")];
    if (!path) return response.writeHead(404).end();
    const reply = await rest(path, { ...(await json(request)), state }, KEYED);
    state = reply.game.state;
    reply.game.state = { sealed: "handle" };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  const page = await visit(site);
  assert.deepEqual(await toolNames(page), []);
  await makeMoves(page, [{ draw: {} }]);
  await page.keyboard.press("u");
  assert.equal((await gameOn(page)).moveCount, 1);

  await makeMoves(await visit(site), [{ draw: {} }]);
  await page.reload();
  await dealt(page);
  assert.equal((await gameOn(page)).moveCount, 2, "a move on another device counts");
});

test("the host can give a state later, mirror it, and theme the table", async (t) => {
  const page = await newPage();
  await page.goto(await hostSite(t, `${script(SERVER)}<king-tut-game state=""></king-tut-game>`));
  await page.locator(".heading").waitFor();
  assert.deepEqual(await heard(page, "kingtut-change"), []);
  const { game } = await rest("games", { number: "1" });
  await page.locator("king-tut-game").evaluate((element, sealed) => {
    element.addEventListener("kingtut-change", ({ detail }) =>
      element.setAttribute("state", detail.game.state.sealed),
    );
    element.setAttribute("state", sealed);
    element.style.setProperty("--kingtut-card", "rgb(1, 2, 3)");
  }, game.state.sealed);
  await dealt(page);
  await makeMoves(page, [{ draw: {} }]);
  await page.keyboard.press("u");
  assert.deepEqual(await gameOn(page), game);
  assert.equal(
    await cardAt(page, 21).evaluate((card) => getComputedStyle(card).backgroundColor),
    "rgb(1, 2, 3)",
  );
});

test("attributes that cannot work are explained to the player and the host", async (t) => {
  const page = await newPage();
  const cases = [
    ['state="nonsense"', "INVALID_STATE", /^(?!.*sealed).*game/],
    [`server="${KEYED.server}"`, "API_KEY_REQUIRED", /^Games here are dealt by the site/],
    ['server="localhost:8080"', "", /must start with http/],
  ];
  for (const [attribute, reason, text] of cases) {
    await page.goto(
      await hostSite(t, `${script(SERVER)}<king-tut-game ${attribute}></king-tut-game>`),
    );
    assert.match(await notice(page), text);
    assert.deepEqual(
      (await heard(page, "kingtut-error")).map((error) => error.reason),
      [reason],
    );
  }
});
