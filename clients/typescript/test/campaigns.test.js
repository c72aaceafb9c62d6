import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Assistance, DealKind, draw, KingTutClient, Loss, redeal, Status } from "kingtut-client";
import { readyStates, SANDBOX_API_KEY, startSandbox } from "kingtut-client/testing";
import { client, proxy, sample, through } from "./support.js";

const sandbox = await startSandbox();
after(() => sandbox.stop());
const tenant = new KingTutClient(sandbox.url, { apiKey: SANDBOX_API_KEY });

test("a seed names one deal", async () => {
  const { game } = await client.newGame({ seed: "level-17" });
  assert.deepEqual([game.deal.kind, game.deal.seed], [DealKind.SEEDED, "level-17"]);
  const again = await client.newGame({ deal: { case: "seed", value: "level-17" } });
  assert.deepEqual(again.game.table, game.table);
  for (const request of [{ seed: "" }, { seed: 17 }, { seed: "a", number: 1 }]) {
    await assert.rejects(client.newGame(request), { reason: "INVALID_REQUEST" });
  }
});

test("a deal whose seed the server ignored is refused", async () => {
  const ignoring = through(() => "{}");
  const refusal = { reason: "INVALID_RULES", message: /ignored seed/ };
  for (const seed of ["level-17", ""]) await assert.rejects(ignoring.newGame({ seed }), refusal);
});

test("the tenant copies a game with less help", async () => {
  const copy = await tenant.newGame({ sameDealAs: readyStates.dealt, assistance: Assistance.NONE });
  await assert.rejects(copy.hint(), { reason: "ASSISTANCE_NOT_ALLOWED" });
});

test("an extension starts a new history, and leaves the old one whole", async () => {
  const first = await tenant.newGame({ number: 1, houseRules: { challenge: { moveLimit: 1 } } });
  const deal = first.game.state;
  await first.play(draw());
  const before = first.toJSON();
  const second = await tenant.extend(first.game.state, { moveLimit: 60 });
  assert.deepEqual([second.game.id, second.game.status], [first.game.id, Status.PLAYING]);
  assert.match(second.ruleSentences.join(" "), /60 moves/);
  await second.play(draw());
  assert.deepEqual([await second.undo(), await second.undo()], [true, false]);
  assert.deepEqual([second.game.extended, second.game.progress.movesLeft], [true, 59]);
  assert.deepEqual([first.toJSON(), first.game.loss], [before, Loss.OUT_OF_MOVES]);

  await second.redo();
  const whole = await tenant.extend(deal, { moveLimit: 60 });
  await whole.play([...first.moves, ...second.moves]);
  assert.equal((await whole.review({ asTenant: true })).winnableAfter, 2);
});

test("a game gets more passes, or more time in any form of a date", async () => {
  const unstuck = await tenant.extend(readyStates.stuck, { passes: 2 });
  await unstuck.play(redeal());
  assert.equal(unstuck.game.table.passNumber, 2);

  const end = "2026-01-01T13:00:00Z";
  for (const expiresAt of [new Date(end), end, { seconds: BigInt(Date.parse(end) / 1000) }]) {
    const { game, timeLeftMs } = await tenant.extend(readyStates.timeUp, { expiresAt });
    assert.deepEqual([game.status, game.clock.remaining.seconds], [Status.PLAYING, 3600n]);
    assert.ok(timeLeftMs > 0 && timeLeftMs <= 3_600_000);
  }
});

test("an extension that cannot be made says why", async () => {
  for (const [limits, message] of [
    [{ expiresAt: new Date("soon") }, /valid Date/],
    [{ expiresAt: Date.now() }, /valid Date/],
    [{ expiresAt: "2026-02-31T12:30:00Z" }, /valid Date/],
    [{ movelimit: 15 }, /spelt moveLimit/],
    [{ moveLimit: 10 }, /greater/],
    [undefined, /needs a limit/],
  ]) {
    const refusal = { reason: "INVALID_REQUEST", message };
    await assert.rejects(tenant.extend(readyStates.outOfMoves, limits), refusal);
  }
  const player = new KingTutClient(sandbox.url);
  await assert.rejects(player.extend(readyStates.stuck, { passes: 2 }), {
    reason: "ASSISTANCE_NOT_ALLOWED",
  });
});

test("a server without ExtendGame is named as too old, and asked once", async (t) => {
  const { url, calls } = await proxy(t, (_, response) => response.writeHead(404).end());
  const refusal = { code: "UNIMPLEMENTED", message: /ExtendGame needs .* 1\.2/ };
  await assert.rejects(new KingTutClient(url).extend("token", { passes: 2 }), refusal);
  assert.equal(calls.length, 1);
});

test("a seeded and extended game saved by release 1.2 still opens", async () => {
  const saved = await sample("saved-1.2-campaigns.json");
  const session = tenant.restore(saved);
  assert.deepEqual(session.toJSON(), saved);
  await session.undo();
  await session.play(draw());
  assert.deepEqual([session.game.deal.seed, session.game.extended], ["level-17", true]);
});

test("`refresh` mends every step that release 1.1 saved without its seed and mark", async () => {
  const saved = await sample("saved-1.2-campaigns.json");
  for (const { game } of saved.steps) Object.assign(game, { deal: {}, extended: null });
  const session = tenant.restore(saved);
  await session.refresh();
  await session.undo();
  const { deal, extended } = session.game;
  assert.deepEqual([deal.kind, deal.seed, extended], [DealKind.SEEDED, "level-17", true]);
});
