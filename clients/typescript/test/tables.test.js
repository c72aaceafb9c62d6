import assert from "node:assert/strict";
import { test } from "node:test";
import { draw, placesOf, remove, SlotKind, store } from "kingtut-client";
import { client, sample, through } from "./support.js";

const EVERY_RULE = ["layout", "reserve", "cells", "waste_piles"];
const idsOf = (variants) => variants.map(({ id }) => id);

test("a game with piles, a reserve, cells and a scoring is played, and survives JSON", async () => {
  const houseRules = { reserve: 7, cells: 1, scoring: { moveCost: 2, win: [1000, 20] } };
  const session = await client.newGame({ variant: "apophis", number: 1, houseRules });
  const kinds = session.slots.slice(27).map(({ kind }) => kind);
  assert.deepEqual(kinds, [undefined, ...Array(7).fill(SlotKind.RESERVE), SlotKind.CELL]);
  const [, removed, stored] = await session.play([draw(), remove("pile0", 23), store("pile2")]);
  assert.deepEqual(placesOf(removed.kind.value), [23, "pile0"]);
  assert.deepEqual([stored.kind.value.slot, stored.points, session.game.score], [35, -2, -6]);
  await assert.rejects(session.play(store(21)), { reason: "NO_FREE_CELL" });

  const copy = client.restore(JSON.parse(JSON.stringify(session)));
  assert.deepEqual([copy.game, copy.slots], [session.game, session.slots]);
  assert.deepEqual(copy.moves, [draw(), remove(23, "pile0"), store("pile2")]);
});

test("a session of such a game saved by release 1.2 still opens", async () => {
  const saved = await sample("saved-1.2-tables.json");
  const session = client.restore(saved);
  assert.deepEqual(session.toJSON(), saved);
  assert.deepEqual(session.moves, [draw(), store("pile1")]);
  await session.undo();
  assert.deepEqual((await session.refresh()).table.piles[1].cards, ["JC"]);
});

test("variants are listed by the rules that a frontend knows, also by an older server", async () => {
  const listed = async (client, rulesKnown) => idsOf(await client.listVariants({ rulesKnown }));
  const all = idsOf(await client.listVariants({ all: true }));
  assert.deepEqual(await listed(client, EVERY_RULE), [...all, "apophis", "pyramid-seven"]);
  const plain = idsOf(await client.listVariants());
  assert.deepEqual(await listed(client, ["reserve"]), [...plain, "pyramid-seven"]);

  const refusing = through((body) => body.replace('"rulesKnown"', '"unknown"'));
  const ignoring = through((body) => JSON.stringify({ all: JSON.parse(body).all }));
  for (const older of [refusing, ignoring]) assert.deepEqual(await listed(older, EVERY_RULE), all);
  await assert.rejects(listed(client, Array(1000).fill("cells")), { reason: "INVALID_REQUEST" });
});

test("a game whose house rules the server ignored is refused", async () => {
  const ignoring = through((body) =>
    JSON.stringify(JSON.parse(body), (name, value) => (name === "houseRules" ? {} : value)),
  );
  for (const houseRules of [{ reserve: 1 }, { cells: 1 }, { wastePiles: 3 }, { scoring: {} }]) {
    const message = new RegExp(`ignored ${Object.keys(houseRules)}`);
    await assert.rejects(ignoring.newGame({ houseRules }), { reason: "INVALID_RULES", message });
  }
  const open = await client.newGame({ open: true, houseRules: { scoring: {} } });
  await assert.rejects(ignoring.resume(open.game.state), { reason: "INVALID_RULES" });
  const copy = ignoring.restore(open.toJSON());
  await assert.rejects(copy.play(draw()), { reason: "INVALID_RULES" });
  await assert.rejects(copy.refresh(), { reason: "INVALID_RULES" });
  assert.deepEqual(copy.game, open.game);

  const scoring = { start: 0, removal: 5, rows: [500, 250, 150, 100, 75, 50, 25, 25], win: [0] };
  const usual = await client.newGame({
    houseRules: { reserve: 0, cells: 0, wastePiles: 1, scoring },
  });
  assert.deepEqual(usual.game.rules, (await client.newGame()).game.rules);
});
