// The catalogues, and how the component gets and uses them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { IntlMessageFormat } from "intl-messageformat";
import {
  assertAccessible,
  button,
  call,
  cardAt,
  configure,
  DRAW,
  dealt,
  everyVariant,
  gameOn,
  heard,
  hostSite,
  makeMoves,
  narration,
  newPage,
  notice,
  rest,
  SERVER,
  script,
  siteWith,
  visit,
} from "./harness.js";
import { LANGUAGES, messagesOf } from "./room.js";

const CATALOGUES = Object.fromEntries(LANGUAGES.map((lang) => [lang, messagesOf(lang)]));
const { en: ENGLISH, ...TRANSLATIONS } = CATALOGUES;

const say = (language, id, args) =>
  new IntlMessageFormat(CATALOGUES[language][id], language).format(args);
const card = (language, [rank, suit]) => say(language, "card.name", { rank, suit });
const speaks = (page, language) => page.locator(`.game[lang="${language}"]`).waitFor();
const hintLabel = (page) => page.locator(".tool:has([data-icon=hint]) .long").textContent();
const errors = async (page) => (await heard(page, "kingtut-error")).map(({ message }) => message);

/** The names of the arguments in a parsed message. */
function argumentsIn(elements) {
  return elements.flatMap(({ type, value, options = {} }) => [
    ...(type && value ? [value] : []),
    ...Object.values(options).flatMap((option) => argumentsIn(option.value)),
  ]);
}

test("each translation is labelled, and has every message with the English one's arguments", () => {
  assert.deepEqual(Object.keys(TRANSLATIONS), ["ar", "de", "es", "fr", "ja", "pt", "zh"]);
  const shapeOf = (messages, language) =>
    Object.entries(messages).map(([id, message]) => [
      id,
      new Set(argumentsIn(new IntlMessageFormat(message, language).getAst())),
    ]);
  for (const [language, messages] of Object.entries(TRANSLATIONS)) {
    assert.equal(messages["@@origin"], "model-translated");
    assert.deepEqual(shapeOf(messages, language), shapeOf(ENGLISH, "en"), language);
  }
});

test("the English catalogue words the variants and their rules as the server does", async () => {
  const variants = await everyVariant();
  for (const { id, name, description } of variants) {
    assert.deepEqual(
      [ENGLISH[`variant.${id}.name`], ENGLISH[`variant.${id}.description`]],
      [name, description],
    );
  }
  const levels = [...variants];
  for (const houseRules of [
    { rows: 1, autoKings: true, coverPairs: true, passes: 2, challenge: { moveLimit: 1 } },
    { challenge: { rank: 1, count: 1 } },
    { challenge: { rank: 10, count: 3, score: 1000, moveLimit: 1500 } },
    { layout: "a.a", challenge: { score: 5 } },
    { cells: 1, reserve: 1, scoring: { start: 1000, removal: 1, moveCost: 1, redealCost: 1000 } },
    { cells: 2, wastePiles: 3, passes: 1, stockPlayable: true, scoring: {} },
    { rows: 1, scoring: { rows: [1000], card: 1, win: [2000], stockCard: 1 } },
    { challenge: { score: 5 }, scoring: { rows: [10000, 5], layoutCard: 1, win: [1500, 20] } },
    { layout: "a.a", scoring: { layoutCard: 1 } },
  ]) {
    levels.push(await rest("games", { houseRules }));
  }
  const used = new Set();
  for (const { rulePhrases, ruleSentences } of levels) {
    const worded = rulePhrases.map(({ id, args }) => {
      used.add(id);
      const numbers = args.bonuses?.split(", ").map((bonus) => Number(bonus).toLocaleString("en"));
      const bonuses = numbers && new Intl.ListFormat("en-GB").format(numbers);
      return say("en", id, { ...args, bonuses });
    });
    assert.deepEqual(worded, ruleSentences);
  }
  assert.deepEqual(used, new Set(Object.keys(ENGLISH).filter((id) => id.startsWith("rule."))));
});

test("a negative score keeps its sign, and a store is no removal, in every language", () => {
  for (const [language, messages] of Object.entries(CATALOGUES)) {
    for (const id of ["ending.tally", "solution.done"]) {
      for (const score of [-1, -2, -3]) assert.match(say(language, id, { score, moves: 9 }), /-/);
    }
    for (const [id, message] of Object.entries(messages)) {
      assert.equal(message.includes(" store {"), message.includes("{move, select"), id);
    }
  }
});

test("every reason for a refusal has a message", async () => {
  const { ErrorReasonSchema } = await import("kingtut-client");
  const reasons = ErrorReasonSchema.values.slice(1).map(({ localName }) => localName);
  assert.ok(reasons.includes("NOT_A_PAIR"));
  assert.deepEqual(
    reasons.filter((reason) => !ENGLISH[`refusal.${reason}`]),
    [],
  );
});

test("a language loads only when it is used, and can change during a game", async (t) => {
  const page = await newPage({ locale: "fr" });
  const fetched = [];
  page.on("request", (request) =>
    fetched.push(...(/messages\/(.*)/.exec(request.url())?.slice(1) ?? [])),
  );
  await page.goto(await siteWith(t, 'deal="number=1"'));
  await dealt(page);
  await page.evaluate(() => document.documentElement.setAttribute("lang", "fr"));
  await makeMoves(page, [DRAW, { remove: { slots: [21, 23] } }]);
  assert.deepEqual([await hintLabel(page), fetched], ["Hint", []]);

  for (const language of Object.keys(TRANSLATIONS)) {
    await configure(page, { lang: language });
    await speaks(page, language);
    const pair = { first: card(language, "AS"), second: card(language, "3C"), total: 4 };
    assert.equal(await notice(page), say(language, "refusal.NOT_A_PAIR.total", pair));
    assert.ok((await cardAt(page, 27).getAttribute("aria-label")).includes(card(language, "QH")));
    assert.doesNotMatch(await narration(page), /hold/);
  }
  await assertAccessible(page);
  for (const [lang, spoken, catalogue] of [
    ["de-AT", "de-AT", "de"],
    ["it", "en", "en"],
    ["ES", "es", "es"],
    ["", "en", "en"],
  ]) {
    await configure(page, { lang });
    await speaks(page, spoken);
    assert.equal(await hintLabel(page), CATALOGUES[catalogue]["action.hint"]);
  }
  assert.deepEqual(
    fetched,
    Object.keys(TRANSLATIONS).map((language) => `${language}.json`),
  );
  assert.equal((await heard(page, "kingtut-change")).length, 2);
  assert.equal(await cardAt(page, 23).getAttribute("aria-pressed"), "true");
});

test("rules, numbers, dates and the causes of refusals are in the language", async (t) => {
  const page = await visit(
    await siteWith(t, 'lang="de" deal="daily=2024-03-05&challenge=score:1000"'),
  );
  assert.match(await page.locator(".title p").textContent(), /05\.03\.2024/);
  await button(page, say("de", "action.help")).click();
  const rules = await page.locator("dialog li").allTextContents();
  assert.match(rules[0], /1\.000/);
  assert.match(rules.at(-1), /500, 250, 150, 100, 75, 50 und 25/);

  const field = (name) => say("de", `house.${name}`);
  for (const [request, id, args] of [
    [{ houseRules: { rows: 10 } }, "INVALID_RULES.range", { field: field("rows"), min: 1, max: 9 }],
    [
      { houseRules: { coverPairs: true, faceDown: true } },
      "INVALID_RULES.excludes",
      { field: field("coverPairs"), excludes: field("faceDown") },
    ],
    [
      { houseRules: { wastePiles: 2 } },
      "INVALID_RULES.exact",
      { field: field("drawCount"), value: 2 },
    ],
    [{ houseRules: { scoring: { moveCost: 1001 } } }, "INVALID_RULES.scoring"],
    [{ houseRules: { layout: "aa" } }, "INVALID_RULES.layout"],
    [{ number: "0" }, "INVALID_REQUEST.number"],
    [{ daily: { date: "2999-01-01" } }, "DATE_IN_FUTURE"],
  ]) {
    await call(page, "newGame", request);
    assert.equal(await notice(page), say("de", `refusal.${id}`, args));
  }
  await call(page, "newGame", { number: "1" });
  await call(page, "play", { remove: { slots: [0, 21] } });
  assert.equal(
    await notice(page),
    say("de", "refusal.CARD_COVERED.card", { name: card("de", "JD") }),
  );
});

test("what a later server or a portal words itself is shown as it came", async (t) => {
  const page = await newPage();
  await page.route("**/NewGame", async (route) => {
    const json = await (await route.fetch()).json();
    json.rulePhrases[0] = { id: "rule.sandstorm" };
    json.ruleSentences[0] = "Mind the sandstorm.";
    await route.fulfill({ json });
  });
  const closed = {
    status: 403,
    json: { code: "permission_denied", message: "Das Turnier ist aus." },
  };
  await page.route("**/ApplyMoves", (route) => route.fulfill(closed));
  await page.goto(await siteWith(t, 'lang="de" deal="number=1"'));
  await makeMoves(page, [DRAW]);
  assert.equal(await notice(page), "Das Turnier ist aus.");
  await page.keyboard.press("?");
  const rules = await page.locator("dialog li").allTextContents();
  assert.deepEqual([rules[0], rules[2]], ["Mind the sandstorm.", say("de", "rule.pairs.sum13")]);
});

test("a language loads behind a portal's own path, and else the game goes on in English", async (t) => {
  const proxy = async (request, response) => {
    const [, folder, path] = /^\/(\w+)(.*)/.exec(request.url);
    const isServed = {
      cards: true,
      ranked: path.startsWith("/kingtut.v1"),
      static: path.endsWith(".js"),
    };
    if (!isServed[folder]) return response.writeHead(404).end();
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await fetch(SERVER + path, {
      method: request.method,
      body,
      headers: { "content-type": "application/json" },
    });
    response
      .writeHead(reply.status, { "content-type": reply.headers.get("content-type") })
      .end(await reply.text());
  };
  const page = await newPage();
  for (const [from, server, language] of [
    [SERVER, 'server="/ranked"', "de"],
    ["/cards", "", "de"],
    ["/static", 'server="/cards"', "de"],
    ["/static", 'server="/ranked"', "en"],
  ]) {
    const tag = `<king-tut-game lang="de" deal="number=1" ${server}></king-tut-game>`;
    await page.goto(await hostSite(t, script(from) + tag, proxy));
    await makeMoves(page, [DRAW]);
    await speaks(page, language);
    assert.equal((await gameOn(page)).moveCount, 1);
  }
  assert.match((await errors(page))[0], /could not load .*static\/messages\/de\.json \(HTTP 404\)/);
});

test("a language that is slow neither stops the game nor replaces a later choice", async (t) => {
  const page = await newPage();
  const slow = new Promise((resolve) => page.route("**/de.json", resolve));
  await page.goto(await siteWith(t, 'lang="de" deal="number=1"'));
  await makeMoves(page, [DRAW]);
  await configure(page, { lang: "fr" });
  await speaks(page, "fr");
  await Promise.all([
    page.waitForEvent("requestfinished", (call) => call.url().endsWith("de.json")),
    (await slow).continue(),
  ]);
  await makeMoves(page, [DRAW]);
  assert.equal(await hintLabel(page), say("fr", "action.hint"));
});

test("`messages` rewords any message or brings a language, and a bad one is reported", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'));
  const messages = {
    "action.hint": "<b>Ask</b>",
    "variant.king-tut.name": "Tomb",
    "refusal.NOT_A_PAIR.total": "No.",
  };
  await configure(page, { messages });
  await page.getByRole("heading", { name: "Tomb" }).waitFor();
  assert.equal(await hintLabel(page), "<b>Ask</b>");
  await makeMoves(page, [{ remove: { slots: [21, 23] } }]);
  assert.equal(await notice(page), "No.");

  const left = "{count, plural, one {# karta} few {# karty} other {# kart}}";
  await configure(page, { lang: "pl", messages: { "table.left": left } });
  await page.getByText("24 karty").waitFor();
  await configure(page, { lang: "he" });
  await page.locator('.game[dir="rtl"]').waitFor();

  await page.evaluate(() => window.heard.splice(0));
  await configure(page, {
    lang: "de",
    messages: { "action.hnit": "?", "action.hint": "{oops", "table.left": "{cards}" },
  });
  await speaks(page, "de");
  assert.equal(await hintLabel(page), say("de", "action.hint"));
  await page.getByText(say("de", "table.left", { count: 24 })).waitFor();
  await configure(page, { lang: "de_DE", messages: null });
  await speaks(page, "en");
  assert.match(
    (await errors(page)).join("\n"),
    /^.*action\.hnit.*\n.*action\.hint.*\n.*table\.left.*\n.*de_DE.*$/,
  );
});

test("equal `messages` that a framework gives again are not reported again", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'));
  for (const _ of [1, 2]) await configure(page, { messages: { "action.hnit": "?" } });
  await makeMoves(page, [DRAW]);
  assert.equal((await errors(page)).length, 1);
});
