// The host drives the game from its own code, and gives it its own look.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  call,
  cardAt,
  configure,
  DRAW,
  focused,
  gameOn,
  heard,
  held,
  hostSite,
  makeMoves,
  middleOf,
  newPage,
  notice,
  rest,
  script,
  settled,
  siteWith,
  visit,
} from "./harness.js";

// In King Tut's deal 1, this pair scores 5.
const PAIR = { remove: { slots: [21, 27], waste: false, stock: false } };
const ACTIONS = ["new", "undo", "redo", "restart", "hint", "review", "solution", "share"];

const property = (page, name) =>
  page.locator("king-tut-game").evaluate((element, name) => element[name], name);
const allowed = (page) =>
  page
    .locator("king-tut-game")
    .evaluate((element, all) => all.filter((each) => element.can(each)), ACTIONS);
const actions = async (page) => (await heard(page, "kingtut-action")).map(({ action }) => action);
const buttons = (page) =>
  page
    .locator("button:not(.card, .turn)")
    .evaluateAll((all) =>
      all.map((each) => each.ariaLabel ?? (each.querySelector(".long") ?? each).textContent),
    );
/** Makes calls without waiting for them. `outcomes` gives each one's move count or reason. */
const begin = (page, calls) =>
  page.locator("king-tut-game").evaluateHandle((element, calls) => {
    const outcome = ([method, ...args]) =>
      element[method](...args).then(
        ({ moveCount }) => moveCount,
        ({ reason }) => reason,
      );
    return calls.map(outcome);
  }, calls);
const outcomes = (calls) => calls.evaluate((calls) => Promise.all(calls));
const sealed = async (request) =>
  (await rest("games", { number: "1", ...request })).game.state.sealed;

test("the methods play a game, and each change names its cause", async (t) => {
  const page = await visit(await siteWith(t, 'controls=""'));
  const start = await call(page, "newGame", { number: 1, player_id: "ada" });
  assert.deepEqual(
    [start.deal.number, start.playerId, start.assistance],
    ["1", "ada", "ASSISTANCE_FULL"],
  );
  await call(page, "play", { remove: { slots: [27, 21] } });
  const drawn = await call(page, "play", DRAW);
  assert.deepEqual(await property(page, "game"), drawn);
  const replayed = await rest("games:applyMoves", {
    state: start.state,
    moves: await property(page, "moves"),
  });
  assert.deepEqual(replayed.game, drawn);

  assert.equal((await call(page, "undo")).moveCount, 1);
  assert.deepEqual(await call(page, "redo"), drawn);
  assert.deepEqual(await call(page, "restart"), start);
  assert.deepEqual(await property(page, "moves"), []);
  const hint = await call(page, "hint");
  assert.deepEqual(hint, await rest("games:hint", { state: start.state }));
  assert.ok(await page.locator(".marked").count());

  const changes = await heard(page, "kingtut-change");
  assert.deepEqual(
    changes.map(({ cause, move }) => [cause, move]),
    [
      ["open", undefined],
      ["open", undefined],
      ["move", PAIR],
      ["move", DRAW],
      ["undo", DRAW],
      ["redo", DRAW],
      ["restart", undefined],
    ],
  );
  assert.deepEqual(
    changes.flatMap(({ events }) => events),
    replayed.events.map((event) => ({ ...event, moveIndex: 0 })),
  );
  assert.deepEqual(await actions(page), []);
});

test("calls that are not awaited run in order, even before the element is on the page", async (t) => {
  const page = await newPage();
  await page.goto(await hostSite(t, script()));
  const counts = await page.evaluate(async (pair) => {
    const element = document.createElement("king-tut-game");
    element.deal = "number=2";
    const draw = () => element.play({ draw: {} });
    const calls = [
      draw(),
      element.newGame({ number: "1" }),
      element.play(pair),
      draw(),
      element.undo(),
      element.newGame(),
    ];
    document.querySelector("main").append(element);
    return (await Promise.all(calls)).map(({ deal, moveCount }) => `${deal.number}:${moveCount}`);
  }, PAIR);
  assert.deepEqual(counts, ["2:1", "1:0", "1:1", "1:2", "1:1", "2:0"]);
});

test("a call waits for the player's move that is on its way", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'), { routed: true });
  const move = await held(page, "ApplyMoves", () => button(page, "Draw").click());
  const calls = await begin(page, [["play", DRAW], ["undo"]]);
  await move.continue();
  assert.deepEqual(
    await outcomes(calls),
    ["CANCELLED", 0],
    "the host's move was for an older table",
  );
});

test("calls that were made for one game neither reach the next nor hold it up", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'), { routed: true });
  const sent = [];
  page.on(
    "request",
    (request) => request.method() === "POST" && sent.push(request.url().split("/").at(-1)),
  );
  let calls;
  const first = await held(page, "ApplyMoves", async () => {
    calls = await begin(page, [["play", DRAW], ["play", DRAW], ["hint"]]);
  });
  await configure(page, { deal: "number=4" });
  assert.equal((await call(page, "play", DRAW)).deal.number, "4");
  await first.continue();
  assert.deepEqual(await outcomes(calls), ["CANCELLED", "CANCELLED", "CANCELLED"]);
  assert.deepEqual(
    sent.filter((method) => /ApplyMoves|Hint/.test(method)),
    ["ApplyMoves", "ApplyMoves"],
  );
  assert.equal((await gameOn(page)).moveCount, 1);
});

test("a winning move resolves with the win, also if the host goes on to the next level", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1&challenge=score:5"'));
  await page.evaluate(() =>
    addEventListener("kingtut-won", ({ target }) => target.setAttribute("deal", "number=5")),
  );
  assert.equal((await call(page, "play", PAIR)).status, "STATUS_WON");
  await page.getByText("Deal 5", { exact: true }).waitFor();
});

test("the player and the help that the host asked for hold for a daily game and a replay", async (t) => {
  const page = await visit(await siteWith(t, 'deal="daily"'));
  await makeMoves(page, [DRAW]);
  const daily = { date: (await gameOn(page)).deal.date };
  assert.equal((await call(page, "newGame", { daily })).moveCount, 1);
  const terms = { assistance: "ASSISTANCE_NONE" };
  assert.equal((await call(page, "newGame", { daily, ...terms })).assistance, "ASSISTANCE_NONE");

  await call(page, "newGame", {
    number: "1",
    houseRules: { challenge: { score: 5 } },
    playerId: "ada",
    ...terms,
  });
  await call(page, "play", PAIR);
  await button(page, "Play it again").click();
  const { moveCount, assistance, playerId } = await gameOn(page);
  assert.deepEqual([moveCount, assistance, playerId], [0, "ASSISTANCE_NONE", "ada"]);
});

test("a new game ends a drag, which would pair cards that the player has not chosen", async (t) => {
  const page = await visit(await siteWith(t, 'variant="pyramid" deal="number=1"'));
  await cardAt(page, 21).hover();
  await page.mouse.down();
  const { x, y } = await middleOf(cardAt(page, 25));
  await page.mouse.move(x, y, { steps: 3 });
  await call(page, "newGame", { variant: "pyramid", number: "2" });
  await page.mouse.up();
  assert.deepEqual([(await gameOn(page)).moveCount, await page.locator(".chosen").count()], [0, 0]);
});

test("what the player is no longer offered ends", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=28"'));
  await button(page, "Show me the win").click();
  await button(page, "Pause").waitFor();
  await configure(page, { noUndo: true });
  await button(page, "New game").click();
  await page.locator("dialog").waitFor();
  await configure(page, { controls: "hint" });
  assert.deepEqual(await buttons(page), ["Hint"]);
});

test("a host's own dialog in a slot keeps its keys", async (t) => {
  const own = '<div slot="toolbar"><dialog><button>Pay</button></dialog></div>';
  const page = await visit(
    await hostSite(t, `${script()}<king-tut-game deal="number=1">${own}</king-tut-game>`),
  );
  await page.locator("dialog").evaluate((dialog) => dialog.showModal());
  for (const key of ["d", "Escape"]) await page.keyboard.press(key);
  await page.locator("dialog").waitFor({ state: "hidden" });
  assert.equal((await gameOn(page)).moveCount, 0);
});

test("a method rejects with the reason, and the game stays as it was", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1&challenge=score:5"'));
  const game = await gameOn(page);
  for (const [reason, method, ...args] of [
    ["NOT_A_PAIR", "play", { remove: { slots: [21, 22] } }],
    ["CARD_COVERED", "play", { remove: { slots: [0] } }],
    ["INVALID_MOVE", "play", { remove: { slots: [21, 21] } }],
    ["INVALID_MOVE", "play", { remove: {} }],
    ["INVALID_MOVE", "play", {}],
    ["INVALID_REQUEST", "play", { drew: {} }],
    ["INVALID_REQUEST", "play"],
    ["UNKNOWN_VARIANT", "newGame", { variant: "klondike" }],
    ["INVALID_REQUEST", "newGame", { level: 3 }],
    ["INVALID_REQUEST", "newGame", "daily"],
    ["NOTHING_TO_UNDO", "undo"],
    ["NOTHING_TO_UNDO", "restart"],
    ["NOTHING_TO_REDO", "redo"],
  ]) {
    assert.equal(await call(page, method, ...args), reason, JSON.stringify([method, args]));
  }
  assert.deepEqual(await gameOn(page), game);
  await call(page, "play", PAIR);
  assert.deepEqual(
    [await call(page, "play", DRAW), await call(page, "hint")],
    ["GAME_OVER", "GAME_OVER"],
  );
  assert.deepEqual(await allowed(page), ["new", "undo", "restart"]);
});

test("`state`, `no-undo` and the game's assistance bind the host too", async (t) => {
  const page = await newPage();
  await page.goto(await siteWith(t, 'state="" no-undo'));
  assert.deepEqual(
    [await call(page, "play", DRAW), await property(page, "game")],
    ["NO_GAME", undefined],
  );
  await configure(page, { state: await sealed({ assistance: "ASSISTANCE_NONE" }) });
  assert.equal((await call(page, "play", DRAW)).moveCount, 1);
  const reasons = [];
  for (const method of ["newGame", "undo", "redo", "restart", "hint"])
    reasons.push(await call(page, method));
  assert.deepEqual(reasons, [
    "DEALT_BY_HOST",
    "NO_UNDO",
    "NO_UNDO",
    "NO_UNDO",
    "ASSISTANCE_NOT_ALLOWED",
  ]);
  assert.deepEqual(await allowed(page), []);
});

test("a hint that the player or the host outruns is rejected", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'), { routed: true });
  let hint;
  await held(page, "Hint", () => {
    hint = call(page, "hint");
  });
  await makeMoves(page, [DRAW]);
  assert.equal(await hint, "CANCELLED");

  await held(page, "Hint", () => {
    hint = call(page, "hint");
  });
  assert.equal((await call(page, "undo")).moveCount, 0);
  assert.equal(await hint, "CANCELLED");
});

test("a hint that fails is the host's to try again, not the player's", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1" controls=""'), { routed: true });
  await page.route("**/Hint", (route) => route.fulfill({ status: 500 }));
  assert.equal(await call(page, "hint"), "");
  assert.match(await notice(page), /Something went wrong/);
  assert.deepEqual(await buttons(page), []);
});

test("the host hears of each action first, by button or key, and can cancel it", async () => {
  const page = await visit("/?number=1");
  await makeMoves(page, [DRAW, DRAW]);
  await page.keyboard.press("u");
  const game = await gameOn(page);
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("kingtut-action", (event) => event.preventDefault());
  });
  for (const each of await page.locator(".tool").all()) await each.click();
  await button(page, "Share this deal").click();
  for (const key of ["u", "r", "h", "n", "Control+z"]) await page.keyboard.press(key);
  assert.equal(await notice(page), "");
  assert.deepEqual(await actions(page), [
    ..."undo redo restart hint review solution new share".split(" "),
    ..."undo redo hint new undo".split(" "),
  ]);
  assert.deepEqual(await property(page, "game"), game);
  assert.equal(await page.locator("dialog, .marked").count(), 0);

  // The host has asked its price, and now gives the hint.
  await call(page, "hint");
  assert.ok(await page.locator(".marked").count());
  await call(page, "redo");
  await page.keyboard.press("r");
  await settled(page);
  assert.equal((await actions(page)).length, 13, "what cannot be done is not announced");
});

test("the buttons of notices and of the ending are actions too", async () => {
  const page = await visit("/?number=1&challenge=score:5,moveLimit:1");
  await makeMoves(page, [DRAW]);
  await button(page.locator(".ending"), "Where did I go wrong?").click();
  await button(page, "Go back to it").click();
  await makeMoves(page, [PAIR]);
  await button(page, "Play it again").click();
  await settled(page);
  assert.deepEqual(await actions(page), ["review", "undo", "new"]);
});

test("`controls` chooses the buttons and keys, and can change in play", async (t) => {
  const page = await visit(
    await siteWith(t, 'deal="number=1&challenge=score:5,moveLimit:2" controls=" hint  help "'),
  );
  assert.deepEqual(await buttons(page), ["Rules and keys", "Hint"]);
  await configure(page, { controls: "" });
  await makeMoves(page, [DRAW]);
  for (const key of ["u", "h", "n", "?", "Control+z"]) await page.keyboard.press(key);
  assert.deepEqual([await buttons(page), await actions(page)], [[], []]);
  await makeMoves(page, [DRAW]);
  assert.deepEqual(await buttons(page), ["Look at the table"]);
  await call(page, "newGame");
  assert.deepEqual([await buttons(page), await notice(page)], [[], ""]);

  await configure(page, { controls: "undo hnit" });
  assert.deepEqual(await buttons(page), ["Undo"]);
  assert.match((await heard(page, "kingtut-error"))[0].message, /controls has no "hnit"/);
  await configure(page, { controls: null });
  assert.equal((await buttons(page)).length, 8);
});

test("the host's buttons, ending and styles go into slots and parts", async (t) => {
  const parts = ["table", "card", "bar", "button", "dialog"]
    .map((part) => `king-tut-game::part(${part}) { border-top-color: rgb(1, 2, 3) }`)
    .join("");
  const css = `${parts} html { --text: mine }`;
  const body = `<link rel="stylesheet" href="/site.css">${script()}
    <king-tut-game deal="number=1&challenge=score:5" controls="help">
      <input slot="toolbar" aria-label="Chat">
      <div slot="ending"><button type="button">Next level</button></div>
    </king-tut-game>`;
  const page = await visit(
    await hostSite(t, body, (_, response) =>
      response.writeHead(200, { "content-type": "text/css" }).end(css),
    ),
  );
  await page.getByLabel("Chat").pressSequentially("dud?");
  assert.deepEqual(
    [await page.getByLabel("Chat").inputValue(), (await gameOn(page)).moveCount],
    ["dud?", 0],
  );
  const own = (field) => getComputedStyle(field).getPropertyValue("--text");
  assert.equal(await page.getByLabel("Chat").evaluate(own), "mine");
  await button(page, "Rules and keys").click();
  for (const part of [".game", "button.card", ".heading", ".tools", ".turn", "dialog"]) {
    const colour = await page
      .locator(part)
      .first()
      .evaluate((each) => getComputedStyle(each).borderTopColor);
    assert.equal(colour, "rgb(1, 2, 3)", part);
  }
  await button(page, "Close").click();

  const next = button(page, "Next level");
  assert.ok(await next.isHidden());
  await makeMoves(page, [PAIR]);
  assert.ok(await page.getByText("The tomb is open. You made").isHidden());
  await assertAccessible(page);
  await next.click();
  await call(page, "newGame");
  assert.ok(await next.isHidden());
  assert.equal(await focused(page).getAttribute("class"), "game");
});

test("`card-art` draws the host's pictures, and ours where one fails to load", async (t) => {
  const pictures = (request, response) => {
    if (request.url === "/art/QH.svg") return response.writeHead(404).end();
    response.writeHead(200, { "content-type": "image/svg+xml" });
    response.end(
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><path d="M0 0h5v7H0z"/></svg>',
    );
  };
  const page = await visit(
    await siteWith(t, 'deal="number=1" card-art="/art/{card}.svg"', pictures),
  );
  await cardAt(page, 26).locator('img[src$="/art/TS.svg"]').waitFor();
  await page.locator('.stock img[src$="/art/back.svg"]').waitFor();
  await page.locator(".pyramid img").nth(26).waitFor();
  assert.equal(await cardAt(page, 27).locator("svg text").textContent(), "Q");
  await makeMoves(page, [PAIR]);
  assert.equal((await gameOn(page)).moveCount, 1);
  await assertAccessible(page);

  await configure(page, { cardArt: "/art/cards.svg" });
  assert.equal(await page.locator("img").count(), 0);
  assert.match((await heard(page, "kingtut-error"))[0].message, /needs \{card\}/);
});
