// Tables with waste piles, a reserve, cells and a scoring of their own.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  call,
  cardAt,
  DRAW,
  deal,
  dealt,
  focused,
  forgetInStorage,
  gameOn,
  heard,
  held,
  makeMoves,
  middleOf,
  movesAt,
  narration,
  notice,
  PHONE,
  refusal,
  rest,
  routeOnce,
  settled,
  siteWith,
  solution,
  tool,
  visit,
} from "./harness.js";
import {
  CHALLENGE,
  cutText,
  LANGUAGES,
  LOW,
  NARROW,
  outOfReach,
  resize,
  SIZES,
  set,
} from "./room.js";

// This deal has AS AH 3C 4C 5C TS QH in slots 21 to 27, 4H AC 4D 7S 3S TD 4S in the reserve, and
// its cells in slots 35 and 36. The first draw is TH 8H 2C, and the second JH 7D 6D.
const EVERYTHING = "variant=apophis&number=1&stockPlayable=true&reserve=7&cells=2";
// KS is free in slot 1, and the cell is slot 3.
const WITH_KING = { number: "77", houseRules: { rows: 2, cells: 1 } };
// 2D covers JD, so the only win in two moves begins with a store.
const NEEDS_STORE = {
  number: "1",
  houseRules: { layout: "a/a", cells: 1, challenge: { moveLimit: 2 } },
};
const ANIMATED = { reducedMotion: "no-preference" };

const codeAt = (page, place) => cardAt(page, place).getAttribute("data-card");
const movesOn = (page) => page.locator("king-tut-game").evaluate((element) => element.moves);

async function clickAll(page, places) {
  for (const place of places) await cardAt(page, place).click();
}

async function pressAll(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Drags a card with the mouse, and lets go `past` card heights below the target's middle. */
async function drag(page, place, target, past = 0) {
  const [from, to] = [await middleOf(cardAt(page, place)), await middleOf(cardAt(page, target))];
  const { height } = await cardAt(page, target).boundingBox();
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y + past * height, { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

test("a finger wins a table with every rule, and the host gets the game as REST writes it", async () => {
  const page = await visit("/?number=1", { ...PHONE, ...ANIMATED });
  const houseRules = {
    rows: 3,
    reserve: 2,
    cells: 1,
    win: "WIN_PYRAMID",
    scoring: { moveCost: 9 },
  };
  const game = await call(page, "newGame", { variant: "apophis", number: "1", houseRules });
  await makeMoves(page, [DRAW, { store: { slots: [], piles: [1] } }], "tap");
  await makeMoves(page, await solution(await gameOn(page)), "tap");
  const won = await gameOn(page);
  assert.match(
    await page.locator("#tally").textContent(),
    new RegExp(`made -${9 * won.moveCount} points`),
  );
  assert.doesNotMatch(await page.locator(".results").textContent(), /Best score|Shortest/);
  const replayed = await rest("games:applyMoves", {
    state: game.state,
    moves: await movesOn(page),
  });
  for (const part of ["table", "rules", "status"]) assert.deepEqual(won[part], replayed.game[part]);

  const plain = await call(page, "newGame", { number: "1" });
  const served = (await rest("games", { number: "1" })).game;
  assert.deepEqual([plain.table, plain.legalMoves], [served.table, served.legalMoves]);
});

test("a store takes a chosen or a dragged card, and nothing else", async () => {
  const page = await visit(`/?${EVERYTHING}`, ANIMATED);
  await button(page, "empty, cell 1").click();
  assert.match(await notice(page), /^To store a card, choose it/);
  await drag(page, 21, 35, 0.7);
  assert.equal((await gameOn(page)).moveCount, 0);

  await clickAll(page, [28, 36]);
  assert.match(await narration(page), /^Stored the 4 of hearts in cell 1\.$/);
  assert.equal(await cardAt(page, 28).count(), 0);
  await clickAll(page, [35, 36]);
  assert.equal(await notice(page), "That card is already in a cell.");
  await drag(page, "stock", 36);
  assert.deepEqual([await codeAt(page, 35), await codeAt(page, 36)], ["4H", "TH"]);
  await pressAll(page, ["s", "c"]);
  assert.equal(await notice(page), "Every cell holds a card.");
  await drag(page, 36, 23);
  assert.equal((await gameOn(page)).table.discardCount, 2);
  await pressAll(page, ["u", "u"]);
  assert.match(await narration(page), /^Undid move 2: store the 10 of hearts in a cell\./);
});

test("a king goes alone at a click, and is stored by a drag or a key", async () => {
  const page = await visit("/?number=1");
  await call(page, "newGame", WITH_KING);
  const stored = [{ store: { slots: [1], waste: false, stock: false } }];
  await drag(page, 1, 3);
  assert.deepEqual(await movesOn(page), stored);
  await call(page, "undo");
  await cardAt(page, 1).press("c");
  await settled(page);
  assert.deepEqual(await movesOn(page), stored);
  await cardAt(page, 3).dblclick();
  assert.deepEqual([(await gameOn(page)).table.discardCount, await notice(page)], [1, ""]);
});

test("draws, stores and removals show while the first reply is still to come", async () => {
  const page = await visit(`/?${EVERYTHING}`, ANIMATED);
  await makeMoves(page, [DRAW]);
  const reply = await held(page, "ApplyMoves", () => clickAll(page, ["pile2", 35, "pile1", 25]));
  await page.keyboard.press("d");
  assert.equal(await codeAt(page, 35), "2C");
  assert.equal(await cardAt(page, 25).count(), 0);
  await cardAt(page, 35).click();
  await reply.continue();
  const { table } = await gameOn(page);
  assert.deepEqual(table.piles, [{ cards: ["TH", "JH"] }, { cards: ["7D"] }, { cards: ["6D"] }]);
  assert.equal(await cardAt(page, 35).getAttribute("aria-pressed"), "true");
});

test("a keyboard reaches every place, and a screen reader is told of each", async () => {
  const page = await visit(`/?${EVERYTHING}&scoring=moveCost:1`);
  await pressAll(page, ["2"]);
  assert.equal(await narration(page), "Pile 2 is empty.");
  await pressAll(page, ["d", "d"]);
  await settled(page);
  await pressAll(page, ["2", "3"]);
  assert.equal(
    await narration(page),
    "Took the 7 of diamonds and the 6 of diamonds. Score -3. Pile 2 shows the 8 of hearts. Pile 3 shows the 2 of clubs.",
  );
  await pressAll(page, ["1", "End", ...Array(6).fill("ArrowLeft")]);
  assert.equal(await focused(page).getAttribute("aria-label"), "empty, cell 1");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal(await focused(page).getAttribute("aria-label"), "jack of hearts, cell 1");
  await page.keyboard.press("t");
  assert.match(
    await narration(page),
    /queen of hearts\. In the reserve: the 4 of hearts.*\. Cell 1 holds the jack of hearts\. Cell 2 is empty\. Pile 1 shows the 10 of hearts\./,
  );
  await assertAccessible(page);
});

test("a hint and the shown win point at the card to store, and at its cell", async () => {
  const page = await visit("/?number=1");
  await call(page, "newGame", NEEDS_STORE);
  await tool(page, "Hint").click();
  assert.match(await notice(page), /^Store the .* in a cell\./);
  assert.equal(await page.locator("[part~=hinted]").count(), 2);
  await button(page, "empty, cell 1, suggested").waitFor();
  await tool(page, "Show me the win").click();
  await page.getByText(/move 1 of \d+: store the .* in a cell/).waitFor();
  await page.locator(".cells [data-card]").waitFor();
});

test("the dialog sets what piles need, keeps a scoring, and links say it all", async () => {
  const page = await visit("/?number=1&scoring=layoutCard:1,win:1000/35");
  await page.keyboard.press("?");
  await page.getByText("A win scores, pass by pass, 1,000 and 35.").waitFor();
  await page.keyboard.press("Escape");
  const game = await deal(page, [], async () => {
    await page.locator(".house summary").click();
    await page.getByLabel("Waste piles").fill("2");
    await page.getByRole("spinbutton", { name: "Cells" }).fill("1");
  });
  const { drawCount, passes, wastePiles, cells, scoring } = game.rules;
  assert.deepEqual([drawCount, passes, wastePiles, cells], [2, 3, 2, 1]);
  assert.deepEqual(scoring, { layoutCard: 1, win: [1000, 35] });
  assert.deepEqual((await gameOn(await visit(page.url()))).rules, game.rules);

  const bare = await deal(page, ["Pyramid Seven"], async () => {
    await page.locator(".house summary").click();
    await page.getByLabel("Reserve cards").fill("0");
  });
  assert.deepEqual([bare.rules.reserve, bare.rules.scoring], [undefined, undefined]);
  assert.match(page.url(), /variant=pyramid-seven&number=\d+&reserve=0$/);
  assert.equal(await movesAt(page, "/?number=1&scoring=none"), 0);
  assert.deepEqual((await gameOn(page)).rules.scoring, {});
  assert.deepEqual((await deal(page)).rules.scoring, {});
});

test("a scoring that a link misspells is explained", async () => {
  const page = await visit("/?number=1");
  await page.goto(`${page.url()}&scoring=win:50,35`);
  await page
    .getByText("“scoring” must be like layoutCard:1,win:50/35/20, not “win:50,35”.")
    .waitFor();
});

test("an older replica's refusal costs no save, and the move can be tried again", async (t) => {
  const request = { variant: "apophis", number: "1", houseRules: { cells: 1 } };
  const { sealed } = (await rest("games", request)).game.state;
  const page = await visit(await siteWith(t, `state="${sealed}"`), { routed: true });
  // These are release 1.1's answers to such a state, and to such a move.
  const messages = {
    INVALID_RULES: "This game's rules need a later release of the server.",
    INVALID_REQUEST: 'moves[0] has an unknown field "store". Its fields are draw, redeal, remove.',
  };
  const refuse = (reason) => refusal(reason, messages[reason] ?? "Unknown.");
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  for (const [reason, gesture] of [
    ["INVALID_RULES", () => page.locator(".turn").click()],
    ["INVALID_REQUEST", () => clickAll(page, ["pile0", 28])],
  ]) {
    const before = await stored();
    await routeOnce(page, "**/ApplyMoves", refuse(reason));
    await gesture();
    assert.match(await notice(page), /not ready for this kind of game/);
    const told = (await heard(page, "kingtut-error")).at(-1);
    assert.deepEqual([told.reason, told.message], [reason, messages[reason]]);
    assert.deepEqual(await stored(), before);
    await button(page, "Try again").click();
    await settled(page);
  }
  for (const reason of ["INVALID_RULES", "UNKNOWN_VARIANT"]) {
    await routeOnce(page, "**/GetGame", refuse(reason));
    await page.reload();
    await page.getByText("not ready for this kind of game").waitFor();
    await button(page, "Try again").click();
    await dealt(page);
    assert.equal((await movesOn(page)).length, 2);
  }

  messages.INVALID_REQUEST = "The request is too large.";
  await routeOnce(page, "**/Hint", refuse("INVALID_REQUEST"));
  await tool(page, "Hint").click();
  await page.getByText(messages.INVALID_REQUEST).waitFor();
});

test("a game that an older script saved without its cell goes on with it", async () => {
  const page = await visit("/?number=1&cells=1");
  await makeMoves(page, [DRAW]);
  await forgetInStorage(page, ["cells", "kind", "rulePhrases"]);
  // The player may move before the server has said how the game stands.
  const question = await held(page, "GetGame", () => page.reload());
  await makeMoves(page, [DRAW]);
  await question.continue();
  await button(page, "empty, cell 1").waitFor();
  await makeMoves(page, [{ store: { slots: [21] } }]);
  assert.equal((await gameOn(page)).moveCount, 3);
});

test("the fullest table is in reach at every size, and its words fit in every language", async () => {
  const page = await visit(`/?${EVERYTHING}&scoring=moveCost:1000`);
  await makeMoves(page, [DRAW, { store: { slots: [21] } }]);
  const faults = [];
  for (const size of SIZES) {
    await resize(page, size);
    faults.push(...(await outOfReach(page, ".cell[tabindex='0'], .card[tabindex='0'], .turn")));
    const { width } = await cardAt(page, 22).boundingBox();
    assert.ok(width >= 30, `${width} px wide at ${size.width}×${size.height}`);
  }
  for (const size of [NARROW, LOW]) {
    for (const lang of LANGUAGES) {
      await set(page, { lang });
      await resize(page, size);
      faults.push(...(await cutText(page)));
    }
  }
  assert.deepEqual(faults, []);
});

test("captions keep clear of a reserve and cells beside the layout", async () => {
  const page = await visit("/?number=1");
  for (const rules of ["cells=2", `reserve=7&cells=2&${CHALLENGE}`]) {
    await movesAt(page, `/?variant=relaxed-pyramid&number=1&${rules}`);
    await set(page, { lang: "de" });
    await resize(page, LOW);
    assert.deepEqual(await cutText(page), []);
  }
});
