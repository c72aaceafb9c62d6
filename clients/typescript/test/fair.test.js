import assert from "node:assert/strict";
import { test } from "node:test";
import { Assistance, Difficulty, Status, Verdict } from "kingtut-client";
import { client, sample, through } from "./support.js";

test("a fair deal has the difficulty asked for, and its hints win it", async () => {
  const session = await client.newGame({ fair: true, difficulty: Difficulty.EASY });
  const { fair, difficulty } = session.game.deal;
  assert.deepEqual([fair, difficulty], [true, Difficulty.EASY]);
  while (session.game.status === Status.PLAYING) await session.play((await session.hint()).move);
  assert.equal(session.game.status, Status.WON);
});

test("a deal whose `fair` the server ignored is refused", async () => {
  const ignoring = through((body) => JSON.stringify({ ...JSON.parse(body), fair: undefined }));
  const refusal = { reason: "INVALID_RULES", message: /ignored fair/ };
  await assert.rejects(ignoring.newGame({ fair: true, winnable: true }), refusal);
});

test("a fair game saved by release 1.2 still opens", async () => {
  const saved = await sample("saved-1.2-fair.json");
  const session = client.restore(saved);
  assert.deepEqual([session.game.deal.fair, session.toJSON()], [true, saved]);
});

test("`refresh` mends every step of a fair game that release 1.1 saved as winnable", async () => {
  const saved = await sample("saved-1.2-fair.json");
  for (const { game } of saved.steps) delete game.deal.fair;
  const session = client.restore(saved);
  await session.refresh();
  await session.undo();
  assert.equal(session.game.deal.fair, true);
});

test("a deal is rated, if its assistance allows", async () => {
  const level = { number: 1, houseRules: { rows: 3 } };
  const session = await client.newGame({ ...level, assistance: Assistance.FULL });
  const { verdict, fewestMoves, fairMoves, ease, complete } = await session.rateDeal();
  assert.deepEqual([verdict, complete], [Verdict.WINNABLE, true]);
  assert.ok(fewestMoves > 0 && fewestMoves <= fairMoves, `${fewestMoves} and ${fairMoves}`);
  assert.ok(ease >= 0 && ease <= 1000);
  await assert.rejects(session.rateDeal({ timeLimitMs: -1 }), { reason: "INVALID_REQUEST" });
  const guarded = await client.newGame(level);
  await assert.rejects(guarded.rateDeal(), { reason: "ASSISTANCE_NOT_ALLOWED" });
});

test("a position with unknown cards gets a hint and ratings, but no session", async () => {
  const pyramid = ["7S", "6H", "7C"];
  const deck = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const removed = deck.filter((card) => ![...pyramid, "6D", "KH", "KS"].includes(card));
  const position = { houseRules: { rows: 2 }, pyramid, stock: ["??", "??", "??"], removed };
  const { ratings, arrangements } = await client.rateMoves({ position }, { timeLimitMs: 5000 });
  assert.ok(arrangements > 1);
  assert.equal(Math.max(...ratings.map(({ winnableIn }) => winnableIn)), arrangements);
  const hint = await client.hint({ position });
  assert.ok(ratings.some(({ move }) => move.kind.case === hint.move.kind.case));
  await assert.rejects(client.resume({ position }), { reason: "INVALID_POSITION" });
});
