import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Assistance, draw, Goal, KingTutClient, Loss, remove, Status } from "kingtut-client";
import { API_KEY, client, SERVER_URL, sample, TLS_SERVER_URL } from "./support.js";

// Deal 1 lays a jack here, and its first draw is a 2.
const ONE_CARD = { number: 1, houseRules: { rows: 1, drawCount: 1 } };
const ITS_WIN = [draw(), remove(0, "waste")];

const coordinates = (slots) => slots.map(({ x, y }) => `${x},${y}`).join(" ");
const reloaded = (session) => client.restore(JSON.parse(JSON.stringify(session)));

test("a layout and its rules come with the game, and survive JSON", async () => {
  const giza = (await client.listVariants({ all: true })).find(({ id }) => id === "giza");
  assert.ok(giza.ruleSentences.length);
  const session = await client.newGame({ variant: "giza" });
  for (const each of [session, reloaded(session), await client.resume(session.game.state)]) {
    assert.deepEqual([each.slots, each.ruleSentences], [giza.slots, giza.ruleSentences]);
  }
  const column = await client.newGame({ houseRules: { layout: "a/a/./..a" } });
  assert.equal(coordinates(column.slots), "0,0 0,1 2,3");
});

test("a 1.0 server's slots get the coordinates that this server gives", async () => {
  const asRelease1_0 = async (url, init) => {
    // An unknown field is refused, as `all` is by a 1.0 server.
    const body = new TextDecoder().decode(init.body).replace('"all"', '"unknown"');
    const response = await fetch(url, { ...init, body });
    if (!response.ok) return response;
    const text = await response.text();
    return Response.json(
      JSON.parse(text, (key, value) => (/^[xy]$/.test(key) ? undefined : value)),
    );
  };
  const old = new KingTutClient(SERVER_URL, { fetch: asRelease1_0 });
  assert.deepEqual((await old.newGame()).slots, (await client.newGame()).slots);
  assert.deepEqual(await old.listVariants({ all: true }), await client.listVariants());
});

test("a session saved by release 1.0 gets its rule sentences from a refresh", async () => {
  const session = client.restore(await sample("saved-1.0.json"));
  await session.refresh();
  assert.ok(session.ruleSentences.length && session.canRedo);
});

test("rule phrases come with the game, and survive JSON", async () => {
  const session = await client.newGame(ONE_CARD);
  const { id, args } = session.rulePhrases[0];
  assert.deepEqual([id, args], ["rule.goal.clear", { clear: "pyramid", moves: "0" }]);
  assert.equal(session.rulePhrases.length, session.ruleSentences.length);
  for (const each of [reloaded(session), await client.resume(session.game.state)]) {
    assert.deepEqual(each.rulePhrases, session.rulePhrases);
  }
});

test("an older save has no rule phrases until a refresh", async () => {
  const session = client.restore(await sample("saved-1.1.json"));
  assert.deepEqual(session.rulePhrases, []);
  await session.refresh();
  assert.equal(session.rulePhrases.length, session.ruleSentences.length);
});

test("a session saved by release 1.1 still opens", async () => {
  const saved = await sample("saved-1.1.json");
  const session = client.restore(saved);
  assert.deepEqual(session.toJSON(), saved);
  assert.equal(coordinates(session.slots), "0,0 0,1 2,3");
  assert.deepEqual([session.game.loss, session.timeLeftMs], [Loss.OUT_OF_MOVES, 0]);
  await session.undo();
  assert.equal((await session.refresh()).loss, Loss.TIME_UP);
});

test("a challenge is lost and undone", async () => {
  const challenge = { rank: 1, count: 4, moveLimit: 1 };
  const session = await client.newGame({ number: 1, houseRules: { challenge } });
  const [{ points }] = await session.play(remove(21, 27));
  const { status, loss, progress } = session.game;
  assert.deepEqual(
    [points, status, loss, progress.cards.reached],
    [5, Status.LOST, Loss.OUT_OF_MOVES, 1],
  );
  await assert.rejects(session.play(draw()), { reason: "GAME_OVER" });
  await session.undo();
  assert.equal(session.game.status, Status.PLAYING);
});

test("a refusal has its facts, and words for players", async () => {
  const session = await client.newGame({ number: 1 });
  const { metadata, playerMessage, retryable } = await session
    .play(remove(2, 24))
    .catch((error) => error);
  assert.match(metadata.cards, /9H/);
  assert.match(playerMessage, /covered/);
  assert.doesNotMatch(playerMessage, /slot/);
  assert.equal(retryable, false);
});

test("copies of a deal have their own clocks", async () => {
  const first = await client.newGame({ timeAllowed: { seconds: 86_400n } });
  for (const sameDealAs of [first.game.state, first.toJSON().steps[0].game.state.sealed]) {
    const copy = await client.newGame({ sameDealAs, timeAllowed: "600s" });
    assert.deepEqual([copy.game.table, copy.game.deal.copyOf], [first.game.table, first.game.id]);
    for (const { timeLeftMs } of [copy, reloaded(copy)])
      assert.ok(timeLeftMs > 0 && timeLeftMs <= 600_000);
  }
  assert.ok(first.timeLeftMs > 600_000);
});

test("the time left counts down on a device whose clock is wrong, and stops at the win", async (t) => {
  let now = 0;
  t.mock.method(Date, "now", () => now);
  const session = await client.newGame({ ...ONE_CARD, timeAllowed: "600s" });
  const atDeal = session.timeLeftMs;
  now += 5000;
  assert.ok(atDeal <= 600_000);
  assert.equal(session.timeLeftMs, atDeal - 5000);
  await session.play(ITS_WIN);
  const atWin = session.timeLeftMs;
  now += 5000;
  assert.equal(session.timeLeftMs, atWin);
});

test("time runs out", async () => {
  const session = await client.newGame({ timeAllowed: "1s" });
  await sleep(session.timeLeftMs + 50);
  await assert.rejects(session.play(draw()), { reason: "TIME_UP" });
  await session.refresh();
  assert.deepEqual([session.game.loss, session.timeLeftMs], [Loss.TIME_UP, 0]);
});

test("the tenant may study a game without hints", async () => {
  const tenant = new KingTutClient(TLS_SERVER_URL, { apiKey: API_KEY });
  const session = await tenant.newGame({ ...ONE_CARD, assistance: Assistance.NONE });
  await assert.rejects(session.solve(), { reason: "ASSISTANCE_NOT_ALLOWED" });
  assert.deepEqual(
    (await session.solve({ goal: Goal.FEWEST_MOVES, asTenant: true })).moves,
    ITS_WIN,
  );
  assert.equal((await session.rateMoves({ asTenant: true })).length, 1);
  await session.play(ITS_WIN);
  assert.equal((await session.review({ asTenant: true })).winnableAfter, 2);
});
