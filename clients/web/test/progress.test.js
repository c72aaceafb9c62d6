// Nothing that the player or the host does may cost a game in progress.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import {
  blockStorage,
  button,
  call,
  DRAW,
  deal,
  dealt,
  gameOn,
  heard,
  held,
  makeMoves,
  movesAt,
  newPage,
  newTab,
  notice,
  rest,
  row,
  settled,
  siteWith,
  visit,
} from "./harness.js";

const shows = (page, count) => page.locator(`.moves:text-is("${count}")`).waitFor();

test("tabs follow each other's moves and deals", async () => {
  const first = await visit("/?number=1");
  const second = await newTab(first.context());
  await movesAt(second, "/?number=1");
  await makeMoves(second, [DRAW, DRAW]);
  await shows(first, 2);
  assert.equal(await notice(first), "The game went on in another tab.");
  await makeMoves(first, [DRAW]);
  await shows(second, 3);

  await deal(first, ["Random"]);
  await movesAt(second, "/");
  const { id } = await deal(first, ["Numbered"]);
  await second.waitForURL(first.url());
  assert.equal((await gameOn(second)).id, id);
});

test("neither a click in a tab that slept nor its late reply overwrites the newer game", async () => {
  const older = await visit("/?number=1");
  await older.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await movesAt(older, "/?number=1");
  const newer = await newTab(older.context());
  await movesAt(newer, "/?number=1");
  await makeMoves(newer, [DRAW, DRAW]);
  await older.keyboard.press("d");
  assert.equal((await gameOn(older)).moveCount, 2);

  const late = await held(older, "ApplyMoves", () => older.keyboard.press("d"));
  await makeMoves(newer, [DRAW, DRAW]);
  await late.continue();
  assert.equal((await gameOn(older)).moveCount, 4);
  assert.equal(await movesAt(newer, "/?number=1"), 4);
});

test("an unmounted component saves nothing, and goes on if it is mounted again", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'), { routed: true });
  const late = await held(page, "ApplyMoves", () => button(page, "Draw").click());
  const old = await page.evaluateHandle(() => document.querySelector("king-tut-game"));
  await old.evaluate((element) => element.replaceWith(element.cloneNode()));
  await dealt(page);
  await makeMoves(page, [DRAW, DRAW, DRAW]);
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  const before = await stored();
  await late.continue();
  await page.waitForFunction((old) => !old.shadowRoot.querySelector("[data-busy]"), old);
  assert.deepEqual(await stored(), before);

  await old.evaluate((element) => document.querySelector("king-tut-game").replaceWith(element));
  await shows(page, 3);
  await makeMoves(page, [DRAW]);
  assert.equal(await movesAt(page, page.url()), 4);
});

test("a game that is replaced can be brought back, at once or after many deals", async () => {
  const page = await visit("/?number=1");
  const { id } = await deal(page, ["Random"]);
  await makeMoves(page, [DRAW, DRAW]);
  await page.keyboard.press("n");
  await page.keyboard.press("Enter");
  await button(page, "Bring it back").click();
  assert.equal((await gameOn(page)).id, id);

  // The player's own game is replaced while a friend's link is on the table.
  await movesAt(page, "/?number=2");
  await makeMoves(page, [DRAW]);
  await deal(page, ["Random"]);
  assert.equal(await notice(page), "Put aside: King Tut, Random deal, 2 moves.");
  for (let count = 0; count < 2; count++) await deal(page);
  await movesAt(page, "/");
  await page.keyboard.press("n");
  await page.getByText("Bring back a game").click();
  assert.equal(await row(page, "King Tut Random deal, 0 moves").count(), 1);
  await row(page, "King Tut Random deal, 2 moves").click();
  await page.keyboard.press("u");
  const back = await gameOn(page);
  assert.deepEqual([back.id, back.moveCount], [id, 1]);
  assert.equal(await movesAt(page, "/?number=2"), 1);
});

test("a daily game in progress goes on, however it is asked for", async () => {
  const page = await visit("/?daily");
  await makeMoves(page, [DRAW]);
  assert.equal((await deal(page, ["Daily"])).moveCount, 1);
  await makeMoves(page, [DRAW]);
  await deal(page, ["Random"]);
  assert.equal(await movesAt(page, "/?daily"), 2);
  await deal(page, ["Random"]);
  assert.equal((await deal(page, ["Daily"])).moveCount, 2);
});

test("a tab follows a link's game that another tab has made the player's own", async () => {
  const first = await visit("/?daily");
  await makeMoves(first, [DRAW]);
  const second = await newTab(first.context());
  await movesAt(second, "/?number=1");
  await deal(second, ["Daily"]);
  await makeMoves(second, [DRAW, DRAW]);
  await shows(first, 3);
  await makeMoves(first, [DRAW]);
  await shows(second, 4);
  assert.equal(await movesAt(second, "/?daily"), 4);
});

test("a daily game goes on in a browser that saves nothing", async () => {
  const page = await newPage();
  await blockStorage(page);
  await movesAt(page, "/?daily");
  await makeMoves(page, [DRAW]);
  assert.equal((await deal(page, ["Daily"])).moveCount, 1);
});

test("in ranked play the table catches up after a lost reply", async (t) => {
  let { game } = await rest("games", { number: "1" });
  let losing = false;
  const portal = async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (!/GetGame|ApplyMoves/.test(request.url)) return answer(404, {});
    const { state, moves } = await json(request);
    if (moves && state.sealed !== `turn${game.moveCount}`) return answer(409, { code: "aborted" });
    const reply = await rest(moves ? "games:applyMoves" : "games:get", {
      state: game.state,
      moves,
    });
    game = reply.game;
    if (moves && losing) return answer(losing, {});
    answer(200, { ...reply, game: { ...game, state: { sealed: `turn${game.moveCount}` } } });
  };
  const page = await visit(await siteWith(t, 'server="/ranked" state="turn0" no-undo', portal));

  losing = 503; // The call is repeated, and the portal refuses the repeat.
  await makeMoves(page, [DRAW]);
  assert.equal((await gameOn(page)).moveCount, 1);
  assert.deepEqual(await heard(page, "kingtut-error"), []);

  losing = 500; // The call is not repeated.
  await makeMoves(page, [DRAW]);
  await shows(page, 2);
  await settled(page);
  assert.equal(await notice(page), "");

  losing = false;
  await makeMoves(page, [DRAW]);
  assert.deepEqual((await gameOn(page)).table, game.table);
  assert.equal(game.moveCount, 3);
});

test("a new deal in another tab says so, and this tab's game can be brought back", async () => {
  const first = await visit("/");
  await makeMoves(first, [DRAW]);
  const { id } = await gameOn(first);
  const second = await newTab(first.context());
  await movesAt(second, "/");
  await deal(second, ["Random"]);
  await shows(first, 0);
  assert.equal(
    await notice(first),
    "Another tab started a different game. Yours was: King Tut, Winnable deal, 1 move.",
  );
  assert.equal((await heard(first, "kingtut-change")).at(-1).cause, "tab");
  await button(first, "Bring it back").click();
  assert.equal((await gameOn(first)).id, id);
  await shows(first, 1);
});

test("a row or button to bring a game back never undoes a win in another tab", async () => {
  for (const dealsOn of [false, true]) {
    const stale = await newPage();
    await stale.addInitScript(() =>
      addEventListener("storage", (event) => event.stopImmediatePropagation()),
    );
    await movesAt(stale, "/");
    await call(stale, "newGame", { number: "1", houseRules: { challenge: { score: 5 } } });
    await call(stale, "play", DRAW);
    await call(stale, "newGame", {});
    await stale.keyboard.press("n");
    await stale.getByText("Bring back a game").click();

    const other = await newTab(stale.context());
    await movesAt(other, "/");
    await other.keyboard.press("n");
    await other.getByText("Bring back a game").click();
    await row(other, "King Tut · Challenge").click();
    const won = await call(other, "play", { remove: { slots: [21, 27] } });
    const latest = dealsOn ? await call(other, "newGame", {}) : won;

    await row(stale, "King Tut · Challenge").click();
    assert.deepEqual(await gameOn(stale), latest);
    if (dealsOn) assert.equal(await notice(stale), "That game has been won in another tab.");
    await other.reload();
    await dealt(other);
    assert.deepEqual(await gameOn(other), latest);
  }
});

test("the warning that nothing is saved stays for as long as it holds", async () => {
  const page = await visit("/?number=1");
  const setItem = await page.evaluateHandle(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return setItem;
  });
  for (const key of "ddhu") {
    await page.keyboard.press(key);
    assert.match(await notice(page), /not saving the game/);
  }
  await setItem.evaluate((setItem) => Object.assign(Storage.prototype, { setItem }) && null);
  await page.keyboard.press("d");
  assert.equal(await notice(page), "");
});
