// Whatever the window, the layout and the controls, the player can get at what they need.
import assert from "node:assert/strict";
import { test } from "node:test";
import { movesAt, rest, solution, visit } from "./harness.js";
import {
  boxesOf,
  CHALLENGE,
  fullSite,
  LOW,
  messagesOf,
  NARROW,
  outOfReach,
  PICKER,
  playOut,
  resize,
  SIZES,
  set,
  steady,
} from "./room.js";

const PLAYABLE = ".card[tabindex='0'], .turn";
const VARIANTS = Object.keys(messagesOf("en")).flatMap(
  (id) => /^variant\.(.+)\.name$/.exec(id)?.[1] ?? [],
);
const HOSTS_BUTTONS = `${PICKER}<button slot="toolbar">Leave the game</button>`;

const fill = (page, html) =>
  page.locator("king-tut-game").evaluate((element, html) => {
    element.innerHTML = html;
  }, html);

/** Goes through the sizes, and notes what of `selector` is out of reach at each. */
async function missesOn(page, selector, name) {
  const misses = [];
  for (const size of SIZES) {
    await resize(page, size);
    for (const miss of await outOfReach(page, selector)) {
      misses.push(`${name} at ${size.width}×${size.height}: ${miss}`);
    }
  }
  return misses;
}

test("every playable card and button can be hit, in every variant and with any controls", async (t) => {
  const page = await visit(await fullSite(t, 'deal="number=1"'));
  const setups = [
    { controls: null },
    { controls: "" },
    { controls: "hint" },
    { controls: "help" },
    { controls: null, inside: HOSTS_BUTTONS },
    { controls: "", inside: HOSTS_BUTTONS },
    { controls: null, lang: "ar" },
    { controls: null, noUndo: true, isBare: true },
  ];
  // Controls only change the room that the board has, so each variant meets one of the sets.
  // `EVERY_PAIR=1` tries them all.
  const pairs = VARIANTS.flatMap((variant, row) =>
    setups
      .filter((_, column) => process.env.EVERY_PAIR || column === row % setups.length)
      .map((setup) => ({ variant, ...setup })),
  );
  const misses = [];
  for (const pair of pairs) {
    const { variant, inside = "", isBare, ...properties } = pair;
    const request = { variant, number: "1", assistance: "ASSISTANCE_NONE" };
    const state = isBare ? (await rest("games", request)).game.state.sealed : null;
    await fill(page, inside);
    await set(page, { variant, state, lang: "en", noUndo: false, ...properties });
    if (isBare) assert.equal(await page.locator(".tools").isVisible(), false);
    const selector = `${PLAYABLE}, .tool, .round, [slot=toolbar]`;
    misses.push(...(await missesOn(page, selector, JSON.stringify(pair))));
  }
  assert.equal(VARIANTS.length, 13);
  assert.deepEqual(misses, []);
});

test("a layout's parts stand side by side only where its cards would be small", async (t) => {
  const page = await visit(await fullSite(t, 'deal="number=1"'));
  for (const variant of ["pharaohs", "giza"]) {
    await set(page, { variant });
    for (const size of [{ width: 640, height: 280 }, NARROW, { width: 1280, height: 720 }]) {
      await resize(page, size);
      const cards = await boxesOf(page, ".pyramid .card");
      const lines = new Set(cards.map(({ y }) => y)).size;
      assert.equal(lines === 7, size.height === 280, `${variant} has ${lines} lines`);
      assert.ok(cards[0].width >= 30, `${variant}'s cards are ${cards[0].width} px wide`);
    }
  }
});

test("the tools and a language picker fit one row at 320 px, and one column when low", async (t) => {
  const page = await visit(await fullSite(t, 'deal="number=1"', PICKER));
  for (const size of [NARROW, LOW]) {
    await resize(page, size);
    const boxes = await boxesOf(page, ".tool, .picker");
    const middles = boxes.map((box) =>
      size === LOW ? box.left + box.right : box.top + box.bottom,
    );
    assert.equal(boxes.length, 8);
    assert.ok(Math.max(...middles) - Math.min(...middles) < 2, String(middles));
    assert.ok(boxes.every(({ width, height }) => width >= 24 && height >= 24));
    assert.deepEqual(await outOfReach(page, ".tool, .picker"), []);
  }
});

test("in a low window a challenge has its name, and one line of goals", async () => {
  const page = await visit(`/?number=1&${CHALLENGE}`, { viewport: LOW });
  await steady(page);
  assert.equal(new Set((await boxesOf(page, ".goals li")).map(({ y }) => y)).size, 1);
  assert.deepEqual(await outOfReach(page, ".title p b"), []);
  assert.deepEqual(await missesOn(page, PLAYABLE, "a challenge"), []);
});

test("the buttons of a result are in sight at every size", async () => {
  const endings = [
    [`number=1&${CHALLENGE.replace("20", "2")}`, 4],
    ["number=1&challenge=score:5&timeAllowed=600", 3],
  ];
  // A win without a challenge gives the results all of their sentences.
  const page = await visit("/?number=28");
  await playOut(page, await solution({ number: "28" }));
  assert.equal(await page.locator(".results span").count(), 4);
  for (const [query, count] of endings) {
    await movesAt(page, `/?${query}`);
    await playOut(page);
    assert.equal(await page.locator(".ending .pill").count(), count);
    for (const lang of ["en", "de"]) {
      await set(page, { lang });
      assert.deepEqual(await missesOn(page, ".ending button", lang), []);
    }
  }
});

test("a host's own ending is in sight, and clear of the button that closes it", async (t) => {
  const ending = `<div slot="ending"><h2>Well played, and better luck next time</h2>
    <button>Next level</button></div>`;
  const page = await visit(await fullSite(t, 'deal="number=1&challenge=score:5"', ending));
  await playOut(page);
  assert.deepEqual(await missesOn(page, "[slot=ending] > *, .ending .round", "the host's"), []);
  const [[own], [close]] = [await boxesOf(page, "[slot]"), await boxesOf(page, ".ending .round")];
  assert.ok(own.right <= close.left + 1);
});
