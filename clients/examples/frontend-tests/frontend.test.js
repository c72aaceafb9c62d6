// A frontend's tests, against `kingtut sandbox`. Copy this folder, install the packed client in it
// as clients/typescript/README.md says, and run `npm test` with `kingtut` on PATH.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { KingTutClient } from "kingtut-client";
import { readyStates, startSandbox } from "kingtut-client/testing";
import { headline, hintText } from "./frontend.js";

const sandbox = await startSandbox();
after(() => sandbox.stop());

const client = new KingTutClient(sandbox.url);
// A refusal on demand would meet every retry too.
const clientWith = (headers) => new KingTutClient(sandbox.url, { headers, retries: 0 });

test("the last move wins", async () => {
  const session = await client.resume(readyStates.oneMoveFromWin);
  await session.play((await session.hint()).move);
  assert.equal(headline(session.game), "You won with 1265 points!");
});

test("a stuck game says so", async () => {
  const { game } = await client.resume(readyStates.stuck);
  assert.equal(headline(game), "No moves left.");
});

test("the time runs out, with no waiting", async () => {
  // The sandbox's clock stands at noon.
  const { game } = await client.newGame({ timeAllowed: "600s" });
  assert.equal(headline(game), "Your move.");
  const later = await clientWith({ "x-kingtut-now": "2026-01-01T12:11:00Z" }).resume(game.state);
  assert.equal(headline(later.game), "Time is up.");
});

test("a busy server is explained", async () => {
  const busy = clientWith({ "x-kingtut-refuse": "SOLVER_BUSY" });
  assert.equal(await hintText(busy, readyStates.dealt), "Ask again in a moment.");
});

test("a shuffle is the same each time, until the seed changes", async () => {
  const { game } = await client.newGame();
  assert.deepEqual((await client.newGame()).game, game);
  const other = await clientWith({ "x-kingtut-seed": "2" }).newGame();
  assert.notDeepEqual(other.game.table, game.table);
});
