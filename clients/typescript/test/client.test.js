// tests/clients/test_typescript.py runs this in an empty folder, against the packed package.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { createRemoteJWKSet, jwtVerify } from "jose";
import {
  Assistance,
  draw,
  Goal,
  HintReason,
  KingTutClient,
  KingTutError,
  placesOf,
  redeal,
  remove,
  Status,
  Verdict,
} from "kingtut-client";

const { SERVER_URL, TLS_SERVER_URL, API_KEY } = process.env;
const client = new KingTutClient(SERVER_URL);
const numbered = (value, more) => ({
  deal: { case: "number", value },
  assistance: Assistance.FULL,
  ...more,
});

/** A proxy under /prefix. `fault` may answer or drop a call in the server's place. */
async function proxy(t, fault) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    calls.push(request.headers);
    if (fault(calls.length, response)) return;
    const headers = { "content-type": "application/json" };
    const reply = await fetch(SERVER_URL + request.url.replace(/^\/prefix/, ""), {
      method: "POST",
      headers,
      body,
    });
    response.writeHead(reply.status, headers).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/prefix/`, calls };
}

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
  const session = client.restore(
    JSON.parse(await readFile(new URL("saved-1.0.json", import.meta.url))),
  );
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

test("it retries a dropped call, a gateway's error and a busy solver, within one deadline", async (t) => {
  const info = Buffer.from("\n\x0bSOLVER_BUSY").toString("base64");
  const busy = {
    code: "resource_exhausted",
    details: [{ type: "google.rpc.ErrorInfo", value: info }],
  };
  const { url, calls } = await proxy(t, (count, response) => {
    if (count === 1) response.destroy();
    if (count === 2) response.writeHead(503).end("away");
    if (count === 3)
      response.writeHead(429, { "content-type": "application/json" }).end(JSON.stringify(busy));
    return count <= 3;
  });
  assert.equal((await new KingTutClient(url).listVariants()).length, 6);
  const left = calls.map((headers) => Number(headers["connect-timeout-ms"]));
  assert.equal(left.length, 4);
  assert.ok(left[3] < left[0] - 1000, String(left));
});

test("it retries a proxy's rate limit, but not a request that is too large", async (t) => {
  const info = Buffer.from("\n\x11REQUEST_TOO_LARGE").toString("base64");
  const details = [[], [{ type: "google.rpc.ErrorInfo", value: info }]];
  const { url, calls } = await proxy(t, (count, response) =>
    response
      .writeHead(429, { "content-type": "application/json" })
      .end(JSON.stringify({ code: "resource_exhausted", details: details[count - 1] })),
  );
  await assert.rejects(new KingTutClient(url).listVariants(), { reason: "REQUEST_TOO_LARGE" });
  assert.equal(calls.length, 2);
});

test("it does not retry a refusal, and gives up on a server that stays away", async (t) => {
  const { url, calls } = await proxy(t, (count, response) => count > 1 && response.destroy());
  const patient = new KingTutClient(url, { retries: 1 });
  await assert.rejects(patient.newGame({ variant: "klondike" }), { reason: "UNKNOWN_VARIANT" });
  assert.equal(calls.length, 1);
  await assert.rejects(patient.newGame(), {
    code: "UNAVAILABLE",
    reason: "",
    message: /cannot be reached: other side closed/,
  });
  assert.equal(calls.length, 3);
});

test("a deadline or a signal ends a call that hangs", async (t) => {
  const silent = new KingTutClient((await proxy(t, () => true)).url);
  await assert.rejects(silent.newGame({}, { timeoutMs: 100 }), { code: "DEADLINE_EXCEEDED" });
  const stop = new AbortController();
  const call = silent.newGame({}, { signal: stop.signal });
  stop.abort();
  await assert.rejects(call, { code: "CANCELLED" });
});

test("an address that is not a kingtut server is named as the fault", async (t) => {
  assert.throws(() => new KingTutClient("localhost:8080"), /must start with http/);
  const { url } = await proxy(t, (_, response) =>
    response.writeHead(200, { "content-type": "application/json" }).end("{}"),
  );
  await assert.rejects(
    new KingTutClient(url).newGame(),
    (error) => error instanceof KingTutError && /no game/.test(error.message),
  );
});
