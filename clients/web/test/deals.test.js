import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  blockStorage,
  button,
  call,
  DRAW,
  deal,
  dealt,
  everyVariant,
  gameOn,
  heard,
  makeMoves,
  movesAt,
  newPage,
  notice,
  PHONE,
  rest,
  row,
  SERVER,
  siteWith,
  tool,
  visit,
} from "./harness.js";

test("the first game is winnable, and a reload keeps it", async () => {
  const page = await visit("/");
  const game = await gameOn(page);
  assert.deepEqual([game.variant, game.deal.kind], ["king-tut", "DEAL_KIND_WINNABLE"]);
  await page.reload();
  await dealt(page);
  assert.deepEqual(await gameOn(page), game);
});

test("the dialog deals every variant, and by difficulty", async () => {
  const page = await visit("/?number=1");
  const variants = await everyVariant();
  assert.equal(variants.length, 13);
  for (const { id, name, rules, slots } of variants) {
    const game = await deal(page, [name, "Random"]);
    assert.deepEqual([game.variant, game.rules, game.deal.kind], [id, rules, "DEAL_KIND_RANDOM"]);
    assert.equal(await page.locator(":is(.pyramid, .reserve) .card").count(), slots.length);
  }
  assert.equal(new URL(page.url()).search, "");
  const game = await deal(page, ["King Tut", "Winnable", "Hard"]);
  assert.equal(game.deal.difficulty, "DIFFICULTY_HARD");
});

for (const kind of ["Numbered", "Daily"]) {
  test(`a shared link gives another player the same deal and house rules: ${kind}`, async () => {
    const page = await visit("/?random", { permissions: ["clipboard-read", "clipboard-write"] });
    const game = await deal(page, ["Relaxed Pyramid", kind], async () => {
      await page.getByText("House rules").click();
      await page.getByLabel("Passes").fill("0");
      await page.getByLabel("top of the stock is playable").uncheck();
      await assertAccessible(page);
    });
    assert.deepEqual([game.rules.passes, game.rules.stockPlayable], [0, false]);
    await button(page, "Share this deal").click();
    await page.getByText("Copied").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(
      link,
      /\?variant=relaxed-pyramid&(number=\d+|daily=[\d-]{10})&passes=0&stockPlayable=false$/,
    );
    const other = await gameOn(await visit(link, { timezoneId: "Pacific/Kiritimati" }));
    assert.deepEqual([other.table, other.rules, other.deal], [game.table, game.rules, game.deal]);
    await page.reload();
    await dealt(page);
    assert.equal((await gameOn(page)).id, game.id);
  });
}

test("following a link does not cost the game in play", async () => {
  const page = await visit("/");
  await page.keyboard.press("d");
  const own = await gameOn(page);
  await page.goto(`${SERVER}/?number=1`);
  await dealt(page);
  assert.equal((await gameOn(page)).deal.number, "1");
  await page.goto(SERVER);
  await dealt(page);
  assert.deepEqual(await gameOn(page), own);
});

test("rules that the server refuses are explained in the dialog, and the game stays", async () => {
  const page = await visit("/?variant=dark-pyramid&number=1", PHONE);
  const game = await gameOn(page);
  await tool(page, "New").tap();
  await page.getByText("House rules").tap();
  await page.getByLabel("pair with its cover").check();
  await button(page, "Deal").tap();
  const problem = await page.locator("[role=alert]:not(:empty)").textContent();
  assert.match(problem, /face.down/i);
  assert.doesNotMatch(problem, /_/);
  await assertAccessible(page);
  await button(page, "Close").tap();
  assert.deepEqual(await gameOn(page), game);
});

test("a bad link says what is wrong, as text", async () => {
  const page = await newPage();
  const markup = "<img src=x>";
  const links = {
    [`variant=${markup}`]: /no game of that name/,
    [`number=1&passes=${markup}`]: /“passes” must be a whole number, not “<img src=x>”/,
    "number=0": /number/,
    "number=1&daily=2020-01-01": /cannot be both number and daily/,
    "number=1&fair": /cannot be both number and fair/,
    "fair&daily": /cannot be both daily and fair/,
    "fair=easy&winnable=hard": /cannot be both winnable and fair/,
    "fair=brutal": /“fair” must be easy, medium or hard/,
    "daily=2999-01-01": /not out yet/,
    "challenge=aces:4": /like rank:1,count:4/,
    "#sameDealAs=cut-short": /link is cut short/,
    "x#sameDealAs=": /link is cut short/,
    "winnable=brutal": /easy, medium or hard/,
    "faceDown=yes": /true or false/,
    "win=all": /WIN_PYRAMID or WIN_ALL_CARDS/,
  };
  for (const [query, expected] of Object.entries(links)) {
    await page.goto(`${SERVER}/?${query}`);
    assert.match(await notice(page), expected);
    assert.equal(await page.locator("img").count(), 0);
  }
  assert.equal((await deal(page, ["Random"])).variant, "king-tut");
});

test("damaged or blocked storage does not stop play", async () => {
  const page = await visit("/?number=1");
  await page.evaluate(() => {
    for (const [key, text] of Object.entries(localStorage))
      localStorage.setItem(key, text.replace('"steps"', '"junk"'));
  });
  await blockStorage(page);
  await page.reload();
  await dealt(page);
  assert.match(await notice(page), /not saving the game/);
  await page.keyboard.press("d");
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("house rules stay out of the daily deal, and can be reset", async () => {
  const page = await visit("/?number=1&passes=2&autoKings=true");
  await page.keyboard.press("n");
  await page.getByText("House rules (2 changed)").waitFor();
  await button(page, "Reset").click();
  await page.getByText("House rules", { exact: true }).waitFor();
  await button(page, "Close").click();
  const { rules } = await deal(page, ["Daily"]);
  assert.deepEqual([rules.passes, rules.autoKings], [0, false]);
});

test("deal numbers are read as PySolFC shows them", async () => {
  const page = await visit("/?number=#1&passes=2");
  const { deal: first, rules } = await gameOn(page);
  assert.deepEqual([first.number, rules.passes], ["1", 2]);
  await deal(page, ["Random"]);
  assert.equal(page.url(), `${SERVER}/`);
  await movesAt(page, "/?number=ms7");
  assert.equal((await gameOn(page)).deal.number, "7");
  const type = (text) => page.getByLabel("Deal number").fill(text);
  assert.equal((await deal(page, [], () => type("#12,345"))).deal.number, "12345");
  await page.keyboard.press("n");
  await type("ms32000");
  await page.keyboard.press("Enter");
  await page
    .getByRole("alert")
    .getByText(/32,?000/)
    .waitFor();
});

test("a misspelt `deal` is an error, and no other game is dealt in its place", async (t) => {
  const page = await newPage();
  for (const [deal, expected] of [
    ["winable", /“winable” is not a part of a deal/],
    ["number=1&pases=2", /“pases” is not a part of a deal/],
    ["number=1&passes=two", /“passes” must be a whole number/],
  ]) {
    await page.goto(await siteWith(t, `deal="${deal}"`));
    assert.match(await notice(page), expected);
    const [{ reason, message }, ...more] = await heard(page, "kingtut-error");
    assert.deepEqual([reason, more], ["INVALID_REQUEST", []]);
    assert.match(message, expected);
    assert.deepEqual(await heard(page, "kingtut-change"), []);
  }
});

test("a game that was saved under a misspelt `deal` still opens, with the error", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'));
  await makeMoves(page, [DRAW]);
  await page.locator("king-tut-game").evaluate((element) => {
    element.deal = "number=1&pases=2";
    return element.updateComplete;
  });
  assert.equal((await gameOn(page)).moveCount, 1);
  assert.match((await heard(page, "kingtut-error"))[0].message, /pases/);
  assert.match(await notice(page), /pases/);
});

test("games to bring back differ by their challenge, rules and cards", async () => {
  const page = await visit("/?random");
  const deals = [{}, {}, { houseRules: { passes: 2 } }, { timeAllowed: "600s" }];
  for (const request of deals) {
    await call(page, "newGame", request);
    await call(page, "play", DRAW);
  }
  await call(page, "newGame", {});
  await page.keyboard.press("n");
  await page.getByText("Bring back a game").click();
  const texts = await page.locator(".row:has(bdi)").allInnerTexts();
  assert.equal(new Set(texts).size, 5, String(texts));
  assert.ok(
    texts.every((text) => /Last played \d+ \w+ \d{4}/.test(text)),
    String(texts),
  );
  assert.equal(await row(page, "King Tut · house rules Random deal, 1 move").count(), 1);
  assert.equal(await row(page, "King Tut · Against the clock Random deal, 1 move").count(), 1);
});

test("a finished game that a link reopens can be played again", async () => {
  const { game } = await rest("games", { number: "1", houseRules: { challenge: { score: 5 } } });
  for (const link of ["/?number=1&challenge=score:5", `/#sameDealAs=${game.state.sealed}`]) {
    const page = await visit(link);
    await makeMoves(page, [{ remove: { slots: [21, 27] } }]);
    await page.reload();
    await button(page, "Play it again").click();
    const again = await gameOn(page);
    assert.deepEqual([again.status, again.table], ["STATUS_PLAYING", game.table]);
    await page.reload();
    await dealt(page);
    assert.equal((await gameOn(page)).id, again.id);
  }
});

test("without the list of variants, the dialog keeps the game's house rules", async () => {
  const page = await newPage();
  await page.route("**/ListVariants", (route) => route.fulfill({ status: 500 }));
  await movesAt(page, "/?variant=giza&number=1&autoKings=true");
  assert.equal(await page.locator("h2").textContent(), "Giza");
  const game = await gameOn(page);
  const next = await deal(page, ["Daily", "Random"], async () => {
    await page.getByText("The list of games could not be loaded.").waitFor();
    await page.getByText("House rules").click();
    assert.equal(await page.getByLabel("Passes").inputValue(), "1");
    assert.ok(await page.getByLabel("Kings leave by themselves").isChecked());
  });
  assert.deepEqual([next.variant, next.rules], ["giza", game.rules]);

  await page.keyboard.press("n");
  await page.getByText("could not be loaded").waitFor();
  await page.unroute("**/ListVariants");
  await button(page, "Try again").click();
  await page.getByText("House rules (1 changed)").waitFor();
});
