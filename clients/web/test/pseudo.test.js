// All that a player is told comes from the messages, and fits a small window in every language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cardAt, DRAW, dealt, held, newPage, settled } from "./harness.js";
import {
  CHALLENGE,
  cutText,
  fullSite,
  LANGUAGES,
  LOW,
  messagesOf,
  NARROW,
  PICKER,
  playOut,
  resize,
  set,
  steady,
} from "./room.js";

const LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const OTHER = "áƀçďéƒğĥíĵķĺɱñóƥɋŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓƤɊŔŠŢÚṼŴẊÝŽ";

function stretched(word) {
  const longer = word + word.toLowerCase().slice(0, Math.round(0.35 * word.length));
  return [...longer].map((letter) => OTHER[LATIN.indexOf(letter)]).join("");
}

/** In an ICU message, each brace leads from literal text to syntax, or back. */
function disguised(message) {
  const parts = message.split(/(?=[{}])/);
  let isLiteral = true;
  const disguise = (part) => {
    if (/^[{}]/.test(part)) isLiteral = !isLiteral;
    return isLiteral ? part.replace(/[a-z]+/gi, stretched) : part;
  };
  return parts.map(disguise).join("");
}

const PSEUDO = {
  // Greek gives lists and dates words that are not English either.
  lang: "el",
  messages: Object.fromEntries(
    Object.entries(messagesOf("en"))
      .filter(([id]) => !id.startsWith("@@"))
      .map(([id, message]) => [id, disguised(message)]),
  ),
};
const REAL = LANGUAGES.map((lang) => ({ lang, messages: null }));

/** Each text, label and tooltip that has two ASCII letters in a row, besides what is `quoted`. */
function englishOn(page, quoted = /^$/) {
  return page.locator(".frame").evaluate((frame, quoted) => {
    const said = [...frame.querySelectorAll("*")].flatMap((element) => [
      element.ariaLabel,
      element.title,
      ...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data),
    ]);
    return said.filter((text) => text && /[a-z]{2}/i.test(text.replace(quoted, "")));
  }, quoted);
}

/** A page in the pseudo-language, and ways to note what is wrong with the state that it is in. */
async function tour(t) {
  const site = await fullSite(t, "links autofocus", PICKER);
  const page = await newPage({ viewport: NARROW });
  await page.addInitScript((pseudo) => {
    const give = () => Object.assign(document.querySelector("king-tut-game") ?? {}, pseudo);
    new MutationObserver(give).observe(document, { childList: true, subtree: true });
  }, PSEUDO);
  const faults = [];
  const note = (state, found) => faults.push(...found.map((fault) => `${state}: ${fault}`));

  async function check(state, quoted) {
    await steady(page);
    note(state, await englishOn(page, quoted));
    note(state, await cutText(page));
  }

  async function checkEverywhere(state) {
    await check(state);
    const isDialog = await page.locator("dialog").isVisible();
    for (const size of [LOW, NARROW]) {
      await page.setViewportSize(size);
      for (const language of [...REAL, PSEUDO]) {
        await set(page, language);
        if (!isDialog) await steady(page);
        note(`${state}, ${language.lang}, ${size.width} px`, await cutText(page));
      }
    }
  }

  // The host's site serves its page at "/" alone.
  await page.route(`${site}?*`, (route) => route.continue({ url: site }));
  const go = (query) => page.goto(`${site}?${query}`);
  async function open(query) {
    await go(query);
    await dealt(page);
  }

  async function press(key) {
    await page.locator("king-tut-game").evaluate((element) => element.focus());
    await page.keyboard.press(key);
    await settled(page);
  }

  return { page, faults, check, checkEverywhere, go, open, press };
}

const tool = (page, icon) => page.locator(`.tool:has([data-icon=${icon}])`);

test("a game in play", async (t) => {
  const { page, faults, check, checkEverywhere, go, open, press } = await tour(t);
  const call = await held(page, "NewGame", () => go("number=28"));
  await page.locator(".bubble p").first().waitFor();
  await check("dealing");
  await call.continue();
  await dealt(page);
  await check("dealt");
  await cardAt(page, 0).click({ position: { x: 16, y: 8 }, force: true });
  await page.locator(".bubble.problem").waitFor();
  await check("covered");
  await cardAt(page, 23).click();
  await check("chosen");
  await cardAt(page, 22).click();
  await page.locator(".bubble.problem").waitFor();
  await check("not a pair");
  for (const key of ["h", "d", "t", "u", "r"]) {
    await press(key);
    await check(`key ${key}`);
  }
  await tool(page, "solution").click();
  await tool(page, "pause").click();
  await checkEverywhere("the shown win");
  await open("variant=relaxed-pyramid&daily&passes=2");
  await tool(page, "solution").click();
  await check("daily");
  await open(`variant=double-pyramid&number=1&${CHALLENGE}`);
  await press("t");
  await checkEverywhere("a challenge");
  await open("variant=pharaohs&number=1");
  await check("no stock");
  await open("variant=apophis&number=1&reserve=7&cells=2&scoring=moveCost:1,win:1000%2F5");
  for (const key of ["c", "d", "1", "c", "t", "u", "?"]) {
    await press(key);
    await check(`piles and cells, key ${key}`);
  }
  assert.deepEqual(faults, []);
});

test("each ending, and a review", async (t) => {
  const { page, faults, check, checkEverywhere, open } = await tour(t);
  const endings = [
    ["won", "number=1&challenge=score:5&timeAllowed=600", checkEverywhere],
    ["outOfMoves", `number=1&${CHALLENGE.replace("20", "2")}`, checkEverywhere],
    ["targetMissed", "number=1&rows=1&challenge=rank:1,count:4", check],
    ["stuck", "variant=relaxed-pyramid&number=2&rows=3&passes=1&drawCount=5", check],
  ];
  await open("number=1&timeAllowed=1");
  await page.locator(".ending").waitFor();
  await check("time up");
  for (const [state, query, checkIt] of endings) {
    await open(query);
    await playOut(page, state === "stuck" ? Array(10).fill(DRAW) : []);
    assert.equal(
      await page.locator(".ending h3").textContent(),
      PSEUDO.messages[`ending.${state}`],
    );
    await checkIt(state);
  }
  await page.locator(".ending .main").click();
  await page.locator(".told .pill").waitFor();
  await checkEverywhere("review");
  await page.locator(".told .pill").click();
  await settled(page);
  await check("gone back");
  assert.deepEqual(faults, []);
});

test("both dialogs, with every section open", async (t) => {
  const { page, faults, check, checkEverywhere, open, press } = await tour(t);
  await open("variant=pyramid&number=1&passes=2");
  await press("d");
  await open(`number=1&passes=2&stockPlayable=true&scoring=card:20&${CHALLENGE}`);
  await press("?");
  await checkEverywhere("help");
  await page.keyboard.press("Escape");
  await press("n");
  for (const summary of await page.locator("details:not([open]) summary").elementHandles()) {
    await summary.click();
  }
  assert.equal(await page.locator("details[open], .house > .pill, .submit .switch").count(), 6);
  await page.locator("[name=rows]").fill("9");
  await page.locator("[name=coverPairs]").check();
  await page.locator("[name=faceDown]").check();
  await page.locator(".submit .main").click();
  await page.locator(".submit .problem:not(:empty)").waitFor();
  await check("bad house rules");
  await page.locator("[type=radio][value=fair]").check();
  await checkEverywhere("new game");
  for (const kind of ["winnable", "daily", "random"]) {
    await page.locator(`[type=radio][value=${kind}]`).check();
    await check(kind);
  }
  assert.deepEqual(faults, []);
});

test("a bad link, and a server that is away", async (t) => {
  const { page, faults, check, checkEverywhere, go, open, press } = await tour(t);
  const links = [
    ["passes=many", /passes|many/g],
    ["variant=chess", undefined],
    ["number=1&rows=99", undefined],
    ["winnable=tough", /winnable|tough|easy|medium|hard/g],
  ];
  for (const [query, quoted] of links) {
    await go(query);
    await page.locator(".bubble.problem").waitFor();
    await check(query, quoted);
  }
  await open("number=1");
  await page.route("**/kingtut.v1.*/*", (route) => route.abort());
  await press("d");
  await page.locator(".bubble.problem").waitFor();
  await check("away in play");
  await go("number=2");
  await page.locator(".told .pill").waitFor();
  await check("away at the deal");
  await press("n");
  await page.locator(".lacking").waitFor();
  await checkEverywhere("away in the dialog");
  assert.deepEqual(faults, []);
});

test("the checks notice English, and text that is cut off or lies on other text", async (t) => {
  const { page, open } = await tour(t);
  await open("number=1");
  const { "heading.score": _, "action.help": __, ...messages } = PSEUDO.messages;
  await set(page, { messages });
  await page.getByText("Score").waitFor();
  assert.deepEqual(await englishOn(page), ["Score", "Rules and keys", "Rules and keys"]);
  for (const [style, fault] of [
    [{ width: "2em", overflow: "hidden", whiteSpace: "nowrap" }, /is cut off/],
    [{ width: "", overflow: "", translate: "0 1.2em" }, /lies on/],
  ]) {
    await page.locator("h2").evaluate((title, style) => Object.assign(title.style, style), style);
    await resize(page, NARROW);
    assert.match((await cutText(page)).join(), fault);
  }
});
