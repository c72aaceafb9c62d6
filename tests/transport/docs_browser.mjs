// What a reader does on /docs. test_openapi_page.py runs one of the `visits` at a time.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import AxeCore from "axe-core";
import { chromium } from "playwright-core";

const { executablePath, url, apiKey, visit } = JSON.parse(readFileSync(0, "utf8"));
const DESKTOP = { width: 1400, height: 1000 };
const PHONES = [
  { width: 360, height: 640 },
  { width: 667, height: 320 },
];

const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: DESKTOP });
page.setDefaultTimeout(30_000);
page.on("pageerror", assert.ifError);

const example = (call) => page.locator(`#${call} .example`).first();
const button = (form, name) => form.getByRole("button", { name });
const body = (call) => example(call).locator("textarea").inputValue();
const note = (call) => example(call).locator(".note").textContent();
const edit = (call, text) => example(call).locator("textarea").fill(text);
const reason = (reply) => reply.error?.details[0].reason;
const typeKey = () => page.getByLabel("API key").fill(apiKey);

async function load(hash = "") {
  await page.goto("about:blank");
  await page.goto(`${url}/docs${hash}`);
}

async function submit(form) {
  await button(form, "Send").press("Enter");
  return JSON.parse(await form.locator(".reply:visible").textContent());
}

async function send(call, request) {
  if (request) await edit(call, JSON.stringify(request));
  return submit(example(call));
}

async function curl(call) {
  const command = await example(call).locator(".curl").textContent();
  return JSON.parse(execSync(command, { stdio: "pipe" }));
}

/** The examples that can be sent, from the top. */
const sendable = () => page.locator(".example:has(button:enabled:text-is('Send'))").all();

async function assertAllWork(forms) {
  assert.ok(forms.length > 10);
  for (const form of forms) {
    const reply = await submit(form);
    if (reply.error) assert.fail(`${await form.locator(".curl").textContent()}: ${reason(reply)}`);
  }
}

/** Sends, as they stand and all at once, the requests of the examples that hold a state. */
async function assertStatesAreAccepted(after) {
  const requests = await page
    .locator(".example")
    .evaluateAll((forms) =>
      forms.map((form) => [form.dataset.path, form.querySelector("textarea").value]),
    );
  const held = requests.filter(([, text]) => text.includes('"state"') && !/sandbox:/.test(text));
  assert.ok(held.length > 6);
  for (const [path, text] of held) {
    const headers = { "X-Api-Key": apiKey, "Content-Type": "application/json" };
    const response = await fetch(url + path, { method: "POST", headers, body: text });
    assert.equal(reason(await response.json()), undefined, `${path} after ${after}`);
  }
}

async function assertAccessible() {
  await page.evaluate(AxeCore.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  assert.deepEqual(found, []);
}

/** Waits until an element is unfolded, and its first line is on the screen with nothing over it. */
async function assertLandsOn(selector) {
  await page.evaluate(() => new Promise((done) => setTimeout(done, 50)));
  await page.waitForFunction((selector) => {
    const element = document.querySelector(selector);
    const [{ left, top }] = element.getClientRects();
    const isOnTop = element.contains(document.elementFromPoint(left + 4, top + 6));
    return isOnTop && element.closest("details")?.open !== false;
  }, selector);
}

async function goByContents(name) {
  const opener = button(page, "Contents");
  if (await opener.isVisible()) await opener.click();
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
}

const visits = {
  async "sends the examples in any order"() {
    await load();
    const forms = await sendable();
    await assertAllWork(forms);
    await load();
    await assertAllWork(forms.toReversed().flatMap((form) => [form, form]));

    // Only the example that a default server would refuse is held back, and it says why.
    assert.equal(await page.locator(".example").count(), forms.length + 1);
    assert.ok(await button(example("ExtendGame"), "Send").isDisabled());
    assert.match(await example("ExtendGame").innerText(), /KINGTUT_ALLOW_AS_TENANT/);
  },

  async "plays a game"() {
    await load();
    assert.equal(reason(await send("NewGame")), "API_KEY_REQUIRED");
    await typeKey();

    // A deal and two moves take nothing but Send, and every other call then takes that game.
    const { id } = (await send("NewGame")).game;
    await send("ApplyMoves");
    const { game } = await send("ApplyMoves");
    assert.deepEqual([game.id, game.moveCount], [id, 2]);
    assert.equal((await curl("GetGame")).game.moveCount, 2);
    for (const call of ["GetGame", "Solve", "Hint", "RateMoves", "ReviewGame", "RateDeal"]) {
      assert.ok((await body(call)).includes(game.state.sealed), call);
    }
    const unknownCards = page.locator("#RateMoves textarea").last();
    assert.ok((await unknownCards.inputValue()).includes("??"));

    // An example that was reset has its own position again, which leaves the game alone.
    await button(example("ApplyMoves"), "Reset").click();
    assert.equal((await send("ApplyMoves")).game.status, "STATUS_WON");
    assert.equal((await send("GetGame")).game.id, id);

    // Edits reach both the server and the curl command, which needs the key to deal.
    await edit("NewGame", `{"variant": "pyramid",\n "playerId": "O'Hara <b>"}`);
    assert.equal((await send("NewGame")).game.variant, "pyramid");
    assert.equal((await curl("NewGame")).game.playerId, "O'Hara <b>");
    assert.match(await note("Solve"), /earlier state.*without ASSISTANCE_FULL/);
    const all = (await send("ListVariants")).variants;
    await edit("ListVariants", "");
    assert.ok((await send("ListVariants")).variants.length < all.length);

    // What the reader wrote outlives the next deal, even if it is half written.
    const written = { Hint: '{"state": ', GetGame: '{"state": {"sealed": "mine"}}' };
    for (const [call, text] of Object.entries(written)) await edit(call, text);
    assert.equal(reason(await send("Hint")), "INVALID_REQUEST");
    await send("NewGame");
    for (const [call, text] of Object.entries(written)) assert.equal(await body(call), text);
    await assertAccessible();
  },

  async "carries a game only to calls that accept it"() {
    await load();
    await typeKey();
    const small = { number: "1", assistance: "ASSISTANCE_FULL" };
    for (const deal of [
      { assistance: "ASSISTANCE_NONE" },
      { number: "1", open: true, houseRules: { rows: 3, passes: 2 } },
      { houseRules: { passes: 100, challenge: { moveLimit: 2000 } }, timeAllowed: "31622400s" },
      { houseRules: { wastePiles: 3, passes: 10 }, timeAllowed: "600s" },
      { ...small, houseRules: { rows: 3, challenge: { moveLimit: 1 } } },
    ]) {
      assert.ok((await send("NewGame", deal)).game, JSON.stringify(deal));
      await assertStatesAreAccepted(JSON.stringify(deal));
    }
    assert.equal((await send("ApplyMoves")).game.status, "STATUS_LOST");
    await assertStatesAreAccepted("a loss");
    assert.equal((await send("ExtendGame")).game.status, "STATUS_PLAYING");
    assert.equal((await send("ApplyMoves")).game.moveCount, 2);

    const { state } = (await send("NewGame", { ...small, houseRules: { passes: 9 } })).game;
    const { moves } = await send("Solve");
    assert.equal((await send("ApplyMoves", { state, moves })).game.status, "STATUS_WON");
    await assertStatesAreAccepted("a win");
    assert.match(await note("Hint"), /is over/);
  },

  async "extends a game"() {
    await load();
    await typeKey();
    await button(example("ExtendGame"), "Deal").click();
    await page.getByText("Dealt. Send extends it.").waitFor();
    const first = (await send("ExtendGame")).game;
    const second = (await send("ExtendGame")).game;
    assert.deepEqual([second.id, second.extended], [first.id, true]);
    assert.ok(second.rules.challenge.moveLimit > first.rules.challenge.moveLimit);

    await load();
    await typeKey();
    await assertAllWork(await page.locator(".example").all());
  },

  async "follows links"() {
    for (const size of [...PHONES, DESKTOP]) {
      await page.setViewportSize(size);
      for (const hash of ["#CARD_COVERED", "#Status", "#SolveRequest", "#Game"]) {
        await load(hash);
        await assertLandsOn(hash);
      }

      // Deal unfolds above Game, and so moves the link that Back must return to.
      await page.locator("#Game a[href='#Deal']").click();
      await assertLandsOn("#Deal");
      await page.goBack();
      await assertLandsOn("#Game a[href='#Deal']");
      await page.goForward();
      await assertLandsOn("#Deal");
      await goByContents("NewGame");
      await assertLandsOn("#NewGame");
      await page.goBack();
      await assertLandsOn("#Deal");

      // A link to the present address unfolds its section again.
      await page.locator("#Deal summary").click();
      await goByContents("Deal");
      await assertLandsOn("#Deal");

      await goByContents("Hint");
      await page.locator("#Hint a[href='#GAME_OVER']").click();
      await assertLandsOn("#GAME_OVER");
      await page.goto(`${url}/healthz`);
      await page.goBack();
      await assertLandsOn("#GAME_OVER");
    }
  },

  async "reads on a phone"() {
    const extent = (side) => page.evaluate((side) => document.documentElement[side], side);
    for (const size of PHONES) {
      await page.setViewportSize(size);
      await load();
      assert.ok((await extent("scrollHeight")) < 6000);

      // The contents are at hand at the very end, and the keyboard is enough to use them.
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await assertLandsOn("header button");
      for (const key of ["Tab", "Enter", "Tab", "Tab", "Tab", "Enter"]) {
        await page.keyboard.press(key);
      }
      await assertLandsOn("#ListVariants");
      assert.ok(await page.getByRole("navigation").isHidden());
      await page.keyboard.press("Enter");
      assert.ok(await example("ListVariants").isHidden());
    }

    await page.setViewportSize({ width: 320, height: 568 });
    await page.locator("details").evaluateAll((folds) => {
      for (const fold of folds) fold.open = true;
    });
    await send("NewGame");
    assert.equal(await extent("scrollWidth"), 320);
    await load();
    await assertAccessible();
    await button(page, "Contents").click();
    await assertAccessible();
  },
};

try {
  await visits[visit]();
} finally {
  await browser.close();
}
