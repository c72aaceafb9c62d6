// What a screen reader hears: each text that is put into a live region.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cardAt,
  DRAW,
  deal,
  focused,
  gameOn,
  makeMoves,
  movesAt,
  notice,
  rest,
  settled,
  siteWith,
  tool,
  visit,
} from "./harness.js";

/** Returns a function that does something, and returns what that caused to be said. */
async function listenTo(page) {
  await page.locator(".game").evaluate((game) => {
    window.said = [];
    // The most regions that have spoken at one time.
    window.speakers = 0;
    const observer = new MutationObserver((changes) => {
      const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
      const elements = added.filter((node) => node instanceof Element);
      window.speakers = Math.max(
        window.speakers,
        new Set(elements.map((element) => element.closest("[role=status]"))).size,
      );
      window.said.push(
        ...elements.map((element) => element.textContent.replace(/\s+/g, " ").trim()),
      );
    });
    for (const region of game.querySelectorAll("[role=status]:not([aria-live=off])")) {
      observer.observe(region, { childList: true, subtree: true });
    }
  });
  return async (action) => {
    await (typeof action === "string" ? page.keyboard.press(action) : action());
    await settled(page);
    return page.evaluate(() => window.said.splice(0).join(" "));
  };
}

test("every action is answered in words, also when it is repeated", async () => {
  const page = await visit("/?number=1");
  const after = await listenTo(page);
  const click = (place) => () => cardAt(page, place).click();
  assert.equal(await after(click(21)), "Chose the ace of spades.");
  assert.match(await after(click(23)), /total 4, not 13\. You now hold the 3 of clubs\.$/);
  assert.equal(await after("Escape"), "Put back the 3 of clubs.");
  for (const _ of [1, 2]) assert.equal(await after("Escape"), "No card is chosen.");

  await after(() => makeMoves(page, [{ remove: { slots: [21, 27] } }]));
  await after(click(23));
  assert.equal(
    await after(click(26)),
    "Took the 3 of clubs and the 10 of spades. Score 10. Freed the jack of spades.",
  );
  assert.match(await after("d"), /^Drew .* The waste shows the 4 of diamonds\.$/);
  await after("d");
  assert.match(await after("u"), /^Undid move 4: draw from the stock\. Free: .* 4 of diamonds\.$/);
  assert.match(await after("u"), /^Undid move 3: draw/);
  assert.match(await after("r"), /^Redid move 3: draw/);
  assert.match(await after("r"), /^Redid move 4: draw/);
  for (const _ of [1, 2]) assert.equal(await after("r"), "Nothing to redo.");
  assert.match(await after("t"), /^Free: the jack of spades, the ace of hearts/);
  assert.match(
    await after(() => deal(page, ["Random"])),
    /New game\. King Tut, Random deal\. Free: the /,
  );
});

test("a key that can do nothing says why, and the clock is read with the table", async () => {
  const page = await visit("/?number=1&challenge=moveLimit:1&timeAllowed=3600");
  let after = await listenTo(page);
  assert.equal(await after("w"), "The waste is empty.");
  assert.equal(await after("s"), "No card of the stock can be chosen.");
  assert.match(await after("t"), /1 move left\. [\d:]+ left on the clock\.$/);
  await after("d");
  await after("Escape");
  for (const key of ["d", "w", "Escape"]) assert.match(await after(key), /^Out of moves\./);

  await movesAt(page, "/?variant=giza&number=1");
  after = await listenTo(page);
  for (const key of "dws") assert.equal(await after(key), "This game has no stock or waste.");

  await movesAt(page, "/?number=1&challenge=score:5");
  after = await listenTo(page);
  await after(() => makeMoves(page, [{ remove: { slots: [21, 27] } }]));
  assert.match(await after("h"), /^You won\./);
});

test("the card under the waste's top is named when that is taken", async () => {
  const page = await visit("/?number=1&rows=2&drawCount=1");
  const after = await listenTo(page);
  while ((await gameOn(page)).table.waste.at(-1) !== "KC") await after("d");
  assert.match(
    await after("w"),
    /^Took the king of clubs\..* The waste shows the king of diamonds\.$/,
  );
});

test("each step of a win that is shown is spoken by one voice, with the focus on Pause", async () => {
  const page = await visit("/?number=28");
  const after = await listenTo(page);
  const running = await after(async () => {
    await tool(page, "Show me the win").click();
    await page.waitForFunction(() => window.said.some((text) => text.includes("move 3 of")));
  });
  assert.match(running, /move 1 of.*move 2 of.*(Took|Drew).*move 3 of/);
  assert.equal(await page.evaluate(() => window.speakers), 1);
  assert.equal(await focused(page).innerText(), "Pause");
  assert.match(await after("Escape"), /Back to your game\. Free: /);
});

test("a card whose twin is in sight is named with its place, on screen too", async () => {
  const page = await visit("/?variant=double-pyramid&number=5");
  const { pyramid, exposed } = (await gameOn(page)).table;
  const hasTwin = (slot) => pyramid.indexOf(pyramid[slot]) !== pyramid.lastIndexOf(pyramid[slot]);
  const [twin, single] = [exposed.find(hasTwin), exposed.find((slot) => !hasTwin(slot))];
  const json = { move: { remove: { slots: [twin, single] } } };
  await page.route("**/Hint", (route) => route.fulfill({ json }));
  await tool(page, "Hint").click();
  const place = `row 9, place ${exposed.indexOf(twin) + 1}`;
  assert.match(
    await notice(page),
    new RegExp(`^Take the \\w+ of \\w+ \\(${place}\\) and the \\w+ of \\w+\\.`),
  );
});

test("T reads the card in hand, the stock's count and the pass", async () => {
  const page = await visit("/?number=1&passes=3");
  const after = await listenTo(page);
  await after("d");
  await after(() => cardAt(page, 21).click());
  assert.match(
    await after("t"),
    /^You hold the ace of spades\. Free: .* The stock has 21 cards\. Pass 1 of 3\.$/,
  );
});

test("a review speaks its way back, and puts the focus on it", async () => {
  const page = await visit("/?number=1&challenge=score:5,moveLimit:1");
  const after = await listenTo(page);
  await after("d");
  const said = await after(() => tool(page, "Where did I go wrong?").click());
  assert.match(
    said,
    /The win was lost at move 1, when you chose to draw from the stock\. Go back to it$/,
  );
  assert.equal(await focused(page).innerText(), "Go back to it");
  await after("Enter");
  assert.equal((await gameOn(page)).moveCount, 0);
  assert.equal(await focused(page).count(), 1);
});

test("starting over in a resumed game names the move that it goes back to", async (t) => {
  const { state } = (await rest("games", { number: "1" })).game;
  const { game } = await rest("games:applyMoves", { state, moves: [DRAW, DRAW] });
  const page = await visit(await siteWith(t, `state="${game.state.sealed}"`));
  const after = await listenTo(page);
  await after(() => makeMoves(page, [DRAW]));
  assert.match(await after(() => tool(page, "Start over").click()), /^Back after move 2\./);
});
