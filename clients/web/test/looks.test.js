// How the component looks amid a host's styles, from right to left, and in forced colours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cardAt, settled, visit } from "./harness.js";
import { boxesOf, fullSite, LOW, playOut, resize, set, steady } from "./room.js";

const SMALL = { viewport: { width: 480, height: 640 } };
const GAME = 'deal="number=28" autofocus';

/** Gives the site these rules, in place of those that it was last given. */
const restyle = (page, css) =>
  page.evaluate((css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [sheet];
  }, css);

const styleOf = (page, selector, name) =>
  page.locator(selector).evaluate((element, name) => getComputedStyle(element)[name], name);

test("the host's text styles change nothing, in the game or in a dialog", async (t) => {
  const styles = `text-transform: uppercase; letter-spacing: 3px; word-spacing: 9px;
    text-indent: 2em; white-space: pre; text-align: right; text-align-last: right; direction: rtl;
    text-shadow: 2px 2px red; line-height: 3; word-break: break-all; text-emphasis: dot;
    list-style: square inside; stroke: red; --ring: red; --w: 9px`;
  const names = [...styles.match(/(?<= |^)[a-z][a-z-]+(?=:)/g), "box-shadow", "width", "height"];
  const page = await visit(await fullSite(t, GAME), SMALL);
  await page.route("**/Hint", (route) => route.fulfill({ json: { move: { draw: {} } } }));
  await page.keyboard.press("h");
  await page.locator(".turn.marked").waitFor();
  await page.keyboard.press("?");
  await page.locator("dialog").waitFor();
  await steady(page);
  const looks = () =>
    page.locator(".game *, dialog *").evaluateAll((all, names) => {
      const lookOf = (style) => names.map((name) => style.getPropertyValue(name)).join();
      return all.map((each) => `${each.localName}: ${lookOf(getComputedStyle(each))}`);
    }, names);
  const plain = await looks();
  for (const selector of ["main", "king-tut-game", "*"]) {
    await restyle(page, `${selector} { ${styles} }`);
    assert.deepEqual(await looks(), plain, selector);
  }
});

test("the element's own font, colour and visibility do apply", async (t) => {
  const page = await visit(await fullSite(t, GAME));
  await restyle(page, "king-tut-game { font-family: monospace; color: rgb(1, 2, 3) }");
  assert.equal(await styleOf(page, ".score", "fontFamily"), "monospace");
  assert.equal(await styleOf(page, ".score", "color"), "rgb(1, 2, 3)");
  await restyle(page, "king-tut-game { visibility: hidden }");
  assert.equal(await page.locator(".frame :visible").count(), 0);
});

test("only narrow cards have enlarged ranks", async (t) => {
  const page = await visit(await fullSite(t, GAME));
  assert.equal(await styleOf(page, '[data-place="0"] text', "transform"), "none");
  await set(page, { variant: "double-pyramid" });
  await resize(page, LOW);
  assert.notEqual(await styleOf(page, '[data-place="0"] text', "transform"), "none");
});

test("Arabic mirrors the bars, the notice, the result and the dialog, but not the table", async (t) => {
  const page = await visit(await fullSite(t, 'deal="number=1&challenge=score:500,moveLimit:1"'));
  const table = async () => {
    await steady(page);
    const [board, ...cards] = await boxesOf(page, ".board, .card, .turn");
    return cards.map(({ x, y, width }) => [x - board.x, y - board.y, width]);
  };
  /** In English, the first that the selector finds stands left of the last. */
  async function assertMirrored(...selectors) {
    for (const lang of ["en", "ar"]) {
      await set(page, { lang });
      for (const selector of selectors) {
        const boxes = await boxesOf(page, selector);
        assert.equal(boxes[0].x > boxes.at(-1).x, lang === "ar", `${selector} in ${lang}`);
      }
    }
  }

  for (const size of [LOW, { width: 1280, height: 720 }]) {
    await page.setViewportSize(size);
    await set(page, { lang: "en" });
    const english = await table();
    await set(page, { lang: "ar" });
    assert.deepEqual(await table(), english);
  }
  await assertMirrored(".heading > *", ".tool");
  await playOut(page);
  await assertMirrored(".ending .pill");
  assert.equal(await styleOf(page, ".bubble", "direction"), "rtl");
  await page.locator(".tool").last().click();
  await assertMirrored("fieldset.kind label");
  for (const title of [".title h2", ".ending h3", "dialog h2"]) {
    assert.equal(await styleOf(page, title, "letterSpacing"), "normal");
  }
});

/**
 * Does `change`, and counts the pixels across the middle of each of `target`'s four edges that it
 * made three times lighter or darker.
 */
async function markOn(page, target, change) {
  const { x, y, width, height } = await target.boundingBox();
  const margin = 12;
  const clip = {
    x: x - margin,
    y: y - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
  const before = await page.screenshot({ clip });
  await change();
  const pictures = [before, await page.screenshot({ clip })].map((png) => png.toString("base64"));
  return page.evaluate(
    async ([pictures, margin]) => {
      const read = async (base64) => {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const picture = await createImageBitmap(new Blob([bytes]));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        context.drawImage(picture, 0, 0);
        return context.getImageData(0, 0, picture.width, picture.height);
      };
      const [before, after] = await Promise.all(pictures.map(read));
      const { width, height } = before;
      const linear = (value) => ((value / 255 + 0.055) / 1.055) ** 2.4;
      const light = ({ data }, x, y) => {
        const [red, green, blue] = [...data.subarray(4 * (y * width + x)).slice(0, 3)].map(linear);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const isMarked = ([x, y]) => {
        const ratio = light(before, x, y) / light(after, x, y);
        return Math.max(ratio, 1 / ratio) >= 3;
      };
      const edges = [
        (step, aside) => [(width >> 1) + aside, step],
        (step, aside) => [width - 1 - step, (height >> 1) + aside],
        (step, aside) => [(width >> 1) + aside, height - 1 - step],
        (step, aside) => [step, (height >> 1) + aside],
      ];
      const steps = [...Array(2 * margin).keys()];
      const across = (edge, aside) => steps.filter((step) => isMarked(edge(step, aside))).length;
      // One of two lines may pass through a gap between dashes.
      return edges.map((edge) => Math.max(across(edge, -3), across(edge, 3)));
    },
    [pictures, margin],
  );
}

async function assertMarked(page, target, name, change) {
  const widths = await markOn(page, target, change);
  assert.ok(Math.min(...widths) >= 2, `${name} is ${widths.join(", ")} px wide`);
}

test("a focused card has a ring on all four sides, on any table and any picture", async (t) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><path d="M0 0h5v7H0z" fill="#222"/></svg>`;
  const page = await visit(await fullSite(t, GAME, "", { svg }), SMALL);
  const card = cardAt(page, 24);
  await page.keyboard.press("Tab");
  async function assertRing(name) {
    await page.locator("king-tut-game").evaluate((element) => element.focus());
    await assertMarked(page, card, name, () => card.focus());
  }

  await assertRing("plain");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ forcedColors: "active", colorScheme });
    await assertRing(`forced ${colorScheme}`);
  }
  await page.emulateMedia({ forcedColors: "none" });
  await restyle(page, "king-tut-game { --kingtut-table: #f3ecdc }");
  await assertRing("light table");
  await restyle(page, "");
  await set(page, { cardArt: "/{card}.svg" });
  await card.locator("img").waitFor();
  await assertRing("dark pictures");
});

for (const colorScheme of ["light", "dark"]) {
  test(`in ${colorScheme} forced colours, what is chosen, hinted or checked can be told`, async (t) => {
    const options = { ...SMALL, forcedColors: "active", colorScheme, routed: true };
    const page = await visit(await fullSite(t, GAME), options);
    const hint = (move) => async () => {
      await page.route("**/Hint", (route) => route.fulfill({ json: { move } }));
      await page.keyboard.press("h");
      await settled(page);
    };
    const assertShown = (name, target, change) =>
      assertMarked(page, target, `${name} ${colorScheme}`, change);
    await assertShown("hinted draw", page.locator(".turn"), hint({ draw: {} }));
    await assertShown("hinted", cardAt(page, 24), hint({ remove: { slots: [24, 26] } }));
    await assertShown("chosen", cardAt(page, 22), () => cardAt(page, 22).click());
    await page.keyboard.press("n");
    const radio = page.getByRole("radio", { name: "Pyramid", exact: true });
    await assertShown("checked", radio, () => radio.check());
  });
}
