import assert from "node:assert/strict";
import { test } from "node:test";
import { createRemoteJWKSet, jwtVerify } from "jose";
import {
  draw,
  Goal,
  HintReason,
  KingTutClient,
  placesOf,
  redeal,
  remove,
  Status,
  Verdict,
} from "kingtut-client";
import { API_KEY, client, numbered, SERVER_URL, sample, TLS_SERVER_URL } from "./support.js";

test("a win's receipt verifies against the published keys, and a changed one does not", async () => {
  const session = await client.newGame(numbered("28", { playerId: "p1" }));
  const { moves, optimal } = await session.solve({ goal: Goal.FEWEST_MOVES, timeLimitMs: 20_000 });
  assert.deepEqual([moves.length, optimal], [30, true]);
  const events = await session.play(moves);
  assert.equal(events.at(-1).kind.case, "won");
  const { status, receipt, id, score } = session.game;
  assert.equal(status, Status.WON);

  const keys = createRemoteJWKSet(new URL("/.well-known/jwks.json", SERVER_URL));
  const verify = (token) => jwtVerify(token, keys, { issuer: "kingtut", algorithms: ["EdDSA"] });
  const { payload } = await verify(receipt);
  assert.deepEqual([payload.jti, payload.sub, payload.score], [id, "p1", score]);
  const claims = Buffer.from(JSON.stringify({ ...payload, score: score + 5 })).toString(
    "base64url",
  );
  const changed = receipt.split(".").with(1, claims).join(".");
  await assert.rejects(verify(changed), { code: "ERR_JWS_SIGNATURE_VERIFICATION_FAILED" });
});

test("it lists the variants", async () => {
  const variants = await client.listVariants();
  assert.deepEqual(
    [variants.length, variants[0].id, variants[0].slots.length],
    [6, "king-tut", 28],
  );
});

test("a refusal holds its code, reason and move index, and changes nothing", async () => {
  const session = await client.newGame(numbered("1"));
  await assert.rejects(session.play([draw(), remove(2, 21)]), {
    name: "KingTutError",
    message: "The 9 of hearts in slot 2 is covered.",
    code: "FAILED_PRECONDITION",
    reason: "CARD_COVERED",
    moveIndex: 1,
  });
  await assert.rejects(session.play(redeal()), { reason: "STOCK_NOT_EMPTY", moveIndex: 0 });
  await assert.rejects(client.resume("nonsense"), {
    reason: "INVALID_STATE",
    moveIndex: undefined,
  });
  assert.deepEqual([session.game.moveCount, session.canUndo], [0, false]);
});

test("calls that are not awaited take effect in order, past one that fails", async () => {
  const session = await client.newGame(numbered("1"));
  const results = await Promise.allSettled([
    session.play(draw()),
    session.play(remove(0)),
    session.play(draw()),
    session.undo(),
    session.play(remove(21, 27)),
  ]);
  assert.deepEqual(
    results.map(({ status }) => status === "fulfilled"),
    [true, false, true, true, true],
  );
  assert.deepEqual(session.moves, [draw(), remove(21, 27)]);
  assert.deepEqual(placesOf(session.events[0].kind.value), [21, 27]);
  assert.equal(await session.redo(), false);
});

test("undo and redo survive JSON", async () => {
  const first = await client.newGame(numbered("1"));
  await first.play([draw(), draw()]);
  const drawn = first.game;
  await first.undo();
  const session = client.restore(JSON.parse(JSON.stringify(first)));
  assert.deepEqual([session.game, session.slots], [first.game, first.slots]);
  assert.deepEqual([await session.undo(), await session.redo()], [false, true]);
  assert.deepEqual(session.game, drawn);
  for (const junk of [
    null,
    {},
    { ...first.toJSON(), at: 7 },
    { ...first.toJSON(), steps: [{ moves: [], game: {} }] },
  ]) {
    assert.throws(() => client.restore(junk), /not a saved session/);
  }
});

test("a session saved by release 1.0 still opens", async () => {
  const session = client.restore(await sample("saved-1.0.json"));
  assert.deepEqual(
    session.slots.map(({ x, y }) => [x, y]),
    [
      [1, 0],
      [0, 1],
      [2, 1],
    ],
  );
  assert.deepEqual([session.ruleSentences, session.timeLeftMs], [[], undefined]);
  assert.equal(await session.redo(), true);
  await session.play(remove(0));
  assert.equal(session.game.status, Status.WON);
});

test("the solver hints, rates and reviews an open position", async () => {
  const value = { houseRules: { rows: 2 }, pyramid: ["7S", "6H", "7C"], waste: ["6D"] };
  const session = await client.resume({ form: { case: "position", value } });
  const { move, reason } = await session.hint();
  assert.deepEqual([move, reason], [remove(1, 2), HintReason.KEEPS_WIN]);
  const verdicts = (await session.rateMoves()).map(({ verdict }) => verdict);
  assert.ok(verdicts.includes(Verdict.WINNABLE) && verdicts.includes(Verdict.UNWINNABLE));
  await session.play(remove(2, "waste"));
  const review = await session.review();
  assert.deepEqual([review.losingMoveIndex, review.betterMove], [0, remove(1, 2)]);
});

test("it sends its API key over TLS", async () => {
  const session = await new KingTutClient(TLS_SERVER_URL, { apiKey: API_KEY }).newGame();
  assert.equal(session.game.status, Status.PLAYING);
  await assert.rejects(new KingTutClient(TLS_SERVER_URL).newGame(), {
    code: "UNAUTHENTICATED",
    reason: "API_KEY_REQUIRED",
  });
});
