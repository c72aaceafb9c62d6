// What the tests of the component's layout share: sizes, languages and ways to measure.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { configure, hostSite, script, settled } from "./harness.js";

export const NARROW = { width: 320, height: 568 };
export const LOW = { width: 568, height: 260 };
export const SIZES = [
  NARROW,
  { width: 360, height: 640 },
  LOW,
  { width: 640, height: 280 },
  { width: 740, height: 360 },
  { width: 1280, height: 585 },
  { width: 1280, height: 720 },
];

export const CHALLENGE = "challenge=rank:1,count:4,score:500,moveLimit:20&timeAllowed=600";
/** It stands for the language picker of our own page. */
export const PICKER = '<button slot="toolbar" class="picker" aria-label="文"></button>';

const FOLDER = new URL("../messages/", import.meta.url);
export const LANGUAGES = readdirSync(FOLDER).map((name) => basename(name, ".json"));
export const messagesOf = (lang) => JSON.parse(readFileSync(new URL(`${lang}.json`, FOLDER)));

const FILLING = `body { margin: 0 } h1 { display: none } king-tut-game { height: 100vh }
  .picker { width: 32px; height: 32px }`;

/** A site whose component fills the window. It serves `files` by their extension. */
export function fullSite(t, attributes, inside = "", files = {}) {
  const body = `<link rel="stylesheet" href="/site.css">${script()}
    <king-tut-game ${attributes}>${inside}</king-tut-game>`;
  return hostSite(t, body, ({ url }, response) => {
    const kind = url.split(".").at(-1);
    response.writeHead(200, { "content-type": kind === "svg" ? "image/svg+xml" : "text/css" });
    response.end(kind === "css" ? FILLING + (files.css ?? "") : files[kind]);
  });
}

export const boxesOf = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

/** Sets the element's properties, and waits for the game and the language that they ask for. */
export async function set(page, properties) {
  await configure(page, properties);
  const { lang } = properties;
  if (lang) await page.locator(`.game[lang="${lang}"]`).waitFor({ state: "attached" });
  await settled(page);
}

/** Makes `moves`, and then the first legal move until the game is over. */
export function playOut(page, moves = []) {
  return page.locator("king-tut-game").evaluate(async (element, moves) => {
    for (const move of moves) await element.play(move);
    while (element.game.status === "STATUS_PLAYING") await element.play(element.game.legalMoves[0]);
  }, moves);
}

/** Waits until the board has kept its size for two frames, and fails if it flickers instead. */
export function steady(page) {
  return page.evaluate(async () => {
    const board = document.querySelector("king-tut-game").shadowRoot.querySelector(".board");
    const sizes = [];
    while (sizes.length < 3 || new Set(sizes.slice(-3)).size > 1) {
      if (sizes.length > 8) throw new Error(`The board flickers: ${sizes.join(", ")}`);
      if (sizes.length) await new Promise(requestAnimationFrame);
      sizes.push(`${board.clientWidth}×${board.clientHeight}`);
    }
  });
}

export async function resize(page, size) {
  await page.setViewportSize(size);
  await steady(page);
}

/**
 * Those of `selector` that are not wholly in the window, or that a click would miss. The first
 * selector of a list must find something.
 */
export function outOfReach(page, selector) {
  return page.evaluate((selector) => {
    const root = document.querySelector("king-tut-game").shadowRoot;
    const targets = [...root.querySelectorAll(selector), ...document.querySelectorAll(selector)];
    const [first] = selector.split(",");
    if (!targets.some((target) => target.matches(first))) return [`There is no ${first}.`];
    const isInReach = (target) => {
      const { left, top, right, bottom, width, height } = target.getBoundingClientRect();
      // Only the top of a covered card shows.
      const depths = target.matches(".covered") ? [0.2] : [0.1, 0.5, 0.9];
      const hit = (depth) => root.elementFromPoint(left + width / 2, top + depth * height);
      const isInWindow =
        left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 0.5;
      return isInWindow && width >= 18 && depths.every((depth) => target.contains(hit(depth)));
    };
    return targets
      .filter((target) => !isInReach(target))
      .map((target) => target.ariaLabel ?? target.textContent.trim());
  }, selector);
}

/** Text that is cut off, leaves its button, or lies on other text, a card or a button. */
export function cutText(page) {
  return page.evaluate(() => {
    const root = document.querySelector("king-tut-game").shadowRoot;
    const top = root.querySelector("dialog") ?? root.querySelector(".game");
    const boxOf = (element) => element.getBoundingClientRect();
    const lines = [];
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { currentNode: node } = walker;
      const parent = node.parentElement;
      if (!node.data.trim() || parent.closest("svg, select, .unseen, .aside, .effects")) continue;
      if (!parent.checkVisibility()) continue;
      const range = document.createRange();
      range.selectNode(node);
      for (const { left, right, y, height } of range.getClientRects()) {
        // A line's box is higher than its letters.
        const box = { left, right, top: y + 0.2 * height, bottom: y + 0.8 * height };
        lines.push({ text: node.data.trim(), parent, box });
      }
    }

    const isCut = ({ parent, box }) => {
      let scrolls = false;
      for (let holder = parent; top.contains(holder); holder = holder.parentElement) {
        const { overflowX } = getComputedStyle(holder);
        if (overflowX === "visible" && !holder.matches("button, label, li, .bubble")) continue;
        scrolls ||= holder.matches(".body");
        const { left, right, top, bottom } = boxOf(holder);
        if (box.left < left - 0.5 || box.right > right + 0.5) return true;
        if (!scrolls && (box.top < top || box.bottom > bottom)) return true;
      }
      return false;
    };
    const layerOf = (element) => element.closest(".ending, .body");
    const things = [...top.querySelectorAll(".card, .turn, .round, .pill")]
      .map((parent) => ({ text: `.${parent.classList[0]}`, parent, box: boxOf(parent) }))
      .concat(lines);
    const overlaps = ({ parent, box }, other) =>
      !other.parent.contains(parent) &&
      layerOf(parent) === layerOf(other.parent) &&
      Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left) > 1 &&
      Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top) > 1;
    const faults = lines.flatMap((line) => {
      if (isCut(line)) return `"${line.text}" is cut off`;
      const other = things.find((thing) => overlaps(line, thing));
      return other ? `"${line.text}" lies on "${other.text}"` : [];
    });

    // A select's text has no box, so the select is compared with a copy that has all it wants.
    for (const select of top.querySelectorAll("details[open] select")) {
      const copy = select.cloneNode(true);
      Object.assign(copy.style, { position: "absolute", width: "auto" });
      select.after(copy);
      if (copy.offsetWidth > select.offsetWidth + 1) faults.push(`${select.name} is cut off`);
      copy.remove();
    }
    return faults;
  });
}
